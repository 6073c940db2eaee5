"""Cutting in from hold: an opposed roll, which its loser may reroll for a Benny until either has acted."""

from simplex.games.fray import Fighter, Fray
from simplex.games.savage_worlds import opposed
from simplex.games.savage_worlds.deck import JOKERS
from simplex.games.savage_worlds.initiative import Interrupt, bonuses
from simplex.games.savage_worlds.rolls import TraitRoll, trait_roll

_LOST = "lost_an_interrupt"


def _roll_of(fray: Fray, fighter: Fighter) -> TraitRoll:
    trait = fighter.character.rules.interrupt_with
    return trait_roll(fighter.character, trait, *bonuses(fray, fighter)).named(f"{trait}, {fighter.name}")


def _lose(fray: Fray, loser: Fighter, interrupt: Interrupt) -> None:
    fray.take_stance(interrupt.winner, _LOST, None)
    fray.take_stance(loser.id, _LOST, "round_end")
    fray.set_table(interrupt=interrupt)


def interrupts(fray: Fray, holder: Fighter, other: Fighter) -> bool:
    if fray.mark_of(holder) in JOKERS:
        return True
    results = _roll_of(fray, holder).roll(fray.dice), _roll_of(fray, other).roll(fray.dice, ", opposing")
    contest = opposed.judge(*results)
    fray.shown += contest.steps
    cuts_in = contest.winner == 0
    (winner, won), (loser, lost) = [*zip((holder, other), results, strict=True)][:: 1 if cuts_in else -1]
    fray.set_table(interrupt=None)
    if not lost.critical_failure or loser.character.rules.may_reroll_critical_failure:
        total = None if won.critical_failure else won.total
        _lose(fray, loser, Interrupt(winner=winner.id, loser=loser.id, total=total, cuts_in=cuts_in))
    return cuts_in


def may_contest(fray: Fray, fighter: Fighter) -> bool:
    interrupt: Interrupt | None = fray.table.interrupt
    if not interrupt or interrupt.loser != fighter.id or not fighter.has(_LOST):
        return False
    winner = fray.fighters.get(interrupt.winner)
    turn = winner and fray.turns[winner.group]
    return bool(winner and turn and not (winner.acted or fighter.acted or turn.done or turn.holding))


def contest_again(fray: Fray, fighter: Fighter) -> None:
    """A tie leaves the holder second, so only the holder must roll higher."""
    interrupt: Interrupt = fray.table.interrupt
    other, result = fray.fighters[interrupt.winner], _roll_of(fray, fighter).roll(fray.dice, ", reroll")
    ahead = not result.critical_failure and (
        interrupt.total is None or result.total + interrupt.cuts_in > interrupt.total
    )
    verdict = f"Acts before {other.name}" if ahead else "No better"
    fray.shown.append(
        result.step._replace(verdict=verdict, tone="success" if ahead else "failure", against=None)
    )
    fray.log.append(f"{fighter.name} spends a Benny and rolls {result.total}. {verdict}.")
    if ahead:
        fray.place_before(fighter.group, other.group)
        turned = Interrupt(
            winner=fighter.id, loser=other.id, total=result.total, cuts_in=not interrupt.cuts_in
        )
        _lose(fray, other, turned)
