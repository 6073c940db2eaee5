"""The bestiary's own screen, and the dialog of one creature."""

from functools import reduce
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, on, opens, tap
from simplex.app.bestiary.creatures import (
    CREATURE,
    PRIVATE_NOTES,
    Variation,
    creature_at,
    entry_at,
    our_entry,
    variation_chips,
    with_variation,
    without_imported,
)
from simplex.app.bestiary.finding import creature_rows
from simplex.app.kit.controls import button, icon_button
from simplex.app.kit.forms import complaint, field
from simplex.app.kit.layout import card, hint, menu_row, panes, removal_dialog, row
from simplex.app.play.adding import add_all
from simplex.app.play.seating import CameFrom
from simplex.app.records.characters import as_new, link_to, load, save
from simplex.app.records.packs import own_pack
from simplex.app.sharing import preview
from simplex.app.sharing.importing import BESTIARY_ADDRESS
from simplex.app.state import Dialog, Screen, State
from simplex.app.summaries.rows import character_summary, outline
from simplex.core.character import AnyCharacter
from simplex.core.registry import game_of
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY
from simplex.saves.packs import PACK


class _Copy(NamedTuple):
    """How the copy that is about to be taken differs from the creature."""

    address: str = ""
    variations: tuple[Variation, ...] = ()
    name: str = ""


def _creatures(count: int) -> str:
    return f"{count:,} creature" + ("" if count == 1 else "s")


def link(state: State) -> h.Node:
    """A link to the bestiary, shown only once creatures have been imported."""
    count = sum(each.count for each in state.records.all(BESTIARY).values())
    note = f"{_creatures(count)} imported"
    return bool(count) and h.div(".card")[menu_row("Bestiary", BESTIARY_ADDRESS, "book-open", note)]


def _copy_choices(state: State, address: str) -> _Copy:
    return planned if (planned := state.view(_Copy)).address == address else _Copy(address)


def _copy(state: State, address: str, fight: str) -> AnyCharacter:
    planned, creature = _copy_choices(state, address), creature_at(state, address, fight)
    return reduce(
        with_variation, planned.variations, creature.but(name=planned.name.strip() or creature.name)
    )


@action
def vary(state: State, address: str, how: Variation) -> State:
    """A step cancels an earlier opposite step. Applying both would change a die that was at its limit."""
    planned = _copy_choices(state, address)
    steps = list(planned.variations)
    opposite: Variation = "tougher" if how == "weaker" else "weaker" if how == "tougher" else how
    if opposite in steps:
        steps.remove(opposite)
    else:
        steps.append(how)
    return state.showing(planned._replace(variations=tuple(steps)))


@action
def name_copy(state: State, address: str, text: str) -> State:
    return state.showing(_copy_choices(state, address)._replace(name=text[:190]))


@action
def take(state: State, address: str, fight: str) -> State:
    """Adds the copy to the fight or, with no fight, to the list of characters."""
    character = as_new(_copy(state, address, fight))
    state = add_all(state.showing(_Copy()), [character], fight)
    return state.closed() if fight else state.at(link_to(character.id))


@action
def correct(state: State, address: str, fight: str) -> State:
    return state.showing(CameFrom(fight, address)).at(link_to(address, "build"))


@action
def write_notes(state: State, address: str, text: str) -> State:
    creature = load(state, address)
    return save(state, creature.rebuilt(notes=text), f"change {creature.title}’s notes", f"{address}/notes")


@action
def remove(state: State, address: str) -> State:
    """Removing a correction to one of ours brings back the original."""
    creature = creature_at(state, address)
    if entry := entry_at(state, address):
        id, pack = own_pack(state, creature.game)
        kept = tuple(each for each in pack.entries if (each.kind, each.id) != (CREATURE, entry.id))
        state = state.put(PACK, id, pack.but(entries=kept))
    else:
        state = without_imported(state, address)
    if ours := our_entry(address):
        return state._replace(label=f"restore {ours.name}").notify(f"{ours.name} is as it came")
    return state.closed()._replace(label=f"remove {creature.title}").notify(f"Removed {creature.title}")


@action
def remove_all(state: State, id: str) -> State:
    bestiary = state.records.need(BESTIARY, id)
    state = state.put(BESTIARY, id, None, f"remove {bestiary.name}")
    return state.closed().notify(f"Removed {_creatures(bestiary.count)}")


@action
def removing_dialog(state: State, id: str) -> Dialog:
    bestiary = state.records.need(BESTIARY, id)
    text = f"This takes {_creatures(bestiary.count)} out of the bestiary. Copies in fights stay."
    return removal_dialog(f"Remove {bestiary.name}?", text, tap(remove_all, id))


@action
def creature_dialog(state: State, address: str, fight: str) -> Dialog:
    try:
        creature, copy = creature_at(state, address, fight), _copy(state, address, fight)
    except SimplexError as error:
        return Dialog("Creature", h.p(".complaint")[str(error)])
    actor, entry = game_of(copy).actor(copy.rebuilt(notes="")), entry_at(state, address)
    removable = not entry or entry in own_pack(state, creature.game)[1].entries
    name, notes = _copy_choices(state, address).name, creature.build.notes
    body = [
        h.div(".row")[character_summary(actor)],
        hint(entry.summary) if entry and entry.summary else None,
        outline(actor, in_full=True),
        h.h3["For this copy"],
        variation_chips(copy, lambda how: tap(vary, address, how)),
        field(state, "copy-name", "Name", name, on("input", name_copy, address), placeholder=creature.title),
        h.h3["In the bestiary"],
        field(state, "creature-notes", PRIVATE_NOTES, notes, on("input", write_notes, address), lines=2),
        menu_row("Correct it", tap(correct, address, fight), "pencil", "Every later copy has the change"),
        removable
        and menu_row(
            "Restore the original" if our_entry(address) else "Remove", tap(remove, address), "trash"
        ),
    ]
    does = tap(take, address, fight)
    return Dialog(
        creature.title, body, button("Add to the fight" if fight else "Copy to characters", does, ".primary")
    )


def bestiary_screen(state: State) -> Screen:
    dock = [
        complaint(state, "import-file"),
        h.div(".buttons.last")[
            preview.file_button("Import"), button("Paste", opens(preview.paste_dialog), "", "clipboard-paste")
        ],
    ]
    sources = [
        row(
            each.name,
            _creatures(each.count),
            icon_button("trash", f"Remove {each.name}", opens(removing_dialog, id)),
        )
        for id, each in state.records.all(BESTIARY).items()
    ]
    imported = card("Imported", sources or hint("Import a file of stat blocks to add your own creatures."))
    rows = creature_rows(state, "bestiary", lambda address: opens(creature_dialog, address, ""))
    body = panes([not state.device.wide and bool(sources) and imported, h.div(".card")[rows]])
    return Screen("Bestiary", body, dock, back="#/characters", aside=lambda: imported)
