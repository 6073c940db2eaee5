"""Answers one tap: runs its action, saves what changed, and draws the page."""

import time
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from simplex.app import real_dice, shell
from simplex.app.actions import QUIET
from simplex.app.state import Complaint, Device, Notice, State
from simplex.app.work import Work
from simplex.dice.source import Dice
from simplex.errors import SimplexError
from simplex.saves.backup_dates import note_change
from simplex.saves.storage import Storage
from simplex.saves.storage.store import StaleError, Store
from simplex.saves.transaction import Transaction

_UNEXPECTED = Notice("Something went wrong, so that step was not taken. Your saved data is safe.", bad=True)
_LONGEST_PAUSE = 20  # seconds; edits of one field that are further apart are undone separately


class Frame(NamedTuple):
    """What the browser shows and does after an action."""

    page: shell.Page
    address: str
    requests: tuple[tuple[Any, ...], ...]
    refused: bool
    dialog_only: bool  # the screen behind it is as it was last drawn, so `App.draw` must follow


class App:
    def __init__(
        self, storage: Storage, dice: Dice, device: Device, clock: Callable[[], float] = time.time
    ) -> None:
        self._store = Store(storage, lambda: note_change(self._store, clock()))
        self._clock = clock
        self._last_acted = 0.0
        self._page: shell.Page | None = None
        self.state = State(Transaction(self._store, {}), dice, Work(), clock(), device=device)

    def act(self, name: str, *args: Any, field: str = "", typed: bool = False) -> Frame:
        """`field` is the id of the field or form that the action came from; a refusal is shown under it."""
        before = self.state._replace(
            now=self._clock(), label="", undo_group="", is_filed=False, played=(), requests=()
        )
        try:
            try:
                after = self._run(name, args, before)
            except StaleError:  # another tab had changed a record, which the store has now read again
                after = self._run(name, args, before)
        except SimplexError as error:
            if field:
                after = before._replace(complaint=Complaint(field, str(error), typed))
            else:
                after = before._replace(notice=Notice(str(error), bad=True))
            return self._show(after, before)._replace(refused=True)
        except Exception:
            traceback.print_exc()
            return self._show(before._replace(notice=_UNEXPECTED), before)._replace(refused=True)
        if (left := before.complaint) and left.unsaved and left.field != field and not after.complaint:
            after = after._replace(notice=Notice(f"Not saved. {left.message}", bad=True)).request(
                "revert", left.field
            )
        return self._show(after, before, dialog_first=after.route == before.route)

    def _run(self, name: str, args: tuple[Any, ...], before: State) -> State:
        if name not in QUIET:
            self._store.recover()
            before = before._replace(complaint=None, notice=None)
        after = real_dice.run(before, name, args)
        if name not in QUIET:
            if not after.undo_group or after.now - self._last_acted > _LONGEST_PAUSE:
                self._store.end_undo_group()
            self._last_acted = after.now
        if after.live:
            after.live.check(after)
        if any(kind.undoable and kind.precious for kind, _ in after.records.edits.values()):
            after = after.request("persist")
        edits = (after.records if after.is_filed else after.records.filed_in_campaign()).edits
        stored = not edits or self._store.commit(edits, after.label, after.undo_group)
        if not stored and after.notice and not after.notice.bad:  # it would claim too much
            text = f"Not saved: {after.label}" if after.label else "Not saved"
            after = after._replace(notice=after.notice._replace(text=text))
        after = after._replace(records=Transaction(self._store, {}))
        return after.live.after_action(after, name) if after.live else after

    def draw(self) -> Frame:
        return self._show(self.state._replace(requests=()), self.state)

    def advance(self) -> bool:
        """Does one slice of heavy work. True when a result is complete."""
        try:
            return self.state.work.advance()
        except Exception:
            traceback.print_exc()
            return True

    def _show(self, state: State, last_good: State, *, dialog_first: bool = False) -> Frame:
        state.work.pause_all()
        over = None
        try:
            over = shell.dialog_over(self._page, state) if dialog_first and self._page else None
            page = over or shell.page(state)
        except Exception:
            traceback.print_exc()
            state = last_good._replace(notice=_UNEXPECTED, dialog=None, tray=None)
            try:
                page = shell.page(state)
            except Exception:
                page = shell.broken_page(state)
        self.state, self._page = state if page.dialog else state.without_dialogs(), page
        address = "#/" + "/".join(state.route)
        return Frame(page, address, state.requests, refused=False, dialog_only=over is not None)
