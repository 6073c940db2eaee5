from collections import Counter
from dataclasses import replace

import pytest

from simplex.dice.source import KeptDice, SeededDice
from simplex.errors import SimplexError
from simplex.games.pairing import solved_duel
from simplex.games.simplex import aspects, scores
from simplex.games.simplex.attack import Attack
from simplex.games.simplex.character import Armor, Weapon
from simplex.games.simplex.tactics import tactics
from tests.games.simplex.table import bandit, faces, ilse, ranked

MAIL = Armor(name="Chain mail", defense=2, absorption=1)


def lost(attacker, target, *dice, weapon=0, **situation):
    return Attack(attacker, weapon, target, situation).roll(faces(*dice)).target.life_lost


def wielding(character, damage="1d6", **fields):
    return replace(character, weapons=(Weapon(name="It", damage=damage, **fields),))


def test_rule_25_defense():
    assert scores.defense(replace(ranked(reflex=8, empathy=4), armor=(MAIL,))).total == 22
    assert scores.defense(ranked(reflex=2, empathy=3)).total == 15


def test_rule_25_the_best_of_several_worn_pieces():
    pieces = (
        MAIL,
        Armor(name="Padding", defense=1, absorption=3),
        Armor(name="Plate", defense=9, worn=False),
    )
    dressed = replace(ranked(), armor=pieces)
    assert (scores.defense(dressed).total, scores.absorption(dressed).total) == (20, 3)


def test_rule_26_stances():
    stances = ("dodging", "unaware", "parrying", "helpless")
    assert [Attack(bandit(), 0, ilse(), {f"target_{each}": 1}).defense.total for each in stances] == [
        23,
        19,
        22,
        0,
    ]
    assert lost(bandit(), ilse(), 1, 2, target_helpless=1) == 0
    with pytest.raises(SimplexError, match="exclude each other"):
        Attack(bandit(), 0, ilse(), {"target_dodging": 1, "target_parrying": 1})


def test_rule_27_each_kind_has_its_attribute():
    assert [Attack(ilse(), weapon, bandit(), {}).score.total for weapon in range(3)] == [10, 7, 7]
    with pytest.raises(SimplexError, match="No missile attack"):
        Attack(ilse(), 1, bandit(), {"engaged": 1})


def test_rule_28_armor_and_absorption_are_ignored_separately():
    touching = Attack(wielding(ranked(), ignores_armor=True), 0, ilse(), {})
    assert (touching.defense.total, touching.roll(faces(6, 6, 3)).target.life_lost) == (19, 4)
    assert lost(wielding(ranked(), ignores_absorption=True), ilse(), 6, 6, 3) == 5


def test_rule_29_damage():
    assert lost(bandit(), ilse(), 6, 5, 3) == 8
    assert lost(bandit(), ilse(), 6, 6, 3) == 10
    assert [lost(ilse(), bandit(), 6, 5, 2, weapon=weapon) for weapon in (1, 2)] == [2, 3]
    glancing = Attack(wielding(ranked(strength=1)), 0, ilse(), {}).roll(faces(6, 6, 1))
    assert (glancing.target.life_lost, glancing.verdict) == (0, "Hit for 0: 17 life left")


def test_damage_from_real_dice_loses_only_the_absorption():
    assert [lost(bandit(), ilse(), damage_total=total) for total in (9, 1, 0)] == [8, 0, 0]


def test_two_attacks_share_one_concentration_test():
    assert lost(ilse(), bandit(), 5, 4, 5, 4, 1, 4, 4, two_attacks=1) == 3
    assert lost(ilse(), bandit(), 1, 1, two_attacks=1) == 0


def test_a_modifier_added_afterwards_keeps_the_dice():
    dice = KeptDice(faces(4, 3))
    assert Attack(ilse(), 0, bandit(), {}).roll(dice).verdict == "Miss"
    assert (
        Attack(ilse(), 0, bandit(), {"modifier": 1}).roll(KeptDice(faces(2), dice.faces)).target.life_lost
        == 4
    )


def test_tactics_cover_every_weapon_and_adrenalin():
    situations = [(each.weapon, *each.situation) for each in tactics(ilse(), bandit())]
    assert {(2,), (0, "two_attacks"), (0, "parrying"), (0, "bonus_on_test"), (1, "bonus_on_damage")} <= set(
        situations
    )


@pytest.mark.parametrize(
    "situation", [{}, {"two_attacks": 1, "parrying": 1, "modifier": 5, "bonus_on_damage": 2}]
)
def test_seeded_attacks_agree_with_the_odds(situation):
    attack, dice = Attack(ilse(), 0, bandit(), situation), SeededDice(3)
    seen = Counter(str(attack.roll(dice).target.life_lost) for _ in range(3000))
    outcomes = attack.odds().outcomes
    assert set(seen) <= set(outcomes)
    assert {key: seen[key] / 3000 for key in outcomes} == pytest.approx(outcomes, abs=0.025)


def test_seeded_duels_agree_with_the_exact_one():
    dice, wins, rounds = SeededDice(5), 0, 0
    for _ in range(500):
        first, second = ilse(), bandit()
        while aspects.life(first).current > 0 < aspects.life(second).current:
            rounds += 1
            second = Attack(first, 0, second, {}).roll(dice).target
            if aspects.life(second).current > 0:
                first = Attack(second, 0, first, {}).roll(dice).target
        wins += aspects.life(first).current > 0
    exact = solved_duel(ilse(), bandit())
    assert (wins / 500, rounds / 500) == (
        pytest.approx(exact.first_wins, abs=0.05),
        pytest.approx(exact.rounds, rel=0.07),
    )


def test_a_duel_that_cannot_end_says_so():
    wall = replace(wielding(ranked()), armor=(Armor(name="Wall", absorption=50),))
    assert solved_duel(wall, wall) == (0, 0, None)
    assert solved_duel(wall, bandit())[:2] == (pytest.approx(1), pytest.approx(0))


def test_a_duel_may_stall_only_once_both_are_wounded():
    # A score of 5 reaches defense 22 only on a critical, and not even then at −1.
    armored = replace(wielding(ranked(), "3"), armor=(Armor(name="Plate", defense=4),))
    assert solved_duel(armored, armored).rounds is not None  # the first to be wounded never strikes back
    assert solved_duel(*[replace(armored, life_lost=5)] * 2) == (0, 0, None)


def test_duels_that_get_a_plain_answer():
    assert solved_duel(replace(ilse(), life_lost=17), bandit()) == (0, 1, 0)
    with pytest.raises(SimplexError, match="has no weapon"):
        solved_duel(ilse(), ranked())
    giant = replace(wielding(ranked(), "20d20"), extra_life=999)
    with pytest.raises(SimplexError, match="too long"):
        solved_duel(giant, giant)
