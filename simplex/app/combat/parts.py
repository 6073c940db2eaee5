"""What the calculator and the fight tracker both show of an attack."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

import htpy as h

from simplex.app.actions import Attributes
from simplex.app.kit.controls import button, chip, html, number
from simplex.app.kit.layout import count_row
from simplex.app.kit.rolls import figure, steps
from simplex.app.state import State
from simplex.errors import SimplexError
from simplex.games.combat import Attack, AttackOdds, Blow, Modifier, Situation
from simplex.games.game import Game
from simplex.games.terms import percent, signed

_MOST_OFFERS = 3  # taking one makes room for the next
Setter = Callable[[str, int], Attributes]


@lru_cache(maxsize=256)
def _control(modifier: Modifier, value: int, sets: Setter) -> h.Node:
    key, label, effect, _, least, most, *_ = modifier
    if (least, most) == (0, 1):
        return html(chip(label, sets(key, 1 - value), on=bool(value), note=effect))
    shown = signed(value) if least < 0 < value else ""
    return html(count_row(label, value, partial(sets, key), least, most, shown=shown, note=effect))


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
    def named(each: Modifier, value: int) -> str:
        label = f"Target: {each.label.lower()}" if each.group == "Target" else each.label
        return label if each.most == 1 else f"{label} {signed(value)}"

    return [named(each, situation[each.key]) for each in modifiers if situation.get(each.key)]


def numbers(attack: Attack[Any]) -> h.Element:
    def shown(total: int, is_bonus: bool) -> str:
        return signed(total) if is_bonus else number(total)

    return h.div(".figures")[
        (
            figure(name, each, shown(each.total, any(map(str.isdigit, name))))
            for name, each in attack.numbers()
        )
    ]


@lru_cache(maxsize=16)
def _odds(
    game: Game[Any], attacker: Any, weapon: int, target: Any, situation: tuple[tuple[str, int], ...]
) -> AttackOdds:
    return game.attack(attacker, weapon, target, dict(situation)).odds()


def odds(game: Game[Any], attacker: Any, weapon: int, target: Any, situation: Situation) -> AttackOdds:
    return _odds(game, attacker, weapon, target, tuple(situation.items()))


def chances(game: Game[Any], attacker: Any, weapon: int, target: Any, situation: Situation) -> str:
    """For the button that rolls the attack: its odds in brief, or why there are none."""
    try:
        found = odds(game, attacker, weapon, target, situation)
    except SimplexError as error:
        return str(error)
    return f"hit {percent(found.hit)} · out {percent(found.knock_out)}"


def blows_view(state: State, target: str, blows: Sequence[tuple[str, Blow[Any], Setter]]) -> h.Node:
    """Several blows come with their attackers' names. Only the dice scroll, never the outcome."""
    rolled = (
        each._replace(title=f"{name}: {each.title}") if name else each
        for name, blow, _ in blows
        for each in blow.steps
    )
    verdicts = [
        h.p(class_=["verdict", blow.tone, {"big": not name}])[name and h.small[f"{name}: "], blow.verdict]
        for name, blow, _ in blows
    ]
    offers = [
        button(
            [f"{each.label}: {name}" if name else each.label, h.small[each.effect]],
            accepts(each.key, each.most),
            ".offer",
        )
        for name, blow, accepts in blows
        for each in blow.offers
    ]
    return h.div(".felt.result")[
        h.div(".rolled", tabindex="0", role="group", aria_label="The dice")[steps(state, rolled)],
        h.div(".verdicts")[h.small(dir="auto")[f"Against {target}"], verdicts],
        bool(offers) and h.div(".buttons")[offers[:_MOST_OFFERS]],
    ]
