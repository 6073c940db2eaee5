"""What the table asks of a game's rules. Methods that only some games need have a default."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from simplex.core.attacks import Duel
from simplex.core.character import AnyCharacter
from simplex.core.records import NO_COUNTS, Keyed, Stored
from simplex.core.registry import game_of, parts_of
from simplex.core.statuses import Status
from simplex.core.vocabulary import Vocabulary
from simplex.table.actions import ListedAction
from simplex.table.command import Command
from simplex.table.roller import Roller
from simplex.table.shortcuts import Shortcuts
from simplex.table.state import Fighter, Table


class Move(NamedTuple):
    """Something other than an attack that a fighter may do just now. Sheet and tracker offer the same."""

    command: Command
    label: str
    note: str = ""
    due: bool = False  # the rules call for it before the fighter goes on
    prompted: bool = False  # offered without being asked for
    on: bool | None = None  # for a move that puts a status on or takes it off

    @property
    def put_forward(self) -> bool:
        return self.due or self.prompted


class StatBlockPart(NamedTuple):
    heading: str
    lines: tuple[tuple[str, str], ...]  # names, each with its figures
    in_view: bool = False  # its names are shown on its owner's turn


class ArmedDuel(NamedTuple):
    """A duel in which each side uses its best attack."""

    steps: Generator[None, None, Duel]
    assumptions: str
    not_counted: tuple[str, ...]


class HouseRuleSwitch(NamedTuple):
    label: str
    on: bool
    changes: Mapping[str, Any]  # to the house rules
    heading: str = ""  # shared by options that exclude each other; "" for a plain switch
    note: str = ""


class TableRules(ABC):
    house_rules: type[Stored]
    orders: Mapping[str, str]  # the ways to order turns that make sense in this game
    policy: str  # what a simulation assumes, beyond whom each fighter attacks
    simulated_offers: Keyed[int] = NO_COUNTS  # the offers that a simulated fighter always takes
    cards: tuple[str, ...] = ()  # the real cards that can be entered
    # Modifiers with these `rivals` stay set after the turn: for the whole fight, or on the target.
    scene_choices: tuple[str, ...] = ()
    target_choices: tuple[str, ...] = ()
    vocabulary: Vocabulary | None = None  # if the GM may make up conditions
    pool_name: str = ""  # if the GM has a pool

    @abstractmethod
    def house_rules_of(self, build: Any, /) -> Stored: ...

    def house_rules_for(self, hero: Any, usual: Any, /) -> Stored:
        """The house rules of a party's fight, from the builds of its first hero and of a new character."""
        return self.house_rules_of(hero)

    @abstractmethod
    def options(self, house_rules: Any) -> tuple[HouseRuleSwitch, ...]: ...

    @abstractmethod
    def note(self, table: Table) -> str:
        """How the order of turns comes about, for the line above it."""

    @abstractmethod
    def deal(self, table: Table, groups: list[str], roller: Roller) -> Table:
        """Gives each of these groups an initiative."""

    @abstractmethod
    def precedence(self, initiative: str) -> int:
        """Higher acts first."""

    @abstractmethod
    def moves(self, table: Table, who: str) -> list[Move]: ...

    @abstractmethod
    def land_attack(self, table: Table, made: Any, attack: Any, roller: Roller) -> Table:
        """Rolls the game's own `Attack` for a `MakeAttack`, changes both sides, and adds one event."""

    @abstractmethod
    def roll_interrupt(self, table: Table, holder: str, other: str, roller: Roller) -> tuple[Table, bool]: ...

    @abstractmethod
    def shortcuts(self) -> Shortcuts: ...

    def not_simulated(self, house_rules: Any) -> list[str]:
        """The names of the chosen house rules that a simulation makes no use of."""
        return []

    def due(self, table: Table, who: str) -> Command | None:
        """What the fighter must do at the start of the turn, such as recover from being Shaken."""
        return None

    def due_at_once(self, table: Table) -> Command | None:
        """A roll that is owed at once, even out of turn. Only a fight that `needs_commands` can have one."""
        return None

    def prompts(self, table: Table, who: str) -> list[Move]:
        """The moves that the tracker shows without being asked. This runs for each member of a group."""
        return [move for move in self.moves(table, who) if move.put_forward]

    def out_of_turn_moves(self, table: Table, who: str) -> list[Move]:
        """The rolls that the fighter must make on someone else's turn, such as one for bleeding out."""
        fallen = table.fighter(who).character.state.statuses and not table.is_up(who)
        return [move for move in self.moves(table, who) if move.due] if fallen else []

    def actions(self, table: Table, who: str) -> list[ListedAction]:
        """What the fighter might do in place of a plain attack, grouped by heading."""
        return []

    def is_known_to(self, status: Status, team: Sequence[Fighter]) -> bool:
        """Whether these fighters' player knows of this status on a secret foe, besides her own spells."""
        return False

    def action_taken(self, table: Table, who: str) -> Table:
        return table.with_fighter(who, acted=True) if table.actor(who).surroundings.in_fight else table

    def after_command(self, table: Table) -> Table:
        """Ends whatever depended on something that the command changed, such as a fallen caster's power."""
        return table

    def weapon_note(self, actor: Any, weapon: int) -> str:
        """What changes about a weapon in play, such as the rounds left in it."""
        return ""

    def usual_weapon(self, character: AnyCharacter) -> int:
        """The index of the weapon that the character starts a fight with."""
        return 0

    def best_weapons(self, attacker: Any, target: Any) -> Sequence[int]:
        """The attacker's weapons, in the order in which a simulated fighter tries them."""
        return range(len(game_of(attacker.character).weapons(attacker)))

    def as_simulated(self, character: AnyCharacter) -> AnyCharacter:
        """The character, changed so that the rules track what a GM would track by hand."""
        return character

    def in_place_of_attack(self, table: Table, who: str, target: str) -> Command | None:
        """What a simulated fighter does with the turn when that is better, such as reloading."""
        return None

    def armed_duel(self, first: Any, second: Any) -> "ArmedDuel | None":
        """None if the game's plain duel already uses each side's best attack."""
        return None

    def stat_block(self, actor: Any) -> list[StatBlockPart]:
        return []

    def cover_of(self, table: Table, who: str) -> str:
        """The names of the modifiers that stay set for attacks on the fighter."""
        return ""

    def batch_choices(self, attackers: int) -> Mapping[str, int]:
        """The modifiers that so many attackers get for attacking one target together."""
        return {}

    def fights_alone(self, character: AnyCharacter) -> bool:
        """Whether each copy of the character gets a turn of its own."""
        return False

    def fight_starts(self, table: Table) -> Table:
        return table

    def turn_ends(self, table: Table, group: str, roller: Roller) -> Table:
        return table

    def round_starts(self, table: Table) -> Table:
        return table

    def round_starts_alone(self, table: Table, who: str) -> Table:
        """For a character who counts rounds on the sheet, outside any fight."""
        return table

    def fight_ends(self, table: Table) -> Table:
        return table

    def enter_card(self, group: str, card: str) -> Command:
        raise NotImplementedError


@cache
def table_rules(game: str) -> TableRules:
    rules: TableRules = parts_of(game).table_rules()
    return rules


def rules_of(table: Table) -> TableRules:
    return table_rules(table.game)
