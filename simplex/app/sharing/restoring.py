"""The kinds of record that an import can hold, and what each choice does with one.

A new kind is a line in `RESTORABLE`. A new choice is a line in `CHOICES` and a case in `Incoming.writes`.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from simplex.app.dice.history import MOST_SAVED, RECENT, SAVED
from simplex.content.pack import Pack
from simplex.core.character import AnyCharacter
from simplex.core.imports import Reading
from simplex.core.json_text import text_of
from simplex.core.records import NO_COUNTS
from simplex.core.registry import TITLES
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY
from simplex.saves.campaigns import CAMPAIGN, LONGEST_NOTES, Campaign
from simplex.saves.characters import CHARACTER, DEFAULTS, DELETED, PORTRAIT
from simplex.saves.fights import FIGHT
from simplex.saves.finished import FINISHED
from simplex.saves.merging.bases import Answered, Base, Received, merge_received, new_base
from simplex.saves.merging.past import Age, Past, age_of, digest_of, past_of, taken_into_stash
from simplex.saves.merging.presence import Presence, presence_of, with_news, without_removed
from simplex.saves.merging.prose import with_both_versions
from simplex.saves.merging.stamps import Stamps, Version
from simplex.saves.packs import PACK, with_entries_of
from simplex.saves.stash_and_deck import DECK, STASH, with_contents_of
from simplex.saves.storage.journal import units
from simplex.saves.storage.keys import DATES, SETTINGS
from simplex.saves.storage.store import Kind, envelope_of
from simplex.saves.transaction import Transaction
from simplex.table.lasting import as_a_copy, with_new_id
from simplex.table.trade.goods import SPOILS_HEAP

Choice = Literal["add", "merge", "update", "both", "skip"]
CHOICES: dict[Choice, str] = {"merge": "Merge", "update": "Update", "both": "Keep both", "skip": "Skip"}
Write = tuple[Kind[Any], str, Any]  # with its id and value; None deletes


class Restorable(NamedTuple):
    kind: Kind[Any]
    title: Callable[[str, Any], str]  # from its id and value
    # What Keep both stores, with its id, given what is here and what comes. None if there is no such choice.
    both: "Callable[[Any, Incoming], tuple[str, Any]] | None" = None
    # Whether the preview offers a choice. If not, a differing record is kept beside ours or left out.
    offers_choice: bool = True
    lists_differences: bool = False
    joins: bool = False  # Keep both makes one record of the two, and no copy.


class Incoming(NamedTuple):
    """One record of an import."""

    restorable: Restorable
    id: str
    value: Any
    size: int  # the room that it takes
    digest: str  # the same for the same content, so that restoring a backup twice makes one copy
    backed_up: bool
    reading: Reading | None  # of a character
    stamps: Stamps | None = None  # of one that another phone shared
    answers: Answered = ()  # to a merge's conflicts
    past: Past = ()  # of one in a campaign's file
    presence: Presence = NO_COUNTS  # of a setting in a campaign's file, and of the setting here
    age: Age = ""  # against the version here
    portrait: str = ""  # for a copy of a character: the import's, or else ours

    @property
    def title(self) -> str:
        return self.restorable.title(self.id, self.value)

    def here(self, records: Transaction) -> Any:
        """The stored record with the same id, or None."""
        return records.get(self.restorable.kind, self.id) if self.id else None

    def is_wanted(self, choice: Choice | None) -> bool:
        return choice != "skip" and not (self.reading and self.reading.missing)

    def compared_with_ours(self, records: Transaction, portraits: Mapping[str, str]) -> "Incoming":
        """Works out its age, portrait and merge once, while the import is being read."""
        kind = self.restorable.kind
        if (here := self.here(records)) is None:
            return self
        # A backup is opened to get an earlier version back, so its character is kept beside the one here.
        # There cannot be two stashes, so those are merged.
        record = (
            self._replace(stamps=None) if self.backed_up and not self.past and kind is CHARACTER else self
        )
        if self.presence:
            record = record._replace(presence=with_news(presence_of(records, self.id, here), self.presence))
        record.received(records)
        age = self.past and age_of(
            self.past, past_of(records, kind.key(self.id)), digest_of(kind.write(here))
        )
        portrait = self.reading and (portraits.get(self.id) or records.get(PORTRAIT, self.id))
        return record._replace(age=age or "", portrait=portrait or "")

    def deleted_here(self, records: Transaction) -> Any:
        gone = records.get(DELETED, self.id) if self.reading and self.id else None
        return gone.character if gone and self.here(records) is None else None

    def received(self, records: Transaction) -> Received | None:
        """The result of merging it with the stored character, or None if the two cannot be merged."""
        if self.stamps and (here := self.here(records)):
            with suppress(SimplexError):
                theirs = Version(self.value, self.stamps)
                return merge_received(records, here, theirs, self.answers, self.id)
        return None

    def base(self, records: Transaction, choice: Choice) -> Base | None:
        """The version to remember after this choice, so that later changes can be merged."""
        if not self.stamps or choice == "skip" or (choice == "both" and not self.restorable.joins):
            return None
        received = self.received(records)
        return received.base if received else new_base(Version(self.value, self.stamps))

    def is_here(self, records: Transaction) -> bool:
        """Whether there is nothing to add: it is here as it is, or was kept beside ours before."""
        kind, here = self.restorable.kind, self.here(records)
        if here is None:
            alive = records.get(CHARACTER, self.id) if kind is DELETED else None
            return alive is not None and alive.name == self.value.character.name
        if received := self.received(records):  # a campaign's file may be opened to get an older version back
            return not received.merged.news and (here == self.value or not self.backed_up)
        if kind is CAMPAIGN:
            return bool(_joined_campaign(here, self.value, self.age) == here)
        if here == self.value:
            return not self.stamps  # Stamps are worth importing, since they let later changes merge.
        if self.age == "newer":
            return False
        if (
            self.backed_up and self.restorable.both and not self.restorable.joins
        ):  # whose Update stays on offer
            id, value = self.restorable.both(here, self)
            return value == here if id == self.id else records.store.text(kind.key(id)) is not None
        return not self.restorable.offers_choice

    def allows(self, records: Transaction, choice: Choice) -> bool:
        if choice == "merge":
            return bool((received := self.received(records)) and received.merged.news)
        if choice == "both" and self.restorable.kind is PACK:
            return bool((here := self.here(records)) and _joined_pack(here, self) != here)
        if choice == "both" and self.restorable.kind is STASH:
            here = self.here(records)
            was_taken_in = self.digest in taken_into_stash(records, self.id)
            is_related = was_taken_in or self.age or here == self.value or self.received(records)
            return bool(here and not is_related and _joined_stash(here, self) != here)
        return choice != "both" or bool(self.restorable.both)

    def usual_choice(self, records: Transaction) -> Choice:
        """A sheet that is sent again is the newer. A backup is the older, so it replaces nothing."""
        if gone := self.deleted_here(records):
            return "update" if gone.name == self.value.name else "both"
        if (here := self.here(records)) is None:
            return "add"
        if received := self.received(records):
            return "merge" if received.merged.news else "skip"
        if here == self.value or self.restorable.kind is CAMPAIGN:
            return "update"
        if self.age:
            return "update" if self.age == "newer" else "skip"
        if not self.backed_up and type(here) is type(self.value):
            return "update"
        if self.restorable.kind is PACK and not self.past:  # or a backup would bring back deleted entries
            return "skip"
        if self.restorable.kind is STASH:  # Only the GM knows whether the two hold the same treasure.
            return "skip"
        return "both" if self.allows(records, "both") else "skip"

    def writes(self, records: Transaction, choice: Choice) -> list[Write]:
        kind, here = self.restorable.kind, self.here(records)
        match choice:
            case "skip":
                return []
            case "update" if kind is CAMPAIGN and here is not None:
                return [(kind, self.id, _joined_campaign(here, self.value, self.age))]
            case "merge" if received := self.received(records):
                return [(kind, self.id, received.merged.character)]
            case "both" if here is not None and self.restorable.both:
                return [(kind, *self.restorable.both(here, self))]
            case "update" if self.deleted_here(records):
                return [(kind, self.id, self.value), (DELETED, self.id, None)]
        return [(kind, self.id, self.value)]


def incoming(kind: str, id: str, value: Any, backed_up: bool, reading: Reading | None = None) -> Incoming:
    restorable = RESTORABLE[kind]
    envelope = envelope_of(restorable.kind, value)
    digest = digest_of(envelope["data"])
    size = units(restorable.kind.key(id), text_of(envelope))
    return Incoming(restorable, id, value, size, digest, backed_up, reading)


def _copy(
    note: str, untied: Callable[[Any, str], Any] = lambda value, _id: value
) -> Callable[[Any, Incoming], tuple[str, Any]]:
    """`untied` takes the copy, by its new id, out of the original's spells and holds."""

    def copy(_here: Any, theirs: Incoming) -> tuple[str, Any]:
        id = f"{theirs.id[:50]}-{theirs.digest}"
        name = getattr(theirs.value, "title", theirs.value.name)
        return id, replace(untied(theirs.value, id), id=id, name=f"{name[:180]} ({note})")

    return copy


