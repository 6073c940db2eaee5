"""The one place where events become words, for the tray, the log, speech, Undo and a live table."""

from collections.abc import Iterable
from typing import NamedTuple

from simplex.core.reports import RollLine, RollReport, Tone
from simplex.core.statements import Named, Open, Statement
from simplex.dice.source import FaceNeededError, Purpose
from simplex.table.events import LONGEST_LINE, MOST_LOG, Event, LogLine

_LOG_KEPT = MOST_LOG * 3 // 4  # cutting in batches keeps each undo step small


class Line(NamedTuple):
    """An event in words."""

    kind: str
    sentence: Named  # it names whom it is about
    who: str = ""
    rolls: tuple[RollLine, ...] = ()
    verdict: str = ""  # what came of the rolls, in a word or two
    tone: Tone = "plain"
    target: str = ""

    @property
    def text(self) -> str:
        """The sentence is worded only when asked for, since most screens show the rolls in its place."""
        return str(self.sentence)


def _sentence_of(event: Event) -> Statement:
    totals = [Statement("total", title=each.title, total=Open(each.result.total)) for each in event.rolls]
    return event.what.plus(verdict=event.verdict, totals=tuple(totals))


def _roll_line(roll: RollReport, event: Event) -> RollLine:
    title, dice, result, verdict, tone, against, against_name, by, _ = roll
    id, name = by if by and by.id != event.who else (event.who, "")
    if event.target and event.target == event.who:  # one of several targets, whose rolls would read alike
        name = str(event.what.values["target"])
    return RollLine(str(title), dice, result, str(verdict or ""), tone, against, against_name, id, name)


def prompt_for(purpose: Purpose) -> str:
    """What a player who throws real dice is asked for."""
    roll, die, shot, _, name, _ = purpose
    kinds = {"wild": die == "wild", "confirming": die == "confirming", "fate": die == "fate"}
    return str(Statement("die_wanted", name=name, roll=roll, shot=shot or None, **kinds))


class DiceRequest(NamedTuple):
    """The real dice that are to be thrown next."""

    title: str
    dice: tuple[tuple[int, str], ...]  # each die's sides, and its kind as in `Purpose.die`
    again: str = ""  # why the first is thrown once more


def dice_request(needed: FaceNeededError) -> DiceRequest:
    dice = tuple([(sides, purpose.die) for sides, purpose in needed.together])
    first = needed.purpose._replace(shot=0) if len(dice) > 1 else needed.purpose
    return DiceRequest(prompt_for(first)[:LONGEST_LINE], dice, needed.again)


def line_of(event: Event) -> Line:
    rolls = tuple([_roll_line(each, event) for each in event.rolls])
    verdict = str(event.verdict or "")
    return Line(event.kind, _sentence_of(event), event.who, rolls, verdict, event.tone, event.target)


def lines_of(events: Iterable[Event]) -> tuple[Line, ...]:
    return tuple([line_of(each) for each in events])


def append_to_log(log: tuple[LogLine, ...], events: Iterable[Event]) -> tuple[LogLine, ...]:
    log += tuple([LogLine(each.kind, str(_sentence_of(each))[:LONGEST_LINE], each.who) for each in events])
    return log if len(log) <= MOST_LOG else log[-_LOG_KEPT:]
