"""What the calculator and the fight tracker both show of an attack."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import htpy as h

from simplex.app.actions import Attributes
from simplex.app.kit.controls import button, chip, html, number
from simplex.app.kit.layout import stepper_row
from simplex.app.kit.rolls import figure, steps
from simplex.app.state import State
from simplex.games.combat import Attack, Blow, Modifier, Situation
from simplex.games.terms import signed

Setter = Callable[[str, int], Attributes]


@lru_cache(maxsize=256)
def _control(modifier: Modifier, value: int, sets: Setter) -> h.Node:
    key, label, effect, _, least, most, _ = modifier
    if (least, most) == (0, 1):
        return html(chip(label, sets(key, 1 - value), on=bool(value), note=effect))
    less, more = (
        sets(key, value - 1) if value > least else None,
        sets(key, value + 1) if value < most else None,
    )
    return html(stepper_row(label, signed(value) if least < 0 < value else number(value), less, more, effect))


def modifier_controls(modifiers: Sequence[Modifier], situation: Situation, sets: Setter) -> h.Node:
    """`sets` must be the same object from one drawing to the next, for the controls are remembered by it."""
    groups = []
    for title, members in groupby(modifiers, key=lambda each: each.group):
        controls = [
            ((each.least, each.most) == (0, 1), _control(each, situation.get(each.key, 0), sets))
            for each in members
        ]
        switches = [node for is_chip, node in controls if is_chip]
        groups.append(
            [
                h.h3[title],
                bool(switches) and h.div(".chips.filled")[switches],
                [node for is_chip, node in controls if not is_chip],
            ]
        )
    return groups


def switched_on(modifiers: Sequence[Modifier], situation: Situation) -> list[str]:
    on = ((each, situation.get(each.key, 0)) for each in modifiers)
    return [each.label if each.most == 1 else f"{each.label} {signed(value)}" for each, value in on if value]


def numbers(attack: Attack[Any]) -> h.Element:
    def shown(total: int, is_bonus: bool) -> str:
        return signed(total) if is_bonus else number(total)

    return h.div(".figures")[
        (
            figure(name, each, shown(each.total, any(map(str.isdigit, name))))
            for name, each in attack.numbers()
        )
    ]


def blow_view(state: State, title: str, blow: Blow[Any], accepts: Setter) -> h.Node:
    offers = [
        button([each.label, h.small[each.effect]], accepts(each.key, each.most), ".offer")
        for each in blow.offers
    ]
    return [
        steps(state, blow.steps),
        h.p(class_=["verdict", "big", blow.tone])[title and h.small[title, " "], blow.verdict],
        bool(offers) and h.div(".buttons")[offers],
    ]
