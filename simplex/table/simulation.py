"""How dangerous a fight is: many of them, played with the tracker's commands and the game's shortcuts."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from simplex.core.statuses import Moment
from simplex.dice.source import SeededDice
from simplex.errors import SimplexError
from simplex.table import rounds
from simplex.table.attacks import MakeAttack, why_not_attack
from simplex.table.play import land, refusal
from simplex.table.roll import Roll
from simplex.table.rules import rules_of
from simplex.table.shortcuts import Combatant, Shortcuts
from simplex.table.state import Side, Table, Turn
from simplex.table.turns import NextRound, NextTurn, StartFight

_POLICY = (
    "Each fighter picks a standing enemy at random and attacks until that one falls, with a weapon that "
    "can be used. Everyone can reach everyone, and nobody flees."
)
MOST_ROUNDS = 100
_GIVE_UP_AFTER = 10  # fights in a row, from the first, that did not end
_Z = 1.96
_START, _NEXT_TURN, _NEXT_ROUND = (Roll(command=each()) for each in (StartFight, NextTurn, NextRound))


def assumptions(table: Table) -> str:
    rules = rules_of(table)
    unused = ", ".join(rules.not_simulated(table.house_rules))
    return f"{_POLICY} {rules.policy}" + (f" These setting rules are left out: {unused}." if unused else "")


class Danger(NamedTuple):
    fights: int
    wins: int
    undecided: int
    rounds: float  # on average
    falls: tuple[tuple[str, float], ...]  # each hero's name and chance to fall

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound near 0 and 1."""
        n, p = self.fights, self.chance
        middle, spread = p + _Z**2 / (2 * n), _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        return max(0.0, (middle - spread) / (1 + _Z**2 / n)), min(1.0, (middle + spread) / (1 + _Z**2 / n))


class _Fight:
    """The fighters as they are now, and a table that is brought up to date only when a command needs it."""

    def __init__(self, encounter: Table, plain: Table | None, dice: SeededDice, shortcuts: Shortcuts) -> None:
        self._dice, self._shortcuts, self._rules = dice, shortcuts, rules_of(encounter)
        self.combatants = {id: Combatant(id, each.side) for id, each in encounter.fighters.items()}
        groups = encounter.groups.items()
        self._groups = {group: [self.combatants[each.id] for each in members] for group, members in groups}
        self._turn = 0  # its place in the order
        if plain:
            self._take(plain)
            self._deal(plain)
        else:
            self._apply(encounter, _START)

    def _take(self, table: Table) -> None:
        self.table = table
        self._order = [each.group for each in table.turns]
        self._initiatives: dict[str, str] | None = None  # set while the table's turns are out of date
        self._by_command = False  # no shortcut is taken while this is set
        for group, members in self._groups.items():
            for each, actor in zip(members, table.actors_in(group), strict=True):
                each.actor, each.supplies = self._shortcuts.split(actor)
                if actor.state.statuses and self._shortcuts.needs_commands(actor):
                    self._by_command = True
        self._count_standing()

    def _count_standing(self) -> None:
        self._up: dict[Side, list[Combatant]] = {"heroes": [], "foes": []}
        self._standing: dict[str, list[Combatant]] = {}  # the groups that have a member up
        for group, members in self._groups.items():
            for each in members:
                if not each.actor.is_out:
                    self._up[each.side].append(each)
                    self._standing[group] = members
        heroes, foes = self._up["heroes"], self._up["foes"]
        self.winner: Side | None = "heroes" if not foes else "foes" if not heroes else None

    def _apply(self, table: Table, roll: Roll) -> None:
        self._take(land(table, roll, self._dice).table)
        if self._by_command and (due := self._rules.due_at_once(self.table)):
            self._apply(self.table, Roll(command=due))

    def _current_table(self) -> Table:
        fighters, turns, changed = self.table.fighters, self.table.turns, {}
        for id, each in self.combatants.items():
            actor = self._shortcuts.joined(each.actor, each.supplies)
            if actor.character is not fighters[id].character:
                changed[id] = fighters[id].played_by(actor)
        if (dealt := self._initiatives) is not None:
            turns = tuple([Turn(group=group, initiative=dealt.get(group, "")) for group in self._order])
        return self.table.but(fighters=fighters.plus(changed), turns=turns, events=(), pool=0)

    def _table_for_turn(self) -> Table:
        table, at = self._current_table(), self._turn
        past = [each if each.done else each.but(done=True) for each in table.turns[:at]]
        return table.but(turns=(*past, table.turns[at].but(begun=True), *table.turns[at + 1 :]))

    def _pass(self, moment: Moment, combatants: Iterable[Combatant]) -> None:
        for each in combatants:
            if each.actor.state.statuses and not each.actor.is_out:
                each.actor = self._shortcuts.after_moment(each.actor, moment)
                if each.actor.is_out:  # a status that has ended was all that kept it up
                    self._count_standing()

    def _may_attack(self, who: Combatant) -> bool:
        """Does what is due first."""
        if not self._by_command:
            return self._shortcuts.start_turn(who, self._dice)
        self._take(self._table_for_turn())
        while due := self._rules.due(self.table, who.id):
            self._apply(self.table, Roll(command=due))
        return not why_not_attack(self.table, who.id)

    def _attack(self, who: Combatant) -> None:
        target = who.target
        if target is None or target.actor.is_out:
            enemies = self._up["foes" if who.side == "heroes" else "heroes"]
            target = who.target = enemies[self._dice.pick(len(enemies))]
        if self._by_command or not self._shortcuts.attack(who, target, self._dice):
            self._attack_by_command(who.id, target.id)
        elif target.actor.is_out or who.actor.is_out:
            self._count_standing()

    def _attack_by_command(self, who: str, target: str) -> None:
        table = self._table_for_turn()
        if (other := self._rules.in_place_of_attack(table, who, target)) and not refusal(table, other):
            self._apply(table, Roll(command=other))
            return
        for weapon in self._rules.best_weapons(table.actor(who), table.actor(target)):
            if not refusal(table, made := MakeAttack(who=who, target=target, weapon=weapon)):
                self._apply(table, Roll(command=made, taken=self._rules.simulated_offers))
                return

    def _play_round(self) -> Iterator[None]:
        number = self.table.round
        for at, name in enumerate(self._order):
            if name not in self._standing:
                continue
            self._turn, group = at, self._groups[name]
            if self._initiatives is not None or not self.table.turns[at].begun:  # a command may have begun it
                self._pass("turn_start", group)
            for who in group:
                if not (self.winner or who.actor.is_out) and self._may_attack(who):
                    self._attack(who)
                    yield
            if self.winner:
                return
            if not self._by_command:
                self._pass("turn_end", group)
            elif name in self._standing:
                self._apply(self._table_for_turn(), _NEXT_TURN)
            if self.winner or self.table.round > number:
                return
        if self._by_command:
            self._apply(self._current_table(), _NEXT_ROUND)
        elif self._initiatives is None:
            self._take(rounds.new_round(self._current_table()))
            self._deal(self.table)
        else:  # No command has been played since the last deal, so there is nothing to clear away.
            self._pass("round_end", self.combatants.values())
            self._deal(self._rules.round_starts(self.table.but(round=number + 1)))

    def _deal(self, table: Table) -> None:
        initiatives: dict[str, str] = {}
        if table.order == "dealt":
            table, initiatives = self._shortcuts.deal(table, self._standing, self.combatants, self._dice)
            self._order.sort(key=lambda group: -self._rules.precedence(initiatives.get(group, "")))
        self.table, self._initiatives = table, initiatives

    def play(self) -> Iterator[None]:
        while not self.winner and self.table.round <= MOST_ROUNDS:
            yield from self._play_round()
            yield


