"""Receiving a setting: what it would change here, and taking it."""

from collections.abc import Sequence
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, close_dialog, tap, with_dialog
from simplex.app.kit.controls import button, chip, chips
from simplex.app.kit.layout import banner, hint, label
from simplex.app.records.campaigns import (
    campaign_holding,
    with_new_campaign,
    with_open_campaign,
    with_records_moved,
)
from simplex.app.records.characters import defaults_address, load, saved_characters, saved_ids, setting_of
from simplex.app.records.packs import has_entries_of, has_setting, sheets_updated_by_pack
from simplex.app.sharing.choosing import difference_list
from simplex.app.sharing.importing import Import
from simplex.app.sharing.planning import EACH_CHANGE
from simplex.app.state import Dialog, State
from simplex.app.summaries.rows import seal
from simplex.content.describing import what_it_does
from simplex.content.pack import Entry, Pack
from simplex.content.setting import Setting, pack_rules
from simplex.core.character import AnyCharacter
from simplex.core.formatting import dotted, plural
from simplex.core.json_text import compact
from simplex.core.registry import TITLES
from simplex.errors import SimplexError
from simplex.saves.campaigns import HOME
from simplex.saves.characters import CHARACTER, DEFAULTS
from simplex.saves.merging.differences import Difference, Mark, differences
from simplex.saves.merging.readable import title_of_id
from simplex.saves.pack_builds import with_rules, without_dropped_stats
from simplex.saves.packs import PACK, creatures_in, for_players, pack_code, read_pack
from simplex.saves.storage.journal import Change
from simplex.saves.storage.keys import new_id
from simplex.saves.storage.store import envelope_of
from simplex.saves.transaction import Transaction

_MOST_NAMED = 6
_LONGEST_PIECE = 400


class _Offered(NamedTuple):
    pack: Pack | None = None
    apart: bool = False  # the pack gets a campaign of its own
    renewing: bool = True  # sheets take the pack's new versions of their entries
    changes: tuple[Difference, ...] = ()
    sheets: tuple[str, ...] = ()  # the names of the sheets that the pack would change
    fits: bool = True
    hero: str = ""  # the id of this phone's hero at the live table that sent the pack
    notes: h.Node = None  # on how the pack was read


def _our_version(state: State, pack: Pack) -> tuple[str, Pack] | None:
    """The stored version of the pack, with its record's id. The open campaign is searched first."""
    every = (*state.records.all(PACK).items(), *state.records.in_every_campaign(PACK).items())
    return next(((id, each) for id, each in every if (each.id, each.game) == (pack.id, pack.game)), None)


def _in_its_campaign(state: State, pack: Pack, apart: bool) -> State:
    """Opens the campaign that the pack belongs in, making a new one if it is to be kept `apart`."""
    if held := _our_version(state, pack):
        holder = campaign_holding(state, f"{PACK.name}:{held[0]}")
        return with_open_campaign(state, holder.id if holder else HOME)
    return with_new_campaign(state, pack.name, pack.game) if apart else state


def _line(pack: Pack, entry: Entry) -> str:
    rules = pack_rules(pack.game)
    does = what_it_does(rules.vocabulary, rules.catalogues[-1], entry)
    brings = map(title_of_id, entry.grants)
    about = dotted(entry.rank, *brings, does)
    return f"{entry.name} ({about})" if about else entry.name


def _entry_changes(old: Pack, new: Pack) -> list[Difference]:
    rules = pack_rules(new.game)
    before, after = ({(each.kind, each.id): each for each in pack.entries} for pack in (old, new))
    found = []
    for key, entry in {**after, **before, **after}.items():
        was, now = before.get(key), after.get(key)
        section = rules.heading(entry) or "Kept, but not used by this version"
        if was and now and was != now:
            lead: tuple[Mark, str] = ("same", f"{now.name}: ")
            found += [Difference(section, (lead, *each.pieces)) for each in differences(was, now, new.game)]
        elif now and not was:
            found.append(Difference(section, (("added", f"+ {_line(new, now)}"),)))
        elif was and not now:
            found.append(Difference(section, (("removed", f"− {was.name}"),)))
    sections = list(dict.fromkeys(each.section for each in found))
    return sorted(found, key=lambda each: sections.index(each.section))


def _new_defaults(state: State, pack: Pack) -> AnyCharacter:
    defaults, held = load(state, defaults_address(pack.game)), _our_version(state, pack)
    build = without_dropped_stats(defaults.build, held[1], pack) if held else defaults.build
    return defaults.but(id="", build=with_rules(build, pack))


