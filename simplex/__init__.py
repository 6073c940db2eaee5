"""Dice, character sheets and exact odds for Simplex and Savage Worlds."""

# Every import of the package passes through here, so each function loads only what it needs, when called.
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simplex.dice.odds import Odds
    from simplex.dice.rolling import Roll
    from simplex.dice.source import Dice


def roll(text: str, *, seed: int | None = None, dice: "Dice | None" = None) -> "Roll":
    """Roll dice notation with the system's secure source, or with a `seed`, or with your own `dice`."""
    from simplex.dice.parser import parse
    from simplex.dice.rolling import roll_expression
    from simplex.dice.source import SeededDice, SystemDice

    if dice is None:
        dice = SystemDice() if seed is None else SeededDice(seed)
    elif seed is not None:
        raise TypeError("Give either a seed or dice, not both.")
    return roll_expression(parse(text), dice)


def odds(text: str) -> "Odds":
    """The exact odds of dice notation, with the whole distribution computed."""
    from simplex.dice.odds import odds_of
    from simplex.dice.parser import parse

    return odds_of(parse(text))
