"""Drawing the rolls and verdicts of an attack or action, with nothing repeated."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.kit.landing import Timing, slide_class, start_landing, timing_of, verdict_delay
from simplex.app.kit.rolls import against_text, dice_row, step, throw_box, total_of
from simplex.app.state import State
from simplex.core.formatting import dotted, signed
from simplex.core.reports import RollLine, Tone

_MOST_IN_FULL = 4  # with more results than this, each gets only a row


class Result(NamedTuple):
    name: str  # of the fighter whom it is about
    rolls: Sequence[RollLine]  # each is named only if somebody else rolled it
    verdict: str
    tone: Tone


def with_landing(state: State, rolls: Iterable[RollLine], tone: Tone, *, goes_on: bool = False) -> State:
    throws = [(each.title, each.dice) for each in rolls]
    return start_landing(state, throws, tone, goes_on=goes_on, may_slide=True)


def loudest(tones: Iterable[Tone]) -> Tone:
    """The most dramatic tone, which stands for several results."""
    order: tuple[Tone, ...] = ("plain", "failure", "success", "critical", "fumble", "felled")
    return max(tones, key=order.index, default="plain")


def _modifiers_of(roll: RollLine) -> str:
    """A roll's modifiers in words. They are the terms that follow those of its dice."""
    terms, on_the_dice = roll.result.terms, sum(each.total for each in roll.dice if each.kept)
    sums = [0, *accumulate(value for _, value in terms)]
    rest = terms[sums.index(on_the_dice) if on_the_dice in sums else 0 :]
    return ", ".join(f"{signed(value)} {label}" for label, value in rest)


def _volley_roll(roll: RollLine, timing: Timing | None) -> h.Node:
    """One roll of a volley. Its verdict is visible only if somebody else made the roll."""
    return throw_box("throw", roll.tone, roll.dice, timing)[
        h.small(dir="auto")[roll.heading, " ", h.span(".verdict" if roll.name else ".unseen")[roll.verdict]],
        dice_row(roll.dice, timing),
        total_of(roll.result.total, None),  # it has no room to count aces
    ]


def _volley(state: State, results: Sequence[Result]) -> h.Node:
    """A row for each result, and under the rows their modifiers, which they mostly share."""
    results = [
        each._replace(
            rolls=[roll._replace(name="") if roll.name == each.name else roll for roll in each.rolls]
        )
        for each in results
    ]
    after_dice = verdict_delay(state)
    rows = [
        h.li[
            h.bdi[name],
            h.div[(_volley_roll(roll, timing_of(state, roll)) for roll in rolls)],
            h.p(after_dice, class_=["verdict", "with-verdict", tone], dir="auto")[verdict],
        ]
        for name, rolls, verdict, tone in results
    ]
    alike: dict[tuple[str, str], list[str]] = {}
    for name, rolls, _, _ in results:
        for roll in rolls:
            alike.setdefault((roll.heading, dotted(_modifiers_of(roll), against_text(roll))), []).append(name)
    headings = [heading for heading, _ in alike]
    notes = [
        h.small(dir="auto")[
            h.b[heading, headings.count(heading) > 1 and f" ({', '.join(dict.fromkeys(names))})"], f" {note}"
        ]
        for (heading, note), names in alike.items()
        if note
    ]
    return [
        h.ul(class_=["volley", slide_class(state)])[rows],
        h.div(".shared.with-verdict", after_dice)[notes],
    ]


def _is_volley(results: Sequence[Result]) -> bool:
    """Whether these are many rolls or alike ones, rather than one roll and the roll that resists it."""
    titles = [each.rolls[0].title for each in results if each.rolls]
    return len(results) > _MOST_IN_FULL or len(titles) > 2 or len(set(titles)) < len(titles)


def _rolls_and_verdicts(state: State, results: Sequence[Result]) -> tuple[h.Node, h.Node]:
    """The rolls, and the verdicts. The last verdict is the one that counts."""
    after_dice = verdict_delay(state)
    steps, verdicts = [], []
    for result in results:
        name, rolls, verdict, tone = result
        name = "" if name == results[0].name else name
        for at, roll in enumerate(rolls, 1):
            said_below = at == len(rolls) and roll.verdict == verdict
            shown = roll._replace(name=roll.name or name, verdict="" if said_below else roll.verdict)
            steps.append(step(shown, timing_of(state, roll)))
        styles = ["verdict", "with-verdict", tone, "big" if result is results[-1] else ""]
        verdicts.append(verdict and h.p(after_dice, class_=styles, dir="auto")[name and f"{name}: ", verdict])
    return bool(steps) and h.div(class_=["steps", slide_class(state)])[steps], verdicts


def results_view(state: State, caption: h.Node, results: Sequence[Result], offers: h.Node = None) -> h.Node:
    """The content of a `.result`. Only the dice scroll, never the offers."""
    dice, verdicts = (
        (_volley(state, results), None) if _is_volley(results) else _rolls_and_verdicts(state, results)
    )
    return [
        h.p(".roller")[caption],
        dice and h.div(".rolled", tabindex="0", role="group", aria_label="The dice")[dice],
        verdicts,
        offers and h.div(".buttons.offers.with-verdict", verdict_delay(state))[offers],
    ]


def at_whom(who: str, whom: str) -> h.Node:
    return [h.bdi[who], whom and [" → ", h.bdi[whom]]]
