"""Opening, making, filling, exporting and dissolving campaigns."""

from typing import Any, NamedTuple

from simplex.app.actions import action, on, tap
from simplex.app.kit.controls import button, chip, done, segmented
from simplex.app.kit.forms import one_line_form, search_field
from simplex.app.kit.layout import BATCH, growing_list, hint, removal_dialog, row
from simplex.app.records.campaigns import (
    campaign_holding,
    with_new_campaign,
    with_open_campaign,
    with_records_moved,
)
from simplex.app.records.characters import defaults_address, load
from simplex.app.records.packs import has_setting, own_pack, pack_to_send
from simplex.app.settings import settings_of
from simplex.app.sharing.backups import campaign_file
from simplex.app.sharing.exporting import file_name
from simplex.app.state import Dialog, State
from simplex.core.formatting import dotted
from simplex.core.records import Keyed, Name, Note
from simplex.core.registry import FIRST_GAME, TITLES
from simplex.core.schema import from_data
from simplex.errors import SimplexError
from simplex.live.records import HOSTING, HOSTING_ID
from simplex.saves.calculations import CALCULATION
from simplex.saves.campaigns import CAMPAIGN, FILED, HOME, HOME_TITLE, Campaign
from simplex.saves.characters import DEFAULTS, PORTRAIT
from simplex.saves.merging.past import without_taken_into_stash
from simplex.saves.pack_builds import with_rules
from simplex.saves.packs import PACK
from simplex.saves.stash_and_deck import STASH
from simplex.saves.storage import PREFIX
from simplex.saves.storage.store import Kind

LIST = "#/campaigns"
DETAILS = f"{LIST}/open"
_NOUNS = {"finished": "Finished fight", "pack": "Setting"}


def open_campaign(state: State) -> Campaign:
    if (campaign := state.records.campaign) is None:
        raise SimplexError("No campaign is open.")
    return campaign


@action
def switch(state: State, id: str, address: str) -> State:
    return with_open_campaign(state, id).at(address)


class _NewCampaign(NamedTuple):
    game: str = ""


def _game_to_make(state: State) -> str:
    return state.view(_NewCampaign).game or settings_of(state.records).game or FIRST_GAME


@action
def choose_game(state: State, game: str) -> State:
    return state.showing(_NewCampaign(game))


@action
def create(state: State, form: dict[str, str]) -> State:
    if not (name := from_data(form["text"], Name)):
        raise SimplexError("Give it a name.")
    return with_new_campaign(state, name, _game_to_make(state)).at(DETAILS)


@action
def new_dialog(state: State) -> Dialog:
    games = ((title, tap(choose_game, key), key == _game_to_make(state)) for key, title in TITLES.items())
    body = [
        segmented("Game", games),
        one_line_form(state, "campaign-name", "Name", "Start it", on("submit", create)),
    ]
    return Dialog("New campaign", body)


@action
def write(state: State, field: str, text: str) -> State:
    campaign = open_campaign(state)
    typed: dict[str, Any] = {field: from_data(text, Name if field == "name" else Note)}
    label = f"change the campaign’s {field}"
    return state.put(CAMPAIGN, campaign.id, campaign._replace(**typed), label, f"{campaign.id}/{field}")


def _own_records(state: State, campaign: Campaign) -> list[tuple[Kind[Any], str]]:
    """The records that are stored under the campaign's id, and mean nothing without the campaign."""
    kinds: tuple[Kind[Any], ...] = CAMPAIGN, DEFAULTS, STASH, CALCULATION
    every = ((kind, id) for kind in kinds for id in state.records.store.ids(kind.name))
    return [(kind, id) for kind, id in every if campaign.id in (id, id.rpartition("-")[0])]


def _move_with_settings(state: State, names: set[str], to: str) -> State:
    """Moves records to a campaign. A pack brings its money and derived stats, unless a setting is there."""
    there = with_open_campaign(state, to)
    for name in sorted(names):
        kind, _, id = name.partition(":")
        if kind != PACK.name or not (pack := state.records.get(PACK, id)):
            continue
        holder = campaign_holding(state, name)
        pack = pack_to_send(with_open_campaign(state, holder.id if holder else HOME), pack)
        place = there.records.campaign_id_for(pack.game)
        if has_setting(there, pack.game) or DEFAULTS.key(place) in state.records.edits:
            pack = pack.but(received=True)
        else:
            defaults = load(there, defaults_address(pack.game))
            has_own_rules = defaults.build != type(defaults.build)()
            build = with_rules(defaults.build, pack.but(house_rules=Keyed()) if has_own_rules else pack)
            state = state.put(DEFAULTS, place, defaults.but(id="", build=build))
        state = state.put(PACK, id, pack)
    return with_records_moved(state, names, to)


