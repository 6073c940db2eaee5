"""Rolling on the Dice screen, and showing the newest roll and the ones before it."""

from functools import lru_cache

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, close_dialog, opens, tap
from simplex.app.dice import history
from simplex.app.dice.history import RECENT, Recent
from simplex.app.dice.rolled import NOTATION, ResultLine, ShownRoll, TextRoller, panel_of
from simplex.app.kit.controls import button, stepper
from simplex.app.kit.icons import icon
from simplex.app.kit.landing import Landing, Throw, Timing, start_landing, verdict_delay
from simplex.app.kit.layout import card, growing_list, label
from simplex.app.kit.results import loudest
from simplex.app.kit.rolls import dice_row, face, throw_box, total_of
from simplex.app.state import Dialog, State
from simplex.app.tags import html
from simplex.core.formatting import dotted, number, plural, signed
from simplex.core.registry import TITLES
from simplex.core.reports import RollLine
from simplex.core.sums import Sum
from simplex.dice.die import Die
from simplex.dice.source import Dice, EnteredDice, KeptDice
from simplex.dice.words import faces_of
from simplex.errors import SimplexError

_MOST_LINES = 12
_MOST_LISTED = 12


def _recent(state: State) -> tuple[Recent, ...]:
    return state.records.get(RECENT, history.ID) or ()


def _roller(game: str) -> TextRoller:
    return panel_of(game).roller if game in TITLES else NOTATION


def _faces_in_brief(rolled: ShownRoll) -> str:
    """The first few dice: aces joined by +, with the Wild Die and dropped dice named."""
    dice = [part for line in rolled.lines for part in line.parts if isinstance(part, Die)]
    texts = []
    for die in dice[:_MOST_LISTED]:
        faces = faces_of(die)
        text = "+".join(faces if len(faces) <= _MOST_LISTED else [*faces[:_MOST_LISTED], "…"])
        text = f"Wild Die {text}" if die.wild else text
        texts.append(text if die.kept else f"({text} dropped)")
    return " ".join(texts if len(dice) <= _MOST_LISTED else [*texts, "…"])


def _throw(line: ResultLine) -> Throw:
    return "", tuple([part for part in line.parts if isinstance(part, Die)])


@lru_cache(maxsize=2)
def _replay(entry: Recent) -> ShownRoll | None:
    try:
        return _roller(entry.game).roll(entry.text, EnteredDice(entry.replay), entry.modifier, entry.rules)
    except SimplexError:
        return None


def as_rolls(entry: Recent, title: str) -> list[RollLine]:
    """The newest roll, for other phones to draw."""
    lines = rolled.lines[:_MOST_LINES] if (rolled := _replay(entry)) else ()
    return [RollLine(title, _throw(each)[1], Sum((), each.total), each.verdict, each.tone) for each in lines]


def _roll_and_record(
    state: State, entry: Recent, dice: Dice, earlier: tuple[Recent, ...], *, new: bool
) -> State:
    kept = KeptDice(dice)
    rolled = _roller(entry.game).roll(entry.text, kept, entry.modifier, entry.rules)
    totals = ", ".join(number(line.total) for line in rolled.lines[:_MOST_LINES])
    first = rolled.lines[0]
    verdict = first.verdict if len(rolled.lines) == 1 else ""
    entry = entry._replace(
        title=rolled.title + (f" {signed(entry.modifier)}" if entry.modifier else ""),
        faces=dotted(_faces_in_brief(rolled), rolled.target, verdict),
        result=totals,
        replay=tuple(shown for _, _, shown in kept.faces),
    )
    if new:
        shown = rolled.lines[:_MOST_LINES]
        state = start_landing(state, [*map(_throw, shown)], loudest(line.tone for line in shown))
    older = (each._replace(replay=()) for each in earlier[: history.MOST_RECENT - 1])
    return state.put(RECENT, history.ID, (entry, *older)).request(
        "say", f"{entry.title}: {totals}. {verdict}"
    )


