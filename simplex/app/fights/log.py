"""The fight's log, and the line above the order of play that opens it."""

import htpy as h

from simplex.app.actions import action, opens
from simplex.app.kit.layout import paged
from simplex.app.state import Dialog, State
from simplex.encounter.battle import DEALT, ROUND, Battle
from simplex.saves.fights import FIGHT


@action
def log_dialog(state: State, id: str) -> Dialog:
    rounds: list[list[str]] = []
    for line in state.shelf.need(FIGHT, id).log:
        if line.startswith(ROUND) or not rounds:
            rounds.append([])
        rounds[-1].append(line)
    shown, pager = paged(state, f"{id}/log", [line for each in reversed(rounds) for line in each], 40)
    entries = (h.li[h.b[line] if line.startswith(ROUND) else line] for line in shown)
    return Dialog("Log", [h.ul(".log")[entries], pager])


def status(battle: Battle) -> h.Node:
    fight = battle.fight
    counters = (f"{name} {value}" for _, name, value in battle.rules.counters(fight.table))
    notes = ("Log", *counters, *[battle.rules.note(fight.table)] * (fight.order == "dealt"))
    news = next((line for line in reversed(fight.log) if not line.startswith((DEALT, ROUND))), "")
    return h.button(".status", opens(log_dialog, fight.id), type="button")[
        h.b[" · ".join(notes)], h.span[news]
    ]
