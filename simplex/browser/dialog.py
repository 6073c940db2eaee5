"""The one dialog. It appears and goes at once, but takes and frees the page only after that frame.

The browser restyles all that turns inert or back, which is as slow as the tap. `showModal` could not wait.
"""

from typing import Any

from pyscript import document


class Dialog:
    def __init__(self) -> None:
        self._element = document.getElementById("dialog")
        self._behind = document.getElementById("app")
        self._open = self._inert = False
        self._opener: Any = None
        self._title = ""

    @property
    def unsettled(self) -> bool:
        return self._inert != self._open

    def show(self, wanted: bool) -> None:
        """Whenever its content has been drawn."""
        if wanted != self._open:
            self._element.open = self._open = wanted
        # A phone raises its keyboard only during a tap.
        if wanted and (self._inert or self._element.querySelector("[autofocus]")):
            self.settle()

    def settle(self) -> None:
        if self.unsettled:
            if self._open:
                self._opener = document.activeElement
            self._behind.inert = self._inert = self._open
            if not self._open:
                self._opener.focus(preventScroll=True)
        if self._open:
            self._focus()

    def _focus(self) -> None:
        title = document.getElementById("dialog-title")
        if not self._element.contains(document.activeElement) or self._title != title.textContent:
            (self._element.querySelector("[autofocus]") or title).focus()
            self._title = title.textContent
