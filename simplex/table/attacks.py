"""The attack of the present turn: choosing attackers and a target, rolling, and applying the roll."""

from collections.abc import Container, Iterable
from typing import Annotated, ClassVar, NamedTuple

from simplex.core.actor import AnyActor
from simplex.core.attacks import Attack, Choices, Modifier, set_choice
from simplex.core.records import NO_COUNTS, Amount, Between, Count, Counts, Id, Keyed, Name, per_record
from simplex.core.registry import game_named
from simplex.core.statements import Reason, Refused, Statement
from simplex.table.actions import ROLL_WAITING, Action, why_not_act
from simplex.table.command import Command, command
from simplex.table.play import TakeOffer, pending_outcomes, refusal, with_pending
from simplex.table.roll import Roll
from simplex.table.roller import ROLL_DAMAGE, Roller
from simplex.table.roster import player_of
from simplex.table.rounds import by_character, current_turn, pass_moment, without_attack
from simplex.table.rules import rules_of
from simplex.table.state import Fighter, Table
from simplex.table.turns import advance_turn, end_round_alone

MOST_AT_ONCE = 8
MOST_DAMAGE = 999
ATTACKING = frozenset({"attack"})

RealDamage = Annotated[int, Between(0, MOST_DAMAGE)]


def may_attack(actor: AnyActor) -> bool:
    """Whether nothing on the sheet forbids an attack."""
    return not actor.refusal(ATTACKING)


def why_not_attack(table: Table, who: str) -> Reason:
    """Why the fighter cannot attack, whatever the weapon and the target."""
    return why_not_act(table, who, ATTACKING)


@command("attack")
class MakeAttack(Command):
    previewed: ClassVar[bool] = True

    target: Id
    weapon: Count = 0
    choices: Counts = NO_COUNTS
    damage: RealDamage | None = None  # real dice hit for this much, with every bonus counted
    missed: bool = False  # real dice missed
    takes_a_round: bool = False  # for an attacker who has no fight to count her rounds

    def attack(self, table: Table) -> Attack:
        return game_named(table.game).attack(
            table.actor(self.who), self.weapon, table.actor(self.target), self.choices
        )

    def refusal(self, table: Table) -> Reason:
        if table.pending:
            return Statement("attack_waiting")
        if not table.weapons(self.who):
            return Statement("no_weapon", who=table.who(self.who))
        return why_not_attack(table, self.who) or self.attack(table).refusal

    def carry_out(self, table: Table, roller: Roller) -> Table:
        attack = self.attack(table)
        if self.takes_a_round:  # her turn starts first, so what the attack costs her lasts until her next one
            table = pass_moment(table, [self.who], "turn_start")
        rules = rules_of(table)
        table = rules.action_taken(rules.land_attack(table, self, attack, roller), self.who)
        return end_round_alone(table, self.who) if self.takes_a_round else table


class Aim(NamedTuple):
    """Who is about to attack whom on the present turn."""

    ready: list[Fighter]  # those who could attack, up to `MOST_AT_ONCE` of them
    attackers: list[Fighter]
    target: Fighter | None


def ready_attackers(table: Table, group: str) -> list[Fighter]:
    return [each for each in table.members(group) if not why_not_attack(table, each.id)]


@per_record
def aim(table: Table) -> Aim:
    if table.current is None:
        return Aim([], [], None)
    able = ready_attackers(table, table.current.group)[:MOST_AT_ONCE]
    chosen = [each for each in able if each.id not in table.waiting]
    attackers = by_character(chosen)[0] if chosen else []
    target = table.fighters.get((attackers or table.up(table.current.group))[0].target)
    return Aim(able, attackers, target if target and table.is_up(target.id) else None)


def weapon_of(table: Table, fighter: Fighter) -> int:
    """The chosen weapon, or the first if the sheet no longer has that one."""
    return fighter.weapon if fighter.weapon < len(table.weapons(fighter.id)) else 0


def declared_attacks(table: Table, attackers: list[Fighter], target: Fighter) -> list[MakeAttack]:
    """One attack for each attacker. A modifier that was set this turn wins over one that was kept."""
    choices = Keyed(
        {**rules_of(table).batch_choices(len(attackers)), **table.setting, **target.setting, **table.chosen}
    )
    return [
        MakeAttack(who=each.id, target=target.id, weapon=weapon_of(table, each), choices=choices)
        for each in attackers
    ]


