"""Savage Worlds in the fight tracker: what a fighter may do, and what the fight adds to an attack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from simplex.errors import SimplexError
from simplex.games.combat import Blow, Situation
from simplex.games.fray import Counter, Fighter, Fray, Move, Option, Until
from simplex.games.savage_worlds import arms, bennies, condition, harm, initiative, recovery
from simplex.games.savage_worlds.character import Character, in_state
from simplex.games.savage_worlds.deck import CARDS, JOKERS, PRECEDENCE
from simplex.games.savage_worlds.editions import EDITIONS
from simplex.games.savage_worlds.initiative import Table
from simplex.games.savage_worlds.modifiers import MOST_GANG_UP, circumstances, switched_on
from simplex.games.savage_worlds.rolls import Attempt
from simplex.games.terms import signed

_TRIED = "tried_to_recover"
_FELLED = "owes_incapacitation_roll"
_ROLLED = "rolled_fate_over:"  # and the injury that it had before
_STANCES: dict[str, tuple[str, Until]] = {
    "target_defending": ("Defending", "turn_start"),
    "target_wild_attacked": ("Wild attack", "turn_start"),
    "target_prone": ("Prone", "removed"),
    "target_distracted": ("Distracted", "next_turn_end"),
    "target_vulnerable": ("Vulnerable", "next_turn_end"),
}


def _pool_pays(fray: Fray, fighter: Fighter) -> bool:
    return fighter.side == "foes" and fray.table.pool > 0 and not bennies.bennies_left(fighter.character)


def _spend_benny(fray: Fray, fighter: Fighter) -> None:
    if _pool_pays(fray, fighter):
        fray.set_table(pool=fray.table.pool - 1)
    else:
        fray.change(fighter.id, character=bennies.spend_benny(fighter.character))


def _report(fray: Fray, fighter: Fighter, trait: str, made: Attempt) -> None:
    fray.change(fighter.id, character=made.character)
    fray.shown.append(made.result.step._replace(title=f"{fighter.name}: {trait}", verdict=made.verdict))
    fray.log.append(f"{fighter.name} rolls {trait} {made.result.total}. {made.verdict}.")


def _earlier_injury(fighter: Fighter) -> Any:
    """None unless the incapacitation roll was made this round."""
    keys = (stance.key for stance in fighter.stances if stance.key.startswith(_ROLLED))
    return next((key.removeprefix(_ROLLED) for key in keys), None)


def _roll_fate(fray: Fray, fighter: Fighter) -> None:
    """The first time, or again for a Benny. The better fate stands."""
    earlier = _earlier_injury(fighter)
    if earlier is None:
        fray.take_stance(fighter.id, _FELLED, None)
        fray.take_stance(fighter.id, _ROLLED + fighter.character.injury, "round_end")
        made = harm.incapacitate(fighter.character, fray.dice, *initiative.bonuses(fray, fighter))
    else:
        _spend_benny(fray, fighter)
        standing = fray.fighters[fighter.id].character
        felled = in_state(standing, dead=False, injury=earlier)
        made = harm.incapacitate(felled, fray.dice, *initiative.bonuses(fray, fighter))
        if harm.gravity(made.character) >= harm.gravity(standing):
            made = made._replace(character=standing, verdict="No better")
    _report(fray, fighter, "Vigor", made)


class Rules:
    table = Table
    marks = CARDS
    stance_names: Mapping[str, str] = {key: name for key, (name, _) in _STANCES.items()}
    orders: Mapping[str, str] = {"dealt": "The app deals", "entered": "Real cards", "by_hand": "By hand"}
    policy = (
        "Cards and Jokers count. Bennies go only on Soak, whenever wounds would land; there is no GM pool, "
        "no gang-up and no wild attack."
    )

    def new_table(self, defaults: Character) -> Table:
        options = defaults.options
        return Table(
            edition=defaults.edition, wound_cap=options.wound_cap, joker_bennies=options.joker_bennies
        )

    def options(self, table: Table) -> tuple[Option, ...]:
        return (
            *(Option(each.title, key == table.edition, {"edition": key}) for key, each in EDITIONS.items()),
            Option("At most four wounds a hit", table.wound_cap, {"wound_cap": not table.wound_cap}),
            Option(
                "A Joker gives all a Benny", table.joker_bennies, {"joker_bennies": not table.joker_bennies}
            ),
        )

    def counters(self, table: Table) -> tuple[Counter, ...]:
        return (Counter("pool", "GM’s pool", table.pool),)

    def note(self, table: Table) -> str:
        return f"{EDITIONS[table.edition].title} · {table.cards_left} cards left"

    def governed(self, character: Character, table: Table) -> Character:
        if (character.edition, character.options) == (table.edition, table.options):
            return character
        return replace(character, edition=table.edition, options=table.options)

    def released(self, character: Character, original: Character) -> Character:
        if (character.edition, character.options) == (original.edition, original.options):
            return character
        return replace(character, edition=original.edition, options=original.options)

    def after_fight(self, character: Character) -> Character:
        return in_state(character, shaken=False) if character.shaken else character

    def is_out(self, character: Character) -> bool:
        return condition.is_out(character)

    def fights_alone(self, character: Character) -> bool:
        return character.wild_card

    def open_fight(self, fray: Fray) -> None:
        fray.set_table(pool=bennies.gm_pool(len(initiative.players(fray))), discards=(), dealt=())

    def open_round(self, fray: Fray) -> None:
        initiative.gather(fray)

    def deal(self, fray: Fray, group: str) -> None:
        initiative.deal(fray, group)

    def enter_mark(self, fray: Fray, group: str, mark: str) -> None:
        initiative.enter(fray, group, mark)

    def precedence(self, mark: str) -> int:
        return PRECEDENCE.get(mark, 0)

    def moves(self, fray: Fray, fighter: Fighter, *, its_turn: bool) -> list[Move]:
        character: Character = fighter.character
        rules = character.rules
        purse = "the GM’s pool" if _pool_pays(fray, fighter) else f"{bennies.bennies_left(character)} left"
        has_benny = _pool_pays(fray, fighter) or bennies.bennies_left(character) > 0
        if condition.is_out(character):
            if fighter.has(_FELLED):
                return [Move("fate", "Incapacitation roll", "Vigor", due=True, prompted=True)]
            # Where a critical failure is what kills, it is also the one roll that cannot be made again.
            final = character.dead and not rules.may_reroll_critical_failure
            grave = character.dead or character.bleeding_out
            again = has_benny and not final and _earlier_injury(fighter) is not None
            return [Move("fate", "Benny to reroll", purse, prompted=grave)] * again
        moves = []
        if its_turn and self.due(fighter):
            chance = recovery.recovery_roll(character, *initiative.bonuses(fray, fighter)).chance_of(1)
            moves.append(Move("recover", "Roll to recover", f"Spirit, {chance:.0%}", due=True, prompted=True))
        if character.shaken and has_benny:
            moves.append(Move("benny", "Benny to recover", purse, prompted=character.wild_card))
        turn = fray.turns.get(fighter.group)
        if rules.benny_draws_card and has_benny and turn and turn.mark and not fighter.acted:
            moves.append(Move("card", "Benny for a new card", purse))
        if fighter.weapon < len(character.weapons) and (weapon := character.weapons[fighter.weapon]).shots:
            left = weapon.ammunition
            if left is not None and left < weapon.shots:
                moves.append(Move("reload", "Reload", f"{left} of {weapon.shots} left", prompted=not left))
        notes = {"target_defending": f"Parry {signed(rules.defend_parry)}; takes the turn"}
        for key, (name, _) in _STANCES.items():
            if rules.distracted or key not in ("target_distracted", "target_vulnerable"):
                moves.append(Move(key, name, notes.get(key, ""), on=fighter.has(key)))
        return moves

    def due(self, fighter: Fighter) -> str:
        return "recover" if fighter.character.shaken and not fighter.acted and not fighter.has(_TRIED) else ""

    def guard(self, fighter: Fighter) -> tuple[str, int]:
        on = switched_on(
            circumstances(fighter.character.rules, True, 1), {each.key: 1 for each in fighter.stances}
        )
        return "Parry", sum(each.parry for each, _ in on.values())

    def roll_bonus(self, fray: Fray, fighter: Fighter) -> int:
        return sum(value for _, value in initiative.bonuses(fray, fighter))

    def can_attack(self, fighter: Fighter) -> bool:
        return not fighter.character.shaken and not (fighter.stances and fighter.has("target_defending"))

    def make(self, fray: Fray, fighter: Fighter, key: str) -> None:
        if key == "recover":
            self._recover(fray, fighter)
        elif key == "fate":
            _roll_fate(fray, fighter)
        elif key == "benny":
            _spend_benny(fray, fighter)
            fray.change(fighter.id, character=in_state(fray.fighters[fighter.id].character, shaken=False))
            fray.log.append(f"{fighter.name} spends a Benny and is no longer Shaken.")
        elif key == "card":
            _spend_benny(fray, fighter)
            initiative.draw_again(fray, fighter)
        elif key == "reload":
            fray.change(fighter.id, character=arms.reload(fighter.character, fighter.weapon))
            fray.log.append(f"{fighter.name} reloads.")
        elif key in _STANCES:
            name, until = _STANCES[key]
            fray.take_stance(fighter.id, key, None if fighter.has(key) else until)
            fray.log.append(f"{fighter.name}: {'no longer ' * fighter.has(key)}{name}.")
        else:
            raise SimplexError(f"{fighter.name} cannot do that now.")

    def _recover(self, fray: Fray, fighter: Fighter) -> None:
        made = recovery.recover(fighter.character, fray.dice, *initiative.bonuses(fray, fighter))
        successes = made.result.successes
        # One who is still Shaken has not used the turn: a Benny may yet free it.
        turn_used = successes > 0 and not recovery.may_act(fighter.character.rules, successes)
        fray.change(fighter.id, acted=turn_used)
        if not successes:
            fray.take_stance(fighter.id, _TRIED, "round_end")
        _report(fray, fighter, "Spirit", made)

    def situation(self, fray: Fray, attacker: Fighter, target: Fighter, attackers: int) -> dict[str, int]:
        known = {stance.key: 1 for stance in target.stances if stance.key in _STANCES}
        known["fate_later"] = 1
        if fray.mark_of(attacker) in JOKERS:
            known["joker"] = 1
        if fray.mark_of(target) in JOKERS:
            known["target_joker"] = 1
        if attacker.stances and attacker.has("target_distracted"):
            known["distracted"] = 1
        if attackers > 1:
            known["gang_up"] = min(attackers - 1, MOST_GANG_UP)
        if fray.table.pool and _pool_pays(fray, target):
            known["soak_from_pool"] = fray.table.pool
        if fray.table.pool and attacker.character.wild_card and _pool_pays(fray, attacker):
            known["reroll_from_pool"] = fray.table.pool
        return known

    def landed(
        self, fray: Fray, attacker: Fighter, target: Fighter, situation: Situation, blow: Blow[Any]
    ) -> None:
        if situation.get("wild_attack") and arms.arm_of(attacker.character, attacker.weapon).melee:
            vulnerable = attacker.character.rules.wild_attack_leaves_vulnerable
            key = "target_vulnerable" if vulnerable else "target_wild_attacked"
            fray.take_stance(attacker.id, key, _STANCES[key][1])
        if blow.target.wild_card and condition.is_out(blow.target) and not condition.is_out(target.character):
            fray.take_stance(target.id, _FELLED, "removed")
        if blow.from_pool:
            fray.set_table(pool=max(0, fray.table.pool - blow.from_pool))

    def interrupts(self, fray: Fray, holder: Fighter, other: Fighter) -> bool:
        return initiative.interrupts(fray, holder, other)

    def eager(self) -> Situation:
        return {"soak": 1, "soak_from_pool": 0, "reroll_from_pool": 0}


RULES = Rules()
