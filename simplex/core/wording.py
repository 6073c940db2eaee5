"""Fills in the sentences of `simplex.english`.

`{name}` stands for a value. `[one|another]` gives the first alternative whose values are all there, or else
nothing, which is how a sentence stays whole when a value is absent or withheld from a player.

A colon says how to write the value: `number`, `signed`, `lower`, or `if` for a value that only has to be
true. For a list, give its separator in quotes. For a count, give the noun, such as `wound` or `a raise`.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from simplex.english import BUTTONS, SENTENCES

FIELD = re.compile(r"\{(\w+)(?::([^}]*))?\}")
CHOICE = re.compile(r"\[([^\]]*)\]")


def _is_there(value: object) -> bool:
    return value is not None and value is not False and value not in ("", ())


def _written(value: object, how: str) -> str:
    if how == "if":
        return ""
    if isinstance(value, tuple):
        return (how.strip("'") or ", ").join(filter(None, map(str, value)))
    if not isinstance(value, int):
        return str(value).lower() if how == "lower" else str(value)
    digits = (f"{value:+}" if how == "signed" else str(value)).replace("-", "−")
    if how in ("number", "signed"):
        return digits
    noun = how.removeprefix("a ")
    if abs(value) != 1:
        return f"{digits} {noun}s"
    return f"a {noun}" if how.startswith("a ") else f"{digits} {noun}"


class _Phrase(NamedTuple):
    """Words with values among them."""

    start: str
    fields: list[tuple[str, str, str]]  # each value's name, how to write it, and the words that follow it


def _phrase(text: str) -> _Phrase:
    start, *rest = (each or "" for each in FIELD.split(text))
    return _Phrase(start, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True)))


@cache
def _parts(template: str) -> list[_Phrase | list[_Phrase]]:
    """A list holds the alternatives of one pair of brackets."""
    return [
        [*map(_phrase, text.split("|"))] if at % 2 else _phrase(text)
        for at, text in enumerate(CHOICE.split(template))
        if text
    ]


def _chosen(alternatives: list[_Phrase], values: Mapping[str, object]) -> _Phrase:
    for each in alternatives:
        if all(_is_there(values.get(name)) for name, _, _ in each.fields):
            return each
    return _Phrase("", [])


def _fill_in(template: str, values: Mapping[str, object]) -> str:
    text = ""
    for part in _parts(template):
        start, fields = _chosen(part, values) if isinstance(part, list) else part
        text += start
        for name, how, following in fields:
            text += _written(values[name], how) + following
    return text


def sentence_for(kind: str, values: Mapping[str, object]) -> str:
    return _fill_in(SENTENCES[kind], values)


class ButtonText(NamedTuple):
    label: str
    note: str


def button_text(kind: str, /, **values: object) -> ButtonText:
    label, note = BUTTONS[kind]
    return ButtonText(_fill_in(label, values), _fill_in(note, values))
