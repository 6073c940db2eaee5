"""Making a fight's foes tougher or weaker, and giving them names and notes."""

from collections.abc import Callable

from simplex.app import tags as h
from simplex.app.actions import action, on, tap
from simplex.app.bestiary.creatures import PRIVATE_NOTES, Variation, variation_chips, with_variation
from simplex.app.fights.lifecycle import save_edit
from simplex.app.kit.controls import done
from simplex.app.kit.forms import field
from simplex.app.play.commands import play
from simplex.app.play.seating import Place, table_of
from simplex.app.state import Dialog, State
from simplex.app.summaries.rows import overview_line
from simplex.core.character import AnyCharacter
from simplex.table.roster import Regroup, with_name
from simplex.table.rules import rules_of
from simplex.table.state import Fighter, Table


def _alike(table: Table, who: str) -> list[Fighter]:
    """The copies that share the fighter's turn."""
    fighter = table.fighter(who)
    kind = fighter.character.name, fighter.character.build
    members = table.members(fighter.group)
    return [
        each for each in members if not each.sheet and (each.character.name, each.character.build) == kind
    ]


def _changed(table: Table, who: str, change: Callable[[AnyCharacter], AnyCharacter]) -> Table:
    for each in _alike(table, who):
        table = table.with_character(each.id, change(each.character))
    return table


@action
def vary(state: State, id: str, who: str, how: Variation) -> State:
    """Only one of a group becomes a Wild Card, and it takes a turn of its own."""
    table = table_of(state, id)
    fighter = table.fighter(who)
    label = f"change {fighter.character.title}"
    if how != "wild_card":
        return save_edit(state, _changed(table, who, lambda each: with_variation(each, how)), label)
    promoted = with_variation(fighter.character, how)
    state = save_edit(state, table.with_character(who, promoted), label)
    if len(table.members(fighter.group)) > 1 and rules_of(table).fights_alone(promoted):
        state = play(state, Place(id), Regroup(who=who))
    return state._replace(label=label)


@action
def rename(state: State, id: str, who: str, text: str) -> State:
    table = table_of(state, id)
    table = with_name(table, [each.id for each in _alike(table, who)], text.strip())
    return save_edit(state, table, "rename a foe", f"{id}/{who}/name")


@action
def write_notes(state: State, id: str, who: str, text: str) -> State:
    table = _changed(table_of(state, id), who, lambda each: each.rebuilt(notes=text))
    return save_edit(state, table, "change a foe’s notes", f"{id}/{who}/notes")


def controls(state: State, table: Table, who: str) -> h.Node:
    id, character = table.id, table.fighter(who).character
    notes = character.build.notes
    return [
        h.p[overview_line(table.overview(who))],
        variation_chips(character, lambda how: tap(vary, id, who, how)),
        field(state, "foe-name", "Name", character.name, on("input", rename, id, who)),
        field(state, "foe-notes", PRIVATE_NOTES, notes, on("input", write_notes, id, who), lines=2),
    ]


@action
def foe_dialog(state: State, id: str, who: str) -> Dialog:
    table = table_of(state, id)
    return Dialog(table.fighter(who).name, controls(state, table, who), done())
