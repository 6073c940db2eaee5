"""Puts a frame on the page."""

from typing import Any

from pyodide.ffi import to_js
from pyscript import document, window

from simplex.app.app import Frame
from simplex.browser.dialog import Dialog
from simplex.browser.history import History
from simplex.saves.sharing import SHARE_ROUTE

_MEASURED = ("dialog", "screen")  # drawn first, since measuring is free while the rest is unchanged
_NEW_WITH_A_SCREEN = ("screen", "dock", "pinned", "aside")  # setting them outright is faster than a morph


class Page:
    def __init__(self) -> None:
        self.history = History()
        self.dialog = Dialog()
        self._shown: dict[str, str] = {}
        self._facts: dict[str, object] = {"address": "#/dice"}  # the page holds Dice ready-drawn
        self._title_unfocused = False
        # Each lookup in JavaScript makes a proxy, so what every tap needs is looked up once.
        self._paint_region, self._enter = window.simplex.paint, window.simplex.enter
        self._screen = document.getElementById("screen")

    def _changed(self, fact: str, value: object) -> bool:
        changed = self._facts.get(fact) != value
        self._facts[fact] = value
        return changed

    def show(self, frame: Frame, typing_in: Any = None) -> None:
        """If a dialog has opened or closed, `update_focus` must follow after the next frame."""
        page = frame.page
        first = not self._shown
        is_new_screen = self._changed("address", frame.address)
        moved = is_new_screen and not first
        opened = self._changed("dialog", page.dialog)
        # Writing the history makes the browser lay out the page, which is free only before it has changed.
        if moved or first or opened or (page.dialog and window.location.hash.startswith(SHARE_ROUTE)):
            self.history.show(frame.address, page.dialog)
        fresh = {
            id: self._paint(id, page.regions[id], typing_in, is_new_screen and id in _NEW_WITH_A_SCREEN)
            for id in dict.fromkeys((*_MEASURED, *page.regions))
            if self._shown.get(id) != page.regions[id]
        }
        if self._changed("game", page.game):
            document.documentElement.setAttribute("data-game", page.game)
        if self._changed("sound", page.sound):
            document.documentElement.setAttribute("data-sound", page.sound)
        if self._changed("title", page.title):  # any sooner, it would rename the history's previous entry
            document.title = f"{page.title} · Simplex"
        if moved or (fresh.get("screen") and not first):
            self._enter(self._screen)
        self._title_unfocused |= moved
        self.dialog.show(page.dialog, fresh.get("dialog", False))
        # On an inert page a notice is not read out, and no field takes the focus.
        urgent = page.regions["notice"] or any(name == "focus" for name, *_ in frame.requests)
        if urgent or (moved and not self.dialog.is_inertness_due):
            self.update_focus()

    def _paint(self, id: str, html: str, typing_in: Any, outright: bool) -> bool:
        """Returns whether the region is mostly new and scrolled to its top."""
        self._shown[id] = html
        # Pyodide hands a text over a character at a time, and bytes all at once.
        return bool(self._paint_region(id, to_js(html.encode(errors="replace")), typing_in, outright))

    def update_focus(self) -> None:
        self.dialog.update_page_behind()
        if self._title_unfocused and not self._facts["dialog"]:
            document.getElementById("title").focus()
        self._title_unfocused = False
