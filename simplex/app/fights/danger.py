"""How dangerous a prepared encounter is."""

from collections.abc import Generator
from contextlib import suppress
from itertools import permutations, zip_longest
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.kit import layout
from simplex.app.kit.charts import headline
from simplex.app.kit.controls import button
from simplex.app.kit.layout import card, hint
from simplex.app.play.seating import table_of
from simplex.app.state import State
from simplex.app.work import Job
from simplex.core.formatting import percent
from simplex.core.records import NO_COUNTS
from simplex.core.registry import game_named
from simplex.errors import SimplexError
from simplex.table import simulation
from simplex.table.rules import rules_of
from simplex.table.simulation import Danger
from simplex.table.state import Table

FIGHTS = 1_000
_MOST_HEROES = 20


class _Estimate(NamedTuple):
    danger: Danger
    not_counted: tuple[str, ...]


class _Trial(NamedTuple):
    table: Table | None = None  # as it was simulated; the results are hidden once the encounter changes
    job: Job[_Estimate] | None = None
    stopped: bool = False


def _not_counted(table: Table) -> Generator[None, None, tuple[str, ...]]:
    """The abilities that the odds leave out, found by having each kind of fighter attack and be attacked."""
    sides = (
        dict.fromkeys(table.actor(id) for id, each in table.fighters.items() if each.side == side)
        for side in ("heroes", "foes")
    )
    heroes, foes = (list(each)[:_MOST_HEROES] for each in sides)
    pairs = zip_longest(heroes, foes) if heroes and foes else ()
    names: list[str] = []
    for hero, foe in pairs:
        for own, other in permutations((hero or heroes[0], foe or foes[0])):
            for weapon in rules_of(table).best_weapons(own, other)[:1]:
                with suppress(SimplexError):
                    names += game_named(table.game).attack(own, weapon, other, NO_COUNTS).odds.not_counted
            yield
    return tuple(dict.fromkeys(names))


def _estimates(table: Table, seed: int) -> Generator[_Estimate | None, None, _Estimate]:
    not_counted = yield from _not_counted(table)
    for danger in simulation.simulate(table, FIGHTS, seed):
        if danger:
            estimate = _Estimate(danger, not_counted)
        yield estimate if danger else None
    return estimate


@action
def simulate(state: State, id: str) -> State:
    table = table_of(state, id)
    job = Job(_estimates(table, int(state.now * 1000)))
    return state.showing(_Trial(table, job)).request("reveal", "danger")


@action
def stop(state: State) -> State:
    return state.showing(state.view(_Trial)._replace(stopped=True))


def _results(danger: Danger) -> h.Node:
    low, high = map(percent, danger.interval)
    return [
        headline(
            ("Heroes win", percent(danger.chance)),
            ("Likely range", f"{low} to {high}"),
            ("Rounds", f"{danger.rounds:.1f}"),
        ),
        layout.table(
            "Each hero’s chance to fall",
            ["Hero", "Falls"],
            ([name, percent(chance)] for name, chance in danger.falls[:_MOST_HEROES]),
        ),
        bool(danger.undecided)
        and h.p[f"{danger.undecided} had not ended after {simulation.MOST_ROUNDS} rounds."],
    ]


def danger_card(state: State, table: Table) -> h.Node:
    simulated, job, stopped = state.view(_Trial)
    start = button(f"Simulate {FIGHTS:,} fights", tap(simulate, table.id), "", "chart-column")
    body: h.Node = start
    if job and simulated == table:
        running = not stopped and not state.work.carry_on(job).done
        danger, left_out = job.value or (None, ())
        played = danger.fights if danger else 0
        progress = h.div(".tools")[
            h.progress(value=played, max=FIGHTS, aria_label="Fights played"), button("Stop", tap(stop))
        ]
        body = [
            h.p(".complaint")[job.refusal] if job.refusal else danger and _results(danger),
            progress if running else start,
            hint(f"From {played:,} simulated fights. {simulation.assumptions(table)}"),
            bool(left_out) and hint(f"The simulation may leave out some of: {', '.join(left_out)}."),
        ]
    return card("How dangerous is it?", body, id="danger")
