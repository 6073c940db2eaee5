"""The plain duel, solved exactly over both fighters' life."""

from collections.abc import Generator
from operator import mul
from typing import NamedTuple

from simplex.errors import SimplexError
from simplex.games.combat import Duel
from simplex.games.simplex.aspects import life, wound_penalty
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
    losses: list[float]  # of 1, 2, ... life; the last is of that much or more


def _strikes(attacker: Character, target: Character) -> list[_Strike]:
    """The attacker's strike at each life, from 1 up."""
    attack = Attack(attacker, 0, target, {})
    current, maximum = life(attacker)
    standing = life(target).current
    penalties = [wound_penalty(left, maximum.total) for left in range(1, current + 1)]
    strikes = {}
    for penalty in set(penalties):
        chances = attack.chances_when_wounded(penalty)
        losses = [0.0] * min(max(chances), standing)
        for lost, chance in chances.items():
            if lost:
                losses[min(lost, standing) - 1] += chance
        strikes[penalty] = _Strike(sum(losses), losses)
    return [strikes[penalty] for penalty in penalties]


def _solve(
    firsts: list[_Strike], seconds: list[_Strike], *, per_round: complex, stalled: complex
) -> Generator[None, None, complex]:
    """The expected payoff: 1 if the first wins, plus `per_round` a round, or `stalled` if it never ends.

    A complex payoff carries two expectations through one pass.
    """
    reach_first, reach_second = (max(len(each.losses) for each in side) for side in (firsts, seconds))
    # Lists run from the latest life down, so a loss of n is n places along.
    opening: list[list[complex]] = [[0j] * reach_second for _ in seconds]
    payoff, work = 0j, 0
    for harms, losses in firsts:
        answering: list[complex] = [1 + 0j] * reach_first
        for (harms_back, losses_back), below in zip(seconds, opening, strict=True):
            dealt = per_round + sum(map(mul, losses, answering))
            taken = sum(map(mul, losses_back, below))
            moves = harms + harms_back - harms * harms_back
            payoff = (dealt + (1 - harms) * taken) / moves if moves else stalled
            answering.insert(0, taken + (1 - harms_back) * payoff)
            answering.pop()
            below.insert(0, payoff)
            below.pop()
        work += len(seconds) * (reach_first + reach_second + _STATE_WORK)
        if work > _SLICE:
            work = 0
            yield
    return payoff


def duel(first: Character, second: Character) -> Generator[None, None, Duel]:
    up = life(first).current > 0, life(second).current > 0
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
