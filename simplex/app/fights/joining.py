"""Adding heroes, allies and foes, to a prepared encounter or in the middle of a fight."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, opens, tap, with_dialog
from simplex.app.bestiary.creatures import creature_at
from simplex.app.bestiary.finding import creature_rows
from simplex.app.bestiary.screen import creature_dialog
from simplex.app.characters import quick_foe, ready_made
from simplex.app.kit.controls import button, chip, chips, done, segmented
from simplex.app.kit.folding import fold
from simplex.app.kit.layout import hint, menu_row
from simplex.app.play import adding
from simplex.app.play.commands import play
from simplex.app.play.seating import Place
from simplex.app.records.characters import as_new, defaults_for, load, saved_characters
from simplex.app.records.parties import parties
from simplex.app.sharing import preview
from simplex.app.state import Dialog, State
from simplex.app.summaries.rows import pick_row, saved_rows
from simplex.core.actor import AnyActor
from simplex.core.formatting import plural
from simplex.core.imports import has_importer
from simplex.core.registry import game_named
from simplex.saves.characters import HEADING
from simplex.saves.fights import FIGHT
from simplex.table import roster
from simplex.table.rules import rules_of
from simplex.table.state import Table

Origin = Literal["bestiary", "saved"]
_ORIGINS: dict[Origin, str] = {"bestiary": "Bestiary", "saved": "Saved"}


class _Origin(NamedTuple):
    key: Origin = "bestiary"


@action
def add_heroes(state: State, id: str, sheets: list[str]) -> State:
    table, heroes = state.records.need(FIGHT, id), saved_characters(state, sheets)
    is_first = not (table.round or table.rules_chosen or any(each.sheet for each in table.fighters.values()))
    if heroes and is_first:  # the fight takes the party's edition
        house_rules = rules_of(table).house_rules_for(heroes[0].build, defaults_for(state, table.game).build)
        state = state.put(FIGHT, id, table.but(house_rules=house_rules))
    joins = [roster.Join(character=each, side="heroes", by_reference=True) for each in heroes]
    return play(state, Place(id), *joins)._replace(label="add heroes") if joins else state


@action
def add_copy(state: State, id: str, fighter: str) -> State:
    original = state.records.need(FIGHT, id).fighter(fighter)
    join = roster.Join(character=original.character, side=original.side, shown=original.shown)
    return play(state, Place(id), join.but(led_by=original.led_by))


@action
def drop(state: State, id: str, fighter: str) -> State:
    return play(state, Place(id), roster.Leave(who=fighter))


@action
def add_saved_foe(state: State, id: str, sheet: str) -> State:
    return adding.add_all(state, [load(state, sheet)], id)


@action
def add_creature(state: State, id: str, address: str) -> State:
    return adding.add_all(state, [creature_at(state, address, id)], id)


@action
def add_ready_made_hero(state: State, id: str, at: int) -> State:
    """The hero is saved first, since a hero fights with a sheet."""
    hero = as_new(ready_made.ready_made_heroes(state, state.records.need(FIGHT, id).game, id)[at])
    return add_heroes(adding.add_all(state, [hero], ""), id, [hero.id])


def _ready_made_heroes(state: State, id: str, game: str) -> h.Node:
    """These are offered only until the GM has saved a hero of her own."""
    heroes = ready_made.ready_made_heroes(state, game, id)
    saved = {each.name for each in state.records.all(HEADING).values() if each.game == game and each.players}
    if not saved <= {each.name for each in heroes}:
        return None
    rows = [
        pick_row(game_named(game).actor(each), tap(add_ready_made_hero, id, at))
        for at, each in enumerate(heroes)
        if each.name not in saved
    ]
    return bool(rows) and [h.h3["Ready-made"], hint("A hero that you pick is saved under Characters."), rows]


def party_chips(state: State, id: str) -> h.Node:
    table = state.records.need(FIGHT, id)
    present = {each.sheet for each in table.fighters.values()}
    absent = [each for each in parties(state, table.game) if not present.issuperset(each.members)]
    return bool(absent) and chips(
        chip(
            f"Add {each.name[:1].lower()}{each.name[1:]}" if each.id == each.game else f"Add {each.name}",
            tap(add_heroes, id, list(each.members)),
            note=plural(len(each.members), "character"),
        )
        for each in absent[:6]
    )


@action
def heroes_dialog(state: State, id: str) -> Dialog:
    table = state.records.need(FIGHT, id)
    present = {each.sheet: each.id for each in table.fighters.values()}

    def row(actor: AnyActor) -> h.Node:
        sheet = actor.character.id
        toggles = tap(drop, id, present[sheet]) if sheet in present else tap(add_heroes, id, [sheet])
        return pick_row(actor, toggles, sheet in present)

    rows = saved_rows(state, "heroes", row, table.game)
    note = bool(rows) and hint("Heroes fight with their own sheets, so wounds stay.")
    return Dialog(
        "Heroes", [party_chips(state, id), rows, note, _ready_made_heroes(state, id, table.game)], done()
    )


@action
def show_origin(state: State, key: Origin) -> State:
    return state.showing(_Origin(key))


def player_choice(state: State, table: Table, chosen: str, hands_to: Callable[[str], Attributes]) -> h.Node:
    """Who plays an ally at a live table. A player goes by the id of her hero, and the GM by ""."""
    heroes = {each.id: each.name for each in table.on_side("heroes") if each.sheet}
    if not (state.live and heroes):
        return None
    players = {"": "The GM"} | heroes
    return [
        h.h3["Played by"],
        chips(chip(name, hands_to(id), on=id == chosen) for id, name in players.items()),
    ]


@action
def choose_leader(state: State, id: str, hero: str) -> State:
    return state.showing(adding.Allies(id, hero))


@action
def open_creatures(state: State, id: str, allies: bool) -> State:
    return with_dialog(state.showing(adding.Allies(id if allies else "")), _creatures_dialog, id)


def adds_foes(id: str) -> Attributes:
    return tap(open_creatures, id, False) | {"aria-haspopup": "dialog"}


def allies_button(id: str) -> h.Node:
    return button("Add allies", tap(open_creatures, id, True) | {"aria-haspopup": "dialog"}, "", "plus")


def _creatures_dialog(state: State, id: str) -> Dialog:
    allies = state.view(adding.Allies).fight == id
    table, origin = state.records.need(FIGHT, id), state.view(_Origin).key
    game, leader = table.game, state.view(adding.Allies).hero
    if origin == "bestiary":
        rows = creature_rows(
            state,
            "foes",
            lambda address: tap(add_creature, id, address),
            game,
            lambda address: opens(creature_dialog, address, id),
        )
    else:
        rows = saved_rows(
            state, "foes", lambda each: pick_row(each, tap(add_saved_foe, id, each.character.id)), game
        ) or hint("None is saved yet.")
    body = [
        player_choice(state, table, leader, lambda hero: tap(choose_leader, id, hero))
        if allies
        else adding.ambush_switch(state, id),
        segmented("From", ((title, tap(show_origin, key), key == origin) for key, title in _ORIGINS.items())),
        # Above the list, which grows as it is scrolled.
        fold(
            state,
            "own foe",
            "Type or paste your own",
            lambda: [
                menu_row("Type a few numbers", opens(quick_foe.numbers_dialog, game, id), "pencil"),
                preview.paste_form(
                    state, id, "Paste stat blocks" if has_importer(game) else "Paste a link", 2
                ),
            ],
        ),
        rows,
    ]
    return Dialog("Add allies" if allies else "Add foes", body, done())
