"""When the dice, the total and the verdict of a roll appear."""

import re
from itertools import pairwise

import pytest

from simplex.app.kit.landing import FALL, STAMP
from tests import labels
from tests.app.player import Player
from tests.app.test_evening import party, script
from tests.app.test_turns import GUARD, HEDDA, fighting, saved
from tests.games.savage_worlds.table import fighter
from tests.table.scripted import Scripted


def falls(player):
    return [int(at) for at in re.findall(r'style="--at:(\d+)ms" class="die', player.html)]


def end(player):
    return player.last("land")[0][-1][0] + STAMP


def rolled(text, *faces):
    return Player(dice=Scripted(*faces)).enter("dice-form", text)


@pytest.mark.parametrize(
    ("text", "faces"), [("s8", [5, 2]), ("d20", [7]), ("12d6", [3] * 12), ("6xd6", [2] * 6)]
)
def test_a_plain_roll_is_over_within_six_tenths_of_a_second(text, faces):
    assert end(rolled(text, *faces)) < 600


def test_each_ace_rolls_on_in_its_turn_before_the_total():
    player = rolled("s8", 8, 8, 3, 6, 1)
    first, second, third, wild, wild_again = falls(player)
    total = int(re.search(r"--total:(\d+)", player.html)[1])
    order = [max(first, wild), second, wild_again, third, total]
    assert all(later - earlier >= FALL for earlier, later in pairwise(order))
    assert 'data-testid="roll-total">19<' in player.html


@pytest.mark.parametrize("aces", [5, 12, 39, 90])
def test_a_long_chain_of_aces_is_over_within_three_seconds(aces):
    player = rolled("e4", *[4] * aces, 1)
    assert end(player) <= 3000 and falls(player) == sorted(falls(player))


def test_after_a_benny_only_the_new_dice_fall():
    player = saved([HEDDA], (), 2, 1, 2, 1).go("#/characters/hero0").tap("Roll Fighting", labels.REROLL)
    assert (player.html.count('class="chain'), len(falls(player))) == (4, 2)


def test_a_modifier_added_after_the_roll_moves_no_dice():
    player = rolled("s8", 5, 2).tap("Raise the modifier")
    assert [name for name, *_ in player.requests].count("land") == 1


def test_a_felled_wild_card_and_a_joker_are_signalled():
    boss = fighter(name="Boss", npc=True)
    player = fighting([HEDDA], [boss], "Red Joker", "2♣", 5, 2, 6, 6, 6, 5, 5)
    assert player.last("signal") == ["joker"]
    assert player.tap("Boss", "Attack Boss").last("land")[0][-1][1] == "felled"


def test_a_volley_gives_each_result_and_its_modifier_once():
    player = fighting([HEDDA], [GUARD] * 4, "2♣", "A♠", 2, 2, 2, 2).tap("Hedda", "Attack Hedda")
    assert len(re.findall(r"Guard \d Fighting", player.text)) == 4
    assert player.text.count("+3 Gang-up") == 1


def test_a_volley_with_too_many_dice_to_fall_slides_in_and_shows_them_all():
    hits = [3, 1, 1] * 6  # each guard hits, and does no harm
    player = fighting([HEDDA], [GUARD] * 6, "2♣", "A♠", *hits).tap("Hedda", "Attack Hedda")
    assert (player.html.count('class="chain'), falls(player)) == (18, [])
    assert 'class="volley slides-in"' in player.html and "--total:" not in player.html


def test_the_dice_of_a_smaller_volley_fall_one_by_one():
    player = fighting([HEDDA], [GUARD] * 4, "2♣", "A♠", 2, 2, 2, 2).tap("Hedda", "Attack Hedda")
    assert len(falls(player)) == 4 and "slides-in" not in player.html


@pytest.mark.parametrize(("text", "count"), [("20d6", 20), ("6x3d6", 18), ("11xd6", 11)])
def test_up_to_twenty_dice_fall_on_the_dice_screen(text, count):
    assert len(falls(rolled(text, *[2] * count))) == count


def test_a_soak_that_lets_a_volley_go_on_leaves_the_dice_that_were_seen():
    player = fighting([HEDDA], [GUARD] * 8, "2♣", "A♠", 3, 6, 6, 6, 3, 1).tap("Hedda", "Attack Hedda")
    script(player, 6, 6, 3, 1, *[3, 1, 1] * 7).tap("Soak")
    assert "Guard 8" in player.text and "slides-in" not in player.html


@pytest.mark.parametrize(("heroes", "falling"), [(6, 12), (7, 0)])
def test_everyones_dice_fall_for_six_heroes_and_slide_in_for_more(heroes, falling):
    player = script(party(*"ABCDEFG"[:heroes]), *[2, 5] * heroes).tap("Everyone roll", "Fear", "Show more")
    assert (len(falls(player)), "everyone slides-in" in player.html) == (falling, not falling)
    assert 'class="verdict with-verdict">Stands firm' in player.html


def test_sound_starts_off_and_its_switch_outlasts_a_launch():
    player = saved([HEDDA]).go("#/characters/hero0")
    assert player.frame.page.sound == "vibration"
    assert Player(player.tap(labels.SHEET_MENU, "Silent").storage).frame.page.sound == "silent"


def test_what_comes_of_everyones_fear_waits_for_the_dice():
    player = script(party("Ann"), 2, 5).tap("Everyone roll", "Fear")
    waits = re.search(r'style="--at:(\d+)ms" class="verdict with-verdict">Stands firm', player.html)
    assert int(waits[1]) > FALL
