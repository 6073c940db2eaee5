"""Ways to get a character: blank, ready-made, or from a few numbers. It goes to the list, or into a fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from simplex.app.actions import Attributes, action, on, opens, tap
from simplex.app.characters.records import as_new, defaults_of, load, name_of, save
from simplex.app.characters.summary import pick_row
from simplex.app.fights.records import moved
from simplex.app.games import views_of
from simplex.app.kit.controls import button, number, segmented
from simplex.app.kit.forms import one_line_form
from simplex.app.kit.layout import hint, menu_row, paged, stepper_row
from simplex.app.state import Dialog, State
from simplex.encounter import roster
from simplex.encounter.battle import Battle
from simplex.games import FIRST_GAME, TITLES, game_named
from simplex.games.fields import Record, one_line
from simplex.saves.fights import FIGHT


def add_all(state: State, characters: Sequence[Record], fight: str) -> State:
    """Saves them under the ids that they have, or with `fight`, copies them into that fight as foes."""
    label = f"add {name_of(characters[0]) if len(characters) == 1 else f'{len(characters)} characters'}"

    def join_all(battle: Battle) -> None:
        for character in characters:
            roster.join(battle, character, "foes")

    if fight:
        state = moved(state, fight, join_all, label)
        return state.telling(f"Added {state.shelf.need(FIGHT, fight).fighters[-1].name}")
    for character in characters:
        state = save(state, character, label)
    return state


@action
def create(state: State, game: str) -> State:
    character = as_new(load(state, defaults_of(game)))
    return (
        save(state, character, "new character")
        .at(f"#/characters/{character.id}/build")
        .asking("focus", "field-name")
    )


@lru_cache(maxsize=4)
def ready_made(game: str, defaults: Record, foes: bool) -> Sequence[Any]:
    views = views_of(game)
    return (views.foes if foes else views.heroes)(defaults)


@action
def take_ready_made(state: State, game: str, foes: bool, at: int, fight: str) -> State:
    character = as_new(ready_made(game, load(state, defaults_of(game)), foes)[at])
    state = add_all(state, [character], fight)
    return state if fight else state.at(f"#/characters/{character.id}")


def ready_made_rows(state: State, game: str, foes: bool, fight: str = "") -> h.Node:
    shown, pager = paged(
        state,
        f"ready-made/{game}/{foes}",
        list(enumerate(ready_made(game, load(state, defaults_of(game)), foes))),
    )
    return [[pick_row(each, tap(take_ready_made, game, foes, at, fight)) for at, each in shown], pager]


class _Browsing(NamedTuple):
    game: str = FIRST_GAME
    foes: bool = False


@action
def browse(state: State, game: str, foes: bool) -> State:
    return state.showing(_Browsing(game, foes))


def ready_made_list(state: State) -> h.Node:
    game, foes = state.view(_Browsing)
    return [
        segmented("Game", ((title, tap(browse, key, foes), key == game) for key, title in TITLES.items())),
        ready_made_rows(state, game, foes),
        button("Show heroes" if foes else "Show foes", tap(browse, game, not foes), ".quiet"),
        hint("These characters are our own invention."),
    ]


@action
def ready_made_dialog(state: State) -> Dialog:
    return Dialog("Ready-made", ready_made_list(state))


def usual_numbers(game: str, typed: Mapping[str, int]) -> dict[str, int]:
    return {
        each.key: min(max(typed.get(each.key, each.usual), each.least), each.most)
        for each in game_named(game).typed_numbers
    }


def number_rows(game: str, typed: Mapping[str, int], sets: Callable[[str, int], Attributes]) -> h.Node:
    values = usual_numbers(game, typed)
    rows = []
    for each in game_named(game).typed_numbers:
        value = values[each.key]
        shown = ("No", "Yes")[value] if each.most == 1 else each.prefix + number(value)
        less = sets(each.key, value - each.step) if value > each.least else None
        rows.append(
            stepper_row(
                each.label, shown, less, sets(each.key, value + each.step) if value < each.most else None
            )
        )
    return rows


class _Typed(NamedTuple):
    numbers: tuple[tuple[str, int], ...] = ()


@action
def set_number(state: State, key: str, value: int) -> State:
    return state.showing(_Typed(tuple((dict(state.view(_Typed).numbers) | {key: value}).items())))


@action
def add_from_numbers(state: State, game: str, fight: str, form: dict[str, str]) -> State:
    made = game_named(game).from_numbers(
        usual_numbers(game, dict(state.view(_Typed).numbers)), load(state, defaults_of(game))
    )
    character = replace(as_new(made), name=one_line(form["text"]) or "Mook")
    return add_all(state, [character], fight).closed().telling(f"Added {character.name}")


@action
def numbers_dialog(state: State, game: str, fight: str) -> Dialog:
    rows = number_rows(game, dict(state.view(_Typed).numbers), lambda key, value: tap(set_number, key, value))
    name = one_line_form(state, "mook-name", "Name", "Add", on("submit", add_from_numbers, game, fight))
    return Dialog("A quick foe", rows, name)


@action
def new_dialog(state: State) -> Dialog:
    rows: h.Node = [
        [
            menu_row(f"New {title} character", tap(create, key), "pencil", views_of(key).pitch)
            for key, title in TITLES.items()
        ],
        menu_row("Ready-made", opens(ready_made_dialog), "users", "Heroes and foes, ready to play"),
        [
            menu_row(f"Quick {title} foe", opens(numbers_dialog, key, ""), "swords", "From a few numbers")
            for key, title in TITLES.items()
        ],
    ]
    return Dialog("New character", rows)
