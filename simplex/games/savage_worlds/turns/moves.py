"""What a character may do just now besides attacking, on the sheet and in the tracker alike."""

from collections.abc import Iterator
from functools import cache

from simplex.content.pack import Entry
from simplex.core.formatting import percent
from simplex.core.statements import Statement
from simplex.core.wording import ButtonText, button_text
from simplex.games.savage_worlds.actor import SavageActor, actor_at
from simplex.games.savage_worlds.character.figures import ConditionFigures
from simplex.games.savage_worlds.character.sources import catalogue_of
from simplex.games.savage_worlds.combat import pacing
from simplex.games.savage_worlds.combat.reloading import Reload, actions_to_reload, stock
from simplex.games.savage_worlds.combat.weapon_uses import rounds_left, weapon_uses
from simplex.games.savage_worlds.editions import Edition
from simplex.games.savage_worlds.rolls import conditions, recharging, upkeep
from simplex.games.savage_worlds.rolls.bennies import next_benny
from simplex.games.savage_worlds.rolls.corrections import SetMark, TakeBackFall, effects_of_fall
from simplex.games.savage_worlds.rolls.harm import RollIncapacitation, owes_incapacitation_roll
from simplex.games.savage_worlds.rolls.powers import cost_in_words
from simplex.games.savage_worlds.rolls.recovery import BennyToRecover, Recover, recovery_roll
from simplex.games.savage_worlds.setting_rules.conviction import KeepConviction, SpendConviction
from simplex.games.savage_worlds.turns.initiative import BennyForCard
from simplex.table.command import Command
from simplex.table.play import refusal
from simplex.table.rules import Move
from simplex.table.state import Table
from simplex.table.statuses import DropStatus


def _due(roll: Command, text: ButtonText) -> Move:
    return Move(roll, *text, due=True, prompted=True)


def _due_rolls(table: Table, who: str) -> Iterator[Move]:
    """The rolls that come before anything else."""
    actor = actor_at(table, who)
    if owes_incapacitation_roll(actor):
        yield _due(RollIncapacitation(who=who), button_text("incapacitation"))
    for trouble in conditions.vigor_rolls_due(table, who):
        chance = percent(conditions.vigor_roll(actor, trouble).chance_of(1))
        yield _due(conditions.RollVigor(who=who, trouble=trouble), button_text(trouble, chance=chance))
    if actor.state.has(upkeep.DISRUPTED):
        roll = upkeep.disruption_roll(actor)
        text = button_text("keep_powers", trait=roll.title, chance=percent(roll.chance_of(1)))
        yield _due(upkeep.KeepPowers(who=who), text)


def _upkeep(table: Table, who: str) -> Iterator[Move]:
    actor = actor_at(table, who)
    for key in dict.fromkeys(each.key for _, each in upkeep.powers_kept_by(table, who)):
        maintain = upkeep.Maintain(who=who, power=key)
        name, (cost, rounds) = maintain.name(table), maintain.terms(table)
        text = button_text("maintain", power=name, cost=cost_in_words(actor.build, cost), rounds=rounds)
        yield Move(maintain, *text, prompted=True)
        yield Move(upkeep.DropPower(who=who, power=key), *button_text("drop_power", power=name))
    if names := tuple(map(actor.status_name, conditions.powers_to_shake_off(actor))):
        yield Move(conditions.ShakeOff(who=who), *button_text("shake_off", powers=names), prompted=True)


def _pacing(actor: SavageActor, who: str) -> Iterator[Move]:
    """Tapping the declaration that is on goes back to a single action."""
    declared, paired = pacing.actions_declared(actor), actor.has(pacing.TWO_WEAPONS)
    single = pacing.DeclareActions(who=who, count=1)
    for count in range(2, actor.edition.most_actions + 1):
        on = declared == count and not paired
        text = button_text("several_actions", actions=count, penalty=-2 * (count - 1))
        yield Move(single if on else single.but(count=count), *text, on=on or None)
    both = single if paired else single.but(count=2, two_weapons=True)
    yield Move(both, *button_text("two_weapons"), on=paired or None)
    if pacing.can_run(actor):
        yield Move(pacing.Run(who=who), *button_text("run", die=actor.running_die))


def _reloading(table: Table, who: str, may_act: bool) -> Iterator[Move]:
    actor = actor_at(table, who)
    for at, use in enumerate(weapon_uses(actor.build)):
        if (left := rounds_left(actor, use)) is not None and left < (most := use.weapon.shots):
            in_fight, spare = actor.surroundings.in_fight, stock(actor, use)
            actions = actions_to_reload(actor, use) if in_fight and may_act else None
            text = button_text("reload", weapon=use.name, left=left, most=most, spare=spare, actions=actions)
            in_hand = at == table.fighter(who).weapon or not in_fight
            yield Move(Reload(who=who, weapon=at), *text, prompted=may_act and in_hand and not left)


