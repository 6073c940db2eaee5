"""The one writer of play state. Screens come through `apply`, and a simulation through `land`."""

from typing import NamedTuple

from simplex.core.records import Count, Name
from simplex.core.statements import Reason, Refused, Statement
from simplex.dice.source import Dice, EnteredDice
from simplex.errors import SimplexError
from simplex.table.command import Command, command, command_of
from simplex.table.events import Event
from simplex.table.presenter import append_to_log
from simplex.table.roll import Roll
from simplex.table.roller import ROLL_DAMAGE, Offer, Roller
from simplex.table.rounds import begin_current_turn
from simplex.table.rules import rules_of
from simplex.table.state import Before, LastRoll, Table

# A table keeps what its rolls come to under these names, so that one tap resolves each roll once.
_OUTCOMES, _OFFERS = "pending_outcomes", "open_offers"


class Outcome(NamedTuple):
    table: Table
    events: tuple[Event, ...]
    roll: Roll  # with every face that fell
    offers: tuple[Offer, ...]


def refusal(table: Table, given: Command) -> Reason:
    """Why the command may not be done now."""
    game = given.do.rpartition("/")[0]
    if game not in ("", table.game):
        return Statement("other_game")
    try:
        reason = given.refusal(table)
    except Refused as error:
        reason = error.reason
    return reason.about(table.who(given.who)) if reason and given.who in table.fighters else reason


def rehearse(table: Table, roll: Roll, dice: Dice) -> Outcome:
    """What a roll would do. Only the dice that it lacks are rolled."""
    if reason := refusal(table, command_of(roll)):
        raise Refused(reason)
    roller = Roller(dice, roll)
    after = command_of(roll).carry_out(table, roller)
    return Outcome(after, after.events[len(table.events) :], roller.roll, tuple(roller.offers.values()))


def land(table: Table, roll: Roll, dice: Dice) -> Outcome:
    """Plays the roll, but writes no log. If offers stay open, the table keeps enough to play it again."""
    outcome = rehearse(table, roll, dice)
    after = begin_current_turn(rules_of(table).after_command(outcome.table))
    if outcome.offers and not roll.command.previewed:
        changed = (
            Before(who=id, state=each.character.state, acted=each.acted)
            for id, each in table.fighters.items()
            if after.fighters.get(id) is not each
        )
        turns = () if after.turns == table.turns else table.turns
        after = after.but(
            last=LastRoll(
                roll=outcome.roll, fighters=tuple(changed), turns=turns, pool=table.pool, scene=table.scene
            )
        )
    elif after.last is not None and after.last is table.last:
        after = after.but(last=None)
    return outcome._replace(table=after)


def apply(table: Table, given: Command | Roll, dice: Dice) -> Outcome:
    """A refusal is raised as `Refused`. A `Roll` lands with the faces that it holds."""
    after, _, roll, offers = land(table, given if isinstance(given, Roll) else Roll(command=given), dice)
    events = after.events
    if events:
        after = after.but(events=(), log=append_to_log(after.log, events) if after.round else after.log)
    if offers and after.last and after.last.roll is roll:
        after.memo[_OFFERS] = offers
    return Outcome(after, events, roll, offers)


def _rehearse_all(table: Table, rolls: tuple[Roll, ...], dice: Dice) -> list[Outcome]:
    """Each roll starts from the table that the last one left. The rolls stop once their target is out."""
    outcomes: list[Outcome] = []
    table = table.but(pending=(), last=None)
    for roll in rolls:
        if outcomes and not table.is_up(getattr(roll.command, "target", roll.command.who)):
            break
        outcomes.append(rehearse(table, roll, dice))
        table = outcomes[-1].table
    return outcomes


def pending_outcomes(table: Table) -> list[Outcome]:
    """What the waiting rolls would do. It raises `SimplexError` if a sheet has changed under them."""
    if _OUTCOMES not in table.memo:
        table.memo[_OUTCOMES] = _rehearse_all(table, table.pending, EnteredDice(()))
    outcomes: list[Outcome] = table.memo[_OUTCOMES]
    return outcomes


def pending_offers(table: Table) -> list[tuple[int, Offer]]:
    """The offers on the waiting rolls, each with its roll's index. The targets' come first.

    Where several attack at once, a target's offer says whose attack it answers. Rolling the damage is left
    out, since that is the main button.
    """
    outcomes, targets, rollers = pending_outcomes(table), [], []
    for at, outcome in enumerate(outcomes):
        roller = table.who(outcome.roll.command.who)
        for offer in (each for each in outcome.offers if each.id != ROLL_DAMAGE):
            if offer.who == roller.id:
                rollers.append((at, offer))
            else:
                named = Statement("offer_on_attack", offer=offer.label, attacker=roller)
                targets.append((at, offer._replace(label=named) if len(outcomes) > 1 else offer))
    return targets + rollers


def with_pending(table: Table, rolls: tuple[Roll, ...], dice: Dice) -> Table:
    """Makes these the rolls that wait to be applied. Each keeps its faces, and rolls any that it lacks."""
    outcomes = _rehearse_all(table, rolls, dice)
    table = table.but(pending=(*(each.roll for each in outcomes), *rolls[len(outcomes) :]), last=None)
    table.memo[_OUTCOMES] = outcomes
    return table


def _rewind(table: Table, last: LastRoll) -> Table:
    table = table.with_earlier(last.fighters)
    return table.but(turns=last.turns or table.turns, pool=last.pool, scene=last.scene, last=None)


def open_offers(table: Table) -> tuple[Offer, ...]:
    """What may still change the last roll. There is nothing if a sheet has changed under it."""
    if table.last and _OFFERS not in table.memo:
        try:
            offers = rehearse(_rewind(table, table.last), table.last.roll, EnteredDice(())).offers
        except SimplexError:
            offers = ()
        table.memo[_OFFERS] = offers
    known: tuple[Offer, ...] = table.memo.get(_OFFERS, ())
    return known


@command("take_offer", "change the roll")
class TakeOffer(Command):
    sent_by = "fighter"

    offer: Name
    at: Count = 0  # which of the pending rolls

    def refusal(self, table: Table) -> Reason:
        last = open_offers(table)
        by_roll = [last] if last else [each.offers for each in pending_outcomes(table)]
        offers = by_roll[self.at] if self.at < len(by_roll) else ()
        is_open = any((each.id, each.who) == (self.offer, self.who) for each in offers)
        return None if is_open else Statement("not_on_offer")

    def carry_out(self, table: Table, roller: Roller) -> Table:
        if table.last and open_offers(table):
            return land(_rewind(table, table.last), table.last.roll.taking(self.offer), roller.source).table
        rolls = [each.taking(self.offer) if at == self.at else each for at, each in enumerate(table.pending)]
        return with_pending(table, tuple(rolls), roller.source)
