"""The calculator's actions: choosing, rolling and applying."""

from typing import Any

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, tap
from simplex.app.combat.matchup import Role, calculation, character_at, matchup
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import label
from simplex.app.play.commands import play
from simplex.app.play.seating import Place, address_of, seat
from simplex.app.records.characters import load
from simplex.app.state import State
from simplex.core.attacks import set_choice, valid_choices
from simplex.core.records import NO_COUNTS, Keyed
from simplex.errors import SimplexError
from simplex.saves.calculations import CALCULATION, Calculation, Combatant, calculation_id
from simplex.table.attacks import ApplyAttack, CancelAttack, ChooseWeapon, RollGivenAttack, SetModifier


def _store(state: State, stored: Calculation, label: str = "") -> State:
    return state.put(CALCULATION, calculation_id(state.records), stored, label)


def _changed(state: State, label: str, **changes: Any) -> State:
    """Any waiting roll was made with the earlier choices, so it is dropped."""
    return _store(state, calculation(state).but(roll=None, **changes), label)


def _without_roll(state: State) -> State:
    """A fight holds the roll of an attack between two of its fighters, and only a command takes it away."""
    now = matchup(state)
    return play(state, now.place, CancelAttack()) if now.is_rolled else state


@action
def pick(state: State, role: Role, address: str) -> State:
    state = choose_game(state, character_at(state, address).game)
    stored, other = calculation(state), "target" if role == "attacker" else "attacker"
    changes: dict[str, Any] = {role: Combatant(address=address)}
    if role == "attacker":
        changes |= {"weapon": 0, "chosen": NO_COUNTS}
    if getattr(stored, other).address == address:  # nobody fights themselves, so they change places
        changes[other] = getattr(stored, role)
    return _changed(state, f"choose the {role}", **changes).closed()


@action
def choose_game(state: State, game: str) -> State:
    return (
        state if game == calculation(state).game else _store(state, Calculation(game=game), "choose the game")
    )


@action
def attack_with(state: State, address: str, weapon: int, choices: dict[str, int]) -> State:
    """Opens the calculator from a sheet, with that sheet's modifiers and, in a fight, its present target."""
    table, (who,) = seat(state, load(state, address))
    if table.viewer:  # on a player's phone the foes are blanks, so they have no odds
        if table.is_turn_of(who):
            state = play(state, Place(table.id), ChooseWeapon(weapon=weapon))
        return state.at("#/table")
    state = pick(state, "attacker", address)
    own = table.fighter(who)
    if foes := [each for each in table.fighters.values() if each.side != own.side]:
        foe = max(foes, key=lambda each: (table.is_up(each.id), each.id == own.target))
        state = pick(state, "target", address_of(state, table, foe))
    return _changed(state, "choose a weapon", weapon=weapon, chosen=Keyed(choices)).at("#/combat")


def weapon_row(address: str, weapon: int, name: str, note: h.Node, choices: Keyed[int]) -> Markup:
    does = tap(attack_with, address, weapon, choices)
    return h.button(".row.menu", does, type="button")[label(name, note), h.small["Attack"], icon("swords")]


@action
def set_number(state: State, role: Role, key: str, value: int) -> State:
    numbers = getattr(calculation(state), role).numbers.plus({key: value})
    return _changed(state, "change a number", **{role: Combatant(numbers=numbers)})


@action
def use_numbers(state: State, role: Role) -> State:
    return _changed(
        state, f"choose the {role}", **{role: Combatant(numbers=getattr(calculation(state), role).numbers)}
    )


@action
def swap(state: State) -> State:
    if (stored := calculation(state)).attacker == stored.target:
        raise SimplexError("Both sides have the same numbers. Tap a side to choose who it is.")
    return _changed(
        state, "swap sides", attacker=stored.target, target=stored.attacker, weapon=0, chosen=NO_COUNTS
    )


@action
def choose_weapon(state: State, weapon: int) -> State:
    return _changed(_without_roll(state), "choose a weapon", weapon=weapon)


@action
def use_tactic(state: State, weapon: int, choices: dict[str, int]) -> State:
    return _changed(_without_roll(state), "choose a tactic", weapon=weapon, chosen=Keyed(choices))


@action
def set_modifier(state: State, id: str, value: int) -> State:
    now = matchup(state)
    modifiers = now.attack.modifiers if now.attack else ()
    chosen = valid_choices(
        set_choice(now.command.choices, modifiers, id, value, rolled=now.is_rolled), modifiers
    )
    if now.is_rolled:
        state = play(state, now.place, SetModifier(who=now.command.who, modifier=id, value=value))
    return _store(state, calculation(state).but(chosen=chosen), "change a modifier")


@action
def roll(state: State) -> State:
    now = matchup(state)
    again = [CancelAttack()] if now.is_rolled else []
    state = _store(state, now.stored)
    state = play(state, now.place._replace(calculator=True), *again, RollGivenAttack(attack=now.command))
    return state._replace(label="roll an attack")


@action
def apply(state: State) -> State:
    """What was committed before the roll, such as a wild attack, is for that attack alone."""
    now = matchup(state)
    state = play(state, now.place, ApplyAttack(), show="notice")
    if not (now.is_rolled and now.attack):
        return state
    committed = {each.id for each in now.attack.modifiers if each.before_roll}
    chosen = Keyed({id: value for id, value in now.stored.chosen.items() if id not in committed})
    return _changed(state, f"attack on {now.table.fighter(now.command.target).name}", chosen=chosen)
