"""How far a scene has come. Its people, rounds, cards and log are those of the table that holds it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from simplex.core.records import MANY, Amount, Between, Count, Id, Longest, Name, Repeated, Stored

MOST_ROUNDS = 10
MOST_TOKENS = 40
MOST_MODIFIER = 20
LONGEST_TRACK = 54
MOST_ASKED = 40
MOST_SPEED = 999

SceneKind = Literal["task", "social", "quick", "chase"]
AskKind = Literal["trait", "fear", "terror", "reaction"]
Role = Literal["rolls", "supports", "watches"]
CalledModifier = Annotated[int, Between(-MOST_MODIFIER, MOST_MODIFIER)]


@dataclass(frozen=True, kw_only=True)
class Call(Stored):
    """What the GM asks to have rolled."""

    trait: Name
    modifier: CalledModifier = 0
    difficulty: Amount | None = None  # None for the game's usual


@dataclass(frozen=True, kw_only=True)
class Ask(Stored):
    """A roll that the GM has asked some fighters for. Their answers are on the same table."""

    who: Annotated[tuple[Id, ...], Longest(MOST_ASKED)]
    call: Call  # for a Fear check, its `trait` is the name of the creature that causes it, or ""
    kind: AskKind = "trait"
    shared: bool = False  # with the players of a live table


@dataclass(frozen=True, kw_only=True)
class Opposition(Stored):
    """Who must be talked round in a social conflict."""

    rating: Annotated[int, Between(0, 99)] = 6  # a die's sides, or a score
    wild_card: bool = False


@dataclass(frozen=True, kw_only=True)
class Part(Repeated):
    """One group's share in a scene."""

    group: Id
    role: Role = "rolls"
    trait: Name = ""  # "" for the scene's
    modifier: CalledModifier = 0  # on top of the scene's
    place: Annotated[int, Between(0, LONGEST_TRACK - 1)] = 0  # on a chase's track
    speed: Annotated[int, Between(0, MOST_SPEED)] = 0  # of a mount or the like; 0 for the runner's own
    evaded: Count = 0  # the last round in which the group evaded
    escaped: bool = False

    # These are cleared at the start of each round.
    result: Name = ""
    card: Name = ""  # one that its roll earned, rather than one that was dealt
    hindered: bool = False  # it has a complication still to face
    moved: bool = False  # it has made a chase's roll for position


@dataclass(frozen=True, kw_only=True)
class Progress(Stored):
    kind: SceneKind
    call: Call
    rounds: Annotated[int, Between(1, MOST_ROUNDS)] = 3
    goal: Annotated[int, Between(1, MOST_TOKENS)] = 4
    opposition: Opposition = Opposition()
    dangerous: bool = False  # a quick encounter can hurt
    quarry: Literal["heroes", "foes"] = "heroes"  # the side that flees in a chase
    head_start: Annotated[int, Between(0, LONGEST_TRACK // 2)] = 0  # the quarry's, in places
    parts: Annotated[tuple[Part, ...], MANY] = ()

    tokens: Amount = 0  # below 0 only where the other side of an argument gains them too
    support: Amount = 0  # the helpers' bonus, which the next roll of this round takes
    ruined: bool = False  # by a failure during a complication
    cards: Annotated[tuple[Name, ...], Longest(LONGEST_TRACK)] = ()  # out of a chase's own deck

    @cached_property
    def _parts(self) -> dict[str, Part]:
        return {each.group: each for each in reversed(self.parts)}

    def part(self, group: str) -> Part:
        return self._parts.get(group) or Part(group=group)

    def with_part(self, group: str, **changes: object) -> "Progress":
        parts = {each.group: each for each in (*self.parts, self.part(group).but(**changes))}
        return self.but(parts=tuple(parts.values()))

    def call_for(self, group: str) -> Call:
        part = self.part(group)
        return self.call.but(trait=part.trait or self.call.trait, modifier=self.call.modifier + part.modifier)
