"""A fight's dialogs: one fighter, a group, the attack's modifiers and the settings."""

from functools import lru_cache, partial

import htpy as h

from simplex.app import real_dice
from simplex.app.actions import Attributes, action, close_dialog, on, opens, tap
from simplex.app.characters.form import form_for
from simplex.app.characters.records import load
from simplex.app.characters.summary import numbers
from simplex.app.combat import parts
from simplex.app.fights import joining, lifecycle, moves
from simplex.app.fights.cards import cards_dialog
from simplex.app.fights.records import address_of, battle_of
from simplex.app.games import views_of
from simplex.app.kit.controls import button, chip, chips, segmented
from simplex.app.kit.forms import field, select
from simplex.app.kit.layout import buttons, hint, marks, menu_row, paged, stepper_row
from simplex.app.state import Dialog, State
from simplex.encounter import attacks
from simplex.encounter.battle import Battle
from simplex.encounter.fight import Fight
from simplex.errors import SimplexError
from simplex.games import fight_rules, game_of
from simplex.games.fray import Move, Side
from simplex.saves.fights import FIGHT

_SIDES: dict[Side, str] = {"heroes": "With the heroes", "foes": "With the foes"}
_MOST_GROUPS = 40


def _done() -> h.Element:
    return button("Done", tap(close_dialog), ".primary")


def move_chip(id: str, fighters: list[str], move: Move, label: str = "") -> h.Element:
    return chip(
        label or move.label,
        tap(moves.make_move, id, fighters, move.key, move.label),
        on=move.on,
        note=move.note,
    )


def _order_controls(battle: Battle, group: str) -> h.Node:
    id = battle.fight.id
    return buttons(
        button("Earlier", tap(moves.shift, id, group, -1), "", "chevron-up"),
        button("Later", tap(moves.shift, id, group, 1), "", "chevron-down"),
        bool(battle.rules.marks and battle.round) and button("Set card", opens(cards_dialog, id, group)),
    )


@action
def open_sheet(state: State, address: str, bonus: int) -> State:
    """Its rolls start with what the fight adds to them, such as a Joker."""
    state = views_of(game_of(load(state, address)).key).adjust_rolls(state, address, {"modifier": bonus})
    return state.at(f"#/characters/{address}")


@action
def fighter_dialog(state: State, id: str, who: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    fighter, turn = battle.fighter(who), battle.current()
    address = address_of(state, battle.fight, battle.fight.fighter(who))
    possible = (
        battle.rules.moves(battle, fighter, its_turn=bool(turn and turn.group == fighter.group))
        if battle.round
        else []
    )
    groups = {"": "A turn of its own"} | {
        group: battle.group_name(group) for group in (*list(battle.groups)[:_MOST_GROUPS], fighter.group)
    }
    body = [
        views_of(battle.game.key).in_fight(form_for(state, address)),
        chips(
            [
                [move_chip(id, [who], move) for move in possible],
                fighter.acted and chip("May attack again", tap(moves.attack_again, id, who)),
            ]
        ),
        menu_row(
            "Open the sheet",
            tap(open_sheet, address, battle.rules.roll_bonus(battle, fighter)),
            "scroll-text",
            "Roll anything, or change any number",
        ),
        _order_controls(battle, fighter.group),
        select("acts-with", "Acts with", groups, fighter.group, on("change", moves.regroup, id, who)),
        segmented(
            "Side",
            (
                (text, tap(moves.change_side, id, who, side), side == fighter.side)
                for side, text in _SIDES.items()
            ),
        ),
    ]
    return Dialog(
        fighter.name, body, [button("Remove", tap(moves.leave, id, who), ".danger", "trash"), _done()]
    )


@action
def group_dialog(state: State, id: str, group: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    shown, pager = paged(state, f"{id}/{group}", battle.members(group))
    standings = ((each, battle.game.standing(each.character)) for each in shown)
    rows = [
        menu_row(each.name, opens(fighter_dialog, id, each.id), note=[numbers(now), " ", marks(now.marks)])
        for each, now in standings
    ]
    return Dialog(battle.group_name(group), [rows, pager, _order_controls(battle, group)], _done())


def _sets(id: str, key: str, value: int) -> Attributes:
    return tap(moves.set_modifier, id, key, value)


@lru_cache(maxsize=2)
def _setter(id: str) -> parts.Setter:
    return partial(_sets, id)


@action
def attack_dialog(state: State, id: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    _, attackers, target = attacks.aim(battle)
    if not attackers:
        raise SimplexError("Nobody is left to attack this turn.")
    first = attacks.armed(battle, attackers[0])
    names = battle.game.weapons(first.character)[:20]
    body: list[h.Node] = [
        not battle.strikes
        and chips(
            chip(name, tap(moves.choose_weapon, id, at), on=at == first.weapon)
            for at, name in enumerate(names)
        )
    ]
    summary = ""
    if target:
        situation = battle.situation(first, target, len(attackers), battle.chosen)
        summary = parts.chances(battle.game, first.character, first.weapon, target.character, situation)
        body.append(parts.modifier_controls(attacks.modifiers(battle), situation, _setter(id)))
    else:
        body.append(hint("Choose a target to see the modifiers."))
    return Dialog(
        f"{first.name}’s attack", body, button(["Done", h.small[summary]], tap(close_dialog), ".primary")
    )


def settings(state: State, fight: Fight) -> h.Node:
    rules, id = fight_rules(fight.game), fight.id
    orders = (
        (text, tap(moves.set_field, id, "order", key), key == fight.order)
        for key, text in rules.orders.items()
    )
    counters = (
        stepper_row(
            label,
            value,
            tap(moves.set_table, id, {name: value - 1}) if value else None,
            tap(moves.set_table, id, {name: value + 1}),
        )
        for name, label, value in (rules.counters(fight.table) if fight.round else ())
    )
    return [
        counters,
        field(
            state,
            "fight-name",
            "Name",
            fight.name,
            on("input", moves.set_field, id, "name"),
            placeholder=fight.title,
        ),
        h.h3["Order of turns"],
        segmented("Order of turns", orders),
        chips(
            chip(label, tap(moves.set_table, id, dict(changes)), on=chosen)
            for label, chosen, changes in rules.options(fight.table)
        ),
    ]


@action
def menu(state: State, id: str) -> Dialog:
    fight = state.shelf.need(FIGHT, id)
    body = [
        buttons(
            button("Add heroes", opens(joining.heroes_dialog, id), "", "plus"),
            button("Add foes", opens(joining.foes_dialog, id), "", "plus"),
        ),
        settings(state, fight),
        chips([chip("Use real dice", tap(real_dice.switch_dice), on=state.real_dice)]),
        menu_row("Print", tap(lifecycle.print_fight, id), "printer"),
    ]
    return Dialog(
        "This fight", body, [button("End the fight", tap(lifecycle.remove, id), ".danger", "flag"), _done()]
    )