def _without(choices: Choices, ids: Container[str]) -> Choices:
    return Keyed({id: value for id, value in choices.items() if id not in ids})


def _attacking_team(table: Table) -> list[Fighter]:
    """The members of the turn who have the same player as the attackers, and so share their choices."""
    group = current_turn(table).group
    players = {player_of(each) for each in aim(table).attackers or table.up(group)}
    return [each for each in table.members(group) if player_of(each) in players]


class _BeforeTheRoll(Command):
    def refusal(self, table: Table) -> Reason:
        current_turn(table)
        return ROLL_WAITING if table.pending else None


@command("choose_target", "choose a target")
class ChooseTarget(_BeforeTheRoll):
    sent_by = "attacker"

    target: Id

    def carry_out(self, table: Table, roller: Roller) -> Table:
        if table.group_of(self.target) == current_turn(table).group:
            raise Refused(Statement("target_shares_turn"))
        for each in _attacking_team(table):
            if each.target != self.target:  # a gang-up bonus against the old target does not carry over
                table = table.but(chosen=_without(table.chosen, rules_of(table).batch_choices(MOST_AT_ONCE)))
            table = table.with_fighter(each.id, target=self.target)
        return table


@command("choose_weapon", "choose a weapon")
class ChooseWeapon(_BeforeTheRoll):
    sent_by = "attacker"

    weapon: Count

    def carry_out(self, table: Table, roller: Roller) -> Table:
        members, attackers = _attacking_team(table), aim(table).attackers
        for each in next(
            (kind for kind in by_character(members) if attackers and attackers[0] in kind), members
        ):
            if self.weapon < len(table.weapons(each.id)):
                table = table.with_fighter(each.id, weapon=self.weapon)
        return table


@command("toggle_attacker", "choose attackers")
class ToggleAttacker(_BeforeTheRoll):
    sent_by = "turn"

    def carry_out(self, table: Table, roller: Roller) -> Table:
        able, attackers, _ = aim(table)
        kind = next((each for each in by_character(able) if table.fighter(self.who) in each), [])
        if attackers and kind and attackers[0] not in kind:  # a leader and its followers attack apart
            waiting = tuple(each.id for each in able if each not in kind)
        else:
            others = tuple(each for each in table.waiting if each != self.who)
            waiting = others if self.who in table.waiting else (*others, table.fighter(self.who).id)
        after = table.but(waiting=waiting)
        return after if _attacking_team(after) == _attacking_team(table) else after.but(chosen=NO_COUNTS)


def _current_attacks(table: Table) -> list[MakeAttack]:
    _, attackers, target = aim(table)
    if not attackers or not target:
        raise Refused(Statement("no_target_chosen" if attackers else "no_attacker_left"))
    return declared_attacks(table, attackers, target)


@command("set_modifier", "change a modifier")
class SetModifier(Command):
    """It also works after the roll, when the dice stay as they fell."""

    sent_by = "roller"

    modifier: Name
    value: Amount

    def carry_out(self, table: Table, roller: Roller) -> Table:
        made = table.pending[0].command if table.pending else _current_attacks(table)[0]
        if isinstance(made, Action):
            changed = made.choosing(table, self.modifier, self.value, rolled=True)
            return with_pending(table, (table.pending[0].but(command=changed),), roller.source)
        assert isinstance(made, MakeAttack)
        modifiers = made.attack(table).modifiers
        chosen = set_choice(NO_COUNTS, modifiers, self.modifier, self.value, rolled=bool(table.pending))
        rolls = [
            each.but(command=each.command.but(choices=each.command.choices.plus(chosen)))
            if isinstance(each.command, MakeAttack)
            else each
            for each in table.pending
        ]
        if table.is_turn_of(made.who):
            table = remember_choices(table, [made.target], table.chosen.plus(chosen), modifiers)
        return with_pending(table, tuple(rolls), roller.source)


