"""Times `simplex.odds` beside icepool, and checks that they agree.

    python benchmarks/odds.py
    node benchmarks/in_pyodide.mjs benchmarks/odds.py

Our time includes parsing, the mean, the spread and the raises. icepool's is only that of building the
distribution. Each is the best of several runs, and icepool's caches are emptied before every run.
"""

import gc
import math
import platform
import statistics
import sys
import time

import icepool
from icepool import d, highest

import simplex

TOLERANCE = 1e-9
SECONDS_EACH = 0.4


def acing(sides, faces=None):
    """An exploding die, as deep as it takes to leave out less than the tolerance."""
    faces = faces or [sides]
    depth = math.ceil(math.log(TOLERANCE) / math.log(len(faces) / sides)) - 1
    return d(sides).explode(faces, depth=depth)


CASES = {
    "2d6+3": lambda: 2 @ d(6) + 3,
    "3d8": lambda: 3 @ d(8),
    "100d6": lambda: 100 @ d(6),
    "300d6": lambda: 300 @ d(6),
    "5d100": lambda: 5 @ d(100),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1": lambda: d(20).lowest(2, 1),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "d6!": lambda: acing(6),
    "10d6!": lambda: 10 @ acing(6),
    "3d6!!kh2": lambda: acing(6).highest(3, 2),
    "4d6ro1": lambda: 4 @ d(6).reroll([1], depth=1),
    "30d10cs>=8": lambda: 30 @ (d(10) >= 8),
    "s8": lambda: highest(acing(8), acing(6)),
    "s12+2t7": lambda: highest(acing(12), acing(6)) + 2,
    "d20adv+5>=15": lambda: d(20).highest(2, 1) + 5,
    "4dF": lambda: 4 @ (d(3) - 2),
    "8d6/2": lambda: (8 @ d(6)) // 2,
    "2d8+4d6+5": lambda: 2 @ d(8) + 4 @ d(6) + 5,
    "d8!+2d6!": lambda: acing(8) + 2 @ acing(6),
    "5d10!>=9": lambda: 5 @ acing(10, [9, 10]),
    "6d10!!kh3": lambda: acing(10).highest(6, 3),
    "{4d6,3d8,2d12}kh2": lambda: highest(4 @ d(6), 3 @ d(8), 2 @ d(12), keep=2),
}


def icepool_caches():
    """Its memoised functions, and the evaluators that remember every pool they have seen."""
    gc.collect()
    clears = []
    for thing in gc.get_objects():
        if isinstance(thing, icepool.MultisetEvaluator):
            clears += [value.clear for name, value in vars(thing).items() if "cache" in name]
        elif type(thing).__name__ == "_lru_cache_wrapper" and thing.__module__.startswith("icepool"):
            clears.append(thing.cache_clear)
    return [*clears, icepool.math.comb_row_cache.clear]


def best_time(compute, clears=()):
    best = math.inf
    deadline = time.perf_counter() + SECONDS_EACH
    while best == math.inf or time.perf_counter() < deadline:
        for clear in clears:
            clear()
        start = time.perf_counter()
        compute()
        best = min(best, time.perf_counter() - start)
    return best


def disagreement(odds, die):
    theirs = dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))
    return max(abs(odds.exactly(total) - theirs.get(total, 0)) for total in {*theirs, *odds.chances})


def main():
    print(f"Python {platform.python_version()} on {sys.platform}, icepool {icepool.__version__}")
    print(f"{'expression':<20}{'simplex ms':>12}{'icepool ms':>12}{'ratio':>9}")
    ratios = []
    for text, build in CASES.items():
        # Each of icepool's dice is cut off on its own, and the shortfalls add up.
        if disagreement(simplex.odds(text), build()) > 10 * TOLERANCE:
            sys.exit(f"The odds of {text} differ from icepool's.")
        theirs = best_time(build, icepool_caches())
        ours = best_time(lambda text=text: simplex.odds(text))
        ratios.append(theirs / ours)
        print(f"{text:<20}{ours * 1000:>12.3f}{theirs * 1000:>12.3f}{ratios[-1]:>8.1f}x")
    print(f"geometric mean {statistics.geometric_mean(ratios):.1f}x, lowest {min(ratios):.1f}x")


if __name__ == "__main__":
    main()
