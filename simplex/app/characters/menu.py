"""A sheet's menu: passing it on, copying and deleting it."""

from simplex.app import real_dice, sound
from simplex.app.actions import action, opens, tap
from simplex.app.characters.concerns import go_to_field
from simplex.app.characters.portrait import portrait_row
from simplex.app.glossary import WHAT_THE_WORDS_MEAN, glossary_dialog
from simplex.app.kit.layout import menu_row
from simplex.app.records.characters import as_new, link_to, load, save
from simplex.app.sharing import exporting
from simplex.app.sheets import printing
from simplex.app.sheets.adding_to_setting import add_creature_to_setting
from simplex.app.sheets.views import views_of
from simplex.app.state import Dialog, State
from simplex.core.statuses import with_caster
from simplex.saves.characters import CHARACTER, DELETED, PORTRAIT, Deleted
from simplex.saves.ties import end_ties


@action
def duplicate(state: State, id: str) -> State:
    character = load(state, id)
    copy = as_new(character).but(name=f"{character.title[:190]} (copy)")
    state = state.put(PORTRAIT, copy.id, state.records.get(PORTRAIT, id))
    return save(state, copy, f"duplicate {character.title}").at(link_to(copy.id)).notify("This is the copy")


@action
def delete(state: State, id: str) -> State:
    tied = load(state, id)
    state = state._replace(
        records=end_ties(state.records, tied, with_caster(tied.state.statuses), state.dice)
    )
    character = load(state, id)
    if earlier := state.records.get(DELETED, id):  # an older deleted version keeps its own 30 days
        older = as_new(earlier.character)
        state = state.put(DELETED, older.id, earlier._replace(character=older))
    state = state.put(DELETED, id, Deleted(state.now, character))
    state = state.put(CHARACTER, id, None, f"delete {character.title}")
    return state.at("#/characters").notify(
        f"Deleted {character.title}. You can restore it under More for 30 days."
    )


@action
def menu(state: State, id: str) -> Dialog:
    character = load(state, id)
    as_text = views_of(character.game).as_text
    rows = [
        menu_row("Show a QR code", tap(exporting.show_code, id), "qr-code"),
        menu_row("Share a link or file", tap(exporting.sharing, id), "share-2"),
        as_text and menu_row("As text (stat block)", opens(exporting.stat_block, id), "file-text"),
        menu_row(WHAT_THE_WORDS_MEAN, opens(glossary_dialog, id), "book-open"),
        menu_row("Print", tap(printing.print_characters, [id]), "printer"),
        menu_row("Rename", tap(go_to_field, id, "name"), "pencil"),
        "." not in id and portrait_row(state, id),
        character.build.npc
        and menu_row("Keep as a creature", tap(add_creature_to_setting, id), "star", "In the setting"),
        menu_row("Duplicate", tap(duplicate, id), "copy"),
        "." not in id and menu_row("Delete", tap(delete, id), "trash"),
    ]
    dice = [real_dice.switch_chip(state), sound.switch(state)]
    return Dialog(character.title, rows, dice)
