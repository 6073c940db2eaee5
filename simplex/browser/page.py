"""Puts a frame on the page."""

from typing import Any

from pyscript import document, window

from simplex.app.app import Frame
from simplex.browser.history import History
from simplex.saves.share_route import SHARE_ROUTE


class Page:
    def __init__(self) -> None:
        self.history = History()
        self._shown: dict[str, str] = {}
        self._facts: dict[str, object] = {}
        self._dialog = document.getElementById("dialog")

    def _changed(self, fact: str, value: object) -> bool:
        changed = self._facts.get(fact) != value
        self._facts[fact] = value
        return changed

    def show(self, frame: Frame, typing_in: Any = None) -> None:
        page = frame.page
        first = not self._shown
        moved = self._changed("address", frame.address) and not first
        # The dialog leads: its loss of focus lays the page out, which is free while the rest is unchanged.
        for id in sorted(page.regions, key="dialog".__ne__):
            if self._shown.get(id) != (html := page.regions[id]):
                self._shown[id] = html
                # A new screen shares nothing with the old one, and setting it outright is faster.
                window.simplex.paint(
                    id, str(html), typing_in, moved and id in ("screen", "dock", "pinned", "aside")
                )
        if self._changed("game", page.game):
            document.documentElement.setAttribute("data-game", page.game)
        if self._changed("title", page.title):
            document.title = f"{page.title} · Simplex"
        opened = self._changed("dialog", page.dialog)
        if opened and not page.dialog:
            self._dialog.close()
        if moved or first or opened or (page.dialog and window.location.hash.startswith(SHARE_ROUTE)):
            self.history.show(frame.address, page.dialog)
        if moved:
            window.simplex.enter(0)
            document.getElementById("title").focus()
        if page.dialog:
            if opened:  # not whenever it is shut: Escape shuts it just before we hear of that
                self._dialog.showModal()
            self._focus_dialog()

    def _focus_dialog(self) -> None:
        title = document.getElementById("dialog-title")
        if (
            not self._dialog.contains(document.activeElement)
            or self._facts.get("opened") != title.textContent
        ):
            (self._dialog.querySelector("[autofocus]") or title).focus()
            self._facts["opened"] = title.textContent
