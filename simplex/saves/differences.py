"""Where two versions of a record differ, for a person to compare."""

from collections.abc import Iterator
from typing import Any

_LONGEST = 60


def _leaves(data: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict):
        for key, item in data.items():
            yield from _leaves(item, (*path, key.replace("_", " ")))
    elif isinstance(data, list):
        # Entries go by name where they have one, so that a new first entry does not shift the rest.
        seen: set[str] = set()
        for place, item in enumerate(data, 1):
            name = str(item.get("name") or place) if isinstance(item, dict) else str(place)
            yield from _leaves(item, (*path, f"{name} ({place})" if name in seen else name))
            seen.add(name)
    else:
        yield " › ".join(path), {True: "yes", False: "no"}[data] if isinstance(data, bool) else str(data)


def differences(old: Any, new: Any) -> list[tuple[str, str, str]]:
    """Each field's name, old value and new value. A dash means absent, or the usual value."""
    before, after = dict(_leaves(old, ())), dict(_leaves(new, ()))
    changed = (name for name in before | after if before.get(name) != after.get(name))
    return [(name, before.get(name, "–")[:_LONGEST], after.get(name, "–")[:_LONGEST]) for name in changed]
