"""What a stored field may hold. Records declare it; `core.schema` enforces it for files and edits alike."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar
from unicodedata import normalize


@dataclass(frozen=True)
class Between:
    least: int
    most: int


@dataclass(frozen=True)
class Longest:
    """The most characters that a text may have, or the most entries of a list."""

    most: int


@dataclass(frozen=True)
class Tidied:
    """Text passes through `tidy`, which returns its clean form or raises `SimplexError`."""

    tidy: Callable[[str], str]


@dataclass(frozen=True)
class AddsUp:
    """A counter: when two phones change it, a merge can add both changes. Each function takes the Actor.

    On a `Keyed` field every entry is a counter from 0 up, and the functions give a number for each key.
    """

    usual: Callable[[Any], Any] | None = None  # the value that None, or a missing key, stands for
    most: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Pays:
    """Marks money. If two phones both sold the same item, a merge asks before adding both payments."""


@dataclass(frozen=True)
class Whole:
    """A list whose rows only make sense together, so a merge never mixes two versions of it."""


class Written(ABC):
    """A value stored as a short text, such as the die "d12+2"."""

    @classmethod
    @abstractmethod
    def read(cls, text: str) -> Self:
        """The inverse of `str`. Raises `SimplexError`."""


def one_line(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))  # so that names match however an accent was typed


def _plain_line_ends(text: str) -> str:
    return "\n".join(text.splitlines())


def _id(text: str) -> str:
    # Ids appear in storage keys and addresses.
    return re.sub("[^0-9A-Za-z]", "-", text)


Id = Annotated[str, Longest(64), Tidied(_id)]
Name = Annotated[str, Longest(200), Tidied(one_line)]
Note = Annotated[str, Longest(20_000), Tidied(_plain_line_ends)]
Count = Annotated[int, Between(0, 9_999)]
Amount = Annotated[int, Between(-9_999, 9_999)]
Tally = Annotated[Count, AddsUp()]
Money = Annotated[float, Between(-(10**12), 10**12), Pays()]
MANY = Longest(500)

# A value whose class depends on the game. The schema passes it through for its holder to read and write.
if TYPE_CHECKING:
    OfAnyGame = Any
else:
    OfAnyGame = object


@cache
def layout_of(kind: type[Any]) -> tuple[int, list[str]]:
    """How many fields a class of record has, and the names of its cached properties."""
    members = (member for each in kind.__mro__ for member in vars(each).items())
    return len(fields(kind)), [name for name, member in members if isinstance(member, cached_property)]


@dataclass(frozen=True, kw_only=True)
class Stored:
    """Any part of a record. Fields that this version does not know are held as JSON text and written back."""

    unknown: str = field(default="", repr=False)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where other modules keep what they work out from this record, each under a key of its own."""
        return {}

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed and nothing cached. It is much faster than `replace`."""
        kind: Any = type(self)
        field_count, cached = layout_of(kind)
        values = self.__dict__ | changes
        if len(values) > field_count:
            for name in cached:
                if name in values:
                    del values[name]
            if len(values) > field_count:
                raise TypeError(f"{kind.__name__} has no field {values.keys() - kind.__dataclass_fields__}.")
        copy: Self = object.__new__(kind)
        object.__setattr__(copy, "__dict__", values)
        return copy


@dataclass(frozen=True, kw_only=True)
class Record(Stored):
    id: Id = ""
    name: Name = ""


@dataclass(frozen=True, kw_only=True)
class Row(Stored):
    """A named row of a sheet's list. Once it is renamed, `row_id` keeps its first name for merges."""

    row_id: Name = ""


@dataclass(frozen=True, kw_only=True)
class Repeated(Stored):
    """A small record that is saved again, mostly unchanged, with every command. Equal ones are read once."""


R = TypeVar("R", bound=Stored)
T = TypeVar("T")
V = TypeVar("V")


def per_record(work_out: Callable[[R], T]) -> Callable[[R], T]:
    """Caches a function's result on the record. A record never changes, so the result cannot go stale."""

    @wraps(work_out)
    def cached(record: R) -> T:
        memo: dict[object, T] = record.memo
        if work_out not in memo:
            memo[work_out] = work_out(record)
        return memo[work_out]

    return cached


class Keyed(dict[str, V]):
    """A mapping that a frozen record can hold. It is never changed in place."""

    def __hash__(self) -> int:  # type: ignore[override]
        # Values other than numbers are left out, since one may be a list.
        return hash(frozenset([item if type(item[1]) is int else item[0] for item in self.items()]))

    def plus(self, changes: Mapping[str, V]) -> "Keyed[V]":
        return Keyed({**self, **changes})


# Numbers by id, such as the modifiers that were set by hand.
Counts = Annotated[Keyed[Amount], Longest(500)]
NO_COUNTS: Keyed[int] = Keyed()
