"""Odds of independent rolls put together. Only positive terms are summed, so tails keep their precision."""

from collections.abc import Callable

from simplex.dice.bounds import span_after
from simplex.dice.odds.plan import Chances, Plan
from simplex.dice.tree import OPERATIONS

PAIR_WORK = 3  # for a pair of totals that meet in a dict rather than a list


def plan_step(operation: str, left: Plan, right: Plan) -> Plan:
    if operation == "+":
        return plan_addition(left, right)
    if operation == "-":
        return plan_addition(left, plan_negation(right))
    low, high = span_after(operation, (left.low, left.high), (right.low, right.high))
    pairs = left.size * right.size
    work = left.work + right.work + 2 * PAIR_WORK * pairs
    apply = OPERATIONS[operation]
    return Plan(int(low), int(high), pairs, work, lambda: _combine(apply, left.compute(), right.compute()))


def plan_negation(plan: Plan) -> Plan:
    return Plan(-plan.high, -plan.low, plan.size, plan.work, lambda: negate(plan.compute()))


def plan_addition(left: Plan, right: Plan) -> Plan:
    short, long = (left, right) if left.size < right.size else (right, left)
    low, high = left.low + right.low, left.high + right.high
    pairs = left.size * right.size
    row = long.high - long.low + 1
    by_rows = short.size * (row + 20) + high - low
    by_pairs = PAIR_WORK * pairs
    method = _add_rows if by_rows < by_pairs and short.size > 1 else add
    work = left.work + right.work + min(by_rows, by_pairs)
    return Plan(low, high, pairs, work, lambda: method(short.compute(), long.compute()))


def negate(chances: Chances) -> Chances:
    return {-total: chance for total, chance in reversed(chances.items())}


def add(short: Chances, long: Chances) -> Chances:
    if len(short) == 1:
        ((shift, scale),) = short.items()
        return {total + shift: chance * scale for total, chance in long.items()}
    sums: Chances = {}
    for shift, scale in short.items():
        pour(sums, long, scale, shift)
    return in_order(sums)


def pour(into: Chances, chances: Chances, scale: float, shift: int = 0) -> None:
    """Add a share of `chances` to a mixture, which `in_order` must finish."""
    for total, chance in chances.items():
        total += shift
        into[total] = into.get(total, 0.0) + chance * scale


def in_order(chances: Chances) -> Chances:
    return {total: chance for total in sorted(chances) if (chance := chances[total])}


def _add_rows(short: Chances, long: Chances) -> Chances:
    """`add`, faster where the totals of `long` have few gaps."""
    row = [long.get(total, 0.0) for total in range(min(long), max(long) + 1)]
    first = min(short)
    sums = [0.0] * (max(short) - first + len(row))
    for total, scale in short.items():
        place = slice(total - first, total - first + len(row))
        sums[place] = [so_far + scale * chance for so_far, chance in zip(sums[place], row, strict=True)]
    return {total: chance for total, chance in enumerate(sums, first + min(long)) if chance}


def _combine(apply: Callable[[int, int], int], left: Chances, right: Chances) -> Chances:
    outcomes: Chances = {}
    for operand, scale in right.items():
        for total, chance in left.items():
            outcome = apply(total, operand)
            outcomes[outcome] = outcomes.get(outcome, 0.0) + chance * scale
    return in_order(outcomes)
