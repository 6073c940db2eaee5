"""A table: a fight or other scene, one that is being prepared, or a lone sheet while it is played.

A table never changes: each method that would change it returns a new one. Field names are the stored format.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from simplex.core.actor import AnyActor, Surroundings
from simplex.core.character import AnyCharacter, PlayState
from simplex.core.game import Overview
from simplex.core.records import (
    MANY,
    NO_COUNTS,
    Count,
    Counts,
    Id,
    Keyed,
    Longest,
    Name,
    Note,
    OfAnyGame,
    Record,
    Repeated,
    Stored,
)
from simplex.core.registry import game_named, game_of
from simplex.core.reports import RollReport, Tone
from simplex.core.statements import Refused, Statement, Who
from simplex.core.statuses import Status, Statuses
from simplex.table.events import Event, LogLine
from simplex.table.roll import Roll
from simplex.table.scenes.progress import Ask, Progress

MOST_FIGHTERS = 300
MOST_ANSWERS = 200
GONE = Statement("gone")

Side = Literal["heroes", "foes"]
Order = Literal["dealt", "entered", "by_hand"]
Shown = Literal["", "nothing", "name", "figures"]  # to a live table's players; "" lets the side decide
_Surroundings = tuple[Any, bool, tuple[str, ...]]  # a plain tuple, since building `Surroundings` is slow
Cards = Annotated[tuple[Name, ...], Longest(54)]


@dataclass(frozen=True, kw_only=True)
class Glimpse(Stored):
    """All that a player's phone is told of a fighter whose figures are secret."""

    marks: Annotated[tuple[Name, ...], MANY] = ()
    out: bool = False


@dataclass(frozen=True, kw_only=True)
class Fighter(Stored):
    id: Id
    name: Name
    side: Side = "foes"
    group: Id  # shared by fighters who share a turn; a guest's group has no turn
    sheet: Id = ""  # the id of the saved character; "" for a copy, such as a foe
    character: OfAnyGame  # for a saved character, a spare that fights on if the sheet is deleted
    weapon: Count = 0
    target: Id = ""
    acted: bool = False
    setting: Counts = NO_COUNTS  # modifiers that stay set for attacks on it, such as its cover
    led_by: Id = ""  # the hero whose player runs this ally
    switches: Counts = NO_COUNTS  # the Edges and the like that are switched on for an asked roll
    shown: Shown = ""
    before_turn: Statuses = ()  # its statuses before its turn began, in case the order was wrong
    glimpse: Glimpse | None = None  # if set, `character` is a blank whose numbers mean nothing

    @cached_property
    def _latest(self) -> AnyActor | None:
        """The Actor that was last asked for. The two methods below set it."""
        return None

    def actor(self, surroundings: _Surroundings) -> AnyActor:
        """The last Actor is kept, since every rule asks and the surroundings are nearly always the same."""
        actor = self._latest
        if actor is None or actor.surroundings != surroundings:
            actor = game_of(self.character).actor(self.character, Surroundings(*surroundings))
            self.__dict__["_latest"] = actor
        return actor

    def played_by(self, actor: AnyActor) -> "Fighter":
        """With that Actor's character, and the Actor kept so that it need not be looked up again."""
        fighter = self.but(character=actor.character)
        fighter.__dict__["_latest"] = actor
        return fighter

    def is_up(self, surroundings: _Surroundings) -> bool:
        return not (self.glimpse.out if self.glimpse else self.actor(surroundings).is_out)


@dataclass(frozen=True, kw_only=True)
class Turn(Repeated):
    group: Id
    initiative: Name = ""  # a card, or a number
    begun: bool = False
    holding: bool = False
    done: bool = False


Turns = Annotated[tuple[Turn, ...], Longest(MOST_FIGHTERS)]


@dataclass(frozen=True, kw_only=True)
class Before(Stored):
    """A fighter as it was before a roll, so that the roll can be played again."""

    who: Id
    state: OfAnyGame
    acted: bool = False


@dataclass(frozen=True, kw_only=True)
class LastRoll(Stored):
    """A roll whose offers stay open until the next command, and the table as it was before that roll."""

    roll: Roll
    fighters: Annotated[tuple[Before, ...], Longest(MOST_FIGHTERS)] = ()
    turns: Turns = ()
    pool: Count = 0
    scene: Progress | None = None


@dataclass(frozen=True, kw_only=True)
class Answer(Stored):
    """A roll that was asked for, and the table as it was before, so that the roll can be played again."""

    roll: Roll
    fighters: Annotated[tuple[Before, ...], Longest(MOST_FIGHTERS)] = ()
    spent: Count = 0  # from the GM's pool
    secret: bool = False
    # These two are kept only for a roll in a scene.
    scene: Progress | None = None
    turns: Turns = ()


