"""Writes several keys as one: all of them or none, at any amount of free room and across a crash.

What grows is written first, while the journal holds the way back. Then the journal turns to the way
forward, and the rest shrinks. So it holds only each key's smaller text, and finishing it needs no room.
"""

from codecs import utf_16_le_encode
from collections.abc import Mapping
from contextlib import suppress

from simplex.core.json_text import compact, read_json
from simplex.saves.storage import PREFIX, Storage, StorageError

JOURNAL = f"{PREFIX}journal"
PROBE = f"{JOURNAL}:probe"

# Each key's text before and after. None is no text at all.
Change = Mapping[str, tuple[str | None, str | None]]
_Texts = dict[str, str | None]


def units(key: str, text: str | None) -> int:
    """The room that a key takes, in UTF-16 units."""
    if text is None:
        return 0
    # Not `text.encode`, which imports a module that may not have arrived yet.
    return len(key) + (len(text) if text.isascii() else len(utf_16_le_encode(text, "replace")[0]) // 2)


def growth(change: Change) -> int:
    return sum(units(key, after) - units(key, before) for key, (before, after) in change.items())


def _halves(change: Change) -> tuple[_Texts, _Texts]:
    """The old texts of the keys that grow, and the new texts of the others."""
    back, forward = {}, {}
    for key, (before, after) in change.items():
        if units(key, after) > units(key, before):
            back[key] = before
        else:
            forward[key] = after
    return back, forward


def room_needed(change: Change) -> int:
    back, forward = _halves(change)
    journal = units(JOURNAL, compact([back, forward])) if len(change) > 1 else 0
    return journal + growth({key: change[key] for key in back})


def has_room(storage: Storage, wanted: int) -> bool:
    """Browsers do not tell their quota, and other sites share it, so the only way to know is to try."""
    if wanted <= 0:
        return True
    try:
        storage.set(PROBE, " " * (wanted - len(PROBE)))
    except StorageError:
        return False
    storage.remove(PROBE)
    return True


def free_room(storage: Storage, most: int) -> int:
    """Up to `most`, and a little under the truth."""
    if has_room(storage, most):
        return most
    least = 0
    while most - least > max(8, least // 256):
        middle = (least + most) // 2
        least, most = (middle, most) if has_room(storage, middle) else (least, middle)
    return least


def _put(storage: Storage, texts: _Texts) -> None:
    for key, text in texts.items():
        if text is None:
            storage.remove(key)
        else:
            storage.set(key, text)


def write(storage: Storage, change: Change) -> bool:
    """False, with everything as it was, if there is no room."""
    if storage.get(JOURNAL) is not None:  # another tab is writing
        return False
    try:
        if len(change) <= 1:  # one write is atomic by itself
            _put(storage, {key: after for key, (_, after) in change.items()})
            return True
        back, forward = _halves(change)
        if back:
            storage.set(JOURNAL, compact([back, forward]))
            _put(storage, {key: change[key][1] for key in back})
        storage.set(JOURNAL, compact([forward]))
    except StorageError:
        finish_interrupted(storage)
        return False
    with suppress(StorageError):  # then the journal stays, and is finished later
        _put(storage, forward)
        storage.remove(JOURNAL)
    return True


def finish_interrupted(storage: Storage) -> bool:
    """Takes whichever way the journal points. False if there was none."""
    if (text := storage.get(JOURNAL)) is None:
        return False
    with suppress(StorageError):
        with suppress(ValueError, TypeError, AttributeError, IndexError):  # a damaged journal holds nothing
            journal = read_json(text)
            if isinstance(journal, dict):  # format version 1 held both texts of each key
                journal = [{key: new for key, (old, new) in journal.items() if storage.get(key) == old}]
            _put(storage, journal[0])
        storage.remove(JOURNAL)
    return True
