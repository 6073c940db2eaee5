"""All that a character can attack with: weapons, then damaging powers, then bare hands."""

from dataclasses import replace
from typing import NamedTuple

from simplex.errors import SimplexError
from simplex.games.memo import per_build
from simplex.games.savage_worlds.character import Character, Power, Weapon, in_state
from simplex.games.savage_worlds.editions import EDITIONS
from simplex.games.savage_worlds.notation import Damage
from simplex.games.savage_worlds.powers import arcane_skill
from simplex.games.savage_worlds.traits import trait_die

USUAL_SKILLS = {"melee": "Fighting", "missile": "Shooting"}
BARE_HANDS = Weapon(name="Bare hands")


class Arm(NamedTuple):
    name: str
    skill: str
    melee: bool
    damage: Damage  # as rolled, with Strength worked in
    ap: int
    to_hit: int = 0
    rate_of_fire: int = 1
    power: Power | None = None


def weapon_skill(character: Character, weapon: Weapon) -> str:
    if weapon.skill or weapon.kind != "thrown":
        return weapon.skill or USUAL_SKILLS[weapon.kind]
    # A sheet from another edition still knows how to throw.
    skills = [edition.throwing_skill for edition in (character.rules, *EDITIONS.values())]
    return next((skill for skill in skills if trait_die(character, skill)), skills[0])


def damage_rolled(character: Character, damage: Damage, natural: bool = False) -> Damage:
    strength = character.attributes.strength
    if not damage.strength or not strength:
        return Damage(damage.dice, damage.bonus)
    dice = damage.dice if natural else [min(sides, strength.sides) for sides in damage.dice]
    return Damage((strength.sides, *dice), damage.bonus + strength.bonus)


@per_build
def arms(character: Character) -> tuple[Arm, ...]:
    def wielded(weapon: Weapon) -> Arm:
        melee = weapon.kind == "melee"
        return Arm(
            weapon.name or "Weapon",
            weapon_skill(character, weapon),
            melee,
            damage_rolled(character, weapon.damage, weapon.natural),
            weapon.ap,
            weapon.to_hit,
            1 if melee else weapon.rate_of_fire,
        )

    def cast(power: Power, damage: Damage) -> Arm:
        rolled = damage_rolled(character, damage, natural=True)
        return Arm(
            power.name or "Power", arcane_skill(character, power), False, rolled, power.ap, power=power
        )

    powers = [cast(power, power.damage) for power in character.powers if power.damage]
    return (*map(wielded, character.weapons), *powers, wielded(BARE_HANDS))


def arm_of(character: Character, weapon: int) -> Arm:
    every = arms(character)
    if not 0 <= weapon < len(every):
        raise SimplexError(f"{character.name or 'This character'} has no such weapon.")
    return every[weapon]


def rounds_left(character: Character, weapon: int) -> int | None:
    """None when they are not counted."""
    return character.weapons[weapon].ammunition if weapon < len(character.weapons) else None


def _with_rounds(character: Character, weapon: int, rounds: int) -> Character:
    weapons = list(character.weapons)
    weapons[weapon] = replace(weapons[weapon], ammunition=rounds)
    return in_state(character, weapons=tuple(weapons))


def fire(character: Character, weapon: int, rounds: int) -> Character:
    left = rounds_left(character, weapon)
    if left is None:
        return character
    if rounds > left:
        raise SimplexError(f"Too little ammunition in {arms(character)[weapon].name}: {left} of {rounds}.")
    return _with_rounds(character, weapon, left - rounds)


def reload(character: Character, weapon: int) -> Character:
    name = arm_of(character, weapon).name
    if weapon >= len(character.weapons) or not character.weapons[weapon].shots:
        raise SimplexError(f"Enter how many shots {name} holds before reloading it.")
    return _with_rounds(character, weapon, character.weapons[weapon].shots)
