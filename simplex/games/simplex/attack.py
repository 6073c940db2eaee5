"""An attack: its numbers, its roll and its exact odds, all through the same outcome functions."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from operator import mul

from simplex.dice.die import Die
from simplex.dice.odds import odds_of
from simplex.dice.parser import parse
from simplex.dice.rolling import roll_expression
from simplex.dice.source import Dice
from simplex.dice.tree import Expression
from simplex.errors import SimplexError
from simplex.games.combat import AttackOdds, Blow, Chart, Situation
from simplex.games.memo import per_build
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
MOST_DAMAGE = 500
_ALWAYS = tests.Twelve(always_succeeds=True)

Chances = list[float]  # of losing 0, 1, 2, ... life


def twelve_of(character: Character) -> tests.Twelve:
    return _ALWAYS if character.house_rules.criticals_always_succeed else tests.BY_THE_BOOK


def attack_score(character: Character, weapon: Weapon) -> Sum:
    attribute = scores.attribute_score(character, ATTACKS_WITH[weapon.kind])
    return scores.skill_rank(character, weapon.skill).plus(*attribute.terms)


def strength_bonus(character: Character, weapon: Weapon) -> int:
    return 0 if weapon.kind == "missile" else scores.band(scores.attribute_score(character, "strength").total)


@per_build
def _wielded(_character: Character) -> dict[int, tuple[Sum, int]]:
    """Each weapon's attack score and Strength bonus, filled in as they are asked for."""
    return {}


@lru_cache(maxsize=256)
def _damage_roll(text: str) -> Expression:
    return parse(text)


@lru_cache(maxsize=256)
def _weapon_chances(text: str) -> dict[int, float]:
    chances = odds_of(_damage_roll(text)).chances
    if max(map(abs, chances)) > MOST_DAMAGE:
        raise SimplexError(f"{text} is too large for exact odds. It can still be rolled.")
    return chances


@lru_cache(maxsize=256)
def _hit_chances(score: int, defense: int, twelve: tests.Twelve) -> tuple[float, float]:
    """Of a plain hit, and of a critical one."""
    hits = [0.0, 0.0]
    for natural, weight in tests.NATURALS:
        _, _, success, critical = tests.outcome(natural, score, defense, twelve)
        hits[critical] += weight * success
    return hits[0], hits[1]


def life_lost(rolled: int, bonus: int, *, critical: bool) -> int:
    return max(0, rolled + bonus + (CRITICAL_DAMAGE if critical else 0))


def defense_in(target: Character, situation: Situation, *, touch: bool = False) -> Sum:
    if situation.get("target_helpless"):
        return Sum.of(("helpless", 0))
    stances = [STANCES[key] for key in situation if key in STANCES and situation[key]]
    if len(stances) > 1:
        raise SimplexError("Dodging, parrying and being unaware exclude each other.")
    touch = touch or bool(situation.get("touch"))
    return (scores.unarmored_defense(target) if touch else scores.defense(target)).plus(*stances)


def _added(first: Chances, second: Chances) -> Chances:
    total = [0.0] * (len(first) + len(second) - 1)
    possible = [(other, q) for other, q in enumerate(second) if q]
    for one, p in enumerate(first):
        for other, q in possible if p else ():
            total[one + other] += p * q
    return total


