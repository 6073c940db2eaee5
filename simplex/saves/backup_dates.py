"""When the last backup was made, and since when there have been changes that it lacks."""

from typing import Any, NamedTuple

from simplex.errors import SimplexError
from simplex.saves.store import Kind

ID = "dates"


class BackupDates(NamedTuple):
    """Seconds since 1970, or 0 for never."""

    backed_up: float = 0
    changed_since: float = 0


def _read(data: Any) -> BackupDates:
    if not isinstance(data, dict) or any(
        type(data.get(name)) not in (int, float) for name in BackupDates._fields
    ):
        raise SimplexError("These are not backup dates.")
    return BackupDates(*(data[name] for name in BackupDates._fields))


BACKUP_DATES = Kind("backup", _read, BackupDates._asdict, undoable=False)
