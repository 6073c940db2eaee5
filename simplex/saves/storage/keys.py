"""How our keys are made, and the kinds of key that storage itself must tell apart."""

import os

from simplex.saves.storage import PREFIX

DAMAGED = "damaged"
HISTORY = "history"
DATES = "backup"
SETTINGS = "settings"  # of this device alone
RESUME = "resume"  # the last drawing of the page
LIVE = "live"  # the live table that this device is at, with its secrets
ASK = "ask"  # the roll that the party was last asked for
BASE = "base"  # the version of a character that was last shared
PAST = "past"  # digests of records that were exported or imported
STASH = "stash"
# Losing these loses no work, so each is written on its own, and a full storage raises no alarm for them.
INCIDENTAL = (DATES, HISTORY, PAST)
# These keys hold no record.
BESIDE_RECORDS = ("undo", "redo", "journal", RESUME)
NOT_BACKED_UP = (*BESIDE_RECORDS, SETTINGS, LIVE, ASK, BASE, PAST)


def new_id() -> str:
    return os.urandom(6).hex()


def split(key: str) -> tuple[str, str]:
    """A key's kind and id."""
    kind, _, id = key.removeprefix(PREFIX).partition(":")
    return kind, id
