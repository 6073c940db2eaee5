"""Expressions are generated together with icepool's version of them, so the parser is checked as well."""

import operator
import random
from collections import Counter
from math import ceil, log

import icepool
import pytest

import simplex

SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def some_faces(chooser, faces, most):
    while True:
        sign, value = chooser.choice(list(SIGNS)), chooser.choice(faces)
        matches = [face for face in faces if SIGNS[sign](face, value)]
        if 0 < len(matches) <= most:
            return f"{sign}{value}", matches, lambda face, sign=sign, value=value: SIGNS[sign](face, value)


def depth_for(die, faces):
    return ceil(log(1e-13) / log(sum(map(die.probability, faces))))


def acing(die, faces):
    return die.explode(faces, depth=depth_for(die, faces))


def keeping(chooser, number):
    """The notation, and the slice that it keeps of ascending dice."""
    count = chooser.randint(1, number - 1)
    slices = {"kh": slice(-count, None), "kl": slice(count), "dl": slice(count, None), "dh": slice(-count)}
    name = chooser.choice(list(slices))
    return f"{name}{count}", slices[name]


def rerolled_die(chooser, sides):
    die = icepool.d(sides)
    kind = chooser.choice(["", "", "r", "ro"])
    if not kind:
        return f"d{sides}", die
    text, faces, _ = some_faces(chooser, die.outcomes(), sides - 3)
    return f"d{sides}{kind}{text}", die.reroll(faces, depth=1 if kind == "ro" else "inf")


def pool(chooser, most_dice, exploding):
    number = chooser.randint(1, most_dice)
    text, die = rerolled_die(chooser, chooser.choice([4, 6, 8, 10]))
    faces = die.outcomes()
    if exploding:
        condition, matches, _ = some_faces(chooser, faces, max(1, len(faces) // 4))
        text, die = f"{text}!!{condition}", acing(die, matches)
    dice = die.pool(number)
    kept = number > 1 and chooser.random() < 0.6
    if kept:
        keep, part = keeping(chooser, number)
        text, dice = text + keep, dice[part]
    if chooser.random() < 0.25:
        condition, _, counts = some_faces(chooser, faces, len(faces) - 1)
        hits = [face for face in die.outcomes() if counts(face)]
        return f"{number}{text}cs{condition}", dice.keep_outcomes(hits).size()
    return f"{number}{text}", dice.sum() if kept else number @ die


def arithmetic(chooser, depth):
    if depth == 0:
        return pool(chooser, 4, exploding=False)
    if chooser.random() < 0.35:
        texts, dice = zip(*(arithmetic(chooser, 0) for _ in range(chooser.randint(2, 4))), strict=True)
        keep, part = keeping(chooser, len(dice))
        return f"{{{','.join(texts)}}}{keep}", icepool.Pool(dice)[part].sum()
    left_text, left = arithmetic(chooser, depth - 1)
    sign = chooser.choice(list(ARITHMETIC))
    right_text, right = ("d3", icepool.d(3)) if sign in "*/" else arithmetic(chooser, depth - 1)
    return f"({left_text}){sign}({right_text})", ARITHMETIC[sign](left, right)


def added_dice(chooser):
    """Explosions that add dice, followed as the sorted faces on the table."""
    sides, number = chooser.choice([(6, 2), (8, 2), (10, 2)])
    die = icepool.d(sides)
    condition, faces = chooser.choice([(sides, [sides]), (1, [1])])
    keep, part = keeping(chooser, number)
    one = die.explode_to_pool(1, faces, depth=depth_for(die, faces)).expand()
    table = (number @ one).map(lambda shown: sum(sorted(shown)[part]), star=False)
    return f"{number}d{sides}!={condition}{keep}", table


def trait(chooser):
    sides, wild, number = chooser.choice([4, 6, 8, 12]), chooser.choice([6, 10]), chooser.randint(1, 3)
    dice = [acing(icepool.d(size), [size]) for size in [sides] * number + [wild]]
    return f"{number}s{sides}w{wild}-d4", icepool.highest(dice) - icepool.d(4)


KINDS = {
    "pool": (40, lambda chooser: pool(chooser, 24, exploding=False)),
    "compounding": (20, lambda chooser: pool(chooser, 3, exploding=True)),
    "arithmetic": (25, lambda chooser: arithmetic(chooser, 2)),
    "added dice": (6, added_dice),
    "trait": (6, trait),
}


def assert_same(text, die):
    odds = simplex.odds(text)
    expected = Counter(dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True)))
    assert max(abs(odds.exactly(total) - expected[total]) for total in {*expected, *odds.chances}) < 1e-11, (
        text
    )
    assert odds.mean == pytest.approx(float(die.mean()), abs=1e-9), text
    assert odds.spread == pytest.approx(die.standard_deviation(), abs=1e-9), text


@pytest.mark.parametrize(("kind", "seed"), [(kind, n) for kind in KINDS for n in range(KINDS[kind][0])])
def test_generated_expressions_agree_with_icepool(kind, seed):
    assert_same(*KINDS[kind][1](random.Random(seed)))


def test_large_pools_agree_with_icepool():
    d = icepool.d
    assert_same("40d6ro1", 40 @ d(6).reroll([1], depth=1))
    assert_same("30d8r3r5", 30 @ d(8).reroll([3, 5], depth="inf"))
    assert_same("3d10!>=9", 3 @ acing(d(10), [9, 10]))
    assert_same("6d10!!kh3", acing(d(10), [10]).highest(6, 3))
    assert_same("5d6!!kl4", acing(d(6), [6]).lowest(5, 4))
    assert_same("{d8!,d6!,d6!}kh2", icepool.highest(*(acing(d(size), [size]) for size in (8, 6, 6)), keep=2))