@dataclass(frozen=True, kw_only=True)
class LostStatus(Stored):
    who: Id
    status: Status


@dataclass(frozen=True, kw_only=True)
class Fall(Stored):
    """What followed when a fighter was put out, kept in case that was a mistake."""

    who: Id
    lost: Annotated[tuple[LostStatus, ...], MANY] = ()  # the spells and holds that the fighter maintained
    injury: Status | None = None


_NOBODY: Keyed[Fighter] = Keyed()


@dataclass(frozen=True, kw_only=True)
class Table(Record):
    game: Name
    house_rules: OfAnyGame = None  # None where each character keeps its own
    rules_chosen: bool = False  # by the GM, so the heroes' own do not replace them
    origin: Id = ""  # the prepared encounter that it is a copy of
    notes: Note = ""  # the GM's notes, which no player is sent
    place: Count = 0  # in the list of prepared encounters, from 1; 0 until the GM orders that list
    order: Order = "dealt"
    fighters: Annotated[Keyed[Fighter], Longest(MOST_FIGHTERS)] = _NOBODY
    turns: Turns = ()  # in the order of play
    round: Count = 0  # 0 unless a fight is under way
    pool: Count = 0  # the GM's Bennies
    discards: Cards = ()  # from earlier rounds, since the last shuffle
    dealt: Cards = ()  # this round
    falls: Annotated[tuple[Fall, ...], Longest(MOST_FIGHTERS)] = ()
    scene: Progress | None = None  # of a dramatic task, a chase or the like; None for a fight
    ask: Ask | None = None
    answers: Annotated[tuple[Answer, ...], Longest(MOST_ANSWERS)] = ()  # to the ask, and in a scene's round

    setting: Counts = NO_COUNTS  # modifiers that stay set for every attack, such as the light

    viewer: Id | None = None  # on a player's phone at a live table, her fighter, or "" if she has none

    # The attack that is being made on the present turn.
    waiting: Annotated[tuple[Id, ...], Longest(MOST_FIGHTERS)] = ()  # members left out of this batch
    chosen: Counts = NO_COUNTS
    pending: Annotated[tuple[Roll, ...], MANY] = ()  # rolled, but not applied

    last: LastRoll | None = None
    log: tuple[LogLine, ...] = ()
    events: tuple[Event, ...] = ()  # of the command under way; never stored

    @property
    def title(self) -> str:
        foes = dict.fromkeys(each.character.name for each in self.on_side("foes"))
        return self.name or ", ".join(filter(None, list(foes)[:2])) or "New encounter"

    def fighter(self, id: str) -> Fighter:
        try:
            return self.fighters[id]
        except KeyError:
            raise Refused(GONE) from None

    def group_of(self, id: str) -> str:
        return self.fighter(id).group

    def on_side(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.side == side]

    def turn_of(self, group: str) -> Turn | None:
        for turn in self.turns:
            if turn.group == group:
                return turn
        return None

    def _surroundings(self, group: str) -> _Surroundings:
        if turn := self.round and self.turn_of(group):
            return self.house_rules, True, game_named(self.game).card_conditions.get(turn.initiative, ())
        return self.house_rules, False, ()

    def actor(self, id: str) -> AnyActor:
        """The fighter under this table's rules. Each game's `actor_at` gives it as that game's class."""
        fighter = self.fighter(id)
        return fighter.actor(self._surroundings(fighter.group))

    def actors_in(self, group: str) -> list[AnyActor]:
        surroundings = self._surroundings(group)
        return [each.actor(surroundings) for each in self.members(group)]

    def weapons(self, id: str) -> Sequence[str]:
        """The names of the fighter's attacks."""
        return game_named(self.game).weapons(self.actor(id))

    def overview(self, id: str) -> Overview:
        return game_named(self.game).overview(self.actor(id))

    def is_up(self, id: str) -> bool:
        fighter = self.fighter(id)
        return fighter.is_up(self._surroundings(fighter.group))

    def is_played_here(self, fighter: Fighter) -> bool:
        """Whether this phone plays the fighter: the GM's plays all, and a player's her hero and allies."""
        return self.viewer in (None, fighter.id, fighter.led_by or None)

    def is_secret(self, *ids: str) -> bool:
        """Whether this phone lacks the numbers of any of these fighters."""
        return any(self.fighter(id).glimpse for id in ids)

    @cached_property
    def groups(self) -> dict[str, list[Fighter]]:
        """Kept with the fighters, since most changes of a table leave them as they are."""
        groups: dict[str, list[Fighter]] = self.fighters.__dict__.setdefault("groups", {})
        if not groups:
            for fighter in self.fighters.values():
                groups.setdefault(fighter.group, []).append(fighter)
        return groups

    def members(self, group: str) -> list[Fighter]:
        try:
            return self.groups[group]
        except KeyError:
            raise Refused(GONE) from None

    def up(self, group: str) -> list[Fighter]:
        """The group's members who are still in the fight."""
        surroundings = self._surroundings(group)
        return [each for each in self.members(group) if each.is_up(surroundings)]

    def any_up(self, group: str) -> bool:
        for each in self.members(group):  # noqa: SIM110
            if self.is_up(each.id):
                return True
        return False

    def group_name(self, group: str) -> str:
        members = self.members(group)
        return members[0].name if len(members) == 1 else members[0].character.title

    @cached_property
    def current(self) -> Turn | None:
        """None between rounds, and while real cards are still to be entered."""
        if not self.round or self.lacking_cards():
            return None
        return self.next_to_act()

    def next_to_act(self) -> Turn | None:
        for turn in self.turns:
            if not (turn.done or turn.holding) and self.any_up(turn.group):
                return turn
        return None

    def is_turn_of(self, id: str) -> bool:
        return self.current is not None and self.current.group == self.fighter(id).group

    def lacking_cards(self) -> list[str]:
        if self.order != "entered":
            return []
        waiting = (turn for turn in self.turns if not (turn.initiative or turn.holding or turn.begun))
        return [turn.group for turn in waiting if self.up(turn.group)]

    def winner(self) -> Side | None:
        up: Side | None = None
        for each in self.fighters.values():
            if each.side != up and self.is_up(each.id):
                if up:
                    return None
                up = each.side
        return up

    def with_fighter(self, id: str, **changes: Any) -> Self:
        return self.but(fighters=self.fighters.plus({id: self.fighter(id).but(**changes)}))

    def with_character(self, id: str, character: AnyCharacter) -> Self:
        return self.with_fighter(id, character=character)

    def with_state(self, id: str, state: PlayState) -> Self:
        character = self.fighter(id).character
        return self if state is character.state else self.with_character(id, character.but(state=state))

    def with_earlier(self, fighters: Iterable[Before]) -> Self:
        """With these fighters put back as they were before a roll."""
        table = self
        for each in fighters:
            table = table.with_state(each.who, each.state).with_fighter(each.who, acted=each.acted)
        return table

    def with_turn(self, group: str, **changes: Any) -> Self:
        return self.but(
            turns=tuple([each.but(**changes) if each.group == group else each for each in self.turns])
        )

    def with_initiatives(self, by_group: dict[str, str]) -> Self:
        turns = [
            each.but(initiative=by_group[each.group]) if each.group in by_group else each
            for each in self.turns
        ]
        return self.but(turns=tuple(turns))

    def who(self, id: str) -> Who:
        return Who(id, self.fighter(id).name)

    def group(self, group: str) -> Who:
        """The group as the subject of a statement. It goes by the id of its first member."""
        return Who(self.members(group)[0].id, self.group_name(group))

    def thrower(self, id: str) -> Who:
        """The fighter as the owner of a die, named only if there are others."""
        return self.who(id) if len(self.fighters) > 1 else Who(id, "")

    def event(
        self,
        kind: str,
        by: str | Who = "",
        on: str = "",
        /,
        *,
        rolls: Iterable[RollReport] = (),
        verdict: Statement | None = None,
        tone: Tone = "plain",
        **values: object,
    ) -> Event:
        """In the event's statement, the fighter `by` is called `who`, and the fighter `on` is `target`."""
        who = self.who(by) if by and isinstance(by, str) else by
        named = {key: each for key, each in (("who", who), ("target", on and self.who(on))) if each}
        id = who.id if isinstance(who, Who) else ""
        return Event(Statement(kind, **named, **values), id, on, tuple(rolls), verdict, tone)

    def with_event(self, event: Event) -> Self:
        return self.but(events=(*self.events, event))

    def noting(self, kind: str, by: str | Who = "", on: str = "", /, **values: Any) -> Self:
        return self.with_event(self.event(kind, by, on, **values))


def progress_of(table: Table) -> Progress:
    if table.scene is None:
        raise Refused(Statement("not_a_scene"))
    return table.scene


def temporary_table(game: str, *characters: AnyCharacter) -> Table:
    """A table for characters outside any fight. Their ids there are "0", "1" and so on."""
    fighters = (
        Fighter(id=str(at), name=each.title, group=str(at), character=each)
        for at, each in enumerate(characters)
    )
    return Table(game=game, fighters=Keyed({each.id: each for each in fighters}))
