"""Reading the text under each label of a stat block."""

import re
from collections import defaultdict
from typing import Any

from simplex.errors import SimplexError
from simplex.games.savage_worlds.character import Armor, Item, Skill, Stat, Weapon
from simplex.games.savage_worlds.editions import ATTRIBUTES, EDITIONS
from simplex.games.savage_worlds.exchange.blocks import ATTRIBUTE, EXTRA, WILD_CARD
from simplex.games.savage_worlds.exchange.brackets import items_of
from simplex.games.savage_worlds.exchange.details import read_item, read_power
from simplex.games.savage_worlds.exchange.features import (
    natural_weapon,
    read_ability,
    read_feature,
    read_hindrance,
)
from simplex.games.savage_worlds.exchange.lists import (
    abilities_and_rest,
    described_entries,
    gear_entries,
    list_and_rest,
)
from simplex.games.savage_worlds.exchange.sections import Section
from simplex.games.savage_worlds.exchange.text import (
    LONGEST_NAME,
    NOTHING,
    NUMBER,
    name_of,
    number,
    plain,
    unwrapped,
)
from simplex.games.savage_worlds.notation import TraitDie
from simplex.games.savage_worlds.traits import attribute_named

PLAYER = "Player character"

_DIE = r"\b1?d ?[0-9]{1,3}\b(?: ?[+-] ?[0-9]{1,2}\b)?"
_ATTRIBUTE = re.compile(
    rf"\b({ATTRIBUTE})\b[ :.]{{0,3}}(?:({_DIE})( ?\(a(?:nimal)?\))?|n/a|none|[—–-](?! ?\w))", re.IGNORECASE
)
_SKILL = re.compile(rf"(.+?):? ({_DIE})(?:(\))| ?\(([^()]*)\))?\.? ?", re.IGNORECASE)
_FIGURE = re.compile(
    rf"({NUMBER})(?![0-9/]|\.[0-9])[\"″”]?(?: ?\( ?\+?([0-9]{{1,3}})(?: armou?r)? ?\))?", re.IGNORECASE
)
_STAT = re.compile(rf"([^\d:()]{{1,{LONGEST_NAME}}}?):? ({NUMBER})")
_MONEY = re.compile(r"(-?)\$?([0-9][0-9,]{0,11}(?:\.[0-9]{1,4})?)")
_KNOWN_SKILLS = {name.casefold(): name for edition in EDITIONS.values() for name in edition.skills}
_EDITIONS = {name.casefold(): each.key for each in EDITIONS.values() for name in (each.key, each.title)}
_READERS = {"edges": read_feature, "hindrances": read_hindrance, "powers": read_power}
_LONGEST_ITEM = 25_000
# The field that each label fills, and the least and the most that it takes.
_FIGURES = {
    "pace": (0, 999),
    "parry": (-999, 999),
    "toughness": (-999, 999),
    "charisma": (-999, 999),
    "size": (-99, 99),
    "bennies": (0, 99),
    "power_points": (0, 999),
    "experience": (0, 999),
    "advances": (0, 999),
}


