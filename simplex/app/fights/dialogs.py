"""A fight's dialogs: one fighter, a group, the cards, the attack's modifiers, the log and the settings."""

from functools import lru_cache, partial
from itertools import groupby

import htpy as h

from simplex.app import real_dice
from simplex.app.actions import Attributes, action, close_dialog, on, opens, tap, with_dialog
from simplex.app.characters.form import form_for
from simplex.app.characters.summary import numbers
from simplex.app.combat import parts
from simplex.app.fights import joining, lifecycle, moves
from simplex.app.fights.records import address_of, battle_of
from simplex.app.games import views_of
from simplex.app.kit.charts import percent
from simplex.app.kit.controls import button, chip, chips, html, segmented
from simplex.app.kit.forms import field, select
from simplex.app.kit.layout import buttons, hint, marks, menu_row, paged, stepper_row
from simplex.app.state import Dialog, State
from simplex.encounter import attacks
from simplex.encounter.battle import Battle
from simplex.encounter.fight import Fight
from simplex.errors import SimplexError
from simplex.games import fight_rules
from simplex.games.fray import Move, Side
from simplex.saves.fights import FIGHT

_SIDES: dict[Side, str] = {"heroes": "With the heroes", "foes": "With the foes"}
_MOST_GROUPS = 40


def _done() -> h.Element:
    return button("Done", tap(close_dialog), ".primary")


def playing_card(mark: str) -> h.Node:
    if mark.endswith("Joker"):
        return h.span(
            class_=["playing-card", "joker", {"red": mark.startswith("Red")}], role="img", aria_label=mark
        )["★", h.small["Joker"]]
    if mark[-1:] in ("♣", "♦", "♥", "♠"):
        # The selector keeps phones from drawing the suit as an emoji.
        return h.span(class_=["playing-card", {"red": mark[-1] in "♦♥"}], role="img", aria_label=mark)[
            mark[:-1], h.small[f"{mark[-1]}\ufe0e"]
        ]
    return h.span(".playing-card.plain")[mark or "–"]


def move_chip(id: str, fighters: list[str], move: Move, label: str = "") -> h.Element:
    return chip(
        label or move.label,
        tap(moves.make_move, id, fighters, move.key, move.label),
        on=move.on,
        note=move.note,
    )


@action
def enter_and_go_on(state: State, id: str, group: str, mark: str) -> State:
    state = moves.enter_mark(state, id, group, mark)
    lacking = battle_of(state, id, state.dice).lacking_marks()
    return with_dialog(state, cards_dialog, id, lacking[0]) if lacking else state


@lru_cache(maxsize=2)
def _cards(every: tuple[str, ...]) -> h.Node:
    suits = sorted(every, key=lambda mark: ("♠♥♦♣".find(mark[-1]) % 5, -every.index(mark)))
    rows = (list(cards) for _, cards in groupby(suits, key=lambda mark: mark[-1]))
    return html(
        h.div(".cards")[(h.button(name="card", value=mark)[playing_card(mark)] for mark in row)]
        for row in rows
    )


@action
def pick_card(state: State, id: str, group: str, form: dict[str, str]) -> State:
    return enter_and_go_on(state, id, group, form["card"])


@action
def cards_dialog(state: State, id: str, group: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    if group not in battle.groups:
        raise SimplexError("That fighter has left the fight.")
    return Dialog(
        f"{battle.group_name(group)}’s card",
        h.form(".stack", on("submit", pick_card, id, group))[_cards(battle.rules.marks)],
    )


def _order_controls(battle: Battle, group: str) -> h.Node:
    id = battle.fight.id
    return buttons(
        button("Earlier", tap(moves.shift, id, group, -1), "", "chevron-up"),
        button("Later", tap(moves.shift, id, group, 1), "", "chevron-down"),
        bool(battle.rules.marks and battle.round) and button("Set card", opens(cards_dialog, id, group)),
    )


@action
def fighter_dialog(state: State, id: str, who: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    fighter, turn = battle.fighter(who), battle.current()
    address = address_of(battle.fight, fighter)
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
            "Open the sheet", f"#/characters/{address}", "scroll-text", "Roll anything, or change any number"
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
    if group not in battle.groups:
        raise SimplexError("That group has left the fight.")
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
        try:
            attack = battle.game.attack(first.character, first.weapon, target.character, situation)
            summary = f"hit {percent(attack.odds().hit)}"
        except SimplexError as error:
            summary = str(error)
        body.append(parts.modifier_controls(attacks.modifiers(battle), situation, _setter(id)))
    else:
        body.append(hint("Choose a target to see the modifiers."))
    return Dialog(
        f"{first.name}’s attack", body, button(["Done", h.small[summary]], tap(close_dialog), ".primary")
    )


@action
def log_dialog(state: State, id: str) -> Dialog:
    shown, pager = paged(state, f"{id}/log", state.shelf.need(FIGHT, id).log[::-1], 40)
    entries = (h.li[h.b[line] if line.startswith("Round ") else line] for line in shown)
    return Dialog("Log, newest first", [h.ul(".log")[entries], pager])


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
