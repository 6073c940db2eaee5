"""Attacks and the duel, written again from the rules with icepool, for tests and a benchmark."""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from icepool import Die, d

from simplex.games.simplex.character import Armor, Skill, Weapon
from tests.games.simplex.table import ranked


class Numbers(NamedTuple):
    life: int
    most_life: int
    score: int
    count: int
    sides: int
    bonus: int
    defense: int
    absorption: int


def generated(seed, extra_life=4):
    """A character, and the numbers that the rules give for it."""
    pick = random.Random(seed).randint
    strength, agility, reflex, rank = pick(2, 9), pick(4, 9), pick(2, 8), pick(2, 6)
    count, sides, bonus, armor, absorption = pick(1, 2), 2 * pick(2, 4), pick(0, 3), pick(0, 2), pick(0, 2)
    extra, hurt = pick(extra_life // 2, extra_life), pick(0, 5)

    def band(x):
        return x - 6 if x > 6 else x - 4 if x < 4 else 0

    character = replace(
        ranked(strength=strength, agility=agility, reflex=reflex),
        extra_life=extra,
        life_lost=hurt,
        skills=(Skill(name="Blades", attribute="dexterity", rank=rank),),
        weapons=(Weapon(name="Blade", skill="Blades", damage=f"{count}d{sides}+{bonus}"),),
        armor=(Armor(name="Mail", defense=armor, absorption=absorption),),
    )
    most = strength + 5 + extra
    figures = rank + agility, count, sides, bonus + band(strength), 18 + band(reflex) + armor, absorption
    return character, Numbers(most - hurt, most, *figures)


def _penalty(life, most):
    return 2 if life <= most / 4 else 1 if life <= most / 2 else 0


@cache
def _strike(attacker, target, penalty):
    damage = attacker.count @ d(attacker.sides) + attacker.bonus - target.absorption

    def result(natural):
        if natural <= 3 or attacker.score - penalty + (17 if natural == 12 else natural) < target.defense:
            return 0
        return (damage + 2 * (natural == 12)).clip(0, None)

    return (2 @ d(6)).map(result)


def strike(attacker, target, life=None):
    return _strike(attacker, target, _penalty(attacker.life if life is None else life, attacker.most_life))


def duel(first, second):
    """The first's chance to win, and the rounds to expect."""

    @cache
    def one_round(a, b):
        if a < 1 or b < 1:
            return Die([(a, b)])

        def answered(dealt):
            left = b - dealt
            return (
                (a, 0)
                if left < 1
                else strike(second, first, left).map(lambda taken: (max(0, a - taken), left))
            )

        return strike(first, second, a).map(answered)

    @cache
    def solved(a, b):
        if a < 1 or b < 1:
            return float(b < 1), 0.0
        die = one_round(a, b)
        moves = die.denominator() - die.quantity((a, b))
        onward = [(solved(*state), weight) for state, weight in die.items() if state != (a, b)]
        wins = sum(win * weight for (win, _), weight in onward)
        return wins / moves, (
            die.denominator() + sum(rounds * weight for (_, rounds), weight in onward)
        ) / moves

    return solved(first.life, second.life)


def forget():
    _strike.cache_clear()
