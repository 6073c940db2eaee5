"""A character at a glance, in lists and pickers."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from simplex.app.actions import Attributes
from simplex.app.characters.records import listed, name_of, opened
from simplex.app.kit.controls import dotted, html, pressed
from simplex.app.kit.forms import finder
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import PAGE, label, marks, paged
from simplex.app.state import State
from simplex.games import game_of
from simplex.games.fields import Record
from simplex.games.game import Standing


def numbers(standing: Standing) -> str:
    return " · ".join(
        f"{name} {value}".replace(" ", "\N{NO-BREAK SPACE}") for name, value in standing.numbers
    )


@lru_cache(maxsize=128)
def _glance(name: str, game: str, title: str, standing: Standing) -> Markup:
    about = dotted(title, standing.about)
    initial = h.span(".seal", data_game=game, aria_hidden="true")[name[:1].upper()]
    return html([initial, label(name, [about, h.br, numbers(standing), " ", marks(standing.marks)])])


def glance(character: Record) -> Markup:
    game = game_of(character)
    return _glance(name_of(character), game.key, game.title, game.standing(character))


def pick_row(character: Record, does: Attributes, chosen: bool | None = None) -> h.Element:
    return h.button(".row.pick", does, pressed(chosen), type="button")[glance(character)]


def saved_rows(state: State, place: str, row: Callable[[Record], h.Node], game: str = "") -> Sequence[h.Node]:
    """A page of saved characters, with a search field once there are many."""
    search, field = finder(state, place, "characters")
    ids = listed(state, game, search)
    shown, pager = paged(state, place, ids)
    rows = [row(character) for character in opened(state, shown)]
    return [field, *rows, pager] if search or len(ids) > PAGE else rows


@lru_cache(maxsize=64)
def _link_row(id: str, shown: Markup) -> Markup:
    return html(h.a(".row", href=f"#/characters/{id}")[shown, icon("chevron-right")])


def link_row(character: Record) -> Markup:
    return _link_row(character.id, glance(character))