def _mixed(p: float, first: Chances, q: float, second: Chances) -> Chances:
    return [p * one + q * other for one, other in zip_longest(first, second, fillvalue=0.0)]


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
        wielded = _wielded(attacker)
        if weapon not in wielded:
            wielded[weapon] = attack_score(attacker, self.weapon), strength_bonus(attacker, self.weapon)
        score, strength = wielded[weapon]
        self.score = scores.hindered(attacker, score).plus(("modifier", situation.get("modifier", 0)))
        self.defense = defense_in(target, situation, touch=self.weapon.ignores_armor)
        armor, absorbed = scores.absorption(target).terms[0]
        pierced = self.weapon.ignores_absorption or situation.get("ignores_absorption")
        self.absorbed = (armor, 0 if pierced else -absorbed)
        self.damage_terms = (
            ("Strength", strength),
            ("modifier", situation.get("damage_modifier", 0)),
            self.absorbed,
        )
        self._on_a_hit: dict[int, list[Chances]] = {}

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

    def _spent(self) -> Character:
        """The attacker once the bonus points are paid, from a fresh point of adrenalin if need be."""
        attacker, points = self.attacker, self.on_test + self.on_damage
        if not points:
            return attacker
        if points > adrenalin.bonus_points(attacker) and adrenalin.can_use_adrenalin(attacker):
            attacker = adrenalin.rush(attacker)
        return adrenalin.spend_bonus(attacker, points)

    def _losses(self, on_damage: int) -> list[Chances]:
        """From a plain hit, and from a critical one."""
        if on_damage not in self._on_a_hit:
            faces = _weapon_chances(self.weapon.damage)
            bonus = sum([value for _, value in self.damage_terms]) + on_damage
            size = life_lost(max(faces), bonus, critical=True) + 1
            both = self._on_a_hit[on_damage] = [[0.0] * size, [0.0] * size]
            for critical, losses in zip((False, True), both, strict=True):
                for face, chance in faces.items():
                    losses[life_lost(face, bonus, critical=critical)] += chance
        return self._on_a_hit[on_damage]

    def strike_chances(self, modifier: int, on_damage: int = 0) -> tuple[float, Chances]:
        """One strike's chance to hit, and of each loss of life."""
        plain, critical = _hit_chances(self.score.total + modifier, self.defense.total, self.twelve)
        plain_losses, critical_losses = self._losses(on_damage)
        lost = _mixed(plain, plain_losses, critical, critical_losses)
        lost[0] += 1 - plain - critical
        return plain + critical, lost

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
        self._spent()  # refuses bonus points that the attacker does not have
        hit = 0.0
        lost: Chances = []
        for penalty, weight in self._penalty_chances().items():
            total, all_miss = [1.0], 1.0
            for on_test, on_damage in self._bonus_points() if penalty is not None else ():
                hits, chances = self.strike_chances((penalty or 0) + on_test, on_damage)
                total, all_miss = _added(total, chances) if len(total) > 1 else chances, all_miss * (1 - hits)
            hit += weight * (1 - all_miss)
            lost = _mixed(1.0, lost, weight, total)
        while not lost[-1]:
            lost.pop()
        chances_by_loss = tuple(zip(map(str, range(len(lost))), lost, strict=True))
        return AttackOdds(
            hit=hit,
            knock_out=sum(lost[max(0, life(self.target).current) :], 0.0),
            harm=sum(map(mul, range(len(lost)), lost)),
            harm_name="life",
            outcomes={amount: chance for amount, chance in chances_by_loss if chance},
            charts=(Chart("Life lost", chances_by_loss),),
        )

    def _roll_damage(self, title: str, on_damage: int, dice: Dice, *, critical: bool) -> Step:
        rolled = roll_expression(_damage_roll(self.weapon.damage), _For(title, dice)).results[0]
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
            return Blow(steps, verdict, "fumble" if fumbled else "failure", self._spent(), self.target)
        target = changed(self.target, "life", -sum(hits))
        left = life(target).current
        verdict = f"Hit for {sum(hits)}: {f'{left} life left' if left > 0 else 'out of the fight'}"
        tone: Tone = "critical" if any(step.tone == "critical" for step in steps) else "success"
        return Blow(steps, verdict, tone, self._spent(), target)


def _damage_step(title: str, shown: tuple[Die, ...], terms: Sum, lost: int) -> Step:
    return Step(title, shown, terms.plus(("never below 0", lost - terms.total)), f"{lost} life lost")


class _For:
    """Names the purpose of dice that the notation rolls without one."""

    def __init__(self, purpose: str, dice: Dice) -> None:
        self._purpose, self._dice = purpose, dice

    def face(self, sides: int, purpose: str = "") -> int:
        return self._dice.face(sides, self._purpose)
