"""A die as it lies on the table."""

from typing import Literal, NamedTuple

Mark = Literal["", "critical", "fumble", "success", "rerolled"]


class Die(NamedTuple):
    sides: int
    faces: tuple[int, ...]  # more than one when it aced
    kept: bool = True
    wild: bool = False
    mark: Mark = ""
    fate: bool = False  # faces are -1, 0 or 1

    @property
    def total(self) -> int:
        return sum(self.faces)
