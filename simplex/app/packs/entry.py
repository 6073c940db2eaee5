"""The editor of one entry, and the ways to start one."""

from simplex.app import tags as h
from simplex.app.actions import action, call_of, on, tap, with_dialog
from simplex.app.bestiary.creatures import creature_address
from simplex.app.glossary import definitions
from simplex.app.kit.controls import button, chip, chips, done, segmented
from simplex.app.kit.forms import AS_TYPED, field, field_text, select
from simplex.app.kit.layout import hint, menu_row
from simplex.app.packs import editing, requirements
from simplex.app.packs.editing import Address
from simplex.app.records.characters import defaults_for, link_to, setting_of
from simplex.app.records.packs import unused_entry_id
from simplex.app.sheets.effects import effects_editor
from simplex.app.state import Dialog, State
from simplex.app.summaries.meanings import terms_in
from simplex.content.describing import what_it_does
from simplex.content.pack import Entry
from simplex.content.setting import EntryKind, FigureField, pack_rules
from simplex.core.formatting import capital, dotted
from simplex.core.records import one_line
from simplex.core.schema import to_data
from simplex.errors import SimplexError

_MOST_SAVED_AS_TYPED = 150  # entries; each save writes the whole pack
_SEVERITIES = {"Minor": ["minor"], "Major": ["major"], "Either": ["minor", "major"]}


def about(game: str, entry: Entry) -> str:
    rules = pack_rules(game)
    figures = []
    for key, label, holds, choices, _ in rules.kinds[entry.kind].figures:
        if value := entry.figures.get(key):
            shown = choices.get(str(value)) or field_text(value)
            figures.append(label if holds is bool else f"{label.partition(' (')[0]}: {shown}")
    catalogue = next((it for it in rules.catalogues if it.get(entry.id, entry.kind) is entry), None)
    does = what_it_does(rules.vocabulary, catalogue or rules.catalogues[-1], entry)
    if catalogue and entry.kind == "power":  # our summary has its numbers already
        return dotted(entry.rank, does)
    return dotted(entry.rank, *figures[:4], does)


def _figure(state: State, address: Address, entry: Entry, figure: FigureField) -> h.Node:
    key, label, holds, choices, _ = figure
    path, value = f"figures/{key}", entry.figures.get(key)
    if holds is bool:
        return chip(label, tap(editing.set_field, address, path, None if value else True), on=bool(value))
    typing = on("change", editing.type_text if holds is str else editing.type_number, address, path)
    if choices:
        return select(f"entry-{key}", label, choices, value or next(iter(choices)), typing)
    return field(state, f"entry-{key}", label, field_text(value), typing | AS_TYPED)


def _traits(state: State, game: str) -> tuple[str, ...]:
    skills = setting_of(state, game).on_offer("skill", editing.our_entries(state, game, "skill"))
    return (*pack_rules(game).attributes, *(each.name for each in skills))


def _rules_of(state: State, address: Address, entry: Entry, kind: EntryKind) -> h.Node:
    game = address[0]
    sets = call_of(editing.set_field, address, "effects")
    vocabulary, traits = pack_rules(game).vocabulary, _traits(state, game)
    return [
        kind.has_effects
        and [h.h3["Effects"], effects_editor(state, vocabulary, entry.effects, sets, traits)],
        bool(kind.grants) and requirements.grants(state, address, entry, kind.grants),
        bool(kind.ranks) and requirements.requirements(state, address, entry, traits),
    ]


@action
def dialog(state: State, address: Address) -> Dialog:
    _, pack, entry = editing.find_entry(state, address)
    saving = "input" if len(pack.entries) <= _MOST_SAVED_AS_TYPED else "change"
    describes = on(saving, editing.type_text, address, "summary")
    kind = pack_rules(address[0]).kinds[entry.kind]

    ranks = {each: each for each in kind.ranks}
    severities = (
        (title, tap(editing.set_field, address, "severities", each), list(entry.severities) == each)
        for title, each in _SEVERITIES.items()
    )
    price = on("change", editing.type_number, address, "cost") | AS_TYPED
    unusual = any(each.rare and each.key in entry.figures for each in kind.figures)
    figures = [
        bool(ranks)
        and select("entry-rank", "Rank", ranks, entry.rank, on("change", editing.type_text, address, "rank")),
        kind.cost and field(state, "entry-cost", kind.cost, field_text(entry.cost), price),
        *(_figure(state, address, entry, each) for each in kind.figures if unusual or not each.rare),
    ]
    body = [
        # A name is saved once it is complete, since the start of it may be another entry's name.
        field(state, "entry-name", "Name", entry.name, on("change", editing.rename, address)),
        field(state, "entry-summary", "What it does, in your words", entry.summary, describes),
        "severities" in kind.blank and segmented("Severity", severities),
        any(figures) and h.div(".fields")[figures],
        _rules_of(state, address, entry, kind),
        entry.kind == "creature"
        and menu_row(
            "Correct its numbers", link_to(creature_address(address[0], entry.id), "build"), "pencil"
        ),
    ]
    footer = [button("Remove", tap(editing.remove, address), ".danger", "trash"), done()]
    return Dialog(capital(kind.noun), body, footer)


def _ours(state: State, game: str, kind: str, id: str) -> Entry:
    if entry := next((each for each in editing.our_entries(state, game, kind) if each.id == id), None):
        return entry
    raise SimplexError("That is not in this edition’s catalogue.")


def _add_and_open(state: State, game: str, entry: dict[str, object]) -> State:
    state, address = editing.add_entry(state, game, entry)
    return with_dialog(state, dialog, address)


@action
def create(state: State, game: str, kind: str, form: dict[str, str]) -> State:
    """If an entry already has the name, this opens that entry, since sheets find entries by name."""
    if not (name := one_line(form["text"])):
        raise SimplexError("Give it a name.")
    if entry := editing.entry_named(state, game, kind, name):
        if (kind, entry.id) not in setting_of(state, game).entries:
            return with_dialog(state, ours_dialog, game, kind, entry.id)
        return with_dialog(state, dialog, [game, kind, entry.id]).notify(f"{entry.name} is already here")
    blank = pack_rules(game).kinds[kind].blank
    return _add_and_open(
        state, game, {"id": unused_entry_id(state, game, name), "kind": kind, "name": name, **blank}
    )


@action
def change(state: State, game: str, kind: str, id: str) -> State:
    """The GM's version has the same id as ours, so it would stay hidden if ours was."""
    entry = _ours(state, game, kind, id)
    return _add_and_open(editing.hide(state, game, id, False), game, to_data(entry))


@action
def copy(state: State, game: str, kind: str, id: str) -> State:
    entry = _ours(state, game, kind, id)
    name, count = f"My {entry.name}", 1
    while editing.entry_named(state, game, kind, name):
        count += 1
        name = f"My {entry.name} {count}"
    own = entry.but(id=unused_entry_id(state, game, name), name=name, aliases=())
    return _add_and_open(state, game, to_data(own))


@action
def ours_dialog(state: State, game: str, kind: str, id: str) -> Dialog:
    entry, hidden = _ours(state, game, kind, id), id in setting_of(state, game).hidden
    body = [
        hint(about(game, entry)),
        definitions(terms_in(defaults_for(state, game).build, [entry])),
        menu_row("Copy it", tap(copy, game, kind, id), "copy", "To start one of your own"),
        menu_row("Change it", tap(change, game, kind, id), "pencil", "Your version takes its place"),
        chips([chip("Hidden from players", tap(editing.hide, game, id, not hidden), on=hidden)]),
    ]
    return Dialog(entry.name, body, done())
