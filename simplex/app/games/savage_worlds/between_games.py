"""A new game session, healing and experience, for one character or the party."""

from collections.abc import Sequence
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.attacks.action_dialog import opens_action
from simplex.app.kit.controls import button
from simplex.app.kit.layout import buttons, card, count_row, hint, menu_row
from simplex.app.play.commands import play_each, sends_from_sheet
from simplex.app.records.characters import load, rebuild
from simplex.app.state import State
from simplex.errors import SimplexError
from simplex.games.savage_worlds.actions.healing import Heal
from simplex.games.savage_worlds.building import advances
from simplex.games.savage_worlds.character.sheet import SavageCharacter
from simplex.games.savage_worlds.rolls.recovery import HealNaturally, ResetBennies, Rest


class _Award(NamedTuple):
    amount: int = 0  # 0 for the edition's usual


@action
def new_session(state: State, ids: list[str], rolling_leftovers: bool) -> State:
    given = ResetBennies(rolling_leftovers=rolling_leftovers)
    return play_each(state, [(id, given) for id in ids], given.label)


@action
def rest(state: State, ids: list[str]) -> State:
    living = [id for id in ids if not load(state, id).state.dead]
    if not living:
        raise SimplexError("The dead do not rest.")
    return play_each(state, [(id, Rest()) for id in living], Rest.label)


@action
def set_award(state: State, amount: int) -> State:
    return state.showing(_Award(amount))


@action
def award(state: State, ids: list[str], amount: int) -> State:
    for id in ids:
        character = load(state, id)
        state = rebuild(state, character, advances.award(character.build, amount), "award")
    return state._replace(label=state.label if len(ids) == 1 else "award the party").notify("Awarded")


def rest_card(state: State, characters: Sequence[SavageCharacter]) -> h.Node:
    ids = [each.id for each in characters]
    leftovers = state.may_award(ids) and any(
        each.build.rules.bennies_roll_for_experience for each in characters
    )
    healing = [
        menu_row(
            f"{each.title}: natural healing",
            sends_from_sheet([each.id], HealNaturally()),
            "dices",
            "Roll Vigor every day to heal a wound"
            if each.build.options.fast_healing and each.build.wild_card
            else "Roll Vigor every five days to heal a wound",
        )
        for each in characters
        if each.state.wounds and not each.state.dead
    ]
    return card(
        "Rest and Bennies",
        buttons(
            button("Rest", tap(rest, ids), "", "bed"),
            button("Refill Bennies", tap(new_session, ids, False), "", "rotate-ccw"),
            leftovers
            and button(
                "Roll leftover Bennies for experience, then refill", tap(new_session, ids, True), "", "dices"
            ),
        ),
        hint("Bennies are luck tokens that buy rerolls. They are refilled for each game session."),
        healing,
        len(ids) == 1
        and menu_row(
            "Treat someone’s wounds", opens_action(ids[0], Heal()), "dices", "Roll the Healing skill"
        ),
    )


def award_controls(state: State, characters: Sequence[SavageCharacter]) -> h.Node:
    if not state.may_award(each.id for each in characters):
        return hint("At a live table, the GM awards experience and advances.")
    by_points = [each.id for each in characters if each.build.rules.advances_by_experience]
    by_advances = [each.id for each in characters if each.id not in by_points]
    points = state.view(_Award).amount or 2
    return [
        bool(by_points)
        and [
            count_row("Points", points, lambda n: tap(set_award, n), 1),
            button(f"Award {points} XP", tap(award, by_points, points), "", "sparkles"),
        ],
        bool(by_advances) and button("Grant an advance", tap(award, by_advances, 1), "", "sparkles"),
    ]


def between_games(state: State, characters: Sequence[SavageCharacter]) -> h.Node:
    return [rest_card(state, characters), card("Experience", award_controls(state, characters))]
