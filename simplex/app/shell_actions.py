"""Actions that belong to no one screen: going places, notices, undo, and news from the browser."""

from importlib import import_module
from typing import Any, cast

from simplex.app.actions import action
from simplex.app.state import Notice, State
from simplex.errors import SimplexError
from simplex.saves.sharing import SHARE_ROUTE
from simplex.saves.storage.undo import Direction


@action
def close_tray(state: State) -> State:
    return state._replace(tray=None)


@action
def close_notice(state: State) -> State:
    return state._replace(notice=None)


@action
def fade_notice(state: State) -> State:
    return close_notice(state)


@action
def notify(state: State, text: str) -> State:
    return state.notify(text)


@action
def refuse(state: State, text: str) -> State:
    return state._replace(notice=Notice(text, bad=True))


@action
def go(state: State, address: str) -> State:
    if address.startswith(SHARE_ROUTE):  # the character is in the address itself
        state = state.at("#/characters")
        try:
            return cast(State, import_module("simplex.app.sharing.preview").read_text(state, "", address))
        except SimplexError as error:
            return refuse(state, str(error))
    return state.at(address)


@action
def ask_browser(state: State, what: str, *details: object) -> State:
    return state.request(what, *details)


@action
def undo_or_redo(state: State, direction: Direction) -> State:
    label, stored = state.records.store.reverse(direction)
    done, offer = ("Undone", "redo") if direction == "undo" else ("Redone", "undo")
    text = f"{done}: {label}" if stored else f"{done}, but not saved: {label}"
    return state._replace(notice=Notice(text, offer=offer), tray=None)


@action
def set_device_fact(state: State, fact: str, value: Any) -> State:
    state = state._replace(device=state.device._replace(**{fact: value}))
    return state.notify("Ready to use offline") if fact == "newly_offline" and not state.notice else state


@action
def refresh(state: State) -> State:
    state.records.store.refresh()
    state.records.store.flush()
    return state
