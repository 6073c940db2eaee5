"""Showing the result of commands. The tray, the notice and speech all come from the same lines."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from simplex.app import tags as h
from simplex.app.glossary import roll_words_button
from simplex.app.kit.landing import verdict_delay
from simplex.app.kit.layout import hint
from simplex.app.kit.results import loudest, with_landing
from simplex.app.kit.rolls import spoken, steps
from simplex.app.play.seating import Place
from simplex.app.state import State
from simplex.app.tags import html
from simplex.core.records import per_record
from simplex.core.registry import game_named
from simplex.core.reports import RollLine
from simplex.table.attacks import ApplyAttack, CancelAttack
from simplex.table.command import Command
from simplex.table.events import TURN_END, Event
from simplex.table.play import TakeOffer, pending_outcomes
from simplex.table.presenter import Line, lines_of
from simplex.table.state import Table

# What happens when no dice were rolled: any dialog stays open, or it closes, or it closes and a notice says
# what changed. A notice is for a change that is not in plain view.
Show = Literal["stay", "close", "notice"]

NOTHING_CHANGED = "Nothing changed."
_MOST_SAID = 8
_MOST_IN_A_NOTICE = 3
_LONGEST_LABEL = 90


class Played(NamedTuple):
    """Commands and their result. On a player's phone, the result is filled in when the GM answers."""

    place: Place
    commands: tuple[Command, ...]
    show: Show
    then: "Then | None"
    before: Table
    after: Table
    events: tuple[Event, ...] = ()
    lines: tuple[Line, ...] = ()


Then = Callable[[State, Played], State]  # what a screen does once the result has been shown


@per_record
def pending_verdicts(table: Table) -> list[Line]:
    """The verdicts of the rolls that wait to be applied. One tap needs them three times."""
    return [line for each in pending_outcomes(table) for line in lines_of(each.events) if line.verdict]


def _read_aloud(lines: Iterable[Line]) -> str:
    return " ".join(spoken(each.rolls, each.verdict) if each.rolls else each.text for each in lines)


def undo_label(played: Played) -> str:
    first, lines = played.commands[0], played.lines
    about_someone = first.who and lines and len(lines[0].text) <= _LONGEST_LABEL
    return lines[0].text.removesuffix(".") if about_someone else first.label


def named_rolls(table: Table, line: Line, obvious: str = "") -> list[RollLine]:
    """Names each roll whose roller differs from the last one's. The fighter `obvious` needs no name."""
    named, last = [], obvious
    for roll in line.rolls:
        who = roll.by or line.who
        fighter = table.fighters.get(who) if who != last else None
        named.append(roll._replace(name=roll.name or fighter.name) if fighter else roll)
        last = who
    return named


def present(state: State, *played: Played, offers: Callable[[State], h.Node] = lambda _: None) -> State:
    """Shows what happened, and reads it aloud. Several results come from a party at separate tables."""
    first, lines = played[0], [line for each in played for line in each.lines]
    if first.place.fight:
        state = state._replace(tray=None)
    state, news = _table_news(state, first)
    fresh = [(each, line) for each in played for line in each.lines if _has_unseen_dice(each, line)]
    if fresh:
        alone = len(played) == 1 and not first.place.fight
        obvious = first.commands[0].who if alone else ""
        rolls = [roll for each, line in fresh for roll in named_rolls(each.after, line, obvious)]
        remarks = [_remark(line) for line in lines if not (line.rolls and first.before.pending)]
        words = roll_words_button(first.after.game)
        state = state._replace(
            dialog=None, tray=lambda later: [_tray(later, rolls, remarks, offers(later)), words]
        )
        tone = loudest(line.tone if line.verdict else line.rolls[-1].tone for _, line in fresh)
        state = with_landing(state, rolls, tone, goes_on=isinstance(first.commands[0], TakeOffer))
        named = (
            line._replace(rolls=tuple(named_rolls(each.after, line, obvious)))
            for each in played
            for line in each.lines
        )
        state = state.request("say", " ".join([_read_aloud(named), *news]))
    elif all(map(_changed_nothing, played)):
        state = state if first.show == "stay" else state.closed()
        state = state.notify(" ".join([*(line.text for line in lines if len(lines) == 1), NOTHING_CHANGED]))
    elif first.show == "notice":
        state = _with_notice(state.closed(), lines)
    else:
        state = state if first.show == "stay" else state.closed()
        if said := [*(line.text for line in lines[:_MOST_SAID]), *news]:
            state = state.request("say", " ".join(said))
    return first.then(state, first) if first.then else state


def _tray(state: State, rolls: Sequence[RollLine], remarks: Sequence[h.Node], offers: h.Node) -> h.Node:
    more = html([remarks, offers])
    return [steps(state, rolls), more and h.div(".follows.with-verdict", verdict_delay(state))[more]]


def _has_unseen_dice(played: Played, line: Line) -> bool:
    """The dice of a roll that waited to be applied were on screen while it waited."""
    return bool(line.rolls) and (line.kind == TURN_END or not isinstance(played.commands[0], ApplyAttack))


def _changed_nothing(played: Played) -> bool:
    before, after = played.before, played.after
    same = after.but(log=before.log, last=before.last) == before
    return same and not any(line.rolls for line in played.lines)


def _remark(line: Line) -> h.Node:
    """The line's text if it has no dice, or else any verdict that its last roll does not show."""
    if not line.rolls:
        return hint(line.text)
    adds = line.verdict not in ("", line.rolls[-1].verdict)
    return adds and h.p(class_=["verdict", line.tone])[line.verdict]


def _with_notice(state: State, lines: Sequence[Line]) -> State:
    text = " ".join(line.text for line in lines)
    if len(lines) <= _MOST_IN_A_NOTICE:
        return state.notify(text or "Done")
    remarks = h.ul(".remarks")[[h.li[line.text] for line in lines]]
    return state._replace(tray=lambda _: remarks).request("say", text)


def with_waiting_roll(state: State, table: Table, *, goes_on: bool) -> State:
    """Lands the dice of the roll that waits to be applied."""
    lines = pending_verdicts(table)
    rolls, tone = (roll for each in lines for roll in each.rolls), loudest(each.tone for each in lines)
    return with_landing(state, rolls, tone, goes_on=goes_on)


def with_joker_sound(state: State, table: Table) -> State:
    """Plays a sound if anyone was dealt a Joker."""
    jokers = game_named(table.game).card_conditions
    return (
        state.request("signal", "joker") if any(each.initiative in jokers for each in table.turns) else state
    )


def _table_news(state: State, played: Played) -> tuple[State, list[str]]:
    """Brings a new turn or round into view, and gives the sentences that announce it and any waiting roll."""
    before, after = played.before, played.after
    if after.viewer is not None:  # the live link announces these, whoever caused them
        return state, []
    news = []
    state = with_joker_sound(state, after) if after.round != before.round else state
    if after.scene:
        state = state.request("reveal", "parts", "start") if after.round != before.round else state
    elif after.current and after.current != before.current:
        state = state.request("reveal", f"turn-{after.current.group}")
        news.append(f"{after.group_name(after.current.group)}’s turn.")
    if after.pending and after.pending != before.pending:
        news.append(_read_aloud(pending_verdicts(after)))
        goes_on = bool(before.pending) and not isinstance(played.commands[0], CancelAttack)
        state = with_waiting_roll(state, after, goes_on=goes_on)
    return state, news
