"""What confirming an import would do, and how much of it there is room for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from simplex.app.sharing.restoring import Choice, Incoming
from simplex.core.formatting import capital, plural
from simplex.core.json_text import compact
from simplex.saves.campaigns import CAMPAIGN
from simplex.saves.characters import DELETED
from simplex.saves.merging.bases import BASE, size_of
from simplex.saves.storage.journal import listing
from simplex.saves.storage.keys import INCIDENTAL
from simplex.saves.transaction import Transaction

# Estimates, all on the high side, in storage's units.
EACH_CHANGE = 40  # the journal's own key and brackets
_EACH_KEY = 8
_EACH_RECORD = 70  # a new id or a copy's name
_EACH_FIGHTER = 200
_MOST_NAMED = 3


class Planned(NamedTuple):
    at: int  # its place in the import
    record: Incoming
    choice: Choice
    here_already: bool  # so there is nothing to decide
    fits: bool
    base_fits: bool = False
    displaces: bool = False  # it would overwrite what an earlier file of this import brings

    @property
    def wanted(self) -> bool:
        return self.record.is_wanted(self.choice) and not self.displaces

    @property
    def makes_one_of_two(self) -> bool:
        return self.choice == "merge" or (self.choice == "both" and self.record.restorable.joins)


def overhead(records: Transaction, incoming: Sequence[Incoming]) -> int:
    """The room for the journal, which names either the new keys or the old ones, whichever is shorter.

    The open campaign grows to list what is new, so its old text goes in the journal too, with escapes.
    """
    new = sum(len(each.restorable.kind.key(each.id)) + _EACH_KEY for each in incoming)
    old = sum(len(key) + _EACH_KEY for key in listing(records.store.every_key()))
    text = records.store.text(CAMPAIGN.key(records.campaign.id)) if records.campaign else None
    return EACH_CHANGE + min(new, old) + (len(compact(text)) + _EACH_RECORD if text else 0)


def _room_needed(records: Transaction, record: Incoming, choice: Choice) -> int:
    """The room for the record's text, and for the journal's escaped copy of the text that it replaces."""
    key = record.restorable.kind.key(record.id)
    if record.restorable.kind.name in INCIDENTAL:  # roll history gives way to everything else
        return 0
    # A setting's presence is stored beside it, and the journal holds an escaped copy of the earlier one.
    size = record.size + (3 * len(compact(record.presence)) + 2 * _EACH_RECORD if record.presence else 0)
    if record.backed_up and choice == "add" and records.store.text(key) is None:
        return size
    needed = size + len(key) + _EACH_RECORD
    if choice == "both" and record.portrait:
        needed += len(record.portrait) + 3 * _EACH_RECORD
    if choice == "merge" and (received := record.received(records)):
        needed += max(0, size_of(received.base) - record.size)
    if choice == "both" and record.restorable.offers_choice and not record.restorable.joins:
        return needed
    replaced = records.store.text(key) or ""
    escapes = replaced.count('"') + replaced.count("\\")
    return (
        needed
        + 2 * escapes
        + (0 if choice in ("merge", "update") and record.restorable.kind is not CAMPAIGN else len(replaced))
        + len(DELETED.key(record.id))
    )


def plan(
    records: Transaction, incoming: Sequence[tuple[int, Incoming]], choices: Mapping[int, Choice], room: int
) -> list[Planned]:
    """Gives each record its room in turn. A record that is too large leaves the room to the next."""
    planned = []
    taken: dict[str, Incoming] = {}
    for at, record in incoming:
        here_already = record.is_here(records)
        choice = choices.get(at) or ("skip" if here_already else record.usual_choice(records))
        each = Planned(at, record, choice, here_already, fits=True)
        if each.wanted and not record.reading:  # a second character with the same id is given another
            first = taken.setdefault(record.restorable.kind.key(record.id), record)
            if first is not record and choice in ("add", "update"):
                each = each._replace(displaces=True, here_already=first.value == record.value)
        if each.wanted:
            if (needed := _room_needed(records, record, choice)) <= room:
                room -= needed
            else:
                each = each._replace(fits=False)
        planned.append(each)
    for at, each in enumerate(planned):  # bases take only the room that the records leave
        if each.wanted and each.fits and (base := each.record.base(records, each.choice)):
            needed = size_of(base) + 3 * len(records.store.text(BASE.key(each.record.id)) or "")
            if needed + _EACH_RECORD <= room:
                room -= needed + _EACH_RECORD
                planned[at] = each._replace(base_fits=True)
    return planned


def plan_foes(
    incoming: Sequence[tuple[int, Incoming]], choices: Mapping[int, Choice], room: int, copies: int
) -> list[Planned]:
    """Plans an import into a fight, which takes copies of characters and nothing else."""
    planned = []
    for at, record in incoming:
        if record.reading:
            each = Planned(at, record, choices.get(at, "add"), here_already=False, fits=True)
            needed = record.size + copies * _EACH_FIGHTER if each.wanted else 0
            planned.append(each._replace(fits=needed <= room))
            room -= needed if needed <= room else 0
    return planned


def summary(planned: Sequence[Planned], records: Transaction, copies: int, creatures: int, done: bool) -> str:
    """Says "Add 2 characters, update Pim", or once it is done, "Imported 2 characters, updated Pim"."""
    updated = [each for each in planned if each.choice == "update" and each.record.here(records) is not None]
    merged = [each for each in planned if each.makes_one_of_two]
    places = {each.at for each in updated + merged}
    added = [each for each in planned if each.at not in places]
    parts = []
    if added:
        parts.append(f"{'imported' if done else 'add'} {_count_in_words(added, copies)}")
    if creatures:
        verb = "" if added else "imported " if done else "add "
        parts.append(f"{verb}{creatures:,} to the bestiary")
    for verb, changed in ("merge", merged), ("update", updated):
        if changed:
            what = changed[0].record.title if len(changed) == 1 else _count_in_words(changed, 1)
            parts.append(f"{verb}{'d' if done else ''} {what}")
    return capital(", ".join(parts))


def left_out(planned: Sequence[Planned]) -> str:
    names = ", ".join(each.record.title for each in planned[:_MOST_NAMED])
    more = f" and {len(planned) - _MOST_NAMED:,} more" if len(planned) > _MOST_NAMED else ""
    return f"There was no room for {names}{more}. Free some space, then import again." if planned else ""


def in_two_files(planned: Sequence[Planned]) -> str:
    differing = (each.record.title for each in planned if each.displaces and not each.here_already)
    names = ", ".join([*dict.fromkeys(differing)][:_MOST_NAMED])
    return names and f"The files differ in {names}. Only the first is taken, so import the others one by one."


def _count_in_words(planned: Sequence[Planned], copies: int) -> str:
    characters = sum(1 for each in planned if each.record.reading)
    others = len(planned) - characters
    if not characters:
        return plural(others, "record")
    text = plural(characters * copies, "character")
    return f"{text} and {plural(others, 'other record')}" if others else text
