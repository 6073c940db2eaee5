"""What the rules say, as data: an event, a verdict, a refusal, the title of a roll.

A statement's numbers belong to the fighters that it names as `who` and `target`. If it names neither and is
part of a larger statement, they belong to the fighters of the larger one. A live table withholds a fighter's
numbers from players while the GM keeps them secret. `Open` and `Secret` mark the exceptions.
"""

from typing import NamedTuple

from simplex.core.wording import sentence_for
from simplex.errors import SimplexError


class Who(NamedTuple):
    """A fighter. An Actor does not know its id at the table, so its own statements leave the id empty."""

    id: str
    name: str

    def __str__(self) -> str:
        return self.name


class Open(NamedTuple):
    """A number that everyone at the table may know, such as the round."""

    value: int


class Secret(NamedTuple):
    """Something other than a number that would give a figure away."""

    value: object


class Statement:
    """`str` puts it into words, from the sentence that `simplex.english` has for its kind."""

    __slots__ = ("_words", "kind", "values")

    def __init__(self, kind: str, /, **values: object) -> None:
        self.kind, self.values = kind, values
        self._words: str | None = None

    def plus(self, **values: object) -> "Statement":
        return Statement(self.kind, **(self.values | values))

    def about(self, who: Who) -> "Statement":
        """Fills in the fighter that an Actor's statement is about, since identical foes share one Actor."""
        named = self.values.get("who")
        return self.plus(who=who) if isinstance(named, Who) and not named.id else self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Statement) and (self.kind, self.values) == (other.kind, other.values)

    def __hash__(self) -> int:
        return hash((self.kind, frozenset(self.values.items())))

    def __repr__(self) -> str:
        return f"Statement({self.kind!r}, **{self.values!r})"

    def __str__(self) -> str:
        if self._words is None:  # a title or a verdict is said in the tray, the log and speech alike
            self._words = sentence_for(self.kind, {key: _plain(each) for key, each in self.values.items()})
        return self._words


def _plain(value: object) -> object:
    if isinstance(value, (Open, Secret)):
        return _plain(value.value)
    return str(value) if isinstance(value, Who) else value


Named = Statement | str  # a text is a name from a sheet or a catalogue
Reason = Statement | None  # why something may not be done; None if it may


def _joined(kind: str, parts: tuple[Named | None, ...]) -> Statement:
    kept = tuple(filter(None, parts))
    return kept[0] if len(kept) == 1 and isinstance(kept[0], Statement) else Statement(kind, parts=kept)


def listed(*parts: Named | None) -> Statement:
    return _joined("list", parts)


def in_clauses(*parts: Named | None) -> Statement:
    return _joined("clauses", parts)


def in_sentences(*parts: Named | None) -> Statement:
    return _joined("sentences", parts)


def number_change(who: Who | None, what: Named, was: int, now: int) -> Statement:
    """Says that a fighter's number changed. The direction is in the kind, so it is never withheld."""
    if was == now:
        return Statement("stays", who=who, what=what, now=now)
    return Statement("goes_up" if now > was else "goes_down", who=who, what=what, was=was, now=now)


class Refused(SimplexError):
    def __init__(self, reason: Statement) -> None:
        super().__init__(str(reason))
        self.reason = reason
