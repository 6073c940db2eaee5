"""Rolled attacks, as the calculator and the fight tracker both show them."""

from simplex.app import tags as h
from simplex.app.glossary import roll_words_button
from simplex.app.kit.controls import button
from simplex.app.kit.layout import hint, main_buttons
from simplex.app.kit.results import Result, at_whom, results_view
from simplex.app.play.commands import offer_button, sends
from simplex.app.play.presenting import named_rolls, pending_verdicts
from simplex.app.play.seating import Place
from simplex.app.state import State
from simplex.table.attacks import CancelAttack
from simplex.table.play import pending_offers, pending_outcomes
from simplex.table.state import Table


def stale_roll(place: Place) -> h.Node:
    cancel = button("Cancel", sends(place, CancelAttack()), ".quiet")
    return [hint("A sheet has changed since the roll, so it no longer stands."), main_buttons(cancel)]


def outcomes_view(state: State, place: Place, waiting: Table) -> h.Node:
    """The rolls that wait to be applied, with their offers."""
    outcomes, lines = pending_outcomes(waiting), pending_verdicts(waiting)
    table, first = outcomes[0].table, outcomes[0].roll.command
    targets = getattr(first, "targets", None) or (getattr(first, "target", first.who),)
    batch, several = len(outcomes) > 1, len(lines) > 1

    def name(who: str) -> str:
        return table.fighter(who).name if who else ""

    results = [
        Result(
            name(each.who),
            named_rolls(table, each, each.who if several else first.who),
            each.verdict,
            each.tone,
        )
        for each in lines
    ]
    offers = [
        offer_button(
            place, offer, name(offer.who) if several and (batch or offer.who != first.who) else "", at
        )
        for at, offer in pending_offers(waiting)
    ]
    whom = name(targets[0]) if len(targets) == 1 else f"{len(targets)} targets"
    who = f"{len(outcomes)} attacks" if batch else name(first.who)
    caption = at_whom(who, "" if targets == (first.who,) else whom)
    return h.div(class_=["felt", "result", {"several": several}])[
        results_view(state, caption, results, offers or None), roll_words_button(table.game)
    ]
