"""Life, mana, psyche and adrenalin on the sheet, and what changes them."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from simplex.app.actions import action, opens, tap
from simplex.app.characters.form import Form
from simplex.app.characters.play import gauge, in_tray
from simplex.app.characters.records import load, save
from simplex.app.games.simplex.testing import next_round
from simplex.app.kit.controls import button, chip, chips, html, plural
from simplex.app.kit.layout import buttons, count_row, hint
from simplex.app.kit.rolls import why
from simplex.app.state import Dialog, State
from simplex.games.simplex import adrenalin, aspects, recovery
from simplex.games.simplex.aspects import ASPECTS, Aspect, AspectName
from simplex.games.simplex.character import Character
from simplex.games.simplex.ranks import rank_name
from simplex.games.terms import Sum, signed

NO_MANA = "Mana cannot be held without Faith 6 or a magical discipline, since no night would restore it."
_REASONS = {
    "life": "Every test is at −1 with half of it or less, and −2 with a quarter or less.",
    "mana": "A night of prayer or meditation restores the higher of Faith − 5 and half the best discipline.",
    "psyche": "It returns only by the GM’s word, or with a higher Faith or Knowledge. At 0, insanity is "
    "for good.",
}


@action
def change_aspect(state: State, id: str, aspect: AspectName, by: int) -> State:
    return save(
        state, aspects.changed(load(state, id), aspect, by), f"change {aspect}", merge=f"{id}/{aspect}"
    )


@action
def change_adrenalin(state: State, id: str, by: int) -> State:
    character = load(state, id)
    spent = character.adrenalin - adrenalin.adrenalin_left(character) - by
    return save(state, replace(character, adrenalin_spent=spent), "change adrenalin", merge=f"{id}/adrenalin")


@lru_cache(maxsize=32)
def _aspect_gauge(id: str, name: AspectName, aspect: Aspect, note: str, capped: bool) -> h.Node:
    current, maximum = aspect
    less = tap(change_aspect, id, name, -1) if current > 0 or name == "life" else None
    more = tap(change_aspect, id, name, 1) if current < maximum.total and not capped else None
    value = why(f"Most {name}", maximum, str(aspect), NO_MANA if capped else _REASONS[name])
    return html(gauge(name.title(), value, current / max(1, maximum.total), less, more, note))


@lru_cache(maxsize=8)
def _adrenalin_gauge(id: str, bought: int, left: int, bonus: int) -> h.Node:
    less = tap(change_adrenalin, id, -1) if left else None
    more = tap(change_adrenalin, id, 1) if left < bought else None
    value = why(
        "Adrenalin", Sum.of(("bought", bought), ("used", left - bought)), "", "It never comes back by itself."
    )
    return html(
        gauge("Adrenalin", value, left / max(1, bought), less, more, f"{bonus} bonus" if bonus else "")
    )


def gauges(character: Character) -> h.Element:
    capped = not aspects.holds_mana(character)
    penalty = aspects.wounds(character)
    notes: dict[AspectName, str] = {
        "life": aspects.why_out(character) or (f"tests {signed(penalty)}" if penalty else ""),
        "mana": "needs Faith 6" * capped,
        "psyche": rank_name("psyche", aspects.psyche(character).current),
    }
    left, bonus = adrenalin.adrenalin_left(character), adrenalin.bonus_points(character)
    return h.div(".gauges")[
        [
            _aspect_gauge(character.id, name, ASPECTS[name](character), note, capped and name == "mana")
            for name, note in notes.items()
        ],
        _adrenalin_gauge(character.id, character.adrenalin, left, bonus),
    ]


@action
def use_adrenalin(state: State, id: str, life: int | None) -> State:
    after = adrenalin.use(load(state, id), life)
    return save(state, after, "use adrenalin").closed().telling("Adrenalin used")


@action
def adrenalin_dialog(state: State, id: str) -> Dialog:
    character = load(state, id)
    lasting = f"within {adrenalin.LASTS} rounds"
    uses = [
        chip(f"{adrenalin.BONUS_POINTS} bonus points", tap(use_adrenalin, id, None), note=lasting),
        *(
            chip(gives, tap(use_adrenalin, id, life))
            for life, gives in adrenalin.divisions(character).items()
        ),
    ]
    pools = [
        h.p[f"{plural(each.points, 'bonus point')}, for {plural(each.rounds, 'round')}."]
        for each in character.rushes
    ]
    why_not = "A point has been used this round." if adrenalin.adrenalin_left(character) else "None is left."
    body: h.Node = [
        hint("One point a round at most, declared before that round’s tests."),
        chips(uses) if adrenalin.can_use_adrenalin(character) else h.p[why_not],
        pools,
    ]
    return Dialog("Adrenalin", body, "." not in id and button("Next round", tap(next_round, id)))


class _Hazard(NamedTuple):
    rounds: int = 1
    feet: int = 10


@action
def set_hazard(state: State, rounds: int, feet: int) -> State:
    return state.showing(_Hazard(rounds, feet))


@action
def suffer(state: State, id: str, fire: bool) -> State:
    rounds, feet = state.view(_Hazard)
    character = load(state, id)
    after, step = (
        recovery.burn(character, rounds, state.dice) if fire else recovery.fall(character, feet, state.dice)
    )
    return in_tray(save(state, after, step.title.lower()), [step])


@action
def harm_dialog(state: State, id: str) -> Dialog:
    rounds, feet = state.view(_Hazard)
    body = [
        count_row("Rounds in fire", rounds, lambda n: tap(set_hazard, n, feet), 1, 100, note="1d6 each"),
        count_row(
            "Feet fallen",
            feet,
            lambda n: tap(set_hazard, rounds, n),
            10,
            1_000,
            by=10,
            note="1d4 for each ten",
        ),
        buttons(button("Burn", tap(suffer, id, True)), button("Fall", tap(suffer, id, False))),
        chips([Form(state, load(state, id)).toggle("dead", "Dead", "The GM’s call")]),
    ]
    return Dialog("Fire and falls", body)


def in_fight(form: Form[Character]) -> h.Node:
    return [gauges(form.character), chips([form.toggle("dead", "Dead")])]


def vitals_buttons(id: str) -> h.Element:
    return buttons(
        button("Use adrenalin", opens(adrenalin_dialog, id)), button("Fire and falls", opens(harm_dialog, id))
    )
