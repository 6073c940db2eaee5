"""The setting's pages: an overview, and one for each kind of entry."""

from functools import lru_cache

from simplex.app import tags as h
from simplex.app.actions import action, on, opens, tap
from simplex.app.kit.controls import button, chip, icon_button
from simplex.app.kit.forms import complaint, field, one_line_form, search_field
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import (
    BATCH,
    card,
    growing_list,
    hint,
    label,
    main_buttons,
    menu_row,
    panes,
    removal_dialog,
    row,
    scrolled_list,
)
from simplex.app.packs import editing, entry, sending
from simplex.app.records.characters import (
    defaults_address,
    games_here,
    saved_characters,
    saved_ids,
    setting_of,
)
from simplex.app.records.packs import has_entries_of, own_pack, pack_to_send, sheets_updated_by_pack
from simplex.app.sharing import preview
from simplex.app.sheets import editing as sheet_editing
from simplex.app.sheets.form import Form, fields, form_for
from simplex.app.state import Dialog, Screen, State
from simplex.content.pack import Entry
from simplex.content.setting import pack_rules
from simplex.core.actor import AnyActor
from simplex.core.formatting import dotted, plural
from simplex.core.records import Name
from simplex.core.schema import from_data
from simplex.saves.characters import CHARACTER
from simplex.saves.packs import PACK

_BASE = "#/setting"
_MOST_NAMED = 4


@action
def rename(state: State, game: str, text: str) -> State:
    id, pack = own_pack(state, game)
    named = pack.but(name=from_data(text, Name) or "My setting")
    return state.put(PACK, id, named, "rename the setting", f"{id}/name")


@action
def remove_pack(state: State, id: str) -> State:
    name = state.records.need(PACK, id).name
    return state.put(PACK, id, None, f"remove {name}").closed().notify(f"Removed {name}")


@action
def removing_dialog(state: State, id: str) -> Dialog:
    pack = state.records.need(PACK, id)
    text = "What it adds is no longer offered. Sheets keep what they have."
    return removal_dialog(f"Remove {pack.name}?", text, tap(remove_pack, id), tap(sending.save_whole, id))


@action
def renew(state: State, game: str) -> State:
    setting, pack = setting_of(state, game), pack_to_send(state, own_pack(state, game)[1])
    every = saved_characters(state, saved_ids(state, game))
    if not state.records.campaign:
        every = [each for each in every if has_entries_of(each, setting)]
    sheets = sheets_updated_by_pack(every, setting, pack, pack)
    for character in sheets:
        state = state.put(CHARACTER, character.id, character)
    named = len(sheets) <= _MOST_NAMED and ", ".join(each.title for each in sheets)
    done = f"Updated {named or plural(len(sheets), 'sheet')}" if sheets else "No sheet needs it"
    return state._replace(label="update the sheets").notify(done)


def _stats(form: Form[AnyActor], game: str) -> h.Node:
    halves = {"": "Nothing", **{each: each for each in pack_rules(game).attributes}}
    rows = []
    for at, stat in enumerate(form.build.stats):
        own = form.at(f"stats/{at}")
        remove = icon_button(
            "trash", f"Remove {stat.name or 'it'}", tap(sheet_editing.remove_item, form.id, f"stats/{at}")
        )
        formula = fields(own.amount("base", "Starts at"), own.select("half_of", "Plus half of", halves))
        rows.append(h.div(".card")[h.div(".tools.ends")[own.text("name", "Name"), remove], formula])
    adding = tap(sheet_editing.add_item, form.id, "stats", {"name": "Sanity" if not rows else "", "base": 2})
    add = button("Add", adding | {"aria-label": "Add a derived stat"}, ".quiet", "plus")
    return card("Derived stats", rows or hint("Such as Sanity or Reputation."), tools=add)


def _packs(state: State, game: str) -> h.Node:
    rows = [
        row(
            pack.name,
            dotted(pack.received and "Received", f"{len(pack.entries)} of its own"),
            icon_button("share-2", f"Send {pack.name}", tap(sending.send_pack, id)),
            icon_button("trash", f"Remove {pack.name}", opens(removing_dialog, id)),
        )
        for id, pack in state.records.all(PACK).items()
        if pack.game == game
    ]
    own = own_pack(state, game)[1]
    return card(
        "Packs",
        rows,
        field(state, "setting-name", "The name of your own", own.name, on("input", rename, game)),
        hint("A sheet keeps its own copy of what it took, so a change here reaches it only when you say."),
        button("Update the sheets", tap(renew, game), "", "rotate-ccw"),
    )


