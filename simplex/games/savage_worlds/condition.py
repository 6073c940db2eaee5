"""How wounds and fatigue weigh on a character."""

from simplex.games.memo import per_build
from simplex.games.savage_worlds.character import Character
from simplex.games.savage_worlds.effects import effect_total

WILD_CARD_WOUNDS = 3
WORST_WOUND_PENALTY = 3
MOST_FATIGUE = 2


@per_build
def wound_limit(character: Character) -> int:
    """The wounds that it can take and fight on."""
    return WILD_CARD_WOUNDS if character.wild_card else max(0, effect_total(character, "extra_wounds"))


def is_out(character: Character) -> bool:
    return character.dead or character.wounds > wound_limit(character) or character.fatigue > MOST_FATIGUE


def wound_penalty(character: Character) -> int:
    if not character.wounds:
        return 0
    ignored = max(0, effect_total(character, "ignore_wounds"))
    return -max(0, min(character.wounds, WORST_WOUND_PENALTY) - ignored)


def fatigue_penalty(character: Character) -> int:
    return -min(character.fatigue, MOST_FATIGUE)
