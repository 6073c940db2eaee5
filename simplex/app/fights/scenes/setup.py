"""How a scene is set up: what is rolled, by whom, and for how much."""

from collections.abc import Callable
from typing import Any

from simplex.app import real_dice
from simplex.app import tags as h
from simplex.app.actions import Attributes, action, on, opens, tap
from simplex.app.fights import joining, lifecycle, notes
from simplex.app.fights.lifecycle import set_field
from simplex.app.kit.controls import button, chip, chips, done, either_way, segmented, stepper
from simplex.app.kit.forms import field, select
from simplex.app.kit.layout import buttons, count_row, hint, menu_row, row
from simplex.app.party import asking
from simplex.app.party.asking import difficulty_row, modifier_row
from simplex.app.play.commands import play, sends
from simplex.app.play.seating import Place, address_of, table_of
from simplex.app.records.characters import link_to
from simplex.app.state import Dialog, State
from simplex.core.attacks import Modifier
from simplex.core.schema import from_data, to_data
from simplex.table.scenes import asks, setting_up
from simplex.table.scenes.answers import answers_of
from simplex.table.scenes.commands import SetPart, ShiftPlace
from simplex.table.scenes.flow import has_places, leader
from simplex.table.scenes.progress import (
    LONGEST_TRACK,
    MOST_ROUNDS,
    MOST_SPEED,
    MOST_TOKENS,
    Part,
    Progress,
    Role,
)
from simplex.table.scenes.rules import scene_rules
from simplex.table.scenes.setting_up import presets
from simplex.table.scenes.track import speed_of
from simplex.table.state import Table, progress_of

ROLES: dict[Role, str] = {"rolls": "Rolls", "supports": "Supports", "watches": "Sits out"}


@action
def set_part(state: State, id: str, group: str, field: str, value: Any) -> State:
    part = progress_of(table_of(state, id)).part(group)
    return play(state, Place(id), SetPart(part=from_data(to_data(part) | {field: value}, Part)))


def _changed(state: State, table: Table, what: str) -> State:
    return lifecycle.save_edit(state._replace(tray=None), table, "change the scene", f"{table.id}/{what}")


@action
def set_value(state: State, id: str, path: str, value: Any) -> State:
    """`path` is a field of the scene, such as "goal", or a field within one, such as "call/trait"."""
    table, (holder, _, field) = table_of(state, id), path.rpartition("/")
    data = to_data(progress_of(table))
    (data.setdefault(holder, {}) if holder else data)[field] = value
    table = table.but(scene=from_data(data, Progress))
    return _changed(state, setting_up.with_best_lead(table) if path == "call/trait" else table, path)


@action
def use_preset(state: State, id: str, at: int) -> State:
    table = table_of(state, id)
    return _changed(state, setting_up.with_preset(table, setting_up.presets(table)[at]), "preset")


def _traits(table: Table, *more: str) -> dict[str, str]:
    headings = scene_rules(table.game).traits([table.actor(leader(table, group)) for group in table.groups])
    return {name: name for names in (*headings.values(), more) for name in names if name}


def roles(table: Table, group: str) -> h.Node:
    scene = progress_of(table)
    choices = (
        (text, tap(set_part, table.id, group, "role", role), role == scene.part(group).role)
        for role, text in ROLES.items()
        if role != "supports" or scene.kind in ("task", "social")
    )
    return segmented(f"{table.group_name(group)}’s part", choices)


def place(table: Table, group: str) -> h.Node:
    at = progress_of(table).part(group).place
    steps = either_way(
        at, lambda n: sends(table.id, ShiftPlace(group=group, by=n - at), show="stay"), 0, LONGEST_TRACK - 1
    )
    return has_places(table) and stepper(f"{table.group_name(group)}’s place", str(at + 1), *steps)


def _own_choices(table: Table, who: str) -> h.Node:
    """What a player would choose on her own phone: her switches, and the offers on her last roll."""

    def switch(each: Modifier) -> h.Node:
        is_on = each.value(table.fighter(who).switches)
        flips = sends(table.id, asks.SetSwitch(who=who, switch=each.id, value=1 - is_on), show="stay")
        return chip(each.label, flips, on=bool(is_on), note=each.effect)

    switches = [switch(each) for each in asks.switches_of(table, who)] if table.round else []
    offers = [
        button([offer.label, h.small[offer.note]], sends(table.id, change), ".offer")
        for each in answers_of(table)
        for offer, change in each.changes
        if each.answer.scene and offer.who == who
    ]
    return [bool(offers) and buttons(*offers), bool(switches) and chips(switches)]