def _overview(state: State, game: str) -> Screen:
    rules, setting, form = pack_rules(game), setting_of(state, game), form_for(state, defaults_address(game))
    kinds = []
    for kind, described in rules.kinds.items():
        own = len(setting.of_kind(kind))
        ours = editing.our_entries(state, game, kind) if setting.hidden else ()
        hidden = sum(each.id in setting.hidden for each in ours)
        note = dotted(own and f"{own} new", hidden and f"{hidden} hidden")
        kinds.append(
            h.a(".chip", href=f"{_BASE}/{game}/{kind}")[h.span[described.title], note and h.small[note]]
        )
    money = fields(form.text("currency", "Currency"), form.amount(rules.starting_money, "Starting money"))
    body = panes(
        [
            card("Make, change or hide", h.div(".chips.filled.kinds")[kinds]),
            card("Money", money),
            _stats(form, game),
        ],
        _packs(state, game),
    )
    dock = [
        complaint(state, "pack-file"),
        main_buttons(
            preview.file_button("Open a file", id="pack-file"),
            button("Send to players", tap(sending.send, game), ".primary"),
        ),
    ]
    campaign = state.records.campaign
    back = "#/campaigns/open" if campaign and campaign.game == game else _BASE
    return Screen("Setting", body, dock, back=back, game=game)


# The lists are drawn again behind the editor at every keystroke.
@lru_cache(maxsize=2 * BATCH)
def _own_row(game: str, shown: Entry) -> h.Node:
    row = h.button(".row", opens(entry.dialog, [game, shown.kind, shown.id]), type="button")
    return row[label(shown.name, entry.about(game, shown)), icon("pencil")]


@lru_cache(maxsize=2 * BATCH)
def _our_row(game: str, shown: Entry, hidden: bool) -> h.Node:
    hiding = tap(editing.hide, game, shown.id, not hidden) | {"aria-label": f"Hide {shown.name}"}
    main = h.button(".main", opens(entry.ours_dialog, game, shown.kind, shown.id), type="button")
    return h.div(".row")[main[label(shown.name, entry.about(game, shown))], chip("Hide", hiding, on=hidden)]


def _kind(state: State, game: str, kind: str) -> Screen:
    described, setting = pack_rules(game).kinds[kind], setting_of(state, game)
    search, finding = search_field(state, f"setting/{game}/{kind}", described.title.lower())
    own = setting.of_kind(kind)
    ours = [each for each in editing.our_entries(state, game, kind) if (kind, each.id) not in setting.entries]
    shown, more = growing_list(state, f"own/{game}/{kind}", [e for e in own if search in e.name.casefold()])
    own_rows = [_own_row(game, each) for each in shown]
    if kind == "creature":
        none = "Build or paste one as a character, then choose “Keep as a creature” in its menu."
    else:
        none = "None yet. Name one below" + (", or copy one from the catalogue." if ours else ".")
    yours = card("This setting’s", own_rows, not own and hint(none), more)
    matching = [each for each in ours if search in each.name.casefold()]
    our_rows = scrolled_list(
        state,
        f"ours/{game}/{kind}",
        matching,
        lambda shown, _: [_our_row(game, each, each.id in setting.hidden) for each in shown],
        hash((kind, search, len(matching))),
    )
    body = panes(
        [len(own) + len(ours) > BATCH and finding, yours], bool(ours) and card("Catalogue", our_rows)
    )
    making = on("submit", entry.create, game, kind)
    dock = kind != "creature" and one_line_form(
        state, "new-entry", f"A new {described.noun}", "Create it", making
    )
    return Screen(described.title, body, dock, back=f"{_BASE}/{game}", game=game)


def screen(state: State) -> Screen:
    games = games_here(state)
    match state.route[1:]:
        case [game, kind] if game in games and kind in pack_rules(game).kinds:
            return _kind(state, game, kind)
        case [game, *_] if game in games:
            return _overview(state, game)
    if len(games) == 1:
        return _overview(state, next(iter(games)))
    links = h.div(".card")[(menu_row(title, f"{_BASE}/{key}", "sparkles") for key, title in games.items())]
    about = hint("Your own skills, gear, money and more, offered to every new character and sent to players.")
    return Screen("Setting", panes([links, about]), back="#/more")
