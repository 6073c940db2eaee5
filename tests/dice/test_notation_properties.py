import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplex.dice.errors import DiceError, NoExactOddsError
from simplex.dice.odds import MAX_WORK, QUICK_WORK, odds_of, work_of
from simplex.dice.parser import parse
from simplex.dice.rolling import roll_expression
from simplex.dice.source import EnteredDice, SeededDice
from simplex.dice.words import describe

PIECES = """d d6 2d4 4dF d% s8 3s6 e4 w t x ! !! r ro k kh kl dh dl cs adv max( min( ( ) { } , + - * / >= < =
    0 1 2 6 20 1000 999999999 [ ] [a] # − × /r"""

soup = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=10).map("".join)


def joined(*parts):
    return st.tuples(*(st.sampled_from(part.split("|")) for part in parts)).map("".join)


pools = joined(
    "|2|3|7", "d4|d6|d20|d6|dF", "||r1|ro<3", "||!|!!|!>=4|!1", "||kh2|kl1|dl1|dh1", "|||cs>=3|cs2"
) | joined("0|1|5|-3|s8|2s4|e6")
well_formed = st.recursive(
    pools,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "({})-({})", "{}*{}", "({})/({})", "min({},{})", "{{{},{},3}}kh2"]),
        inner,
        inner,
    ),
    max_leaves=3,
)


def check(text, seed):
    try:
        expression = parse(text)
    except DiceError as error:
        assert 0 <= error.position <= len(text)
        assert error.reason.endswith(".")
        return
    assert describe(expression).endswith(".")
    roll = roll_expression(expression, SeededDice(seed))
    assert roll_expression(expression, EnteredDice(roll.faces)) == roll
    assert expression.lowest <= roll.total <= expression.highest

    work = work_of(expression)
    if work > MAX_WORK:
        with pytest.raises(NoExactOddsError):
            odds_of(expression)
    elif work < 3 * QUICK_WORK:
        odds = odds_of(expression)
        assert sum(odds.chances.values()) + odds.tail == pytest.approx(1, abs=1e-11)
        assert odds.tail < 1e-10
        assert odds.exactly(roll.total) > 0
        assert expression.lowest <= min(odds.chances) <= max(odds.chances) <= expression.highest


@settings(max_examples=300)
@given(st.text() | soup, st.integers(0, 99))
def test_any_text_gives_a_result_or_our_own_error(text, seed):
    check(text, seed)


@settings(max_examples=200)
@given(well_formed, st.integers(0, 99))
def test_a_roll_replays_and_lies_within_its_odds(text, seed):
    check(text, seed)
