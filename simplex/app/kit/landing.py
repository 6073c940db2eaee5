"""When each die, total and verdict of a new roll appears.

The page always holds the whole result. These times only become delays in the stylesheet, which apply while
`static/landing.js` marks the page as landing.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from simplex.app.actions import Attributes
from simplex.app.state import State
from simplex.core.reports import RollLine, Tone
from simplex.dice.die import Die

# All in milliseconds. The first two are the lengths of animations in the stylesheet.
FALL = 300
STAMP = 160
_SCATTER = 40  # from the first die of a throw to its last
_ACE = 480
_TO_VERDICT = 20
_TO_NEXT_THROW = 320
_VOLLEY = 72  # from the first throw to the last, where many are made at once
_SOUNDS_APART = 60
LONGEST = 3000

_MOST_IN_TURN = 3  # more throws than this are a volley
_MOST_MOVING = 20  # faces or totals; more would make a phone stutter

Throw = tuple[str, tuple[Die, ...]]  # a roll's title and its dice


class Timing(NamedTuple):
    start: int
    faces: tuple[tuple[int, ...], ...]  # when each face of each die starts to fall
    total: int

    @property
    def aces(self) -> list[int]:
        """When a die that shows its highest face is picked up again, in order."""
        return sorted(at for die in self.faces for at in die[1:])

    @property
    def is_later(self) -> bool:
        """Whether the throw waits for an earlier one. The throws of a volley start almost together."""
        return self.start > _VOLLEY


class Landing(NamedTuple):
    """The animation of the newest roll."""

    throws: frozenset[Throw] = frozenset()
    timings: Mapping[Throw, Timing] = MappingProxyType({})  # of the throws that had not been seen
    verdict: int = 0
    slides_in: bool = False  # as a whole, so no throw has a timing


def _count_faces(throws: Sequence[Throw]) -> int:
    return sum(len(each.faces) for _, dice in throws for each in dice)


def _is_large_volley(throws: Sequence[Throw]) -> bool:
    """Each throw's total would move too, so it counts with the faces."""
    return len(throws) > _MOST_IN_TURN and _count_faces(throws) + len(throws) > _MOST_MOVING


def _timing(dice: Sequence[Die], start: int) -> Timing:
    """All the dice fall together, and then each ace rolls on in its turn."""
    faces = [[start + _SCATTER * at // max(1, len(dice) - 1)] for at in range(len(dice))]
    last = max((each[0] for each in faces), default=start)
    for depth in range(1, max((len(each.faces) for each in dice), default=0)):
        for each, times in zip(dice, faces, strict=True):
            if depth < len(each.faces):
                last += _ACE
                times.append(last)
    return Timing(start, tuple(map(tuple, faces)), last + FALL)


def _timings(throws: Sequence[Throw]) -> dict[Throw, Timing]:
    """Throws that are alike share one timing."""
    timings, start, still = {}, 0, _count_faces(throws) > _MOST_MOVING
    for throw in dict.fromkeys(throws):
        timings[throw] = timing = _timing(() if still else throw[1], start)
        start = (
            start + _VOLLEY // len(throws) if len(throws) > _MOST_IN_TURN else timing.total + _TO_NEXT_THROW
        )
    latest = max(each.total for each in timings.values())
    room = LONGEST - STAMP - _TO_VERDICT
    if latest <= room:
        return timings

    def hurried(at: int) -> int:
        return at * (room - FALL) // (latest - FALL)

    return {
        throw: Timing(
            hurried(start), tuple(tuple(map(hurried, die)) for die in faces), hurried(total - FALL) + FALL
        )
        for throw, (start, faces, total) in timings.items()
    }


def _sounds(timings: Sequence[Timing], verdict: int, tone: Tone) -> list[tuple[int, str]]:
    falls = sorted({at for each in timings for at in (each.start, *each.aces)})
    apart = [at for before, at in pairwise([-FALL, *falls]) if at - before >= _SOUNDS_APART]
    aces = sorted(at for each in timings for at in each.aces)
    return [*((at, "dice") for at in apart), *((at - STAMP, "ace") for at in aces), (verdict, tone)]


def start_landing(
    state: State, throws: Sequence[Throw], tone: Tone, *, goes_on: bool = False, may_slide: bool = False
) -> State:
    """Starts the animation. If a roll `goes_on`, as after a Benny, the dice that were seen lie still.

    With `may_slide`, a volley that has too much to move slides in as a whole. See `slide_class`.
    """
    seen, every = state.view(Landing).throws, frozenset(throws)
    fresh = [each for each in throws if each not in seen or not (goes_on or seen < every)]
    if not fresh:
        return state
    if may_slide and len(fresh) == len(throws) and _is_large_volley(throws):
        landing = Landing(every, verdict=FALL + _TO_VERDICT, slides_in=True)
        sounds = [(0, "dice"), (landing.verdict, tone)]
    else:
        timings = _timings(fresh)
        landing = Landing(every, timings, max(each.total for each in timings.values()) + _TO_VERDICT)
        sounds = _sounds([*timings.values()], landing.verdict, tone)
    return state.rolled().showing(landing).request("land", sounds)


def timing_of(state: State, roll: RollLine) -> Timing | None:
    """None unless this roll has a landing of its own."""
    return state.view(Landing).timings.get((roll.title, roll.dice))


def slide_class(state: State) -> dict[str, bool]:
    """The class for an element that holds several rolls, which may land as one."""
    return {"slides-in": state.view(Landing).slides_in}


def delay(time: int | None) -> Attributes:
    return {} if time is None else {"style": f"--at:{time}ms"}


def verdict_delay(state: State) -> Attributes:
    """Delays an element of the class `with-verdict`, which would give the result away if shown sooner."""
    return delay(state.view(Landing).verdict)
