import pytest

from simplex.dice.acing import ace, at_least
from simplex.dice.die import Die
from simplex.dice.source import EnteredDice


def test_a_die_rolls_on_while_it_shows_its_highest_face():
    assert ace(EnteredDice([8, 8, 3, 5]), 8) == Die(8, (8, 8, 3))


@pytest.mark.parametrize("sides", [2, 4, 6, 12])
def test_the_closed_form_follows_the_rule(sides):
    def by_the_rule(total):
        if total <= 1:
            return 1
        return (sum(face >= total for face in range(1, sides)) + by_the_rule(total - sides)) / sides

    for total in range(-2, 40):
        assert at_least(sides, total) == pytest.approx(by_the_rule(total), rel=1e-12)
