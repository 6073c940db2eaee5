"""Writes several keys as one: all of them or none, even across a crash."""

from collections.abc import Mapping
from contextlib import suppress

from simplex.saves.json_text import compact, read_json
from simplex.saves.storage import PREFIX, Storage, StorageError

JOURNAL = f"{PREFIX}journal"

# Each key's text before and after. None is no text at all.
Change = Mapping[str, tuple[str | None, str | None]]


def _put(storage: Storage, key: str, text: str | None) -> None:
    if text is None:
        storage.remove(key)
    else:
        storage.set(key, text)


def write(storage: Storage, change: Change) -> None:
    """Raises `StorageError` with everything as it was."""
    if len(change) == 1:  # one write is atomic by itself
        ((key, (_, after)),) = change.items()
        _put(storage, key, after)
        return
    storage.set(JOURNAL, compact(change))
    written = []
    try:
        for key, (_, after) in change.items():
            _put(storage, key, after)
            written.append(key)
    except StorageError:
        # Should even this fail, the journal stays, and the change is finished when there is room.
        for key in reversed(written):
            _put(storage, key, change[key][0])
        storage.remove(JOURNAL)
        raise
    storage.remove(JOURNAL)


def finish_interrupted(storage: Storage) -> None:
    if (text := storage.get(JOURNAL)) is None:
        return
    with suppress(StorageError):
        with suppress(ValueError, TypeError, AttributeError):  # a damaged journal holds nothing
            for key, (before, after) in read_json(text).items():
                if storage.get(key) == before:
                    _put(storage, key, after)
        storage.remove(JOURNAL)