class Draft:
    """All that one block has said so far."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.attributes: dict[str, TraitDie | None] = {}
        self.figures: dict[str, int | None] = {}
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.natural_weapons: list[Weapon] = []
        self.notes: list[str] = []
        self.unread: list[str] = []

    def keep(self, text: str) -> None:
        if any(map(str.isalnum, text := plain(unwrapped(text), len(text)).strip(",;| "))):
            self.unread.append(text)

    def read(self, section: Section) -> None:
        key, label, text = section
        if key == "notes":
            heading = [] if label.casefold().startswith(("notes", "description")) else [label]
            self.notes += [" ".join([*heading, text.strip()])]
        elif key == "abilities":
            self._abilities(text)
        elif key in _FIGURES:
            self._figure(key, label, text.strip())
        elif key in ("attributes", "skills", "gear", *_READERS):
            self._list(key, text)
        elif key == "unread":
            for paragraph in text.split("\n\n"):
                self.keep(paragraph)
        elif not self._field(key, unwrapped(text).strip(";,| ")):
            self.keep(f"{label} {text}")

    def read_marks(self, text: str) -> str:
        """Takes the words that make it a Wild Card or an Extra out of a heading."""
        for pattern, wild_card in ((WILD_CARD, True), (EXTRA, False)):
            text, marks = pattern.subn("", text)
            if marks:
                self.fields["wild_card"] = wild_card
        return text.strip()

    def _field(self, key: str, text: str) -> bool:
        if key in self.fields:
            return False
        if key == "race":
            self.fields[key] = read_feature(text)
        elif key == "concept" and len(text) <= LONGEST_NAME + 2:
            self.fields[key] = name_of(text)
        elif key == "edition" and text.casefold() in _EDITIONS:
            self.fields[key] = _EDITIONS[text.casefold()]
        elif key == "role" and text.casefold() == PLAYER.casefold():
            self.fields["npc"] = False
        elif key == "money" and (found := _MONEY.fullmatch(text)):
            self.fields[key] = float(found[1] + found[2].replace(",", ""))
        else:
            return not key and not self.read_marks(text)
        return True

    def _figure(self, key: str, label: str, text: str) -> None:
        """Whatever follows the figure may be a setting's own stats."""
        first, *others = re.split(r"[;|]|,(?![^()]{0,200}\))|\n(?=[A-Z\n])", text)
        first = unwrapped(first)
        found, (least, most) = _FIGURE.match(first), _FIGURES[key]
        if key in self.figures:
            self.keep(f"{label} {first}")
        elif found and least <= number(found[1]) <= most:
            self.figures[key] = number(found[1])
            if found[2] and key == "toughness":
                self.figures["armor"] = int(found[2])
            rest = first[found.end() if key == "toughness" else found.end(1) :].strip(' ."″”')
            if rest and not self._stat(rest):
                self.keep(f"{label} {first}")
        elif first and NOTHING.fullmatch(first) and key not in ("parry", "toughness"):
            self.figures[key] = 0 if key == "pace" else None
        else:
            self.keep(f"{label} {first}")
        unread = [other for other in map(unwrapped, others) if not self._stat(other.rstrip("."))]
        self.keep("; ".join(filter(None, unread)))

    def _stat(self, text: str) -> bool:
        if found := _STAT.fullmatch(text):
            self.lists["stats"].append(Stat(name=name_of(found[1]), base=number(found[2])))
        return bool(found)

    def _list(self, key: str, text: str) -> None:
        text, rest = list_and_rest(text)
        self.keep(rest)
        if key == "attributes":
            self._attributes(text)
            return
        for entry in {"skills": items_of, "gear": gear_entries}.get(key, described_entries)(text):
            name = plain(entry).partition("(")[0].partition("[")[0]
            if len(entry) > _LONGEST_ITEM or len(name) > LONGEST_NAME + 8:
                self.keep(entry)
            elif key == "skills":
                self._skills(entry)
            elif key == "gear":
                self._item(entry)
            else:
                self.lists[key].append(_READERS[key](entry))

    def _attributes(self, text: str) -> None:
        def take(found: re.Match[str]) -> str:
            name = next(name for name in ATTRIBUTES if name[:3] == found[1][:3].casefold())
            if name in self.attributes:
                return found[0]
            try:
                self.attributes[name] = TraitDie.read(found[2]) if found[2] else None
            except SimplexError:
                return found[0]
            if found[3]:
                self.fields["animal"] = True
            return ","

        for rest in items_of(_ATTRIBUTE.sub(take, text)):
            self.keep(rest)

    def _skills(self, text: str) -> None:
        """Usually one, but commas do get lost."""
        at = 0
        while found := _SKILL.match(text, at):
            at = found.end()
            name, linked = name_of(found[1] + (found[3] or "")), attribute_named(found[4] or "")
            try:
                die = TraitDie.read(found[2])
            except SimplexError:
                self.keep(found[0])
                continue
            if attribute_named(name) or not name or (found[4] and not linked):
                self.keep(found[0])
            if (
                name
                and not attribute_named(name)
                and name.casefold().strip("()") not in ("unskilled", "untrained")
            ):
                self.lists["skills"].append(
                    Skill(name=_KNOWN_SKILLS.get(name.casefold(), name), die=die, attribute=linked)
                )
        self.keep(text[at:])

    def _item(self, text: str) -> None:
        item, doubtful = read_item(text)
        self.lists[{Weapon: "weapons", Armor: "armor", Item: "gear"}[type(item)]].append(item)
        if doubtful:
            self.keep(text)

    def _abilities(self, text: str) -> None:
        entries, rest = abilities_and_rest(text)
        self.keep(rest)
        for entry in entries:
            if not (ability := read_ability(entry)):
                self.keep(entry)
                continue
            self.lists["abilities"].append(ability)
            if weapon := natural_weapon(entry):
                self.natural_weapons.append(weapon)
