"""Experience points: what things cost, buying them, and the ledger."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from simplex.core.records import per_record
from simplex.errors import SimplexError
from simplex.games.simplex.attributes import ATTRIBUTES, AVERAGE, title
from simplex.games.simplex.character.aspects import holds_mana, is_insane, most_mana, psyche_unsold
from simplex.games.simplex.character.build import ADRENALIN, LedgerLine, SimplexBuild, SimplexCharacter

PurchaseKind = Literal[
    "attributes", "skills", "disciplines", "extra_life", "extra_mana", "psyche_sold", "adrenalin"
]
LABELS = {
    "extra_life": "Extra life",
    "extra_mana": "Extra mana",
    "psyche_sold": "Psyche sold",
    "adrenalin": ADRENALIN,
}


class Purchase(NamedTuple):
    """Something bought a step at a time."""

    kind: PurchaseKind
    which: Any = ""  # an attribute's name, or the index of a skill or discipline


def cost(kind: PurchaseKind, level: int) -> int:
    """The price of every step from a new character's level to this one."""
    if kind == "attributes":
        steps = level - AVERAGE
        return 5 * steps * (abs(steps) + 1) // 2
    if kind in ("skills", "disciplines"):
        return 5 + level * (level - 1) // 2 if level else 0
    if kind in ("extra_life", "extra_mana"):
        return level * (level + 5) // 2
    return level * (2 if kind == "adrenalin" else -3)


def level_of(build: SimplexBuild, purchase: Purchase) -> int:
    value = getattr(build, purchase.kind)
    if isinstance(value, int):
        return value
    level: int = value[purchase.which] if purchase.kind == "attributes" else value[purchase.which].rank
    return level


def shown_level(character: SimplexCharacter, purchase: Purchase) -> int:
    """The level that a player sees. For adrenalin, that is only the points that are left."""
    level = level_of(character.build, purchase)
    return max(0, level - character.state.adrenalin_spent) if purchase.kind == "adrenalin" else level


def name_of(build: SimplexBuild, purchase: Purchase) -> str:
    if purchase.kind == "attributes":
        return title(purchase.which)
    return LABELS.get(purchase.kind) or getattr(build, purchase.kind)[purchase.which].name


def next_price(kind: PurchaseKind, level: int) -> int:
    return cost(kind, level + 1) - cost(kind, level)


def purchases(build: SimplexBuild) -> Iterator[Purchase]:
    yield from (Purchase("attributes", attribute) for attribute in ATTRIBUTES)
    yield from (Purchase("skills", index) for index in range(len(build.skills)))
    yield from (Purchase("disciplines", index) for index in range(len(build.disciplines)))
    yield from (Purchase("extra_life"), Purchase("extra_mana"), Purchase("adrenalin"))
    if not build.finished:
        yield Purchase("psyche_sold")


def _creation_lines(build: SimplexBuild) -> Iterator[tuple[str, int]]:
    yield "Starting points", build.house_rules.budget
    for purchase in purchases(build):
        level = level_of(build, purchase)
        if price := cost(purchase.kind, level):
            yield f"{name_of(build, purchase)} {level}", -price
    yield from ((trait.name, -trait.cost) for trait in build.traits if trait.cost)


def ledger(build: SimplexBuild) -> tuple[LedgerLine, ...]:
    """During creation, the ledger is worked out from the sheet. Afterwards it records the prices paid."""
    creation = build.creation or (LedgerLine(what=what, points=n) for what, n in _creation_lines(build))
    return (*creation, *build.advances)


@per_record
def points_left(build: SimplexBuild) -> int:
    if build.finished:
        return sum(entry.points for entry in ledger(build))
    return sum(n for _, n in _creation_lines(build)) + sum(entry.points for entry in build.advances)


def at_level(build: SimplexBuild, purchase: Purchase, level: int) -> SimplexBuild:
    kind, which = purchase
    value = getattr(build, kind)
    if kind == "attributes":
        return build.but(attributes=value.but(**{which: level}))
    if isinstance(value, tuple):
        return build.but(**{kind: (*value[:which], value[which].but(rank=level), *value[which + 1 :])})
    return build.but(**{kind: level})


def buy(character: SimplexCharacter, purchase: Purchase, date: str = "") -> SimplexCharacter:
    """Buys one step. Overspending is allowed: the sheet warns and the GM decides."""
    build, state = character.build, character.state
    level = level_of(build, purchase)
    if purchase.kind == "psyche_sold" and (build.finished or psyche_unsold(build) <= 1):
        raise SimplexError("Psyche is sold only at creation, and at least 1 must remain.")
    raised = at_level(build, purchase, level + 1)
    if is_insane(build, state):
        state = state.but(insane=True)
    if build.finished:
        if not holds_mana(build) and holds_mana(raised):  # The new mana must still be prayed for.
            state = state.but(mana_spent=most_mana(raised).total)
        what = f"{name_of(build, purchase)} {shown_level(character, purchase) + 1}"
        raised = award(raised, -next_price(purchase.kind, level), date, what)
    return character.but(build=raised, state=state)


def lowest_level(character: SimplexCharacter, purchase: Purchase) -> int:
    """The lowest level that a refund can reach."""
    if character.build.finished:
        return level_of(character.build, purchase)
    return {"attributes": 1, "adrenalin": character.state.adrenalin_spent}.get(purchase.kind, 0)


def refund(character: SimplexCharacter, purchase: Purchase) -> SimplexCharacter:
    build = character.build
    level = level_of(build, purchase)
    if build.finished:
        raise SimplexError("Creation is finished, so there are no more refunds.")
    if level <= lowest_level(character, purchase):
        raise SimplexError(f"{name_of(build, purchase)} cannot go below {shown_level(character, purchase)}.")
    return character.but(build=at_level(build, purchase, level - 1))


def award(build: SimplexBuild, points: int, date: str = "", what: str = "Experience awarded") -> SimplexBuild:
    return build.but(advances=(*build.advances, LedgerLine(what=what, points=points, date=date)))


def close_creation_ledger(build: SimplexBuild, date: str = "") -> SimplexBuild:
    if build.finished:
        return build
    lines = tuple(LedgerLine(what=what, points=n, date=date) for what, n in _creation_lines(build))
    return build.but(creation=lines)
