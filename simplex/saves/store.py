"""Records in storage: read on demand, changed all at once, and undone while their revisions match."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from simplex.errors import SimplexError
from simplex.saves import writer
from simplex.saves.json_text import compact, read_json
from simplex.saves.migrations import VERSION, NewerVersionError, migrate
from simplex.saves.patch import difference, patched
from simplex.saves.storage import PREFIX, Storage, StorageError
from simplex.saves.undo import Direction, Step, Steps

T = TypeVar("T")
DAMAGED = "damaged"
HISTORY = "history"


def new_id() -> str:
    return os.urandom(6).hex()


class Kind(NamedTuple, Generic[T]):
    name: str
    read: Callable[[Any], T]  # raises `SimplexError` on malformed data
    write: Callable[[T], Any]
    undoable: bool = True

    def key(self, id: str) -> str:
        return f"{PREFIX}{self.name}:{id}"


# New values by key, with their kind. None deletes.
Edits = Mapping[str, tuple[Kind[Any], Any]]


class StaleError(Exception):
    """Another tab has changed a record since this one read it."""


class Store:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._texts: dict[str, str | None] = {}
        self._values: dict[tuple[str, str], dict[object, Any]] = {}
        self._unsaved: dict[str, tuple[str | None, str | None]] = {}
        self._merging = ""
        self.newer: set[str] = set()  # keys that a later version wrote
        self.refresh()
        self._steps = Steps(storage, storage.keys())

    @property
    def saved(self) -> bool:
        return not self._unsaved

    def can(self, direction: Direction) -> bool:
        return self._steps.has(direction)

    def refresh(self) -> None:
        """Takes in what other tabs wrote."""
        writer.finish_interrupted(self._storage)
        self._ids: dict[str, dict[str, None]] = {}
        for key in sorted(self._storage.keys()):
            if key.startswith(PREFIX):
                self._list(key, present=True)
        for key, text in list(self._texts.items()):
            if key in self._unsaved:
                self._list(key, present=text is not None)
            elif self._storage.get(key) != text:
                del self._texts[key]
                self._drop_values(key)

    def ids(self, kind: str) -> list[str]:
        return list(self._ids.get(kind, ()))

    def keys_of_all(self, but: tuple[str, ...]) -> list[str]:
        return [f"{PREFIX}{kind}:{id}" for kind, ids in self._ids.items() if kind not in but for id in ids]

    def text(self, key: str) -> str | None:
        if key not in self._texts:
            self._texts[key] = self._storage.get(key)
        return self._texts[key]

    def get(self, kind: Kind[T], id: str) -> T | None:
        key = kind.key(id)
        held = self._values.setdefault((kind.name, id), {})
        if kind.read not in held:
            held[kind.read] = self._read(kind, key)
        value: T | None = held[kind.read]
        return value

    def _read(self, kind: Kind[T], key: str) -> T | None:
        if (text := self.text(key)) is None:
            return None
        try:
            return kind.read(open_envelope(kind.name, read_json(text)))
        except NewerVersionError:
            self.newer.add(key)
        except SimplexError:
            aside = f"{PREFIX}{DAMAGED}:{kind.name}-{new_id()}"
            # The copy comes first. With no room for it, the record stays where it is.
            with suppress(StorageError):
                self._storage.set(aside, text)
                self._storage.remove(key)
                self._hold(aside, text)
                self._texts[key] = None
                self._list(key, present=False)
        return None

    def commit(self, edits: Edits, label: str, merge: str = "") -> None:
        """Successive commits with the same `merge` are undone as one."""
        change: dict[str, tuple[str | None, str | None]] = {}
        envelopes: dict[str, tuple[Any, Any]] = {}
        for key, (kind, value) in edits.items():
            if key in self.newer:
                raise NewerVersionError("A newer version of Simplex saved this. Update the app to change it.")
            before = self.text(key)
            after = None
            if value is not None:
                after = {"version": VERSION, "revision": new_id(), "data": kind.write(value)}
                kind.read(after["data"])  # never store what could not be opened again
            if before is None and after is None:
                continue
            change[key] = before, compact(after) if after else None
            if kind.undoable:
                envelopes[key] = before and json.loads(before), after
        if not change:
            return
        self._apply(change)
        for key, (kind, value) in edits.items():
            self._values[_split(key)] = {kind.read: value}
        if envelopes:
            self._record(label, envelopes, merge)

    def _record(self, label: str, envelopes: dict[str, tuple[Any, Any]], merge: str) -> None:
        if merge and merge == self._merging and self._steps.has("undo") and (last := self._steps.pop("undo")):
            if last.records.keys() == envelopes.keys() and _fits(
                last, {k: v[0] for k, v in envelopes.items()}
            ):
                envelopes = {
                    k: (patched(old, last.records[k][1]), new) for k, (old, new) in envelopes.items()
                }
            else:
                self._steps.push("undo", last)
        self._merging = merge
        self._steps.clear("redo")
        self._steps.push("undo", _step(label, envelopes))

    def end_merge(self) -> None:
        self._merging = ""

    def reverse(self, direction: Direction) -> str:
        """Undoes or redoes one step, and returns its label."""
        self.refresh()
        self._merging = ""
        step = self._steps.pop(direction) if self._steps.has(direction) else None
        if step is None:
            raise SimplexError(f"There is nothing to {direction}.")
        try:
            now = {key: read_json(self.text(key) or "null") for key in step.records}
        except SimplexError:
            now = {}
        if not _fits(step, now):
            raise SimplexError(
                f"Cannot {direction} “{step.label}”: it has been changed since, in another tab."
            )
        envelopes = {key: (now[key], patched(now[key], patch)) for key, (_, patch) in step.records.items()}
        self._apply({key: (self.text(key), new and compact(new)) for key, (_, new) in envelopes.items()})
        self._steps.push("redo" if direction == "undo" else "undo", _step(step.label, envelopes))
        return step.label

    def discard(self, key: str) -> None:
        """Removes a key for good, whatever it holds."""
        self._storage.remove(key)
        self._hold(key, None)

    def _apply(self, change: writer.Change) -> None:
        for key, (before, _) in change.items():
            if key not in self._unsaved and self._storage.get(key) != before:
                raise StaleError
        for key, (before, after) in change.items():
            self._unsaved[key] = self._unsaved.get(key, (before,))[0], after
            self._hold(key, after)
        self.flush()

    def flush(self) -> None:
        """Writes what is not saved yet. History and undo give way if there is no room."""
        for key, (before, after) in list(self._unsaved.items()):
            if self._storage.get(key) not in (before, after):
                # Another tab saved this while we could not. Both versions are kept.
                del self._unsaved[key], self._texts[key]
                self._drop_values(key)
                if after is not None:
                    copy, text = _copied(key, after)
                    self._unsaved[copy] = None, text
                    self._hold(copy, text)
        if self._unsaved and not self._try_write():
            self._steps.give_way()
            for id in self.ids(HISTORY):
                key = f"{PREFIX}{HISTORY}:{id}"
                self._storage.remove(key)
                if key in self._unsaved:
                    self._unsaved[key] = None, self._unsaved[key][1]
                else:
                    self._hold(key, None)
            self._try_write(without=HISTORY)

    def _try_write(self, without: str = "") -> bool:
        change = {key: texts for key, texts in self._unsaved.items() if _split(key)[0] != without}
        try:
            if change:
                writer.write(self._storage, change)
        except StorageError:
            return False
        for key in change:
            del self._unsaved[key]
        return True

    def _hold(self, key: str, text: str | None) -> None:
        self._texts[key] = text
        self._drop_values(key)
        self._list(key, present=text is not None)

    def _drop_values(self, key: str) -> None:
        self._values.pop(_split(key), None)
        self.newer.discard(key)

    def _list(self, key: str, *, present: bool) -> None:
        kind, id = _split(key)
        if present:
            self._ids.setdefault(kind, {})[id] = None
        else:
            self._ids.get(kind, {}).pop(id, None)


def open_envelope(kind: str, envelope: object) -> Any:
    if not isinstance(envelope, dict) or "data" not in envelope:
        raise SimplexError("This is not a saved record.")
    return migrate(kind, envelope.get("version"), envelope["data"])


def _split(key: str) -> tuple[str, str]:
    kind, _, id = key.removeprefix(PREFIX).partition(":")
    return kind, id


def _copied(key: str, text: str) -> tuple[str, str]:
    envelope, id = json.loads(text), new_id()
    if isinstance(envelope["data"], dict):
        envelope["data"]["id"] = id
    return f"{key.rpartition(':')[0]}:{id}", compact(envelope)


def _revision(envelope: Any) -> str | None:
    return envelope.get("revision") if isinstance(envelope, dict) else None


def _fits(step: Step, envelopes: Mapping[str, Any]) -> bool:
    return all(
        key in envelopes and _revision(envelopes[key]) == was for key, (was, _) in step.records.items()
    )


def _step(label: str, envelopes: Mapping[str, tuple[Any, Any]]) -> Step:
    return Step(label, {key: (_revision(new), difference(new, old)) for key, (old, new) in envelopes.items()})
