"""The order of play: a row for each turn. Tapping a fighter makes it the target."""

from functools import lru_cache

import htpy as h

from simplex.app.actions import opens, tap
from simplex.app.characters.summary import numbers
from simplex.app.fights import dialogs, moves
from simplex.app.kit.controls import button, html, icon_button
from simplex.app.kit.layout import label, marks, paged
from simplex.app.state import State
from simplex.encounter.battle import Battle
from simplex.games.fray import Fighter, Turn
from simplex.games.game import Standing

_TURNS_A_PAGE = 12
_MEMBERS_A_PAGE = 14


def _standing(battle: Battle, fighter: Fighter) -> Standing:
    standing = battle.game.standing(fighter.character)
    names = battle.rules.stance_names
    return standing._replace(
        marks=(*standing.marks, *(names[each.key] for each in fighter.stances if each.key in names))
    )


@lru_cache(maxsize=256)
def _pip(id: str, who: str, name: str, standing: Standing, target: bool | None) -> h.Node:
    """`target` is None when it cannot be one."""
    does = (
        opens(dialogs.fighter_dialog, id, who)
        if target is None
        else tap(moves.choose_target, id, who) | {"aria-pressed": str(target).lower()}
    )
    said = ", ".join((name, *standing.marks))
    note = "out" if standing.out else standing.brief or "".join(standing.marks[:1])[:6]
    return html(
        h.button(
            does,
            class_=["pip", {"out": standing.out, "marked": bool(standing.marks)}],
            type="button",
            aria_label=said,
        )[h.b[name.rpartition(" ")[2][:4]], note and h.small[note]]
    )


@lru_cache(maxsize=128)
def _head(
    id: str, who: str, group: str, name: str, mark: str, standing: Standing, target: bool | None
) -> h.Node:
    """`who` is empty for a group."""
    details = opens(dialogs.fighter_dialog, id, who) if who else opens(dialogs.group_dialog, id, group)
    does = (
        details
        if target is None
        else tap(moves.choose_target, id, who) | {"aria-pressed": str(target).lower()}
    )
    return html(
        h.div(".row")[
            dialogs.playing_card(mark),
            h.button(".main", does, type="button")[
                label([name, " ", marks(standing.marks)], numbers(standing))
            ],
            icon_button("ellipsis", f"More about {name}", details),
        ]
    )


def _turn(state: State, battle: Battle, turn: Turn, current: Turn | None, target: str) -> h.Node:
    id, members = battle.fight.id, battle.members(turn.group)
    up = battle.standing(turn.group)
    choosing = current is not None and current is not turn and not battle.strikes

    def targeted(fighter: Fighter) -> bool | None:
        return fighter.id == target if (choosing or fighter.id == target) and battle.is_up(fighter) else None

    standing = _standing(battle, (up or members)[0])
    body: list[h.Node]
    if len(members) == 1:
        body = [
            _head(id, members[0].id, turn.group, members[0].name, turn.mark, standing, targeted(members[0]))
        ]
    else:
        name = f"{battle.group_name(turn.group)} · {len(up)} of {len(members)}"
        shown, pager = paged(
            state,
            f"{id}/pips/{turn.group}",
            members if len(members) <= _MEMBERS_A_PAGE else up,
            _MEMBERS_A_PAGE,
        )
        pips = [_pip(id, each.id, each.name, _standing(battle, each), targeted(each)) for each in shown]
        body = [
            _head(id, "", turn.group, name, turn.mark, standing._replace(marks=()), None),
            h.div(".pips")[pips],
            pager,
        ]
    if turn.holding and up:
        acts = [("Act now", False), ("Interrupt", True)][: 1 + (current is not None)]
        body.append(
            h.div(".tools.holding")[
                h.b["Holding"],
                (button(text, tap(moves.act_now, id, turn.group, cuts)) for text, cuts in acts),
            ]
        )
    styles = ["turn", members[0].side, {"done": turn.done, "out": not up}]
    return h.li(id=f"turn-{turn.group}", class_=styles, aria_current=turn is current and "true")[body]


def order_of_play(state: State, battle: Battle, target: str) -> h.Node:
    current = None if battle.lacking_marks() else battle.current()
    turns = sorted(battle.turns.values(), key=lambda turn: not battle.standing(turn.group))
    shown, pager = paged(state, f"{battle.fight.id}/turns", turns, _TURNS_A_PAGE)
    return [h.ol(".turns")[(_turn(state, battle, turn, current, target) for turn in shown)], pager]
