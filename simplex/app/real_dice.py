"""Real dice in place of ours: an action is run again with each throw entered, until it has all its dice."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from simplex.app import settings
from simplex.app import tags as h
from simplex.app.actions import ACTIONS, QUIET, action, on, tap, with_dialog
from simplex.app.kit.controls import button, chip, icon_button, pressed
from simplex.app.kit.forms import one_line_form, whole_number
from simplex.app.kit.rolls import face
from simplex.app.settings import SETTINGS, settings_of
from simplex.app.state import Dialog, State
from simplex.dice.entering import with_entered
from simplex.dice.source import EnteredDice, FaceNeededError
from simplex.errors import SimplexError
from simplex.saves.storage.store import Kind
from simplex.table.presenter import DiceRequest, dice_request

_MOST_RECALLED = 12
_SHOW_A_ZERO = (10, 100)  # for their highest face
_KINDS = {"wild": "Wild Die", "raise": "Raise die"}
_AGAIN = {
    "ace": "An ace! Roll it again, and it adds.",
    "explosion": "It explodes! Roll it again.",
    "reroll": "That face is rerolled. Roll it again.",
}


class _Waiting(NamedTuple):
    """An action that needs more dice, and the numbers entered for it so far."""

    name: str = ""
    args: Sequence[Any] = ()
    numbers: tuple[int, ...] = ()
    elsewhere: bool = False  # the action takes the numbers last, and sends them to another phone
    corrects: "_Finished | None" = None  # the earlier roll, which stands until this one is complete


class _Finished(NamedTuple):
    """A roll whose last die can still be taken back, because nothing has been done since."""

    waiting: _Waiting = _Waiting()
    before: State | None = None
    changes: tuple[tuple[Kind[Any], str, Any, Any], ...] = ()  # each record's kind, id, old and new value


def run(state: State, name: str, args: Sequence[Any]) -> State:
    if state.view(_Finished).before and name not in QUIET and name != "real_dice.take_back_last":
        state = state.showing(_Finished())
    if settings_of(state.records).real_dice and not name.startswith("real_dice."):
        return _attempt(state, _Waiting(name, args))
    after: State = ACTIONS[name](state, *args)
    return after


def _attempt(state: State, waiting: _Waiting) -> State:
    act = ACTIONS[waiting.name]
    if waiting.elsewhere:
        sent: State = act(state, *waiting.args, waiting.numbers)
        return sent
    before = _without(state, waiting.corrects)

    def roll(dice: EnteredDice) -> State:
        entered = before._replace(dice=dice, dialog=None if waiting.numbers else state.dialog)
        rolled: State = act(entered, *waiting.args)
        if dice.left:
            raise SimplexError("That is more numbers than dice. Add each die’s aces up into one number.")
        return rolled._replace(dice=state.dice)

    try:
        after = with_entered(waiting.numbers, roll, state.dice)
    except FaceNeededError as needed:
        return _asking(state, waiting, dice_request(needed))
    return after.showing(_finished(waiting, before, after)) if waiting.numbers else after


def _asking(state: State, waiting: _Waiting, wanted: DiceRequest) -> State:
    asking = with_dialog(state.showing(waiting), _dialog, wanted)
    return asking.request("say", _AGAIN[wanted.again]) if wanted.again in _AGAIN else asking


def ask_for_another(
    state: State, name: str, args: Sequence[Any], numbers: tuple[int, ...], wanted: DiceRequest
) -> State:
    """Asks for the dice that another phone needs. The action gets every number, or None to use ours."""
    return _asking(state, _Waiting(name, args, numbers, elsewhere=True), wanted)


def _finished(waiting: _Waiting, before: State, after: State) -> _Finished:
    changes = []
    for key, (kind, new) in after.records.edits.items():
        id = key.removeprefix(kind.key(""))
        changes.append((kind, id, before.records.get(kind, id), new))
    return _Finished(waiting._replace(corrects=None), before, tuple(changes))


def _without(state: State, roll: _Finished | None) -> State:
    """The state as it was before that roll."""
    if roll is None:
        return state
    _, before, changes = roll
    if before is None or any(state.records.get(kind, id) != new for kind, id, _, new in changes):
        raise SimplexError("Things have changed since that roll, so its last die cannot be taken back.")
    for kind, id, old, _ in changes:
        state = state.put(kind, id, old, "take back a die")
    return state._replace(views=before.views, tray=before.tray, route=before.route)


def _dialog(state: State, wanted: DiceRequest) -> Dialog:
    entered, (sides, kind), several = state.view(_Waiting).numbers, wanted.dice[0], len(wanted.dice) > 1
    earlier = "… " if len(entered) > _MOST_RECALLED else ""
    so_far = entered and f"So far: {earlier}{', '.join(map(str, entered[-_MOST_RECALLED:]))}"
    entry: h.Node
    if kind == "fate":
        name, so_far = "a dF", entered and f"{len(entered)} entered so far."
        faces = (h.button(tap(enter, [at]), type="button")[face(6, text)] for at, text in enumerate("−0+", 1))
        entry = [h.p(".hint")["Tap the face that it shows."], h.div(".faces")[faces]]
    else:
        name = f"{len(wanted.dice)} dice" if several else f"a d{sides}"
        dice = (
            h.li(class_=kind)[face(sides, "?"), f"d{sides}", kind in _KINDS and h.small[_KINDS[kind]]]
            for sides, kind in wanted.dice
        )
        example = " ".join(str(max(1, sides - 1 - at % 3)) for at, (sides, _) in enumerate(wanted.dice))
        typed = {"inputmode": "decimal", "autofocus": "autofocus", "placeholder": f"Such as {example}"}
        asks = "What each came to, in this order" if several else "What it came to"
        apart = ", with a space, comma or point between dice" if several else ""
        types = on("submit", type_numbers, [sides for sides, _ in wanted.dice])
        entry = [
            h.ol(".wanted")[dice],
            h.p(".hint")[f"{asks}{apart}. Add up any aces."],
            one_line_form(state, "face", asks, "Enter", types, typed),
        ]
    news = _AGAIN.get(wanted.again)
    return Dialog(
        f"Roll {name}{f': {wanted.title}' if wanted.title else ''}",
        [news and h.p(".again")[news], so_far and h.p(".hint")[so_far], entry],
        [
            button("Take back", tap(take_back), symbol="delete", disabled=not entered),
            button("Switch back to the app's dice", tap(use_our_dice), ".quiet.minor-choice"),
        ],
    )


@action
def enter(state: State, numbers: list[int]) -> State:
    waiting = state.view(_Waiting)
    return _attempt(state, waiting._replace(numbers=(*waiting.numbers, *numbers)))


@action
def type_numbers(state: State, sides: list[int], form: dict[str, str]) -> State:
    """An ace may also be typed as 8+3."""
    typed = re.findall(r"[^\s,.;]+", re.sub(r"\s*\+\s*", "+", form["text"])) or [""]
    totals = [sum(map(whole_number, each.split("+"))) for each in typed]
    for at, each in enumerate(sides[: len(totals)]):
        totals[at] = totals[at] or (each if each in _SHOW_A_ZERO else 0)
        if totals[at] < 1:
            raise SimplexError(f"A d{each} cannot show {totals[at]}.")
    return enter(state, totals)


@action
def take_back(state: State) -> State:
    waiting = state.view(_Waiting)
    return _attempt(state, waiting._replace(numbers=waiting.numbers[:-1]))


@action
def take_back_last(state: State) -> State:
    roll = state.view(_Finished)
    return _attempt(state, roll.waiting._replace(numbers=roll.waiting.numbers[:-1], corrects=roll))


def _switched(state: State, real_dice: bool) -> State:
    return state.put(SETTINGS, settings.ID, settings_of(state.records)._replace(real_dice=real_dice))


@action
def use_our_dice(state: State) -> State:
    waiting = state.view(_Waiting)
    state = _switched(_without(state, waiting.corrects), False).closed()
    return run(state, waiting.name, (*waiting.args, None) if waiting.elsewhere else waiting.args)


@action
def switch_dice(state: State) -> State:
    if settings_of(state.records).real_dice:
        return _switched(state, False).notify("The app rolls the dice.")
    return _switched(state, True).notify("Real dice: each roll will ask what your dice show.")


def switch(state: State) -> h.Node:
    does = tap(switch_dice) | pressed(settings_of(state.records).real_dice) | {"data-testid": "real-dice"}
    return icon_button("hand", "Use real dice", does)


def switch_chip(state: State) -> h.Node:
    """The same switch, for a menu."""
    return chip("Use real dice", tap(switch_dice), on=state.real_dice)


def reminder(state: State) -> h.Node:
    """For the top bar while real dice are on. Sheets and fights otherwise keep the switch in a menu."""
    if not settings_of(state.records).real_dice:
        return None
    correctable = state.view(_Finished).before is not None
    rolls_here = state.route[0] in ("characters", "fights") and len(state.route) > 1
    return [
        correctable and icon_button("delete", "Take back the last die", tap(take_back_last)),
        rolls_here and switch(state),
    ]
