"""Cards, rows and lists."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, close_dialog, tap
from simplex.app.kit.controls import button, either_way, stepper
from simplex.app.kit.icons import Icon, icon
from simplex.app.state import Dialog, Grown, State
from simplex.core.formatting import number, signed

T = TypeVar("T")
BATCH = 12
_PART = 10


def card(title: str, *body: h.Node, tools: h.Node = None, id: str | None = None) -> Markup:
    return h.section(".card", id=id)[h.header[h.h2[title], tools], body]


def panes(*columns: h.Node) -> Markup:
    """Side by side on a wide screen, one under the other on a phone."""
    return h.div(".panes")[(h.div(".pane")[column] for column in columns)]


def label(title: h.Node, note: h.Node = None) -> h.Node:
    return h.span(".label")[h.span(dir="auto")[title], note and h.small[note]]


def row(title: h.Node, note: h.Node = None, *controls: h.Node) -> Markup:
    return h.div(".row")[label(title, note), controls]


def stepper_row(
    name: str, value: h.Node, less: Attributes | None, more: Attributes | None, note: h.Node = None
) -> Markup:
    return row(name, note, stepper(name, value, less, more))


def count_row(
    name: str,
    value: int,
    sets: Callable[[int], Attributes],
    least: float = -inf,
    most: float = inf,
    *,
    by: int = 1,
    shown: str = "",
    note: h.Node = None,
) -> Markup:
    return stepper_row(name, shown or number(value), *either_way(value, sets, least, most, by), note)


def modifier_row(name: str, value: int, sets: Callable[[int], Attributes], most: float = inf) -> Markup:
    """A stepper for a bonus or a penalty, which shows its sign."""
    return count_row(name, value, sets, -most, most, shown=signed(value))


def menu_row(
    title: h.Node, does: Attributes | str, symbol: Icon | None = None, note: h.Node = None, style: str = ""
) -> h.Node:
    """`does` is an action, or an address to link to."""
    style = f".row.menu{style}"
    element = h.a(style, href=does) if isinstance(does, str) else h.button(style, does, type="button")
    return element[symbol and icon(symbol), label(title, note), icon("chevron-right")]


def hint(text: h.Node) -> h.Node:
    return h.p(".hint")[text]


def prose(text: str) -> h.Node:
    """A user's paragraphs."""
    return [h.p(".prose", dir="auto")[each] for each in text.strip().split("\n\n") if each]


def banner(text: h.Node, offer: h.Node = None, *, bad: bool = False) -> Markup:
    return h.div(class_=["banner", {"bad": bad}])[h.p[text], offer]


def empty(symbol: Icon, title: str, text: str, *offers: h.Node) -> Markup:
    return h.section(".empty")[icon(symbol), h.h2[title], h.p[text], h.div(".buttons")[offers]]


def buttons(*nodes: h.Node) -> Markup:
    return h.div(".buttons")[nodes]


def main_buttons(*nodes: h.Node) -> Markup:
    """The dock's last row, nearest the thumb."""
    return h.div(".buttons.last")[nodes]


def marks(texts: Iterable[h.Node], *, bad: bool = False) -> h.Node:
    return [h.span(".mark.bad" if bad else ".mark")[text] for text in texts]


def table(caption: str, heads: Sequence[str], rows: Iterable[Sequence[h.Node]]) -> Markup:
    return h.table[
        h.caption(".unseen")[caption],
        h.thead[h.tr[(h.th(scope="col")[head] for head in heads)]],
        h.tbody[(h.tr[h.th(scope="row")[first], (h.td[cell] for cell in rest)] for first, *rest in rows)],
    ]


@action
def show_more(state: State, key: str, length: int) -> State:
    return state._replace(lists={**state.lists, key: Grown(length, state.dialog)})


@lru_cache(maxsize=32)
def _more(key: str, length: int, left: int, on_request: bool) -> Markup:
    style = ".button.quiet" if on_request else ".button.quiet.draws"
    return h.div(".more")[
        h.button(style, tap(show_more, key, length), type="button")["Show more", h.small[f"{left:,} left"]]
    ]


def growing_list(
    state: State,
    key: str,
    items: Sequence[T],
    size: int = BATCH,
    *,
    showing: int = 0,
    on_request: bool = False,
) -> tuple[Sequence[T], Markup | None]:
    """The start of a long list, so that it opens quickly, and the button that adds another batch.

    The page presses that button as it scrolls into view, unless `on_request` leaves that to the player. The
    start always reaches the item at `showing`.
    """
    length, grown = (showing // size + 1) * size, state.lists.get(key)
    if grown and grown.dialog in (None, state.dialog):
        length = max(length, grown.length)
    if len(items) <= length:
        return items, None
    return items[:length], _more(key, length + size, len(items) - length, on_request)


class _Parts(NamedTuple):
    drawn: tuple[tuple[str, int], ...] = ()  # by the key of the list


@action
def draw_part(state: State, key: str, part: int) -> State:
    return state.showing(_Parts(tuple((dict(state.view(_Parts).drawn) | {key: part}).items())))


@lru_cache(maxsize=128)
def _undrawn_part(key: str, part: int, start: int, end: int) -> Markup:
    draws = h.button(".button.quiet.draws", tap(draw_part, key, part), type="button")
    return h.div(".list-part", id=f"{key}-{part}", style=f"--rows:{end - start}")[
        draws[f"Show {start + 1} to {end}"]
    ]


def scrolled_list(
    state: State, key: str, items: Sequence[T], draw: Callable[[Sequence[T], int], h.Node], version: int
) -> Markup:
    """A long list that scrolls, although a tap draws only one part of it: the one that `draw_part` chose.

    The page keeps the other parts as they were, and asks for each again when it comes into view. It drops
    them when `version` changes, which must happen whenever the items or their order do.
    """
    starts = range(0, len(items), _PART)
    drawn = min(dict(state.view(_Parts).drawn).get(key, 0), len(starts) - 1)
    return h.div(".scrolled", data_version=version)[
        (
            h.div(".list-part", id=f"{key}-{part}")[draw(items[start : start + _PART], part)]
            if part == drawn
            else _undrawn_part(key, part, start, min(start + _PART, len(items)))
            for part, start in enumerate(starts)
        )
    ]


def fan_licence(notice: str) -> h.Node:
    if not notice:
        return None
    # The stylesheet draws the logo, because the saved drawing of the last screen may not name a file.
    return h.div(".fan-licence")[h.span(role="img", aria_label="Savage Worlds Fan"), h.small[notice]]


def removal_dialog(
    title: str, what_goes: str, removes: Attributes, saves: Attributes | None = None, verb: str = "Remove"
) -> Dialog:
    body = [h.p[what_goes], saves and button("Save it as a file first", saves, "", "download")]
    return Dialog(title, body, [button("Keep it", tap(close_dialog)), button(verb, removes, ".danger")])
