"""Rest and experience, for one character or the party, and what the points would buy."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from simplex.app.actions import action, tap
from simplex.app.characters.form import Form
from simplex.app.characters.records import load, save, today
from simplex.app.games.simplex.build import buy, points_left
from simplex.app.games.views import Sheet
from simplex.app.kit.controls import button, chip, chips, html, plural
from simplex.app.kit.layout import card, hint, paged, panes, row, stepper_row
from simplex.app.state import State
from simplex.games.simplex import advice, costs, recovery
from simplex.games.simplex.character import Character
from simplex.games.simplex.costs import Purchase
from simplex.games.terms import percent


class _Downtime(NamedTuple):
    nights: int = 1
    fed: bool = True
    prays: bool = True
    points: int = 5


@action
def plan(state: State, changes: dict[str, Any]) -> State:
    return state.showing(state.view(_Downtime)._replace(**changes))


@action
def rest(state: State, ids: list[str]) -> State:
    nights, fed, prays, _ = state.view(_Downtime)
    for id in ids:
        state = save(state, recovery.rest(load(state, id), nights, fed=fed, prays=prays), "rest")
    return state.telling(f"Rested {plural(nights, 'night')}")


@action
def award(state: State, ids: list[str]) -> State:
    points = state.view(_Downtime).points
    for id in ids:
        state = save(state, costs.award(load(state, id), points, today(state)), "award experience")
    return state.telling(f"Awarded {plural(points, 'point')}{' each' * (len(ids) > 1)}")


def between_games(state: State, characters: Sequence[Character]) -> h.Node:
    now, ids = state.view(_Downtime), [character.id for character in characters]

    def amount(field: str, name: str, note: str) -> h.Node:
        value = getattr(now, field)
        return stepper_row(
            name,
            value,
            tap(plan, {field: value - 1}) if value > 1 else None,
            tap(plan, {field: value + 1}),
            note,
        )

    return [
        card(
            "Rest",
            amount("nights", "Nights", "Each restores 1 life, and mana"),
            chips(
                [
                    chip("Sleep and food", tap(plan, {"fed": not now.fed}), on=now.fed),
                    chip("Prayer or meditation", tap(plan, {"prays": not now.prays}), on=now.prays),
                ]
            ),
            button(f"Rest {plural(now.nights, 'night')}", tap(rest, ids), "", "bed"),
        ),
        card(
            "Experience",
            amount("points", "Points", ""),
            button(f"Award {plural(now.points, 'point')}", tap(award, ids), "", "sparkles"),
        ),
    ]


@action
def finish(state: State, id: str) -> State:
    return save(state, costs.finish(load(state, id), today(state)), "finish creation").telling(
        "Creation is finished"
    )


@action
def reopen(state: State, id: str) -> State:
    return save(state, replace(load(state, id), creation=()), "reopen creation")


@lru_cache(maxsize=64)
def _offer(id: str, purchase: Purchase, name: str, level: int, gain: advice.Gain) -> h.Node:
    price = costs.next_price(purchase.kind, level)
    named = {"aria-label": f"Buy · {plural(price, 'point')}: {name} {level + 1}"}
    effect: h.Node = [gain.chances and h.b[" to ".join(map(percent, gain.chances)), " "], gain.what]
    return html(row(f"{name} {level + 1}", effect, button(f"Buy · {price}", tap(buy, id, *purchase) | named)))


def advance(form: Form[Character]) -> Sheet:
    character = form.character
    possible = [each for each in costs.purchases(character) if each.kind != "psyche_sold"]
    shown, pager = paged(
        form.state, f"{form.id}/advance", sorted(possible, key=lambda each: each.kind == "attributes")
    )
    offers = [
        _offer(
            form.id,
            each,
            costs.name_of(character, each),
            costs.level_of(character, each),
            advice.gain(character, each),
        )
        for each in shown
    ]
    if not character.finished:
        note = hint(
            "Finishing fixes the ledger: from then on nothing is refunded, and each purchase is dated."
        )
        creation: h.Node = card(
            "Still at creation", note, button("Finish creation", tap(finish, form.id), ".primary")
        )
    else:
        spent = any(entry.points < 0 for entry in character.advances)
        creation = None if spent else button("Reopen creation", tap(reopen, form.id), ".quiet")
    shop = card(
        "What points would buy", offers, pager, hint("New skills and disciplines are added under Build.")
    )
    body = panes([creation, shop], between_games(form.state, [character]))
    return Sheet(body, h.div(".budgets")[points_left(character)])