def _changes(state: State, pack: Pack) -> list[Difference]:
    held = _our_version(state, pack)
    old = held[1] if held else pack.but(entries=(), hidden=())
    builds = load(state, defaults_address(pack.game)).build, _new_defaults(state, pack).build
    found = differences(old, old.but(name=pack.name))
    found += [each._replace(section="New characters") for each in differences(*builds, pack.game)]
    found += _entry_changes(old, pack)
    for section, these, those in ("Hidden", pack, old), ("Offered again", old, pack):
        ids = sorted(set(these.hidden) - set(those.hidden))
        found += [Difference(section, (("same", title_of_id(id)),)) for id in ids]
    return found


def _sheets_to_update(state: State, pack: Pack) -> list[AnyCharacter]:
    """Only sheets that were built with the pack or, in a campaign, that show no sign of another setting."""
    others = [each for each in setting_of(state, pack.game).packs if each.id != pack.id]
    earlier = held[1] if (held := _our_version(state, pack)) else pack

    def plays_under_it(character: AnyCharacter) -> bool:
        entries, currency = character.build.entries, character.build.currency
        if currency and earlier.currency and currency != earlier.currency and (others or not held):
            return False
        if entries:
            return has_entries_of(character, Setting([earlier]))
        return currency == earlier.currency if currency else bool(state.records.campaign and not others)

    # A second pack that is new here may use the ids of the first for entries of its own.
    sheets = saved_characters(state, saved_ids(state, pack.game)) if held or not others else []
    return sheets_updated_by_pack(
        list(filter(plays_under_it, sheets)), Setting((*others, pack)), pack, earlier
    )


def _with_pack(state: State, pack: Pack, apart: bool, renewing: bool) -> State:
    held = _our_version(state, pack)
    state = _in_its_campaign(state, pack, apart)
    for character in _sheets_to_update(state, pack) if renewing else ():
        state = state.put(CHARACTER, character.id, character)
    state = state.put(DEFAULTS, state.records.campaign_id_for(pack.game), _new_defaults(state, pack))
    if held:
        return state.put(PACK, held[0], pack.but(received=held[1].received))
    return state.put(PACK, new_id(), pack)


def _room_for(records: Transaction) -> int:
    edits = records.filed_in_campaign().edits.items()
    change: Change = {key: (records.store.text(key), compact(envelope_of(*edit))) for key, edit in edits}
    return records.store.room_needed(change) + EACH_CHANGE


def _offer_of(state: State, pack: Pack, apart: bool) -> _Offered:
    there = _in_its_campaign(state, pack, apart)
    sheets = tuple(each.title for each in _sheets_to_update(there, pack))
    needed = _room_for(_with_pack(state, pack, apart, renewing=True).records)
    fits = state.records.store.room(needed) >= needed
    return _Offered(pack, apart, True, tuple(_changes(there, pack)), sheets, fits)


def _needs_a_campaign(state: State, pack: Pack) -> bool:
    campaign = state.records.campaign
    return campaign is not None and campaign.game != pack.game


def _plays_elsewhere(state: State, pack: Pack) -> bool:
    """Whether the player seems to be in another group too. Only then is she asked about campaigns."""
    return bool(state.records.campaigns() or has_setting(state, pack.game) or saved_ids(state)[1:])


def _read_keeping_creatures(state: State, text: str) -> Pack:
    """The players' version of a pack has no creatures, so a GM who opens it keeps her own."""
    held = _our_version(state, pack := read_pack(text))
    if held and not creatures_in(pack):
        return pack.but(entries=(*pack.entries, *creatures_in(held[1])))
    return pack


def _open_preview(state: State, pack: Pack, apart: bool, hero: str = "", notes: h.Node = None) -> State:
    offered = _offer_of(state, pack, apart or _needs_a_campaign(state, pack))
    seated = state.records.get(CHARACTER, hero) if hero else None
    offered = offered._replace(hero=hero if seated and seated.game == pack.game else "", notes=notes)
    return with_dialog(state.showing(offered), _dialog)


def preview_pack(state: State, text: str) -> State:
    """A second group's setting starts out with a campaign of its own."""
    pack = _read_keeping_creatures(state, text)
    return _open_preview(state, pack, has_setting(state, pack.game))


