"""Parts of a printed sheet."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from simplex.app import tags as h

_MOST_BOXES = 100


def block(title: str, *body: h.Node) -> Markup:
    return h.section[h.h2[title], body]


def tiles(pairs: Iterable[tuple[str, object]]) -> Markup:
    return h.div(".tiles")[(h.div[h.small[name], h.b[str(value)]] for name, value in pairs)]


def boxes(count: int, crossed: int = 0) -> Markup:
    """For a pencil to tick off."""
    return h.div(".boxes")[(h.i["╳" if at < crossed else ""] for at in range(min(count, _MOST_BOXES)))]


def lines(heads: Sequence[str] | None, rows: Sequence[Sequence[object]], spare: int = 0) -> Markup:
    """A table, with `spare` empty rows to write in."""
    width = len(heads or (rows[0] if rows else " "))
    return h.table[
        heads and h.thead[h.tr[(h.th[head] for head in heads)]],
        h.tbody[(h.tr[(h.td[str(cell)] for cell in row)] for row in (*rows, *[[""] * width] * spare))],
    ]
