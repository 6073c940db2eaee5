"""The editor of what an entry requires, and of what comes with it."""

import re

from simplex.app import tags as h
from simplex.app.actions import action, on, tap
from simplex.app.kit.controls import chip, chips, either_way, icon_button, stepper
from simplex.app.kit.folding import fold
from simplex.app.kit.forms import one_line_form, select
from simplex.app.kit.layout import row
from simplex.app.packs import editing
from simplex.app.packs.editing import Address
from simplex.app.records.characters import setting_of
from simplex.app.state import State
from simplex.content.pack import Entry
from simplex.core.effects import slug
from simplex.saves.merging.readable import requirement_text, title_of_id

_WILD_CARD = "wild_card"


def _names(state: State, game: str, kinds: tuple[str, ...], but: Entry) -> dict[str, str]:
    setting = setting_of(state, game)
    entries = (
        each for kind in kinds for each in setting.on_offer(kind, editing.our_entries(state, game, kind))
    )
    return {each.id: each.name for each in entries if each.id != but.id}


def _remove_button(address: Address, field: str, held: tuple[str, ...], word: str, name: str) -> h.Node:
    rest = [each for each in held if each != word]
    return icon_button("x", f"Remove {name}", tap(editing.set_field, address, field, rest))


@action
def add_chosen(state: State, address: Address, field: str, form: dict[str, str]) -> State:
    return editing.add_word(state, address, field, form["word"])


def _adder(address: Address, field: str, id: str, label: str, choices: dict[str, str]) -> h.Node:
    """A list with an Add button. Adding on a change would add a word at each press of an arrow key."""
    chooser = select(id, label, {"": "Choose…", **choices}, "", {"name": "word"})
    add = h.button(".button", aria_label=f"Add: {label}")["Add"]
    return h.form(".one-line.adder", on("submit", add_chosen, address, field), id=f"{id}-form")[chooser, add]


@action
def add_ruling(state: State, address: Address, form: dict[str, str]) -> State:
    text = " ".join(form["text"].replace("|", " or ").split())
    return editing.add_word(state, address, "requires", text and f"gm:{text}")


def _requirement(address: Address, held: tuple[str, ...], line: str, names: dict[str, str]) -> h.Node:
    words = requirement_text(line, names)
    remove = _remove_button(address, "requires", held, line, words)
    if not (die := re.fullmatch(r"die:(\w+):([0-9]+)", line)):
        return row(words, line.startswith("gm:") and "For the GM to judge", remove)

    def sets(sides: int) -> dict[str, str]:
        lines = [f"die:{die[1]}:{sides}" if each == line else each for each in held]
        return tap(editing.set_field, address, "requires", lines)

    trait = title_of_id(die[1])
    return row(trait, None, stepper(trait, f"d{die[2]}", *either_way(int(die[2]), sets, 4, 12, 2)), remove)


def requirements(state: State, address: Address, entry: Entry, traits: tuple[str, ...]) -> h.Node:
    held, names = entry.requires, _names(state, address[0], ("edge", "ancestry", "hindrance"), entry)
    others = [each for each in held if each != _WILD_CARD]
    wild = _WILD_CARD in held
    toggled = tap(editing.set_field, address, "requires", others if wild else [*others, _WILD_CARD])

    def adders() -> h.Node:
        dice = {f"die:{slug(each)}:6": each for each in traits}
        entries = {f"has:{id}": name for id, name in names.items()}
        return [
            _adder(address, "requires", "needs-trait", "A trait", dice),
            _adder(address, "requires", "needs-entry", "An Edge or the like", entries),
            one_line_form(state, "needs-ruling", "Anything else", "Add", on("submit", add_ruling, address)),
        ]

    return [
        h.h3["Requires"],
        h.div[(_requirement(address, held, each, names) for each in others)] if others else None,
        chips([chip("Wild Cards only", toggled, on=wild)]),
        fold(state, "requires", "Add a requirement", adders),
    ]


def grants(state: State, address: Address, entry: Entry, kinds: tuple[str, ...]) -> h.Node:
    names, held = _names(state, address[0], kinds, entry), entry.grants
    titles = {id: title_of_id(id, names) for id in held}
    rows = [
        row(title, None, _remove_button(address, "grants", held, id, title)) for id, title in titles.items()
    ]
    return [
        bool(rows) and [h.h3["Comes with"], h.div[rows]],
        fold(
            state,
            "grants",
            "Add what comes with it",
            lambda: _adder(address, "grants", "grants", "An Edge or the like", names),
        ),
    ]
