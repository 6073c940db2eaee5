from dataclasses import replace

import pytest

from simplex.games.savage_worlds.bennies import full_bennies, gm_pool, joker_gives_bennies
from simplex.games.savage_worlds.character import (
    Armor,
    Effect,
    Feature,
    Hindrance,
    Item,
    Options,
    Printed,
    Stat,
)
from simplex.games.savage_worlds.derived import (
    armor,
    charisma,
    load,
    pace,
    pace_in_yards,
    parry,
    stat_value,
    toughness,
)
from simplex.games.savage_worlds.editions import CLASSIC, DELUXE, SWADE
from simplex.games.savage_worlds.effects import effect_total, spelled_out
from simplex.games.savage_worlds.rolls import trait_roll
from tests.games.savage_worlds.table import EDITIONS, named, sheet, weapon


@pytest.mark.parametrize(("die", "half"), [("d4", 2), ("d10", 5), ("d12+1", 6), ("d12+3", 7), ("d8+2", 4)])
def test_parry_and_toughness_add_half_a_die(die, half):
    character = sheet(f"d6 d6 d6 d6 {die}", {"Fighting": die}, size=1)
    assert (parry(character).total, toughness(character).total) == (2 + half, 3 + half)


def test_parry_without_fighting_and_with_things_in_hand():
    shields = (Armor(name="Buckler", parry=1), Armor(name="Pavise", parry=2, worn=False))
    assert (
        str(parry(sheet(armor=shields, weapons=(weapon("Str", parry=1),)))) == "2 base, +1 Buckler, +1 Weapon"
    )


@pytest.mark.parametrize(("edition", "total"), [("classic", 5), ("deluxe", 5), ("swade", 6)])
def test_the_best_worn_armor_counts_with_natural_armor(edition, total):
    worn = (Armor(armor=3), Armor(armor=4), Armor(armor=2), Armor(armor=9, worn=False))
    character = sheet(armor=worn, abilities=named("Armor +1"), edition=edition)
    assert (armor(character).total, toughness(character).total) == (total, 5 + total)


def test_printed_figures_win_and_wounds_still_slow():
    printed = Printed(pace=8, parry=7, toughness=8, armor=2)
    creature = sheet(skills={"Fighting": "d8"}, printed=printed, edges=named("Block"), wounds=1)
    assert [figure(creature).total for figure in (pace, parry, toughness, armor)] == [7, 7, 8, 2]


def test_wounds_slow_down_to_one_and_spare_the_defenses():
    assert (pace(sheet()).total, pace_in_yards(sheet())) == (6, 12)
    hurt = sheet(wounds=3, fatigue=2)
    assert [figure(hurt).total for figure in (pace, parry, toughness)] == [3, 2, 5]
    assert pace(replace(hurt, printed=Printed(pace=2))).total == 1


@pytest.mark.parametrize(("edition", "shaken"), [("classic", 3), ("deluxe", 6), ("swade", 6)])
def test_pace_when_shaken(edition, shaken):
    assert pace(sheet(edition=edition, shaken=True)).total == shaken


@pytest.mark.parametrize(("edition", "bonus"), [("classic", 2), ("deluxe", 2), ("swade", 0)])
def test_charisma_helps_persuasion_and_streetwise_where_it_exists(edition, bonus):
    skills = {"Persuasion": "d6", "Streetwise": "d6", "Taunt": "d6"}
    charmer = sheet(skills=skills, edges=named("Attractive"), edition=edition)
    assert [trait_roll(charmer, name).modifier.total for name in skills] == [bonus, bonus, 0]
    assert (charisma(charmer) is None) == (edition == "swade")


def test_a_settings_own_stat():
    assert stat_value(sheet("d4 d4 d8 d4 d4"), Stat(name="Nerve", base=2, half_of="Spirit")).total == 6


@pytest.mark.parametrize(
    ("weight", "older", "swade"), [(40, 0, 0), (41, -1, 0), (60, -1, 0), (81, -2, -2), (130, -3, -2)]
)
def test_load_with_strength_d8(weight, older, swade):
    gear = (Item(weight=weight / 2, quantity=2), Item(weight=500, carried=False))
    loads = [load(sheet("d6 d6 d6 d8 d6", gear=gear, edition=edition))[1:] for edition in EDITIONS]
    assert loads == [(40, older), (40, older), (60, swade)]


