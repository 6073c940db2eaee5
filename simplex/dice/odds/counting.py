"""Whole numbers of ways, which stay exact until one last division turns them into chances.

Packed side by side in one integer, they are a polynomial that Python's own multiplication convolves.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from simplex.dice.odds.plan import Chances
from simplex.dice.tree import Comparison

WORD = 8  # bytes; slots of this width are packed and unpacked in a single call

_DIGIT_BITS = 30
_DIGIT_PRODUCTS_PER_WORK = 70
_KARATSUBA_DIGITS = 70


class Weights(NamedTuple):
    """The ways that a die can show each face from `low` upwards."""

    low: int
    ways: list[int]

    @property
    def high(self) -> int:
        return self.low + len(self.ways) - 1

    def place_of(self, comparison: Comparison) -> slice:
        matches = comparison.within(range(self.low, self.high + 1))
        return slice(matches.start - self.low, matches.stop - self.low) if matches else slice(0, 0)

    def trimmed(self) -> "Weights":
        """Without impossible faces at either end."""
        if self.ways[0] and self.ways[-1]:
            return self
        possible = bytes(map(bool, self.ways))
        start = possible.index(1)
        return Weights(self.low + start, self.ways[start : possible.rindex(1) + 1])

    def scored(self, successes: Comparison | None) -> "Weights":
        """As a die that shows 1 for a success and otherwise 0, if successes are being counted."""
        if successes is None:
            return self
        hits = sum(self.ways[self.place_of(successes)])
        return Weights(0, [sum(self.ways) - hits, hits]).trimmed()


def to_chances(low: int, ways: Sequence[int], total: int) -> Chances:
    return {outcome: chance for outcome, count in enumerate(ways, low) if (chance := count / total)}


def pack_words(ways: Sequence[int]) -> int:
    return int.from_bytes(struct.pack(f"<{len(ways)}Q", *ways), "little")


def unpack(packed: int, width: int) -> Sequence[int]:
    """The slots of `width` bytes, from the lowest to the last that is not zero."""
    slots = -(-packed.bit_length() // (8 * width))
    data = packed.to_bytes(slots * width, "little")
    if width == WORD:
        return struct.unpack(f"<{slots}Q", data)
    return [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]


def product_work(bits: float, other_bits: float = 0) -> float:
    """The work of multiplying integers of these sizes. With one size, of a single pass over an integer."""
    short, long = sorted((bits / _DIGIT_BITS + 1, other_bits / _DIGIT_BITS + 1))
    if short > _KARATSUBA_DIGITS:
        short = _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585
    return 1 + (short + 1) * long / _DIGIT_PRODUCTS_PER_WORK
