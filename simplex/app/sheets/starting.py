"""Shortcuts through any game's creation: starting from an archetype, and having the rest spent."""

from collections.abc import Callable, Sequence
from typing import Any

from simplex.app import tags as h
from simplex.app.actions import Attributes
from simplex.app.kit.controls import button
from simplex.app.kit.layout import menu_row
from simplex.app.sheets.picker import Picker, picks
from simplex.content.pack import Entry


def archetype_picker(
    game: str, entries: Callable[[Any], Sequence[Entry]], start: Callable[[Any, Entry], Any]
) -> Picker:
    """Both functions take a build, and `start` gives the new one."""
    return Picker(
        key=f"{game}/archetype",
        title="Archetypes",
        noun="archetype",
        kind="archetype",
        entries=entries,
        about=lambda _, entry: entry.summary,
        take=lambda build, entry, _: start(build, entry),
        closes=True,
    )


def archetype_row(address: str, picker: Picker, note: str) -> h.Node:
    """`note` says what an archetype replaces."""
    return menu_row("Start from an archetype", picks(address, picker), "users", note)


def finish_button(does: Attributes) -> h.Node:
    return button("Finish it for me", does, "", "sparkles")
