"""What changed between two versions of a record, in a player's words."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from simplex.content.pack import Entry
from simplex.core.formatting import capital
from simplex.core.records import Keyed, Record, Stored
from simplex.core.statuses import Status
from simplex.saves.merging.readable import readable
from simplex.saves.storage.patch import shared_ends

Mark = Literal["same", "removed", "added"]
Piece = tuple[Mark, str]

_LABELS = {
    "anti_magic": "Anti-magic",
    "ap": "AP",
    "entries": "From the setting",
    "npc": "Run by the GM",
    "power_points": "Power Points",
    "power_points_spent": "Power Points spent",
    "printed": "Printed figures",
    "unknown": "Other fields",
    "unread": "Not understood",
    "wild_card": "Wild Card",
    "wounds_are_old": "Too late for a Healing roll",
}
UNSHOWN = ("row_id", "caster", "keeps_up", "tended_by")  # they hold ids, which mean nothing to a player
_UNSAID = ("build", "state", "rank", "die", "figures")  # players say "Swordplay 4", not "Swordplay rank 4"
_PLAIN = ("kind", "attribute", "date", "effects")  # their values need no label
_NAMING = ("name", "what")  # what an entry is called
_POINTING = ("entry", "id")  # failing that, its id in a catalogue
_SHORT = 40  # characters; longer texts have their changes marked
_CONTEXT = 40  # characters kept on each side of a change
_SENTENCE = r"[^.!?\n]+[.!?\n]*|[.!?\n]+"
_WORD = r"\w+|\W"
_MOST_PARTS = 400  # matching takes time by the square of this


class Difference(NamedTuple):
    section: str  # "Skills", or "" for the record's own fields
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.pieces)


def differences(old: Stored, new: Stored, game: str = "") -> list[Difference]:
    """Every change except to the record's id, grouped by section. With `game`, in that game's words."""
    old, new = (readable(old, game), readable(new, game)) if game else (old, new)
    found = list(_in_fields(old, new, "", ""))
    sections = list(dict.fromkeys(("", *(each.section for each in found))))
    return sorted(found, key=lambda each: sections.index(each.section))


def subject_at(path: tuple[Any, ...]) -> str:
    """Words a path, as in "Gear: Rope, weight". A step is a field's name, or a tuple that holds one row."""
    words = (_label(step) if isinstance(step, str) else _name(step[0]) for step in path)
    section, *rest = filter(None, words)
    return f"{capital(section)}: {', '.join(rest)}" if rest else capital(section)


def _label(field: str) -> str:
    return "" if field in _UNSAID else _LABELS.get(field, field.replace("_", " "))


def _subject(owner: str, label: str) -> str:
    return f"{owner}, {label}" if owner and label else owner or capital(label)


def _values(record: Stored | Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(record, Stored):
        return record
    values = {each.name: getattr(record, each.name) for each in fields(record) if each.compare}
    values = {field: value for field, value in values.items() if field not in UNSHOWN}
    return values | {"unknown": json.loads(record.unknown or "{}")}


def _defaults(record: object) -> dict[str, Any]:
    return {each.name: each.default for each in fields(record)} if isinstance(record, Stored) else {}


def _name(entry: object) -> str:
    if names := getattr(entry, "names", ()):  # what an advance was spent on
        return f"{capital(_label(getattr(entry, 'kind', '')))}: {' and '.join(names)}"
    for field in (*_NAMING, *_POINTING):
        if name := str(getattr(entry, field, "") or ""):
            return name if field in _NAMING else capital(re.sub("[-_]", " ", name))
    return ""


def _known_as(entry: object) -> str:
    return getattr(entry, "row_id", "") or _name(entry)


def value_text(value: Any, default: Any = MISSING) -> str:
    if value is None:
        return "as usual" if default is None else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.6f}".rstrip("0").rstrip(".").replace("-", "−")
    if isinstance(value, Stored | Mapping):
        return _record_text(value)
    if type(value) in (tuple, list):
        return "; ".join(map(value_text, value)) or "none"
    if isinstance(value, str) and re.fullmatch("[a-z]+(_[a-z]+)+", value):  # one of a field's choices
        return _label(value)
    return str(value) or "none"


def _record_text(entry: Stored | Mapping[str, Any]) -> str:
    """Its name, then whatever is not as usual: "Crossbow (missile, damage 2d6)"."""
    name, defaults = _name(entry), _defaults(entry)
    if isinstance(entry, Entry) or hasattr(entry, "names"):
        return name or capital(_label(getattr(entry, "kind", "")))
    if isinstance(entry, Status):
        about = ", ".join(filter(None, (entry.choice, entry.time_left)))
        return f"{name} ({about})" if about else name
    head, details = [name] if name else [], []
    in_name = (*_NAMING, *_POINTING) if name else ()
    for field, value in _values(entry).items():
        if field in _UNSAID and not isinstance(value, Stored):
            head.append(value_text(value))
        elif value not in (defaults.get(field, MISSING), {}, "") and field not in in_name:
            label = "" if field in _PLAIN else _label(field)
            if isinstance(value, bool):
                details.append(label if value else f"not {label}")
            else:
                details.append(f"{label} {value_text(value)}".strip())
    if head and details:
        return f"{' '.join(head)} ({', '.join(details)})"
    return " ".join(head) or ", ".join(details) or "as usual"


