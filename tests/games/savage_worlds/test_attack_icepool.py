from dataclasses import replace

import pytest

from simplex.games.savage_worlds.game import GAME
from tests.games.savage_worlds.icepool_rules import attack_odds
from tests.games.savage_worlds.matchups import matchup


@pytest.mark.parametrize(
    ("seed", "shots"), [(seed, 1) for seed in range(60)] + [(seed, 2 + seed % 2) for seed in range(14)]
)
def test_attack_odds_agree_with_icepool(seed, shots):
    attacker, target, situation, numbers = matchup(seed, shots)
    target = replace(target, bennies=1)
    odds = GAME.attack(attacker, 0, target, situation).odds()
    hit, plain, soaked = attack_odds(numbers)
    miss, no_effect, *worse = (chance for _, chance in odds.charts[1].chances)
    assert odds.hit == pytest.approx(hit, abs=1e-8)
    assert list(odds.outcomes.values()) == pytest.approx(plain, abs=1e-8)
    out = 1 + (4 - target.wounds if target.wild_card else 1)
    assert [miss + no_effect, *worse] == pytest.approx([*soaked[:out], sum(soaked[out:])], abs=1e-8)
