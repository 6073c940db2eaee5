"""What players may know of a fight. Only the allowed fields are copied, so a new field is not sent."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from simplex.core.character import AnyCharacter
from simplex.core.records import Keyed
from simplex.core.registry import game_named
from simplex.core.reports import RollReport
from simplex.core.statements import Named, Open, Secret, Statement, Who
from simplex.core.statuses import Statuses
from simplex.core.sums import Sum
from simplex.live.messages import MOST_LINES, MOST_ROLLS, Line
from simplex.saves.fights import SHARED_FIGHT
from simplex.table.events import BEFALLS, DEAL, LONGEST_LINE, Event
from simplex.table.presenter import line_of
from simplex.table.roster import is_players_turn, team_of
from simplex.table.rules import rules_of
from simplex.table.state import MOST_FIGHTERS, Fighter, Glimpse, Shown, Table

_SOMEONE = Statement("someone")
_UNNAMED = "other"
_LEAST_FIRST: tuple[Shown, ...] = ("nothing", "name", "figures")


def how_much_shown(fighter: Fighter) -> Shown:
    """What the GM has chosen to show. Otherwise players see a hero's numbers, and only a foe's name."""
    return fighter.shown or ("figures" if fighter.side == "heroes" else "name")


def _named_in(value: object) -> set[str]:
    """The ids of the fighters that a value of a statement mentions, at any depth."""
    if isinstance(value, Who):
        return {value.id}
    parts = (
        value.values.values() if isinstance(value, Statement) else value if isinstance(value, tuple) else ()
    )
    return {id for each in parts for id in _named_in(each)}


def _own_terms(roll: RollReport) -> Sum:
    """The hero's own terms, and the others as one sum, which her dice and total would tell her anyway."""
    if roll.own is None:
        return Sum((), roll.result.total)
    own = Sum.of(*(term for term in roll.result.terms if term.label in roll.own))
    return own.plus((_UNNAMED, roll.result.total - own.total))


class Censor:
    """Drops what players may not know from events and statements, before anything is put into words."""

    def __init__(self, *tables: Table) -> None:
        """It takes the table both before and after a command, since a fighter may have joined or left."""
        self._fighters = {id: each for table in tables for id, each in table.fighters.items()}

    def _least_shown(self, ids: Iterable[str]) -> Shown:
        """How much is shown of the most secret of these fighters. With no fighter, numbers stay secret."""
        levels = (how_much_shown(self._fighters[id]) if id in self._fighters else "nothing" for id in ids)
        return min(levels, key=_LEAST_FIRST.index, default="name")

    def _value(self, value: object, owners: Shown) -> object:
        match value:
            case Statement():
                return self.statement(value, owners)
            case Who():
                return _SOMEONE if self._least_shown([value.id]) == "nothing" else value
            case Open() | bool():
                return value
            case Secret() | int():
                return value if owners == "figures" else None
            case tuple():
                return tuple([self._value(each, owners) for each in value])
        return value

    def statement(self, whole: Statement, owners: Shown = "name") -> Statement:
        """If the statement names no fighter, `owners` says how much is shown of those whom it is about."""
        if named := [each.id for key in ("who", "target") if isinstance(each := whole.values.get(key), Who)]:
            owners = self._least_shown(named)
        return self._filtered(whole, owners)

    def _filtered(self, whole: Statement, owners: Shown) -> Statement:
        return Statement(whole.kind, **{key: self._value(each, owners) for key, each in whole.values.items()})

    def _roll(self, roll: RollReport, who: str, concerned: Shown) -> RollReport:
        """A hero's roll against a secret foe names her own modifiers, but not the foe's, such as Dodge."""
        if concerned == "figures":
            return roll
        roller = self._least_shown([roll.by.id if roll.by else who])
        title = self.statement(roll.title) if isinstance(roll.title, Statement) else roll.title
        if roller == "nothing" and (isinstance(title, str) or title.values):  # it may name a weapon
            title = Statement("unnamed_roll")
        return RollReport(
            title,
            roll.dice if roller == "figures" else (),
            _own_terms(roll) if roller == "figures" else Sum((), roll.result.total),
            roll.verdict and self.statement(roll.verdict, concerned),
            roll.tone,
            by=roll.by if roller != "nothing" else None,
        )

    def event(self, event: Event) -> Event | None:
        """None for an event that would only give a hidden fighter away."""
        rollers = {each.by.id for each in event.rolls if each.by}
        ids = _named_in(event.what) | _named_in(event.verdict) | rollers
        concerned = self._least_shown(ids)
        in_view = [id for id in self._fighters if id in ids and self._least_shown([id]) != "nothing"]
        if event.kind == DEAL or (concerned == "nothing" and not (event.rolls and in_view)):
            return None
        rolls = tuple([self._roll(each, event.who, concerned) for each in event.rolls[:MOST_ROLLS]])
        if event.who and event.who not in in_view and not event.target:
            if event.kind == BEFALLS:
                return None
            # The words for a hidden fighter's action could name a spell or a weapon.
            felt_by = tuple([Who(id, self._fighters[id].name) for id in in_view])
            seen = tuple([each for each in rolls if each.by])
            return Event(Statement("acts_unseen", on=felt_by), rolls=seen)
        # What a blow does to a hero is no secret, whoever struck it.
        verdict = event.verdict and self.statement(
            event.verdict, self._least_shown([event.target]) if event.target else concerned
        )
        return event._replace(what=self._filtered(event.what, concerned), rolls=rolls, verdict=verdict)

    def _name(self, id: str) -> str:
        if id not in self._fighters:
            return ""
        return str(_SOMEONE) if self._least_shown([id]) == "nothing" else self._fighters[id].name

    def lines(self, events: Iterable[Event]) -> tuple[Line, ...]:
        worded = map(line_of, filter(None, map(self.event, events)))
        return tuple(
            Line(
                text=each.text[:LONGEST_LINE],
                rolls=tuple([roll._replace(by="") for roll in each.rolls]),
                verdict=each.verdict[:LONGEST_LINE],
                tone=each.tone,
                name=self._name(each.who),
                target=self._name(each.target),
            )
            for each in worded
        )[-MOST_LINES:]

    def text(self, whole: Statement, about: str) -> str:
        """A refusal or an offer, in words, for the player of the fighter whom it is `about`."""
        return str(self.statement(whole, self._least_shown([about])))[:LONGEST_LINE]


