"""Who is in a fight: joining, leaving, grouping, and handing an ally to a player."""

import re
from collections.abc import Sequence
from itertools import count

from simplex.core.character_data import StoredCharacter
from simplex.core.records import Id, Keyed
from simplex.core.registry import TITLES
from simplex.core.statements import Open, Reason, Statement, Who
from simplex.table import lasting, rounds
from simplex.table.command import Command, command
from simplex.table.roller import Roller
from simplex.table.rules import rules_of
from simplex.table.state import MOST_FIGHTERS, Fighter, Shown, Side, Table, Turn


def _fresh_id(table: Table) -> str:
    """An id that nothing at the table still mentions, so that a newcomer inherits nothing from a leaver."""
    taken = {id for each in table.fighters.values() for id in (each.id, each.group, each.target, each.led_by)}
    taken.update(table.ask.who if table.ask else ())
    taken.update(each.group for each in (table.scene.parts if table.scene else ()))
    taken.update(each.who for answer in table.answers for each in answer.fighters)
    taken.update(each.who for each in table.falls)
    return next(id for number in count(1) if (id := f"f{number}") not in taken)


def _seat(table: Table, fighter: Fighter, roller: Roller) -> Table:
    turn = table.turn_of(fighter.group)
    if turn is None:
        turn = Turn(group=fighter.group)
        table = table.but(turns=(*table.turns, turn))
    table = table.but(fighters=table.fighters.plus({fighter.id: fighter}))
    if table.round and table.order == "dealt" and not (turn.initiative or turn.holding or turn.begun):
        return rounds.deal_initiative(table, [fighter.group], roller)
    return table


def _unseat(table: Table, id: str) -> Table:
    fighters = Keyed({key: each for key, each in table.fighters.items() if key != id})
    groups = {each.group for each in fighters.values()}
    return table.but(fighters=fighters, turns=tuple(each for each in table.turns if each.group in groups))


def _copies_like(table: Table, fighter: Fighter) -> list[Fighter]:
    """The copies of one character on one side."""
    kind = fighter.side, fighter.character.name
    return [e for e in table.fighters.values() if not e.sheet and (e.side, e.character.name) == kind]


def _known_by_number(table: Table) -> set[str]:
    """Once a turn has been played, visible fighters keep their numbers, since the players now use them."""
    is_in_play = table.round > 1 or any(each.done for each in table.turns)
    return {id for id, each in table.fighters.items() if is_in_play and each.shown != "nothing"}


def _renumber(table: Table, fighter: Fighter, known: set[str]) -> Table:
    """Hidden copies take the highest numbers, or a lone "Hound 2" would give an ambush away."""
    name = fighter.character.title[:190]
    found = {
        each.id: re.fullmatch(rf"{re.escape(name)}(?: ([0-9]{{1,4}}))?", each.name)
        for each in _copies_like(table, fighter)
    }
    numbers = {id: int(match[1] or 1) for id, match in found.items() if match}  # not those that the GM named
    if len(numbers) < 2:
        return table
    seen = [id for id in numbers if table.fighter(id).shown != "nothing"]
    highest_kept = max((numbers[id] for id in seen if id in known), default=0)
    free = [id for id in numbers if numbers[id] > highest_kept]
    in_order = sorted(free, key=lambda id: (id not in seen, numbers[id]))
    numbers |= zip(in_order, sorted(numbers[id] for id in free), strict=True)
    for id, number in numbers.items():
        wanted = name if seen == [id] and number == 1 else f"{name} {number}"
        if table.fighter(id).name != wanted:
            table = table.with_fighter(id, name=wanted)
    return table


def _among_copies(table: Table, fighter: Fighter, copies: list[Fighter]) -> Fighter:
    """Gives a new copy the next free number, and the turn of the last copy that is just like it."""

    def likeness(each: Fighter) -> object:
        return each.shown == "nothing", each.led_by, each.character.build

    names = {each.name for each in table.fighters.values()}
    name = next(
        text for number in count(len(copies) + 1) if (text := f"{fighter.name} {number}") not in names
    )
    twins = [each for each in copies if likeness(each) == likeness(fighter)]
    shares_turn = twins and not rules_of(table).fights_alone(fighter.character)
    return fighter.but(name=name, group=twins[-1].group if shares_turn else fighter.group)


def with_name(table: Table, ids: Sequence[str], name: str) -> Table:
    """Renames copies of one character. They are numbered if there are several, or if the name is in use."""
    name = name[:190]  # leaves room for a number
    character = table.fighter(ids[0]).character.but(name=name)
    taken = {each.name.casefold() for id, each in table.fighters.items() if id not in ids}
    title = character.title
    is_alone = len(ids) == 1 and taken.isdisjoint((title.casefold(), f"{title} 1".casefold()))
    numbered = (f"{title} {number}" for number in count(2 if title.casefold() in taken else 1))
    names = [title] if is_alone else (each for each in numbered if each.casefold() not in taken)
    for id, each in zip(ids, names, strict=False):
        table = table.with_fighter(id, name=each, character=table.fighter(id).character.but(name=name))
    first = table.fighter(ids[0])
    has_hidden = any(each.shown == "nothing" for each in _copies_like(table, first))
    return _renumber(table, first, set()) if has_hidden else table