@action
def roll(state: State, game: str, text: str, name: str = "") -> State:
    entry = Recent(game, text, name, 0, "", "", "", (), _roller(game).rules(state))
    return _roll_and_record(state, entry, state.dice, _recent(state), new=True).request(
        "reveal", "table", "start"
    )


@action
def roll_again(state: State, game: str, text: str, name: str = "", modifier: int = 0) -> State:
    """A saved or past roll takes over the controls, so that the odds in view are its own."""
    state, text = _roller(game).recall(state, text, modifier)
    return roll(state, game, text, name)


@action
def change_modifier(state: State, by: int) -> State:
    if not (recent := _recent(state)):
        return state
    newest = recent[0]._replace(modifier=recent[0].modifier + by)
    return _roll_and_record(state, newest, EnteredDice(newest.replay), recent[1:], new=False)


@action
def clear_history(state: State) -> State:
    return state.put(RECENT, history.ID, None).closed()


@action
def forget_all_dialog(state: State) -> Dialog:
    rolls = plural(len(_recent(state)), "roll")
    return Dialog(
        "Forget all of History?",
        h.p["This cannot be undone. Your saved rolls stay."],
        [button("Keep History", tap(close_dialog)), button(f"Forget {rolls}", tap(clear_history), ".danger")],
    )


@lru_cache(maxsize=2)
def _newest(entry: Recent, rolled: ShownRoll, timings: tuple[Timing | None, ...]) -> Markup:
    main = next(line for line in rolled.lines if line.total == rolled.total)
    lines = [
        throw_box("line", line.tone, line.parts, timing)[
            dice_row(line.parts, timing),
            h.div(".outcome")[
                total_of(str(line.total), timing, "roll-total" if line is main else ""),
                line.verdict and h.span(".verdict")[line.verdict],
            ],
        ]
        for index, (line, timing) in enumerate(zip(rolled.lines, timings, strict=True))
        if index < _MOST_LINES or line is main
    ]
    rest = ", ".join(number(line.total) for line in rolled.lines[_MOST_LINES:])
    modifier = stepper(
        "the modifier", signed(entry.modifier), tap(change_modifier, -1), tap(change_modifier, 1)
    )
    return html(
        [
            h.div(class_=["lines", {"several": len(lines) > 1}])[lines, rest and h.p[f"Then {rest}"]],
            h.footer[label(entry.name or rolled.title, entry.name and rolled.title), modifier],
        ]
    )


def newest_roll(state: State) -> Markup:
    recent = _recent(state)
    rolled, timings = _replay(recent[0]) if recent else None, state.view(Landing).timings
    newest = rolled and _newest(
        recent[0], rolled, tuple([timings.get(_throw(each)) for each in rolled.lines])
    )
    waiting = newest or h.div(".waiting")[
        h.span(".dice", aria_hidden="true")[face(6, "6"), face(20, "20"), face(8, "8")],
        h.p["Tap dice, see the exact odds, then roll."],
    ]  # fmt: skip
    return h.section("#table.felt.table", aria_label="Newest roll")[waiting]


@lru_cache(maxsize=64)
def _history_row(entry: Recent) -> Markup:
    again = tap(roll_again, entry.game, entry.text, entry.name, entry.modifier)
    return h.button(".row.past", again, type="button")[
        label(dotted(entry.name != entry.text and entry.name, entry.title), entry.faces),
        h.strong[entry.result],
        icon("rotate-ccw"),
        h.span(".unseen")["Roll again"],
    ]


def history_card(state: State) -> h.Node:
    shown, more = growing_list(state, "history", _recent(state), 10)
    clear = button("Forget all", opens(forget_all_dialog), ".quiet")
    rows = h.div(".newest-first", verdict_delay(state))[map(_history_row, shown)]
    return bool(shown) and card("History", rows, more, tools=clear, id="history")
