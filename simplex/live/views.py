"""One player's view of the shared fight."""

import hashlib
import zlib
from contextlib import suppress
from functools import lru_cache

from simplex.core.character import AnyCharacter
from simplex.core.character_data import write_character
from simplex.core.json_text import compact
from simplex.errors import SimplexError
from simplex.live.messages import OpenOffer, View
from simplex.live.records import Hosting
from simplex.live.rights import may_apply
from simplex.live.secrecy import Censor, visible
from simplex.live.secret_rolls import secret_roller, without_secret_roll
from simplex.saves.fights import FIGHT
from simplex.table.attacks import ApplyAttack, damage_rolls, ends_turn
from simplex.table.command import Command
from simplex.table.play import Outcome, TakeOffer, open_offers, pending_offers, pending_outcomes
from simplex.table.roster import team_of
from simplex.table.state import Table


@lru_cache(maxsize=128)
def sheet_digest(sheet: AnyCharacter) -> int:
    return zlib.crc32(compact(write_character(sheet.but(id=""))).encode())


def fighter_of(table: Table, seat: str) -> str:
    return next((id for id, each in table.fighters.items() if seat and each.sheet == seat), "")


def revision(table: Table, who: str, key: str) -> str:
    """A hash of everything that a player's tap replies to, so that the GM's phone can refuse a stale tap.

    It includes the GM's private `key`, so a player cannot work back from it to a secret roll.
    """
    sheet = sheet_digest(table.fighter(who).character)
    turn, hers = table.current, team_of(table, who)
    offered = table.last and any(each.who in hers for each in open_offers(table))
    moment = key, table.id, table.round, turn and turn.group, table.pending, offered and table.last, sheet
    return hashlib.sha256(repr(moment).encode()).hexdigest()[:16]


def _acting(table: Table) -> str:
    return table.current.group if table.current else ""


class FightViews:
    """Adds the fight to each phone's view. What is the same for every phone is worked out once."""

    def __init__(self, table: Table, hosting: Hosting) -> None:
        table = without_secret_roll(hosting, table)
        self._table, self._key, self._unaware = table, hosting.key, secret_roller(hosting, table)
        self._outcomes: list[Outcome] = []
        with suppress(SimplexError):  # a sheet has changed since the roll, and the GM must cancel it
            self._outcomes = pending_outcomes(table) if table.pending else []
        rollers = (table.fighter(each.command.who) for each in table.pending)
        by_a_foe = not all(each.sheet or each.led_by for each in rollers)
        hushed = hosting.in_secret if by_a_foe else bool(self._unaware)
        events = [event for each in self._outcomes for event in each.events if not hushed]
        self._censor = Censor(table)
        self._pending = self._censor.lines(events)
        self._offers = pending_offers(table) if self._outcomes else [(0, each) for each in open_offers(table)]

    def added_to(self, view: View) -> View:
        table = self._table
        who = fighter_of(table, view.seat)
        seen = visible(table, who)
        hers = team_of(table, who) if who and not self._is_unaware(who) else []
        return view.but(
            fight=FIGHT.write(seen),
            revision=who and revision(table, who, self._key),
            busy=_acting(seen) != _acting(table)
            or bool(table.winner() or (table.pending and not self._pending)),
            pending=self._pending,
            offers=tuple(
                OpenOffer(
                    label=self._censor.text(each.label, who),
                    note=self._censor.text(each.note, who),
                    command=TakeOffer(who=each.who, offer=each.id, at=at),
                )
                for at, each in self._offers
                if each.who in hers
            ),
            apply=self._next_step(who) if self._outcomes and hers else None,
        )

    def _is_unaware(self, who: str) -> bool:
        return self._unaware in team_of(self._table, who)

    def _next_step(self, who: str) -> Command | None:
        table = self._table
        if waiting := damage_rolls(table):
            return next((each for each in waiting if each.who in team_of(table, who)), None)
        then_next = ends_turn(table, self._outcomes[-1].table, table.pending[0].command.who)
        return ApplyAttack(then_next=then_next) if may_apply(table, who) else None
