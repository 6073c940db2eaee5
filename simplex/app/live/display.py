"""The display: a stage for a television. The present roll fills it, and the order or the party is below."""

from collections.abc import Sequence
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import tap
from simplex.app.fights.order import visible_overview
from simplex.app.fights.scenes.board import board_view
from simplex.app.kit.controls import icon_button
from simplex.app.kit.landing import Landing, verdict_delay
from simplex.app.kit.layout import marks
from simplex.app.kit.rolls import playing_card
from simplex.app.live.player_link import rolls_view
from simplex.app.play.seating import table_of
from simplex.app.shell_actions import ask_browser
from simplex.app.state import Screen, State
from simplex.app.summaries.rows import health_bar, seal
from simplex.core.registry import game_named
from simplex.live.messages import Hero, Lines, View
from simplex.saves.fights import FIGHT, SHARED_FIGHT
from simplex.table.attacks import aim
from simplex.table.state import Table, Turn

_MOST_IN_ORDER = 12
_MOST_COINS = 6
# How long a roll stays after its verdict, in milliseconds. In a fight the next turn is waiting behind it.
_STAYS, _STAYS_IN_A_FIGHT = 12_000, 4_000


class _Member(NamedTuple):
    """A hero, a foe or a group, as the stage shows it."""

    looks: Hero
    side: str = "heroes"
    card: str = ""
    styles: tuple[str, ...] = ()


def _bennies(count: int | None) -> h.Node:
    if count is None:
        return None
    coins: h.Node = [h.i] * count if count <= _MOST_COINS else [h.i, f"× {count}"]
    return h.span(".bennies", role="img", aria_label=f"Bennies: {count}")[coins or h.small["No Bennies"]]


def _member(member: _Member) -> h.Node:
    looks, side, card, styles = member
    return h.li(class_=["member", side, *styles], aria_current="current" in styles and "true")[
        h.div(".likeness")[
            seal(looks.name, looks.game, side == "foes", looks.portrait), card and playing_card(card)
        ],
        h.bdi[looks.name],
        health_bar(*looks.health),
        _bennies(looks.bennies),
        h.p[looks.note and h.span[looks.note], " ", marks(looks.marks)],
    ]


def _member_for(table: Table, turn: Turn, party: Sequence[Hero], current: Turn | None) -> _Member:
    members, up, name = table.members(turn.group), table.up(turn.group), table.group_name(turn.group)
    first, standing = members[0], visible_overview(table, members[0])
    looks = Hero(name=name, game=table.game, note=f"{len(up)} of {len(members)}")
    if len(members) == 1:
        portraits = (each.portrait for each in party if each.name == name and first.side == "heroes")
        looks = looks.but(
            portrait=next(portraits, ""),
            health=standing.health,
            marks=tuple(map(str, standing.marks)),
            bennies=None if first.character.build.npc else standing.bennies,
            note=standing.brief,
        )
    looks = looks.but(marks=("Waiting to act", *looks.marks)) if turn.holding else looks
    styles = {"current": turn is current, "done": turn.done, "out": not up}
    return _Member(looks, first.side, turn.initiative, tuple([each for each, on in styles.items() if on]))


def _row_of(members: Sequence[_Member], label: str, more: int = 0) -> h.Node:
    return (
        bool(members)
        and h.ol(".cast", aria_label=label, style=f"--count:{len(members) + bool(more)}")[
            map(_member, members), bool(more) and h.li(".member")[f"and {more} more"]
        ]
    )


def _order(table: Table, party: Sequence[Hero], current: Turn | None) -> h.Node:
    """The order of play. If it is too long to show whole, it starts at the present turn."""
    turns = sorted(table.turns, key=lambda turn: not table.any_up(turn.group))
    first = max(0, min(turns.index(current) if current else 0, len(turns) - _MOST_IN_ORDER))
    shown = [_member_for(table, each, party, current) for each in turns[first : first + _MOST_IN_ORDER]]
    return _row_of(shown, "The order of play", len(turns) - len(shown))


def _spotlight(table: Table, party: Sequence[Hero], turn: Turn) -> h.Node:
    joker = turn.initiative in game_named(table.game).card_conditions
    target = aim(table).target
    return h.div(class_=["spotlight", {"with-joker": joker}], id=f"spotlight-{table.round}-{turn.group}")[
        h.ol[_member(_member_for(table, turn, party, None))],
        joker and h.p(".joker-call")["Joker!"],
        target is not None and h.p(".aiming")["→ ", h.bdi[target.name]],
    ]


def _current_roll(state: State, view: View) -> Lines:
    """An earlier roll does not come back when the GM cancels a later one."""
    seen = state.view(Landing).throws
    is_newest = all((roll.title, roll.dice) in seen for each in view.rolled.lines for roll in each.rolls)
    return view.pending or (view.rolled.lines if is_newest else ())


def _roll(state: State, lines: Lines, stays: int | None) -> h.Node:
    """The roll covers the stage for `stays` milliseconds or, with None, until it is applied."""
    rolls, leaves = max(1, sum(len(each.rolls) for each in lines)), state.view(Landing).verdict + (stays or 0)
    return h.div(
        id=f"roll-{state.rolls}",
        class_=["present-roll", {"leaves": stays is not None}],
        style=f"--rolls:{rolls};--rows:{len(lines)};--leaves:{leaves}ms",
        data_testid="table-roll",
    )[rolls_view(state, lines)]


def display_screen(state: State, view: View, menu: h.Node) -> Screen:
    table = table_of(state, SHARED_FIGHT) if state.records.get(FIGHT, SHARED_FIGHT) else None
    board = view.ask or (None if table and view.scene and view.scene.ending else view.scene)
    party, lines = _row_of([_Member(each) for each in view.party], "The party"), _current_roll(state, view)
    title, game = "The party", view.party[0].game if view.party else ""
    centre, below, stays = party, None, _STAYS
    if table:
        turn, stays = None if view.busy else table.current, _STAYS_IN_A_FIGHT
        title, game, below = f"Round {table.round}", table.game, _order(table, view.party, turn)
        centre = turn is not None and _spotlight(table, view.party, turn)
    elif not party:
        centre = h.p(".aiming")["Rolls appear here, and so will the next fight."]
    rollers = {each.name for each in lines}
    if board and len(rollers) > 2 and not view.pending:  # the board says the same, in larger letters
        lines = ()
    news = bool(view.log) and h.p(".news", dir="auto")[view.log[-1]]
    body = h.div(class_=["felt", "stage", {"with-board": board is not None}])[
        h.header[
            h.h1("#title", tabindex="-1")[title],
            icon_button("maximize", "Full screen", tap(ask_browser, "full_screen"), ".full-screen"),
            menu,
        ],
        h.div(".centre")[
            board_view(board, dict.fromkeys(rollers, verdict_delay(state)))
            or h.div(".resting")[centre, news],
            bool(lines) and _roll(state, lines, None if view.pending else stays),
        ],
        h.footer[below],
    ]
    return Screen(title, body, game=game, bare=True)