def all_rolls(here: Any, theirs: Any) -> tuple[Any, ...]:
    """Ours, then those of theirs that we lack, however many that makes."""
    names = {each.name.casefold() for each in here}
    added = (
        each._replace(name=f"{each.name} (restored)") if each.name.casefold() in names else each
        for each in theirs
        if each not in here
    )
    return tuple(dict.fromkeys((*here, *added)))


def _both_rolls(here: Any, theirs: Incoming) -> tuple[str, Any]:
    return theirs.id, all_rolls(here, theirs.value)[: max(MOST_SAVED, len(here))]


def _joined_pack(here: Pack, theirs: Incoming) -> Pack:
    joined = with_entries_of(*(without_removed(each, theirs.presence) for each in (here, theirs.value)))
    # A copy that the join makes may be one that was removed before.
    return without_removed(joined, theirs.presence)


def _joined_stash(here: AnyCharacter, theirs: Incoming) -> AnyCharacter:
    """Ours as it is, if one stash cannot hold both."""
    with suppress(SimplexError):
        if here.game == theirs.value.game:
            return with_contents_of(here, theirs.value)
    return here


def _campaign_title(_id: str, campaign: Campaign) -> str:
    return f"Party in {TITLES[campaign.game]}" if campaign.is_home else f"Campaign: {campaign.title}"


