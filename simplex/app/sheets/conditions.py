"""Putting conditions on a character, the GM's own among them: a name, any effects, and a duration."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, call_of, on, opens, tap
from simplex.app.glossary import WHAT_THE_WORDS_MEAN, glossary_dialog
from simplex.app.kit import forms
from simplex.app.kit.controls import button, chip, chips
from simplex.app.kit.layout import count_row
from simplex.app.play.commands import play
from simplex.app.play.seating import place_of
from simplex.app.records.packs import own_conditions
from simplex.app.sheets.effects import effects_editor
from simplex.app.sheets.form import Form, form_for
from simplex.app.state import Dialog, State
from simplex.app.summaries.meanings import status_rows
from simplex.core.effects import slug
from simplex.core.formatting import dotted
from simplex.core.records import one_line
from simplex.core.schema import from_data, to_data
from simplex.core.statuses import Status, Until
from simplex.errors import SimplexError
from simplex.table.command import Command
from simplex.table.rules import Move, rules_of
from simplex.table.state import Table
from simplex.table.statuses import AddStatus, DropStatus, drop_command, toggle_command

_DURATIONS: dict[Until, str] = {
    "next_turn_end": "Until the next turn ends",
    "round_end": "Some rounds",
    "fight_end": "This fight",
    "rest": "Until a rest",
    "day": "Some days",
    "removed": "Until removed",
}
_COUNTED = {"round_end": "Rounds", "day": "Days"}
_MOST = 99


class _Draft(NamedTuple):
    """The condition being written. It is remembered, so that the next fighter can be given the same."""

    status: Status = Status(id="own", effects=(), until="round_end", count=3)


@action
def set_field(state: State, field: str, value: Any) -> State:
    return state.showing(_Draft(from_data(to_data(state.view(_Draft).status) | {field: value}, Status)))


@action
def type_name(state: State, text: str) -> State:
    return state.showing(_Draft(state.view(_Draft).status.but(name=text)))


@action
def put_on(state: State, address: str) -> State:
    status = state.view(_Draft).status
    if not (name := one_line(status.name)):
        raise SimplexError("Give the condition a name.")
    count = status.count if status.until in _COUNTED else 1
    named = status.but(id=f"own_{slug(name)[:60] or name[:60]}", name=name, count=count)
    return play(state, place_of(address), AddStatus(status=from_data(to_data(named), Status)), show="notice")


def setting_conditions(form: Form[Any]) -> h.Node:
    offered = [
        chip(
            each.name,
            form.sends(toggle_command(form.table, form.who, each), notify=True),
            on=form.actor.state.has(each.id),
        )
        for each in own_conditions(form.state, form.table.game)
    ]
    return bool(offered) and [h.h3["From the setting"], chips(offered)]


@action
def own_condition_dialog(state: State, address: str) -> Dialog:
    form, status = form_for(state, address), state.view(_Draft).status
    vocabulary, sets_effects = rules_of(form.table).vocabulary, call_of(set_field, "effects")
    durations = (
        chip(words, tap(set_field, "until", until), on=until == status.until)
        for until, words in _DURATIONS.items()
    )
    body = [
        setting_conditions(form),
        forms.field(
            state, "condition-name", "Name", status.name, on("input", type_name), placeholder="On fire"
        ),
        h.h3["It lasts"],
        chips(durations),
        status.until in _COUNTED
        and count_row(_COUNTED[status.until], status.count, lambda n: tap(set_field, "count", n), 1, _MOST),
        h.h3["What it does"],
        effects_editor(state, vocabulary, status.effects or (), sets_effects) if vocabulary else None,
    ]
    add = button(f"Put it on {form.table.fighter(form.who).name}", tap(put_on, address), ".primary")
    return Dialog("A condition of your own", body, add)


def moves_and_conditions(
    table: Table, who: str, address: str, moves: Sequence[Move], does: Callable[[Command], Attributes]
) -> h.Node:
    """Chips for a fighter's moves and conditions, and then what each status in force does."""

    def move_chip(move: Move) -> h.Node:
        return chip(move.label, does(move.command), on=move.on, note=move.note)

    conditions = status_chips(table, who, does, statuses_ended_by(moves))
    conditions += [move_chip(each) for each in moves if each.on is not None]
    if rules_of(table).vocabulary and table.viewer is None:
        conditions.append(chip("Your own…", opens(own_condition_dialog, address), note="Any condition"))
    parts = {"Do now": [move_chip(each) for each in moves if each.on is None], "Conditions": conditions}
    in_force = status_rows(table.actor(who), statuses_ended_by(moves))
    return [
        [[h.h3[title], h.div(".chips.filled")[nodes]] for title, nodes in parts.items() if nodes],
        bool(in_force) and [h.h3["Now in force"], in_force],
        button(WHAT_THE_WORDS_MEAN, opens(glossary_dialog, address), ".quiet")
        if table.viewer is None
        else None,
    ]


def statuses_ended_by(moves: Sequence[Move]) -> set[str]:
    """The ids of the statuses that these moves take off."""
    return {each.command.status for each in moves if isinstance(each.command, DropStatus)}


def status_chips(
    table: Table, who: str, does: Callable[[Command], Attributes], but: Collection[str] = ()
) -> list[h.Node]:
    """A chip that ends each status, apart from those whose ids are in `but`."""
    actor = table.actor(who)
    named = ((actor.status_name(each), each) for each in actor.state.statuses if each.id not in but)
    return [
        chip(name, does(drop_command(who, each)), on=True, note=dotted(each.time_left, "tap to end"))
        for name, each in named
        if name
    ]
