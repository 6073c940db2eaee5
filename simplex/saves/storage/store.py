"""Records in storage: read on demand, changed all at once, and undone while their revisions match."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar, cast
from zlib import crc32

from simplex.core.json_text import Encoded, compact, read_json, text_of
from simplex.errors import NewerVersionError, SimplexError
from simplex.saves.migrations import VERSION, migrate
from simplex.saves.storage import PREFIX, Storage
from simplex.saves.storage.conflicts import clash
from simplex.saves.storage.keys import (
    BASE,
    DAMAGED,
    DATES,
    INCIDENTAL,
    NOT_BACKED_UP,
    SETTINGS,
    new_id,
    split,
)
from simplex.saves.storage.patch import Patch, difference, patched, touched
from simplex.saves.storage.texts import Texts
from simplex.saves.storage.undo import Direction, UndoStep, UndoSteps

T = TypeVar("T")
_SHARED = "character"  # the kind of record that another phone may change between two undo steps
_ENVELOPES_KEPT = 16


class Kind(NamedTuple, Generic[T]):
    """A kind of record: its name in storage keys, and how to turn its JSON data into a value and back."""

    name: str
    read: Callable[[Any], T]  # raises `SimplexError` on malformed data
    write: Callable[[T], Any]
    undoable: bool = True
    precious: bool = True  # changing it counts towards the reminder to back up, if it is undoable too

    def key(self, id: str) -> str:
        return f"{PREFIX}{self.name}:{id}"


# New values by key, with their kind. None deletes.
Edits = Mapping[str, tuple[Kind[Any], Any]]
_Envelopes = dict[str, tuple[Any, Any]]  # by key, before and after a change


class StaleError(Exception):
    """Another tab has changed a record since this one read it, though in other fields."""


class Store:
    def __init__(self, storage: Storage, before_change: Callable[[], None] = lambda: None) -> None:
        """`before_change` is called before each change that calls for a backup, and just after the first."""
        self._steps = UndoSteps(storage)
        self._texts = Texts(storage, self._steps)
        self._before_change = before_change
        # Each key's text and the value that was read from it, by the key and the function that read it.
        self._values: dict[tuple[str, object], tuple[str | None, Any]] = {}
        self._lists: dict[tuple[str, object], tuple[list[str], list[str | None], dict[str, Any]]] = {}
        # The keys that were changed last, with text and envelope: the next change nearly always starts there.
        self._envelopes: dict[str, tuple[str | None, Any]] = {}
        self._undo_group = ""
        self.newer: set[str] = set()  # keys that a later version wrote
        # Another phone's records by key. They can be read here, but are never listed or stored.
        self.borrowed: dict[str, Any] = {}
        self.refresh = self._texts.refresh
        self.is_behind = self._texts.is_behind
        self.recover = self._texts.recover
        self.room = self._texts.room
        self.room_needed = self._texts.room_needed
        self.flush = self._texts.flush
        self.discard = self._texts.discard
        self.text = self._texts.get

    @property
    def saved(self) -> bool:
        return self._texts.saved

    def can(self, direction: Direction) -> bool:
        return self._steps.has(direction)

    def ids(self, kind: str) -> list[str]:
        return list(self._texts.ids.get(kind, ()))

    def every_key(self) -> list[str]:
        return [f"{PREFIX}{kind}:{id}" for kind, ids in self._texts.ids.items() for id in ids]

    def keys_to_back_up(self) -> list[str]:
        return [key for key in self.every_key() if split(key)[0] not in NOT_BACKED_UP]

    def fingerprint(self) -> int:
        """Changes whenever a record does."""
        keys = (key for key in self.keys_to_back_up() if split(key)[0] not in INCIDENTAL)
        return hash(frozenset(map(self.text, keys)))

    def get(self, kind: Kind[T], id: str) -> T | None:
        key = kind.key(id)
        if key in self.borrowed:
            return cast(T, self.borrowed[key])
        text, held = self.text(key), self._values.get((key, kind.read))
        if held is None or held[0] is not text:
            held = self._values[key, kind.read] = text, self._read(kind, key, text)
        value: T | None = held[1]
        return value

    def as_saved(self, kind: Kind[T], id: str) -> T | None:
        """What a reload would find, which is not what `get` gives while storage refuses a change."""
        if (text := self._texts.as_saved(kind.key(id))) == self.text(kind.key(id)):
            return self.get(kind, id)
        return None if text is None else kind.read(open_envelope(kind.name, read_json(text)))

    def get_all(self, kind: Kind[T], ids: list[str]) -> dict[str, T]:
        """The readable records with these ids. An unchanged list is reused after one comparison of texts."""
        keys = [*map(kind.key("").__add__, ids)]
        held = self._lists.get((kind.name, kind.read))
        if held is None or held[:2] != (ids, self._texts.known(keys)):
            values = {id: value for id in ids if (value := self.get(kind, id)) is not None}
            held = self._lists[kind.name, kind.read] = ids, self._texts.known(keys), values
        return dict(held[2])

    def _read(self, kind: Kind[T], key: str, text: str | None) -> T | None:
        self.newer.discard(key)
        try:
            return None if text is None else kind.read(open_envelope(kind.name, self._parsed(key, text)))
        except NewerVersionError:
            self.newer.add(key)
        except SimplexError:
            self._texts.move(key, f"{PREFIX}{DAMAGED}:{kind.name}-{new_id()}")
        return None

    def _parsed(self, key: str, text: str) -> Any:
        written, envelope = self._envelopes.get(key, (None, None))
        return envelope if written == text else read_json(text)

    def _keep_envelopes(self, texts: Mapping[str, str | None], envelopes: _Envelopes) -> None:
        earlier = [each for each in self._envelopes.items() if each[0] not in envelopes]
        written = [(key, (texts[key], new)) for key, (_, new) in envelopes.items()]
        self._envelopes = dict([*earlier, *written][-_ENVELOPES_KEPT:])

    def _envelope_at(self, key: str) -> Any:
        try:
            return self._parsed(key, self.text(key) or "null")
        except SimplexError:
            return {"revision": DAMAGED}

    def commit(self, edits: Edits, label: str, undo_group: str = "", *, outside: bool = False) -> bool:
        """False if storage is full. Successive commits with the same `undo_group` are undone as one.

        An `outside` change is another phone's. Undo passes over it, and leaves the fields that it changed.
        """
        texts: dict[str, str | None] = {}
        envelopes: _Envelopes = {}
        for key, (kind, value) in edits.items():
            if key in self.borrowed:
                raise SimplexError("Only the GM can change that.")
            if key in self.newer and kind.undoable:
                raise NewerVersionError("A newer version of Simplex saved this. Update the app to change it.")
            before = self.text(key)
            if key in self.newer or (before is None and value is None):
                continue
            after = None
            if value is not None:
                after = envelope_of(kind, value)
                kind.read(after["data"])  # never store what could not be opened again
                if outside and kind.name == _SHARED and before is not None:
                    after = _with_old_revision(self._envelope_at(key), after)
            texts[key] = text_of(after) if after else None
            if kind.undoable and not outside:
                envelopes[key] = self._envelope_at(key), after
        bases = {key: self.text(key) for key in envelopes}
        if theirs := self._texts.changed_elsewhere(list(texts)):
            self.refresh()
            if any(clash(bases[key], texts[key], text) for key, text in theirs.items() if key in bases):
                raise SimplexError("Another tab has just changed this. Check it, then try again.")
            raise StaleError
        precious = any(edits[key][0].undoable and edits[key][0].precious for key in texts)
        first = not self.ids(DATES)
        if precious and not first:
            self._before_change()
        apart = [key for key in texts if split(key)[0] in (*INCIDENTAL, SETTINGS)]
        whole = {key: text for key, text in texts.items() if key not in apart}
        stored = not whole or self._texts.put(whole)
        for key in apart:
            self._texts.put({key: texts[key]})
        if precious and first:  # done last, so that restoring a backup as large as storage still fits
            self._before_change()
        for key, text in texts.items():
            self._values[key, edits[key][0].read] = text, edits[key][1]
        if envelopes:
            self._keep_envelopes(texts, envelopes)
            self._push_undo_step(label, envelopes, undo_group, stored)
        return stored

    def _push_undo_step(self, label: str, envelopes: _Envelopes, undo_group: str, stored: bool) -> None:
        last = self._steps.newest("undo") if undo_group and undo_group == self._undo_group else None
        olds = {key: old for key, (old, _) in envelopes.items()}
        if last and last.records.keys() == envelopes.keys() and not _changed_since(last, olds):
            envelopes = {k: (patched(old, last.records[k][1]), new) for k, (old, new) in envelopes.items()}
            self._steps.drop_newest("undo")
        self._undo_group = undo_group
        self._steps.clear("redo")
        self._steps.push("undo", _step(label, envelopes), lasting=stored)

    def end_undo_group(self) -> None:
        self._undo_group = ""

    def reverse(self, direction: Direction) -> tuple[str, bool]:
        """Undoes or redoes one step. Returns its label, and whether storage took it."""
        self._undo_group = ""
        if not self._steps.has(direction):
            raise SimplexError(f"There is nothing to {direction}.")
        if (step := self._steps.newest(direction)) is None:
            self._steps.drop_newest(direction)
            raise SimplexError(f"Cannot {direction} that step: it is no longer kept.")
        if self._texts.changed_elsewhere(list(step.records)):
            self.refresh()
        now = {key: self._envelope_at(key) for key in step.records}
        changed = _changed_since(step, now)
        if direction == "undo" and all(split(key)[0] == BASE for key in changed):
            # The merged sheet has been shared since. Its base stays, so the undo is shared as a new change.
            step = step._replace(records={k: each for k, each in step.records.items() if k not in changed})
        elif changed:
            self._steps.drop_newest(direction)
            where = "" if self._texts.changed_by_other_tab.isdisjoint(changed) else ", in another tab"
            raise SimplexError(f"Cannot {direction} “{step.label}”: it has been changed since{where}.")
        envelopes = {key: (now[key], patched(now[key], patch)) for key, (_, patch) in step.records.items()}
        self._before_change()
        self._steps.drop_newest(direction)
        texts = {key: new and compact(new) for key, (_, new) in envelopes.items()}
        stored = self._texts.put(texts)
        self._keep_envelopes(texts, envelopes)
        opposite: Direction = "redo" if direction == "undo" else "undo"
        self._steps.push(opposite, _step(step.label, envelopes), lasting=stored)
        return step.label, stored


def envelope_of(kind: Kind[T], value: T) -> dict[str, Any]:
    heading, data = {"version": VERSION, "revision": new_id()}, kind.write(value)
    return Encoded(heading, data=data) if isinstance(data, Encoded) else {**heading, "data": data}


def open_envelope(kind: str, envelope: object) -> Any:
    if not isinstance(envelope, dict) or "data" not in envelope:
        raise SimplexError("This is not a saved record.")
    return migrate(kind, envelope.get("version"), envelope["data"])


def _revision(envelope: Any) -> str | None:
    return envelope.get("revision") if isinstance(envelope, dict) else None


def _with_old_revision(old: Any, new: dict[str, Any]) -> dict[str, Any]:
    """Keeps the old revision, so that earlier undo steps still apply unless they touch the changed fields."""
    alike = _revision(old) and old.get("version") == new["version"]
    return new | {"revision": old["revision"]} if alike else new


def _precondition(key: str, envelope: Any, patch: Patch) -> str | None:
    """What must be unchanged for an undo patch to apply: the revision, or for a sheet the patched parts.

    Another phone's change keeps a sheet's revision, so the revision alone would not reveal that change.
    """
    if split(key)[0] != _SHARED or not _revision(envelope) or envelope.get("version") != VERSION:
        return _revision(envelope)
    parts = read_json(compact(touched(envelope, patch)))  # as they will be after a reload
    return f"{crc32(json.dumps(parts, sort_keys=True).encode()):08x}"


def _changed_since(step: UndoStep, envelopes: Mapping[str, Any]) -> list[str]:
    return [
        key for key, (was, patch) in step.records.items() if _precondition(key, envelopes[key], patch) != was
    ]


def _step(label: str, envelopes: _Envelopes) -> UndoStep:
    patches = {key: difference(new, old) for key, (old, new) in envelopes.items()}
    return UndoStep(
        label, {key: (_precondition(key, envelopes[key][1], each), each) for key, each in patches.items()}
    )
