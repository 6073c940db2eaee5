"""An attack's odds written straight from the rules in icepool, as an oracle and a yardstick for speed."""

from functools import cache
from math import ceil, log
from typing import NamedTuple

import icepool

NOTHING, SHAKEN = -1, 0  # any other harm is a number of wounds


class Numbers(NamedTuple):
    skill: int = 8
    modifier: int = 0
    wild: bool = True
    target: int = 5
    damage: tuple[int, ...] = (8, 6)
    bonus: int = 0
    toughness: int = 6  # after AP
    shaken: bool = False
    hardy: bool = False
    capped: bool = False
    shots: int = 1
    swade: bool = False
    vigor: int = 6
    soak_modifier: int = 0
    soak_wild: bool = True


@cache
def acing(sides):
    """Cut off where less than 1e-10 is left."""
    return icepool.d(sides).explode(depth=ceil(10 / log(sides, 10)) - 1)


def _successes(total, target):
    return 0 if total < target else 1 + (total - target) // 4


@cache
def _die_results(sides, needed, most):
    return acing(sides).map(lambda total: (min(_successes(total, needed), most), total == 1))


@cache
def trait_results(sides, needed, wild, swade, shots, most):
    """The successes of each trait die, best first."""

    def read(trait_dice, d6):
        ones, results = sum(one for _, one in trait_dice), [result for result, _ in trait_dice]
        over_half = 2 * (ones + wild) > shots + wild
        if d6[1] and (over_half if swade else wild and ones == shots):
            return ()
        return tuple(sorted(results + [d6[0]] * wild, reverse=True)[:shots])

    pool = _die_results(sides, needed, most).pool(shots).expand()
    return icepool.map(read, pool, _die_results(6, needed, most), star=False)


@cache
def damage_total(dice):
    return damage_total(dice[:-1]) + acing(dice[-1]) if dice else icepool.Die([0])


@cache
def harm_of_a_hit(dice, needed, shaken_wounds, capped):
    def harm(total):
        if total < needed:
            return NOTHING
        wounds = max((total - needed) // 4, int(shaken_wounds))
        return min(wounds, 4) if capped else wounds

    return damage_total(tuple(sorted(dice))).map(harm)


def attack_harm(numbers):
    def one_more(harm, raised):
        shaken = numbers.shaken or harm != NOTHING
        dice = numbers.damage + (6,) * raised
        more = harm_of_a_hit(
            dice, numbers.toughness - numbers.bonus, shaken and not numbers.hardy, numbers.capped
        )
        return more if harm == NOTHING else more.map(lambda wounds: harm + max(wounds, 0))

    @cache
    def landed(results):
        if not results:
            return icepool.Die([NOTHING])
        earlier = landed(results[:-1])
        return earlier.map(lambda harm: one_more(harm, results[-1] > 1)) if results[-1] else earlier

    return to_hit(numbers).map(landed, star=False)


def to_hit(numbers):
    needed = numbers.target - numbers.modifier
    return trait_results(numbers.skill, needed, numbers.wild, numbers.swade, numbers.shots, 2)


@cache
def soak_successes(sides, modifier, wild, swade):
    return trait_results(sides, 4 - modifier, wild, swade, 1, 99).map(sum, star=False)


@cache
def after_soak(harm, *soak):
    if harm <= SHAKEN:
        return harm
    return soak_successes(*soak).map(lambda soaked: min(harm - soaked, 4) if harm > soaked else NOTHING)


def _charted(harm):
    harm = harm.clip(NOTHING, 4)
    return [float(harm.probability(each)) for each in range(NOTHING, 5)]


def attack_odds(numbers):
    """The chance to hit, then those of nothing, Shaken and 1, 2, 3, 4+ wounds without a Soak and with one."""
    harm = attack_harm(numbers)
    soak = (numbers.vigor, numbers.soak_modifier, numbers.soak_wild, numbers.swade)
    hit = to_hit(numbers).map(any, star=False).probability(True)
    return float(hit), _charted(harm), _charted(harm.map(lambda each: after_soak(each, *soak)))
