"""A player's link: her taps in the fight go to the GM's phone, and what comes back is shown."""

from collections.abc import Callable

from simplex.app import real_dice
from simplex.app import tags as h
from simplex.app.actions import name_of_action
from simplex.app.kit.controls import button
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import banner
from simplex.app.kit.results import Result, at_whom, loudest, results_view, with_landing
from simplex.app.kit.rolls import spoken
from simplex.app.live import asked, disagreement, gains
from simplex.app.live.link import PATIENCE, TABLE, Link, guest_of, mention, throw
from simplex.app.play.commands import sends
from simplex.app.play.presenting import Played, present, with_joker_sound
from simplex.app.play.seating import table_of
from simplex.app.sharing import pack_preview
from simplex.app.state import Notice, State
from simplex.errors import SimplexError
from simplex.live.guest import Guest
from simplex.live.messages import LONGEST_FROM_THE_GM, Lines, Play, Reply, Trade, View
from simplex.live.secrecy import lines_about_heroes
from simplex.live.servers import Servers
from simplex.live.trading import HERS, OTHERS
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT, SHARED_FIGHT
from simplex.saves.stash_and_deck import HEAPS
from simplex.table.actions import Action
from simplex.table.attacks import RollAttack
from simplex.table.command import Command, write_command
from simplex.table.performing import Perform, RollAction
from simplex.table.presenter import Line
from simplex.table.roster import is_players_turn
from simplex.table.scenes.answers import ChangeAnswer, GiveAnswer
from simplex.table.scenes.asks import SetSwitch
from simplex.table.scenes.rules import total_awarded
from simplex.table.trade.goods import STASH_HEAP


def is_her_turn(state: State) -> bool:
    table, view = state.records.get(FIGHT, SHARED_FIGHT), guest_of(state).view
    return bool(table and view and table.viewer and not view.busy and is_players_turn(table, table.viewer))


def offer_buttons(state: State) -> list[h.Node]:
    guest = guest_of(state)
    offers = guest.view.offers if guest.view and guest.status == "connected" else ()
    return [
        button([each.label, h.small[each.note]], sends(SHARED_FIGHT, each.command), ".offer")
        for each in offers
    ]


def rolls_view(state: State, lines: Lines, offers: h.Node = None) -> h.Node:
    results = [
        Result(each.name, each.rolls, each.verdict or ("" if each.rolls else each.text), each.tone)
        for each in lines
    ]
    rollers = [*dict.fromkeys(each.name for each in lines if each.name != each.target)]
    targets = [*dict.fromkeys(each.target for each in lines if each.target)]
    who = "".join(rollers) if len(rollers) < 2 else f"{len(lines)} {'attacks' if targets else 'rolls'}"
    whom = "".join(targets) if len(targets) < 2 else f"{len(targets)} targets"
    return results_view(state, at_whom(who, whom) if who else whom, results, offers)


def _with_dice_landing(state: State, lines: Lines, *, goes_on: bool = False) -> State:
    rolls = (roll for each in lines for roll in each.rolls)
    return with_landing(state, rolls, loudest(each.tone for each in lines), goes_on=goes_on)


def _spoken(lines: Lines) -> str:
    return " ".join(spoken(each.rolls, each.verdict) for each in lines)


def _waiting_to_apply(given: Command, in_stages: bool) -> Command:
    """Makes an action wait to be applied, as in the tracker. On a lone sheet it would land at once."""
    inner = given.action if isinstance(given, Perform) else given
    given = RollAction(who=given.who, action=inner) if isinstance(inner, Action) else given
    return given.but(in_stages=in_stages) if isinstance(given, RollAction | RollAttack) else given


def _with_news(state: State, before: View, view: View) -> State:
    """Calls her to a roll that is newly asked of her, and tells her what someone else has given her hero."""
    by_others = view.seat == before.seat and view.answer == before.answer
    if by_others and view.sheet and before.sheet and view.sheet != before.sheet:
        gains_text = view.sheet.game == before.sheet.game and gains.gains_text(before.sheet, view.sheet)
        state = mention(state, gains_text).request("buzz") if gains_text else state
    prompt, earlier = asked.open_prompt(view), asked.open_prompt(before)
    if prompt and (not earlier or (by_others and prompt.revision != earlier.revision)):
        state = state._replace(tray=None) if state.route == ("table",) else state
        return state.request("buzz").request("say", f"{prompt.title}. {prompt.moves[0].label}.")
    return state


