"""A scene being set up, and one under way."""

from functools import lru_cache

from simplex.app import tags as h
from simplex.app.actions import opens, tap
from simplex.app.attacks.odds import not_counted_line
from simplex.app.fights import lifecycle, notes
from simplex.app.fights.log import log_card, log_dialog
from simplex.app.fights.scenes import setup
from simplex.app.fights.scenes.board import gauge
from simplex.app.kit.controls import button, chip, icon_button
from simplex.app.kit.layout import (
    buttons,
    card,
    count_row,
    growing_list,
    hint,
    label,
    main_buttons,
    menu_row,
    panes,
)
from simplex.app.kit.rolls import playing_card
from simplex.app.party.answers import answer_with, on_phones
from simplex.app.play.commands import offer_button, sends
from simplex.app.play.seating import Place
from simplex.app.state import Screen, State
from simplex.core.formatting import dotted, percent, signed
from simplex.live.scenes import gauges_of
from simplex.table.command import Command
from simplex.table.play import open_offers, refusal
from simplex.table.rounds import card_of
from simplex.table.scenes import flow, track
from simplex.table.scenes.answers import answers_of
from simplex.table.scenes.asks import scene_moves
from simplex.table.scenes.commands import NextSceneRound, SetTokens
from simplex.table.scenes.flow import has_places, rolling_order
from simplex.table.scenes.odds import ASSUMES, TaskOdds, task_odds
from simplex.table.scenes.progress import MOST_TOKENS
from simplex.table.scenes.rules import scene_rules
from simplex.table.state import Table, progress_of

_BACK = "#/fights"
_MOST_OFFERS = 3
# How many rows fill a phone's screen, under a scene's settings and in a scene under way.
_IN_VIEW_PREPARED, _IN_VIEW_UNDER_WAY = 4, 8


@lru_cache(maxsize=64)
def _name_button(id: str, group: str, name: str, note: str) -> h.Node:
    return h.button(".main", opens(setup.part_dialog, id, group), type="button")[label(name, note)]


def _named(table: Table, group: str, *remarks: object) -> h.Node:
    call = progress_of(table).call_for(group)
    trait = f"{call.trait} {signed(call.modifier)}" if call.modifier else call.trait
    return _name_button(table.id, group, table.group_name(group), dotted(trait, *remarks))


@lru_cache(maxsize=64)
def _roll_button(id: str, name: str, title: str, note: str, answer: Command) -> h.Node:
    return button([h.span(".unseen")[f"{name}: "], title, h.small[note]], sends(id, answer), ".reward")


def _row(state: State, table: Table, group: str, phones: set[str]) -> h.Node:
    scene, who = progress_of(table), flow.leader(table, group)
    move = next(iter(scene_moves(table, group)), None)
    part, name = scene.part(group), table.group_name(group)
    shown = part.card or card_of(table, group)
    role = "out" if not table.up(group) else part.role != "rolls" and setup.ROLES[part.role].lower()
    place = flow.has_places(table) and track.is_running(table, group) and f"place {part.place + 1}"
    complicated = move and flow.is_complicated(table, group) and "complication"
    asked = move and who in phones and "asked on the player’s phone"
    marks = table.overview(who).marks
    result = "got away" if part.escaped else part.result or role
    evading = track.is_evading(table, group) and "evading"
    return h.div(".row.part.acting" if move and scene.kind == "chase" else ".row.part")[
        shown and playing_card(shown),
        _named(table, group, place, result, *map(str, marks), evading, complicated, asked),
        move
        and scene.kind != "chase"
        and _roll_button(table.id, name, move.label, move.note, answer_with(state, move.command)),
    ]


def _prepared(state: State, table: Table) -> Screen:
    shown, more = growing_list(state, f"{table.id}/roles", list(table.groups), _IN_VIEW_PREPARED)
    rows = [h.div(".row.part")[_named(table, each), setup.roles(table, each)] for each in shown]
    odds = _odds_of(state, table) if _has_odds(table) else None
    body = panes(
        [notes.notes_card(table), card("What is rolled", setup.settings(state, table))],
        [
            card(
                "Who",
                rows,
                more,
                bool(rows) and hint("Tap a name for another trait or modifier."),
                setup.adders(table),
            ),
            _has_odds(table) and _odds_by_round(odds, table),
            buttons(
                not table.notes and notes.edit_button(table),
                button("Remove", tap(lifecycle.remove, table.id), ".danger", "trash"),
            ),
        ],
    )
    start = button("Start", sends(table.id, NextSceneRound()), ".primary.big")
    dock = main_buttons(_has_odds(table) and _chance(odds, table), start)
    return Screen(table.title, body, dock, back=_BACK, game=table.game)


