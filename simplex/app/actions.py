"""Ties elements to actions. The page carries only an action's name and its arguments, as JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

from simplex.app.state import Dialog, State
from simplex.core.json_text import compact

Args = TypeVarTuple("Args")
F = TypeVar("F", bound=Callable[..., Any])
Attributes = dict[str, str]
Call = list[Any]

ACTIONS: dict[str, Callable[..., Any]] = {}
# The player did not cause these actions, so her messages stay, and she can still take back her last die.
QUIET = (
    "shell_actions.set_device_fact",
    "shell_actions.refresh",
    "shell_actions.fade_notice",
    "kit.layout.draw_part",
    "kit.layout.show_more",
    "more.recovery.purge",
    "live.link.catch_up",
    "live.connecting.wake",
)
_NAMES: dict[Callable[..., Any], str] = {}


def action(function: F) -> F:
    """Lets the page call this with the state. It returns the next state, or draws a dialog for `opens`."""
    name = f"{function.__module__.removeprefix('simplex.app.')}.{function.__name__}"
    ACTIONS[name] = function
    _NAMES[function] = name
    return function


def name_of_action(function: Callable[..., Any]) -> str:
    return _NAMES[function]


def call_of(function: Callable[..., State], *args: object) -> Call:
    """An action with its first arguments, as data. A shared editor adds the last argument and runs it."""
    return [_NAMES[function], *args]


def tap(function: Callable[[State, *Args], State], *args: *Args) -> Attributes:
    """The attributes of a control that calls this action with these arguments."""
    return {"data-click": compact([_NAMES[function], *args])}


def opens(dialog: Callable[[State, *Args], Dialog], *args: *Args) -> Attributes:
    """The attributes of a control that opens this dialog."""
    return {**on("click", open_dialog, _NAMES[dialog], *args), "aria-haspopup": "dialog"}


def on(event: str, function: Callable[..., State], *args: object) -> Attributes:
    """For `input`, `change` and `submit`. The text, file or form's fields come as the last argument."""
    return {f"data-{event}": compact([_NAMES[function], *args])}


@dataclass(frozen=True)
class _Opened:
    """A dialog with its arguments. It equals the same one opened again, so its lists keep their length."""

    dialog: Callable[..., Dialog]
    args: tuple[Any, ...]

    def __call__(self, state: State) -> Dialog:
        return self.dialog(state, *self.args)


def with_dialog(state: State, dialog: Callable[[State, *Args], Dialog], *args: *Args) -> State:
    return state._replace(dialog=_Opened(dialog, args))


@action
def open_dialog(state: State, name: str, *args: Any) -> State:
    return with_dialog(state, ACTIONS[name], *args)


@action
def close_dialog(state: State) -> State:
    return state.closed()
