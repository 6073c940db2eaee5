"""What the next step of each purchase does to the chance that matters. This is ours, not the book's."""

from math import comb
from typing import NamedTuple

from simplex.dice.odds import odds_of
from simplex.dice.parser import parse
from simplex.games.simplex import adrenalin, costs, magic, scores, tests
from simplex.games.simplex.aspects import life, mana
from simplex.games.simplex.attack import ATTACKS_WITH, attack_score, twelve_of
from simplex.games.simplex.character import Character
from simplex.games.simplex.costs import Purchase

_ORDINARY_SCORE = 10
_ORDINARY_DAMAGE = 4.5  # the mean of 1d6+1


class Gain(NamedTuple):
    before: float
    after: float
    what: str  # follows the two chances: "against defense 18"


def gain(character: Character, purchase: Purchase) -> Gain:
    raised = costs.at_level(character, purchase, costs.level_of(character, purchase) + 1)
    kind, which = purchase
    if kind == "extra_life":
        return _life_gain(character)
    if kind == "extra_mana":
        return _mana_gain(character)
    if kind == "disciplines":
        before, after = (scores.discipline_score(c, c.disciplines[which]).total for c in (character, raised))
        chances = (magic.spell_chances(score, magic.SPELL_DIFFICULTY)[0] for score in (before, after))
        return Gain(next(chances), next(chances), f"to cast at difficulty {magic.SPELL_DIFFICULTY}")
    if kind == "adrenalin":
        best = max((score.total for score in scores.skill_scores(character)), default=5)
        heroic = tests.DIFFICULTIES["Heroic"]
        return _test_gain(character, best, best + adrenalin.BONUS_POINTS, heroic, "once, on a heroic test")

    for weapon in character.weapons:
        used = ATTACKS_WITH[weapon.kind] == which if kind == "attributes" else (
            weapon.skill.casefold() == character.skills[which].name.casefold()
        )  # fmt: skip
        if used:
            before, after = (attack_score(c, weapon).total for c in (character, raised))
            what = f"with {weapon.name} against defense {scores.BASE_DEFENSE}"
            return _test_gain(character, before, after, scores.BASE_DEFENSE, what)
    if kind == "skills":
        before, after = (scores.skill_score(c, c.skills[which]).total for c in (character, raised))
        return _test_gain(character, before, after, tests.AVERAGE_DIFFICULTY, "on an average test")
    before, after = (scores.defense(c).total for c in (character, raised))
    if before != after:
        missed = (1 - tests.chance(_ORDINARY_SCORE, defense) for defense in (before, after))
        return Gain(next(missed), next(missed), f"to be missed by a score of {_ORDINARY_SCORE}")
    before, after = (scores.attribute_score(c, which).total for c in (character, raised))
    return _test_gain(character, before, after, tests.DIFFICULTIES["Easy"], "on an easy test")


def _test_gain(character: Character, before: int, after: int, difficulty: int, what: str) -> Gain:
    twelve = twelve_of(character)
    return Gain(tests.chance(before, difficulty, twelve), tests.chance(after, difficulty, twelve), what)


def _life_gain(character: Character) -> Gain:
    maximum = life(character).maximum.total
    hits = max(1, round(maximum / _ORDINARY_DAMAGE))
    damage = odds_of(parse(f"{hits}d6+{hits}"))
    return Gain(
        1 - damage.at_least(maximum), 1 - damage.at_least(maximum + 1), f"to stand {hits} hits of 1d6+1"
    )


def _mana_gain(character: Character) -> Gain:
    """The chance that a full store of mana lasts for one spell more than it is sure to."""
    maximum = mana(character).maximum.total
    if not character.disciplines:
        return Gain(0.0, 1.0, f"to have mana for {maximum + 1} miracles")
    best = max(scores.discipline_score(character, each).total for each in character.disciplines)
    free = magic.spell_chances(best, magic.SPELL_DIFFICULTY)[1]
    # The last spell needs only a point in hand, so the ones before it decide.
    earlier = min(max(maximum, round(maximum / (1 - free))), 1_000)

    def lasts(store: int) -> float:
        return sum(
            comb(earlier, paid) * (1 - free) ** paid * free ** (earlier - paid)
            for paid in range(min(store, earlier + 1))
        )

    return Gain(lasts(maximum), lasts(maximum + 1), f"to have mana for {earlier + 1} spells")
