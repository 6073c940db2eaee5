"""Ties elements to actions. The page carries only an action's name and its arguments, as JSON."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from simplex.app.state import Dialog, Notice, State
from simplex.errors import SimplexError
from simplex.saves.json_text import compact
from simplex.saves.undo import Direction

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
Attributes = dict[str, str]

ACTIONS: dict[str, Callable[..., Any]] = {}
_NAMES: dict[Callable[..., Any], str] = {}


def action(function: F) -> F:
    """Lets the page call this with the state. It returns the next state, or draws a dialog for `opens`."""
    name = f"{function.__module__.removeprefix('simplex.app.')}.{function.__name__}"
    ACTIONS[name] = function
    _NAMES[function] = name
    return function


def name_of_action(function: Callable[..., Any]) -> str:
    return _NAMES[function]


def tap(function: Callable[Concatenate[State, P], State], *args: P.args, **_: P.kwargs) -> Attributes:
    return {"data-click": compact([_NAMES[function], *args])}


def opens(dialog: Callable[Concatenate[State, P], Dialog], *args: P.args, **_: P.kwargs) -> Attributes:
    return {**tap(open_dialog, _NAMES[dialog], *args), "aria-haspopup": "dialog"}


def on(event: str, function: Callable[..., State], *args: object) -> Attributes:
    """For `input`, `change` and `submit`. The text, file or form's fields come as the last argument."""
    return {f"data-{event}": compact([_NAMES[function], *args])}


def with_dialog(
    state: State, dialog: Callable[Concatenate[State, P], Dialog], *args: P.args, **_: P.kwargs
) -> State:
    return replace(state, dialog=lambda later: dialog(later, *args, **_))


@action
def open_dialog(state: State, name: str, *args: Any) -> State:
    return with_dialog(state, ACTIONS[name], *args)


@action
def close_dialog(state: State) -> State:
    return state.closed()


@action
def close_tray(state: State) -> State:
    return replace(state, tray=None)


@action
def close_notice(state: State) -> State:
    return replace(state, notice=None)


@action
def fade_notice(state: State) -> State:
    return close_notice(state)


@action
def tell(state: State, text: str) -> State:
    return state.telling(text)


@action
def refuse(state: State, text: str) -> State:
    return replace(state, notice=Notice(text, bad=True))


@action
def go(state: State, address: str) -> State:
    if address.startswith("#/share/"):  # the character is in the address itself
        state = state.at("#/characters")
        try:
            return cast(State, import_module("simplex.app.characters.preview").read_text(state, "", address))
        except SimplexError as error:
            return refuse(state, str(error))
    return state.at(address)


@action
def ask(state: State, effect: str, *details: object) -> State:
    return state.asking(effect, *details)


@action
def reverse(state: State, direction: Direction) -> State:
    label = state.shelf.store.reverse(direction)
    done, offer = ("Undone", "redo") if direction == "undo" else ("Redone", "undo")
    return replace(state, notice=Notice(f"{done}: {label}", offer=offer), tray=None)


@action
def learn(state: State, fact: str, value: Any) -> State:
    state = replace(state, device=state.device._replace(**{fact: value}))
    return state.telling("Ready to use offline") if fact == "newly_offline" and not state.notice else state


@action
def refresh(state: State) -> State:
    state.shelf.store.refresh()
    state.shelf.store.flush()
    return state
