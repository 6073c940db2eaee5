import pytest

from simplex.errors import SimplexError
from simplex.games.savage_worlds.bennies import bennies_left
from simplex.games.savage_worlds.character import Power
from simplex.games.savage_worlds.harm import incapacitate, soak
from simplex.games.savage_worlds.powers import benny_for_power_points, cast, power_points_left, recharge
from simplex.games.savage_worlds.recovery import (
    benny_to_recover,
    heal_naturally,
    may_act,
    new_session,
    recover,
    rested,
    treat,
)
from tests.games.savage_worlds.table import EDITIONS, faces, named, sheet

GUST = Power(name="Gust", cost=3)


@pytest.mark.parametrize(
    ("edition", "wounds", "shown", "shaken", "acts"),
    [
        ("classic", 0, (5, 1), False, False),
        ("classic", 1, (6, 3, 2), False, True),
        ("classic", 0, (2, 3), True, False),
        ("deluxe", 1, (5, 1), False, True),
        ("swade", 0, (4, 1), False, True),
        ("swade", 1, (4, 1), True, False),
    ],
)
def test_recovery_from_shaken(edition, wounds, shown, shaken, acts):
    made = recover(sheet(edition=edition, wounds=wounds, shaken=True), faces(*shown))
    assert (made.character.shaken, may_act(made.character.rules, made.result.successes)) == (shaken, acts)


def test_combat_reflexes_and_a_benny_help():
    assert not recover(sheet(shaken=True, edges=named("Combat Reflexes")), faces(2, 1)).character.shaken
    assert benny_to_recover(sheet(shaken=True)) == sheet(bennies=2)


def test_a_soak_from_the_sheet():
    assert soak(sheet(wounds=1), 2, faces(5, 2)).character == sheet(wounds=2, shaken=True, bennies=2)
    with_a_joker = soak(sheet(wounds=1), 2, faces(6, 1, 2), ("Joker", 2))
    assert (with_a_joker.character.wounds, with_a_joker.may_reroll) == (1, False)
    assert soak(sheet(wounds=3), 1, faces(2, 3, 4, 2)).character.dead


@pytest.mark.parametrize(
    ("shown", "older", "swade"),
    [
        ((1, 1), "Dead", "Dead"),
        ((4, 2), "Dead", "Lasting injury, bleeding out"),
        ((5, 2), "Lasting injury, bleeding out", "Lasting injury, bleeding out"),
        ((6, 1, 2), "Injured until healed", "Injured until healed"),
        ((6, 5, 2), "Injured for a day", "Injured for a day"),
    ],
)
def test_incapacitation_at_minus_three(shown, older, swade):
    verdicts = [incapacitate(sheet(wounds=4, edition=edition), faces(*shown)).verdict for edition in EDITIONS]
    assert verdicts == [older, older, swade]


@pytest.mark.parametrize(("shown", "wounds"), [((5, 2), 2), ((6, 1, 2), 1), ((6, 4, 2), 0), ((1, 1), 3)])
def test_natural_healing(shown, wounds):
    assert heal_naturally(sheet(wounds=2), faces(*shown)).character == sheet(wounds=wounds)


@pytest.mark.parametrize(("shown", "wounds"), [((1, 1), 3), ((4, 2), 2), ((6, 2, 2), 1), ((6, 6, 5, 2), 1)])
def test_a_healing_roll(shown, wounds):
    assert treat(sheet(skills={"Healing": "d6"}), sheet(wounds=3), faces(*shown)).patient.wounds == wounds


def test_a_fourth_wound_from_festering_incapacitates():
    assert heal_naturally(sheet(wounds=3), faces(1, 1, 5, 2)).character.bleeding_out


def test_injuries_pass_with_the_last_wound_or_a_rest():
    healer = sheet(skills={"Healing": "d6"})
    assert treat(healer, sheet(wounds=1, injury="until_healed"), faces(4, 2)).patient == sheet()
    assert rested(sheet(wounds=1, fatigue=2, shaken=True, injury="for_a_day")) == sheet(wounds=1)
    with pytest.raises(SimplexError, match="has no wounds"):
        treat(healer, sheet(), faces())


@pytest.mark.parametrize(("edition", "after_failure"), [("classic", 7), ("deluxe", 7), ("swade", 9)])
def test_casting_rolls_the_arcane_skill_and_costs_points(edition, after_failure):
    caster = sheet(skills={"Faith": "d8"}, power_points=10, edition=edition)
    worked, failed = cast(caster, GUST, faces(4, 1)), cast(caster, GUST, faces(3, 1))
    assert worked.steps[0].title == "Faith"
    assert [power_points_left(each.character) for each in (worked, failed)] == [7, after_failure]


def test_casting_needs_the_points():
    with pytest.raises(SimplexError, match="it costs 3, with 2 left"):
        cast(sheet(power_points=10, power_points_spent=8), GUST, faces())


@pytest.mark.parametrize(("edition", "points"), [("classic", 3), ("deluxe", 3), ("swade", 12)])
def test_power_points_return_by_the_hour(edition, points):
    assert (
        power_points_left(recharge(sheet(power_points=12, power_points_spent=12, edition=edition), 3))
        == points
    )


def test_a_benny_buys_power_points_only_in_swade():
    after = benny_for_power_points(sheet(power_points=10, power_points_spent=8, edition="swade"))
    assert (power_points_left(after), after.bennies) == (7, 2)
    with pytest.raises(SimplexError, match="this edition"):
        benny_for_power_points(sheet())


@pytest.mark.parametrize(("edition", "experience"), [("classic", 2), ("deluxe", 0), ("swade", 0)])
def test_leftover_bennies(edition, experience):
    after = new_session(sheet(edition=edition, bennies=4), faces(5, 2, 6, 4)).character
    assert (after.experience, bennies_left(after)) == (experience, 3)
