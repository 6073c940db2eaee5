"""What the next step of each purchase does to the chance that matters. This is ours, not the book's."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import NamedTuple

from simplex.dice.odds import odds_of
from simplex.dice.parser import parse
from simplex.games.simplex import adrenalin, costs, magic, scores, tests
from simplex.games.simplex.aspects import holds_mana, life, mana
from simplex.games.simplex.character import AVERAGE, Character
from simplex.games.simplex.costs import Purchase
from simplex.games.simplex.plan import attack_score

_ORDINARY_SCORE = 10
_ORDINARY_DAMAGE = 4.5  # the mean of 1d6+1


class Gain(NamedTuple):
    chances: tuple[float, float] | None  # before and after; None where no chance is at stake
    what: str  # follows them: "against defense 18"


def _moved(chance: Callable[[int, int], float], before: int, after: int, usual: int, what: str) -> Gain:
    """At the usual difficulty or, if the chance there would not move, at the nearest where it does."""
    for difficulty in sorted(range(usual - 9, usual + 100, 3), key=lambda each: abs(each - usual)):
        if chance(before, difficulty) != chance(after, difficulty):
            return Gain((chance(before, difficulty), chance(after, difficulty)), f"{what} {difficulty}")
    return Gain(None, "No change to the score")


def gain(character: Character, purchase: Purchase) -> Gain:
    kind, which = purchase
    if kind == "extra_life":
        return _life_gain(character)
    if kind == "extra_mana":
        return _mana_gain(character)
    both = character, costs.at_level(character, purchase, costs.level_of(character, purchase) + 1)
    passes = partial(tests.chance, twelve=scores.twelve_of(character))
    if kind == "adrenalin":
        best = max((score.total for score in scores.skill_scores(character)), default=AVERAGE)
        return _moved(
            passes, best, best + adrenalin.BONUS_POINTS, tests.DIFFICULTIES["Heroic"], "once, at difficulty"
        )
    if kind == "disciplines":
        before, after = (scores.discipline_score(each, each.disciplines[which]).total for each in both)
        return _moved(
            lambda *spell: magic.spell_chances(*spell)[0],
            before,
            after,
            magic.SPELL_DIFFICULTY,
            "to cast at difficulty",
        )
    for weapon in character.weapons:
        before, after = (attack_score(each, weapon).total for each in both)
        if before != after:
            return _moved(passes, before, after, scores.BASE_DEFENSE, f"with {weapon.name} against defense")
    if kind == "skills":
        before, after = (scores.skill_score(each, each.skills[which]).total for each in both)
        return _moved(passes, before, after, tests.AVERAGE_DIFFICULTY, "at difficulty")
    before, after = (scores.defense(each).total for each in both)
    if before != after:
        return _moved(
            lambda defense, score: 1 - tests.chance(score, defense),
            before,
            after,
            _ORDINARY_SCORE,
            "to be missed by a score of",
        )
    before, after = (scores.attribute_score(each, which).total for each in both)
    return _moved(passes, before, after, tests.DIFFICULTIES["Easy"], "at difficulty")


def _life_gain(character: Character) -> Gain:
    maximum = life(character).maximum.total
    hits = max(1, round(maximum / _ORDINARY_DAMAGE))
    damage = odds_of(parse(f"{hits}d6+{hits}"))
    standing = 1 - damage.at_least(maximum), 1 - damage.at_least(maximum + 1)
    return Gain(standing, f"to stand {hits} hits of 1d6+1")


def _mana_gain(character: Character) -> Gain:
    """The chance that a full store of mana lasts for one spell more than it is sure to."""
    maximum = mana(character).maximum.total
    if not character.disciplines:
        return Gain(None, "One more miracle" if holds_mana(character) else "No use until mana can be held")
    best = max(scores.discipline_score(character, each).total for each in character.disciplines)
    free = magic.spell_chances(best, magic.SPELL_DIFFICULTY)[1]
    # The last spell needs only a point in hand, so the ones before it decide.
    earlier = min(max(maximum, round(maximum / (1 - free))), 1_000)

    def lasts(store: int) -> float:
        return sum(
            comb(earlier, paid) * (1 - free) ** paid * free ** (earlier - paid)
            for paid in range(min(store, earlier + 1))
        )

    return Gain((lasts(maximum), lasts(maximum + 1)), f"to have mana for {earlier + 1} spells")
