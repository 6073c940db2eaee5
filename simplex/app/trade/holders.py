"""Whoever holds cash and belongings: a character, the party's stash, or the spoils of the last fight.

A holder is a character's address, "stash/<game>" or "spoils/<game>". The last two are called heaps. On a
player's phone, a holder that only the GM's phone stores is `AT_THE_TABLE` followed by its id there.
"""

from collections.abc import Callable

from simplex.app.play.commands import play
from simplex.app.play.seating import place_of, seat_at
from simplex.app.records.characters import ADDRESS_HANDLERS, AddressHandler
from simplex.app.records.parties import parties
from simplex.app.state import State
from simplex.core.character import AnyCharacter
from simplex.core.registry import TITLES
from simplex.core.schema import from_data, to_data
from simplex.errors import GoneError
from simplex.saves import stash_and_deck
from simplex.saves.characters import HEADING
from simplex.table.command import Command

AT_THE_TABLE = "table/"


def stash_of(game: str) -> str:
    return f"stash/{game}"


def spoils_of(game: str) -> str:
    return f"spoils/{game}"


def is_heap(holder: str) -> bool:
    return "/" in holder


def _heap(state: State, holder: str) -> AnyCharacter:
    heap, _, game = holder.partition("/")
    if game not in TITLES:
        raise GoneError("That is no longer here.")
    return stash_and_deck.heap_of(state.records, heap, game)


def with_heap(state: State, holder: str, held: AnyCharacter, label: str = "") -> State:
    records = stash_and_deck.with_heap(state.records, holder.partition("/")[0], held)
    return state._replace(records=records, label=label or state.label)


ADDRESS_HANDLERS.update(
    dict.fromkeys(
        stash_and_deck.HEAPS, AddressHandler(_heap, lambda state, held: with_heap(state, held.id, held))
    )
)


def companions(state: State, game: str) -> dict[str, str]:
    """The party's members: names by address."""
    members = (id for party in parties(state, game)[:1] for id in party.members)
    return {id: state.records.need(HEADING, id).name or "Unnamed" for id in members}


def trade(state: State, holders: list[str], command: Callable[..., Command]) -> State:
    """`command` makes the command from the holders' ids at the table. The schema then checks its limits."""
    if state.live and holders[-1].startswith(AT_THE_TABLE):
        state.live.give(holders[-1].removeprefix(AT_THE_TABLE), command)
        return state.closed()
    place = place_of(*holders)
    ids = dict(zip(place.addresses, seat_at(state, place).ids, strict=True))
    given = command(*(ids[each] for each in holders))
    return play(state, place, from_data(to_data(given), type(given)), show="notice")
