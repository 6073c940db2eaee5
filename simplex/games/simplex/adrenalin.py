"""Adrenalin: a point a round, for life and mana or for bonus points."""

from dataclasses import replace

from simplex.errors import SimplexError
from simplex.games.memo import quick_copy
from simplex.games.simplex.aspects import changed, holds_mana, why_out
from simplex.games.simplex.character import Character, Rush

RESTORES = 4
BONUS_POINTS = 6
LASTS = 6
_FRESH = Rush(points=BONUS_POINTS, rounds=LASTS)


def adrenalin_left(character: Character) -> int:
    return max(0, character.adrenalin - character.adrenalin_spent)


def bonus_points(character: Character) -> int:
    return sum(rush.points for rush in character.rushes)


def can_use_adrenalin(character: Character) -> bool:
    return adrenalin_left(character) > 0 and not character.adrenalin_this_round


def _use(character: Character) -> Character:
    if out := why_out(character):
        raise SimplexError(f"One who is {out.lower()} cannot use adrenalin.")
    if not adrenalin_left(character):
        raise SimplexError("No adrenalin is left.")
    if character.adrenalin_this_round:
        raise SimplexError("One point of adrenalin a round at most.")
    return quick_copy(
        character, {"adrenalin_spent": character.adrenalin_spent + 1, "adrenalin_this_round": True}
    )


def restore(character: Character, life: int = RESTORES) -> Character:
    """Of the four points, those not taken as life go to mana."""
    if not 0 <= life <= RESTORES:
        raise SimplexError(f"Adrenalin gives {RESTORES} points to divide between life and mana.")
    return changed(changed(_use(character), "life", life), "mana", RESTORES - life)


def rush(character: Character) -> Character:
    return quick_copy(_use(character), {"rushes": (*character.rushes, _FRESH)})


def use(character: Character, life: int | None) -> Character:
    """`life` is how much of it goes to life rather than mana; None takes bonus points instead."""
    return rush(character) if life is None else restore(character, life)


def gives(life: int | None) -> str:
    if life is None:
        return f"{BONUS_POINTS} bonus points"
    return ", ".join(f"{n} {name}" for n, name in ((life, "life"), (RESTORES - life, "mana")) if n)


def divisions(character: Character) -> list[int]:
    """How much of a point may go to life, leaving out any way that gives a share to what is full."""
    drained = holds_mana(character) and character.mana_spent > 0
    hurt = character.life_lost > 0
    return [life for life in range(RESTORES, -1, -1) if (hurt or not life) and (drained or life == RESTORES)]


def calmed(character: Character) -> Character:
    """Once rounds are no longer counted."""
    return quick_copy(character, {"rushes": (), "adrenalin_this_round": False})


def spend_bonus(character: Character, points: int) -> Character:
    """Takes from the oldest rush first."""
    if points > bonus_points(character):
        raise SimplexError(f"Only {bonus_points(character)} bonus points are left, not {points}.")
    if not points:
        return character
    kept = []
    for each in character.rushes:
        taken = min(points, each.points)
        points -= taken
        if taken < each.points:
            kept.append(replace(each, points=each.points - taken))
    return quick_copy(character, {"rushes": tuple(kept)})


def next_round(character: Character) -> Character:
    if not character.rushes and not character.adrenalin_this_round:
        return character
    rushes = tuple(replace(each, rounds=each.rounds - 1) for each in character.rushes if each.rounds > 1)
    return quick_copy(character, {"rushes": rushes, "adrenalin_this_round": False})