class PlayerLink(Link[Guest]):
    longest = LONGEST_FROM_THE_GM

    def __init__(self, state: State, servers: Servers) -> None:
        super().__init__(state, servers)
        self.endpoint = Guest(state.records.store, state.device.version, self.send, state.now)
        self._shown = View()
        self._called_on: tuple[object, ...] = ()
        self._turn, self._round = "", 0
        self._sent: Played | None = None  # what she last handed to the GM's table
        self._offered: set[str] = set()  # the settings that she has been asked about

    @property
    def is_cut_off(self) -> bool:
        return self.endpoint.status == "seeking" and self.now - self.endpoint.heard >= PATIENCE

    def _on_screen(self) -> object:
        return super()._on_screen(), self.is_cut_off

    def is_in_its_campaign(self, state: State) -> bool:
        return self.endpoint.record.sheet in state.records.ids(CHARACTER.name)

    def on_connection(self, what: str, phone: str) -> None:
        if phone == self.endpoint.record.invitation.gm:
            self.endpoint.call()

    @property
    def own_hero(self) -> str | None:
        return self.endpoint.record.sheet if self.endpoint.status == "connected" else None

    def check(self, state: State) -> None:
        own = self.endpoint.sheet if self.endpoint.status == "connected" and state.records.edits else None
        now = own and state.records.get(CHARACTER, own.id)
        if own and now and now.game == own.game and total_awarded(now) > total_awarded(own):
            raise SimplexError("At a live table, the GM awards experience and advances.")

    def recipients(self, holder: str) -> dict[str, str]:
        guest = self.endpoint
        if (
            guest.status != "connected"
            or not (guest.view and guest.view.seat)
            or holder != guest.record.sheet
        ):
            return {}
        return dict(guest.view.trading.companions) | {STASH_HEAP: HEAPS[STASH_HEAP]}

    def give(self, to: str, command: Callable[..., Command]) -> None:
        self.endpoint.trade(to, command(HERS, OTHERS))

    def exchange(self, state: State, name: str) -> State:
        guest = self.endpoint
        if state.route[:2] == ("fights", SHARED_FIGHT):  # as her sheet links to its fight
            state = state.at(TABLE)
        for played in state.played:
            if played.before.viewer is None:
                guest.announce(lines_about_heroes({guest.record.sheet}, played.after, played.events))
            else:
                commands = [_waiting_to_apply(each, not state.real_dice) for each in played.commands]
                guest.play(commands, () if state.real_dice else None)
                self._sent = played
        if sheet := guest.sheet:
            guest.announce(self.dice_lines(state, sheet.title))
        guest.publish()
        if guest.view and guest.view is not self._shown:
            state = _with_news(self._show_view(state, self._shown, guest.view), self._shown, guest.view)
            self._shown = guest.view
        while guest.answered:
            state = self._show_reply(state, *guest.answered.pop(0))
        return self._with_setting(state)

    def _show_view(self, state: State, before: View, view: View) -> State:
        table, at_table = state.records.get(FIGHT, SHARED_FIGHT), state.route == ("table",)
        rolled = bool(before.serial) and view.rolled.number > before.rolled.number
        if rolled or view.pending not in ((), before.pending):
            # Between fights, her own roll stays until she closes it.
            if at_table and (table or not state.tray):
                lines = view.pending or view.rolled.lines
                state = _with_dice_landing(state, lines, goes_on=bool(before.pending))
                state = state._replace(tray=None).request("say", _spoken(lines))
            elif rolled and view.rolled.by != view.seat:
                state = mention(state, view.rolled.lines[-1].text)
        turn, self._turn = self._turn, table.current.group if table and table.current else ""
        if at_table and self._turn not in ("", turn):
            state = state.request("reveal", f"turn-{self._turn}")
        round, self._round = self._round, table.round if table else 0
        state = with_joker_sound(state, table) if table and at_table and round != self._round else state
        hers = is_her_turn(state)
        before_call, self._called_on = self._called_on, (table.round,) if table and hers else ()
        if self._called_on not in ((), before_call):
            return state.request("buzz").request("say", "Your turn.")
        return state.request("buzz") if view.offers and not (before.offers or hers) else state

    def _show_reply(self, state: State, request: Play, answer: Reply) -> State:
        view = self._shown
        if answer.refusal:
            return state._replace(notice=Notice(answer.refusal, bad=True))
        if answer.needs:
            commands = [write_command(each) for each in request.commands]
            return real_dice.ask_for_another(
                state, name_of_action(throw), (commands, request.revision), request.faces or (), answer.needs
            )
        if isinstance(request, Trade):
            return state.notify(" ".join(each.text for each in answer.lines))
        if isinstance(request.commands[0], GiveAnswer | ChangeAnswer | SetSwitch):
            return (
                state
                if state.route == ("table",) and not state.tray
                else _with_dice_landing(state.at(TABLE), answer.lines)
            )
        if view.pending:
            return (
                state.at(TABLE)
                if state.route == ("table",)
                else _with_dice_landing(state.at(TABLE), view.pending)
            )
        if (sent := self._sent) is None or not state.records.get(FIGHT, SHARED_FIGHT):
            return state
        lines = (Line("", each.text, "", each.rolls, each.verdict, each.tone) for each in answer.lines)
        after = table_of(state, SHARED_FIGHT)
        return present(state, sent._replace(after=after, lines=tuple(lines)), offers=offer_buttons)

    def _with_setting(self, state: State) -> State:
        """Offers the GM's setting a pack at a time, while she is on the table's screen with no dialog."""
        if not self.endpoint.record.seat or state.route != ("table",) or not self.is_in_its_campaign(state):
            return state
        for text in self.endpoint.setting.packs:
            if text not in self._offered and not state.dialog:
                self._offered.add(text)
                state = pack_preview.offer(
                    state, text, self.endpoint.setting.packs, self.endpoint.record.sheet
                )
        return state

    def tool(self, state: State) -> h.Node:
        if state.route[0] == "table":
            return None
        label = "Live table" if self.endpoint.status == "connected" else "Live table: not connected"
        styles = "icon-button on-air" if self.endpoint.status == "connected" else "icon-button on-air off"
        return h.a(class_=styles, href=TABLE, aria_label=label)[icon("radio")]

    def banner(self, state: State) -> h.Node:
        view = self.endpoint.view
        if self.endpoint.questions and not self.over:
            return disagreement.call_to_merge(self.endpoint)
        if state.route[0] == "table" or self.endpoint.status != "connected" or not view:
            return None
        if prompt := asked.open_prompt(view):
            return asked.call_to_roll(state, prompt)
        text = (
            "Your turn."
            if is_her_turn(state)
            else view.offers and view.pending and "You have a choice to make."
        )
        return bool(text) and banner(h.b[str(text)], h.a(".button", href=TABLE)["To the table"])
