"""Rolled attacks, as the calculator and the fight tracker both show them."""

from collections.abc import Callable, Sequence

from simplex.app import tags as h
from simplex.app.actions import Attributes
from simplex.app.kit.rolls import spoken, steps
from simplex.app.play.commands import offer_button
from simplex.app.state import State
from simplex.core.sums import RollReport
from simplex.table.events import Event
from simplex.table.play import Outcome
from simplex.table.roller import Offer


def _told(outcomes: Sequence[Outcome]) -> list[Event]:
    return [event for each in outcomes for event in each.events if event.verdict]


def said(outcomes: Sequence[Outcome]) -> str:
    return " ".join(spoken(event.rolls, event.verdict) for event in _told(outcomes))


def outcomes_view(
    state: State, outcomes: Sequence[Outcome], takes: Callable[[int, Offer], Attributes]
) -> h.Node:
    """Only the dice scroll, never the verdicts. The targets' offers come before the attacker's."""
    table, events, first = outcomes[0].table, _told(outcomes), outcomes[0].roll.command
    targets = getattr(first, "targets", None) or (getattr(first, "target", first.who),)
    batch, several = len(outcomes) > 1, len(events) > 1

    def named(who: str, text: str) -> str:
        return f"{table.fighter(who).name}: {text}" if who and (batch or who != first.who) else text

    def titled(roll: RollReport, who: str) -> RollReport:
        """A Soak is the target's roll, though it is told with the attack."""
        who = roll.by if roll.by in targets else who
        has_name = who and table.fighter(who).name in roll.title
        return roll if has_name else roll._replace(title=named(who, roll.title))

    rolled = (titled(each, event.who) for event in events for each in event.rolls)
    verdicts = [
        h.p(class_=["verdict", event.tone, {"big": not several}])[
            several and h.small["By " if batch else "", named(event.who, "")], event.verdict
        ]
        for event in events
    ]
    offers = [
        offer_button(offer, takes(at, offer), named(offer.who, offer.label) if several else "")
        for at, each in enumerate(outcomes)
        for offer in sorted(each.offers, key=lambda offer: offer.who == each.roll.command.who)
    ]
    attackers = f"{len(outcomes)} attacks" if batch else table.fighter(first.who).name
    whom = table.fighter(targets[0]).name if len(targets) == 1 else f"{len(targets)} targets"
    return h.div(class_=["felt", "result", {"several": several}])[
        any(event.rolls for event in events)
        and h.div(".rolled", tabindex="0", role="group", aria_label="The dice")[steps(state, rolled)],
        h.div(".verdicts")[
            h.small[h.bdi[attackers], targets != (first.who,) and [" → ", h.bdi[whom]]], verdicts
        ],
        bool(offers) and h.div(".buttons.offers")[offers],
    ]
