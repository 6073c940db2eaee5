"""Fights as stored records, and a fight opened with its heroes' own sheets."""

import json
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from simplex.core.character import AnyCharacter, Character
from simplex.core.character_data import game_key, read_back, read_character, write_character
from simplex.core.json_text import Encoded, compact, text_of
from simplex.core.records import Keyed, per_record
from simplex.core.registry import game_named, parts_of
from simplex.core.schema import from_data, to_data
from simplex.errors import SimplexError
from simplex.saves.characters import CHARACTER, DELETED
from simplex.saves.finished import with_old_lines
from simplex.saves.migrations import finish_fighter, finish_sheet
from simplex.saves.storage.keys import ASK
from simplex.saves.storage.store import Kind
from simplex.saves.transaction import Transaction
from simplex.table.events import LONGEST_LINE, MOST_LOG, LogLine
from simplex.table.rules import table_rules
from simplex.table.state import MOST_FIGHTERS, Fighter, Table

SHARED_FIGHT = "live"  # the id of the fight that a player's phone borrows from the GM's
ASK_ID = "ask"  # of the table at which the party is asked for a roll outside any fight
ASK_ELSEWHERE_ID = "ask-elsewhere"  # the same, outside the live table's campaign, whose own ask stays open
# The fields that this module reads and writes itself, and not through the schema.
_BY_HAND = ("fighters", "characters", "title", "log", "events")

# A command changes few fighters, and the whole fight is written and read back at every one.
_cached = lru_cache(maxsize=2 * MOST_FIGHTERS)


class _Written(Encoded):
    """A character's data, with the character that it reads as."""

    def __init__(self, copy: AnyCharacter) -> None:
        super().__init__(write_character(copy))
        self.character = read_back(copy)


@_cached
def _read_copy(text: str) -> AnyCharacter:
    return read_character(json.loads(text))


@_cached
def _read_fighter(text: str, copy: AnyCharacter) -> Fighter:
    data = json.loads(text)
    state = from_data(data.pop("state", {}), game_named(copy.game).state)
    return from_data(data | {"character": copy.but(state=state)}, Fighter)


@_cached
def _write_copy(copy: AnyCharacter) -> _Written:
    return _Written(copy)


@_cached
def _write_any_equal(fighter: Fighter) -> tuple[str, _Written]:
    """The fighter's own fields as JSON, and its character without the play state."""
    character = fighter.character
    state = to_data(character.state)
    own = to_data(fighter) | {"state": state} if state else to_data(fighter)
    return compact(own | {"character": 0}), _write_copy(character.but(state=type(character.state)()))


@per_record
def _write_fighter(fighter: Fighter) -> tuple[str, _Written]:
    """Looking up an equal fighter compares whole characters, so each fighter object looks only once."""
    return _write_any_equal(fighter)


@_cached
def _with_index(own: str, index: int) -> Encoded:
    return Encoded(json.loads(own) | {"character": index})


def _read_fighters(data: Any) -> list[Fighter]:
    """Like foes' builds are stored once, in `characters`, and each fighter holds an index into it."""
    try:
        copies = {
            at: getattr(each, "character", None) or _read_copy(compact(each))
            for at, each in enumerate(data.get("characters", ()))
        }
        listed = data.get("fighters", [])[: MOST_FIGHTERS + 1]
        return [_read_fighter(text_of(each), copies[each["character"]]) for each in listed]
    except (KeyError, TypeError):
        raise SimplexError("fighters: each needs the index of its character.") from None


def _read_log(lines: Any) -> tuple[LogLine, ...]:
    if not isinstance(lines, list) or any(
        type(each) is not list or [*map(type, each)] != [str] * 3 for each in lines
    ):
        raise SimplexError("log: each line is a kind, a text and an id.")
    return tuple([LogLine(kind, text[:LONGEST_LINE], who) for kind, text, who in lines[-MOST_LOG:]])


def _with_earlier_states(table: Table, convert: Callable[[Any], Any]) -> Table:
    """Reads or writes the play states that an open roll keeps for a reroll. Their class is the game's."""

    def converted(roll: Any) -> Any:
        return roll.but(fighters=tuple([each.but(state=convert(each.state)) for each in roll.fighters]))

    if not (table.last or table.answers):
        return table
    return table.but(last=table.last and converted(table.last), answers=tuple(map(converted, table.answers)))


def _read_fight(data: Any) -> Table:
    game, fighters = game_key(data), _read_fighters(data)
    if "scene" in data or "ask" in data:  # their commands are declared as these load
        import_module("simplex.table.scenes.answers")
        parts_of(game).scene_rules()
    house_rules = from_data(data.get("house_rules") or {}, table_rules(game).house_rules)
    table = from_data(
        {key: item for key, item in data.items() if key not in _BY_HAND} | {"game": game}, Table
    )
    table = table.but(
        house_rules=house_rules,
        fighters=Keyed({each.id: each for each in fighters}),
        log=_read_log(data.get("log", [])),
    )
    table = _with_earlier_states(table, lambda state: from_data(state, game_named(game).state))
    if (
        not len(table.fighters) == len(fighters) <= MOST_FIGHTERS
        or sorted(table.groups) != sorted(each.group for each in table.turns)
        or any(each.command.who not in table.fighters for each in table.pending)
        or any(each.character.game != game for each in fighters)
    ):
        raise SimplexError("The fight’s fighters, turns and game do not agree.")
    return table


