"""Cards as they look, and entering real ones."""

from functools import lru_cache
from itertools import groupby

import htpy as h

from simplex.app.actions import action, on, with_dialog
from simplex.app.fights import moves
from simplex.app.fights.records import battle_of
from simplex.app.kit.controls import html
from simplex.app.kit.layout import hint
from simplex.app.state import Dialog, State


@lru_cache(maxsize=128)
def playing_card(mark: str) -> h.Node:
    if mark.endswith("Joker"):
        styles, face = {"joker": True, "red": mark.startswith("Red")}, ["★", h.small["Joker"]]
    elif mark.endswith(tuple("♣♦♥♠")):
        # The selector keeps phones from drawing the suit as an emoji.
        styles, face = {"red": mark[-1] in "♦♥"}, [mark[:-1], h.small[f"{mark[-1]}\ufe0e"]]
    else:
        return html(h.span(".playing-card.plain")[mark or "–"])
    return html(h.span(class_=["playing-card", styles], role="img", aria_label=mark)[face])


@lru_cache(maxsize=128)
def _choice(mark: str, taken: bool) -> h.Node:
    return html(h.button(name="card", value=mark, class_={"taken": taken})[playing_card(mark)])


@action
def pick_card(state: State, id: str, group: str, form: dict[str, str]) -> State:
    state = moves.enter_mark(state, id, group, form["card"])
    lacking = battle_of(state, id, state.dice).lacking_marks()
    return with_dialog(state, cards_dialog, id, lacking[0]) if lacking else state


@action
def cards_dialog(state: State, id: str, group: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    every, taken = battle.rules.marks, {turn.mark for turn in battle.turns.values()}
    suits = sorted(every, key=lambda mark: ("♠♥♦♣".find(mark[-1]) % 5, -every.index(mark)))
    rows = [
        h.div(".cards")[[_choice(mark, mark in taken) for mark in suit]]
        for _, suit in groupby(suits, key=lambda mark: mark[-1])
    ]
    note = hint("With a card Edge, draw as it says and enter the card that is kept.")
    return Dialog(
        f"{battle.group_name(group)}’s card", h.form(".stack", on("submit", pick_card, id, group))[note, rows]
    )