def _recharging(actor: SavageActor, who: str, benny: Statement | None) -> Iterator[Move]:
    at_rest = not actor.surroundings.in_fight
    yield Move(recharging.PowerSurge(who=who), *button_text("power_surge"), prompted=True)
    if at_rest:
        text = button_text("recharge", points=recharging.hourly_points(actor))
        yield Move(recharging.Recharge(who=who), *text, prompted=True)
    text = button_text("benny_for_points", cost=benny)
    yield Move(recharging.BennyForPowerPoints(who=who), *text, prompted=at_rest)
    text = button_text("soul_drain", points=actor.total("drain"))
    yield Move(recharging.SoulDrain(who=who), *text, prompted=at_rest)


def _candidates(table: Table, who: str) -> Iterator[Move]:
    """Some of these would be refused just now, and the callers leave those out."""
    actor = actor_at(table, who)
    state, benny = actor.state, next_benny(table, who)
    may_act = not actor.surroundings.in_fight or table.is_turn_of(who)
    yield from _due_rolls(table, who)
    if state.injury:
        yield Move(SetMark(who=who, mark="injury", on=False), str(Statement(state.injury)), on=True)
    if state.bleeding_out:
        yield Move(SetMark(who=who, mark="bleeding_out", on=False), str(Statement("bleeding_out")), on=True)
    if actor.is_out:
        yield Move(SetMark(who=who, mark="dead", on=not state.dead), str(Statement("dead")), on=state.dead)
        return
    if state.shaken:
        chance = percent(recovery_roll(actor).chance_of(1))
        yield _due(Recover(who=who), button_text("recover", chance=chance))
        text = button_text("benny_to_recover", cost=benny)
        yield Move(BennyToRecover(who=who), *text, prompted=may_act and actor.build.wild_card)
    if actor.has("conviction"):
        yield Move(SpendConviction(who=who), *button_text("spend_conviction"), prompted=True)
        yield Move(KeepConviction(who=who), *button_text("keep_conviction"), prompted=True)
    yield Move(BennyForCard(who=who), *button_text("new_card", cost=benny))
    yield from _reloading(table, who, may_act)
    yield from _upkeep(table, who)
    if state.power_points_spent and not actor.has("no_power_points"):
        yield from _recharging(actor, who, benny)


@cache
def _chosen_by_hand(edition: Edition) -> list[Entry]:
    return [each for each in catalogue_of(edition).of_kind("condition") if ConditionFigures.of(each).chosen]


def _conditions(table: Table, who: str) -> Iterator[Move]:
    actor, side = actor_at(table, who), table.fighter(who).side
    unlike = {each.character: id for id, each in table.fighters.items() if each.side == side}
    allies = [*map(table.actor, unlike.values())]
    for entry in _chosen_by_hand(actor.edition):
        on = actor.state.has(entry.id)
        if actor.surroundings.in_fight and not on:  # the tracker knows the cards, and who leads
            edge = ConditionFigures.of(entry).from_edge
            if ConditionFigures.of(entry).dealt or (edge and not any(each.has(edge) for each in allies)):
                continue
        given = DropStatus(who=who, status=entry.id) if on else conditions.Impose(who=who, condition=entry.id)
        yield Move(given, entry.name, entry.summary, on=on)


def moves(table: Table, who: str) -> list[Move]:
    actor = actor_at(table, who)
    found = [move for move in _candidates(table, who) if not refusal(table, move.command)]
    if not pacing.why_not_declare(table, who):
        found += _pacing(actor, who)
    return found if actor.is_out else [*found, *_conditions(table, who)]


def prompts(table: Table, who: str) -> list[Move]:
    pressing = (move for move in _candidates(table, who) if move.put_forward)
    return [move for move in pressing if not refusal(table, move.command)]


def due_out_of_turn(table: Table, who: str) -> list[Move]:
    """The rolls that the fighter owes while others act. On its own turn they are among its moves."""
    state = table.fighter(who).character.state
    found = []
    if (state.statuses or state.wounds) and (
        table.winner() or not (table.is_turn_of(who) and table.is_up(who))
    ):
        found = [move for move in _due_rolls(table, who) if not refusal(table, move.command)]
    if table.falls and (changes := effects_of_fall(table, who)):
        found.append(Move(TakeBackFall(who=who), *button_text("take_back_fall", changes=changes)))
    return found