def _write_fight(table: Table) -> Any:
    written = [_write_fighter(each) for each in table.fighters.values()]
    copies: dict[str, Encoded] = {copy.text: copy for _, copy in written}
    indexes = {text: at for at, text in enumerate(copies)}
    rest = table.but(fighters=Keyed(), log=(), house_rules=to_data(table.house_rules))
    return Encoded(
        to_data(_with_earlier_states(rest, to_data)) | {"title": table.title, "log": [*map(list, table.log)]},
        fighters=[_with_index(own, indexes[copy.text]) for own, copy in written],
        characters=list(copies.values()),
    )


def _write_ask(table: Table) -> Any:
    """Stores blanks in place of the spare sheets, since outside a fight a deleted hero is not asked.

    So read its fighters only through `open_fight`, which puts the real sheets back.
    """
    blank = game_named(table.game).build()
    fighters = {
        id: each.but(character=Character(build=blank, state=each.character.state))
        for id, each in table.fighters.items()
    }
    return _write_fight(table.but(fighters=Keyed(fighters)))


class FightHeading(NamedTuple):
    """Enough to list fights without opening them."""

    name: str
    game: str
    round: int
    fighters: int
    origin: str
    place: int
    scene: str  # its kind, or "" for a fight


def _read_heading(data: Any) -> FightHeading:
    game, fighters = game_key(data), data.get("fighters")
    count = len(fighters) if isinstance(fighters, list) else 0
    round, place = (from_data(data.get(key, 0), int) for key in ("round", "place"))
    kind = str(scene.get("kind")) if isinstance(scene := data.get("scene"), dict) else ""
    return FightHeading(
        str(data.get("title", "Fight")), game, round, count, str(data.get("origin")), place, kind
    )


FIGHT = Kind("fight", _read_fight, _write_fight)
FIGHT_HEADING = Kind("fight", _read_heading, FightHeading._asdict)
# Each hero keeps to her own rules there. Its `origin` is the id of its campaign.
ASK_TABLE = Kind(ASK, lambda data: _read_fight(data).but(house_rules=None), _write_ask, precious=False)


def kind_of(id: str) -> Kind[Table]:
    return ASK_TABLE if id in (ASK_ID, ASK_ELSEWHERE_ID) else FIGHT


def _sheet_of(records: Transaction, fighter: Fighter) -> AnyCharacter | None:
    """A hero's saved sheet, even if it is among the deleted characters."""
    sheet = records.get(CHARACTER, fighter.sheet) if fighter.sheet else None
    if fighter.sheet and sheet is None and (deleted := records.get(DELETED, fighter.sheet)):
        sheet = deleted.character
    return sheet if sheet and sheet.game == fighter.character.game else None


def open_fight(records: Transaction, id: str) -> Table:
    """The fight with its heroes' present sheets. A hero whose sheet is gone uses the fight's copy."""
    table = records.need(kind_of(id), id)
    present, last = {}, table.last
    for id, fighter in table.fighters.items():
        sheet = fighter.sheet and _sheet_of(records, fighter)
        if sheet and sheet is not fighter.character:
            sheet = finish_sheet(sheet, table, fighter)
            if sheet.state != fighter.character.state:  # it changed elsewhere, which a reroll would undo
                last = None
            present[id] = fighter.but(character=sheet, name=sheet.name or fighter.name)
        if fighter.unknown:
            present[id] = finish_fighter(present.get(id, fighter))
    table = table.but(fighters=table.fighters.plus(present), last=last) if present else table
    return _without_deleted_heroes(records, table) if kind_of(table.id) is ASK_TABLE else table


def _without_deleted_heroes(records: Transaction, table: Table) -> Table:
    """Outside a fight, a hero who has been deleted is no longer asked to roll."""
    if not table.ask:
        return table
    saved = {id for id, each in table.fighters.items() if records.get(CHARACTER, each.sheet)}
    if saved.issuperset(table.ask.who):
        return table
    return table.but(ask=table.ask.but(who=tuple(id for id in table.ask.who if id in saved)))


def with_sheets(records: Transaction, table: Table) -> Transaction:
    """Stores what has befallen the heroes on their own sheets."""
    for fighter in table.fighters.values():
        now = fighter.character  # storing this very object lets `open_fight` skip the fighter
        if now.id != fighter.sheet:
            now = now.but(id=fighter.sheet)
        if (sheet := _sheet_of(records, fighter)) and sheet != now:
            if records.get(CHARACTER, fighter.sheet):
                records = records.put(CHARACTER, fighter.sheet, now)
            else:
                records = records.put(
                    DELETED, fighter.sheet, records.need(DELETED, fighter.sheet)._replace(character=now)
                )
    return records


def with_fight(records: Transaction, table: Table) -> Transaction:
    if before := records.get(FIGHT, table.id):
        records = with_old_lines(records, before, table)
    return with_sheets(records, table).put(kind_of(table.id), table.id, table)
