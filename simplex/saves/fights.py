"""Fights and parties as stored records."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from simplex.encounter.fight import Fight, Party
from simplex.errors import SimplexError
from simplex.games import fight_rules, game_of
from simplex.games.fields import Record
from simplex.saves.characters import game_key, read_character, write_character
from simplex.saves.json_text import compact
from simplex.saves.schema import from_data, to_data
from simplex.saves.store import Kind


@lru_cache(maxsize=256)
def _read_copy(text: str) -> Record:
    return read_character(json.loads(text))


def _read_fight(data: Any) -> Fight:
    """Like foes are stored once, in `characters`, and each fighter holds an index into it."""
    game = game_key(data)
    try:
        characters = dict(enumerate(_read_copy(compact(each)) for each in data.get("characters", ())))
        fighters = [each | {"character": characters[each["character"]]} for each in data.get("fighters", ())]
    except (KeyError, TypeError):
        raise SimplexError("fighters: each needs the index of its character.") from None
    table = from_data(data.get("table", {}), fight_rules(game).table)
    rest = {key: item for key, item in data.items() if key not in ("characters", "title")}
    fight = from_data(rest | {"game": game, "table": table, "fighters": fighters}, Fight)
    ids = {each.id for each in fight.fighters}
    if (
        len(ids) != len(fight.fighters)
        or {each.group for each in fight.fighters} != {each.group for each in fight.turns}
        or any(each.attacker not in ids for each in fight.strikes)
        or any(game_of(each).key != game for each in characters.values())
    ):
        raise SimplexError("The fight’s fighters, turns and game do not agree.")
    return fight


def _write_fight(fight: Fight) -> Any:
    data = to_data(fight)
    places: dict[int, int] = {}
    characters: list[Any] = []
    for fighter in data.get("fighters", ()):
        character = fighter["character"]
        if id(character) not in places:
            written = write_character(character)
            if written not in characters:
                characters.append(written)
            places[id(character)] = characters.index(written)
        fighter["character"] = places[id(character)]
    return data | {"table": to_data(fight.table), "characters": characters, "title": fight.title}


class FightHeading(NamedTuple):
    """Enough to list fights without opening them."""

    name: str
    game: str
    round: int
    fighters: int


def _read_heading(data: Any) -> FightHeading:
    game, fighters = game_key(data), data.get("fighters")
    count = len(fighters) if isinstance(fighters, list) else 0
    return FightHeading(str(data.get("title", "Fight")), game, from_data(data.get("round", 0), int), count)


def _read_party(data: Any) -> Party:
    game = game_key(data)
    return from_data(data | {"game": game}, Party)


FIGHT = Kind("fight", _read_fight, _write_fight)
FIGHT_HEADING = Kind("fight", _read_heading, FightHeading._asdict)
PARTY = Kind("party", _read_party, to_data)
