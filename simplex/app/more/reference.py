"""The quick reference. A rule is a heading line and its text, up to a blank line."""

import re

from simplex.app import tags as h
from simplex.app.kit.forms import finder
from simplex.app.kit.layout import card, hint, panes
from simplex.app.sheets.views import views_of
from simplex.app.state import Screen, State
from simplex.core.registry import TITLES

_DICE = """
Sums
2d6+3, d20, d%, 4dF, (1d4+1)*2. Division rounds down. 6x4d6k3 rolls six times. 3d6[6:12] stays from 6 to 12.

Keep and drop
4d6kh3 keeps the highest three and 2d20kl1 the lowest one; dl and dh drop. Also d20adv and d20dis.

Explode and reroll
d6! adds a die on a 6, and d6!! adds into the same die. 4d6r1 rerolls 1s; ro rerolls once.

Targets and successes
2d6+5>=15 or 2d6+5t15 compares the total. 5d10cs>=8 counts the dice that reach 8.

Trait rolls
s8 is a Wild Card’s d8 and e8 an Extra’s. s8+2t6 adds 2, against 6. 3s8 shares one Wild Die.
"""
_PLAIN = str.maketrans("−–—’", "---'")


def _plain(text: str) -> str:
    """As it is compared: one kind of dash and apostrophe, and Benny the same as Bennies."""
    return re.sub(r"ies\b", "y", text.casefold().translate(_PLAIN))


def _pattern(word: str) -> re.Pattern[str]:
    """A plural also finds its singular. "Cover" does not find "recover", nor −2 −20."""
    stem = re.escape(word.removesuffix("s") if len(word) > 3 else word)
    return re.compile(rf"{stem}(?!\d)" if word[-1].isdigit() else rf"(?<![a-z]){stem}")


def reference(state: State) -> Screen:
    search, field = finder(state, "reference", "rules")
    words = [_pattern(word) for word in _plain(re.sub(r"(?<=[-+−–])\s+(?=\d)", "", search)).split()]
    books = {title: views_of(key).reference for key, title in TITLES.items()} | {"Dice notation": _DICE}

    def matches(text: str) -> bool:
        plain = _plain(text)
        return all(word.search(plain) for word in words)

    cards = []
    for title, book in books.items():
        rules = [rule.split("\n", 1) for rule in book.strip().split("\n\n")]
        found = [(name, text) for name, text in rules if matches(f"{title} {name} {text}")]
        found.sort(key=lambda rule: not matches(rule[0]))  # the rule of that name comes first
        if found:
            drawn = [h.div(".rule")[h.h3[name], h.p[text]] for name, text in found]
            cards.append((not matches(found[0][0]), card(title, drawn)))
    cards.sort(key=lambda ranked: ranked[0])
    return Screen(
        "Quick reference",
        panes(*(each for _, each in cards)) if cards else hint("No rule mentions that."),
        pinned=field,
        back="#/more",
    )
