"""Sending a command to its table, storing what it changed, and showing what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, tap
from simplex.app.kit.controls import button
from simplex.app.kit.rolls import spoken, steps
from simplex.app.play.kept_up import ended_elsewhere
from simplex.app.play.records import load, save
from simplex.app.play.seating import OpenRoll, Seating, seat
from simplex.app.state import State
from simplex.core.records import Keyed
from simplex.core.sums import RollReport
from simplex.saves.fights import open_fight, with_fight
from simplex.table.command import Command, read_command, write_command
from simplex.table.events import Event
from simplex.table.play import TakeOffer, apply, open_offers
from simplex.table.roller import Offer, Roll
from simplex.table.state import Table

_LONGEST_LABEL = 90


def _label(given: Command, events: Sequence[Event]) -> str:
    about_someone = given.who and events and len(events[0].text) <= _LONGEST_LABEL
    return events[0].text.removesuffix(".") if about_someone else given.label


def _stored(state: State, before: Table, table: Table, label: str) -> State:
    with_turns = {turn.group for turn in table.turns}
    guests = [each for each in table.fighters.values() if each.group not in with_turns]
    for guest in guests:
        if guest.character.id and guest.character != before.fighter(guest.id).character:
            state = save(state, guest.character, "")
    if guests:
        state = state.showing(OpenRoll(table))
    if not table.id:
        return replace(state, label=label)
    if guests:
        members = Keyed({id: each for id, each in table.fighters.items() if each.group in with_turns})
        table = table.but(fighters=members, last=None)
    return replace(state, records=with_fight(state.records, table), label=label)


def carry_out(state: State, table: Table, *commands: Command | Roll) -> tuple[State, Table, list[Event]]:
    """Every command that a screen sends comes through here. Together they are one undo step."""
    before, events = table, list[Event]()
    sent = [each.command if isinstance(each, Roll) else each for each in commands]
    if table.viewer is None:  # else it is the GM's table, and the live link sends them there
        for given in commands:
            table, happened, _, _ = apply(table, given, state.dice)
            events += happened
        state = _stored(ended_elsewhere(state, before, table), before, table, _label(sent[0], events))
    return replace(state, played=(*state.played, (before, table, sent, events))), table, events


def in_fight(state: State, id: str, *commands: Command) -> State:
    return carry_out(state, open_fight(state.records, id), *commands)[0]


def in_tray(state: State, rolled: Iterable[RollReport], *more: h.Node, said: Iterable[str] = ()) -> State:
    """Shows a roll above the tabs, wherever the player is."""
    shown = tuple(rolled)
    state = state.rolled().request("say", " ".join([spoken(shown), *said]))
    return replace(state, dialog=None, tray=lambda later: [steps(later, shown), more])


def rolls_in_tray(state: State, events: Sequence[Event], *more: h.Node, said: Iterable[str] = ()) -> State:
    """With each verdict that says more than its last roll does."""
    news = [each for each in events if each.rolls and each.verdict not in ("", each.rolls[-1].verdict)]
    lines = [h.p(class_=["verdict", each.tone])[each.verdict] for each in news]
    rolled = (roll for each in events for roll in each.rolls)
    return in_tray(state, rolled, lines, *more, said=[*(each.verdict for each in news), *said])


def offer_button(offer: Offer, does: Attributes, label: str = "") -> h.Node:
    return button([label or offer.label, h.small[offer.note]], does, ".offer")


def _addressed(seating: Seating, given: Command) -> Command:
    """A sheet's command is by the first character, and aimed at the second."""
    given = given if given.who else given.but(who=seating.ids[0])
    return given.but(target=seating.ids[-1]) if getattr(given, "target", None) == "" else given


def play(state: State, addresses: Sequence[str], given: Command) -> tuple[State, Table, list[Event]]:
    seating = seat(state, *(load(state, each) for each in dict.fromkeys(addresses)))
    return carry_out(state, seating.table, _addressed(seating, given))


@action
def send(state: State, addresses: list[str], data: dict[str, Any]) -> State:
    """From a sheet. A roll shows in the tray, with its offers."""
    state, table, events = play(state, addresses, read_command(data))
    if not any(each.rolls for each in events):
        return state.request("say", " ".join(each.text for each in events))
    offers = (
        offer_button(each, does(addresses, TakeOffer(who=each.who, offer=each.id)))
        for each in open_offers(table)
    )
    return rolls_in_tray(state, events, list(offers))


@action
def send_and_notify(state: State, addresses: list[str], data: dict[str, Any]) -> State:
    """For a change that is not in plain view, or that closes its dialog."""
    state, _, events = play(state, addresses, read_command(data))
    return state.closed().notify(" ".join(each.text for each in events[:3]) or "Done")


def play_each(state: State, addresses: Sequence[str], given: Command) -> tuple[State, list[Event]]:
    """The same command for each of a party, as one undo step."""
    events: list[Event] = []
    for address in addresses:
        state, _, happened = play(state, [address], given)
        events += happened
    return replace(state, label=state.label if len(addresses) == 1 else given.label), events


def does(addresses: Sequence[str], given: Command, *, notify: bool = False) -> Attributes:
    """For a control on a sheet. The command may leave `who`, and any `target`, empty."""
    return tap(send_and_notify if notify else send, list(addresses), write_command(given))
