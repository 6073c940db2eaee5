"""Odds of the best result of a trait roll, and of the share of it that is a critical failure."""

from math import comb

from simplex.dice.acing import at_least, ones_to_fumble
from simplex.dice.odds.groups import plan_highest
from simplex.dice.odds.plan import Chances, Plan
from simplex.dice.odds.pools import plan_pool
from simplex.dice.tree import Comparison, Pool, Trait


def plan_trait(trait: Trait) -> Plan:
    dice = [_plan_acing(trait.sides)] * trait.number
    if trait.wild_sides:
        dice.append(_plan_acing(trait.wild_sides))
    return plan_highest(dice)


def plan_critical_failure(trait: Trait) -> Plan:
    """The chance of each best die together with a critical failure, so these add up to less than 1."""
    most_others = trait.number - ones_to_fumble(trait.number)
    high = _plan_acing(trait.sides).high if most_others else 1
    return Plan(1, high, high, high * (15 + 8 * most_others), lambda: _fumbled(trait, most_others, high))


def _plan_acing(sides: int) -> Plan:
    return plan_pool(Pool(1, sides, explode=Comparison("=", sides)))


def _fumbled(trait: Trait, most_others: int, high: int) -> Chances:
    one = 1 / trait.sides
    patterns = [
        comb(trait.number, others) * one ** (trait.number - others) / trait.wild_sides
        for others in range(most_others + 1)
    ]
    chances = {}
    so_far = 0.0
    for best in range(1, high + 1):
        two_to_best = at_least(trait.sides, 2) - at_least(trait.sides, best + 1)
        at_most = sum(pattern * two_to_best**others for others, pattern in enumerate(patterns))
        if at_most > so_far:
            chances[best] = at_most - so_far
            so_far = at_most
    return chances or {1: 0.0}
