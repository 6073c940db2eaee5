"""Rest and experience, for one character or the party."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, on, tap
from simplex.app.kit.controls import button, chip, chips
from simplex.app.kit.forms import field, whole_number
from simplex.app.kit.layout import card, count_row, hint
from simplex.app.play.commands import play_each
from simplex.app.records.characters import load, rebuild, today
from simplex.app.state import State
from simplex.core.formatting import plural
from simplex.errors import SimplexError
from simplex.games.simplex.character import costs
from simplex.games.simplex.character.build import SimplexCharacter
from simplex.games.simplex.vitals.recovery import DAY_OF_REST, Rest

_MOST_NIGHTS = 999
_MOST_POINTS = 9_999


class _Downtime(NamedTuple):
    nights: int = 1
    fed: bool = True
    prays: bool = True
    days: bool = False  # they are spent resting too
    life_a_day: int = 0  # 0 for what the GM last said
    points: str = "5"  # as typed, so that Award never acts on an earlier number


@action
def plan(state: State, changes: dict[str, Any]) -> State:
    return state.showing(state.view(_Downtime)._replace(**changes))


@action
def type_points(state: State, text: str) -> State:
    return plan(state, {"points": text})


def _points(state: State) -> int:
    if not 1 <= (points := whole_number(state.view(_Downtime).points)) <= _MOST_POINTS:
        raise SimplexError(f"An award is from 1 to {_MOST_POINTS:,} points.")
    return points


@action
def rest(state: State, ids: list[str], life_a_day: int) -> State:
    now = state.view(_Downtime)
    given = Rest(nights=now.nights, fed=now.fed, prays=now.prays, life_a_day=life_a_day)
    return play_each(state, [(id, given) for id in ids], given.label)


@action
def award(state: State, ids: list[str]) -> State:
    points = _points(state)
    for id in ids:
        character = load(state, id)
        state = rebuild(
            state, character, costs.award(character.build, points, today(state)), "award experience"
        )
    if len(ids) > 1:
        return state._replace(label="award experience").notify(f"Awarded {plural(points, 'point')} each")
    return state.notify(f"Awarded {plural(points, 'point')}")


def _experience(state: State, ids: list[str]) -> h.Node:
    if not state.may_award(ids):
        return card("Experience", hint("At a live table, the GM awards experience."))
    try:
        points, verb = _points(state), f"Award {plural(_points(state), 'point')}"
    except SimplexError:  # tapping Award says what is wrong
        points, verb = 0, "Award"
    typing = on("input", type_points) | {"inputmode": "numeric"}
    return card(
        "Experience",
        count_row("Points", points, lambda n: tap(type_points, str(n)), 1, _MOST_POINTS),
        field(state, "award", "Or type the points", state.view(_Downtime).points, typing),
        button(verb, tap(award, ids), "", "sparkles"),
    )


def between_games(state: State, characters: Sequence[SimplexCharacter]) -> h.Node:
    now, ids = state.view(_Downtime), [character.id for character in characters]
    remembered = next(filter(None, (each.state.rulings.get(DAY_OF_REST) for each in characters)), 1)
    life_a_day = (now.life_a_day or remembered) if now.days else 0

    def amount(field: str, name: str, value: int, most: int, note: str) -> h.Node:
        return count_row(name, value, lambda n: tap(plan, {field: n}), 1, most, note=note)

    def switch(field: str, name: str) -> h.Node:
        return chip(name, tap(plan, {field: not getattr(now, field)}), on=getattr(now, field))

    return [
        card(
            "Rest",
            amount(
                "nights",
                "Nights",
                now.nights,
                _MOST_NIGHTS,
                "Sleep restores 1 life a night, and prayer or meditation restores mana",
            ),
            chips(
                [
                    switch("fed", "Sleep and food"),
                    switch("prays", "Prayer or meditation"),
                    switch("days", "Rests all day as well"),
                ]
            ),
            now.days and amount("life_a_day", "Extra life for each day", life_a_day, 99, "As the GM says"),
            button(f"Rest {plural(now.nights, 'night')}", tap(rest, ids, life_a_day), "", "bed"),
        ),
        _experience(state, ids),
    ]
