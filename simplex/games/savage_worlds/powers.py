"""Casting, and Power Points."""

from simplex.dice.source import Dice
from simplex.errors import SimplexError
from simplex.games.savage_worlds.bennies import spend_benny
from simplex.games.savage_worlds.character import Character, Power, in_state
from simplex.games.savage_worlds.editions import ARCANE_SKILLS
from simplex.games.savage_worlds.notation import steps_of
from simplex.games.savage_worlds.rerolls import Attempt, attempt
from simplex.games.savage_worlds.rolls import TraitRoll, trait_roll
from simplex.games.savage_worlds.traits import trait_die


def arcane_skill(character: Character, power: Power) -> str:
    return power.skill or max(ARCANE_SKILLS, key=lambda skill: steps_of(trait_die(character, skill)))


def power_points_left(character: Character) -> int:
    return max(0, character.power_points - character.power_points_spent)


def can_cast(character: Character, power: Power) -> bool:
    return not character.power_points or power.cost <= power_points_left(character)


def pay_for(character: Character, power: Power, worked: bool) -> Character:
    if not can_cast(character, power):
        raise SimplexError(
            f"Too few Power Points for {power.name or 'this power'}: "
            f"it costs {power.cost}, with {power_points_left(character)} left."
        )
    failed_cost = character.rules.failed_casting_cost
    return regain_power_points(
        character, -(power.cost if worked or failed_cost is None else min(power.cost, failed_cost))
    )


def casting_roll(character: Character, power: Power, *modifiers: tuple[str, int]) -> TraitRoll:
    return trait_roll(character, arcane_skill(character, power), *modifiers)


def cast(
    character: Character, power: Power, dice: Dice, *modifiers: tuple[str, int], rerolls: int = 0
) -> Attempt:
    pay_for(character, power, worked=True)  # refuses before a die is asked for
    made = attempt(character, casting_roll(character, power, *modifiers), dice, rerolls)
    return made._replace(character=pay_for(made.character, power, made.result.successes > 0))


def regain_power_points(character: Character, points: int) -> Character:
    """Or spends them, when negative."""
    left = min(max(power_points_left(character) + points, 0), character.power_points)
    return in_state(character, power_points_spent=character.power_points - left)


def recharge(character: Character, hours: int) -> Character:
    return regain_power_points(character, max(0, hours) * character.rules.power_points_an_hour)


def benny_for_power_points(character: Character) -> Character:
    if not character.rules.benny_power_points:
        raise SimplexError("A Benny does not buy Power Points in this edition.")
    return regain_power_points(spend_benny(character), character.rules.benny_power_points)