def _offers(table: Table) -> h.Node:
    """The newest roll's offers, and any Soak that is still open. Older ones are in each fighter's dialog."""
    answers = [each for each in answers_of(table) if each.answer.scene and each.answer.roll.faces]
    offers = [
        button(
            [f"{table.fighter(offer.who).name}: {offer.label}", h.small[offer.note]],
            sends(table.id, change),
            ".offer",
        )
        for each in reversed(answers)
        for offer, change in each.changes
        if each is answers[-1] or offer.who != each.who
    ]
    offers += [offer_button(Place(table.id), each) for each in open_offers(table)]
    return bool(offers) and h.div(".buttons.offers")[offers[:_MOST_OFFERS]]


def _dock(state: State, table: Table) -> h.Node:
    onward = not refusal(table, NextSceneRound())
    every = ((group, scene_moves(table, group)) for group in rolling_order(table))
    group, (move, *others) = next((each for each in every if each[1]), ("", [None]))
    style = "" if move else ".primary.big"
    last = main_buttons(
        button("Next round", sends(table.id, NextSceneRound()), style)
        if onward
        else button("End the scene", tap(lifecycle.remove, table.id), style),
        move
        and button(
            [h.small[dotted(table.group_name(group), move.note)], move.label],
            sends(table.id, answer_with(state, move.command)),
            ".primary.big.whose",
        ),
    )
    choices = [
        chip(e.label, sends(table.id, answer_with(state, e.command)), note=e.note) for e in others if e
    ]
    return [_offers(table), bool(choices) and h.div(".chips.maneuvers")[choices], last]


def _under_way(state: State, table: Table) -> Screen:
    scene, id = progress_of(table), table.id
    groups, more = growing_list(state, f"{id}/parts", rolling_order(table), _IN_VIEW_UNDER_WAY)
    phones = on_phones(state, table)
    with_odds = _has_odds(table) and not flow.scene_ending(table)
    odds = _odds_of(state, table) if with_odds else None
    least = -MOST_TOKENS if scene.kind == "social" else 0
    tokens = scene.kind != "chase" and count_row(
        "Tokens",
        scene.tokens,
        lambda n: sends(id, SetTokens(tokens=n)),
        least,
        note="Successes so far. The GM can change them",
    )
    log = not state.device.wide and menu_row("Log", opens(log_dialog, id), "scroll-text")
    body = panes(
        [
            notes.first_lines(table),
            h.div("#parts.card")[[_row(state, table, group, phones) for group in groups], more],
            bool(tokens or log) and h.div(".card")[tokens, log],
            with_odds and _odds_by_round(odds, table),
            hint(scene_rules(table.game).about(table, scene.kind)),
        ]
    )
    title = dotted(scene.rounds > 1 and f"Round {table.round} of {scene.rounds}", table.title)
    tools = icon_button("ellipsis", "Settings and ending the scene", opens(setup.menu, id))
    return Screen(
        title,
        body,
        _dock(state, table),
        tools,
        _progress(table, with_odds and _chance(odds, table)),
        back=_BACK,
        game=table.game,
        awake=True,
        aside=lambda: log_card(state, table),
    )


def scene_screen(state: State, table: Table) -> Screen:
    return _under_way(state, table) if table.round else _prepared(state, table)


def _has_odds(table: Table) -> bool:
    return progress_of(table).kind in ("task", "quick") and bool(table.fighters)


def _odds_of(state: State, table: Table) -> TaskOdds | None:
    """None while the odds are being worked out. What cannot change them is left out of the job's key."""
    plain = table.but(name="", notes="", log=(), last=None, ask=None, answers=())
    return state.work.job(("task", plain), lambda: task_odds(plain)).value


def _chance(odds: TaskOdds | None, table: Table) -> h.Node:
    what = "to finish in time" if progress_of(table).kind == "task" else "to come through"
    return h.p(".task-chance")[h.b[percent(odds.in_time) if odds else "…"], " ", h.small[what]]


def _odds_by_round(odds: TaskOdds | None, table: Table) -> h.Node:
    by_round = enumerate(odds.by_round[:-1] if odds else (), max(table.round, 1))
    sooner = dotted(*(f"{percent(each)} by round {round}" for round, each in by_round if each))
    return [hint(dotted(sooner, ASSUMES)), odds and not_counted_line(odds.not_counted)]


def _progress(table: Table, odds: h.Node) -> h.Node:
    board = gauges_of(table, rolling_order(table) if has_places(table) else ())
    shown = board.tokens is not None or board.track or board.ending
    return bool(shown) and h.div(".felt.scene")[gauge(board), not board.ending and odds]
