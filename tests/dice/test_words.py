import pytest

from simplex.dice.parser import parse
from simplex.dice.words import describe


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6[fire]+3 # ambush", "2 six-sided dice [fire] plus 3."),
        ("d%", "One 100-sided die."),
        ("4dF>=-1", "4 Fate dice. Succeeds on a total of −1 or more."),
        ("d4+2*3", "One four-sided die plus (2 times 3)."),
        ("(d4+2)*3", "(One four-sided die plus 2) times 3."),
        ("-7/2", "Minus 7 divided by 2 (rounded down)."),
        ("4d6k3", "4 six-sided dice (keep the highest 3)."),
        ("4d6d1", "4 six-sided dice (drop the lowest)."),
        ("4d6dh2", "4 six-sided dice (drop the highest 2)."),
        ("d20dis", "2 twenty-sided dice (keep the lowest)."),
        ("d10!>=9", "One ten-sided die (on 9 or more, add another die)."),
        ("2d6!!kh1", "2 six-sided dice (on 6, roll again and add to the same die; keep the highest)."),
        ("4d6r1r2", "4 six-sided dice (reroll 1 or 2 until clear)."),
        ("2d6ro<3", "2 six-sided dice (reroll less than 3 once)."),
        ("5d10cs>=8", "5 ten-sided dice (count those showing 8 or more)."),
        ("5d10>=8", "5 ten-sided dice. Succeeds on a total of 8 or more."),
        ("2d6=7", "2 six-sided dice. Succeeds on a total of exactly 7."),
        ("{1,2,d4}dl1", "The highest 2 of (1, 2 and one four-sided die)."),
        ("{1,d4}", "The sum of (1 and one four-sided die)."),
        ("6x3d6", "3 six-sided dice. Rolled 6 times."),
        ("e6", "A d6 trait die (acing; no Wild Die). Succeeds on a total of 4 or more."),
        (
            "s8w10t6+2",
            "A d8 trait die and a d10 Wild Die (both ace; keep the higher) plus 2. "
            "Succeeds on a total of 6 or more.",
        ),
        (
            "3s8",
            "3 d8 trait dice and a d6 Wild Die (all ace). Each trait die gives its own result, "
            "and the Wild Die may replace the lowest. Succeeds on a total of 4 or more.",
        ),
    ],
)
def test_a_roll_is_read_back_as_it_was_understood(text, words):
    assert describe(parse(text)) == words
