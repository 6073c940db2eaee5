"""Opening, joining, taking up again and leaving a table, and the servers that it uses."""

from simplex.app.actions import action, on
from simplex.app.kit.controls import done
from simplex.app.kit.forms import AS_TYPED, field
from simplex.app.kit.layout import hint
from simplex.app.live.gm_link import GmLink
from simplex.app.live.link import TABLE
from simplex.app.live.player_link import PlayerLink
from simplex.app.sharing.exporting import with_code_library
from simplex.app.sharing.preview import scanning
from simplex.app.state import Dialog, State
from simplex.errors import SimplexError
from simplex.live.invitation import invitation_code, new_invitation, new_key, read_invitation
from simplex.live.records import HOSTING, HOSTING_ID, JOINED, JOINED_ID, AtTable, Hosting, Joined
from simplex.live.servers import Servers, read_servers, usual_servers
from simplex.saves.storage.keys import SETTINGS
from simplex.saves.storage.store import Kind

_OWN_SERVERS: Kind[Servers] = Kind(SETTINGS, lambda data: read_servers(str(data)), str, undoable=False)
_OWN_ID = "servers"
_HOURS_UNTIL_DORMANT = 12  # after that, a table is taken up again only when asked


def stored_table(state: State) -> AtTable | None:
    return state.records.get(HOSTING, HOSTING_ID) or state.records.get(JOINED, JOINED_ID)


def is_dormant(state: State, record: AtTable) -> bool:
    return state.now - record.used > _HOURS_UNTIL_DORMANT * 3600


def _servers_to_name(state: State) -> Servers:
    """The servers that this phone's invitations name. The usual servers are not named."""
    if state.device.servers:
        return read_servers(state.device.servers)
    return state.records.get(_OWN_SERVERS, _OWN_ID) or Servers()


def servers_for(state: State, invited_to: Servers | None = None) -> Servers:
    """The servers to connect to. A site that was built with its own servers uses no others."""
    named = _servers_to_name(state) if state.device.servers or invited_to is None else invited_to
    return named if named.relays else usual_servers(state.device.usual_relays)


@action
def set_servers(state: State, text: str) -> State:
    """An open table moves to them, and its players keep their seats when they scan its new invitation."""
    named, hosting = read_servers(text), state.records.get(HOSTING, HOSTING_ID)
    state = state.put(_OWN_SERVERS, _OWN_ID, named if named.relays else None)
    if not hosting or hosting.invitation.servers == named:
        return state
    state = _store_and_connect(state, hosting.but(invitation=hosting.invitation.but(servers=named)))
    return state.notify("The invitation has changed. Have each player scan it again.")


@action
def servers_dialog(state: State) -> Dialog:
    own = state.records.get(_OWN_SERVERS, _OWN_ID) or ""
    typed = on("change", set_servers) | AS_TYPED
    body = [
        field(state, "servers", "Addresses", str(own), typed, lines=3, placeholder="wss://relay.example"),
        hint(
            f"Leave it empty for {', '.join(usual_servers(state.device.usual_relays).hosts)}. "
            "Phones meet through Nostr relays. Across networks they may also need stun:HOST:PORT or "
            "turn:USER:PASSWORD@HOST:PORT. Your invitations carry these, with any password."
        ),
    ]
    return Dialog("Your own servers", body, done())


def _connect(state: State, record: AtTable) -> State:
    if state.live:
        state.live.stop()
    servers = servers_for(state, record.invitation.servers)
    link = GmLink(state, servers) if isinstance(record, Hosting) else PlayerLink(state, servers)
    state = state._replace(live=link).request("connect", link)
    return with_code_library(state) if isinstance(record, Hosting) else state


@action
def take_up(state: State) -> State:
    if (record := stored_table(state)) is None:
        raise SimplexError("That table has been closed.")
    return _connect(state, record)


@action
def wake(state: State) -> State:
    """At launch, reconnects to a table that was in use lately."""
    record = stored_table(state)
    return _connect(state, record) if record and not state.live and not is_dormant(state, record) else state


@action
def leave(state: State) -> State:
    if state.live:
        state.live.endpoint.close()
        state.live.stop()
    state = state.put(HOSTING, HOSTING_ID, None).put(JOINED, JOINED_ID, None)
    return state._replace(live=None).at(TABLE)


def _store_and_connect(state: State, record: AtTable) -> State:
    """The record is stored at once, since the link reads it from there."""
    record = record.but(used=int(state.now))
    kind, id = (HOSTING, HOSTING_ID) if isinstance(record, Hosting) else (JOINED, JOINED_ID)
    state.records.store.commit({**state.records.edits, kind.key(id): (kind, record)}, "")
    return _connect(state._replace(records=state.records._replace(edits={})), record)


@action
def open_table(state: State) -> State:
    hosting = Hosting(key=new_key(), invitation=new_invitation(_servers_to_name(state)))
    return _store_and_connect(leave(state), hosting)


@action
def join(state: State, code: str) -> State:
    invitation, joined = read_invitation(code), state.records.get(JOINED, JOINED_ID)
    if joined and joined.invitation.gm == invitation.gm:  # she keeps her seat, unless she was removed
        return _store_and_connect(state.at(TABLE), joined.but(invitation=invitation, admitted=False))
    return _store_and_connect(leave(state), Joined(key=new_key(), invitation=invitation))


@action
def read_code(state: State, text: str) -> State:
    return state.at(f"{TABLE}/{invitation_code(read_invitation(text))}")


@action
def read_pasted(state: State, form: dict[str, str]) -> State:
    return read_code(state, form["text"])


@action
def scan(state: State) -> State:
    return scanning(state, read_code)
