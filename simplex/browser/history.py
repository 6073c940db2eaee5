"""Keeps the browser's history in step with the app, so that Back closes a dialog before it leaves a screen.

A dialog stands on a spare entry with its screen's address. Closing it leaves that entry in place, since going
back by script is slow and could race the next tap. The next Back then passes over it.
"""

from js import window

from simplex.saves.share_route import SHARE_ROUTE

_SCREEN, _SPARE = "screen", "spare"  # a link's new entry has neither


class History:
    def __init__(self) -> None:
        self._address = ""
        self._on_spare = False

    def show(self, address: str, dialog: bool) -> None:
        history, shown = window.history, window.location.hash or "#/dice"
        spare = history.state == _SPARE
        if shown.startswith(SHARE_ROUTE):
            # The link stays while its preview is open, for a reload, and no longer, or Back would reopen it.
            if not (spare and dialog):
                history.replaceState(_SPARE if spare else _SCREEN, "", address)
        elif shown != address:
            (history.pushState if history.state == _SCREEN else history.replaceState)(_SCREEN, "", address)
            spare, shown = False, address
        elif not spare:
            history.replaceState(_SCREEN, "")
        if dialog and not spare:
            history.pushState(_SPARE, "", shown)
        self._address, self._on_spare = address, spare or dialog

    def left_the_spare(self) -> bool:
        """After a `popstate`: whether Back has only stepped off the spare entry, onto the same screen."""
        state, was_on_spare = window.history.state, self._on_spare
        same_screen = (window.location.hash or "#/dice") == self._address
        if same_screen and state not in (_SCREEN, _SPARE):  # a link to the present screen wipes its mark
            window.history.replaceState(_SPARE if was_on_spare else _SCREEN, "")
            return False
        self._on_spare = state == _SPARE
        return was_on_spare and same_screen and state == _SCREEN
