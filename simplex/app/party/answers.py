"""The GM's side of an ask: opening it, watching the answers come in, and rolling for anyone."""

from collections.abc import Sequence
from typing import Any

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, opens, tap, with_dialog
from simplex.app.kit.controls import button, done
from simplex.app.kit.landing import Landing, slide_class, timing_of, verdict_delay
from simplex.app.kit.layout import growing_list, hint, label
from simplex.app.kit.rolls import step
from simplex.app.play.commands import play
from simplex.app.play.seating import Place, place_of, seat_at, table_of
from simplex.app.records.characters import load
from simplex.app.state import Dialog, State
from simplex.core.formatting import dotted
from simplex.core.records import Keyed
from simplex.saves.campaigns import HOME
from simplex.saves.fights import ASK_ELSEWHERE_ID, ASK_ID, ASK_TABLE, kind_of
from simplex.table.command import Command, read_command, write_command
from simplex.table.presenter import lines_of
from simplex.table.roster import team_of
from simplex.table.scenes import asks
from simplex.table.scenes.answers import Answered, GiveAnswer, answers_of
from simplex.table.scenes.progress import Ask
from simplex.table.state import Fighter, Table, Turn

_IN_VIEW = 5  # answers that fill a phone's screen


def on_phones(state: State, table: Table) -> set[str]:
    """The fighters whose players can answer for themselves."""
    seats = state.live.seats if state.live and state.live.shares(table) else ()
    return {who for id, each in table.fighters.items() if each.sheet in seats for who in team_of(table, id)}


def answer_with(state: State, roll: Command) -> GiveAnswer:
    return GiveAnswer(who=roll.who, roll=roll, secret=bool(state.live and state.live.rolls_in_secret))


def _is_away_from_live_table(state: State) -> bool:
    return bool(state.live and not state.live.is_in_its_campaign(state))


def _own_table(state: State, addresses: Sequence[str]) -> Table:
    heroes = {f"f{at}": load(state, each) for at, each in enumerate(addresses, 1)}
    fighters = {
        id: Fighter(id=id, name=each.title, side="heroes", group=id, sheet=each.id, character=each)
        for id, each in heroes.items()
    }
    return Table(
        id=ASK_ELSEWHERE_ID if _is_away_from_live_table(state) else ASK_ID,
        game=heroes["f1"].game,
        origin=state.records.campaign.id if state.records.campaign else HOME,
        fighters=Keyed(fighters),
        turns=tuple([Turn(group=id) for id in fighters]),
    )


def table_for(state: State, addresses: Sequence[str]) -> tuple[Table, list[str]]:
    """The fight or scene that these characters are all in, or else a table of their own, with their ids."""
    copies = [each for each in addresses if "." in each]
    place = place_of(*copies, *addresses)
    table, ids = seat_at(state, place)
    together = table.round and table.viewer is None and all(table.turn_of(table.group_of(e)) for e in ids)
    own = None if copies else _own_table(state, addresses)
    if own and (not together or len(on_phones(state, own)) > len(on_phones(state, table))):
        return own, list(own.fighters)
    by_address = dict(zip(place.addresses, ids, strict=True))
    return table, [by_address[each] for each in addresses]


def _play_and_list(state: State, id: str, *commands: Command) -> State:
    def listed(after: State, _: object) -> State:
        return with_dialog(after._replace(tray=None), answers_dialog, id)

    return play(state, Place(id), *commands, then=listed)


def _answers_for(state: State, table: Table, fighters: Sequence[str]) -> list[GiveAnswer]:
    return [answer_with(state, roll) for who in fighters if (roll := asks.asked_command(table, who))]


