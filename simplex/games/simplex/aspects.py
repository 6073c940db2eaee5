"""Life, mana and psyche."""

from dataclasses import replace
from typing import Literal, NamedTuple

from simplex.games.simplex.character import AVERAGE, Character
from simplex.games.terms import Sum

AspectName = Literal["life", "mana", "psyche"]
LOWEST_LIFE = -9_999


class Aspect(NamedTuple):
    current: int
    maximum: Sum

    def __str__(self) -> str:
        return f"{self.current}/{self.maximum.total}".replace("-", "−")


def life(character: Character) -> Aspect:
    ranks = character.attributes
    maximum = Sum.of(
        ("Strength", ranks.strength), ("Endurance", ranks.endurance), ("bought", character.extra_life)
    )
    return Aspect(maximum.total - character.life_lost, maximum)


def mana(character: Character) -> Aspect:
    ranks = character.attributes
    maximum = Sum.of(
        ("Willpower", ranks.willpower), ("Intelligence", ranks.intelligence), ("bought", character.extra_mana)
    )
    return Aspect(max(0, maximum.total - character.mana_spent) if holds_mana(character) else 0, maximum)


def psyche(character: Character) -> Aspect:
    ranks = character.attributes
    maximum = Sum.of(("Knowledge", ranks.knowledge), ("Faith", ranks.faith), ("sold", -character.psyche_sold))
    return Aspect(min(maximum.total, max(0, maximum.total - character.psyche_lost)), maximum)


ASPECTS = {"life": life, "mana": mana, "psyche": psyche}


def mana_per_night(character: Character) -> int:
    best = max((discipline.rank for discipline in character.disciplines), default=0)
    return max(character.attributes.faith - AVERAGE, (best + 1) // 2)


def holds_mana(character: Character) -> bool:
    return character.house_rules.mana_without_prayer or mana_per_night(character) > 0


def changed(character: Character, aspect: AspectName, amount: int) -> Character:
    """Gains stop at the maximum. Only life goes below 0."""
    current, maximum = ASPECTS[aspect](character)
    wanted = max(current + amount, LOWEST_LIFE if aspect == "life" else 0)
    loss = max(0, maximum.total - wanted)
    if aspect == "life":
        return replace(character, life_lost=loss)
    if aspect == "psyche":
        return replace(character, psyche_lost=loss)
    return replace(character, mana_spent=loss) if holds_mana(character) else character


def wound_penalty(current: int, maximum: int) -> int:
    return -2 if 4 * current <= maximum else -1 if 2 * current <= maximum else 0


def wounds(character: Character) -> int:
    current, maximum = life(character)
    return wound_penalty(current, maximum.total)


def why_out(character: Character) -> str:
    """What keeps the character out of play, if anything does."""
    if character.dead:
        return "Dead"
    if psyche(character).current < 1:
        return "Insane"
    return "Unconscious" if life(character).current < 1 else ""
