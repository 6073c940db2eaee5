"""Where new characters go: to the list, or into a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.kit.controls import switch
from simplex.app.play.commands import play
from simplex.app.play.seating import Place, table_of
from simplex.app.records.characters import save, setting_of
from simplex.app.state import State
from simplex.core.character import AnyCharacter
from simplex.table.roster import Join
from simplex.table.state import Shown, Side


class Ambush(NamedTuple):
    fight: str = ""  # foes added to this fight are hidden from the players of a live table


class Allies(NamedTuple):
    fight: str = ""  # characters added to this fight are allies rather than foes
    hero: str = ""  # the hero whose player will run them


@action
def set_ambush(state: State, fight: str) -> State:
    return state.showing(Ambush(fight))


def ambush_switch(state: State, fight: str) -> h.Node:
    on = state.view(Ambush).fight == fight
    does = tap(set_ambush, "" if on else fight)
    return bool(state.live) and switch("Add them hidden from the players", does, on)


def in_setting(state: State, character: AnyCharacter) -> AnyCharacter:
    """Gives the character copies of the setting's entries that its build names."""
    return character.but(build=setting_of(state, character.game).copy_entries_to(character.build))


def add_all(state: State, characters: Sequence[AnyCharacter], fight: str) -> State:
    """Saves them under their ids, or with `fight`, copies them into that fight as foes or allies."""
    label = f"add {characters[0].title if len(characters) == 1 else f'{len(characters)} characters'}"
    if fight:
        allies = state.view(Allies)
        side: Side = "heroes" if allies.fight == fight else "foes"
        hidden = side == "foes" and state.live and state.view(Ambush).fight == fight
        shown: Shown = "nothing" if hidden else ""
        led_by = allies.hero if side == "heroes" else ""
        joins = (
            Join(character=in_setting(state, e), side=side, shown=shown, led_by=led_by) for e in characters
        )
        state = play(state, Place(fight), *joins)
        name = list(table_of(state, fight).fighters.values())[-1].name
        return state._replace(label=label).notify(f"Added {name}{', hidden' if shown else ''}")
    for character in characters:
        state = save(state, character, "")
    return state._replace(label=label)
