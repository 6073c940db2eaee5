"""A case of each setting rule, worked out from the rules."""

from dataclasses import fields

import pytest

from simplex.core.cards import JOKERS
from simplex.core.records import Keyed
from simplex.errors import SimplexError
from simplex.games.savage_worlds.actions.casting import Cast
from simplex.games.savage_worlds.actions.contests import MakeTest
from simplex.games.savage_worlds.analysis.tactics import tactics
from simplex.games.savage_worlds.building import costs
from simplex.games.savage_worlds.building.concerns import concerns
from simplex.games.savage_worlds.character.sheet import Armor, Feature, SettingRules
from simplex.games.savage_worlds.character.sources import catalogue_of
from simplex.games.savage_worlds.editions import EDITIONS
from simplex.games.savage_worlds.rolls.challenge import Challenge, RollTrait
from simplex.games.savage_worlds.scenes.commands import EndGame
from simplex.games.savage_worlds.setting_rules.conviction import KeepConviction, SpendConviction
from simplex.games.savage_worlds.setting_rules.high_adventure import BorrowEdge
from simplex.table.play import TakeOffer, open_offers
from simplex.table.scenes.answers import GiveAnswer, answers_of
from simplex.table.scenes.asks import asked_roll
from simplex.table.scenes.progress import Ask, Call
from simplex.table.turns import NextRound, NextTurn
from tests.games.savage_worlds.table import Play, attack, dummy, fighter, knack, sheet, strike
from tests.games.savage_worlds.turns.cast import act, extra, mage, statuses
from tests.table.test_battle import started

NOTICE = RollTrait(who="0", trait="Notice")


def under(*rules, edition="swade"):
    return {"options": SettingRules(**dict.fromkeys(rules, True)), "edition": edition}


def scout(*rules, edition="swade", **more):
    return sheet(skills={"Notice": "d8", "Taunt": "d8"}, **under(*rules, edition=edition), **more)


def test_every_option_has_an_entry_and_every_entry_an_option():
    ids = {each.id for edition in EDITIONS.values() for each in catalogue_of(edition).of_kind("setting_rule")}
    assert ids == {each.name for each in fields(SettingRules)} - {"unknown"}


def test_born_a_hero_waives_the_rank_of_a_first_edge_and_nothing_else():
    def needs(*rules, advance=0):
        hero = sheet(edges=(Feature(name="Block", advance=advance),), **under(*rules))
        return [each.text for each in concerns(hero) if each.text.startswith("Block")]

    assert needs() == needs("born_a_hero", advance=1) == ["Block needs Seasoned, Fighting d8."]
    assert needs("born_a_hero") == ["Block needs Fighting d8."]


def test_more_skill_points_makes_fifteen():
    budgets = [costs.budgets(sheet(**under(*rules)).build).skills for rules in ((), ("more_skill_points",))]
    assert [each.allowed.total for each in budgets] == [12, 15]


def test_multiple_languages_gives_three_to_a_d6_in_smarts():
    spoken = {f"Language ({each})": "d6" for each in ("Cree", "French", "Latin", "Spanish")}
    plain, free = (
        costs.budgets(sheet(skills=spoken, **under(*rules)).build).skills.spent.total
        for rules in ((), ("multiple_languages",))
    )
    assert plain - free == 3 * 2


def test_conviction_adds_an_acing_d6_to_a_trait_roll_but_cannot_save_a_critical_failure():
    play = Play(scout("conviction", conviction=1)).do(SpendConviction(who="0"))
    assert play[0].state.conviction == 0
    assert play.do(NOTICE, 3, 2, 6, 2).steps[0].result.total == 3 + 8
    assert play.do(NOTICE, 1, 1).events[0].tone == "fumble"
    with pytest.raises(SimplexError):
        play.do(SpendConviction(who="0"))


def test_conviction_is_kept_between_games():
    assert Play(scout("conviction", conviction=2)).do(EndGame(who="0"))[0].state.conviction == 2


@pytest.mark.parametrize("kept", [False, True])
def test_conviction_lasts_until_the_next_turn_unless_a_benny_buys_a_round(kept):
    battle = started([scout("conviction", conviction=1)], [extra()], order="by_hand")
    battle.do(SpendConviction(who="f1")).do(NextTurn())
    assert battle.table.actor("f1").has("conviction_spent")
    if kept:
        battle.do(KeepConviction(who="f1"))
    hero = battle.do(NextRound()).table.actor("f1")
    assert (hero.has("conviction_spent"), hero.bennies) == (kept, 3 - kept)
    assert not battle.do(NextRound()).table.actor("f1").has("conviction_spent")