@pytest.mark.parametrize(
    ("edition", "penalties", "speed"), [("classic", [-1, -1, -1, -1, 0], 6), ("swade", [-2, -2, 0, 0, 0], 4)]
)
def test_what_load_hinders(edition, penalties, speed):
    porter = sheet(skills={"Fighting": "d6", "Climbing": "d6"}, gear=(Item(weight=45),), edition=edition)
    traits = ("Agility", "Fighting", "Strength", "Climbing", "Vigor")
    assert [trait_roll(porter, trait).modifier.total for trait in traits] == penalties
    assert pace(porter).total == speed


@pytest.mark.parametrize(
    ("kind", "amounts"),
    [
        ("parry", {"Block": 1, "Improved Block": 2, "Block (Imp)": 2, "imp. block": 2}),
        ("toughness", {"Brawny": 1, "Obese": 1, "Small": -1}),
        ("pace", {"Fleet-Footed": 2, "Fleet Footed": 2, "Obese": -1, "Elderly": -1, "Lame": -2, "Slow": -1}),
        (
            "charisma",
            {"Attractive": 2, "Very Attractive": 4, "Charismatic": 2, "Ugly": -2, "Mean": -2, "Outsider": -2},
        ),
        ("bennies", {"Luck": 1, "Great Luck": 2, "Bad Luck": -1}),
        ("recovery", {"Combat Reflexes": 2, "Undead": 2, "Construct": 2}),
        ("soak", {"Iron Jaw": 2}),
        ("ignore_wounds", {"Nerves of Steel": 1, "Improved Nerves of Steel": 2}),
        ("hardy", {"Hardy": 1, "Foolhardy": 0}),
        ("extra_wounds", {"Resilient": 1, "Very Resilient": 2}),
        ("extra_cards", {"Level Headed": 1, "Improved Level Headed": 2}),
        ("redraw_up_to", {"Quick": 5, "Quick Draw": 0}),
        ("worse_card", {"Hesitant": 1}),
        ("size", {"Size −2": -2, "Size 8 (Huge)": 8}),
    ],
)
def test_known_names_fill_in_their_effects(kind, amounts):
    assert {name: effect_total(sheet(edges=named(name)), kind) for name in amounts} == amounts


def test_better_forms_replace_the_plain_one():
    character = sheet(
        edges=named("Block", "Improved Block", "Great Luck", "Luck", "Attractive", "Very Attractive")
    )
    assert [effect_total(character, kind) for kind in ("parry", "bennies", "charisma")] == [2, 2, 4]


def test_effects_stay_editable_and_reach_rolls():
    assert spelled_out(Feature(name="Alertness")).effects == (Effect(kind="trait", amount=2, trait="Notice"),)
    assert parry(sheet(edges=(Feature(name="Block", effects=()),))).total == 2
    assert pace(sheet(hindrances=(Hindrance(name="Slow", major=True),))).total == 4
    spyglass = Item(name="Spyglass", effects=(Effect(trait="notice"),))
    lookout = sheet(
        skills={"Notice": "d6"}, edges=named("Alertness", "Nerves of Steel"), gear=(spyglass,), wounds=2
    )
    assert str(trait_roll(lookout, "Notice").modifier) == "2 Alertness, +1 Spyglass, −1 wounds"


def test_bennies_for_players_the_gm_and_extras():
    hands = [sheet(), sheet(npc=True), sheet(wild_card=False), sheet(edges=named("Luck"))]
    assert [full_bennies(each).total for each in hands] == [3, 2, 0, 4]
    assert gm_pool(4) == 4


def test_initiative_rows_of_the_editions():
    rows = [
        (each.interrupt_with, each.benny_draws_card, joker_gives_bennies(each, Options()))
        for each in (CLASSIC, DELUXE, SWADE)
    ]
    assert rows == [("Agility", False, False), ("Agility", False, False), ("Athletics", True, True)]
    assert joker_gives_bennies(CLASSIC, Options(joker_bennies=True))
