"""A page of rows in our HTML notation, beside htpy. Runs on CPython and in Pyodide."""

from itertools import count
from timeit import repeat

import htpy

from benchmarks.timing import interpreter
from simplex.app import tags

ROWS = 100


def rows(h, numbers):
    """No text comes twice, so no memo helps."""
    return h.section(".card")[
        (
            h.div(".row")[
                h.span(".label")[h.span(dir="auto")[f"Skill {number}"], h.small[f"{number}%"]],
                h.button(".main", {"data-click": f'["roll",{number}]'}, type="button")["Roll"],
            ]
            for _, number in zip(range(ROWS), numbers, strict=False)
        )
    ]


def main():
    numbers = count()
    theirs, ours = (min(repeat(lambda h=h: str(rows(h, numbers)), number=1, repeat=20)) for h in (htpy, tags))
    print(f"{interpreter()}, {ROWS} rows")
    print(f"htpy {1000 * theirs:.1f} ms, ours {1000 * ours:.1f} ms: {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