@action
def part_dialog(state: State, id: str, group: str) -> Dialog:
    table = table_of(state, id)
    scene, who = progress_of(table), leader(table, group)
    part = scene.part(group)
    traits = {"": f"The scene’s: {scene.call.trait}"} | _traits(table, part.trait)
    speed = scene.kind == "chase" and count_row(
        "Speed",
        speed_of(table, group),
        lambda n: tap(set_part, id, group, "speed", n),
        0,
        MOST_SPEED,
        note="Being faster than every rival helps. For a rider, set the mount’s.",
    )
    body = [
        _own_choices(table, who),
        roles(table, group),
        has_places(table) and row("Place on the track", None, place(table, group)),
        speed,
        select("part-trait", "Trait", traits, part.trait, on("change", set_part, id, group, "trait")),
        modifier_row(part.modifier, lambda n: tap(set_part, id, group, "modifier", n)),
        menu_row("Open the sheet", link_to(address_of(state, table, table.fighter(who))), "file-text"),
    ]
    remove = button("Remove", tap(joining.drop, id, who), ".danger", "trash")
    return Dialog(table.group_name(group), body, [remove, done()])


def _presets(table: Table) -> h.Node:
    scene = progress_of(table)
    alone = sum(scene.part(group).role == "rolls" for group in table.groups) == 1
    return chips(
        chip(
            each.name,
            tap(use_preset, table.id, at),
            on=(each.goal, each.rounds, each.alone) == (scene.goal, scene.rounds, alone),
            note=f"{each.goal} in {each.rounds} rounds",
        )
        for at, each in enumerate(presets(table))
        if each.alone or len(table.groups) > 1
    )


def settings(state: State, table: Table) -> h.Node:
    id, scene, rules = table.id, progress_of(table), scene_rules(table.game)
    kind, call, against = scene.kind, scene.call, scene.opposition

    def sets(path: str) -> Callable[[object], Attributes]:
        return lambda value: tap(set_value, id, path, value)

    oppositions = (
        (name, sets("opposition/rating")(n), n == against.rating) for name, n in rules.oppositions.items()
    )
    wild = chip("A Wild Card", sets("opposition/wild_card")(not against.wild_card), on=against.wild_card)
    fleeing = (
        (f"The {side} flee", sets("quarry")(side), side == scene.quarry) for side in ("heroes", "foes")
    )
    traits = _traits(table, call.trait)
    return [
        kind == "chase" and segmented("Who flees", fleeing),
        has_places(table)
        and not table.round
        and count_row(
            "Head start", scene.head_start, sets("head_start"), 0, LONGEST_TRACK // 2, note="In places"
        ),
        select("scene-trait", "Trait", traits, call.trait, on("change", set_value, id, "call/trait")),
        kind == "task" and not table.round and _presets(table),
        kind in ("task", "quick")
        and count_row("Tokens (successes) needed", scene.goal, sets("goal"), 1, MOST_TOKENS),
        kind != "quick"
        and count_row("Rounds", scene.rounds, sets("rounds"), max(1, table.round), MOST_ROUNDS),
        modifier_row(call.modifier, sets("call/modifier")),
        kind != "social" and difficulty_row(rules, call, sets("call/difficulty")),
        kind == "social"
        and [
            h.h3[rules.opposed_by],
            segmented(rules.opposed_by, oppositions),
            rules.has_wild_cards and chips([wild]),
        ],
        kind == "quick"
        and chips([chip("Dangerous", sets("dangerous")(not scene.dangerous), on=scene.dangerous)]),
        field(state, "fight-name", "Name", table.name, on("input", set_field, id, "name")),
        hint(rules.about(table, kind)),
    ]


def adders(table: Table) -> h.Node:
    return buttons(
        button("Heroes", opens(joining.heroes_dialog, table.id), "", "plus"),
        progress_of(table).kind == "chase" and button("Foes", joining.adds_foes(table.id), "", "plus"),
    )


@action
def menu(state: State, id: str) -> Dialog:
    table = table_of(state, id)
    body = [
        asking.everyone_button(state, table),
        adders(table),
        notes.edit_button(table),
        settings(state, table),
        chips([real_dice.switch_chip(state)]),
    ]
    return Dialog(
        "This scene", body, [button("End the scene", tap(lifecycle.remove, id), ".danger", "flag"), done()]
    )
