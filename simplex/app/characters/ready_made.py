"""Browsing the ready-made heroes and foes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.kit.controls import button, segmented
from simplex.app.kit.layout import hint, paged
from simplex.app.play.adding import add_all
from simplex.app.play.records import as_new, defaults_for, games_here, link_to
from simplex.app.play.setting import creatures
from simplex.app.play.summary import pick_row
from simplex.app.sheets.views import views_of
from simplex.app.state import Dialog, State
from simplex.core.character import AnyCharacter
from simplex.core.registry import FIRST_GAME, game_named


@lru_cache(maxsize=4)
def _ready_made(game: str, defaults: AnyCharacter, foes: bool) -> Sequence[AnyCharacter]:
    views = views_of(game)
    return (views.foes if foes else views.heroes)(defaults)


def ready_made_in(state: State, game: str, foes: bool, fight: str = "") -> Sequence[AnyCharacter]:
    """The setting's creatures follow our foes, whose places the calculator remembers."""
    ours = _ready_made(game, defaults_for(state, game, fight), foes)
    return [*ours, *creatures(state, game)] if foes else ours


@action
def take_ready_made(state: State, game: str, foes: bool, at: int, fight: str) -> State:
    character = as_new(ready_made_in(state, game, foes, fight)[at])
    state = add_all(state, [character], fight)
    return state if fight else state.at(link_to(character.id))


def ready_made_rows(state: State, game: str, foes: bool, fight: str = "") -> h.Node:
    every = list(enumerate(ready_made_in(state, game, foes, fight)))
    ours = len(every) - (len(creatures(state, game)) if foes else 0)
    shown, pager = paged(state, f"ready-made/{game}/{foes}", every[ours:] + every[:ours])
    return [
        [
            pick_row(game_named(game).actor(each), tap(take_ready_made, game, foes, at, fight))
            for at, each in shown
        ],
        pager,
    ]


class _Browsing(NamedTuple):
    game: str = FIRST_GAME
    foes: bool = False


@action
def browse(state: State, game: str, foes: bool) -> State:
    return state.showing(_Browsing(game, foes))


def ready_made_list(state: State) -> h.Node:
    game, foes = state.view(_Browsing)
    games = games_here(state)
    game = game if game in games else next(iter(games))
    return [
        len(games) > 1
        and segmented("Game", ((title, tap(browse, key, foes), key == game) for key, title in games.items())),
        views_of(game).before_ready_made(state),
        ready_made_rows(state, game, foes),
        button("Show heroes" if foes else "Show foes", tap(browse, game, not foes), ".quiet"),
        hint("These characters are our own invention."),
    ]


@action
def ready_made_dialog(state: State) -> Dialog:
    return Dialog("Ready-made", ready_made_list(state))
