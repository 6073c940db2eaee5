"""Opening and making campaigns, and moving records between them."""

from simplex.app.records.characters import defaults_address, load, setting_of, usual_defaults
from simplex.app.state import State
from simplex.saves.campaigns import CAMPAIGN, HOME, OPEN, OPEN_ID, Campaign
from simplex.saves.characters import DEFAULTS
from simplex.saves.pack_builds import with_house_rules
from simplex.saves.storage.keys import new_id


def with_open_campaign(state: State, id: str) -> State:
    return state._replace(records=state.records.put(OPEN, OPEN_ID, id or None))


def with_new_campaign(state: State, name: str, game: str) -> State:
    """Creates and opens a campaign. It takes Home's house rules, unless those came with a setting."""
    campaign = Campaign(new_id(), name, game)
    home, defaults = with_open_campaign(state, HOME), usual_defaults(game)
    if not setting_of(home, game).packs:
        defaults = defaults.but(
            build=with_house_rules(defaults.build, load(home, defaults_address(game)).build)
        )
    state = state.put(DEFAULTS, campaign.id, defaults)
    return with_open_campaign(state.put(CAMPAIGN, campaign.id, campaign, "new campaign"), campaign.id)


def campaign_holding(state: State, name: str) -> Campaign | None:
    """The campaign that holds the record named "<kind>:<id>", or None if the record is at Home."""
    return next((each for each in state.records.campaigns() if name in each.holds), None)


def with_records_moved(state: State, names: set[str], to: str) -> State:
    for each in state.records.campaigns():
        holds = each.holds | names if each.id == to else each.holds - names
        state = state.put(CAMPAIGN, each.id, each._replace(holds=holds, guests=each.guests - holds))
    return state
