"""Advice on spending points: how one more step of a purchase changes the chance that it matters most to."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import comb
from typing import NamedTuple

from simplex.dice.odds import odds_of
from simplex.dice.parser import parse
from simplex.games.simplex import outcomes
from simplex.games.simplex.actor import BASE_DEFENSE, SimplexActor, weapon_facts
from simplex.games.simplex.attributes import AVERAGE
from simplex.games.simplex.character import costs
from simplex.games.simplex.character.aspects import holds_mana
from simplex.games.simplex.character.build import SPELL_DIFFICULTY, Skill
from simplex.games.simplex.character.costs import Purchase
from simplex.games.simplex.rolls import magic
from simplex.games.simplex.rolls.scores import Ability, full_score
from simplex.games.simplex.vitals import adrenalin

_ORDINARY_SCORE = 10
_ORDINARY_DAMAGE = 4.5  # the mean of 1d6+1


class RaiseGain(NamedTuple):
    chances: tuple[float, float] | None  # before and after; None where no chance is at stake
    what: str  # the words after the chances, such as "against defense 18"


def _gain(chance: Callable[[int, int], float], before: int, after: int, usual: int, what: str) -> RaiseGain:
    """Compares two scores at the usual difficulty, or else at the nearest one where their chances differ."""
    for difficulty in sorted(range(usual - 9, usual + 100, 3), key=lambda each: abs(each - usual)):
        if chance(before, difficulty) != chance(after, difficulty):
            return RaiseGain((chance(before, difficulty), chance(after, difficulty)), f"{what} {difficulty}")
    return RaiseGain(None, "No change to the score")


def _chance_to_cast(score: int, difficulty: int) -> float:
    return magic.spell_chances(score, difficulty).works


def _chance_to_be_missed(defense: int, score: int) -> float:
    return 1 - outcomes.chance(score, defense)


def _skill_score(actor: SimplexActor, skill: Skill) -> int:
    return full_score(actor, Ability(attribute=skill.attribute, skill=skill.name)).total


@lru_cache(maxsize=128)
def gain(actor: SimplexActor, purchase: Purchase) -> RaiseGain:
    """It uses the scores that would be rolled now, with every trait, wound and condition counted."""
    kind, which = purchase
    if kind == "extra_life":
        return _life_gain(actor)
    if kind == "extra_mana":
        return _mana_gain(actor)
    raised = costs.at_level(actor.build, purchase, costs.level_of(actor.build, purchase) + 1)
    both = actor, SimplexActor(actor.character.but(build=raised), actor.surroundings)
    passes = partial(outcomes.chance, twelve=actor.twelve)
    if kind == "adrenalin":
        best = max((_skill_score(actor, each) for each in actor.build.skills), default=AVERAGE)
        heroic = outcomes.DIFFICULTIES["Heroic"]
        return _gain(passes, best, best + adrenalin.BONUS_POINTS, heroic, "once, at difficulty")
    if kind == "disciplines":
        before, after = (magic.spell_score(each, each.build.disciplines[which]).total for each in both)
        return _gain(_chance_to_cast, before, after, SPELL_DIFFICULTY, "to cast at difficulty")
    for weapon in actor.build.weapons:
        before, after = (
            each.final_score(each.weapon_score(weapon), weapon_facts(weapon)).total for each in both
        )
        if before != after:
            return _gain(passes, before, after, BASE_DEFENSE, f"with {weapon.name} against defense")
    if kind == "skills":
        before, after = (_skill_score(each, each.build.skills[which]) for each in both)
        return _gain(passes, before, after, outcomes.AVERAGE_DIFFICULTY, "at difficulty")
    before, after = (each.defense.total for each in both)
    if before != after:
        return _gain(_chance_to_be_missed, before, after, _ORDINARY_SCORE, "to be missed by a score of")
    before, after = (full_score(each, Ability(attribute=which)).total for each in both)
    return _gain(passes, before, after, outcomes.DIFFICULTIES["Easy"], "at difficulty")


def _life_gain(actor: SimplexActor) -> RaiseGain:
    maximum = actor.life.maximum.total
    hits = max(1, round(maximum / _ORDINARY_DAMAGE))
    damage = odds_of(parse(f"{hits}d6+{hits}"))
    survives = 1 - damage.at_least(maximum), 1 - damage.at_least(maximum + 1)
    return RaiseGain(survives, f"to stand {hits} hits of 1d6+1")


def _mana_gain(actor: SimplexActor) -> RaiseGain:
    """The chance that full mana lasts for one spell more than it usually does, since some spells are free."""
    maximum = actor.mana.maximum.total
    if not actor.build.disciplines:
        return RaiseGain(
            None, "One more miracle" if holds_mana(actor.build) else "No use until mana can be held"
        )
    best = max(magic.spell_score(actor, each).total for each in actor.build.disciplines)
    free = magic.spell_chances(best, SPELL_DIFFICULTY).free
    # The last spell needs only one point in hand, so only the cost of the earlier spells matters.
    earlier = min(max(maximum, round(maximum / (1 - free))), 1_000)

    def lasts(store: int) -> float:
        return sum(
            comb(earlier, paid) * (1 - free) ** paid * free ** (earlier - paid)
            for paid in range(min(store, earlier + 1))
        )

    return RaiseGain((lasts(maximum), lasts(maximum + 1)), f"to have mana for {earlier + 1} spells")
