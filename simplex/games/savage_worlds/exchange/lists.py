"""Where each entry of a stat block's list ends, and the list itself."""

import re

from simplex.games.savage_worlds.exchange.brackets import items_of, outside_brackets, split_outside_brackets
from simplex.games.savage_worlds.exchange.details import detail
from simplex.games.savage_worlds.exchange.text import BULLET, NOTHING, unwrapped

_LIST_END = re.compile(r"[()\[\]]|(?<!Imp)\.\n(?![•\n]*•)|(?<![,;:\n-])\n\n(?=[A-Z])")
_LINE_END = re.compile(r"[()\[\]]|\n(?![a-z(])")
_ABILITY_START = re.compile(
    r"(?:^|(?<=[.!?)\"″”0-9]\n)|(?<=\n\n))(?=[A-Z][^.:\n]{0,50}(?::|(?<=[0-9])$))", re.MULTILINE
)
# The last bullet ends at a blank line, unless its sentence is still running.
_LAST_BULLET_END = re.compile(r"(?<![,:\n-])\n\n+(?=[^\na-z])")


def list_and_rest(text: str) -> tuple[str, str]:
    """The list in one line, and any prose after it."""
    upright = text.lstrip(" ").startswith("\n")  # it starts below its label
    text, rest = text.strip(), ""
    if end := next(outside_brackets(_LIST_END, text), None):
        text, rest = text[: end.start()], text[end.end() :]
    if upright and BULLET not in text and len(items_of(text)) == 1:
        text = ";".join(split_outside_brackets(_LINE_END, text))
    return unwrapped(text), rest


def described_entries(text: str) -> list[str]:
    """A bulleted list has a bullet for each entry, and commas within them."""
    if not text.startswith(BULLET):
        return items_of(text)
    entries = filter(None, (each.strip(". ") for each in text.split(BULLET)))
    return [re.sub(r"^([^(]*?): (.*)", r"\1 (Note: \2)", entry) for entry in entries]


def gear_entries(text: str) -> list[str]:
    """Without brackets, "Pistol: 12/24/48, 2d6, AP 1" has commas of its own."""
    groups: list[list[str]] = []
    for item in items_of(text):
        if groups and detail(item) and not groups[-1][0].endswith(")"):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [", ".join(group) for group in groups]


def abilities_and_rest(text: str) -> tuple[list[str], str]:
    text, rest = text.strip(), ""
    if BULLET in text:
        if end := _LAST_BULLET_END.search(text, text.rindex(BULLET)):
            text, rest = text[: end.start()], text[end.end() :]
        entries = text.split(BULLET)
    elif ":" in text:
        entries = _ABILITY_START.split(text)
    else:
        entries = items_of(text.replace("\n", ",") if "," not in text else unwrapped(text))
    return [entry for entry in map(unwrapped, entries) if not NOTHING.fullmatch(entry)], rest
