"""Reading the text under each label of a stat block."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from simplex.errors import SimplexError
from simplex.games.savage_worlds.character import Armor, Feature, Hindrance, Skill, Stat, Weapon
from simplex.games.savage_worlds.editions import ATTRIBUTES, EDITIONS
from simplex.games.savage_worlds.exchange.blocks import ATTRIBUTE, EXTRA, WILD_CARD
from simplex.games.savage_worlds.exchange.details import (
    DAMAGE,
    detail,
    read_item,
    read_power,
    read_weapon,
    split_effects,
)
from simplex.games.savage_worlds.exchange.sections import Section
from simplex.games.savage_worlds.exchange.text import (
    BULLET,
    LONGEST_NAME,
    NOTHING,
    NUMBER,
    items_of,
    last_bracket,
    name_of,
    number,
    outside_brackets,
    plain,
    split_outside_brackets,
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
_SEVERITY = re.compile(r"\b(major|minor)\b|^([Mm])$", re.IGNORECASE)
_MONEY = re.compile(r"(-?)\$?([0-9][0-9,]{0,11}(?:\.[0-9]{1,4})?)")
_LIST_END = re.compile(r"[()\[\]]|(?<!Imp)\.\n(?![•\n]*•)|(?<![,;:\n-])\n\n(?=[A-Z])")
_LINE_END = re.compile(r"[()\[\]]|\n(?![a-z(])")
_ABILITY_START = re.compile(
    r"(?:^|(?<=[.!?)\"″”0-9]\n)|(?<=\n\n))(?=[A-Z][^.:\n]{0,50}(?::|(?<=[0-9])$))", re.MULTILINE
)
_NAME_END = re.compile(r"[()\[\]:]|\.(?: |$)| [—–-] ")
_ATTACK = re.compile(rf"(?:damage:? )?{DAMAGE}(?: damage)?(?=$|[.,;(]| \(| AP)", re.IGNORECASE)
_KNOWN_SKILLS = {name.casefold(): name for edition in EDITIONS.values() for name in edition.skills}
_EDITIONS = {name.casefold(): each.key for each in EDITIONS.values() for name in (each.key, each.title)}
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
            self._abilities(text.strip())
        elif key in _FIGURES:
            self._figure(key, label, text.strip())
        elif key in ("attributes", "skills", "hindrances", "edges", "powers", "gear"):
            self._list(key, text.strip(), upright=text.lstrip(" ").startswith("\n"))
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
            self.fields[key] = _feature(text)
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

    def _list(self, key: str, text: str, upright: bool) -> None:
        """An `upright` list starts below its label, and if it has no commas, each line is an entry."""
        if end := next(outside_brackets(_LIST_END, text), None):
            self.keep(text[end.end() :])
            text = text[: end.start()]
        if upright and BULLET not in text and len(items_of(text)) == 1:
            text = ";".join(split_outside_brackets(_LINE_END, text))
        text = unwrapped(text)
        if key == "attributes":
            self._attributes(text)
            return
        # A bulleted list has a bullet for each entry, and commas within them.
        bulleted = text.startswith(BULLET) and key in ("powers", "edges", "hindrances")
        items = [each.strip(". ") for each in text.split(BULLET)[1:]] if bulleted else items_of(text)
        for item in _with_loose_details(items) if key == "gear" else filter(None, items):
            if bulleted and ": " in item and "(" not in item.partition(": ")[0]:
                item = "{} (Note: {})".format(*item.split(": ", 1))
            if (
                len(item) > _LONGEST_ITEM
                or len(plain(item).partition("(")[0].partition("[")[0]) > LONGEST_NAME + 8
            ):
                self.keep(item)
            elif key == "skills":
                self._skills(item)
            elif key == "gear":
                self._item(item)
            else:
                self.lists[key].append(
                    {"edges": _feature, "hindrances": _hindrance, "powers": read_power}[key](item)
                )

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
        self.lists[
            "weapons" if isinstance(item, Weapon) else "armor" if isinstance(item, Armor) else "gear"
        ].append(item)
        if doubtful:
            self.keep(text)

    def _abilities(self, text: str) -> None:
        if BULLET in text:
            text, _, after = _before_trailing_prose(text)
            self.keep(after)
            entries = text.split(BULLET)
        elif ":" in text:
            entries = _ABILITY_START.split(text)
        else:
            entries = items_of(text.replace("\n", ",") if "," not in text else unwrapped(text))
        for entry in map(unwrapped, entries):
            if not NOTHING.fullmatch(entry):
                self._ability(entry)

    def _ability(self, text: str) -> None:
        body, effects = split_effects(text)
        end = next(outside_brackets(_NAME_END, body), None)
        name, note = (body[: end.start()].strip(), body[end.end() :].strip()) if end else (body, "")
        if not name or len(name) > LONGEST_NAME + 2 or len(note) > 20_000:
            self.keep(text)
            return
        if name.casefold() in ("armor", "armour", "size") and (found := re.match(NUMBER, note)):
            name, note = f"{name} {found[0]}", note[found.end() :].strip("., ")
        self.lists["abilities"].append(Feature(name=name_of(name), note=plain(note), effects=effects))
        attacker, details = (name, note) if _ATTACK.match(note) else last_bracket(name)
        if found := _ATTACK.match(details):
            details = f"{found[0]}, {re.sub(r'[()]', ',', details[found.end() :].partition('.')[0])}"
            if weapon := read_weapon(attacker, details, natural=True):
                self.natural_weapons.append(replace(weapon, note=""))


def _before_trailing_prose(text: str) -> tuple[str, str, str]:
    """The last bullet ends at a blank line, unless its sentence is still running."""
    found = re.compile(r"(?<![,:\n-])\n\n+(?=[^\na-z])").search(text, text.rindex(BULLET))
    return (text[: found.start()], found[0], text[found.end() :]) if found else (text, "", "")


def _with_loose_details(items: list[str]) -> list[str]:
    """Without brackets, "Pistol: 12/24/48, 2d6, AP 1" was split at its commas."""
    groups: list[list[str]] = []
    for item in items:
        if groups and detail(item) and not groups[-1][0].endswith(")"):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [", ".join(group) for group in groups]


def _feature(text: str) -> Feature:
    text, effects = split_effects(text)
    name, inside = last_bracket(text)
    if not inside.startswith("Note: "):
        name, inside = (text, "") if len(text) <= LONGEST_NAME + 2 else (name, inside)
    return Feature(name=name_of(name), note=plain(inside.removeprefix("Note: ")), effects=effects)


def _hindrance(text: str) -> Hindrance:
    text, effects = split_effects(text)
    name, inside = last_bracket(text)
    severity = _SEVERITY.search(inside)
    major = bool(severity and (severity[2] == "M" or (severity[1] or "").casefold() == "major"))
    note = _SEVERITY.sub("", inside, 1).strip(" ,;:—–-").removeprefix("Note: ")
    return Hindrance(name=name_of(name), note=plain(note), major=major, effects=effects)
