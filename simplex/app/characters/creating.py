"""The ways to start a character."""

import htpy as h

from simplex.app.actions import action, opens, tap
from simplex.app.characters.quick_foe import numbers_dialog
from simplex.app.characters.ready_made import ready_made_dialog
from simplex.app.characters.records import as_new, defaults_of, link_to, load, save
from simplex.app.games import views_of
from simplex.app.kit.layout import menu_row
from simplex.app.state import Dialog, State
from simplex.games import TITLES


@action
def create(state: State, game: str) -> State:
    character = as_new(load(state, defaults_of(game)))
    return (
        save(state, character, "new character")
        .at(link_to(character.id, "build"))
        .asking("focus", "field-name")
    )


def new_rows(*between: h.Node) -> h.Node:
    return [
        [
            menu_row(f"New {title} character", tap(create, key), "pencil", views_of(key).pitch)
            for key, title in TITLES.items()
        ],
        between,
        [
            menu_row(f"Quick {title} foe", opens(numbers_dialog, key, ""), "swords", "From a few numbers")
            for key, title in TITLES.items()
        ],
    ]


@action
def new_dialog(state: State) -> Dialog:
    ready_made = menu_row("Ready-made", opens(ready_made_dialog), "users", "Heroes and foes, ready to play")
    return Dialog("New character", new_rows(ready_made))