def _joined_campaign(ours: Campaign, theirs: Campaign, age: Age) -> Campaign:
    """It holds the records of both versions. If neither is the newer, it has the notes of both too."""
    joined = theirs if age == "newer" else ours
    if not age:
        notes = with_both_versions(ours.notes, theirs.notes)[:LONGEST_NOTES]
        joined = ours._replace(notes=notes, party=theirs.party if ours.party is None else ours.party)
    holds = ours.holds | theirs.holds
    return joined._replace(holds=holds, guests=(ours.guests | theirs.guests) - holds)


RESTORABLE = {
    each.kind.name: each
    for each in (
        Restorable(
            CHARACTER, lambda _, character: character.title, _copy("copy", as_a_copy), lists_differences=True
        ),
        Restorable(DEFAULTS, lambda _, rules: f"{TITLES[rules.game]} house rules", lists_differences=True),
        Restorable(FIGHT, lambda _, fight: f"Fight: {fight.title}", _copy("restored", with_new_id)),
        Restorable(BESTIARY, lambda _, book: f"Bestiary: {book.name}", _copy("restored")),
        Restorable(CAMPAIGN, _campaign_title, offers_choice=False),
        Restorable(
            PACK,
            lambda _, pack: f"Setting: {pack.name}",
            lambda here, it: (it.id, _joined_pack(here, it)),
            joins=True,
        ),
        Restorable(FINISHED, lambda _, fight: f"Finished fight: {fight.name}", offers_choice=False),
        Restorable(PORTRAIT, lambda *_: "Portrait", offers_choice=False),
        Restorable(
            STASH,
            lambda id, _: "Spoils" if id.endswith(SPOILS_HEAP) else "Stash",
            lambda here, it: (it.id, _joined_stash(here, it)),
            lists_differences=True,
            joins=True,
        ),
        Restorable(DECK, lambda *_: "Deck of cards", offers_choice=False),
        Restorable(DELETED, lambda _, gone: f"Deleted: {gone.character.title}", offers_choice=False),
        Restorable(SAVED, lambda *_: "Saved rolls", _both_rolls, offers_choice=False),
        Restorable(RECENT, lambda *_: "Recent rolls", offers_choice=False),
    )
}
# In a backup, but of use only on the device that made it.
LEFT_BEHIND = (DATES, SETTINGS, "calculation")