def open_ask(state: State, table: Table, ask: Ask) -> State:
    """Whoever has no phone at the table rolls at once. So does everyone, if the roll is the GM's secret."""
    if state.live and (earlier := state.live.asking) and not _is_away_from_live_table(state):
        state = play(state, Place(earlier.id), asks.EndAsk())
    if kind_of(table.id) is ASK_TABLE:
        state = state.put(ASK_TABLE, table.id, table)
    shared = bool(state.live and state.live.shares(table) and not state.live.rolls_in_secret)
    ask = ask.but(shared=shared)
    theirs = on_phones(state, table) if shared and ask.kind != "reaction" else set()
    opening = asks.OpenAsk(ask=ask)
    answers = _answers_for(state, opening.with_ask(table), [who for who in ask.who if who not in theirs])
    state = _play_and_list(state, table.id, opening, *answers).request("reveal", "everyone", "start")
    return state._replace(label=f"everyone’s {asks.ask_title(table, ask)}")


@action
def respond(state: State, id: str, commands: list[dict[str, Any]]) -> State:
    return _play_and_list(state, id, *map(read_command, commands))


def _responds(id: str, *commands: Command) -> Attributes:
    return tap(respond, id, [write_command(each) for each in commands])


@action
def end_ask(state: State, id: str) -> State:
    return play(state, Place(id), asks.EndAsk(), show="close")


def _answer_row(state: State, table: Table, answered: Answered) -> h.Node:
    name, lines = table.fighter(answered.who).name, lines_of(answered.events)
    rolls = [roll for each in lines for roll in each.rolls]
    shown = [each.verdict for each in rolls]
    said = [text for each in lines if (text := each.verdict or each.text) not in shown]
    offers = [
        button(
            [h.span(".unseen")[f"{name}: "], offer.label, h.small[offer.note]],
            _responds(table.id, change),
            ".offer",
        )
        for offer, change in answered.changes
    ]
    timings = [timing_of(state, each) for each in rolls]
    if rolls and table.ask and table.ask.kind == "trait":  # the dialog's title names the trait
        rolls[0] = rolls[0]._replace(name="", title=name)
    elif rolls:
        rolls[0] = rolls[0]._replace(name=name)
    is_landing = any(timings) or state.view(Landing).slides_in
    outcome = h.p(verdict_delay(state), class_="verdict with-verdict") if is_landing else h.p(".verdict")
    return [
        h.div(".steps")[map(step, rolls, timings)],
        [outcome[text] for text in said] if lines else label(name, "Has rolled"),
        offers,
    ]


def _waiting_row(state: State, table: Table, who: str) -> h.Node:
    name, move = table.fighter(who).name, asks.asked_roll(table, who)
    if move is None:
        return label(name, str(asks.why_unable(table, who)))
    where = "Asked on the player’s phone" if who in on_phones(state, table) else "Still to roll"
    rolls = _responds(table.id, answer_with(state, move.command))
    switched = table.fighter(who).switches
    on = [each.label for each in asks.switches_of(table, who) if each.value(switched) != each.usual]
    return h.div(".row.awaited")[
        label(name, dotted(where, *on)),
        button([h.span["Roll", h.span(".unseen")[f" for {name}"]], h.small[move.note]], rolls, ".reward"),
    ]


@action
def answers_dialog(state: State, id: str) -> Dialog:
    table = table_of(state, id) if state.records.get(kind_of(id), id) else None
    if not table or not table.ask:
        return Dialog("Everyone roll", hint("Nobody is asked for a roll now."), done())
    answered = {each.who: each for each in answers_of(table) if not each.answer.scene}
    shown, more = growing_list(state, "answers", asks.asked_fighters(table), _IN_VIEW)
    rows = [
        h.li[_answer_row(state, table, answered[who]) if who in answered else _waiting_row(state, table, who)]
        for who in shown
    ]
    rest = _answers_for(state, table, asks.yet_to_answer(table))
    footer = [
        len(rest) > 1 and button("Roll for the rest", _responds(id, *rest)),
        button("Call it off" if rest else "Done", tap(end_ask, id), "" if rest else ".primary")
        if table.ask.shared
        else done(),
    ]
    listed = h.div("#everyone.felt")[h.ul(class_=["everyone", slide_class(state)])[rows]]
    return Dialog(asks.ask_title(table, table.ask), [listed, more], footer)


def answers_button(table: Table) -> h.Node:
    return button("Answers", opens(answers_dialog, table.id))
