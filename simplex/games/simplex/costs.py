"""Experience points: what things cost, buying them, and the ledger."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from simplex.errors import SimplexError
from simplex.games.simplex.aspects import changed, holds_mana, mana, psyche
from simplex.games.simplex.character import ATTRIBUTES, AVERAGE, Character, Entry, title

Kind = Literal["attributes", "skills", "disciplines", "extra_life", "extra_mana", "psyche_sold", "adrenalin"]
LABELS = {
    "extra_life": "Extra life",
    "extra_mana": "Extra mana",
    "psyche_sold": "Psyche sold",
    "adrenalin": "Adrenalin",
}


class Purchase(NamedTuple):
    """Something bought a step at a time."""

    kind: Kind
    which: Any = ""  # an attribute's name, or the index of a skill or discipline


def cost(kind: Kind, level: int) -> int:
    """The price of every step from a new character's level to this one."""
    if kind == "attributes":
        steps = level - AVERAGE
        return 5 * steps * (abs(steps) + 1) // 2
    if kind in ("skills", "disciplines"):
        return 5 + level * (level - 1) // 2 if level else 0
    if kind in ("extra_life", "extra_mana"):
        return level * (level + 5) // 2
    return level * (2 if kind == "adrenalin" else -3)


def level_of(character: Character, purchase: Purchase) -> int:
    held = getattr(character, purchase.kind)
    if isinstance(held, int):
        return held
    level: int = held[purchase.which] if purchase.kind == "attributes" else held[purchase.which].rank
    return level


def name_of(character: Character, purchase: Purchase) -> str:
    if purchase.kind == "attributes":
        return title(purchase.which)
    return LABELS.get(purchase.kind) or getattr(character, purchase.kind)[purchase.which].name


def next_price(kind: Kind, level: int) -> int:
    return cost(kind, level + 1) - cost(kind, level)


def purchases(character: Character) -> Iterator[Purchase]:
    yield from (Purchase("attributes", attribute) for attribute in ATTRIBUTES)
    yield from (Purchase("skills", index) for index in range(len(character.skills)))
    yield from (Purchase("disciplines", index) for index in range(len(character.disciplines)))
    yield from (Purchase("extra_life"), Purchase("extra_mana"), Purchase("adrenalin"))
    if not character.finished:
        yield Purchase("psyche_sold")


def _creation_lines(character: Character) -> Iterator[tuple[str, int]]:
    yield "Starting points", character.house_rules.budget
    for purchase in purchases(character):
        level = level_of(character, purchase)
        if price := cost(purchase.kind, level):
            yield f"{name_of(character, purchase)} {level}", -price
    yield from ((trait.name, -trait.cost) for trait in character.traits if trait.cost)


def ledger(character: Character) -> tuple[Entry, ...]:
    """Follows the sheet during creation. Afterwards it is a record of prices paid."""
    creation = character.creation or (Entry(what=what, points=n) for what, n in _creation_lines(character))
    return (*creation, *character.advances)


def points_left(character: Character) -> int:
    if character.finished:
        return sum(entry.points for entry in ledger(character))
    return sum(n for _, n in _creation_lines(character)) + sum(entry.points for entry in character.advances)


def at_level(character: Character, purchase: Purchase, level: int) -> Character:
    kind, which = purchase
    held = getattr(character, kind)
    value: Any = level
    if kind == "attributes":
        value = replace(held, **{which: level})
    elif isinstance(held, tuple):
        value = (*held[:which], replace(held[which], rank=level), *held[which + 1 :])
    return replace(character, **{kind: value})


def buy(character: Character, purchase: Purchase, date: str = "") -> Character:
    """One step up. Overspending is allowed: the sheet warns and the GM decides."""
    level = level_of(character, purchase)
    if purchase.kind == "psyche_sold" and (character.finished or psyche(character).maximum.total <= 1):
        raise SimplexError("Psyche is sold only at creation, and at least 1 must remain.")
    raised = at_level(character, purchase, level + 1)
    if not character.finished:
        return raised
    # In play, mana that could not be held has yet to be prayed for, and insanity is for good.
    if not holds_mana(character):
        raised = changed(raised, "mana", -mana(raised).current)
    if psyche(character).current < 1:
        raised = changed(raised, "psyche", -psyche(raised).current)
    what = f"{name_of(character, purchase)} {level + 1}"
    return award(raised, -next_price(purchase.kind, level), date, what)


def least(character: Character, purchase: Purchase) -> int:
    """The lowest level that a refund can reach."""
    if character.finished:
        return level_of(character, purchase)
    return {"attributes": 1, "adrenalin": character.adrenalin_spent}.get(purchase.kind, 0)


def refund(character: Character, purchase: Purchase) -> Character:
    level = level_of(character, purchase)
    if character.finished:
        raise SimplexError("Creation is finished, so there are no more refunds.")
    if level <= least(character, purchase):
        raise SimplexError(f"{name_of(character, purchase)} cannot go below {level}.")
    return at_level(character, purchase, level - 1)


def award(character: Character, points: int, date: str = "", what: str = "Experience awarded") -> Character:
    return replace(character, advances=(*character.advances, Entry(what=what, points=points, date=date)))


def finish(character: Character, date: str = "") -> Character:
    if character.finished:
        return character
    lines = tuple(Entry(what=what, points=n, date=date) for what, n in _creation_lines(character))
    return replace(character, creation=lines)
