"""Choosing what to ask of the party or of a side in a fight: a trait, a Fear check or a reaction."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, get_args

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, tap, with_dialog
from simplex.app.attacks.odds import not_counted_line
from simplex.app.kit.controls import button, chip, chips, either_way, segmented, stepper
from simplex.app.kit.layout import hint
from simplex.app.party.answers import open_ask, table_for
from simplex.app.play.seating import address_of, place_of, seat_at
from simplex.app.state import Dialog, State
from simplex.core.formatting import percent, signed
from simplex.core.records import Keyed
from simplex.errors import SimplexError
from simplex.table.scenes.progress import MOST_ASKED, MOST_MODIFIER, Ask, AskKind, Call
from simplex.table.scenes.rules import SceneRules, scene_rules
from simplex.table.state import Side, Table

Groups = dict[str, list[str]]  # the addresses of each group that can be asked, by the group's name
_FEARS: tuple[AskKind, ...] = ("fear", "terror")
_OPEN_HEADINGS = 2  # the traits under any later heading wait behind a button


class _Asking(NamedTuple):
    groups: Groups = Keyed()
    group: str = ""
    left_out: frozenset[str] = frozenset()
    call: Call = Call(trait="")
    every_trait: bool = False


@action
def choose(state: State, changes: dict[str, Any]) -> State:
    return state.showing(state.view(_Asking)._replace(**changes))


@action
def change_call(state: State, changes: dict[str, int]) -> State:
    return choose(state, {"call": state.view(_Asking).call.but(**changes)})


@action
def toggle(state: State, address: str) -> State:
    return choose(state, {"left_out": state.view(_Asking).left_out ^ {address}})


@action
def roll(state: State, kind: AskKind, trait: str) -> State:
    asking = state.view(_Asking)
    if not (rolling := [each for each in asking.groups[asking.group] if each not in asking.left_out]):
        raise SimplexError("Choose who rolls.")
    table, ids = table_for(state, rolling)
    return open_ask(state, table, Ask(who=tuple(ids), call=asking.call.but(trait=trait), kind=kind))


_Odds = tuple[dict[str, str], tuple[str, ...]]  # a note for each trait, and what is not counted


def _odds(table: Table, ids: list[str], call: Call, traits: list[str]) -> Generator[None, None, _Odds]:
    rules, notes, left_out = scene_rules(table.game), {}, dict[str, None]()
    for trait in traits:
        able = (who for who in ids if not rules.why_not(table, who, trait))
        each = [rules.chances(table, who, call.but(trait=trait)) for who in able]
        expected = sum(chances.at_least[0] for chances in each)
        notes[trait] = percent(expected / len(ids)) + " on average" * (len(ids) > 1) if ids else ""
        left_out |= {name: None for chances in each for name in chances.not_counted}
        yield
    return notes, tuple(left_out)


def _dialog(state: State) -> Dialog:
    asking = state.view(_Asking)
    everyone = asking.groups[asking.group]
    table, ids = table_for(state, everyone)
    rolling = [who for who, each in zip(ids, everyone, strict=True) if each not in asking.left_out]
    rules = scene_rules(table.game)
    headings = [pair for pair in rules.traits([table.actor(who) for who in ids]).items() if pair[1]]
    shown = headings if asking.every_trait else headings[:_OPEN_HEADINGS]
    traits = [trait for _, names in shown for trait in names]
    key = ("everyone", table, tuple(rolling), asking.call, asking.every_trait)
    job = state.work.job(key, lambda: _odds(table, rolling, asking.call, traits))
    notes, left_out = job.value or ({}, ())
    groups = ((name, tap(choose, {"group": name}), name == asking.group) for name in asking.groups)
    fears = zip(_FEARS, rules.fears, strict=True)
    body = [
        len(asking.groups) > 1 and segmented("Who rolls", groups),
        chips(
            chip(table.fighter(who).name, tap(toggle, each), on=who in rolling)
            for who, each in zip(ids, everyone, strict=True)
        ),
        modifier_row(asking.call.modifier, lambda n: tap(change_call, {"modifier": n})),
        difficulty_row(rules, asking.call, lambda n: tap(change_call, {"difficulty": n})),
        [
            [
                h.h3[heading],
                h.div(".chips.traits")[
                    (chip(each, tap(roll, "trait", each), note=notes.get(each, "…")) for each in names)
                ],
            ]
            for heading, names in shown
        ],
        [
            button(heading, tap(choose, {"every_trait": True}), ".quiet")
            for heading, _ in headings[len(shown) :]
        ],
        h.h3["Fear and reactions"],
        h.div(".chips.traits")[
            (chip(name, tap(roll, kind, ""), note=note) for kind, (name, note) in fears),
            chip("Reactions", tap(roll, "reaction", ""), note="How a stranger takes to each hero"),
        ],
        len(rolling) > 1 and hint("Under each name is the group’s average chance to succeed."),
        not_counted_line(left_out),
    ]
    return Dialog("Everyone roll", body)


@action
def ask(state: State, groups: Groups) -> State:
    """Opens the dialog. Fighters who are out of the fight start unticked."""
    place = place_of(*(each for addresses in groups.values() for each in addresses))
    table, ids = seat_at(state, place)
    out = frozenset(each for each, who in zip(place.addresses, ids, strict=True) if not table.is_up(who))
    return with_dialog(state.showing(_Asking(groups, next(iter(groups)), out)), _dialog)


def opens_ask(groups: Groups) -> Attributes:
    some = {name: addresses[:MOST_ASKED] for name, addresses in groups.items() if addresses}
    return tap(ask, some) | {"aria-haspopup": "dialog"}


def everyone_button(state: State, table: Table) -> h.Node:
    """For the menu of a fight or a scene, where either side can be asked."""
    sides = {
        side.title(): [address_of(state, table, each) for each in table.on_side(side)]
        for side in get_args(Side)
    }
    return bool(table.fighters) and button("Everyone roll", opens_ask(sides), "", "dices")


_USUAL = (-4, -2, 0, 2)


def _shown(modifier: int) -> str:
    return signed(modifier) if modifier else "0"


def modifier_row(modifier: int, sets: Callable[[int], Attributes]) -> h.Node:
    return [
        h.h3["Modifier"],
        h.div(".modifier-row")[
            segmented("Usual modifiers", ((_shown(each), sets(each), each == modifier) for each in _USUAL)),
            stepper("Modifier", _shown(modifier), *either_way(modifier, sets, -MOST_MODIFIER, MOST_MODIFIER)),
        ],
    ]


def difficulty_row(rules: SceneRules, call: Call, sets: Callable[[int], Attributes]) -> h.Node:
    chosen = rules.usual_difficulty if call.difficulty is None else call.difficulty
    choices = [
        ([str(value), h.small[name]], sets(value), value == chosen)
        for name, value in rules.difficulties.items()
    ]
    return bool(choices) and [h.h3["Difficulty"], segmented("Difficulty", choices, ".tight")]
