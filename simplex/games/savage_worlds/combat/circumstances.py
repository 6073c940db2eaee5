"""The circumstances of an attack: the chips that an edition offers, and how they change the weapon."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from simplex.content.pack import Entry
from simplex.content.sources import modifier_of, optional_source
from simplex.core.attacks import Modifier
from simplex.core.effects import Source, all_hold
from simplex.games.savage_worlds.actor import SavageActor
from simplex.games.savage_worlds.character.figures import AttackFigures, CircumstanceFigures, ConditionFigures
from simplex.games.savage_worlds.character.notation import Damage
from simplex.games.savage_worlds.character.sheet import Weapon
from simplex.games.savage_worlds.character.sources import catalogue_of
from simplex.games.savage_worlds.combat.weapon_uses import WeaponUse
from simplex.games.savage_worlds.editions import Edition
from simplex.games.savage_worlds.rolls.powers import Casting
from simplex.games.savage_worlds.vocabulary import VOCABULARY

OWN_NUMBERS = ("roll", "die", "wild_die", "attack_dice", "damage", "raise_die", "ap", "rate_of_fire")


def _conditions(edition: Edition) -> tuple[Entry, ...]:
    return tuple(catalogue_of(edition).of_kind("condition"))


@lru_cache(maxsize=64)
def circumstances_of(edition: Edition, facts: frozenset[str]) -> tuple[Entry, ...]:
    return tuple(
        each for each in catalogue_of(edition).of_kind("circumstance") if all_hold(each.requires, facts)
    )


@lru_cache(maxsize=64)
def offered_sources(edition: Edition, facts: frozenset[str] | None) -> tuple[Source, ...]:
    """What can be switched on for an attacker whose weapon has these facts, or with None for the target."""
    circumstances = () if facts is None else circumstances_of(edition, facts)
    return tuple(map(optional_source, (*circumstances, *_conditions(edition))))


@cache
def _circumstance_chip(edition: Edition, id: str) -> Modifier:
    entry = catalogue_of(edition).entry(id, "circumstance")
    return modifier_of(VOCABULARY, entry)._replace(prompted=CircumstanceFigures.of(entry).prompted)


@lru_cache(maxsize=64)
def circumstance_chips(edition: Edition, facts: frozenset[str]) -> dict[str, Modifier]:
    return {each.id: _circumstance_chip(edition, each.id) for each in circumstances_of(edition, facts)}


@cache
def condition_chips(edition: Edition, heading: str, numbers: tuple[str, ...]) -> tuple[Modifier, ...]:
    """The conditions of one side of an attack. Each chip says only what it does to that side's numbers."""
    chips = []
    for each in _conditions(edition):
        bearing = tuple(effect for effect in each.effects if effect.on in numbers)
        on_a_soak = any(effect.on == "roll" and not effect.when for effect in each.effects)
        figures = ConditionFigures.of(each)
        if (bearing or on_a_soak) and not (figures.hidden or figures.unoffered):
            note = VOCABULARY.describe_all(bearing) or "Only changes the target’s roll to cancel wounds"
            if "attacked" in numbers and figures.brief:  # a condition's brief speaks of a target
                note = figures.brief
            chips.append(modifier_of(VOCABULARY, each.but(category=heading))._replace(effect=note))
    return tuple(chips)


BANDS = {"medium_range": 1, "long_range": 2, "extreme_range": 3}
AN_AREA = Modifier("an_area", "An area", "One roll for all in it", "Attack", before_roll=True, prompted=True)
_EXTREME = 4  # times the long range
_RANGES = re.compile(r"([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})")
_SLUG = (10, 10)
_KINDS = frozenset({"melee", "ranged", "cast", "thrown"})
_WITH_A_WEAKNESS = ("invulnerability", "ethereal", "weakness")


def may_be_an_area(use: WeaponUse) -> bool:
    """Only the players know whether a power or a bomb that is not in the catalogue fills an area."""
    thrown = use.weapon.kind == "thrown" and not use.weapon.damage.strength
    return not use.figures.given and (thrown or use.power is not None)


def as_modified(use: WeaponUse, casting: Casting | None, choices: Mapping[str, int]) -> WeaponUse:
    """The use with a power's modifiers, or a shotgun's range and shells, worked into its weapon."""
    weapon = use.weapon
    if casting:
        figures = casting.figures
        weapon = weapon.but(
            damage=casting.damage,
            ap=max(weapon.ap, figures.ap),
            rate_of_fire=figures.rate_of_fire,
        )
        use = use._replace(weapon=weapon, figures=figures)
    elif use.figures.shotgun and choices:
        lost = max([band for id, band in BANDS.items() if choices.get(id)], default=0)
        dice = _SLUG if choices.get("slugs") else weapon.damage.dice[: max(1, len(weapon.damage.dice) - lost)]
        use = use._replace(weapon=weapon.but(damage=Damage(dice, weapon.damage.bonus)))
    if choices.get(AN_AREA.id) and may_be_an_area(use):
        use = use._replace(figures=AttackFigures(area="any"))
    return use._replace(facts=use.facts | {"area"}) if use.figures.area else use


def kinds_of(use: WeaponUse, rate_of_fire: int, target: SavageActor) -> frozenset[str]:
    """The facts of the weapon and the target that a circumstance may require."""
    area = use.figures.area
    holding = {
        "automatic": rate_of_fire > 1 and not use.power,
        "area": area,
        "cone": area == "cone",
        "shotgun": use.figures.shotgun,
        "two_shots": use.weapon.shots == 2,
        "uneven_limbs": target.build.armor and target.armor_by_place["arms"] != target.armor_by_place["legs"],
        "weak_target": any(id.startswith(_WITH_A_WEAKNESS) for id in target.ids),
    }
    return (use.facts & _KINDS) | {kind for kind, holds in holding.items() if holds}


def range_limits(weapon: Weapon) -> list[int]:
    """The ends of short, medium, long and extreme range in inches, if the sheet gives the ranges."""
    found = _RANGES.search(weapon.range)
    return [*map(int, found.groups()), _EXTREME * int(found[3])] if found else []


def band_in_inches(band: Modifier, weapon: Weapon) -> Modifier:
    """The chip for a range, with its distances for this weapon."""
    if not (limits := range_limits(weapon)):
        return band
    at = BANDS[band.id]
    return band._replace(effect=f"{limits[at - 1] + 1}–{limits[at]}″ · {band.effect}")
