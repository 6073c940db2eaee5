"""An attack's modifiers, as the calculator and the fight tracker both offer them."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby

from simplex.app import tags as h
from simplex.app.actions import Attributes
from simplex.app.kit.controls import chip
from simplex.app.kit.folding import fold
from simplex.app.kit.layout import count_row
from simplex.app.state import State
from simplex.core.attacks import TARGETS, Choices, Modifier
from simplex.core.formatting import capital, signed
from simplex.core.registry import game_named

MOST_WEAPONS = 20
_IN_VIEW = 6
Setter = Callable[[str, int], Attributes]


def _is_chip(modifier: Modifier) -> bool:
    return modifier.least >= 0 and modifier.most == 1


@lru_cache(maxsize=256)
def _control(modifier: Modifier, value: int, sets: Setter) -> h.Node:
    id, label, effect, _, least, most, *_ = modifier
    if _is_chip(modifier):
        return chip(label, sets(id, 1 - value), on=bool(value), note=effect)
    shown = signed(value) if least < 0 < value else ""
    return count_row(label, value, partial(sets, id), least, most, shown=shown, note=effect)


def modifier_controls(modifiers: Sequence[Modifier], choices: Choices, sets: Setter) -> h.Node:
    """The controls are cached by `sets`, so it must be the same object from one drawing to the next."""
    groups = []
    for title, members in groupby(modifiers, key=lambda each: each.heading):
        controls = [(_is_chip(each), _control(each, each.value(choices), sets)) for each in members]
        switches = [node for is_chip, node in controls if is_chip]
        groups.append(
            [
                title and h.h3[title],
                bool(switches) and h.div(".chips.filled")[switches],
                [node for is_chip, node in controls if not is_chip],
            ]
        )
    return groups


@lru_cache(maxsize=16)
def _by_use(game: str, modifiers: tuple[Modifier, ...]) -> tuple[list[Modifier], list[Modifier]]:
    """Splits the modifiers into the most used and the rest. Switching one on does not move it."""
    common = game_named(game).common_modifiers
    # What the attack prompts for comes first, and then what this character has learned to do.
    own = [each for each in modifiers if each.prompted or (each.lasting and not each.usual)]
    ranked = [*own[: _IN_VIEW // 2], *(each for id in common for each in modifiers if each.id == id)]
    first = list(dict.fromkeys(ranked))[:_IN_VIEW]
    return (
        [each._replace(heading="") for each in modifiers if each in first],
        [each for each in modifiers if each not in first],
    )


def attack_modifiers(
    state: State, game: str, modifiers: Sequence[Modifier], choices: Choices, sets: Setter
) -> h.Node:
    first, rest = _by_use(game, tuple(modifiers))
    note = ", ".join(active_modifier_labels(rest, choices))
    return [
        modifier_controls(first, choices, sets),
        bool(rest)
        and fold(state, "modifiers", "More modifiers", lambda: modifier_controls(rest, choices, sets), note),
    ]


def active_modifier_labels(modifiers: Sequence[Modifier], choices: Choices) -> list[str]:
    """The labels of the modifiers that are on, apart from those that the build always has."""

    def named(each: Modifier, value: int) -> str:
        label = f"Target: {each.label.lower()}" if each.id.startswith(TARGETS) else each.label
        label = capital(label)
        return label if each.most == 1 else f"{label} {signed(value)}"

    return [
        named(each, each.value(choices)) for each in modifiers if each.value(choices) and not each.lasting
    ]
