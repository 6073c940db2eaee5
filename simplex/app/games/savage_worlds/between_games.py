"""A new game session, healing, experience and advances, for one character or the party."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from simplex.app.actions import action, on, opens, tap
from simplex.app.characters.form import Form
from simplex.app.characters.play import in_tray
from simplex.app.characters.records import load, name_of, save
from simplex.app.games.savage_worlds import rolling
from simplex.app.games.views import Sheet
from simplex.app.kit.charts import headline
from simplex.app.kit.controls import button, chip, chips, number, plural
from simplex.app.kit.forms import one_line_form
from simplex.app.kit.layout import buttons, card, hint, menu_row, paged, panes, row, stepper_row
from simplex.app.state import Dialog, State
from simplex.games.savage_worlds import advances, effects, recovery, traits
from simplex.games.savage_worlds.character import AdvanceKind, Character
from simplex.games.terms import Step


class _Award(NamedTuple):
    amount: int = 0  # 0 for the edition's usual


class _Picking(NamedTuple):
    first: str = ""  # of two skills


@action
def new_session(state: State, ids: list[str], rolling_leftovers: bool) -> State:
    rolled: list[Step] = []
    for id in ids:
        character, steps = recovery.new_session(load(state, id), state.dice if rolling_leftovers else None)
        state = save(state, character, "new game session")
        rolled += [step._replace(title=f"{name_of(character)}: leftovers") for step in steps]
    return in_tray(state, rolled) if rolled else state.telling("Bennies are back to a full hand")


@action
def rest(state: State, ids: list[str]) -> State:
    for id in ids:
        state = save(state, recovery.rested(load(state, id)), "rest")
    return state.telling("Rested: no fatigue, and full Power Points")


@action
def set_award(state: State, amount: int) -> State:
    return state.showing(_Award(amount))


@action
def award(state: State, ids: list[str], amount: int) -> State:
    for id in ids:
        state = save(state, advances.award(load(state, id), amount), "award")
    return state.telling("Awarded")


def between_games(state: State, characters: Sequence[Character]) -> h.Node:
    ids = [each.id for each in characters]
    by_points = [each.id for each in characters if each.rules.advances_by_experience]
    by_advances = [id for id in ids if id not in by_points]
    points = state.view(_Award).amount or 2
    leftovers = any(each.rules.bennies_roll_for_experience for each in characters)
    healing = [
        menu_row(
            f"{name_of(each)}: natural healing",
            tap(rolling.roll, each.id, "heal"),
            "dices",
            "Vigor, every five days",
        )
        for each in characters[:12]
        if each.wounds and not each.dead
    ]
    return [
        card(
            "Rest and Bennies",
            buttons(
                button("Rest", tap(rest, ids), "", "bed"),
                button("Reset Bennies", tap(new_session, ids, False), "", "rotate-ccw"),
                leftovers
                and button("Roll leftovers for XP, then reset", tap(new_session, ids, True), "", "dices"),
            ),
            healing,
            len(ids) == 1
            and menu_row(
                "Treat someone’s wounds", opens(rolling.patient_dialog, ids[0]), "dices", "A Healing roll"
            ),
        ),
        card(
            "Experience",
            bool(by_points)
            and [
                stepper_row(
                    "Points",
                    points,
                    tap(set_award, points - 1) if points > 1 else None,
                    tap(set_award, points + 1),
                ),
                button(f"Award {points} XP", tap(award, by_points, points), "", "sparkles"),
            ],
            bool(by_advances) and button("Grant an advance", tap(award, by_advances, 1), "", "sparkles"),
        ),
    ]


@action
def take(state: State, id: str, kind: AdvanceKind, name: str) -> State:
    first = state.view(_Picking).first
    if kind == "two_skills" and first in ("", name):
        return state.showing(_Picking("" if first else name))
    after = advances.take_advance(
        load(state, id), kind, *((first, name) if kind == "two_skills" else (name,))
    )
    told = advances.describe_advance(after.advances[-1])
    return save(state, after, "advance").showing(_Picking()).closed().telling(told)


@action
def take_named(state: State, id: str, kind: AdvanceKind, form: dict[str, str]) -> State:
    return take(state, id, kind, form["text"])


@action
def take_back(state: State, id: str) -> State:
    return save(state, advances.take_back_advance(load(state, id)), "take back an advance").telling(
        "Taken back"
    )


@action
def advance_dialog(state: State, id: str, kind: AdvanceKind) -> Dialog:
    character = load(state, id)
    choice = next((each for each in advances.possible_advances(character) if each.kind == kind), None)
    held = {edge.name for edge in character.edges}
    names = (
        [name for name in effects.EDGES if name not in held]
        if kind == "edge"
        else choice.names
        if choice
        else ()
    )
    names = sorted(names, key=lambda name: not traits.trait_die(character, name))

    def step(name: str) -> str:
        die = traits.trait_die(character, name)
        return "" if kind in ("edge", "hindrance") else f"{die} to {die.up()}" if die else "new, at d4"

    first = state.view(_Picking).first
    own = kind in ("edge", "new_skill") or (kind == "two_skills" and character.rules.new_skill_takes_half)
    body = [
        advances.advances_due(character) < 1
        and hint("No advance has been earned yet. Taking one leaves a warning."),
        choice and choice.warning and hint(choice.warning),
        chips(
            chip(
                name,
                tap(take, id, kind, name),
                on=name == first if kind == "two_skills" else None,
                note=step(name),
            )
            for name in names[:60]
        ),
        own
        and one_line_form(state, "advance-name", "Another name", "Take", on("submit", take_named, id, kind)),
    ]
    return Dialog(advances.LABELS[kind], body)


def advance(form: Form[Character]) -> Sheet:
    character = form.character
    due = advances.advances_due(character)
    earned = (
        ("Experience", str(character.experience))
        if character.rules.advances_by_experience
        else ("Granted", str(character.advances_granted))
    )
    choices = [
        menu_row(each.label, opens(advance_dialog, form.id, each.kind), note=each.warning)
        for each in advances.possible_advances(character)
    ]
    shown, pager = paged(
        form.state,
        f"{form.id}/advances",
        list(enumerate(character.advances, character.earlier_advances + 1))[::-1],
    )
    taken = [
        row(advances.describe_advance(each), f"Advance {count} · {advances.rank_after(count)}")
        for count, each in shown
    ]
    field = "experience" if character.rules.advances_by_experience else "advances_granted"
    return Sheet(
        panes(
            [
                card(
                    f"{plural(due, 'advance')} to take" if due > 0 else "Advances",
                    headline(("Rank", advances.rank(character)), earned, ("To take", number(due))),
                    choices,
                    id="advances",
                ),
                bool(taken)
                and card(
                    "Taken",
                    taken,
                    pager,
                    tools=button("Take back the last", tap(take_back, form.id), ".quiet"),
                ),
            ],
            [
                between_games(form.state, [character]),
                card(
                    "By hand",
                    form.stepper(field, earned[0], 0, 9_999),
                    form.stepper(
                        "earlier_advances", "Earlier advances", 0, 999, "Taken before the sheet came here"
                    ),
                ),
            ],
        )
    )
