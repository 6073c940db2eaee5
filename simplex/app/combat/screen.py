"""The combat calculator."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from simplex.app import real_dice
from simplex.app.actions import Attributes, action, opens, tap, with_dialog
from simplex.app.characters.quick_foe import number_rows
from simplex.app.characters.records import name_of
from simplex.app.characters.summary import numbers, pick_row, saved_rows
from simplex.app.combat import analysis, choice, parts
from simplex.app.combat.choice import Matchup, Role
from simplex.app.kit.charts import Series, chart, headline
from simplex.app.kit.controls import button, chip, chips, done, html, icon_button, segmented
from simplex.app.kit.layout import card, hint, marks, menu_row, panes
from simplex.app.state import Dialog, Screen, State
from simplex.dice.source import EnteredDice, FaceNeededError
from simplex.encounter.fight import as_situation
from simplex.errors import SimplexError
from simplex.games import TITLES
from simplex.games.game import Standing
from simplex.games.terms import percent

_PARTS = ("Attack", "Tactics", "Duel")
_MOST_WEAPONS = 20


class _Part(NamedTuple):
    name: str = _PARTS[0]


@action
def show_part(state: State, name: str) -> State:
    return state.showing(_Part(name))


@action
def type_numbers(state: State, role: Role) -> State:
    return with_dialog(choice.use_numbers(state, role), _numbers_dialog, role)


def _numbers_dialog(state: State, role: Role) -> Dialog:
    stored = choice.matchup(state).stored
    games = segmented(
        "Game", ((title, tap(choice.choose_game, key), key == stored.game) for key, title in TITLES.items())
    )
    typed = as_situation(getattr(stored, role).numbers)
    rows = number_rows(stored.game, typed, lambda key, value: tap(choice.set_number, role, key, value))
    return Dialog(f"The {role}’s numbers", [games, rows], done())


@action
def picker(state: State, role: Role) -> Dialog:
    now = choice.matchup(state)
    game = now.game.key if role == "target" and now.attacker.id else ""
    rows = saved_rows(
        state, f"pick/{role}", lambda each: pick_row(each, tap(choice.pick, role, each.id)), game
    )
    typed = menu_row("Type a few numbers", tap(type_numbers, role), "pencil")
    return Dialog(
        f"Choose the {role}", [rows or hint("Characters that you save will be listed here."), typed]
    )


@lru_cache(maxsize=16)
def _side(role: Role, name: str, standing: Standing) -> h.Node:
    return html(
        h.button(".side", opens(picker, role), type="button")[
            h.small[role.title()],
            h.b(dir="auto")[name],
            h.small[numbers(standing), " ", marks(standing.marks)],
        ]
    )


@lru_cache(maxsize=8)
def _odds(
    game: Any, attacker: Any, weapon: int, target: Any, situation: tuple[tuple[str, int], ...]
) -> h.Node:
    attack = game.attack(attacker, weapon, target, dict(situation))
    odds = parts.odds(game, attacker, weapon, target, dict(situation))
    charts: list[h.Node] = []
    for title, chances in odds.charts:
        labels, heights = zip(*chances, strict=True)
        charts.append([h.h2(".minor")[title], chart(title, labels, (Series("Chance", heights),))])
    figures = headline(
        ("Hit", percent(odds.hit)),
        ("Harm to expect", f"{odds.harm:.2f} {odds.harm_name}"),
        ("Knock-out", percent(odds.knock_out)),
    )
    return html(
        [h.section("#odds.card.odds", aria_label="Exact odds")[figures, charts], parts.numbers(attack)]
    )


def _sets(key: str, value: int) -> Attributes:
    return tap(choice.set_modifier, key, value)


def _result(state: State, now: Matchup) -> h.Node:
    try:
        blow = choice.blow_of(replace(state, dice=EnteredDice(())), now)
    except FaceNeededError:
        return [
            hint("A sheet has changed since the roll."),
            button("Roll again", tap(choice.roll), ".primary.big"),
        ]
    matters = any(
        after.id and after != before
        for before, after in ((now.attacker, blow.attacker), (now.target, blow.target))
    )
    return [
        parts.blows_view(
            state, name_of(now.target), [("", blow, lambda key, value: tap(choice.accept_offer, key, value))]
        ),
        h.div(".buttons.last")[
            button("Discard", tap(choice.discard), ".quiet"),
            button("Roll again", tap(choice.roll), "" if matters else ".primary"),
            matters and button("Apply", tap(choice.apply), ".primary"),
        ],
    ]


def screen(state: State) -> Screen:
    now = choice.matchup(state)
    game, part = now.game, state.view(_Part).name
    versus = h.div(".versus")[
        _side("attacker", name_of(now.attacker), game.standing(now.attacker)),
        icon_button("arrow-left-right", "Swap attacker and target", tap(choice.swap)),
        _side("target", name_of(now.target), game.standing(now.target)),
    ]
    names = game.weapons(now.attacker)[:_MOST_WEAPONS]
    weapons = len(names) > 1 and chips(
        chip(name, tap(choice.choose_weapon, at), on=at == now.weapon) for at, name in enumerate(names)
    )
    try:
        shown = _odds(game, now.attacker, now.weapon, now.target, tuple(now.situation.items()))
        chances = parts.chances(game, now.attacker, now.weapon, now.target, now.situation)
    except SimplexError as error:
        shown, chances = h.p(".card.complaint")[str(error)], ""
    try:
        dock = _result(state, now) if now.stored.strike else None
    except SimplexError:  # the attack is no longer possible, and the card says why
        dock = None
    fallen = (each for each in (now.attacker, now.target) if game.standing(each).out)
    pages: h.Node = [
        [h.div(".banner")[h.p[f"{name_of(each)} is already out of the fight."]] for each in fallen],
        segmented("Show", ((name, tap(show_part, name), name == part) for name in _PARTS)),
    ]
    if part == "Duel":
        body = panes([versus, pages, card("The plain duel", analysis.duel(state, now))])
    else:
        main = card("Tactics", analysis.tactics(state, now)) if part == "Tactics" else [weapons, shown]
        body = panes(
            [versus, pages, main],
            card("Modifiers", parts.modifier_controls(now.modifiers, now.situation, _sets)),
        )
    roll = button(["Roll the attack", h.small[chances]], tap(choice.roll), ".primary.big", disabled=not names)
    return Screen("Combat", body, dock or roll, real_dice.switch(state), game=game.key)
