"""In the preview of a merge: the parts that both phones changed."""

from simplex.app import tags as h
from simplex.app.actions import Attributes, action, tap
from simplex.app.kit.controls import pressed, segmented
from simplex.app.kit.layout import hint, paged
from simplex.app.sharing import importing
from simplex.app.sharing.importing import Import
from simplex.app.sharing.planning import Planned
from simplex.app.state import State
from simplex.saves.merging.merge import Answer, Conflict, Merged

_WHOSE = {"ours": "This phone", "theirs": "The other phone", "both": "Both"}
_LONGEST = 240  # characters of a value
_A_PAGE = 8


@action
def settle(state: State, at: int, key: str, answer: Answer) -> State:
    held, record = state.view(Import), importing.record_at(state, at)
    record = record._replace(answers=tuple({**dict(record.answers), key: answer}.items()))
    return state.showing(held._replace(answered={**held.answered, at: record}))


def _settles(at: int, conflict: Conflict, answer: Answer) -> Attributes:
    return tap(settle, at, conflict.key, answer)


def _excerpt(text: str, common: int) -> str:
    """From a little before where the versions part."""
    start = max(0, common - _LONGEST // 4) if len(text) > _LONGEST else 0
    end = start + _LONGEST
    return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")


def _question(at: int, conflict: Conflict) -> h.Node:
    pairs = zip(conflict.choices["ours"], conflict.choices["theirs"], strict=False)
    common = next((place for place, (one, other) in enumerate(pairs) if one != other), 0)
    buttons = (
        h.button(_settles(at, conflict, answer), pressed(answer == conflict.answer), type="button")[
            h.small[_WHOSE[answer]],
            h.span(dir="auto")["Keep the two texts" if answer == "both" else _excerpt(text, common)],
        ]
        for answer, text in conflict.choices.items()
    )
    versions = h.div(".versions", role="group", aria_label=conflict.subject)[buttons]
    return h.div(".field")[h.b[conflict.subject], versions]


def _double(at: int, double: Conflict) -> h.Node:
    title = f"{double.subject}: {double.choices['once']} on each phone"
    words = {"both": "Count both", "once": "It happened once"}
    choices = ((words[each], _settles(at, double, each), each == double.answer) for each in double.choices)
    return h.div(".field")[h.b[title], segmented(title, choices)]


def questions(state: State, each: Planned, merged: Merged) -> h.Node:
    key = f"conflicts/{state.view(Import).key}/{each.at}"
    shown, pager = paged(state, key, merged.conflicts, _A_PAGE)
    return [
        bool(shown) and hint("Both phones changed these. Choose what stands."),
        [_question(each.at, conflict) for conflict in shown],
        pager,
        [_double(each.at, double) for double in merged.doubles[:_A_PAGE]],
    ]
