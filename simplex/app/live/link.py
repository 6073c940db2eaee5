"""Links the app to a live table's endpoint. The browser gives it a channel, and every action calls it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from simplex.app import tags as h
from simplex.app.actions import action
from simplex.app.dice import history
from simplex.app.dice.rolling import as_rolls
from simplex.app.state import Notice, State
from simplex.core.formatting import dotted
from simplex.core.reports import RollLine
from simplex.errors import SimplexError
from simplex.live.guest import Guest
from simplex.live.host import Host
from simplex.live.messages import Line
from simplex.live.servers import Servers
from simplex.saves.storage.keys import LIVE
from simplex.saves.storage.store import StaleError
from simplex.table.command import Command, read_command
from simplex.table.events import LONGEST_LINE
from simplex.table.scenes.progress import Ask
from simplex.table.state import Table

TABLE = "#/table"
PATIENCE = 10  # seconds of silence before the screen says what to try
RELAY_WORKS = "works"
E = TypeVar("E", Host, Guest)
_LARGEST_DRAWN = 10**15
_MOST_FACES = 40


def _dice_line(who: str, title: str, result: str, rolls: Sequence[RollLine]) -> Line:
    """`result` is a total, or several with commas between. Fate dice and huge totals are not drawn."""
    dice = [die for each in rolls for die in each.dice]
    drawn = sum(len(each.faces) for each in dice) <= _MOST_FACES and not any(each.fate for each in dice)
    shown = [
        each if drawn else each._replace(dice=()) for each in rolls if abs(each.result.total) < _LARGEST_DRAWN
    ]
    return Line(
        text=f"{who} rolls {title}: {result}"[:LONGEST_LINE],
        rolls=tuple(shown),
        verdict=shown[0].verdict if len(shown) == 1 else "",
        tone=shown[0].tone if len(shown) == 1 else "plain",
        name=who,
    )


class Link(ABC, Generic[E]):
    endpoint: E
    longest: ClassVar[int]  # of the messages that it reads

    def __init__(self, state: State, servers: Servers) -> None:
        self.servers = servers
        self.channel: Callable[[str, str], None] = lambda _phone, _text: None
        self.over = False  # the browser should close the channel
        self.trouble = ""  # "relay", "elsewhere" or "failed"
        self.refusal = ""  # a relay's own words, while none works
        self.now = self._relay_heard = state.now
        self._recent = self._newest_roll(state), state.rolls
        self._drawn: object = None

    def send(self, phone: str, text: str) -> None:
        self.channel(phone, text)

    @property
    def is_players(self) -> bool:
        return isinstance(self.endpoint, Guest) and not self.over

    @property
    def options(self) -> dict[str, Any]:
        """For `static/table.mjs`."""
        return {
            "key": self.endpoint.record.key,
            "relays": list(self.servers.relays),
            "ice": self.servers.for_webrtc(),
            "mostBytes": 3 * self.longest,
        }

    def report(self, what: str, phone: str, text: str, now: float) -> bool:
        """Handles an event from the channel. True if the screen needs redrawing."""
        self.now = now
        if self.over:
            return False
        if what == "heard":
            self.endpoint.hear(phone, text, now)
        elif what == "lost":
            self.endpoint.lost(phone)
        elif what in ("ready", "met"):
            self.on_connection(what, phone)
        elif what == "tick":
            self._relay_heard, self.refusal = (now, "") if text == RELAY_WORKS else (self._relay_heard, text)
            self.trouble = "relay" if now - self._relay_heard >= PATIENCE else ""
            self.endpoint.tick(now)
        else:
            self.trouble = what
            self.stop()
        drawn, self._drawn = self._drawn, self._on_screen()
        return drawn != self._drawn

    def _on_screen(self) -> object:
        return self.endpoint.changes, self.trouble, self.trouble and self.refusal

    @staticmethod
    def _newest_roll(state: State) -> history.Recent | None:
        return next(iter(state.records.get(history.RECENT, history.ID) or ()), None)

    def dice_lines(self, state: State, who: str) -> list[Line]:
        """The roll that the Dice screen has just made, if any."""
        roll = self._newest_roll(state)
        if roll is None or (roll, state.rolls) == self._recent or state.route[0] != "dice":
            return []
        if not self.is_in_its_campaign(state):
            return []
        title = dotted(roll.name != roll.text and roll.name, roll.title)
        return [_dice_line(who, title, roll.result, as_rolls(roll, title))]

    def stop(self) -> None:
        self.over = True
        self.endpoint.lost(self.endpoint.record.invitation.gm)

    def after_action(self, state: State, name: str) -> State:
        """Called once the action of that name has been stored."""
        if not state.records.store.ids(LIVE):  # closed, here or in another tab
            self.stop()
        if self.over:
            return state
        with suppress(StaleError):  # or the action would be run again
            state = self.exchange(state, name)
        self._recent = self._newest_roll(state), state.rolls
        if news := self.endpoint.news:
            text = " ".join(dict.fromkeys(each.text for each in news))
            state = state._replace(notice=Notice(text, any(each.bad for each in news)))
        self.endpoint.news.clear()
        self._drawn = self._on_screen()
        return state

    @abstractmethod
    def is_in_its_campaign(self, state: State) -> bool:
        """Whether the open campaign is the one that is played at this table."""

    @abstractmethod
    def on_connection(self, what: str, phone: str) -> None:
        """`what` is "ready", with this phone's public key, or "met", with another phone's."""

    @abstractmethod
    def exchange(self, state: State, name: str) -> State:
        """Sends other phones what the action has done, and shows what has come from them."""

    @abstractmethod
    def tool(self, state: State) -> h.Node:
        """The live table's button in the top bar of every screen."""

    def banner(self, state: State) -> h.Node:
        return None

    # What the GM's screens need to know of the players.

    @property
    def seats(self) -> set[str]:
        """The ids of the sheets that players have taken."""
        return set()

    @property
    def rolls_in_secret(self) -> bool:
        return False

    @property
    def asking(self) -> Table | None:
        """The table at which players see an ask."""
        return None

    def shares(self, table: Table) -> bool:
        return False

    def ask_players(self, state: State, table: Table, ask: Ask) -> State | None:
        """None if no player is among those who are asked."""
        return None

    # What a player's screens need to know of the GM's table.

    @property
    def own_hero(self) -> str | None:
        """The id of the sheet that this player is playing at the table just now."""
        return None

    def check(self, state: State) -> None:
        """Refuses an action that this phone may not take, before anything is stored."""
        return

    def recipients(self, holder: str) -> dict[str, str]:
        """Names by id, of those at the table to whom that character can give something."""
        return {}

    def give(self, to: str, command: Callable[..., Command]) -> None:
        raise SimplexError("This phone is at no table.")


def guest_of(state: State) -> Guest:
    if not state.live or not isinstance(state.live.endpoint, Guest):
        raise SimplexError("This phone is at no table.")
    return state.live.endpoint


@action
def throw(
    state: State, commands: list[dict[str, Any]], revision: str, numbers: Sequence[int] | None
) -> State:
    """Only the GM's phone knows which real dice come next, so each throw of them is one more trip."""
    guest_of(state).play([read_command(each) for each in commands], numbers, revision)
    return state.closed()


def mention(state: State, text: str) -> State:
    """Shows a notice from another phone, unless an error or an offer is showing."""
    return state if state.notice and (state.notice.bad or state.notice.offer) else state.notify(text)


@action
def catch_up(state: State) -> State:
    """All the work is in `Link.after_action`, which follows every action."""
    return state
