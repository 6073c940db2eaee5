"""The one dialog. It appears and goes at once, but takes and frees the page only after that frame.

The browser restyles all that turns inert or back, which is as slow as the tap. `showModal` could not wait.
"""

from typing import Any

from pyscript import document, window


class Dialog:
    def __init__(self) -> None:
        self._element = document.getElementById("dialog")
        self._behind = document.getElementById("app")
        self._open = self._inert = self._is_new = False
        self._opener: Any = None
        self._title: str | None = None

    @property
    def unsettled(self) -> bool:
        return self._inert != self._open

    def show(self, wanted: bool, fresh: bool) -> None:
        """Whenever its content has been drawn. It is `fresh` if that is at its top and mostly new."""
        if wanted != self._open:
            self._element.open = self._open = wanted
            self._title = None
        if not wanted:
            return
        field = self._element.querySelector("[autofocus]")
        if fresh and not field:
            window.simplex.enter(self._element.querySelector(".dialog-body"))
        if self._title != (title := document.getElementById("dialog-title").textContent):
            self._title, self._is_new = title, True
        if self._inert or field:  # a phone raises its keyboard only during a tap
            self.settle()

    def settle(self) -> None:
        if self.unsettled:
            if self._open:
                self._opener = document.activeElement
            self._behind.inert = self._inert = self._open
            if not self._open:
                self._opener.focus(preventScroll=True)
        if self._open and (self._is_new or not self._element.contains(document.activeElement)):
            (self._element.querySelector("[autofocus]") or document.getElementById("dialog-title")).focus()
            self._is_new = False