def preview_own_pack(state: State, pack: Pack, notes: h.Node) -> State:
    """Previews the GM's own pack, with entries added from another program."""
    return _open_preview(state, pack, False, notes=notes)


def offer(state: State, text: str, its_packs: Sequence[str], hero: str) -> State:
    """Previews a pack that a live table sent, but only if it is new or has changed."""
    held = _our_version(state, pack := read_pack(text))
    if held and pack_code(for_players(held[1]).but(sent_at=pack.sent_at)) == pack_code(pack):
        return state
    here = {each.id for each in setting_of(state, pack.game).packs}
    apart = has_setting(state, pack.game) and here.isdisjoint(read_pack(each).id for each in its_packs)
    return _open_preview(
        state, _read_keeping_creatures(state, text).but(sent_at=round(state.now * 1000)), apart, hero
    )


def _is_older(pack: Pack, held: Pack) -> bool:
    return 0 < pack.sent_at < held.sent_at


def _age_warning(pack: Pack, held: Pack) -> str:
    if _is_older(pack, held):
        return "This is an older version than the one here. Taking it undoes the later changes."
    if not held.received or (held.sent_at and not pack.sent_at):
        return "This may be an older version than the one here. Check the changes before you take it."
    return ""


def _pack(state: State) -> Pack:
    if (pack := state.view(_Offered).pack) is None:
        raise SimplexError("There is no setting to add.")
    return pack


@action
def keep_apart(state: State, apart: bool) -> State:
    offered = state.view(_Offered)
    return _open_preview(state, _pack(state), apart, offered.hero, offered.notes)


@action
def renew_sheets(state: State, renewing: bool) -> State:
    return state.showing(state.view(_Offered)._replace(renewing=renewing))


@action
def take(state: State) -> State:
    pack, offered = _pack(state), state.view(_Offered)
    held = _our_version(state, pack)
    state = _with_pack(state, pack, offered.apart, offered.renewing)
    if offered.hero and offered.apart and not held:
        state = with_records_moved(
            state, {f"{CHARACTER.name}:{offered.hero}"}, state.records.campaign_id_for(pack.game)
        )
    state = state.showing(_Offered()).showing(Import()).closed()._replace(label=f"import {pack.name}")
    return state.notify(f"{'Updated' if held else 'Added'} the setting {pack.name}")


def _dialog(state: State) -> Dialog:
    pack, offered = _pack(state), state.view(_Offered)
    held, sheets = _our_version(state, pack), offered.sheets
    hero = state.records.get(CHARACTER, offered.hero) if offered.hero else None
    more = len(sheets) > _MOST_NAMED and f"and {len(sheets) - _MOST_NAMED} more"
    choices = [
        not (held or _needs_a_campaign(state, pack))
        and _plays_elsewhere(state, pack)
        and chip(
            "Give it a campaign of its own",
            tap(keep_apart, not offered.apart),
            on=offered.apart,
            note=f"{hero.title} moves there too" if hero else "",
        ),
        bool(sheets)
        and chip(
            f"Update {plural(len(sheets), 'sheet')} too",
            tap(renew_sheets, not offered.renewing),
            on=offered.renewing,
            note=dotted(*sheets[:_MOST_NAMED], more),
        ),
    ]
    title = "What Update changes" if held else "What it brings"
    same = bool(held) and not (offered.changes or sheets)
    warning = _age_warning(pack, held[1]) if held and not same else ""
    body = [
        h.div(".row")[seal(pack.name, pack.game), label(pack.name, f"A setting for {TITLES[pack.game]}")],
        same and hint("It is here already, exactly so."),
        warning and banner(warning, bad=True),
        not held and _needs_a_campaign(state, pack) and hint("It gets a campaign of its own, for its game."),
        not (same or offered.fits)
        and banner("There is no room to save it: storage is full or blocked.", bad=True),
        any(choices) and chips(choices),
        difference_list(state, "pack-changes", title, offered.changes, _LONGEST_PIECE),
        offered.notes,
    ]
    verb = "Nothing to add" if same else "Update the setting" if held else "Add the setting"
    if held and not same and _is_older(pack, held[1]):
        verb = "Use the older version"
    verb += "" if same or offered.fits else " without saving"
    confirm = button(verb, tap(take) | {"data-testid": "import-confirm"}, ".primary", disabled=same)
    return Dialog("Preview", body, [button("Cancel", tap(close_dialog), ".quiet"), confirm])