def _before_the_first_deal(encounter: Table) -> Table | None:
    """It is the same for every fight. None if a status or a refusal calls for the real command."""
    table = rules_of(encounter).fight_starts(encounter)
    if refusal(encounter, StartFight()) or any(
        each.character.state.statuses for each in table.fighters.values()
    ):
        return None
    return rounds.new_round(table).but(events=())


def simulate(
    encounter: Table, fights: int, seed: int, shortcuts: Shortcuts | None = None
) -> Generator[Danger | None, None, Danger]:
    """Pauses after every attack, and gives the estimate so far after every fight."""
    dice, shortcuts = SeededDice(seed), shortcuts or rules_of(encounter).shortcuts()
    encounter = encounter.but(order="by_hand" if encounter.order == "by_hand" else "dealt")
    for id, each in encounter.fighters.items():
        encounter = encounter.with_fighter(id, character=rules_of(encounter).as_simulated(each.character))
    heroes = [each for each in encounter.fighters.values() if each.side == "heroes"]
    winners: Counter[Side | None] = Counter()
    fallen: Counter[str] = Counter()
    length, plain = 0, _before_the_first_deal(encounter)
    for played in range(1, fights + 1):
        fight = _Fight(encounter, plain, dice, shortcuts)
        yield from fight.play()
        winners[fight.winner] += 1
        if winners[None] == played == _GIVE_UP_AFTER:
            raise SimplexError(
                f"This fight does not end: both sides still stood after {MOST_ROUNDS} rounds, every time."
            )
        length += min(fight.table.round, MOST_ROUNDS)
        fallen.update(hero.id for hero in heroes if fight.combatants[hero.id].actor.is_out)
        falls = tuple((hero.name, fallen[hero.id] / played) for hero in heroes)
        danger = Danger(played, winners["heroes"], winners[None], length / played, falls)
        yield danger
    return danger
