"""The `TableRules` through which the tracker runs a Savage Worlds fight."""

from collections.abc import Mapping, Sequence

from simplex.core.cards import CARDS, PRECEDENCE
from simplex.core.character import AnyCharacter
from simplex.core.records import Keyed
from simplex.games.savage_worlds.actions import listing, strikes
from simplex.games.savage_worlds.actor import SavageActor, actor_at, house_rules_of
from simplex.games.savage_worlds.analysis import duel, tactics
from simplex.games.savage_worlds.character.sheet import HouseRules, SavageBuild
from simplex.games.savage_worlds.character.sources import catalogue_of, setting_rules
from simplex.games.savage_worlds.combat import (
    called_out,  # noqa: F401  (for its command)
    landing,
    pacing,
)
from simplex.games.savage_worlds.combat.reloading import Reload, with_rounds_counted
from simplex.games.savage_worlds.combat.weapon_uses import use_of, usual_use
from simplex.games.savage_worlds.editions import EDITIONS
from simplex.games.savage_worlds.rolls import conditions, upkeep
from simplex.games.savage_worlds.rolls.harm import with_shaken
from simplex.games.savage_worlds.rolls.recovery import Recover, owes_recovery
from simplex.games.savage_worlds.scenes import rules as scenes  # noqa: F401  (for its commands)
from simplex.games.savage_worlds.setting_rules import FOR_CREATION, NOT_SIMULATED
from simplex.games.savage_worlds.turns import initiative, moves, stat_block
from simplex.games.savage_worlds.turns.shortcuts import SavageShortcuts
from simplex.games.savage_worlds.vocabulary import VOCABULARY
from simplex.table.command import Command
from simplex.table.roller import Roller
from simplex.table.rules import HouseRuleSwitch, TableRules
from simplex.table.state import Table

MOST_GANG_UP = 4


class SavageRules(TableRules):
    house_rules = HouseRules
    orders: Mapping[str, str] = {"dealt": "The app deals", "entered": "Real cards", "by_hand": "By hand"}
    policy = (
        "Each uses the weapon or power with the most harm to expect of a plain attack, on one target. "
        "An empty gun is reloaded if that does more harm than changing weapons. "
        "Cards and Jokers count. Bennies go only on Soak, whenever wounds would land; there is no GM pool, "
        "no gang-up, no wild attack, no other power and no regeneration, and no attack is a foe’s weakness."
    )
    simulated_offers = Keyed({"soak": 1})
    cards = CARDS
    scene_choices = ("light",)
    target_choices = ("cover",)
    vocabulary = VOCABULARY
    pool_name = "GM’s Bennies"

    house_rules_of = staticmethod(house_rules_of)
    deal = staticmethod(initiative.deal)
    prompts = staticmethod(moves.prompts)
    out_of_turn_moves = staticmethod(moves.due_out_of_turn)
    moves = staticmethod(moves.moves)
    land_attack = staticmethod(landing.land_attack)
    actions = staticmethod(listing.possible_actions)
    action_taken = staticmethod(pacing.action_taken)
    after_command = staticmethod(upkeep.end_lapsed_statuses)
    stat_block = staticmethod(stat_block.stat_block)
    armed_duel = staticmethod(duel.armed_duel)
    roll_interrupt = staticmethod(initiative.interrupts)
    cover_of = staticmethod(strikes.cover_of)
    round_starts = staticmethod(initiative.gather_cards)

    def house_rules_for(self, hero: SavageBuild, usual: SavageBuild) -> HouseRules:
        """The hero's edition and setting rules, with any others that the GM chose for the campaign."""
        return house_rules_of(hero).but(**{each.id: True for each in setting_rules(usual)})

    def not_simulated(self, house_rules: HouseRules) -> list[str]:
        offered = catalogue_of(EDITIONS[house_rules.edition]).of_kind("setting_rule")
        return [each.name for each in offered if each.id in NOT_SIMULATED and getattr(house_rules, each.id)]

    def options(self, house_rules: HouseRules) -> tuple[HouseRuleSwitch, ...]:
        editions = (
            HouseRuleSwitch(each.title, key == house_rules.edition, {"edition": key}, "Edition")
            for key, each in EDITIONS.items()
        )
        rules = (
            HouseRuleSwitch(
                each.name, on := getattr(house_rules, each.id), {each.id: not on}, note=each.summary
            )
            for each in catalogue_of(EDITIONS[house_rules.edition]).of_kind("setting_rule")
            if each.id not in FOR_CREATION
        )
        return *editions, *rules

    def note(self, table: Table) -> str:
        return f"{EDITIONS[table.house_rules.edition].title} · {initiative.cards_left(table)} cards left"

    def precedence(self, initiative: str) -> int:
        return PRECEDENCE.get(initiative, 0)

    def weapon_note(self, actor: SavageActor, weapon: int) -> str:
        return stat_block.weapon_note(actor, use_of(actor, weapon))

    def usual_weapon(self, character: AnyCharacter) -> int:
        return usual_use(character.build)

    def best_weapons(self, attacker: SavageActor, target: SavageActor) -> Sequence[int]:
        return tactics.best_weapons(attacker.build, target.build)

    def as_simulated(self, character: AnyCharacter) -> AnyCharacter:
        return character.but(build=with_rounds_counted(character.build))

    def in_place_of_attack(self, table: Table, who: str, target: str) -> Command | None:
        weapon = tactics.worth_reloading(actor_at(table, who), actor_at(table, target))
        return None if weapon is None else Reload(who=who, weapon=weapon)

    def shortcuts(self) -> SavageShortcuts:
        return SavageShortcuts()

    def turn_ends(self, table: Table, group: str, roller: Roller) -> Table:
        for each in table.up(group):
            if each.character.state.statuses:
                table = conditions.shake_off_powers(table, each.id, roller)
        return table

    def due(self, table: Table, who: str) -> Command | None:
        is_stunned = table.fighter(who).character.state.has(upkeep.STUNNED)
        if is_stunned and "stun" in conditions.vigor_rolls_due(table, who):
            return conditions.RollVigor(who=who, trouble="stun")
        return Recover(who=who) if owes_recovery(table, who) else None

    def due_at_once(self, table: Table) -> Command | None:
        owing = (id for id, each in table.fighters.items() if each.character.state.has(upkeep.DISRUPTED))
        return next((upkeep.KeepPowers(who=id) for id in owing), None)

    def batch_choices(self, attackers: int) -> Mapping[str, int]:
        return {"gang_up": min(attackers - 1, MOST_GANG_UP)} if attackers > 1 else {}

    def fights_alone(self, character: AnyCharacter) -> bool:
        return bool(character.build.wild_card)

    def fight_starts(self, table: Table) -> Table:
        """The GM's pool starts with a Benny for each player, or empty under Hard Choices."""
        pool = 0 if table.house_rules.hard_choices else len(initiative.wild_cards(table, "heroes"))
        return table.but(pool=pool, discards=(), dealt=())

    def fight_ends(self, table: Table) -> Table:
        for id in table.fighters:
            table = with_shaken(table, id, False)
        return table

    def enter_card(self, group: str, card: str) -> Command:
        return initiative.EnterCard(group=group, card=card)


RULES = SavageRules()
