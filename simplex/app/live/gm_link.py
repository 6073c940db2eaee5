"""The GM's link: it shares what the GM does, and says what the players do."""

from contextlib import suppress
from functools import lru_cache

from simplex.app import tags as h
from simplex.app.actions import opens
from simplex.app.kit.controls import icon_button
from simplex.app.kit.layout import banner
from simplex.app.kit.results import loudest, with_landing
from simplex.app.kit.rolls import steps
from simplex.app.live import showing
from simplex.app.live.link import Link, mention
from simplex.app.party.answers import answers_button, on_phones, open_ask
from simplex.app.play.presenting import with_waiting_roll
from simplex.app.play.seating import tables_under_way
from simplex.app.records.packs import pack_to_send
from simplex.app.state import State
from simplex.content.pack import Pack
from simplex.core.reports import RollLine
from simplex.errors import SimplexError
from simplex.live.endpoint import News
from simplex.live.host import Host
from simplex.live.messages import LONGEST_FROM_A_PLAYER, MOST_PACKS, Line
from simplex.live.servers import Servers
from simplex.saves.packs import PACK, for_players, pack_file
from simplex.table.roll import Roll
from simplex.table.scenes.asks import ask_title, yet_to_answer
from simplex.table.scenes.progress import Ask
from simplex.table.state import Table


@lru_cache(maxsize=MOST_PACKS)
def _pack_file(pack: Pack) -> str:
    return pack_file(for_players(pack))


def _named_rolls(line: Line) -> list[RollLine]:
    """The line's rolls, with the roller's name on the first, since any player may have just rolled."""
    first, *rest = line.rolls
    return [first._replace(name=first.name or line.name), *rest]


class GmLink(Link[Host]):
    longest = LONGEST_FROM_A_PLAYER

    def __init__(self, state: State, servers: Servers) -> None:
        super().__init__(state, servers)
        self.endpoint = Host(state.records.store, state.device.version, state.dice, self.send, state.now)
        self._rolled = 0
        self._waiting: tuple[Roll, ...] = ()
        self._moment: tuple[object, ...] = ()

    def on_connection(self, what: str, phone: str) -> None:
        if what == "ready":
            self.endpoint.change(invitation=self.endpoint.record.invitation.but(gm=phone))

    def is_in_its_campaign(self, state: State) -> bool:
        return not showing.other_campaign(state, self.endpoint)

    @property
    def seats(self) -> set[str]:
        """A member keeps the seat of a deleted hero, in case it is brought back, but cannot play it."""
        return {each.seat for each in self.endpoint.record.members if self.endpoint.name_of(each)}

    @property
    def rolls_in_secret(self) -> bool:
        return not self.over and self.endpoint.record.in_secret

    @property
    def asking(self) -> Table | None:
        tables = () if self.over else self.endpoint.asking(self.endpoint.fight)
        return next((each for each in tables if each.ask and each.ask.shared), None)

    def shares(self, table: Table) -> bool:
        return not self.over and self.endpoint.shares(table)

    def ask_players(self, state: State, table: Table, ask: Ask) -> State | None:
        return open_ask(state, table, ask) if on_phones(state, table) & set(ask.who) else None

    def _close_with_its_campaign(self) -> None:
        """What the campaign held has moved Home, among things that are not for these players."""
        self.endpoint.close()
        self.endpoint.news.append(News("The live table is closed, since its campaign has been removed."))
        self.stop()

    def _follow(self, state: State) -> None:
        """Players see the fight and the scene that the GM last had on screen, or else any fight under way."""
        open_now = showing.table_on_screen(state, self.endpoint)
        tables = [open_now] if open_now else [] if self.endpoint.record.fight else tables_under_way(state)
        for table in [each for each in tables if each.round and not each.scene][:1]:
            self.endpoint.change(fight=table.id)
        if open_now and open_now.round and open_now.scene:
            self.endpoint.change(scene=open_now.id)

    def exchange(self, state: State, name: str) -> State:
        host = self.endpoint
        ours = state._replace(records=state.records._replace(within=host.record.campaign))
        if host.record.campaign and not ours.records.campaign:
            self._close_with_its_campaign()
            return state
        played = state.played if state.played and self.is_in_its_campaign(state) else ()
        at_this_table = [each for each in played if not host.is_elsewhere(each.after.id)]
        if name == "shell_actions.undo_or_redo":
            host.reversed_a_step()
        self._follow(ours)
        host.dice = state.dice
        for each in at_this_table:
            host.played(each.before, each.after, each.events)
        if not host.record.in_secret:
            host.announce(self.dice_lines(state, "The GM"))
        fight = host.fight
        if name == "shell_actions.undo_or_redo" and fight and self._moment and fight.log != self._moment[0]:
            host.announce([Line(text="The GM has changed the last step.")])
        packs = list(ours.records.all(PACK).values())[:MOST_PACKS]
        host.share_setting(tuple(_pack_file(pack_to_send(ours, each)) for each in packs))
        host.publish()

        moment, self._moment = self._moment, (fight and fight.log, fight and fight.current)
        if fight and fight.current and moment[1:] != (fight.current,) and state.route == ("fights", fight.id):
            state = state.request("reveal", f"turn-{fight.current.group}")
        waited, self._waiting = self._waiting, fight.pending if fight else ()
        if fight and fight.pending not in ((), waited) and name == "live.link.catch_up":  # a player's roll
            with suppress(SimplexError):  # a sheet has changed under it, and the dock says so
                state = with_waiting_roll(state, fight, goes_on=bool(waited))
        return self._with_players_roll(state, fight, log_has_grown=moment[:1] != (fight and fight.log,))

    def _with_players_roll(self, state: State, fight: Table | None, *, log_has_grown: bool) -> State:
        """Shows a player's new roll, unless the GM is looking at the fight's log, which has it."""
        host = self.endpoint
        seen, self._rolled = self._rolled, host.rolled.number
        in_view = fight and state.route == ("fights", fight.id) and log_has_grown
        if host.rolled.by and host.rolled.number != seen and not in_view:
            scene = state.route == ("fights", host.record.scene)
            if scene or (state.dialog and self.asking):  # the roll is on screen, so it lands there
                rolls = [roll for each in host.rolled.lines for roll in _named_rolls(each)]
                state = with_landing(state, rolls, loudest(each.tone for each in host.rolled.lines))
                state = state._replace(tray=lambda later: steps(later, rolls)) if scene else state
                return state.request("say", host.rolled.lines[-1].text)
            return mention(state, host.rolled.lines[-1].text)
        return state

    def banner(self, state: State) -> h.Node:
        table = self.asking if self.is_in_its_campaign(state) else None
        if not (table and table.ask):
            return None
        left = len(yet_to_answer(table))
        progress = f"{left} still to roll" if left else "all have rolled"
        return banner([h.b[ask_title(table, table.ask)], f": {progress}"], answers_button(table))

    def tool(self, state: State) -> h.Node:
        if state.route[0] == "table" or self.over:
            return None
        secret = self.endpoint.record.in_secret
        label = "Live table: rolling in secret" if secret else "Live table: what players see"
        return icon_button("eye-off" if secret else "radio", label, opens(showing.dialog), ".on-air")