def remember_choices(
    table: Table, targets: Iterable[str], chosen: Choices, modifiers: tuple[Modifier, ...]
) -> Table:
    """Choices such as the light stay with the table, and cover with the targets. Others last for the turn."""

    def staying(before: Choices, rivals: tuple[str, ...]) -> Choices:
        ids = (each.id for each in modifiers if each.rivals in rivals and each.id in chosen)
        return Keyed(
            {id: value for id, value in before.plus({id: chosen[id] for id in ids}).items() if value}
        )

    rules = rules_of(table)
    lasting = {each.id for each in modifiers if each.rivals in (*rules.scene_choices, *rules.target_choices)}
    for id in targets:
        table = table.with_fighter(id, setting=staying(table.fighter(id).setting, rules.target_choices))
    return table.but(
        setting=staying(table.setting, rules.scene_choices),
        chosen=_without(chosen, lasting),
    )


@command("drop_cover", "drop cover")
class DropCover(Command):
    """Clears what stays set for attacks on a fighter."""

    def carry_out(self, table: Table, roller: Roller) -> Table:
        return table.with_fighter(self.who, setting=NO_COUNTS).noting("leaves_cover", self.who)


@command("roll_attack", "roll an attack")
class RollAttack(_BeforeTheRoll):
    """When real dice have hit or missed, only the first attacker strikes."""

    sent_by = "attacker"

    damage: RealDamage | None = None
    missed: bool = False
    in_stages: bool = False

    def carry_out(self, table: Table, roller: Roller) -> Table:
        made = _current_attacks(table)
        if self.damage is not None or self.missed:
            made = [made[0].but(damage=self.damage, missed=self.missed)]
        for each in made:
            table = table.with_fighter(each.who, target=each.target)
        rolls = [Roll(command=each, in_stages=self.in_stages) for each in made]
        return with_pending(table, tuple(rolls), roller.source)


@command("roll_given_attack", "roll an attack")
class RollGivenAttack(Command):
    """The calculator's attack, which need not belong to the present turn. It too waits to be applied."""

    attack: Command

    def refusal(self, table: Table) -> Reason:
        return refusal(table, self.attack)

    def carry_out(self, table: Table, roller: Roller) -> Table:
        return with_pending(table, (Roll(command=self.attack),), roller.source)


@command("cancel_attack", "cancel the attack")
class CancelAttack(Command):
    def carry_out(self, table: Table, roller: Roller) -> Table:
        return table.but(pending=())


def ends_turn(table: Table, after: Table, who: str) -> bool:
    """Whether nobody on this turn has an action left, once the roll is applied."""
    members = after.up(table.group_of(who))
    return (
        table.is_turn_of(who)
        and not table.winner()
        and all(why_not_act(after, each.id, ATTACKING) for each in members)
        and after.fighter(who).acted
    )


def _with_rest_of_batch(before: Table, after: Table, made: MakeAttack) -> Table:
    """Real dice are entered for one attacker at a time. The others still attack together."""
    if (made.damage is None and not made.missed) or not before.is_turn_of(made.who):
        return after
    batch = aim(before.but(pending=())).attackers
    if len(batch) < 2 or not after.is_up(made.target):
        return after
    chosen = Keyed({**rules_of(before).batch_choices(len(batch)), **before.chosen})
    return after.but(waiting=before.waiting, chosen=chosen)


def damage_rolls(table: Table) -> list[TakeOffer]:
    """The commands that roll the damage of the hits that wait for it."""
    if not any(each.in_stages for each in table.pending):
        return []
    return [
        TakeOffer(who=offer.who, offer=offer.id, at=at)
        for at, each in enumerate(pending_outcomes(table))
        for offer in each.offers
        if offer.id == ROLL_DAMAGE
    ]


@command("apply_attack", "apply the attack")
class ApplyAttack(Command):
    sent_by = "roller"

    then_next: bool = False

    def refusal(self, table: Table) -> Reason:
        if not table.pending:
            return Statement("nothing_to_apply")
        return Statement("damage_not_rolled") if damage_rolls(table) else None

    def carry_out(self, table: Table, roller: Roller) -> Table:
        rolled, after = table.pending[0].command, without_attack(pending_outcomes(table)[-1].table)
        if self.then_next and ends_turn(table, after, rolled.who) and after.current == table.current:
            return advance_turn(after, roller)
        return _with_rest_of_batch(table, after, rolled) if isinstance(rolled, MakeAttack) else after


@command("attack_again")
class AttackAgain(Command):
    def carry_out(self, table: Table, roller: Roller) -> Table:
        return table.with_fighter(self.who, acted=False)
