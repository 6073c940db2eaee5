"""Life, mana, psyche and adrenalin on the sheet, and what changes them."""

from functools import lru_cache

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, opens, tap
from simplex.app.games.simplex import conditions, guide
from simplex.app.games.simplex.harm import harm_dialog
from simplex.app.kit.controls import button, chip, chips
from simplex.app.kit.layout import hint
from simplex.app.kit.rolls import explained_number
from simplex.app.play.commands import play, sends_from_sheet
from simplex.app.play.seating import place_of
from simplex.app.sheets.form import Form, form_for
from simplex.app.sheets.rows import gauge
from simplex.app.state import Dialog, State
from simplex.core.formatting import plural, signed
from simplex.core.sums import Sum
from simplex.games.simplex.actor import RUSH, SimplexActor
from simplex.games.simplex.attributes import rank_name
from simplex.games.simplex.character.aspects import Aspect, AspectName, holds_mana
from simplex.games.simplex.vitals import adrenalin
from simplex.games.simplex.vitals.adrenalin import ChangeAdrenalin, UseAdrenalin
from simplex.games.simplex.vitals.harm import ChangeAspect
from simplex.games.simplex.vitals.recovery import NO_MANA
from simplex.table.turns import PassRound


@action
def step_aspect(state: State, id: str, name: AspectName, by: int) -> State:
    """A run of taps is one undo step."""
    return play(state, place_of(id), ChangeAspect(aspect=name, by=by))._replace(undo_group=f"{id}/{name}")


@lru_cache(maxsize=32)
def _aspect_gauge(id: str, name: AspectName, aspect: Aspect, note: str, capped: bool) -> h.Node:
    current, maximum = aspect
    less = tap(step_aspect, id, name, -1) if current > 0 or name == "life" else None
    more = tap(step_aspect, id, name, 1) if current < maximum.total and not capped else None
    value = explained_number(
        f"Most {name}", maximum, str(aspect), str(NO_MANA) if capped else guide.ASPECTS[name]
    )
    return gauge(name.title(), value, current / max(1, maximum.total), less, more, note)


def _adrenalin_gauge(id: str, bought: int, left: int, bonus: int) -> h.Node:
    less = sends_from_sheet([id], ChangeAdrenalin(by=-1)) if left else None
    more = sends_from_sheet([id], ChangeAdrenalin(by=1)) if left < bought else None
    value = explained_number(
        "Adrenalin", Sum.of(("bought", bought), ("used", left - bought)), "", guide.PURCHASES["adrenalin"]
    )
    return gauge("Adrenalin", value, left / max(1, bought), less, more, f"{bonus} bonus" if bonus else "")


def gauges(form: Form[SimplexActor]) -> Markup:
    actor, capped = form.actor, not holds_mana(form.build)
    notes: dict[AspectName, str] = {
        "life": actor.why_out or (f"tests {signed(actor.wounds)}" if actor.wounds else ""),
        "mana": "needs Faith 6" if capped else "",
        "psyche": rank_name("psyche", actor.psyche.current),
    }
    return h.div(".gauges")[
        [
            _aspect_gauge(form.id, name, actor.aspect(name), note, capped and name == "mana")
            for name, note in notes.items()
        ],
        _adrenalin_gauge(form.id, actor.build.adrenalin, actor.adrenalin, actor.bonus_points),
    ]


@action
def adrenalin_dialog(state: State, id: str) -> Dialog:
    form = form_for(state, id)
    actor: SimplexActor = form.actor
    uses = (
        chip(
            adrenalin.describe_gain(actor, life),
            form.sends(UseAdrenalin(life=life), notify=True),
            note=f"within {adrenalin.LASTS} rounds" if life is None else "",
        )
        for life in (None, *adrenalin.useful_splits(actor))
    )
    pools = [
        h.p[f"{plural(each.amount, 'bonus point')}, for {plural(each.count, 'round')}."]
        for each in actor.state.statuses
        if each.id == RUSH
    ]
    refusal = UseAdrenalin(who=form.who).refusal(form.table)
    body: h.Node = [
        hint("It is declared before the round’s tests."),
        h.p[refusal] if refusal else chips(uses),
        pools,
    ]
    return Dialog(
        "Adrenalin", body, not actor.surroundings.in_fight and button("Next round", form.sends(PassRound()))
    )


def _beside_harm(id: str, other: h.Node) -> Markup:
    return h.div(".pair")[button("Harm or heal", opens(harm_dialog, id)), other]


def in_fight(form: Form[SimplexActor]) -> h.Node:
    adding = button("Conditions", opens(conditions.adding_dialog, form.id))
    return [gauges(form), _beside_harm(form.id, adding)]


def vitals_buttons(id: str) -> Markup:
    return _beside_harm(id, button("Use adrenalin", opens(adrenalin_dialog, id)))