def lines_about_heroes(sheets: set[str], table: Table, events: Sequence[Event]) -> tuple[Line, ...]:
    """Lines for what befell these saved heroes outside the shared fight. Everyone else counts as hidden."""
    heroes = {id for id, each in table.fighters.items() if (each.sheet or each.character.id) in sheets - {""}}
    marked = {
        id: each.but(shown="figures" if id in heroes else "nothing") for id, each in table.fighters.items()
    }
    censor = Censor(table.but(fighters=table.fighters.plus(marked)))
    return censor.lines(each for each in events if each.who in heroes)


@lru_cache(maxsize=64)
def _without_notes(character: AnyCharacter) -> AnyCharacter:
    private = {"notes": "", "unread": (), "unknown": ""}
    kept = {field: empty for field, empty in private.items() if hasattr(character.build, field)}
    return character.rebuilt(**kept).but(id="")


@lru_cache(maxsize=2 * MOST_FIGHTERS)
def _secret_foe(fighter: Fighter, game: str, marks: tuple[Named, ...], out: bool, hers: Statuses) -> Fighter:
    """A secret foe, with a blank sheet. It keeps the statuses that the viewer caused, such as her spells."""
    blank = game_named(game).character(name=fighter.character.name)
    blank = blank.but(state=blank.state.but(statuses=hers))
    seen = (Censor().statement(each) if isinstance(each, Statement) else each for each in marks)
    return Fighter(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        group=fighter.group,
        character=blank,
        setting=fighter.setting,
        glimpse=Glimpse(marks=tuple([str(each)[:200] for each in seen]), out=out),
    )


def visible(table: Table, viewer: str) -> Table:
    """The fight as the player of the fighter `viewer` may see it. A phone that only watches has "" there."""
    seen = {id for id, each in table.fighters.items() if id == viewer or how_much_shown(each) != "nothing"}
    fighters, seat = {}, viewer and table.fighter(viewer).sheet
    rules, team = rules_of(table), [*map(table.fighter, team_of(table, viewer))] if viewer else []
    for id, each in table.fighters.items():
        if id == viewer or how_much_shown(each) == "figures":
            target = each.target if each.target in seen else ""
            fighters[id] = each.but(character=_without_notes(each.character), sheet="", target=target)
        elif id in seen:
            standing = game_named(table.game).overview(table.actor(id))
            statuses = each.character.state.statuses
            known = tuple(
                it for it in statuses if (seat and it.caster == seat) or rules.is_known_to(it, team)
            )
            fighters[id] = _secret_foe(each, table.game, standing.marks, standing.out, known)
    groups = {each.group for each in fighters.values()}
    turns = [each for each in table.turns if each.group in groups]
    if not rules.cards:  # then initiative is a figure
        secret = {each.group for each in fighters.values() if each.glimpse}
        turns = [each.but(initiative="") if each.group in secret else each for each in turns]
    hers = bool(viewer) and is_players_turn(table, viewer)
    copy = Table(
        id=SHARED_FIGHT,
        name="The fight",
        game=table.game,
        house_rules=table.house_rules,
        order=table.order,
        round=table.round,
        setting=table.setting,
        fighters=Keyed(fighters),
        turns=tuple(turns),
        waiting=tuple(filter(seen.__contains__, table.waiting)),
        viewer=viewer,
    )
    return copy.but(chosen=table.chosen) if hers else copy
