"""Every screen plays through this module, which applies commands, and stores and shows their result."""

from collections.abc import Iterable, Sequence
from typing import Any

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, tap
from simplex.app.kit.controls import button
from simplex.app.play.presenting import Played, Show, Then, present, undo_label
from simplex.app.play.seating import LastPlayed, Place, Seating, place_of, seat_at
from simplex.app.records.characters import save
from simplex.app.state import State
from simplex.core.records import Keyed
from simplex.saves.calculations import CALCULATION, calculation_id
from simplex.saves.fights import with_fight
from simplex.saves.ties import end_lapsed_ties
from simplex.table.command import Command, read_command, write_command
from simplex.table.events import Event
from simplex.table.play import TakeOffer, apply, open_offers
from simplex.table.presenter import lines_of
from simplex.table.roller import Offer
from simplex.table.state import Fighter, Table


def play(
    state: State, place: Place, *commands: Command, show: Show = "stay", then: Then | None = None
) -> State:
    """Applies the commands as one undo step, and shows their result.

    At the GM's table nothing happens until the GM's phone answers, so whatever depends on the result goes in
    `then`. At a place of sheets, a command that names nobody is by the first character, aimed at the last.
    """
    if len(commands) == 1 and (asked := _ask_players(state, place, commands[0])):
        return asked
    state, played = _apply_or_send(state, place, commands, show, then)
    if played.before.viewer is not None:
        return state
    return present(state, played, offers=lambda later: not place.fight and _offers(later, place))


def _ask_players(state: State, place: Place, given: Command) -> State | None:
    """At a live table, players make their own rolls against a creature's Fear or horror."""
    if not state.live:
        return None
    seating = seat_at(state, place)
    ask = _with_fighter_ids(seating, given).as_ask(seating.table)
    return state.live.ask_players(state, seating.table, ask) if ask else None


def play_each(state: State, commands: Iterable[tuple[str, Command]], label: str) -> State:
    """Plays each command at its character's own table. `label` names the undo step if there are several."""
    here = []
    for address, given in commands:
        state, played = _apply_or_send(state, place_of(address), [given], "notice", None)
        here += [played] if played.before.viewer is None else []
    return present(state._replace(label=label) if len(here) > 1 else state, *here) if here else state


def _apply_or_send(
    state: State, place: Place, commands: Sequence[Command], show: Show, then: Then | None
) -> tuple[State, Played]:
    seating = seat_at(state, place)
    table, addressed = seating.table, tuple(_with_fighter_ids(seating, each) for each in commands)
    played = Played(place, addressed, show, then, table, table)
    if table.viewer is None:  # on a player's phone, the live link sends the commands to the GM
        events: tuple[Event, ...] = ()
        for given in addressed:
            table, happened, _, _ = apply(table, given, state.dice)
            events += happened
        state = _store_table(state, place, seating.table, table)
        records, elsewhere = end_lapsed_ties(state.records, seating.table, table, state.dice)
        played = played._replace(after=table, events=events, lines=tuple(lines_of([*events, *elsewhere])))
        state = state._replace(records=records, label=undo_label(played))
    return state._replace(played=(*state.played, played)), played


def _with_fighter_ids(seating: Seating, given: Command) -> Command:
    if not seating.ids:
        return given
    given = given if given.who else given.but(who=seating.ids[0])
    return given.but(target=seating.ids[-1]) if getattr(given, "target", None) == "" else given


def _store_guests(state: State, before: Table, guests: Iterable[Fighter]) -> State:
    for guest in guests:
        if guest.character != before.fighter(guest.id).character:
            state = save(state, guest.character, "")
    return state


def _store_table(state: State, place: Place, before: Table, table: Table) -> State:
    """Stores the fight with the fighters who have a turn in it, and each guest at its own address."""
    with_turns = {turn.group for turn in table.turns}
    guests = {id: each for id, each in table.fighters.items() if each.group not in with_turns}
    waiting = table.pending if guests else ()
    apart = next((each for each in waiting if guests.keys() & each.command.fighters()), None)
    if guests:
        state = _store_guests(state, before, guests.values()).showing(LastPlayed(table))
        members = Keyed({id: each for id, each in table.fighters.items() if id not in guests})
        table = table.but(fighters=members, last=None, pending=() if apart else table.pending)
    if place.calculator and (stored := state.records.get(CALCULATION, id := calculation_id(state.records))):
        state = state.put(CALCULATION, id, stored.but(roll=apart))
    return state._replace(records=with_fight(state.records, table)) if table.id else state


def offer_button(place: Place, offer: Offer, name: str = "", at: int = 0) -> h.Node:
    """`name` says whose choice it is, if that is not obvious. `at` is the index of the waiting roll."""
    takes = sends(place, TakeOffer(who=offer.who, offer=offer.id, at=at))
    return button([f"{name}: {offer.label}" if name else offer.label, h.small[offer.note]], takes, ".offer")


def _offers(state: State, place: Place) -> h.Node:
    table, (own, *_) = seat_at(state, place)
    return [
        offer_button(place, each, "" if each.who == own else table.fighter(each.who).name)
        for each in open_offers(table)
    ]


@action
def send(state: State, place: list[Any], commands: list[dict[str, Any]], show: Show) -> State:
    return play(state, Place(*place), *map(read_command, commands), show=show)


def sends(place: Place | str, *commands: Command, show: Show = "close") -> Attributes:
    """The attributes of a control that plays these commands. `place` may be a fight's id."""
    at = Place(place) if isinstance(place, str) else place
    return tap(send, list(at), [write_command(each) for each in commands], show)


def sends_from_sheet(addresses: Sequence[str], given: Command, *, notify: bool = False) -> Attributes:
    """The attributes of a control that plays a command for the characters at these addresses."""
    return sends(place_of(*addresses), given, show="notice" if notify else "stay")
