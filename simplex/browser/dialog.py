"""The one dialog. It appears and goes at once, but takes and frees the page only after that frame.

The browser restyles and repaints all that lies behind a modal dialog, which is as slow as the tap itself.
"""

from pyscript import document


class Dialog:
    def __init__(self) -> None:
        self.element = document.getElementById("dialog")
        self._wanted = self._modal = False
        self._title = ""

    @property
    def unsettled(self) -> bool:
        return self._wanted != self._modal

    @property
    def dismissed(self) -> bool:
        """By Escape, of which we hear a little later."""
        return self._modal and not self.element.open

    def show(self, wanted: bool) -> None:
        """Once its content is in place. Empty, it is hidden."""
        if wanted != self._wanted and self.dismissed:
            self._modal = False
        self._wanted = wanted
        if not self._modal:
            self.element.open = wanted
        if wanted and (self._modal or self.element.querySelector("[autofocus]")):
            self.settle()  # a phone raises its keyboard only during a tap

    def settle(self) -> None:
        if self.unsettled:
            self._modal = self._wanted
            if self._wanted:
                self.element.open = False
                self.element.showModal()
            else:
                self.element.close()
        if self._wanted:
            self._focus()

    def _focus(self) -> None:
        title = document.getElementById("dialog-title")
        if not self.element.contains(document.activeElement) or self._title != title.textContent:
            (self.element.querySelector("[autofocus]") or title).focus()
            self._title = title.textContent
