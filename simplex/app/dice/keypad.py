"""Composes a roll without the keyboard."""

import re
from functools import cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from simplex.app.actions import action, tap
from simplex.app.kit.controls import html
from simplex.app.kit.icons import icon
from simplex.app.kit.rolls import shape
from simplex.app.state import State

_DICE = (4, 6, 8, 10, 12, 20)
_LAYERS = (
    "7 8 9 + ! back  4 5 6 - >= clear  1 2 3 0 d more",
    "kh kl ro r cs back  ( ) * / x clear  d% dF s t !! more",
)
_NAMES = {
    "+": "plus", "-": "minus", "*": "times", "/": "divided by", "(": "open bracket", ")": "close bracket",
    "back": "Delete", "clear": "Clear", "more": "Other keys",
}  # fmt: skip
_FACES: dict[str, h.Node] = {
    "-": "−", "*": "×", "/": "÷", ">=": "≥", "back": icon("delete"), "clear": "C", "more": icon("ellipsis"),
}  # fmt: skip
_CAPTIONS = {
    "!": "explode", "!!": "ace", ">=": "target", "kh": "highest", "kl": "lowest", "ro": "once", "r": "reroll",
    "cs": "count", "x": "repeat", "s": "trait", "t": "target",
}  # fmt: skip


class Composing(NamedTuple):
    text: str = ""
    last: str = ""  # "die" after a die's key, "roll" after a roll
    layer: int = 0


def _without_target(text: str) -> tuple[str, str]:
    """More dice and their modifiers go before a target, which must end the roll."""
    found = re.fullmatch(r"(?:\(([^()]*!)\)|(.+(?<![!sro])))(>=\d+)", text)
    return (found[1] or found[2], found[3]) if found else (text, "")


def _with_target(text: str, target: str) -> str:
    # Straight after an explosion, it would be read as the faces that explode.
    return f"({text}){target}" if target and text.endswith("!") else text + target


@action
def press_die(state: State, sides: int) -> State:
    composing = state.view(Composing)
    text, target = ("", "") if composing.last == "roll" else _without_target(composing.text.rstrip())
    same = re.search(rf"(?:^|(?<=[-+(]))(\d{{0,6}})d{sides}$", text)
    if same:
        text = f"{text[: same.start()]}{int(same[1] or 1) + 1}d{sides}"
    elif re.search(r"(?:^|[-+*/(,x])\d*$", text) and not target:
        text += f"d{sides}"
    else:
        text += f"+d{sides}"
    return state.showing(composing._replace(text=text + target, last="" if target else "die"))


@action
def press(state: State, key: str) -> State:
    text, last, layer = state.view(Composing)
    if key == "more":
        return state.showing(Composing(text, last, 1 - layer))
    if key in ("back", "clear"):
        return state.showing(Composing(text[:-1] if key == "back" else "", "", layer))
    if key == ">=":
        return state.showing(Composing(_with_target(text, key)))
    roll, target = _without_target(text)
    if key[0] == "!" and (dice := re.fullmatch(r"(.*d\d+)((?:[-+]\d+)*)", roll)):
        return state.showing(Composing(_with_target(dice[1] + key + dice[2], target)))
    if key[0].isdigit() or key[0] in "ds(":  # it begins a term
        text = "" if last == "roll" else f"{text}+" if last == "die" else text
    return state.showing(Composing(text + key))


@cache
def keypad(layer: int) -> Markup:
    dice = (
        h.button(".die-key", tap(press_die, sides), type="button", aria_label=f"d{sides}")[shape(sides)]
        for sides in _DICE
    )
    keys = (
        h.button(tap(press, key), class_={"digit": key.isdigit()}, type="button", aria_label=_NAMES.get(key))[
            _FACES.get(key, key), key in _CAPTIONS and h.small[_CAPTIONS[key]]
        ]
        for key in _LAYERS[layer].split()
    )
    return html(h.div(".keypad", role="group", aria_label="Keypad")[dice, keys])
