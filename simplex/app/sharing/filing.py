"""Which campaign an import lands in, and opening the one where it can be seen."""

from collections import Counter
from collections.abc import Sequence

from simplex.app.records.campaigns import campaign_holding, with_open_campaign, with_records_moved
from simplex.app.sharing.planning import Planned
from simplex.app.state import State
from simplex.saves.campaigns import CAMPAIGN, FILED, HOME, HOME_TITLE
from simplex.saves.merging.past import with_past
from simplex.saves.storage import PREFIX
from simplex.saves.transaction import Transaction


def _without_moved_records(state: State) -> State:
    """What has moved to another campaign since a backup was made stays there."""
    stored = Transaction(state.records.store, {}).campaigns()
    for campaign in state.records.campaigns():
        if CAMPAIGN.key(campaign.id) in state.records.edits:
            holds = campaign.holds.difference(*(each.holds for each in stored if each.id != campaign.id))
            state = state.put(CAMPAIGN, campaign.id, campaign._replace(holds=holds))
    return state


def file_in_campaigns(state: State, taken: Sequence[Planned]) -> tuple[State, str]:
    """A backup's records go back where they were, and a copy goes beside its original.

    Returns a sentence on where a link or a character's file went, if that is not the campaign that was open.
    """
    pasts = {
        each.record.restorable.kind.key(each.record.id): each.record.past
        for each in taken
        if each.record.past and each.choice != "both" and each.record.age != "older"
    }
    state = _without_moved_records(state._replace(records=with_past(state.records, pasts)))
    store, restoring = state.records.store, any(each.record.backed_up for each in taken)
    opened = state.records.campaign
    here = opened.id if opened else HOME
    places: Counter[str] = Counter()
    for key, (kind, value) in list(state.records.edits.items()):
        name = key.removeprefix(PREFIX)
        if kind.name not in FILED or value is None:
            continue
        holder = opened if opened and opened.lists(name) else campaign_holding(state, name)
        if store.text(key) is None and not holder:
            if not restoring:
                places[here if opened and opened.takes(value) else HOME] += 1
                continue
            if holder := campaign_holding(state, name.rpartition("-")[0]):
                state = with_records_moved(state, {name}, holder.id)
        places[holder.id if holder else HOME] += 1
    campaigns = (each.record.value for each in taken if each.record.restorable.kind is CAMPAIGN)
    places.update(HOME if each.is_home else each.id for each in campaigns)
    elsewhere, where = [id for id, _ in places.most_common() if id != here], ""
    if elsewhere and here not in places:
        state = with_open_campaign(state, elsewhere[0])
    if elsewhere and not restoring:
        holder = state.records.get(CAMPAIGN, elsewhere[0])
        place = f"in {holder.title}" if holder else f"at {HOME_TITLE}"
        where = f"It is {place}" if len(taken) == 1 else f"Now {place}: {places[elsewhere[0]]:,} of them"
    return state._replace(is_filed=restoring), where