@pytest.mark.parametrize(
    ("table_roll", "bennies", "left", "shaken"),
    [
        ((1, 1), 3, ["Distracted"], True),
        ((1, 2), 4, ["Distracted"], False),
        ((2, 3), 3, ["Distracted", "Vulnerable"], False),
        ((3, 4), 3, ["Distracted"], True),
        ((4, 5), 3, ["Distracted"], False),
    ],
)
def test_creative_combat_rolls_for_a_raise_on_a_test(table_roll, bennies, left, shaken):
    play = Play(scout("creative_combat"), extra()).do(act(MakeTest, "1"), 7, 2, 3, *table_roll)
    assert (play[0].bennies, statuses(play[1]), play[1].state.shaken) == (bennies, left, shaken)


def test_dumb_luck_buys_one_reroll_of_a_critical_failure():
    assert Play(scout()).do(NOTICE, 1, 1).offers == []
    play = Play(scout("dumb_luck")).do(NOTICE, 1, 1)
    play.take(*play.offers, 5, 2)
    assert (play.steps[-1].result.total, play[0].bennies) == (5, 2)
    assert "mishap" in play.verdict


def test_critical_failures_forbids_the_reroll_that_deluxe_allows():
    assert Play(scout(edition="deluxe")).do(NOTICE, 1, 1).offers
    assert not Play(scout("critical_failures", edition="deluxe")).do(NOTICE, 1, 1).offers


@pytest.mark.parametrize(
    ("faces", "points", "fatigue", "stunned"),
    [
        ((2, 2, 3), 15 - 3 - 3, 0, False),
        ((3, 4), 14, 0, True),
        ((5, 6), 14, 1, False),
        ((6, 6), 15, 0, False),
    ],
)
def test_dynamic_backlash_takes_the_place_of_fatigue(faces, points, fatigue, stunned):
    """Fly costs 3, and a failed casting costs 1."""
    caster = Play(mage("Fly", **under("dynamic_backlash"))).do(act(Cast, power=0), 1, 1, *faces)[0]
    assert (caster.power_points, caster.state.fatigue, caster.has("stunned")) == (points, fatigue, stunned)


def test_no_power_points_takes_half_the_cost_from_the_roll_and_shakes_one_who_fails():
    def casting(face):
        return Play(mage("Fly", **under("no_power_points"))).do(act(Cast, power=0), face, 2)[0]

    worked, failed = casting(6), casting(5)
    assert (worked.has("fly"), worked.state.power_points_spent, worked.state.shaken) == (
        True,
        0,
        False,
    )
    assert (failed.has("fly"), failed.state.power_points_spent, failed.state.shaken) == (
        False,
        0,
        True,
    )


def test_blood_and_guts_offers_a_reroll_of_damage_in_deluxe():
    def offers(*rules):
        blow = strike(fighter(**under(*rules, edition="deluxe")), dummy(), 5, 2, 1, 2)
        return [each for each in blow.offers if "damage" in each]

    assert (len(offers()), len(offers("blood_and_guts"))) == (0, 1)


def test_gritty_damage_injures_for_a_wound_but_not_for_being_shaken_twice():
    gritty = under("gritty_damage")
    wounded = strike(fighter(**gritty), dummy(bennies=0, **gritty), 5, 2, 5, 5, 5, 5).target.state
    twice = strike(fighter(**gritty), dummy(bennies=0, shaken=True, **gritty), 5, 2, 3, 3).target.state
    assert (wounded.wounds, [each.until for each in wounded.statuses]) == (1, ["healed"])
    assert (twice.wounds, twice.statuses) == (1, ())


def test_odds_name_the_rules_that_they_leave_out():
    rules = under("fanatics", "gritty_damage")
    assert attack(fighter(**rules), dummy(npc=True, **rules)).odds.not_counted == (
        "Fanatics",
        "Gritty Damage",
    )


def test_hard_choices_fills_the_pool_only_from_the_players():
    battle = started([scout("hard_choices")], [extra()], order="by_hand")
    assert battle.table.pool == 0
    battle.dice.then(2, 1, 5, 1)
    battle.do(RollTrait(who="f1", trait="Notice"))
    (reroll,) = open_offers(battle.table)
    battle.do(TakeOffer(who="f1", offer=reroll.id))
    assert (battle.table.pool, battle.table.actor("f1").bennies) == (1, 2)


def test_high_adventure_lends_an_edge_of_her_rank_without_its_traits():
    play = Play(scout("high_adventure"))
    chips = {each.label: each.id for each in BorrowEdge(who="0").plan(play.table).modifiers}
    assert "Nerves of Steel" in chips  # it asks for a d8 in Vigor
    assert not {"Block", "Improved Nerves of Steel"} & set(chips)
    play.do(act(BorrowEdge, choices={chips["Nerves of Steel"]: 1}))
    assert (play[0].bennies, statuses(play[0])) == (2, ["Nerves of Steel"])


