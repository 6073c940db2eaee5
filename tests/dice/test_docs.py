import doctest
from pathlib import Path


def test_the_examples_in_the_dice_reference_hold():
    reference = Path(__file__).parents[2] / "docs" / "dice.md"
    outcome = doctest.testfile(str(reference), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 0
    assert outcome.failed == 0
