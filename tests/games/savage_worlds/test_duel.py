from dataclasses import replace

import pytest

from simplex.dice.source import SeededDice
from simplex.games.savage_worlds.character import Item
from simplex.games.savage_worlds.condition import is_out
from simplex.games.savage_worlds.game import GAME
from simplex.games.savage_worlds.recovery import may_act, recover
from tests.games.savage_worlds.table import ansa, dummy, fighter, named, sample, solve


def fight(first, second, dice):
    """Plays one plain duel, and gives the winner's place and the rounds begun."""
    pair, turn = [first, second], 0
    while not any(map(is_out, pair)):
        own, acts = turn % 2, True
        if pair[own].shaken:
            made = recover(pair[own], dice)
            pair[own], acts = made.character, may_act(first.rules, made.result.successes)
        if acts:
            pair[1 - own] = GAME.attack(pair[own], 0, pair[1 - own], {"soak": 1}).roll(dice).target
        turn += 1
    return int(is_out(pair[0])), (turn + 1) // 2


def test_a_duel_of_single_blows_is_a_geometric_series():
    # Either Extra hits on half its turns, and any hit ends it.
    killer = fighter("2d6+20", "missile", "d6", wild_card=False)
    assert solve(killer, killer) == pytest.approx((2 / 3, 1 / 3, 4 / 3))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ansa(), sample("boss", "deluxe")[0].character),
        (
            fighter(wounds=1, shaken=True, bennies=1),
            fighter("2d8", wild_card=False, abilities=named("Very Resilient", "Hardy", "Undead")),
        ),
        (
            fighter(edition="swade", wild_card=False, fatigue=1),
            fighter("2d4", edition="swade", wounds=2, shaken=True, bennies=0),
        ),
    ],
)
def test_seeded_duels_agree_with_the_exact_figures(first, second):
    dice, duels = SeededDice(2), 1200
    winners, rounds = zip(*(fight(first, second, dice) for _ in range(duels)), strict=True)
    exact = solve(first, second)
    assert sum(winners) / duels == pytest.approx(exact.second_wins, abs=0.035)
    assert sum(rounds) / duels == pytest.approx(exact.rounds, rel=0.05)
    assert exact.first_wins + exact.second_wins == pytest.approx(1)


def test_load_ammunition_and_the_seconds_edition_do_not_count():
    burdened = fighter(gear=(Item(weight=200),), edition="swade", arm={"ammunition": 0})
    assert solve(fighter(), burdened) == solve(fighter(), fighter())


def test_a_duel_that_cannot_end_says_so():
    wall = dummy(toughness=900)
    assert solve(wall, wall) == (0, 0, None)
    assert solve(ansa(), wall)[:2] == pytest.approx((0, 1))


def test_a_very_long_duel_stays_accurate():
    tank = dummy(toughness=45, wild_card=False)
    first_wins, second_wins, rounds = solve(tank, tank)
    assert rounds > 1e5
    assert (first_wins, first_wins + second_wins) == (
        pytest.approx(0.5, abs=1e-4),
        pytest.approx(1, abs=1e-12),
    )


def test_one_who_is_already_out_has_lost():
    assert solve(replace(ansa(), wounds=4), ansa()) == (0, 1, 0)
