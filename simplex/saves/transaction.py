"""The records as one action sees them: what is stored, with the action's edits so far laid over it."""

from typing import NamedTuple, TypeVar

from simplex.errors import GoneError
from simplex.saves.campaigns import CAMPAIGN, FILED, OPEN, OPEN_ID, Campaign
from simplex.saves.storage import PREFIX
from simplex.saves.storage.keys import split
from simplex.saves.storage.store import Edits, Kind, Store

T = TypeVar("T")


class Transaction(NamedTuple):
    store: Store
    edits: Edits
    within: str | None = None  # the id of a campaign that stands in for the open one, as at a live table

    def get(self, kind: Kind[T], id: str) -> T | None:
        if self.edits and (edit := self.edits.get(kind.key(id))):
            value: T | None = edit[1]
            return value
        return self.store.get(kind, id)

    def need(self, kind: Kind[T], id: str) -> T:
        if (value := self.get(kind, id)) is None:
            raise GoneError(f"That {kind.name} is no longer here.")
        return value

    def ids(self, kind: str) -> list[str]:
        """For a kind that campaigns hold, only the open campaign's ids. Home has the unclaimed ones."""
        ids = self.store.ids(kind)
        if kind not in FILED or not (campaigns := self.campaigns()):
            return ids
        if campaign := self.campaign:
            return [id for id in ids if campaign.lists(f"{kind}:{id}")]
        held = frozenset[str]().union(*(each.holds for each in campaigns))
        return [id for id in ids if f"{kind}:{id}" not in held]

    def all(self, kind: Kind[T]) -> dict[str, T]:
        return self._read(kind, self.ids(kind.name))

    def in_every_campaign(self, kind: Kind[T]) -> dict[str, T]:
        """Every record of the kind, including those that this action has added."""
        added = (split(key)[1] for key, (each, _) in self.edits.items() if each.name == kind.name)
        return self._read(kind, [*self.store.ids(kind.name), *added])

    def _read(self, kind: Kind[T], ids: list[str]) -> dict[str, T]:
        if not self.edits:
            return self.store.get_all(kind, ids)
        return {id: value for id in ids if (value := self.get(kind, id)) is not None}

    def put(self, kind: Kind[T], id: str, value: T | None) -> "Transaction":
        if value == self.get(kind, id):
            return self
        return Transaction(self.store, {**self.edits, kind.key(id): (kind, value)}, self.within)

    def campaigns(self) -> list[Campaign]:
        """All but Home."""
        return [each for each in self.in_every_campaign(CAMPAIGN).values() if not each.is_home]

    @property
    def campaign(self) -> Campaign | None:
        """The open campaign, or None for Home."""
        id = self.get(OPEN, OPEN_ID) if self.within is None else self.within
        return self.get(CAMPAIGN, id) if id else None

    def campaign_for(self, game: str) -> Campaign:
        """The open campaign if it plays the game, or else Home's record for that game."""
        return self.get(CAMPAIGN, id := self.campaign_id_for(game)) or Campaign(id, "", game)

    def campaign_id_for(self, game: str) -> str:
        """The id for a record that each campaign has once: the open campaign's, or at Home the game's key."""
        campaign = self.campaign
        return campaign.id if campaign and campaign.game == game else game

    def filed_in_campaign(self) -> "Transaction":
        """With this action's new records put in the open campaign. Those of another game stay at Home."""
        if (campaign := self.campaign) is None:
            return self
        new = {
            key.removeprefix(PREFIX)
            for key, (kind, value) in self.edits.items()
            if kind.name in FILED
            and value is not None
            and campaign.takes(value)
            and self.store.text(key) is None
        }
        if not (new := new.difference(*(each.holds for each in self.campaigns()))):
            return self
        kept = filter(self._may_return, campaign.holds)
        return self.put(CAMPAIGN, campaign.id, campaign._replace(holds=frozenset((*kept, *new))))

    def _may_return(self, name: str) -> bool:
        """Whether the record exists, or is a deleted character that can be restored to its campaign."""
        keys = (PREFIX + name, PREFIX + name.replace("character:", "deleted:"))
        return any(key in self.edits or self.store.text(key) is not None for key in keys)
