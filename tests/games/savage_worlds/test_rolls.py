import pytest

from simplex.dice.source import KeptDice, SeededDice
from simplex.errors import SimplexError
from simplex.games.savage_worlds.condition import is_out
from simplex.games.savage_worlds.opposed import chance_to_win, roll_opposed
from simplex.games.savage_worlds.rerolls import attempt
from simplex.games.savage_worlds.rolls import trait_roll
from tests.games.savage_worlds.table import EDITIONS, faces, sheet


def notice(die="d8", *modifiers, **fields):
    return trait_roll(sheet(skills={"Notice": die}, **fields), "Notice", *modifiers)


def test_the_wild_die_aces_and_the_better_die_is_kept():
    result = notice().roll(faces(3, 6, 4))
    assert (result.total, result.step.verdict) == (10, "Success with a raise")
    assert [(die.faces, die.kept, die.wild) for die in result.step.dice] == [
        ((3,), False, False),
        ((6, 4), True, True),
    ]


def test_an_extra_rolls_one_die_which_aces_without_limit():
    assert notice("d4", wild_card=False).roll(faces(4, 4, 4, 4, 1))[1:3] == (17, 4)


def test_untrained_takes_two_from_the_wild_die_too():
    assert trait_roll(sheet(), "Boating").roll(faces(2, 5))[1:3] == (3, 0)


@pytest.mark.parametrize(("total", "successes"), [(3, 0), (4, 1), (7, 1), (8, 2), (11, 2)])
def test_each_full_four_over_the_target_is_a_raise(total, successes):
    assert notice("d12").roll(faces(total, 2)).successes == successes


@pytest.mark.parametrize(
    ("die", "success", "with_raise"),
    [
        ("d4", 5 / 8, 37 / 192),
        ("d6", 3 / 4, 335 / 1296),
        ("d8", 13 / 16, 71 / 288),
        ("d12", 7 / 8, 215 / 432),
    ],
)
def test_chances_beforehand(die, success, with_raise):
    assert notice(die).chances() == pytest.approx((success, with_raise, 1 / 6 / int(die[1:])))


def test_chances_when_untrained():
    assert trait_roll(sheet(), "Boating").chances().success == pytest.approx(31 / 96)
    assert trait_roll(sheet(wild_card=False), "Boating").chances()[::2] == pytest.approx((3 / 16, 0))


def test_two_ones_fail_whatever_the_bonus_and_a_lone_one_is_flagged():
    roll = notice("d8", ("help", 9))
    assert roll.roll(faces(1, 1))[2:] == (0, True, False)
    assert roll.roll(faces(1, 2))[2:] == (2, False, True)
    assert not roll.roll(faces(8, 1, 1)).critical_failure
    assert roll.chances().success == pytest.approx(47 / 48)


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_extras_one_is_confirmed_by_a_d6_in_swade(edition):
    roll = notice(wild_card=False, edition=edition)
    assert roll.roll(faces(1, 1)).critical_failure == (edition == "swade")
    assert not roll.roll(faces(1, 2)).critical_failure


@pytest.mark.parametrize(
    ("shown", "classic", "swade"),
    [((1, 1, 2), False, False), ((1, 5, 1), False, True), ((1, 1, 1), True, True)],
)
def test_critical_failure_with_several_dice(shown, classic, swade):
    results = [notice(edition=edition).roll_several(faces(*shown), 2)[0] for edition in ("classic", "swade")]
    assert [result.critical_failure for result in results] == [classic, swade]


def test_wounds_and_fatigue_weigh_on_rolls():
    assert [notice(wounds=wounds).modifier.total for wounds in range(5)] == [0, -1, -2, -3, -3]
    assert [notice(wounds=1, fatigue=level).modifier.total for level in (1, 2)] == [-2, -3]
    assert [is_out(sheet(fatigue=level)) for level in (2, 3)] == [False, True]


@pytest.mark.parametrize(("again", "total"), [((7, 2), 7), ((2, 1), 3)])
def test_a_benny_rerolls_and_the_better_stands(again, total):
    first = KeptDice(faces(3, 2))
    assert attempt(sheet(), notice(), first).may_reroll
    made = attempt(sheet(), notice(), KeptDice(faces(*again), first.faces), rerolls=1)
    assert (made.result.total, made.character.bennies, len(made.steps)) == (total, 2, 2)


def test_what_cannot_be_rerolled():
    allowed = [
        attempt(sheet(edition=edition), notice(edition=edition), faces(1, 1)).may_reroll
        for edition in EDITIONS
    ]
    assert allowed == [True, True, False]
    with pytest.raises(SimplexError, match="cannot be rerolled"):
        attempt(sheet(edition="swade"), notice(edition="swade"), faces(1, 1), rerolls=1)
    with pytest.raises(SimplexError, match="no Bennies"):
        attempt(sheet(bennies=0), notice(), faces(2, 1), rerolls=1)


@pytest.mark.parametrize(
    ("shown", "winner", "raises"),
    [((7, 1, 4, 2), 0, 0), ((5, 1, 9, 2), 1, 1), ((5, 1, 2, 5), None, 0), ((1, 1, 1, 1), None, 0)],
)
def test_opposed_raises_count_from_the_losers_total(shown, winner, raises):
    assert roll_opposed(notice("d10"), notice("d10"), faces(*shown))[1:] == (winner, raises)


def test_opposed_chances():
    # Two acing d4s tie with chance 3 × (1/16 + 1/16² + …) = 1/5.
    extra = notice("d4", wild_card=False)
    assert chance_to_win(extra, extra) == pytest.approx(2 / 5)
    first, second, dice = notice("d4", wounds=2), notice("d6"), SeededDice(3)
    wins = sum(roll_opposed(first, second, dice).winner == 0 for _ in range(5000))
    assert wins / 5000 == pytest.approx(chance_to_win(first, second), abs=0.02)
