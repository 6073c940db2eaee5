import pytest

from simplex.games.pairing import solved_duel
from simplex.games.simplex.attack import Attack
from tests.games.simplex import icepool_rules
from tests.games.simplex.icepool_rules import generated


@pytest.mark.parametrize("seed", range(40))
def test_attack_odds_agree_with_icepool(seed):
    (attacker, ours), (target, theirs) = generated(seed), generated(seed + 100)
    expected = icepool_rules.strike(ours, theirs)
    outcomes = Attack(attacker, 0, target, {}).odds().outcomes
    assert outcomes == pytest.approx(
        {str(lost): float(expected.probability(lost)) for lost in expected}, abs=1e-12
    )


@pytest.mark.parametrize("seed", range(12))
def test_duels_agree_with_icepool(seed):
    (first, ours), (second, theirs) = generated(seed), generated(seed + 100)
    wins, rounds = icepool_rules.duel(ours, theirs)
    assert solved_duel(first, second) == pytest.approx((wins, 1 - wins, rounds), abs=1e-9)