def _in_fields(old: Any, new: Any, section: str, owner: str) -> Iterator[Difference]:
    before, after, defaults = _values(old), _values(new), _defaults(new)
    unset = None if isinstance(new, Keyed) else MISSING  # a gun with no count of rounds is loaded as usual
    for field in {**before, **after}:
        was, now = before.get(field), after.get(field)
        if was == now or (field == "id" and isinstance(new, Record)):
            continue
        label = _label(field)
        # A part of the record itself heads a section. Deeper ones add to their owner's name.
        within = (section, _subject(owner, label)) if section else (capital(label), "")
        if isinstance(was, Stored | Mapping) and type(was) is type(now) and _name(was) == _name(now):
            yield from _in_fields(was, now, *within)
        elif type(was) is type(now) is tuple:
            yield from _in_list(was, now, *within)
        else:
            label = "" if field == "effects" and not owner else label
            subject = f"{_subject(owner, label)} " if owner or label else ""
            if isinstance(was, str) and isinstance(now, str) and max(len(was), len(now)) > _SHORT:
                yield Difference(section, (("same", f"{subject.strip()}: "), *_marked_changes(was, now)))
            else:
                was, now = (value_text(each, defaults.get(field, unset)) for each in (was, now))
                yield Difference(section, (("same", f"{subject}{was} → "), ("added", now)))


def _in_list(old: tuple[Any, ...], new: tuple[Any, ...], section: str, owner: str) -> Iterator[Difference]:
    """Entries are followed by name, so a new first entry does not shift the rest."""
    lead: tuple[Piece, ...] = (("same", f"{owner} "),) if owner else ()
    gone, added = list((Counter(old) - Counter(new)).elements()), (Counter(new) - Counter(old)).elements()
    if not gone and len(old) == len(new):
        yield Difference(section, (*lead, ("same", "in another order")))
    for entry in added:
        name = _name(entry)
        earlier = next((each for each in gone if name and _known_as(each) == _known_as(entry)), None)
        if earlier is None:
            yield Difference(section, (*lead, ("added", f"+ {value_text(entry)}")))
        else:
            gone.remove(earlier)
            if _name(earlier) != name:
                yield Difference(
                    section, (*lead, ("same", f"{_name(earlier)} is now called "), ("added", name))
                )
                earlier = earlier.but(name=entry.name)
            yield from _in_fields(earlier, entry, section, _subject(owner, name))
    for entry in gone:
        yield Difference(section, (*lead, ("removed", f"− {value_text(entry)}")))


def _marked_changes(old: str, new: str) -> Iterator[Piece]:
    """The changes whole, with a little of the text around them."""
    joined: list[Piece] = []
    for mark, text in _compare_texts(old, new, (_SENTENCE, _WORD)):
        if joined and joined[-1][0] == mark:
            joined[-1] = mark, joined[-1][1] + text
        elif text:
            joined.append((mark, text))
    for at, (mark, text) in enumerate(joined):
        if mark == "same" and len(text) > 3 * _CONTEXT:
            start = text[:_CONTEXT].rpartition(" ")[0] + " " if at else ""
            end = " " + text[-_CONTEXT:].partition(" ")[2] if at < len(joined) - 1 else ""
            text = f"{start}…{end}"
        yield mark, text


def _compare_texts(old: str, new: str, patterns: tuple[str, ...]) -> Iterator[Piece]:
    """By sentences, then by words within those that changed."""
    if not patterns:
        yield from (("removed", old), ("added", new))
        return
    before, after = re.findall(patterns[0], old), re.findall(patterns[0], new)
    start, end = shared_ends(before, after)
    olds, news = before[start : len(before) - end], after[start : len(after) - end]
    yield "same", "".join(before[:start])
    matcher = max(len(olds), len(news)) <= _MOST_PARTS and SequenceMatcher(None, olds, news)
    # Unlike texts share a few small words and spaces, which are only noise if picked out.
    if matcher and (len(patterns) > 1 or matcher.ratio() > 0.6):
        for tag, a, b, c, d in matcher.get_opcodes():
            if tag == "equal":
                yield "same", "".join(olds[a:b])
            else:
                yield from _compare_texts("".join(olds[a:b]), "".join(news[c:d]), patterns[1:])
    else:
        yield from _compare_texts("".join(olds), "".join(news), patterns[1:])
    yield "same", "".join(before[len(before) - end :])
