"""The generic JSON export of the Savaged.us character builder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simplex.errors import SimplexError
from simplex.games.fields import MANY
from simplex.games.savage_worlds.character import (
    Armor,
    Attributes,
    Character,
    Creation,
    Feature,
    Hindrance,
    Item,
    Power,
    Printed,
    Skill,
    Stat,
    Weapon,
    WeaponKind,
)
from simplex.games.savage_worlds.editions import ATTRIBUTES
from simplex.games.savage_worlds.exchange.entry import MISSING, Entry, as_unread, reconciled, with_whole_size
from simplex.games.savage_worlds.exchange.text import LONGEST_NOTE, hide_literals, name_of, plain
from simplex.games.savage_worlds.notation import SIDES, Damage, TraitDie
from simplex.games.savage_worlds.traits import attribute_named, usual_link

_PLACEHOLDERS = ("(unskilled)", "(unarmored)")
_SEVERITY = re.compile(
    r" ?\((major|minor)\)|(?<=\()(major|minor)[,;:] ?|, ?(major|minor)(?=\))", re.IGNORECASE
)
_STATS = {
    "Sanity": ("usesSanity", "sanity"),
    "Strain": ("usesStrain", "strainCurrent"),
    "Reason": ("usesRippersReason", "ripperReason"),
    "Status": ("usesRippersStatus", "ripperStatus"),
    "Scholarship": ("usesETUScholarship", "scholarship"),
}
_LEFT_OUT = {"vehicles": "Vehicle", "alliedExtras": "Ally", "otherAttacks": "Other attack"}
_DEEPEST_CONTAINER = 5


class _Row:
    """One JSON object. An absent or null field is empty; one of the wrong type is refused by its path."""

    def __init__(self, data: object, path: str = "") -> None:
        if not isinstance(data, dict):
            raise SimplexError(f"{path.rstrip('.') or 'The export'}: expected named fields in {{ }}.")
        self.data, self.path = data, path

    def _get(self, key: str, wanted: str, *kinds: type) -> Any:
        value = self.data.get(key)
        if value is not None and type(value) not in kinds:
            raise SimplexError(f"{self.path}{key}: expected {wanted}.")
        return value

    def lines(self, key: str) -> str:
        value = self._get(key, "text", str, int, float)
        return (
            ""
            if value is None
            else "\n".join(str(value).encode(errors="replace").decode().splitlines()).strip()
        )

    def text(self, key: str) -> str:
        return plain(hide_literals(self.lines(key)))

    def name(self, key: str = "name") -> str:
        return name_of(self.text(key))

    def flag(self, key: str, usual: bool = False) -> bool:
        value = self._get(key, "true or false", bool, int)
        return usual if value is None else bool(value)

    def amount(self, key: str, least: float = 0, most: float = 10**12) -> float | None:
        value = self._get(key, "a number", int, float, str)
        if value is None or (isinstance(value, str) and value.strip() in ("", "-", "—")):
            return None
        with suppress(ValueError, OverflowError):
            if least <= float(value) <= most:
                return float(value)
        raise SimplexError(f"{self.path}{key}: expected a number from {least:,} to {most:,}.")

    def figure(self, key: str, least: int = 0, most: int = 99) -> int | None:
        value = self.amount(key, least, most)
        return None if value is None else int(value)

    def whole(self, key: str, least: int = 0, most: int = 99) -> int:
        return self.figure(key, least, most) or 0

    def rows(self, key: str) -> list["_Row"]:
        rows = [
            _Row(row, f"{self.path}{key}[{at}].")
            for at, row in enumerate(self._get(key, "a list", list) or ())
        ]
        return [
            row for row in rows if row.name().casefold() not in _PLACEHOLDERS and not row.flag("isHidden")
        ]


def is_savaged(data: object) -> bool:
    """True for its save file too, so that `read_savaged` can ask for the other export."""
    if not isinstance(data, dict):
        return False
    return "attribute_assignments" in data or (
        "appVersion" in data and isinstance(data.get("attributes"), list)
    )


def _die(row: _Row, unread: list[str]) -> TraitDie | None:
    """An attribute's `value` leaves out its `mod`, and a skill's usually includes it."""
    sides, mod = row.whole("dieValue"), row.figure("mod", -99)
    if sides in SIDES and mod:
        return TraitDie(sides, mod)
    try:
        return TraitDie.read(row.text("value") or f"d{sides}")
    except SimplexError:
        unread.append(f"{row.name()} {row.text('value')}".strip())
        return None


def _skills(export: _Row, unread: list[str]) -> Iterator[Skill]:
    for row in export.rows("skills"):
        if row.name() and (die := _die(row, unread)):
            linked = attribute_named(row.name("attribute"))
            yield Skill(
                name=row.name(), die=die, attribute=None if linked == usual_link(row.name()) else linked
            )


def _damage(row: _Row, unread: list[str]) -> Damage | None:
    text = row.text("damage")
    try:
        return Damage.read(text) if text.strip("-— ") else None
    except SimplexError:
        unread.append(f"{row.name()}: damage {text}")
        return None


def _item(row: _Row) -> dict[str, Any]:
    quantity = row.figure("quantity", most=9_999)
    return {
        "name": row.name(),
        "quantity": quantity or 1,
        "cost": row.amount("cost") or 0,
        "weight": row.amount("weight") or 0,
        "note": row.text("notes"),
    }


def _weapon(row: _Row, damage: Damage) -> Weapon:
    reach = row.name("range")
    melee = reach.casefold() in ("", "melee", "-")
    kind: WeaponKind = "melee" if melee else "thrown" if row.flag("thrown") else "missile"
    profile = next(iter(row.rows("profiles")), row)
    return Weapon(
        **_item(row),
        kind=kind,
        damage=damage,
        range="" if melee else reach,
        ap=row.whole("ap"),
        reach=row.whole("reach"),
        rate_of_fire=row.whole("rof") or 1,
        shots=row.whole("shots", most=9_999),
        parry=profile.whole("parry_modifier", -99),
        to_hit=profile.whole("toHitMod", -99),
        natural=row.flag("innate"),
        worn=row.flag("equipped", True),
    )


def _belongings(holder: _Row, unread: list[str], depth: int = 0) -> Iterator[Item]:
    for row in holder.rows("weapons"):
        if not row.text("notes").startswith("Power, "):  # each is among the powers too
            damage = _damage(row, unread)
            yield _weapon(row, damage) if damage else Item(**_item(row))
    for row in holder.rows("armor"):
        # Toughness counts what covers the torso.
        worn = row.flag("equipped", True) and row.flag("coversTorso", True)
        yield Armor(**_item(row), armor=row.whole("armor"), worn=worn)
    for row in holder.rows("shields"):
        yield Armor(**_item(row), parry=row.whole("parry", -99), worn=row.flag("equipped", True))
    for row in holder.rows("gear") + holder.rows("cyberware"):
        yield Item(**_item(row))
        if row.data.get("contains") and depth < _DEEPEST_CONTAINER:
            inside = _belongings(_Row(row.data["contains"], f"{row.path}contains."), unread, depth + 1)
            yield from (replace(item, worn=False) for item in inside)


def _powers(export: _Row, unread: list[str]) -> Iterator[Power]:
    for background in export.rows("abs"):
        for row in background.rows("powers"):
            cost = row.text("powerPoints")
            least = re.match("[0-9]{1,2}(?![0-9])", cost)
            yield Power(
                name=row.name(),
                cost=int(least[0]) if least else 0,
                range=row.name("range"),
                duration=row.name("duration"),
                damage=_damage(row, unread),
                skill=background.name("arcaneSkill"),
                note=plain(f"Cost: {cost}") if cost and not (least and least[0] == cost) else "",
            )


def _hindrance(row: _Row) -> Hindrance:
    major = row.flag("major", "major" in row.name().casefold())
    return Hindrance(name=name_of(_SEVERITY.sub("", row.name())), major=major, note=row.text("note"))


def read_savaged(data: object) -> Entry:
    export = _Row(data)
    if not is_savaged(data):
        raise SimplexError("This is not a Savaged.us export: it lacks appVersion or a list of attributes.")
    if not isinstance(export.data.get("attributes"), list):
        raise SimplexError(
            "This is a Savaged.us save file, which points into their books. Use their generic JSON export."
        )
    unread = [f"{label}: {row.name()}" for key, label in _LEFT_OUT.items() for row in export.rows(key)]
    dice = {
        attribute_named(row.name() or row.name("label")): _die(row, unread)
        for row in export.rows("attributes")
    }
    items = list(_belongings(export, unread))
    weapons = [item for item in items if isinstance(item, Weapon)]
    lists: dict[str, list[Any]] = {
        "skills": list(_skills(export, unread)),
        "edges": [Feature(name=row.name(), note=row.text("note")) for row in export.rows("edges")],
        "hindrances": [_hindrance(row) for row in export.rows("hindrances")],
        "abilities": [
            Feature(name=row.name(), note=row.text("description")) for row in export.rows("abilities")
        ],
        "powers": list(_powers(export, unread)),
        # The first weapon is the one that a plain attack uses.
        "weapons": sorted(weapons, key=lambda weapon: weapon.name.casefold() == "unarmed"),
        "armor": [item for item in items if isinstance(item, Armor)],
        "gear": [item for item in items if type(item) is Item],
        "stats": [
            Stat(name=name, base=export.whole(key, -999, 999))
            for name, (used, key) in _STATS.items()
            if export.flag(used)
        ],
    }
    for key, entries in lists.items():
        if len(entries) > MANY.most:
            raise SimplexError(f"{key}: at most {MANY.most} entries fit, not {len(entries):,}.")
    swade, advances = export.flag("swade"), export.whole("advancesCount", most=999)
    pools = [
        (row.whole("powerPointsMax", most=999), row.figure("powerPointsCurrent", -999, 999))
        for row in export.rows("abs")
    ]
    bennies = export.figure("bennies")
    notes = "\n".join(filter(None, map(export.lines, ("description", "background"))))
    fields: dict[str, Any] = {key: tuple(entries) for key, entries in lists.items()}
    character = Character(
        **fields,
        name=export.name(),
        concept=export.name("professionOrTitle"),
        edition="swade" if swade else "deluxe",
        wild_card=export.flag("wildcard", True),
        npc=not export.flag("playerCharacter", True),
        race=Feature(name=export.name("race")),
        attributes=Attributes(**{name: dice.get(name) for name in ATTRIBUTES}),  # type: ignore[arg-type]
        printed=Printed(
            pace=export.figure("paceTotal", most=999),
            parry=export.figure("parryTotal", -999, 999) or None,  # 0 when it was never worked out
            toughness=export.figure("toughnessTotal", -999, 999),
            armor=export.figure("armorValue", most=999),
            charisma=None if swade else export.figure("charisma", -999, 999),
        ),
        power_points=min(sum(most for most, _ in pools), 9_999),
        power_points_spent=min(sum(max(0, most - now) for most, now in pools if now is not None), 9_999),
        money=export.amount("wealth", -(10**12)) or 0,
        creation=Creation(checked=False),
        experience=export.whole("xp", most=9_999),
        earlier_advances=advances,
        advances_granted=advances,
        wounds=export.whole("wounds"),
        fatigue=export.whole("fatigue", most=3),
        bennies=bennies,
        notes=notes[:LONGEST_NOTE].rstrip(),
        unread=as_unread([*unread, notes[LONGEST_NOTE:]]),
    )
    character, remarks = reconciled(with_whole_size(character, export.figure("size", -99)))
    given = {
        "parry",
        "toughness",
        *(name for name, die in dice.items() if die),
        *["name"] * bool(character.name),
    }
    return Entry(
        character,
        notes=tuple(remarks),
        missing=tuple(each for key, each in MISSING.items() if key not in given),
    )