def _would_reach_players(state: State, campaign: Campaign) -> bool:
    """Whether a live table at Home would send its players the campaign's records, once they move Home."""
    hosting = state.records.get(HOSTING, HOSTING_ID)
    return bool(hosting and not hosting.campaign and (campaign.holds or has_setting(state, campaign.game)))


@action
def dissolve(state: State) -> State:
    campaign = open_campaign(state)
    closes_table = _would_reach_players(state, campaign)
    packs = {f"{PACK.name}:{id}" for id in state.records.all(PACK)}
    if not packs and has_setting(state, campaign.game):  # its currency and stats need a pack to travel in
        id, pack = own_pack(state, campaign.game)
        packs = {f"{PACK.name}:{id}"}
        state = with_records_moved(state.put(PACK, id, pack), packs, campaign.id)
    state = _move_with_settings(state, packs, HOME)
    for kind, id in _own_records(state, campaign):
        state = state.put(kind, id, None, f"remove {campaign.title}")
        if kind is STASH:
            state = state._replace(records=without_taken_into_stash(state.records, id))
    notice = f"Removed {campaign.title}. What it held is at {HOME_TITLE}."
    if closes_table:
        if state.live:
            state.live.endpoint.close()
            state.live.stop()
        state = state.put(HOSTING, HOSTING_ID, None)._replace(live=None)
        notice += " The live table is closed."
    return state.at(LIST).notify(notice)


@action
def dissolving_dialog(state: State) -> Dialog:
    text = f"Its notes and stash go. Its characters, fights and setting move to {HOME_TITLE}."
    if _would_reach_players(state, open_campaign(state)):
        text += f" The live table at {HOME_TITLE} closes, so that its players are not sent them."
    return removal_dialog(f"Remove {open_campaign(state).title}?", text, tap(dissolve), tap(export))


@action
def export(state: State) -> State:
    campaign = open_campaign(state)
    listed = campaign.holds | campaign.guests
    portraits = (PORTRAIT.key(each.partition(":")[2]) for each in listed if each.startswith("character:"))
    keys = {*(kind.key(id) for kind, id in _own_records(state, campaign)), *portraits}
    keys |= {PREFIX + each for each in listed}
    name = file_name(campaign.title, "campaign")
    records, text = campaign_file(state.records, keys)
    return state._replace(records=records).request("download", f"{name}.json", text)


class _Label(NamedTuple):
    title: str
    game: str


def _read_label(data: Any) -> _Label:
    data = data if isinstance(data, dict) else {}
    return _Label(str(data.get("name") or data.get("title") or "Unnamed"), str(data.get("game", "")))


def movable(state: State, game: str) -> dict[str, str]:
    """The titles of a game's records and of all that the open campaign holds, by "<kind>:<id>"."""
    found, campaign = {}, open_campaign(state)
    for kind in FILED:
        labels = state.records.in_every_campaign(Kind(kind, _read_label, list)).items()
        for id, label in sorted(labels, key=lambda pair: pair[1].title.casefold()):
            if label.game in (game, "") or campaign.lists(f"{kind}:{id}"):
                found[f"{kind}:{id}"] = label.title
    return found


@action
def move(state: State, name: str, to: str) -> State:
    campaign = open_campaign(state)
    if name in campaign.guests:
        state = state.put(CAMPAIGN, campaign.id, campaign._replace(guests=campaign.guests - {name}))
    else:
        state = _move_with_settings(state, {name}, to)
    return state._replace(label="move into the campaign" if to else "move out of the campaign")


def at_home(state: State, game: str) -> set[str]:
    return set(movable(state, game)).difference(*(each.holds for each in state.records.campaigns()))


@action
def move_all(state: State) -> State:
    campaign = open_campaign(state)
    return _move_with_settings(state, at_home(state, campaign.game), campaign.id)._replace(
        label="move into the campaign"
    )


@action
def moving_dialog(state: State) -> Dialog:
    campaign = open_campaign(state)
    search, field = search_field(state, "moving", "records")
    every = movable(state, campaign.game)
    shown, more = growing_list(state, "moving", [name for name in every if search in every[name].casefold()])
    rows = []
    for name in shown:
        kind, holder, here = name.partition(":")[0], campaign_holding(state, name), campaign.lists(name)
        does = tap(move, name, HOME if here else campaign.id) | {
            "aria-label": f"In this campaign: {every[name]}"
        }
        where = holder != campaign and ("Also in " if here else "") + (holder.title if holder else HOME_TITLE)
        rows.append(
            row(
                every[name],
                dotted(_NOUNS.get(kind, kind.title()), where),
                chip("In this campaign", does, on=here),
            )
        )
    body = [
        len(every) > BATCH and field,
        rows or hint(f"There is nothing of {TITLES[campaign.game]} to move."),
        more,
    ]
    everything = button(f"All from {HOME_TITLE}", tap(move_all), disabled=not at_home(state, campaign.game))
    return Dialog("Move in or out", body, [everything, done()])
