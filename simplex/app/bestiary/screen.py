"""The bestiary's own screen, under Characters."""

from collections.abc import Sequence

from simplex.app import tags as h
from simplex.app.actions import action, opens, tap
from simplex.app.bestiary.finding import CreaturePlace, character_at, creature_rows
from simplex.app.kit.controls import button, icon_button
from simplex.app.kit.forms import complaint
from simplex.app.kit.layout import card, empty, menu_row, panes, row
from simplex.app.kit.removal import removal
from simplex.app.play.adding import add_all
from simplex.app.play.outline import outline
from simplex.app.play.records import as_new, link_to
from simplex.app.play.summary import glance
from simplex.app.sharing import preview
from simplex.app.sharing.importing import BESTIARY_ADDRESS
from simplex.app.state import Dialog, Screen, State
from simplex.core.registry import game_of
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY


def _creatures(count: int) -> str:
    return f"{count:,} creature" + ("" if count == 1 else "s")


def link(state: State) -> h.Node:
    """Nothing, for those who have no bestiary."""
    count = sum(each.count for each in state.records.all(BESTIARY).values())
    return (
        bool(count) and h.div(".card")[menu_row("Bestiary", BESTIARY_ADDRESS, "book-open", _creatures(count))]
    )


@action
def copy_out(state: State, place: Sequence[object]) -> State:
    character = as_new(character_at(state, place))
    return add_all(state, [character], "").at(link_to(character.id))


@action
def remove(state: State, place: Sequence[object]) -> State:
    character_at(state, place)
    id, number, at, name = CreaturePlace._make(place)
    bestiary = state.records.need(BESTIARY, id)
    pages = bestiary.pages
    bestiary = bestiary.but(pages=(*pages[:number], pages[number].without(at), *pages[number + 1 :]))
    state = state.put(BESTIARY, id, bestiary if bestiary.count else None, f"remove {name}")
    return state.closed().notify(f"Removed {name}")


@action
def remove_all(state: State, id: str) -> State:
    bestiary = state.records.need(BESTIARY, id)
    state = state.put(BESTIARY, id, None, f"remove {bestiary.name}")
    return state.closed().notify(f"Removed {_creatures(bestiary.count)}")


@action
def removing_dialog(state: State, id: str) -> Dialog:
    bestiary = state.records.need(BESTIARY, id)
    text = f"This takes {_creatures(bestiary.count)} out of the bestiary. Copies in fights stay."
    return removal(f"Remove {bestiary.name}?", text, tap(remove_all, id))


@action
def creature_dialog(state: State, place: Sequence[object]) -> Dialog:
    try:
        character = character_at(state, place)
    except SimplexError as error:
        return Dialog(CreaturePlace._make(place).name, h.p(".complaint")[str(error)])
    actor = game_of(character).actor(character)
    footer = [
        button("Remove", tap(remove, place), ".quiet", "trash"),
        button("Copy to characters", tap(copy_out, place), ".primary"),
    ]
    return Dialog(character.title, [h.div(".row")[glance(actor)], outline(actor, in_full=True)], footer)


def bestiary_screen(state: State) -> Screen:
    bestiaries = state.records.all(BESTIARY)
    dock = [
        complaint(state, "import-file"),
        h.div(".buttons.last")[
            preview.file_button("Import"), button("Paste", opens(preview.paste_dialog), "", "clipboard-paste")
        ],
    ]
    if not bestiaries:
        text = "Import a file of stat blocks, or several at once, and draw on them for any fight."
        return Screen("Bestiary", empty("book-open", "No creatures yet", text), dock, back="#/characters")
    sources = [
        row(
            each.name,
            _creatures(each.count),
            icon_button("trash", f"Remove {each.name}", opens(removing_dialog, id)),
        )
        for id, each in bestiaries.items()
    ]
    rows = creature_rows(state, "bestiary", lambda place: opens(creature_dialog, place))
    body = panes([h.div(".card")[rows], not state.device.wide and card("Imported", sources)])
    return Screen("Bestiary", body, dock, back="#/characters", aside=lambda: card("Imported", sources))
