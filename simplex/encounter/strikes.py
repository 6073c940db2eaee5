"""An attack that keeps its faces, so that its modifiers can change after the roll."""

from dataclasses import replace
from typing import Any

from simplex.dice.source import Dice, KeptDice
from simplex.encounter.fight import Strike, Thrown
from simplex.games.combat import Attack, Blow, Modifier, Situation


def struck(attack: Attack[Any], strike: Strike, dice: Dice) -> tuple[Strike, Blow[Any]]:
    """Rolls only the dice that the strike does not hold yet."""
    kept = KeptDice(dice, [(each.purpose, each.sides, each.face) for each in strike.faces])
    blow = attack.roll(kept)
    if len(kept.faces) > len(strike.faces):
        faces = tuple(Thrown(purpose=purpose, sides=sides, face=face) for purpose, sides, face in kept.faces)
        strike = replace(strike, faces=faces)
    return strike, blow


def with_modifier(
    situation: Situation, modifiers: tuple[Modifier, ...], key: str, value: int
) -> dict[str, int]:
    """Sets one modifier, and switches its rivals off."""
    rivalry = next((each.rivals for each in modifiers if each.key == key), "")
    rivals = {each.key: 0 for each in modifiers if value and rivalry and each.rivals == rivalry}
    return {**situation, **rivals, key: value}
