"""Finds a character by its address, wherever it is kept, and puts it back.

An address is a saved character's id, "defaults.<game>" for what new characters start from, or
"<fight>.<fighter>" for a copy in a fight. A feature that holds characters of its own, such as the party's
stash or the bestiary, gives them addresses of the form "<handler>/…" or "<handler>.…".
A loaded character carries its address as its `id`.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from simplex.app.settings import settings_of
from simplex.app.state import State
from simplex.content.setting import Setting
from simplex.core.character import AnyCharacter
from simplex.core.registry import TITLES, game_named
from simplex.saves.characters import CHARACTER, DEFAULTS, HEADING
from simplex.saves.fights import FIGHT, open_fight, with_fight
from simplex.saves.packs import PACK
from simplex.saves.storage.keys import new_id
from simplex.table.lasting import as_a_copy
from simplex.table.roster import with_name

_DEFAULTS = "defaults"


class AddressHandler(NamedTuple):
    load: Callable[[State, str], AnyCharacter]
    save: Callable[[State, AnyCharacter], State]


ADDRESS_HANDLERS: dict[str, AddressHandler] = {}  # by the part of an address before its slash or its dot


def _handler_of(address: str) -> AddressHandler | None:
    if "/" in address:
        return ADDRESS_HANDLERS[address.partition("/")[0]]
    return ADDRESS_HANDLERS.get(address.partition(".")[0]) if "." in address else None


def defaults_address(game: str) -> str:
    return f"{_DEFAULTS}.{game}"


@cache
def usual_defaults(game: str) -> AnyCharacter:
    return game_named(game).character(game_named(game).usual_build)


def games_here(state: State) -> dict[str, str]:
    """The titles of the games to show: the open campaign's, or the chosen one and any with characters."""
    if campaign := state.records.campaign:
        return {campaign.game: TITLES[campaign.game]}
    if not (chosen := settings_of(state.records).game):
        return TITLES
    played = {each.game for each in state.records.all(HEADING).values()}
    return {key: TITLES[key] for key in (chosen, *TITLES) if key == chosen or key in played}


def setting_of(state: State, game: str) -> Setting:
    """The GM's packs that are in force. The one made on this device comes last, so that it wins."""
    packs = (each for each in state.records.all(PACK).values() if each.game == game)
    return _setting(tuple(sorted(packs, key=lambda each: (not each.received, each.id))))


_setting = lru_cache(maxsize=4)(Setting)


def load(state: State, address: str) -> AnyCharacter:
    holder, dot, id = address.partition(".")
    if handler := _handler_of(address):
        character = handler.load(state, address)
    elif not dot:
        character = state.records.need(CHARACTER, address)
    elif holder == _DEFAULTS and id in TITLES:
        character = state.records.get(DEFAULTS, state.records.campaign_id_for(id)) or usual_defaults(id)
    else:
        character = open_fight(state.records, holder).fighter(id).character
    return character if character.id == address else character.but(id=address)


def defaults_for(state: State, game: str, fight: str = "") -> AnyCharacter:
    """What a new character starts from: the stored defaults, with the house rules of any `fight`."""
    defaults, table = load(state, defaults_address(game)), state.records.get(FIGHT, fight) if fight else None
    if table and table.game == game:
        return defaults.but(
            build=game_named(game).actor_class.with_house_rules(defaults.build, table.house_rules)
        )
    return defaults


def save(state: State, character: AnyCharacter, label: str, undo_group: str = "") -> State:
    """Saves a change of build at the character's address. Play state changes only by command."""
    holder, dot, id = character.id.partition(".")
    if handler := _handler_of(character.id):
        state = handler.save(state, character)
        return state._replace(label=label or state.label, undo_group=undo_group or state.undo_group)
    if holder == _DEFAULTS and dot:
        return state.put(DEFAULTS, state.records.campaign_id_for(id), character.but(id=""), label, undo_group)
    if label and character.title not in label:
        label = f"{character.title}: {label}"
    before = load(state, character.id) if dot else state.records.get(CHARACTER, holder)
    build = setting_of(state, character.game).copy_entries_to(character.build, before and before.build)
    character = character.but(build=build)
    if not dot:
        return state.put(CHARACTER, holder, character, label, undo_group)
    table = open_fight(state.records, holder).with_character(id, character.but(id=""))
    if before and before.name != character.name:
        table = with_name(table, [id], character.name)
    return state._replace(
        records=with_fight(state.records, table), label=label or state.label, undo_group=undo_group
    )


def rebuild(state: State, character: AnyCharacter, build: Any, label: str) -> State:
    return save(state, character.but(build=build), label)


def link_to(address: str, *page: str) -> str:
    return "/".join(("#/characters", address, *page))


def as_new(character: AnyCharacter) -> AnyCharacter:
    """Gives the character a new id. A copy has no part in the original's spells and holds."""
    id = new_id()
    return (as_a_copy(character, id) if character.id else character).but(id=id)


def saved_ids(state: State, game: str = "", search: str = "") -> list[str]:
    """The ids of the saved characters, sorted by name."""
    wanted = search.strip().casefold()
    headings = state.records.all(HEADING).items()
    found = [(name.casefold(), id) for id, (name, key, _) in headings if game in ("", key)]
    return [id for name, id in sorted(found) if wanted in name]


def saved_characters(state: State, ids: Any) -> list[AnyCharacter]:
    """Reads the characters with these ids, and skips any that are missing or damaged."""
    return [character for id in ids if (character := state.records.get(CHARACTER, id))]


def today(state: State) -> str:
    return datetime.fromtimestamp(state.now).date().isoformat()
