"""Keeps the browser's history in step with the app, so that Back closes a dialog before it leaves a screen.

Opening a dialog adds a spare entry with the screen's address. Closing it leaves that entry in place, since
going back by script is slow and could race the next tap. The next Back then passes over that entry.

Each entry's state is the trail of entries that led to it, so the top bar's Back can retrace them.
"""

from pyscript import window

from simplex.saves.sharing import SHARE_ROUTE

_SPARE = "spare"
_LONGEST_TRAIL = 20  # well within the entries that a browser keeps

# Each lookup in JavaScript makes a proxy, so these are looked up once.
_history, _location = window.history, window.location


def _shown() -> str:
    return _location.hash or "#/dice"


def _marked_trail() -> list[str]:
    """The trail stored with the present entry. An entry that the browser has just made has none."""
    state = _history.state
    return state.split() if isinstance(state, str) else []


class History:
    def __init__(self) -> None:
        self.address = ""
        self._dialog = False
        self._trail: list[str] = []
        self._rewinding = False

    def _mark(self, trail: list[str], address: str = "", *, push: bool = False) -> None:
        self._trail = trail[-_LONGEST_TRAIL:]
        if push:
            _history.pushState(" ".join(self._trail), "", address or None)
        elif self._trail != _marked_trail() or address not in ("", _location.hash):  # writing is slow
            _history.replaceState(" ".join(self._trail), "", address or None)

    def show(self, address: str, dialog: bool) -> None:
        self.address, self._dialog = address, dialog
        if self._rewinding:
            return
        shown, marked = _shown(), _marked_trail()
        earlier = marked[:-1] if marked else self._trail
        spare = marked[-1:] == [_SPARE]
        if shown.startswith(SHARE_ROUTE):
            # A shared link stays only while its preview is open: a reload needs it, but Back must not.
            self._mark([*earlier, _SPARE if spare else address], "" if spare and dialog else address)
        elif shown == address:
            self._mark([*earlier, _SPARE if spare else address])
        elif marked and not spare:
            self._mark([*marked, address], address, push=True)
        else:
            self._mark([*earlier, address], address)
        if dialog and self._trail[-1] != _SPARE:
            self._mark([*self._trail, _SPARE], shown if shown.startswith(SHARE_ROUTE) else "", push=True)

    def rewind(self, address: str) -> None:
        """Steps back to the entry for `address`, or past the entries of the screens below that address."""
        trail = self._trail
        if address in trail:
            steps = trail[::-1].index(address)
        else:
            steps = 1 if trail[-1] == _SPARE and len(trail) > 1 else 0
            while steps + 1 < len(trail) and trail[-steps - 2].startswith((f"{address}/", _SPARE)):
                steps += 1
        if steps:
            self._rewinding = True
            _history.go(-steps)
        else:
            self._mark([*trail[:-1], address], address)

    def left_the_spare(self) -> bool:
        """After a `popstate`: whether Back has only stepped off the spare entry, onto the same screen."""
        marked, was_on_spare = _marked_trail(), self._trail[-1:] == [_SPARE]
        rewound, self._rewinding = self._rewinding, False
        if rewound and marked:
            self._mark([*marked[:-1], self.address], self.address)
            self.show(self.address, self._dialog)
            return False
        same_screen = _shown() == self.address
        if marked:
            self._trail = marked
        elif same_screen:  # a link to the present screen wipes its mark
            self._mark(self._trail)
        return was_on_spare and same_screen and self._trail[-1] != _SPARE
