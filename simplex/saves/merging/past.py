"""A record's past: digests that tell a newer file from an older one, and which files a stash has taken in."""

from collections.abc import Mapping
from typing import Any, Literal
from zlib import crc32

from simplex.core.json_text import compact
from simplex.saves.storage import keys
from simplex.saves.storage.store import Kind
from simplex.saves.transaction import Transaction

Past = tuple[str, ...]
Age = Literal["", "newer", "older"]  # "" if both have changed, or nothing is known
_ID = "files"
_MOST_VERSIONS = 50


def read_past(data: Any) -> Past:
    """A malformed past reads as empty, so the player is asked which version to keep."""
    return tuple(str(each)[:8] for each in data[-_MOST_VERSIONS:]) if isinstance(data, list | tuple) else ()


def _read(data: Any) -> dict[str, Past]:
    return {key: read_past(each) for key, each in data.items()} if isinstance(data, dict) else {}


_PAST: Kind[dict[str, Past]] = Kind(keys.PAST, _read, dict, undoable=False, precious=False)


def digest_of(data: Any) -> str:
    """What a campaign holds is left out, since two versions of that list are simply joined."""
    if isinstance(data, dict):
        data = {key: item for key, item in data.items() if key not in ("holds", "guests")}
    return f"{crc32(compact(data).encode()):08x}"


def past_of(records: Transaction, key: str) -> Past:
    return (records.get(_PAST, _ID) or {}).get(key, ())


def with_past(records: Transaction, pasts: Mapping[str, Past]) -> Transaction:
    held = records.get(_PAST, _ID) or {}
    kept = {key: past for key, past in held.items() if records.store.text(key) is not None}
    return records.put(_PAST, _ID, _read({**kept, **pasts})) if pasts else records


def age_of(theirs: Past, ours: Past, here: str) -> Age:
    """Compares a file's version, the last of `theirs`, with this phone's, whose digest is `here`."""
    if here in theirs and len(theirs) >= len(ours):
        return "newer"
    return "older" if theirs and theirs[-1] in ours else ""


# For each stash, the digests of the imported stashes that are in it. Undo takes one out with its treasure.
_TAKEN_IN: Kind[Past] = Kind(keys.PAST, read_past, list, precious=False)


def _taken_in_id(stash: str) -> str:
    return f"{keys.STASH}-{stash}"


def taken_into_stash(records: Transaction, id: str) -> Past:
    return records.get(_TAKEN_IN, _taken_in_id(id)) or ()


def with_taken_into_stash(records: Transaction, id: str, digest: str, replaces: bool) -> Transaction:
    """Stamps cannot tell this: a file may have none, and a stash keeps only those of the last that it met."""
    earlier = () if replaces else taken_into_stash(records, id)
    return records.put(_TAKEN_IN, _taken_in_id(id), read_past((*earlier, digest)))


def without_taken_into_stash(records: Transaction, id: str) -> Transaction:
    return records.put(_TAKEN_IN, _taken_in_id(id), None)
