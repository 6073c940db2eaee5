"""The stored form of a command and its dice. It stands apart from `table.command` so a table can hold it."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, get_args

from simplex.core.records import NO_COUNTS, Between, Counts, Id, Longest, Name, Stored

Sides = Annotated[int, Between(1, 10**6)]


def _holds_ids(kind: object) -> bool:
    return kind == Id or any(map(_holds_ids, get_args(kind)))


@cache
def _holds_ids_by_field(kind: Any) -> dict[str, bool]:
    return {field.name: _holds_ids(field.type) for field in fields(kind)}


@dataclass(frozen=True, kw_only=True)
class CommandData(Stored):
    do: ClassVar[str]  # its id, after its game's key and a slash if it belongs to one
    label: ClassVar[str]  # what Undo calls it if it has no event
    previewed: ClassVar[bool] = False  # its rolls are seen before they land, so its offers end with it

    who: Id = ""  # the fighter; "" for one that concerns the whole table

    def fighters(self) -> set[str]:
        """The ids in every field that is declared to hold ids, and in any command inside this one."""
        named: set[str] = set()
        kind: Any = type(self)  # mypy takes the class itself for unhashable
        for name, holds_ids in _holds_ids_by_field(kind).items():
            value = getattr(self, name)
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, CommandData):
                    named |= each.fighters()
                elif each and holds_ids:
                    named.add(each)
        return named


@dataclass(frozen=True, kw_only=True)
class Roll(Stored):
    """A command with the faces that fell for it. Its result is always worked out afresh."""

    command: CommandData
    faces: Annotated[tuple[tuple[Name, Sides, Sides], ...], Longest(20_000)] = ()  # id, sides, face
    taken: Counts = NO_COUNTS  # how often each offer was taken
    in_stages: bool = False  # a hit waits for its player to roll the damage

    def taking(self, offer: str) -> "Roll":
        return self.but(taken=self.taken.plus({offer: self.taken.get(offer, 0) + 1}))
