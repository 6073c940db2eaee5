"""The order of play: a row for each turn. Tapping a fighter makes it the target."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import Attributes, opens
from simplex.app.fights import dialogs, stat_block
from simplex.app.kit.controls import button, chip, icon_button, pressed
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import growing_list, marks
from simplex.app.kit.rolls import playing_card
from simplex.app.play.commands import sends
from simplex.app.state import State
from simplex.app.summaries.rows import health_bar, overview_line
from simplex.core.game import Overview
from simplex.core.statements import Named
from simplex.table import attacks, turns
from simplex.table.play import refusal
from simplex.table.roster import is_players_turn
from simplex.table.rounds import by_character
from simplex.table.rules import rules_of
from simplex.table.state import Fighter, Table, Turn

_MEMBERS_AT_A_TIME = 12
_LONGEST_ON_A_PIP = 6  # letters


def visible_overview(table: Table, fighter: Fighter) -> Overview:
    if glimpse := fighter.glimpse:
        return Overview("", (), glimpse.marks, glimpse.out, (1, 1))
    overview = table.overview(fighter.id)
    return overview._replace(marks=("Hidden", *overview.marks)) if fighter.shown == "nothing" else overview


def _does(id: str, who: str, target: bool | None, details: Attributes) -> Attributes:
    """`target` is None if the fighter cannot be targeted. The tap then opens `details`, on the GM's phone."""
    if target is None:
        return details or {"disabled": "disabled"}
    return sends(id, attacks.ChooseTarget(target=who)) | pressed(target)


def _fits_its_pip(conditions: Sequence[Named]) -> bool:
    return len(conditions) < 2 and all(len(str(each)) <= _LONGEST_ON_A_PIP for each in conditions)


def _exceptions(members: Iterable[tuple[Fighter, Overview]], usual: Overview) -> Markup:
    """A line for each member whose numbers differ from the group's, or whose conditions need more room."""
    lines = []
    for fighter, overview in members:
        numbers = (
            () if overview.brief else tuple(each for each in overview.numbers if each not in usual.numbers)
        )
        if not overview.out and (numbers or not _fits_its_pip(overview.marks)):
            lines.append(h.li[h.bdi[fighter.name], " ", overview_line(overview._replace(numbers=numbers))])
    return h.ul(".exceptions")[lines] if lines else Markup()


@lru_cache(maxsize=256)
def _pip(id: str, who: str, name: str, overview: Overview, target: bool | None, gm: bool) -> Markup:
    """The small button of one member of a group."""
    does = _does(id, who, target, opens(dialogs.fighter_dialog, id, who) if gm else {})
    conditions = [*map(str, overview.marks)]
    brief = "out" if overview.out else overview.brief
    note = brief or "".join(conditions if _fits_its_pip(conditions) else "•")
    said = ", ".join(dict.fromkeys(filter(None, (name, brief, *conditions))))
    return h.button(
        does,
        class_=["pip", {"out": overview.out, "marked": bool(overview.marks)}],
        type="button",
        aria_label=said,
    )[h.b[name.rpartition(" ")[2][:4]], " ", note and h.small[note]]


@lru_cache(maxsize=128)
def _head(
    id: str,
    who: str,
    group: str,
    name: str,
    initiative: str | None,
    overview: Overview,
    target: bool | None,
    gm: bool,
) -> Markup:
    """`who` is "" for a group. `initiative` is None when a row above already shows the turn's card."""
    details = opens(dialogs.fighter_dialog, id, who) if who else opens(dialogs.group_dialog, id, group)
    does = _does(id, who, target, details if gm else {})
    return h.div(".row")[
        h.span(".no-card") if initiative is None else playing_card(initiative),
        h.button(".main", does, type="button")[
            h.span(".label")[
                h.span(".name")[h.bdi[name], who and health_bar(*overview.health)],
                h.small[overview_line(overview)],
            ]
        ],
        gm and icon_button("ellipsis", f"More about {name}", details),
    ]


