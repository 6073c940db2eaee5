"""Everything that an action may read and change."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from simplex.app.settings import settings_of
from simplex.app.tags import Node
from simplex.app.work import Work
from simplex.dice.source import Dice
from simplex.saves.storage.store import Kind
from simplex.saves.transaction import Transaction

if TYPE_CHECKING:
    from simplex.app.live.link import Link
    from simplex.app.play.presenting import Played

T = TypeVar("T")
_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Device(NamedTuple):
    """What the browser says of itself."""

    address: str = ""  # of the page, without its fragment
    licences: str = ""  # the address of the third-party licences
    version: str = ""  # differs whenever the app's code does
    servers: str = ""  # for live tables, if the site was built with its own
    usual_relays: str = ""  # the public ones that a live table uses if nobody names any
    fan_notice: str = ""  # the words of Pinnacle's fan licence, if the site was built with them
    warm: bool = False  # the modules that the first screen did not need are loaded too
    offline_ready: bool = False
    newly_offline: bool = False  # the app became ready for offline use on this visit
    update_ready: bool = False
    can_install: bool = False
    can_share: bool = False
    wide: bool = False  # the screen is wide enough to give the dock its own column
    forgetful: bool = False  # an iPhone outside the Home Screen, where Safari may delete what is stored


class Notice(NamedTuple):
    text: str
    bad: bool = False
    offer: str = ""  # "undo" or "redo"


class Complaint(NamedTuple):
    """Why what was typed in a field was refused."""

    field: str  # the id of the field or form that it is shown under
    message: str
    unsaved: bool = False  # the field saves itself, so the player may move on believing that it has


class Dialog(NamedTuple):
    title: str
    body: Node
    footer: Node = None


class Grown(NamedTuple):
    """How far a long list has been scrolled. A list in a dialog keeps that until no dialog is open."""

    length: int
    dialog: "Callable[[State], Dialog] | None"


class Screen(NamedTuple):
    title: str
    body: Node
    dock: Node = None  # within the thumb's reach, above the tabs
    tools: Node = None  # in the top bar
    pinned: Node = None  # under the top bar, always in view
    back: str = ""
    game: str = ""  # picks the accent colour
    awake: bool = False
    aside: Callable[[], Node] | None = None  # under the dock; drawn on wide screens only
    undo: bool = True  # off where the arrow would seem to undo a roll, and change some other screen instead
    bare: bool = False  # it has no top bar and no tabs, so its body holds the heading


class State(NamedTuple):
    records: Transaction
    dice: Dice
    work: Work
    now: float = 0.0
    route: tuple[str, ...] = ("dice",)
    device: Device = Device()
    views: Mapping[type, Any] = _NOTHING  # each screen's unsaved state, by its class
    dialog: "Callable[[State], Dialog] | None" = None
    tray: "Callable[[State], Node] | None" = None
    lists: Mapping[str, Grown] = _NOTHING  # on this screen, by their keys
    notice: Notice | None = None
    complaint: Complaint | None = None
    rolls: int = 0  # counts rolls, so that two equal ones can be told apart
    live: "Link[Any] | None" = None  # while this phone is at a live table

    # These are reset before each action.
    label: str = ""  # what Undo calls it
    undo_group: str = ""  # actions in a row that share this are undone together
    is_filed: bool = False  # the action has put its new records in a campaign itself
    played: "tuple[Played, ...]" = ()  # for the live link to send or announce
    requests: tuple[tuple[Any, ...], ...] = ()

    @property
    def real_dice(self) -> bool:
        """Every roll asks for its faces."""
        return settings_of(self.records).real_dice

    def may_award(self, addresses: Iterable[str]) -> bool:
        """False if one of these is this player's hero at a live table, where only the GM gives awards."""
        return not (self.live and self.live.own_hero in set(addresses))

    def view(self, kind: type[T]) -> T:
        view: T = self.views[kind] if kind in self.views else kind()
        return view

    def showing(self, view: object) -> Self:
        """Replaces the view of this class. A view is a screen's unsaved state, such as a search."""
        return self._replace(views={**self.views, type(view): view})

    def put(self, kind: Kind[T], id: str, value: T | None, label: str = "", undo_group: str = "") -> Self:
        return self._replace(
            records=self.records.put(kind, id, value), label=label or self.label, undo_group=undo_group
        )

    @property
    def changes_records(self) -> bool:
        return any(kind.undoable for kind, _ in self.records.edits.values())

    def notify(self, text: str) -> Self:
        """A passing notice, with Undo if this action has changed anything."""
        return self._replace(notice=Notice(text, offer="undo" if self.changes_records else ""))

    def rolled(self) -> Self:
        return self._replace(rolls=self.rolls + 1)

    def request(self, what: str, *details: object) -> Self:
        """Asks the browser for something, such as a download, once the screen is drawn."""
        return self._replace(requests=(*self.requests, (what, *details)))

    def at(self, address: str) -> Self:
        route = tuple(filter(None, address.lstrip("#").split("/"))) or ("dice",)
        lists = self.lists if route == self.route else {}
        return self._replace(route=route, lists=lists, dialog=None, tray=None, complaint=None)

    def closed(self) -> Self:
        return self._replace(dialog=None)

    def without_dialogs(self) -> Self:
        """Closed, and the lists in every dialog will start short again."""
        lists = {key: grown for key, grown in self.lists.items() if grown.dialog is None}
        return self._replace(dialog=None, lists=lists)
