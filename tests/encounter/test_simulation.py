from dataclasses import replace

import pytest

from benchmarks.tables import fight_of
from simplex.dice.source import SeededDice
from simplex.encounter import attacks
from simplex.encounter.battle import Battle
from simplex.encounter.simulation import Danger, simulate
from simplex.errors import SimplexError
from simplex.games.pairing import solved_duel
from simplex.games.simplex.character import Armor
from tests.games.savage_worlds.table import ansa, sample
from tests.games.simplex.table import bandit, ilse


def simulated(first, second, fights):
    fight = replace(fight_of([first], [second]).frozen(), order="by_hand")
    return [estimate for estimate in simulate(fight, fights, seed=4) if estimate][-1]


@pytest.mark.parametrize(
    "pair",
    [
        (ilse(), bandit()),
        (ansa(), sample("boss", "deluxe")[0].character),
        (replace(ansa(), edition="classic", shaken=True), sample("animal")[0].character),
    ],
    ids=["simplex", "deluxe", "classic"],
)
def test_under_the_duels_assumptions_it_agrees_with_the_exact_duel(pair):
    danger, exact = simulated(*pair, 1000), solved_duel(*pair)
    assert danger.chance == pytest.approx(exact.first_wins, abs=0.04)
    assert danger.rounds == pytest.approx(exact.rounds, rel=0.06)
    assert danger.falls[0][1] == pytest.approx(1 - danger.chance)


def test_the_interval_is_wilsons():
    assert Danger(100, 50, 0, 1, ()).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Danger(10, 10, 0, 1, ()).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_fight_that_cannot_end_gets_a_plain_answer():
    wall = replace(bandit(), armor=(Armor(name="Wall", absorption=50),))
    with pytest.raises(SimplexError, match="does not end"):
        simulated(wall, wall, 1000)


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (replace(ilse(), life_lost=12, armor=()), bandit()),
        (ansa(), replace(sample("animal")[0].character, wild_card=False)),
    ],
    ids=["simplex", "savage worlds"],
)
def test_a_groups_rolls_agree_with_the_odds_of_its_volley(hero, foe):
    battle = Battle(
        replace(fight_of([replace(hero, name="Hero")], [foe] * 4).frozen(), order="by_hand"), SeededDice(2)
    )
    battle.start()
    target, *band = battle.fighters.values()
    battle.end_turn()
    attacks.choose_target(battle, target.id)
    made = [(each.character, 0, battle.situation(each, target, 4, {})) for each in band]
    felled = 0
    for _ in range(2000):
        felled += battle.rules.is_out(attacks.roll(battle)[-1].blow.target)
        attacks.cancel(battle)
    assert felled / 2000 == pytest.approx(battle.game.volley(made, target.character), abs=0.03)
    assert 0 < felled < 2000