@lru_cache(maxsize=64)
def _row(
    id: str, turn: Turn, styles: str, is_current: bool, acts: tuple[turns.ActNow, ...], *parts: Markup
) -> Markup:
    buttons = [button("Interrupt" if each.interrupting else "Act now", sends(id, each)) for each in acts]
    return h.li(id=f"turn-{turn.group}", class_=f"turn {styles}", aria_current=is_current and "true")[
        h.span(".unseen")[f"Of the {styles.partition(' ')[0]}"],
        parts,
        turn.holding
        and "out" not in styles.split()
        and h.div(".tools.holding")[h.b["Waiting to act"], buttons],
    ]


def _cover(table: Table, fighter: Fighter) -> Markup:
    """Cover counts in every attack on the fighter, so it stays in view until the GM drops it."""
    cover = rules_of(table).cover_of(table, fighter.id)
    text = cover if len(table.members(fighter.group)) == 1 else f"{fighter.name}: {cover}"
    if table.viewer is not None:
        return h.div(".cover")[marks([text])]
    drops = sends(table.id, attacks.DropCover(who=fighter.id)) | {"aria-label": f"Drop {text}"}
    return h.div(".cover")[chip([text, " ", icon("x")], drops)]


def _acts_from_hold(table: Table, up: list[Fighter]) -> tuple[turns.ActNow, ...]:
    """Acting now, and interrupting if one of this phone's fighters may."""
    holders = [each.id for each in up if table.is_played_here(each)]
    interrupts = (turns.ActNow(who=who, interrupting=True) for who in holders)
    allowed = (each for each in interrupts if not refusal(table, each))
    return (turns.ActNow(who=holders[0]), *islice(allowed, 1)) if holders else ()


def _turn(state: State, table: Table, turn: Turn, current: Turn | None, target: str) -> Markup:
    id, members = table.id, table.members(turn.group)
    up = table.up(turn.group)
    gm = table.viewer is None
    may_aim = gm or bool(table.viewer and is_players_turn(table, table.viewer))
    # While a roll waits, the command refuses another target and says why.
    choosing = may_aim and current is not None and current is not turn

    def targeted(fighter: Fighter) -> bool | None:
        is_target = fighter.id == target
        return is_target if (choosing or is_target) and table.is_up(fighter.id) else None

    parts: list[Markup] = []
    for kind in by_character(members):
        first, able = kind[0], [each for each in kind if each in up] if len(kind) < len(members) else up
        overview, card = visible_overview(table, (able or kind)[0]), None if parts else turn.initiative
        if len(kind) == 1:
            parts.append(_head(id, first.id, turn.group, first.name, card, overview, targeted(first), gm))
            continue
        name = f"{first.character.title} · {len(able)} of {len(kind)}"
        listed = kind if len(kind) <= _MEMBERS_AT_A_TIME else able
        shown, more = growing_list(
            state, f"{id}/pips/{first.id}", listed, _MEMBERS_AT_A_TIME, on_request=True
        )
        overviews = [(each, visible_overview(table, each)) for each in shown]
        pips = [_pip(id, each.id, each.name, now, targeted(each), gm) for each, now in overviews]
        usual = min(
            (now for _, now in overviews), key=lambda now: (now.out, len(now.marks)), default=overview
        )
        parts.append(_head(id, "", turn.group, name, card, usual._replace(marks=(), out=False), None, gm))
        parts.append(h.div(".pips")[pips, more])
        parts.append(_exceptions(overviews, usual))
    parts += [_cover(table, each) for each in up if each.setting]
    if gm and turn is current and members[0].side == "foes" and not state.device.wide:
        parts.append(stat_block.in_brief(table, (attacks.aim(table).attackers or up)[0].id))
    styles = " ".join(filter(None, (members[0].side, "done" if turn.done else "", "" if up else "out")))
    acts = _acts_from_hold(table, up) if turn.holding else ()
    return _row(id, turn, styles, turn is current, acts, *parts)


def order_of_play(state: State, table: Table, target: str) -> h.Node:
    current = table.current
    listed = sorted(table.turns, key=lambda turn: not table.any_up(turn.group))
    at = listed.index(current) if current else 0
    shown, more = growing_list(state, f"{table.id}/turns", listed, showing=at)
    return [h.ol(".turns")[(_turn(state, table, turn, current, target) for turn in shown)], more]