@command("join", "add a fighter")
class Join(Command):
    """A hero joins by reference to the saved sheet. Anyone else is copied, and like copies share a turn."""

    character: StoredCharacter
    side: Side = "foes"
    by_reference: bool = False
    shown: Shown = ""
    led_by: Id = ""

    def refusal(self, table: Table) -> Reason:
        if self.character.game != table.game:
            theirs, ours = TITLES[self.character.game], TITLES[table.game]
            return Statement("from_another_game", name=self.character.title, theirs=theirs, ours=ours)
        full = len(table.fighters) >= MOST_FIGHTERS
        return Statement("fight_full", most=Open(MOST_FIGHTERS)) if full else None

    def carry_out(self, table: Table, roller: Roller) -> Table:
        id, name = _fresh_id(table), self.character.title[:190]
        copy = self.character if self.by_reference else lasting.as_a_copy(self.character, f"{table.id}-{id}")
        copy = copy.but(id="")
        fighter = Fighter(id=id, name=name, side=self.side, group=id, character=copy, shown=self.shown)
        fighter = fighter.but(weapon=rules_of(table).usual_weapon(copy), led_by=self.led_by)
        if self.by_reference:
            if any(each.sheet == self.character.id for each in table.fighters.values()):
                return table
            fighter = fighter.but(sheet=self.character.id)
        elif copies := _copies_like(table, fighter):
            fighter = _among_copies(table, fighter, copies)
            joined = table.but(fighters=table.fighters.plus({id: fighter}))
            table = _renumber(joined, fighter, _known_by_number(table))
            fighter = table.fighter(id)
        return _seat(table.noting("joins", Who(id, fighter.name)), fighter, roller)


@command("leave", "remove a fighter")
class Leave(Command):
    def carry_out(self, table: Table, roller: Roller) -> Table:
        who, turn = table.who(self.who), table.current
        involved = any(self.who in each.command.fighters() for each in table.pending)
        table = _unseat(
            rounds.pass_moment(lasting.let_go(table, self.who), [self.who], "fight_end"), self.who
        )
        if involved or table.current is not turn:
            table = rounds.without_attack(table)
        return table.noting("leaves", who)


@command("regroup")
class Regroup(Command):
    group: Id = ""  # "" for a turn of its own

    def carry_out(self, table: Table, roller: Roller) -> Table:
        fighter = table.fighter(self.who)
        if self.group == fighter.group or (self.group and self.group not in table.groups):
            return table
        moved = fighter.but(group=self.group or _fresh_id(table))
        return _seat(_unseat(rounds.without_attack(table), self.who), moved, roller)


@command("change_side", "change sides")
class ChangeSide(Command):
    side: Side

    def carry_out(self, table: Table, roller: Roller) -> Table:
        return table.with_fighter(self.who, side=self.side)


@command("show", "change what players see")
class Show(Command):
    """How much of a fighter the players of a live table see."""

    shown: Shown

    def carry_out(self, table: Table, roller: Roller) -> Table:
        changed = table.with_fighter(self.who, shown=self.shown)
        return _renumber(changed, table.fighter(self.who), _known_by_number(table))


def player_of(fighter: Fighter) -> str:
    """The id of the hero whose player runs the fighter, or "" for the GM, who keeps any secret ally."""
    if fighter.side != "heroes" or fighter.shown not in ("", "figures"):
        return ""
    return fighter.led_by or (fighter.id if fighter.sheet else "")


def team_of(table: Table, hero: str) -> list[str]:
    """The hero, and then the allies whom her player runs."""
    led = (id for id, each in table.fighters.items() if id != hero and player_of(each) == hero)
    return [hero, *led] if hero else [hero]


def is_players_turn(table: Table, hero: str) -> bool:
    return any(map(table.is_turn_of, team_of(table, hero)))


@command("hand_over", "hand over an ally")
class HandOver(Command):
    """The ally and all who share its turn go to the player of a hero."""

    hero: Id = ""  # "" for the GM

    def refusal(self, table: Table) -> Reason:
        named = (table.fighter(id) for id in (self.who, self.hero) if id)
        return None if all(each.side == "heroes" for each in named) else Statement("not_an_ally")

    def carry_out(self, table: Table, roller: Roller) -> Table:
        for each in table.members(table.group_of(self.who)):
            if each.side == "heroes" and not each.sheet:
                table = table.with_fighter(each.id, led_by=self.hero)
        return table
