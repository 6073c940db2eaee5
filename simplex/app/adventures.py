"""The first adventure of each game. Each is an ordinary campaign file, opened by the ordinary import."""

import pkgutil
from math import inf

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.kit.layout import card, menu_row
from simplex.app.records.campaigns import with_open_campaign
from simplex.app.settings import settings_of
from simplex.app.sharing import importing
from simplex.app.state import State
from simplex.core.registry import TITLES
from simplex.errors import SimplexError
from simplex.saves.storage.keys import new_id

# Their campaigns' names, by game. They are here so that offering an adventure reads no file.
NAMES = {"simplex": "The Lantern on the Pass", "savage-worlds": "The Bell of Heron Lock"}
_ID = "firstadventure"  # begins every id in the files


@action
def open_adventure(state: State, game: str) -> State:
    """An adventure that was opened before goes on from where it was left."""
    for campaign in state.records.campaigns():
        if (campaign.game, campaign.name) == (game, NAMES[game]):
            return with_open_campaign(state, campaign.id).at("#/fights")
    # With the same ids on two phones, one group's heroes would be merged with another's.
    id, file = new_id(), pkgutil.get_data("simplex.content", f"packs/adventures/{game}.json")
    state = importing.begin(state, (file or b"").decode().replace(_ID, id), "")
    if (job := state.view(importing.Import).job) and not job.done:
        job.advance(inf)
    read = importing.contents(state)
    if read is None or not all(each.fits for each in importing.plan(state, read).records):
        raise SimplexError("There is no room for the adventure. Clear some finished fights, and try again.")
    state = with_open_campaign(importing.confirm(state), id).at("#/fights")
    return state._replace(label=f"open {NAMES[game]}").notify("The adventure is a campaign of its own")


def adventures_card(state: State) -> h.Node:
    played = settings_of(state.records).game
    rows = [
        menu_row(name, tap(open_adventure, game), "book-open", f"{TITLES[game]} · four heroes, two hours")
        for game, name in NAMES.items()
        if played in ("", game)
    ]
    return card("A first adventure", rows)
