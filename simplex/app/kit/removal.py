"""The question before something goes that Undo may not bring back."""

from simplex.app import tags as h
from simplex.app.actions import Attributes, close_dialog, tap
from simplex.app.kit.controls import button
from simplex.app.state import Dialog


def removal(
    title: str, what_goes: str, removes: Attributes, saves: Attributes | None = None, verb: str = "Remove"
) -> Dialog:
    body = [h.p[what_goes], saves and button("Save it as a file first", saves, "", "download")]
    return Dialog(title, body, [button("Keep it", tap(close_dialog)), button(verb, removes, ".danger")])
