"""The exact chances of what an attack does."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from simplex.dice.acing import RAISE, at_least
from simplex.games.combat import AttackOdds, Chart
from simplex.games.savage_worlds.character import Character
from simplex.games.savage_worlds.condition import is_out, wound_limit
from simplex.games.savage_worlds.harm import (
    SHAKEN,
    UNHARMED,
    add_harm,
    after_soak,
    harm_text,
    harmed,
    shaken_after,
)
from simplex.games.savage_worlds.plan import Plan
from simplex.games.savage_worlds.rolls import WILD_DIE, TraitRoll, ones_to_fail

# Acing dice have no highest total. Wounds are told apart until the chance that it could matter is this small.
_NEGLIGIBLE = 1e-13
_KEYS = ("none", "shaken", "1", "2", "3", "4+")
_CHARTED = 4
_LABELS = (*map(harm_text, range(UNHARMED, _CHARTED)), f"{_CHARTED}+ wounds")

Harms = dict[int, float]
Hits = tuple[bool, ...]  # whether each has a raise, those that do first


class _Soak(NamedTuple):
    """By the wounds about to land; the last entry stands for any more."""

    matters: list[float]  # the chance that fewer than the most that count are left
    left: list[list[tuple[int, float]]]


@lru_cache(maxsize=512)
def _reaching(dice: tuple[int, ...], length: int) -> list[float]:
    """The chance that acing dice reach each total. It only adds, so tiny chances stay accurate."""
    if not dice:
        return [1.0] + [0.0] * (length - 1)
    sides = dice[-1]
    others = [1.0] * sides + _reaching(dice[:-1], length)
    reach = [1.0] * sides
    for total in range(length):
        # A lower face leaves the rest to the other dice; an ace leaves it to all of them again.
        reach.append((sum(others[total + 1 : total + sides]) + reach[total]) / sides)
    return reach[sides:]


@lru_cache(maxsize=512)
def _soak(roll: TraitRoll, most: int) -> _Soak:
    reach = [1.0]
    while reach[-1] > _NEGLIGIBLE:
        reach.append(roll.chance_of(len(reach)))
    matters = [1.0] * (most - 1) + reach
    reach += [0.0] * most
    left = []
    for wounds in range(len(matters)):
        fewest = max(0, wounds - most)
        edges = [1.0, *reach[fewest + 1 : wounds + 1], 0.0]
        left.append(
            [(after_soak(wounds, fewest + at), edges[at] - edges[at + 1]) for at in range(len(edges) - 1)]
        )
    return _Soak(matters, left)


def _faces(roll: TraitRoll, sides: int) -> list[tuple[int, bool, float]]:
    """One die's successes up to a raise, whether it shows 1, and the chance."""
    needed = roll.against.total - roll.modifier.total
    edges = [at_least(sides, max(2, face)) for face in (2, needed, needed + RAISE)] + [0.0]
    above_one = [(successes, False, edges[successes] - edges[successes + 1]) for successes in range(3)]
    return [((needed <= 1) + (needed + RAISE <= 1), True, 1 / sides), *above_one]


@lru_cache(maxsize=256)
def _burst(roll: TraitRoll, shots: int) -> dict[Hits, float]:
    pools: dict[tuple[tuple[int, ...], int], float] = {((), 0): 1.0}
    for _ in range(shots):
        before, pools = pools, defaultdict(float)
        for ((results, ones), chance), (result, one, next_chance) in product(
            before.items(), _faces(roll, roll.sides)
        ):
            pools[tuple(sorted((*results, result))), ones + one] += chance * next_chance
    fatal = ones_to_fail(roll.rules, roll.wild, shots)
    hits: dict[Hits, float] = defaultdict(float)
    # An Extra's d6 only confirms a critical failure.
    for ((results, ones), chance), (result, one, next_chance) in product(
        pools.items(), _faces(roll, WILD_DIE)
    ):
        kept = sorted((*results, result))[1:] if roll.wild else results
        failed = fatal and one and ones >= fatal
        hits[() if failed else tuple(each > 1 for each in reversed(kept) if each)] += chance * next_chance
    return hits


def hits_of(plan: Plan) -> dict[Hits, float]:
    if plan.shots > 1:
        return _burst(plan.roll, plan.shots)
    hit, raised = plan.roll.chance_of(1), plan.roll.chance_of(2)
    return {(): 1 - hit, (False,): hit - raised, (True,): raised}


def _one_hit(plan: Plan, raised: bool, shaken: bool, matters: list[float]) -> Harms:
    bonus, toughness = plan.damage_bonus.total, plan.toughness.total
    length = 128
    while length <= toughness - bonus + RAISE * len(matters):
        length *= 2
    reach = _reaching(tuple(sorted(plan.damage_dice(raised))), length)
    harms: Harms = defaultdict(float)
    # Harm is the same all through each band of four points of damage.
    damage, reached = toughness - RAISE, 1.0
    for worth in matters:
        needed = damage + RAISE - bonus
        beyond = reach[needed] if needed > 0 else 1.0
        harms[plan.harm(damage, shaken)] += reached - beyond
        damage, reached = damage + RAISE, beyond
        if worth < 1 and reached * worth < _NEGLIGIBLE:
            break
    harms[plan.harm(damage, shaken)] += reached
    return harms


