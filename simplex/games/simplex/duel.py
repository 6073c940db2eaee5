"""The plain duel, solved exactly over both fighters' life."""

from collections import deque
from collections.abc import Generator
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from simplex.errors import SimplexError
from simplex.games.combat import Duel
from simplex.games.simplex.aspects import life, why_out, wound_penalty
from simplex.games.simplex.attack import Attack
from simplex.games.simplex.character import Character

ASSUMPTIONS = (
    "They strike in turn, the first-named first, each with their first weapon and from their present life, "
    "until one is below 1. Wounds count. No adrenalin, no stances, and missiles may be used throughout."
)
MOST_WORK = 30_000_000  # multiplications
_SLICE = 10_000
_STATE_WORK = 20  # what visiting a pair of lives costs, in multiplications


class _Strike(NamedTuple):
    harms: float  # the chance of any loss
    losses: list[complex]  # of 1, 2, ... life; complex because like types multiply faster
    fells: list[float]  # the chance to take 1, 2, ... life or more


def _strikes(attacker: Character, target: Character) -> list[_Strike]:
    """The attacker's strike at each life, from 1 up."""
    attack = Attack(attacker, 0, target, {})
    current, maximum = life(attacker)
    standing = life(target).current
    penalties = [wound_penalty(left, maximum.total) for left in range(1, current + 1)]
    strikes = {}
    for penalty in set(penalties):
        losses = attack.chances_when_wounded(penalty)[1:]
        fells = [*accumulate(reversed(losses))][::-1] + [0.0] * standing
        strikes[penalty] = _Strike(fells[0], [*map(complex, losses[:standing])], fells)
    return [strikes[penalty] for penalty in penalties]


def _solve(
    firsts: list[_Strike], seconds: list[_Strike], *, per_round: complex, stalled: complex
) -> Generator[None, None, complex]:
    """The expected payoff: 1 if the first wins, plus `per_round` a round, or `stalled` if it never ends.

    A complex payoff carries two expectations through one pass.
    """
    reach_first, reach_second = len(firsts[0].losses), len(seconds[0].losses)
    # Each queue runs from the latest life down, so a loss of n is n places along.
    columns: list[tuple[complex, list[complex], deque[complex]]] = [
        (1 - each.harms + 0j, each.losses, deque(maxlen=reach_second)) for each in seconds
    ]
    payoff, work = 0j, 0
    regime, factors = None, []
    for strike in firsts:
        harms, losses, fells = strike
        if strike is not regime:  # it changes only with the wound penalty
            regime, factors = (
                strike,
                [(1 / moves if (moves := harms + back * (1 - harms)) else 0) + 0j for back, _, _ in seconds],
            )
        answering: deque[complex] = deque(maxlen=reach_first)
        spares = 1 - harms + 0j
        for (spares_back, losses_back, below), wins, factor in zip(columns, fells, factors, strict=False):
            taken = sum(map(mul, losses_back, below), 0j)
            payoff = (
                sum(map(mul, losses, answering), spares * taken + per_round + wins) * factor
                if factor
                else stalled
            )
            answering.appendleft(taken + spares_back * payoff)
            below.appendleft(payoff)
        work += len(seconds) * (reach_first + reach_second + _STATE_WORK)
        if work > _SLICE:
            work = 0
            yield
    return payoff


def duel(first: Character, second: Character) -> Generator[None, None, Duel]:
    up = not why_out(first), not why_out(second)
    if not any(up):
        raise SimplexError("Both are already out of the fight.")
    if not all(up):
        return Duel(float(up[0]), float(up[1]), 0.0)
    firsts, seconds = _strikes(first, second), _strikes(second, first)
    reach = len(firsts[-1].losses) + len(seconds[-1].losses)
    if len(firsts) * len(seconds) * (reach + _STATE_WORK) > MOST_WORK:
        raise SimplexError("With this much life and damage, the duel is too long to solve exactly.")
    if not all(each.harms for each in firsts) and not all(each.harms for each in seconds):
        payoff = yield from _solve(firsts, seconds, per_round=0j, stalled=1j)
        if payoff.imag:
            return Duel(payoff.real, max(0.0, 1 - payoff.real - payoff.imag), None)
    payoff = yield from _solve(firsts, seconds, per_round=1j, stalled=0j)
    wins = min(1.0, payoff.real)
    return Duel(wins, 1 - wins, payoff.imag)
