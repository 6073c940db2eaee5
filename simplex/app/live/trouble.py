"""What to try when phones cannot play together."""

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.keeping import update
from simplex.app.kit.controls import button
from simplex.app.kit.layout import banner
from simplex.app.state import State

CURE = "Put all phones on one Wi-Fi or hotspot. Failing that, pass sheets by QR code, from each sheet’s menu."


def no_relay() -> h.Node:
    return h.div(role="alert")[
        banner(f"No relay answers, so phones cannot meet. Check the internet connection. {CURE}", bad=True)
    ]


@action
def look_for_update(state: State) -> State:
    return state.request("find_update")


def other_version(state: State, whose: str) -> h.Node:
    offer = button("Update", tap(update if state.device.update_ready else look_for_update))
    text = f"{whose} runs another version of Simplex. Update both to play together."
    return h.div(role="alert")[banner(text, offer, bad=True)]
