"""The action deck. Each card is drawn at random from those left, so an undo reveals no order."""

from collections.abc import Callable

from simplex.games.memo import per_build
from simplex.games.savage_worlds.character import Character
from simplex.games.savage_worlds.effects import effect_total

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKERS = ("Black Joker", "Red Joker")
CARDS = (*(rank + suit for rank in RANKS for suit in "♣♦♥♠"), *JOKERS)  # from last to act to first
PRECEDENCE = {card: place for place, card in enumerate(CARDS, 1)}


def _number(card: str) -> int:
    return (PRECEDENCE[card] - 1) // 4 + 2


@per_build
def _habits(character: Character) -> tuple[int, int, bool]:
    extra = min(max(effect_total(character, "extra_cards"), 0), 5)
    return extra, effect_total(character, "redraw_up_to"), effect_total(character, "worse_card") > 0


def card_for(character: Character, draw: Callable[[], str | None]) -> str:
    """The card that a character keeps. `draw` gives None when every card is in someone's hand."""
    extra, redraw_up_to, hesitant = _habits(character)
    drawn = [card for _ in range(2 if hesitant else 1 + extra) if (card := draw())]
    if not drawn:
        return ""
    kept = max(drawn, key=PRECEDENCE.__getitem__)
    if hesitant and kept not in JOKERS:
        kept = min(drawn, key=PRECEDENCE.__getitem__)
    while kept not in JOKERS and _number(kept) <= redraw_up_to and (card := draw()):
        kept = card
    return kept