@pytest.mark.parametrize(("armor", "bonus"), [((), 2), ((Armor(name="Jacket", armor=1),), 0)])
def test_an_unarmored_hero_soaks_at_two_more(armor, bonus):
    target = sheet(**under("unarmored_hero")).rebuilt(armor=armor)
    first = strike(fighter(edition="swade"), target, 5, 2, 5, 5)
    (soak,) = (each for each in first.offers if "soak" in each)
    assert (
        strike(fighter(edition="swade"), target, 5, 2, 5, 5, 3, 2, taken=[soak]).steps[-1].result.total
        == 3 + bonus
    )


def test_a_gms_edge_can_take_damage_from_gang_up_a_wild_attack_or_another_trait():
    def damage(edges, **choices):
        attacker = fighter("Str+d4", dice="d12 d6 d6 d4 d6", edges=edges, edition="swade")
        made = attack(attacker, dummy(), **choices)
        return sorted(made.damage_dice), made.damage_bonus.total

    assert damage((), gang_up=2) == ([4, 4], 0)
    assert damage(knack("gang_up_damage"), gang_up=2) == ([4, 4], 2)
    assert damage(knack("damage", amount=2, when=("wild",)), wild_attack=1) == ([4, 4], 4)
    assert damage(knack("damage", amount=2, when=("wild",))) == ([4, 4], 0)
    assert damage(knack("agility_damage")) == ([4, 12], 0)


def test_no_power_points_names_no_cost_in_tactics_or_before_a_casting():
    def costs(*rules):
        play = Play(mage("Bolt", "Fly", **under(*rules)), extra())
        return tactics(play[0], play[1])[0].cost, Cast(who="0", power=1).plan(play.table).chances

    assert ["Power Point" in each for each in costs()] == [True, True]
    assert ["Power Point" in each for each in costs("no_power_points")] == [False, False]


def test_no_power_points_names_no_cost_for_a_modifier_or_a_backlash():
    play = Play(mage("Fly", "Bolt", **under("no_power_points", "dynamic_backlash")), extra())
    notes = [each.effect for each in attack(play[0].character, extra()).modifiers if each.heading == "Power"]
    assert notes
    assert not [each for each in notes if "Power Point" in each]
    assert "Power Point" not in play.do(act(Cast, power=0), 1, 1, 2, 2).events[-1].text


def with_an_opening():
    """Her Test wins with a raise, and the Creative Combat table shows 11."""
    hero = fighter(**under("creative_combat"))
    play = Play(hero, extra()).do(act(MakeTest, "1"), 7, 2, 3, 5, 6)
    (switch,) = (each.id for each in play[0].sources if each.id.startswith("opening."))
    return play, {switch: 1}


def test_an_opening_adds_its_d6_to_one_roll_and_is_then_gone():
    play, using = with_an_opening()
    fighting = RollTrait(who="0", trait="Fighting")
    assert statuses(play.do(fighting, 3, 2)[0]) == ["An opening"]
    fighting = fighting.but(challenge=Challenge(choices=Keyed(using)))
    assert play.do(fighting, 3, 2, 4).steps[0].result.total == 7
    assert (play.do(fighting, 3, 2).steps[0].result.total, statuses(play[0])) == (3, [])


def test_an_opening_helps_only_the_first_of_two_attacks():
    play, using = with_an_opening()
    twice = attack(play[0].character, extra(), two_attacks=1, **using)
    assert [len(each.roll.added_dice) for each in twice.in_turn] == [1, 0]


@pytest.mark.parametrize("cards", [(JOKERS[0], "2♣"), ("2♣", JOKERS[0])])
def test_under_hard_choices_a_joker_gives_no_bennies(cards):
    battle = started([scout("hard_choices")], [extra()], *cards)
    assert (battle.table.pool, battle["f1"].bennies) == (0, 3)


def test_under_hard_choices_each_reroll_of_an_asked_roll_adds_one_benny_to_the_pool():
    battle = started([scout("hard_choices")], [extra()], order="by_hand")
    battle.table = battle.table.but(ask=Ask(who=("f1",), call=Call(trait="Notice")))
    battle.dice.then(*[2, 1] * 4)
    battle.do(GiveAnswer(who="f1", roll=asked_roll(battle.table, "f1").command))

    def reroll():
        ((_, change),) = answers_of(battle.table)[0].changes
        return battle.do(change).table.pool

    assert [reroll(), reroll()] == [1, 2]
    battle.table = battle.table.but(pool=0)  # the GM spends both
    assert (reroll(), battle["f1"].bennies) == (1, 0)


def test_elan_helps_the_reroll_that_dumb_luck_buys():
    play = Play(scout("dumb_luck", edges=(Feature(name="Elan"),))).do(NOTICE, 1, 1)
    assert play.take(*play.offers, 5, 2).steps[-1].result.total == 5 + 2
