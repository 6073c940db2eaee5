"""Drawing dice, playing cards, and numbers that explain themselves."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, opens
from simplex.app.kit.landing import FALL, Timing, delay, slide_class, timing_of
from simplex.app.state import Dialog, State
from simplex.app.tags import html
from simplex.core.formatting import number, signed
from simplex.core.reports import RollLine, Tone
from simplex.core.sums import Sum
from simplex.dice.die import Die
from simplex.dice.words import faces_of

_SHAPES = {2: "coin", 3: "d6", 4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20", 100: "d10"}
_MOST_DRAWN = 40


def face(sides: int, text: str, falls_at: int | None = None) -> Markup:
    styles = {"long": len(text) > 2, "falling": falls_at is not None}
    return h.span(delay(falls_at), class_=["die", _SHAPES.get(sides, "coin"), styles])[text]


@lru_cache(maxsize=8)
def shape(sides: int) -> Markup:
    """A die with no face, such as a d8, for a control that is also named in words."""
    return html(h.span(class_=f"die {_SHAPES[sides]}", data_sides=sides))


@lru_cache(maxsize=512)
def die(rolled: Die, times: tuple[int, ...] = ()) -> Markup:
    texts = faces_of(rolled)[:_MOST_DRAWN]
    marks = {"wild": rolled.wild, "dropped": not rolled.kept, "aced": len(texts) > 1}
    notes = [rolled.mark, *(mark for mark, applies in marks.items() if applies)]
    said = ", ".join(filter(None, [f"d{'F' if rolled.fate else rolled.sides}: {' + '.join(texts)}", *notes]))
    sides = 6 if rolled.fate else rolled.sides
    drawn = (face(sides, text, times[at] if times else None) for at, text in enumerate(texts))
    return h.span(class_=["chain", *notes], role="img", aria_label=said)[drawn]


def _faces_in(parts: Sequence[Die | str]) -> int:
    return sum(len(part.faces) if isinstance(part, Die) else 1 for part in parts)


def dice_row(parts: Sequence[Die | str], timing: Timing | None = None) -> Markup:
    hidden = sum(isinstance(part, Die) for part in parts[_MOST_DRAWN:])
    times = iter(timing.faces if timing else ())
    return h.span(".dice.many" if len(parts) > 9 or _faces_in(parts) > 14 else ".dice")[
        (
            die(part, next(times, ())) if isinstance(part, Die) else h.span(".sign")[part]
            for part in parts[:_MOST_DRAWN]
        ),
        len(parts) > _MOST_DRAWN and h.span(".sign")[f"… {hidden} more dice" if hidden else "…"],
    ]


def throw_box(kind: str, tone: Tone, parts: Sequence[Die | str], timing: Timing | None) -> h.Element:
    """The element that holds one throw. The more faces it has, the smaller they are drawn."""
    style = f"--faces:{max(1, _faces_in(parts))}"
    if timing is None:
        return h.div(style=style, class_=[kind, tone])
    return h.div(
        style=f"{style};--start:{timing.start}ms;--total:{timing.total}ms",
        class_=[kind, tone, "lands", {"falls": bool(timing.faces), "later-throw": timing.is_later}],
    )


def total_of(total: int | str, timing: Timing | None, test_id: str = "") -> Markup:
    """A roll's total. Until the animation reaches it, a count of the aces shows in its place."""
    shown = [time - FALL // 2 for time in timing.aces] if timing else []
    cheers = [
        h.i(data_text=f"{count} aces!" if count > 1 else "Ace!", style=f"--at:{at}ms;--for:{until - at}ms")
        for count, (at, until) in enumerate(pairwise([*shown, timing.total] if timing else ()), 1)
    ]
    return h.span(".tally")[
        h.strong(".total", data_testid=test_id or None)[number(total) if isinstance(total, int) else total],
        bool(cheers) and h.span(".cheers", aria_hidden="true")[cheers],
    ]


def against_text(rolled: RollLine) -> str:
    return f"against {rolled.against_name} {number(rolled.against.total)}" if rolled.against else ""


@lru_cache(maxsize=64)
def step(rolled: RollLine, timing: Timing | None = None) -> Markup:
    detailed = rolled.against and len(rolled.against.terms) > 1
    explained = ", ".join(filter(None, (str(rolled.result), against_text(rolled))))
    return throw_box("step", rolled.tone, rolled.dice, timing)[
        h.div(".what")[h.b(dir="auto")[rolled.heading], h.span(".verdict")[rolled.verdict]],
        dice_row(rolled.dice, timing),
        total_of(rolled.result.total, timing),
        h.small(".arithmetic")[explained, detailed and h.span[f" ({rolled.against})"]],
    ]


def steps(state: State, rolled: Sequence[RollLine]) -> Markup:
    return h.div(class_=["steps", slide_class(state)])[
        (step(each, timing_of(state, each)) for each in rolled)
    ]


def spoken(rolled: Iterable[RollLine], outcome: str = "") -> str:
    parts = (part for each in rolled for part in (f"{each.heading}: {each.result.total}", each.verdict))
    said = " ".join(f"{part}." for part in parts if part)
    return f"{said} {outcome}." if outcome and not said.endswith(f" {outcome}.") else said


def terms_table(title: str, terms: Sequence[Sequence[Any]]) -> Markup:
    return h.table(".terms")[
        h.caption(".unseen")[title],
        h.tbody[
            (
                h.tr[h.th(scope="row", dir="auto")[label], h.td[signed(value) if index else number(value)]]
                for index, (label, value) in enumerate(terms)
            )
        ],
        h.tfoot[h.tr[h.th(scope="row")["Total"], h.td[number(sum(value for _, value in terms))]]],
    ]


@action
def explanation(state: State, title: str, terms: Sequence[Sequence[Any]], note: str = "") -> Dialog:
    return Dialog(title, [terms_table(title, terms), note and h.p(".hint")[note]])


@lru_cache(maxsize=256)
def explained_number(title: str, total: Sum, text: str = "", note: str = "") -> Markup:
    """A number that shows its terms when tapped."""
    shown = text or number(total.total)
    does = opens(explanation, title, total.terms, note)
    return h.button(".why", does, type="button", aria_label=f"{title} {shown}: why?")[shown]


@lru_cache(maxsize=128)
def figure(title: str, total: Sum, text: str = "", note: str = "") -> Markup:
    """A tile with a named number, which shows its terms when tapped."""
    does = opens(explanation, title, total.terms, note)
    return h.button(".figure", does, type="button")[h.small[title], h.b[text or number(total.total)]]


@lru_cache(maxsize=128)
def playing_card(card: str) -> h.Node:
    if card.endswith("Joker"):
        styles, face = {"joker": True, "red": card.startswith("Red")}, ["★", h.small["Joker"]]
    elif card.endswith(tuple("♣♦♥♠")):
        # The selector keeps phones from drawing the suit as an emoji.
        styles, face = {"red": card[-1] in "♦♥"}, [card[:-1], h.small[f"{card[-1]}\ufe0e"]]
    else:
        return h.span(".playing-card.plain")[card or "–"]
    return h.span(class_=["playing-card", styles], role="img", aria_label=card)[face]
