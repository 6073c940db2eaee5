"""An attack: its numbers, its roll and its exact odds, all through the same outcome functions."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from simplex.dice.die import Die
from simplex.dice.odds import odds_of
from simplex.dice.parser import parse
from simplex.dice.rolling import roll_expression
from simplex.dice.source import Dice
from simplex.errors import SimplexError
from simplex.games.combat import AttackOdds, Blow, Chart, Situation
from simplex.games.simplex import adrenalin, scores, tests
from simplex.games.simplex.aspects import changed, life, wounds
from simplex.games.simplex.character import Character, Weapon
from simplex.games.terms import Step, Sum, Tone

ATTACKS_WITH = {"melee": "agility", "missile": "perception", "unarmed": "strength"}
STANCES = {
    "target_dodging": ("dodging", 2),
    "target_parrying": ("parrying", 1),
    "target_unaware": ("unaware", -2),
}
CRITICAL_DAMAGE = 2
WIDEST_DAMAGE = 500

Chances = dict[int, float]


def twelve_of(character: Character) -> tests.Twelve:
    return tests.Twelve(always_succeeds=character.house_rules.criticals_always_succeed)


def attack_score(character: Character, weapon: Weapon) -> Sum:
    attribute = scores.attribute_score(character, ATTACKS_WITH[weapon.kind])
    return scores.skill_rank(character, weapon.skill).plus(*attribute.terms)


def strength_bonus(character: Character, weapon: Weapon) -> int:
    return 0 if weapon.kind == "missile" else scores.band(scores.attribute_score(character, "strength").total)


def life_lost(rolled: int, bonus: int, *, critical: bool) -> int:
    return max(0, rolled + bonus + (CRITICAL_DAMAGE if critical else 0))


def _defense(target: Character, weapon: Weapon, situation: Situation) -> Sum:
    if situation.get("target_helpless"):
        return Sum.of(("helpless", 0))
    stances = [stance for key, stance in STANCES.items() if situation.get(key)]
    if len(stances) > 1:
        raise SimplexError("Dodging, parrying and being unaware exclude each other.")
    with_armor = not (weapon.ignores_armor or situation.get("touch"))
    return scores.defense(target, with_armor=with_armor).plus(*stances)


def _added(first: Chances, second: Chances) -> Chances:
    total: Chances = defaultdict(float)
    for one, p in first.items():
        for other, q in second.items():
            total[one + other] += p * q
    return total


class Attack:
    def __init__(self, attacker: Character, weapon: int, target: Character, situation: Situation) -> None:
        if not 0 <= weapon < len(attacker.weapons):
            raise SimplexError(f"{attacker.name or 'The attacker'} has no weapon.")
        self.attacker, self.weapon, self.target = attacker, attacker.weapons[weapon], target
        if self.weapon.kind == "missile" and situation.get("engaged"):
            raise SimplexError("No missile attack while attacked in melee.")
        self.strikes = 2 if situation.get("two_attacks") else 1
        self.actions = self.strikes + situation.get("parrying", 0) + situation.get("other_actions", 0)
        self.on_test = situation.get("bonus_on_test", 0)
        self.on_damage = situation.get("bonus_on_damage", 0)
        self.real_damage = situation.get("damage_total")
        self.twelve = twelve_of(attacker)
        self.score = scores.hindered(attacker, attack_score(attacker, self.weapon)).plus(
            ("modifier", situation.get("modifier", 0))
        )
        self.defense = _defense(target, self.weapon, situation)
        armor, absorbed = scores.absorption(target).terms[0]
        pierced = self.weapon.ignores_absorption or situation.get("ignores_absorption")
        self.absorbed = (armor, 0 if pierced else -absorbed)
        self.damage_terms = (
            ("Strength", strength_bonus(attacker, self.weapon)),
            ("modifier", situation.get("damage_modifier", 0)),
            self.absorbed,
        )
        self.damage_roll = parse(self.weapon.damage)

    def numbers(self) -> tuple[tuple[str, Sum], ...]:
        damage = Sum.of(*self.damage_terms, ("adrenalin", self.on_damage))
        return (
            ("Attack", self.score.plus(("adrenalin", self.on_test))),
            ("Defense", self.defense),
            (f"Added to {self.weapon.damage}", damage),
        )

    def _bonus_points(self) -> list[tuple[int, int]]:
        """On the test and on damage, for each strike: the first takes them all."""
        return [(self.on_test, self.on_damage), (0, 0)][: self.strikes]

    @cached_property
    def _spent(self) -> Character:
        """The attacker once the bonus points are paid, from a fresh point of adrenalin if need be."""
        attacker, points = self.attacker, self.on_test + self.on_damage
        if points > adrenalin.bonus_points(attacker) and adrenalin.can_use_adrenalin(attacker):
            attacker = adrenalin.rush(attacker)
        return adrenalin.spend_bonus(attacker, points)

    @cached_property
    def _weapon_chances(self) -> Chances:
        chances = odds_of(self.damage_roll).chances
        if max(chances) - min(chances) > WIDEST_DAMAGE or max(chances) > 10 * WIDEST_DAMAGE:
            raise SimplexError(f"{self.weapon.damage} is too large for exact odds. It can still be rolled.")
        return chances

    def strike_chances(self, modifier: int, on_damage: int = 0) -> tuple[float, Chances]:
        """One strike's chance to hit, and of each loss of life."""
        hits = {False: 0.0, True: 0.0}
        miss = 0.0
        for natural, weight in tests.NATURALS:
            rolled = tests.outcome(natural, self.score.total + modifier, self.defense.total, self.twelve)
            if rolled.success:
                hits[rolled.critical] += weight
            else:
                miss += weight
        bonus = sum(value for _, value in self.damage_terms) + on_damage
        lost: Chances = defaultdict(float, {0: miss})
        for critical, weight in hits.items():
            if weight:
                for face, chance in self._weapon_chances.items():
                    lost[life_lost(face, bonus, critical=critical)] += weight * chance
        return hits[False] + hits[True], lost

    def chances_when_wounded(self, penalty: int) -> Chances:
        return self.strike_chances(penalty - wounds(self.attacker))[1]

    def _concentration(self) -> Sum:
        return scores.hindered(self.attacker, scores.concentration(self.attacker))

    def _penalty_chances(self) -> dict[int | None, float]:
        if self.actions == 1:
            return {0: 1.0}
        score = self._concentration().total
        penalties: dict[int | None, float] = defaultdict(float)
        for natural, weight in tests.NATURALS:
            rolled = tests.outcome(natural, score, tests.AVERAGE_DIFFICULTY, self.twelve)
            penalties[tests.actions_penalty(self.actions, rolled)] += weight
        return penalties

    def odds(self) -> AttackOdds:
        _ = self._spent  # refuses bonus points that the attacker does not have
        hit = 0.0
        lost: Chances = defaultdict(float)
        for penalty, weight in self._penalty_chances().items():
            total, all_miss = {0: weight}, 1.0
            if penalty is not None:
                for on_test, on_damage in self._bonus_points():
                    hits, chances = self.strike_chances(penalty + on_test, on_damage)
                    total, all_miss = _added(total, chances), all_miss * (1 - hits)
            hit += weight * (1 - all_miss)
            for amount, chance in total.items():
                lost[amount] += chance
        standing = life(self.target).current
        outcomes = {str(amount): lost[amount] for amount in sorted(lost)}
        return AttackOdds(
            hit=hit,
            knock_out=sum(chance for amount, chance in lost.items() if amount >= standing),
            harm=sum(amount * chance for amount, chance in lost.items()),
            harm_name="life",
            outcomes=outcomes,
            charts=(Chart("Life lost", tuple(outcomes.items())),),
        )

    def _roll_damage(self, title: str, on_damage: int, dice: Dice, *, critical: bool) -> Step:
        rolled = roll_expression(self.damage_roll, _For(title, dice)).results[0]
        shown = tuple(part for part in rolled.parts if isinstance(part, Die))
        extras = (*self.damage_terms, ("adrenalin", on_damage))
        lost = life_lost(rolled.total, sum(value for _, value in extras), critical=critical)
        terms = Sum.of(
            (f"on {self.weapon.damage}", rolled.total), ("critical", CRITICAL_DAMAGE * critical), *extras
        )
        return _damage_step(title, shown, terms, lost)

    def _steps(self, dice: Dice) -> Iterator[tuple[Step, int | None]]:
        """Each roll in turn, with the life that it costs the target if it is a damage roll."""
        if self.real_damage is not None:
            terms = Sum.of(("rolled", self.real_damage), self.absorbed)
            lost = life_lost(self.real_damage, self.absorbed[1], critical=False)
            yield _damage_step("Damage", (), terms, lost), lost
            return
        penalty: int | None = 0
        if self.actions > 1:
            penalty, step = tests.roll_concentration(self.actions, self._concentration(), dice, self.twelve)
            yield step, None
        if penalty is None:
            return
        for (on_test, on_damage), suffix in zip(self._bonus_points(), ("", ", second attack"), strict=False):
            score = self.score.plus((f"for {self.actions} actions", penalty), ("adrenalin", on_test))
            rolled, step = tests.roll_test(
                self.weapon.name + suffix, score, self.defense, dice, self.twelve, "defense"
            )
            verdict = (
                step.verdict.replace("Success", "Hit").replace("success", "hit").replace("Failure", "Miss")
            )
            yield step._replace(verdict=verdict), None
            if rolled.success:
                step = self._roll_damage("Damage" + suffix, on_damage, dice, critical=rolled.critical)
                yield step, step.result.total

    def roll(self, dice: Dice) -> Blow[Character]:
        rolled = list(self._steps(dice))
        steps = tuple(step for step, _ in rolled)
        hits = [lost for _, lost in rolled if lost is not None]
        if not hits:
            fumbled = any(step.tone == "fumble" for step in steps)
            verdict = "Fumble" if fumbled else "Miss"
            return Blow(steps, verdict, "fumble" if fumbled else "failure", self._spent, self.target)
        target = changed(self.target, "life", -sum(hits))
        left = life(target).current
        verdict = f"Hit for {sum(hits)}: {f'{left} life left' if left > 0 else 'out of the fight'}"
        tone: Tone = "critical" if any(step.tone == "critical" for step in steps) else "success"
        return Blow(steps, verdict, tone, self._spent, target)


def _damage_step(title: str, shown: tuple[Die, ...], terms: Sum, lost: int) -> Step:
    return Step(title, shown, terms.plus(("never below 0", lost - terms.total)), f"{lost} life lost")


class _For:
    """Names the purpose of dice that the notation rolls without one."""

    def __init__(self, purpose: str, dice: Dice) -> None:
        self._purpose, self._dice = purpose, dice

    def face(self, sides: int, purpose: str = "") -> int:
        return self._dice.face(sides, self._purpose)