def _one_attack(plan: Plan, shaken: bool, matters: list[float]) -> Harms:
    """Hits land one by one, so an earlier one can leave the target Shaken for the next."""
    hits = hits_of(plan)
    states = {shaken, True} if plan.shots > 1 else {shaken}
    single = {
        (raised, state): _one_hit(plan, raised, state, matters)
        for raised in (False, True)
        for state in states
    }
    landed: dict[Hits, Harms] = {
        (): {UNHARMED: 1.0},
        (False,): single[False, shaken],
        (True,): single[True, shaken],
    }
    most = len(matters) - 1

    def harms_of(pattern: Hits) -> Harms:
        if pattern not in landed:
            harms = landed[pattern] = defaultdict(float)
            for earlier, chance in harms_of(pattern[:-1]).items():
                for later, next_chance in single[pattern[-1], shaken_after(earlier, shaken, False)].items():
                    harms[min(add_harm(earlier, later), most)] += chance * next_chance
        return landed[pattern]

    total: Harms = defaultdict(float)
    for pattern, chance in hits.items():
        for harm, share in harms_of(pattern).items():
            total[harm] += chance * share
    return total


class Reckoning:
    """One plan against one target, whose wounds are told apart up to `most`."""

    def __init__(self, plan: Plan, most: int) -> None:
        self._plan, self._most = plan, most
        self._harms: dict[tuple[bool, int], tuple[Harms, _Soak]] = {}

    def attack(self, target: Character, soaks: bool) -> dict[tuple[int, bool], float]:
        """The chance of each harm from one attack, and whether it took a Soak."""
        key, most = (target.shaken, target.wounds), self._most
        if key not in self._harms:
            soak = _soak(self._plan.soak_roll(target), most)
            self._harms[key] = _one_attack(self._plan, target.shaken, soak.matters), soak
        harms, soak = self._harms[key]
        plain, soaked = [0.0] * (most + 2), [0.0] * (most + 2)  # the last place is that of UNHARMED
        for harm, chance in harms.items():
            if soaks and harm > SHAKEN:
                for left, share in soak.left[harm]:
                    soaked[left] += chance * share
            else:
                plain[harm if harm < most else most] += chance
        return {
            (harm, took): chances[harm]
            for took, chances in ((False, plain), (True, soaked))
            for harm in range(UNHARMED, most + 1)
            if chances[harm] > 0
        }

    def action(self, target: Character, soaks: int) -> Harms:
        """The chance of each harm once every attack of the plan is made."""
        harms: Harms = dict.fromkeys(range(UNHARMED, self._most + 1), 0.0)
        for (first, took), chance in self.attack(target, soaks > 0 and not is_out(target)).items():
            if self._plan.attacks == 1:
                harms[first] += chance
                continue
            struck = harmed(target, first, took)
            for (second, took_again), share in self.attack(
                struck, soaks > took and not is_out(struck)
            ).items():
                harm = min(add_harm(first, second), self._most)
                cleared = harm == SHAKEN and not shaken_after(second, struck.shaken, took_again)
                harms[UNHARMED if cleared else harm] += chance * share
        return harms


def _charted(harms: Harms) -> list[float]:
    chances = list(harms.values())
    return [*chances[: _CHARTED + 1], sum(chances[_CHARTED + 1 :])]


def _chart(title: str, chances: list[float], miss: float) -> Chart:
    return Chart(
        title, (("Miss", miss), *zip(_LABELS, [max(0.0, chances[0] - miss), *chances[1:]], strict=True))
    )


def attack_odds(plan: Plan, target: Character, soaks: int) -> AttackOdds:
    """`outcomes` are before any Soak; `knock_out` and `harm` come after the given number of them."""
    to_fell = 0 if is_out(target) else wound_limit(target) + 1 - target.wounds
    reckoning = Reckoning(plan, max(_CHARTED, to_fell))
    plain, soaked = reckoning.action(target, 0), reckoning.action(target, max(1, soaks))
    expected = soaked if soaks else plain
    miss = hits_of(plan).get((), 0.0) ** plan.attacks
    outcomes = _charted(plain)
    return AttackOdds(
        hit=1 - miss,
        knock_out=sum([chance for harm, chance in expected.items() if harm >= to_fell]) if to_fell else 1.0,
        harm=sum([min(harm, to_fell) * chance for harm, chance in expected.items() if harm > SHAKEN]),
        harm_name="wounds",
        outcomes=dict(zip(_KEYS, outcomes, strict=True)),
        charts=(_chart("Without a Soak", outcomes, miss), _chart("With a Soak", _charted(soaked), miss)),
    )
