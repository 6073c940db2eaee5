"""What the calculator and the fight tracker both show of an attack."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

import htpy as h

from simplex.app.actions import Attributes
from simplex.app.kit.charts import Series, chart, headline
from simplex.app.kit.controls import button, chip, html
from simplex.app.kit.layout import count_row
from simplex.app.kit.rolls import figure, steps
from simplex.app.state import State
from simplex.errors import SimplexError
from simplex.games import game_of
from simplex.games.combat import Attack, AttackOdds, Blow, Modifier, Situation
from simplex.games.terms import percent, signed

MOST_WEAPONS = 20
_HARMLESS = ("0", "Miss", "No effect")
_MOST_OFFERS = 3  # taking one makes room for the next
Setter = Callable[[str, int], Attributes]


@lru_cache(maxsize=256)
def control(modifier: Modifier, value: int, sets: Setter) -> h.Node:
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
            ((each.least, each.most) == (0, 1), control(each, situation.get(each.key, 0), sets))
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


class Aimed(NamedTuple):
    """All that decides an attack's odds, as a key to remember them by."""

    attacker: Any
    weapon: int
    target: Any
    situation: tuple[tuple[str, int], ...]

    def attack(self) -> Attack[Any]:
        return game_of(self.attacker).attack(self.attacker, self.weapon, self.target, dict(self.situation))


@lru_cache(maxsize=16)
def _odds(aimed: Aimed) -> AttackOdds:
    return aimed.attack().odds()


def chances(aimed: Aimed) -> str:
    """For the button that rolls the attack: its odds in brief, or why there are none."""
    try:
        odds = _odds(aimed)
    except SimplexError as error:
        return str(error)
    return f"hit {percent(odds.hit)} · out {percent(odds.knock_out)}"


@lru_cache(maxsize=8)
def odds_card(aimed: Aimed) -> h.Node:
    odds = _odds(aimed)
    charts: list[h.Node] = []
    for title, bars in odds.charts:
        labels, heights = zip(*bars, strict=True)
        harmless = frozenset(at for at, label in enumerate(labels) if label in _HARMLESS)
        charts.append([h.h2(".minor")[title], chart(title, labels, (Series("Chance", heights),), harmless)])
    figures = headline(
        ("Hit", percent(odds.hit)),
        ("Harm to expect", f"{odds.harm:.2f} {odds.harm_name}"),
        ("Knock-out", percent(odds.knock_out)),
    )
    # A name that holds dice, such as "Fighting d8", is of a bonus to them.
    numbers = (
        figure(name, each, signed(each.total) if any(map(str.isdigit, name)) else "")
        for name, each in aimed.attack().numbers()
    )
    return html(
        [h.section(".card.odds", aria_label="Exact odds")[figures, charts], h.div(".figures")[numbers]]
    )


def blows_view(state: State, target: str, blows: Sequence[tuple[str, Blow[Any], Setter]]) -> h.Node:
    """Each blow comes with its attacker's name. Only the dice scroll, never the outcome."""
    several = len(blows) > 1

    def named(name: str, text: str) -> str:
        return f"{name}: {text}" if several else text

    rolled = (each._replace(title=named(name, each.title)) for name, blow, _ in blows for each in blow.steps)
    verdicts = [
        h.p(class_=["verdict", blow.tone, {"big": not several}])[
            several and h.small[f"{name}: "], blow.verdict
        ]
        for name, blow, _ in blows
    ]
    offers = [
        button([named(name, each.label), h.small[each.effect]], accepts(each.key, each.most), ".offer")
        for name, blow, accepts in blows
        for each in blow.offers
    ]
    attackers = f"{len(blows)} attacks" if several else blows[0][0]
    return h.div(class_=["felt", "result", {"several": several}])[
        h.div(".rolled", tabindex="0", role="group", aria_label="The dice")[steps(state, rolled)],
        h.div(".verdicts")[h.small[h.bdi[attackers], " → ", h.bdi[target]], verdicts],
        bool(offers) and h.div(".buttons")[offers[:_MOST_OFFERS]],
    ]
