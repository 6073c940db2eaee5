"""How dangerous a fight is: many of them, played with the tracker's own moves."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from simplex.dice.source import NOT_A_DIE, SeededDice
from simplex.encounter.battle import Battle
from simplex.encounter.fight import Fight
from simplex.errors import SimplexError
from simplex.games.fray import Fighter, Side

POLICY = (
    "Each fighter picks a standing enemy at random and attacks until that one falls, with the first weapon "
    "that can be used. Everyone can reach everyone, and nobody flees."
)
MOST_ROUNDS = 100
_GIVE_UP_AFTER = 10  # fights in a row, from the first, that did not end
_Z = 1.96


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


def _take_turn(battle: Battle, id: str, up: dict[Side, list[str]]) -> None:
    rules = battle.rules
    if due := rules.due(battle.fighters[id]):
        rules.make(battle, battle.fighters[id], due)
    fighter = battle.fighters[id]
    if fighter.acted or not rules.can_attack(fighter):
        return
    enemies = up["foes" if fighter.side == "heroes" else "heroes"]
    if fighter.target not in enemies:
        battle.change(id, target=enemies[battle.dice.face(len(enemies), NOT_A_DIE) - 1])
    target = battle.fighters[battle.fighters[id].target]
    if _strike(battle, id, target) and not battle.is_up(battle.fighters[target.id]):
        enemies.remove(target.id)


def _strike(battle: Battle, id: str, target: Fighter) -> bool:
    while True:
        fighter = battle.fighters[id]
        try:
            attack, situation = battle.attack(fighter, target, 1, battle.rules.eager())
            blow = attack.roll(battle.dice)
        except SimplexError:  # out of ammunition or power: on to the next weapon
            if fighter.weapon + 1 >= len(battle.game.weapons(fighter.character)):
                return False
            battle.change(id, weapon=fighter.weapon + 1)
        else:
            battle.land(fighter, target, situation, blow)
            return True


def _play(battle: Battle) -> Generator[None, None, Side | None]:
    up: dict[Side, list[str]] = {"heroes": [], "foes": []}
    for fighter in filter(battle.is_up, battle.fighters.values()):
        up[fighter.side].append(fighter.id)
    battle.start()
    while True:
        while turn := battle.current():
            for member in battle.standing(turn.group):
                _take_turn(battle, member.id, up)
                if not (up["heroes"] and up["foes"]):
                    return "heroes" if up["heroes"] else "foes"
                yield
            battle.close_turn(turn.group)
        if battle.round >= MOST_ROUNDS:
            return None
        battle.next_round()


def simulate(fight: Fight, fights: int, seed: int) -> Generator[Danger | None, None, Danger]:
    """Pauses after every turn, and gives the estimate so far after every fight."""
    dice = SeededDice(seed)
    opening = Battle(replace(fight, order="by_hand" if fight.order == "by_hand" else "dealt"), dice)
    governed = replace(opening.fight, fighters=tuple(opening.fighters.values()))
    heroes = [each for each in fight.fighters if each.side == "heroes"]
    winners: Counter[Side | None] = Counter()
    fallen: Counter[str] = Counter()
    rounds = 0
    for played in range(1, fights + 1):
        battle = Battle(governed, dice)
        winner = yield from _play(battle)
        winners[winner] += 1
        if winners[None] == played == _GIVE_UP_AFTER:
            raise SimplexError(
                f"This fight does not end: both sides still stood after {MOST_ROUNDS} rounds, every time."
            )
        rounds += battle.round
        fallen.update(hero.id for hero in heroes if not battle.is_up(battle.fighters[hero.id]))
        falls = tuple((hero.name, fallen[hero.id] / played) for hero in heroes)
        danger = Danger(played, winners["heroes"], winners[None], rounds / played, falls)
        yield danger
    return danger
