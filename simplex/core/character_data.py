"""A character of any game as JSON values: its build's fields, with its play state under "state"."""

from typing import Any
from weakref import WeakValueDictionary

from simplex.core.character import AnyCharacter, Build, Character
from simplex.core.json_text import compact
from simplex.core.records import Record
from simplex.core.registry import FOLDERS, game_named
from simplex.core.schema import from_data, register_format, to_data
from simplex.errors import NewerVersionError, SimplexError

_OWN = ("id", "name", "state")
_WAS_READ = "was_read"
_BUILDS_IN_USE: WeakValueDictionary[tuple[type[Build], str], Build] = WeakValueDictionary()


def game_key(data: Any) -> str:
    if not isinstance(data, dict) or not isinstance(data.get("game"), str):
        raise SimplexError(f"game: expected one of {', '.join(FOLDERS)}.")
    key = "-".join(data["game"].lower().replace("_", " ").split())
    if key not in FOLDERS:
        raise NewerVersionError(f"game: this version knows {' and '.join(FOLDERS)}, not “{key[:40]}”.")
    return key


def _read_build(data: dict[str, Any], kind: type[Build]) -> Build:
    """The same data gives the same object, so nothing that was worked out from it is worked out again."""
    key = kind, compact(data)
    if (build := _BUILDS_IN_USE.get(key)) is None:
        build = _BUILDS_IN_USE[key] = from_data(data, kind)
        build.memo[_WAS_READ] = True  # A changed copy of the build starts with an empty memo.
    return build


def read_character(data: Any) -> AnyCharacter:
    game = game_named(game_key(data))
    own: dict[str, Any] = {}
    build = {}
    for key, item in data.items():
        if (name := key.strip().lower()) in own:
            raise SimplexError(f"{name} is given twice.")
        if name in _OWN:
            own[name] = item
        elif key != "game":
            build[key] = item
    try:
        state = from_data(own.pop("state", {}), game.state)
    except SimplexError as error:
        raise SimplexError(f"state.{error}" if ": " in str(error) else f"state: {error}") from None
    record = from_data(own, Record)
    return Character(id=record.id, name=record.name, build=_read_build(build, game.build), state=state)


def write_character(character: AnyCharacter) -> dict[str, Any]:
    record, state = Record(id=character.id, name=character.name), to_data(character.state)
    data = {"game": character.game, **to_data(record), **to_data(character.build)}
    return data | {"state": state} if state else data


def read_back(character: AnyCharacter) -> AnyCharacter:
    """Checks and tidies a character by writing and reading it. A build fresh from data is not read again."""
    build = character.build
    if _WAS_READ not in build.memo:
        return read_character(write_character(character))
    return read_character(write_character(character.but(build=type(build)()))).but(build=build)


StoredCharacter = AnyCharacter  # the type to give a record's field that holds a character
register_format(StoredCharacter, read_character, write_character)
