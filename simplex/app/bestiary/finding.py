"""Searching the bestiary by name or keyword."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple
from unicodedata import combining, normalize

from simplex.app import tags as h
from simplex.app.actions import Attributes
from simplex.app.kit.forms import finder
from simplex.app.kit.layout import PAGE, hint, label, paged
from simplex.app.play.adding import in_setting
from simplex.app.play.summary import seal
from simplex.app.state import State
from simplex.core.character import AnyCharacter
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY, Bestiary, IndexLine


class CreaturePlace(NamedTuple):
    bestiary: str
    page: int
    at: int
    name: str  # so that a tap on a row that has since moved takes no other creature


class _Row(NamedTuple):
    name: str  # as it is searched and sorted
    words: str
    listing: IndexLine
    place: CreaturePlace


class _Index(NamedTuple):
    rows: list[_Row]
    damaged: int  # creatures on pages that cannot be unpacked


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(
        each for each in normalize("NFKD", text.casefold().replace("’", "'")) if not combining(each)
    )


def _indexed(bestiaries: Sequence[tuple[str, Bestiary]]) -> Generator[None, None, _Index]:
    rows, damaged = [], 0
    for id, bestiary in bestiaries:
        for number, page in enumerate(bestiary.pages):
            try:
                rows += [
                    _Row(
                        _plain(each.name),
                        _plain(f"{each.name} {each.summary} {each.keywords}"),
                        each,
                        CreaturePlace(id, number, at, each.name),
                    )
                    for at, each in enumerate(page.listings)
                ]
            except SimplexError:
                damaged += page.count
            yield
    return _Index(sorted(rows, key=lambda row: row.name), damaged)


def _found(rows: list[_Row], search: str) -> list[_Row]:
    """Names that begin with it come first, then names that hold it, then the rest with all its words."""
    if not (words := _plain(search).replace(",", " ").split()):
        return rows
    for word in words:
        rows = [each for each in rows if word in each.words]
    named = rows
    for word in words:
        named = [each for each in named if word in each.name]
    first = [each for each in named if each.name.startswith(words[0])]
    return list({each.place: each for each in (*first, *named, *rows)}.values())


def character_at(state: State, place: Sequence[object]) -> AnyCharacter:
    id, page, at, name = CreaturePlace._make(place)
    pages = state.records.need(BESTIARY, id).pages
    if page >= len(pages) or at >= pages[page].count or pages[page].listings[at].name != name:
        raise SimplexError(f"{name} is no longer in the bestiary.")
    return in_setting(state, pages[page].character(at))


def creature_rows(
    state: State, where: str, does: Callable[[CreaturePlace], Attributes], game: str = ""
) -> h.Node:
    """A page of creatures under a search field."""
    bestiaries = tuple(state.records.all(BESTIARY).items())
    job = state.work.job(bestiaries, lambda: _indexed(bestiaries))
    search, field = finder(state, where, "creatures")
    if job.value is None:
        return [field, h.p(".hint.working")["Opening the bestiary…"]]
    every = [each for each in job.value.rows if each.listing.game == game] if game else job.value.rows
    shown, pager = paged(state, f"{where}/{search}", _found(every, search))
    rows = [
        h.button(".row.pick", does(each.place), type="button")[
            seal(each.listing.name, each.listing.game), label(each.listing.name, each.listing.summary)
        ]
        for each in shown
    ]
    return [
        (search or len(every) > PAGE) and field,
        rows or hint("No creature has that in its name or abilities." if search else "None is of this game."),
        pager,
        bool(job.value.damaged) and hint(f"{job.value.damaged} are damaged. Import their file again."),
    ]
