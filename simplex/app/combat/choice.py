"""Who attacks whom in the calculator, with what, and how. It is stored, so that it outlives the page."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from simplex.app.actions import action
from simplex.app.characters.quick_foe import usual_numbers
from simplex.app.characters.ready_made import ready_made_in
from simplex.app.characters.records import defaults_for, load, name_of, save
from simplex.app.combat.parts import Aimed
from simplex.app.fights.presence import presence
from simplex.app.fights.records import address_of, battle_of
from simplex.app.kit.rolls import spoken
from simplex.app.state import State
from simplex.encounter.fight import Choices, Strike, as_choices, as_situation
from simplex.encounter.strikes import struck, with_modifier, with_offer
from simplex.errors import SimplexError
from simplex.games import FIRST_GAME, TITLES, game_named, game_of
from simplex.games.combat import Attack, Blow, Modifier
from simplex.games.fields import Count, Name, Stored
from simplex.games.game import Game
from simplex.saves.schema import from_data, to_data
from simplex.saves.store import Kind

Role = Literal["attacker", "target"]
_ID = "combat"
_READY_MADE = "ready-made"


@dataclass(frozen=True, kw_only=True)
class Side(Stored):
    address: Name = ""  # "" for typed numbers
    numbers: Choices = ()


@dataclass(frozen=True, kw_only=True)
class Calculation(Stored):
    game: Name = FIRST_GAME
    attacker: Side = Side()
    target: Side = Side()
    weapon: Count = 0
    chosen: Choices = ()
    strike: Strike | None = None


CALCULATION = Kind("calculation", lambda data: from_data(data, Calculation), to_data, undoable=False)


class Matchup(NamedTuple):
    stored: Calculation
    game: Game[Any]
    attacker: Any
    target: Any
    weapon: int
    modifiers: tuple[Modifier, ...]
    situation: dict[str, int]

    @property
    def aimed(self) -> Aimed:
        return Aimed(self.attacker, self.weapon, self.target, tuple(self.situation.items()))

    def attack(self) -> Attack[Any]:
        afterwards = as_situation(self.stored.strike.chosen) if self.stored.strike else {}
        return self.game.attack(self.attacker, self.weapon, self.target, self.situation | afterwards)


@lru_cache(maxsize=4)
def _typed(game: str, numbers: Choices, defaults: Any, name: str) -> Any:
    return replace(
        game_named(game).from_numbers(usual_numbers(game, as_situation(numbers)), defaults), name=name
    )


def ready_made_address(game: str, foes: bool, at: int) -> str:
    return f"{_READY_MADE}/{game}/{'foes' if foes else 'heroes'}/{at}"


def _at(state: State, address: str) -> Any:
    """A ready-made one has no id, so nothing is ever applied to it."""
    match address.split("/"):
        case [start, game, side, at] if start == _READY_MADE and game in TITLES:
            for place, each in enumerate(ready_made_in(state, game, side == "foes")):
                if str(place) == at:
                    return each
    return load(state, address)


def _character(state: State, game: str, side: Side, name: str) -> Any:
    try:
        if side.address and game_of(character := _at(state, side.address)).key == game:
            return character
    except SimplexError:
        pass  # deleted since; its typed numbers stand in, and the screen shows that
    return _typed(game, side.numbers, defaults_for(state, game), name)


def matchup(state: State) -> Matchup:
    stored = state.shelf.get(CALCULATION, _ID) or Calculation()
    if stored.game not in TITLES:
        stored = Calculation()
    game = game_named(stored.game)
    attacker = _character(state, stored.game, stored.attacker, "Quick attacker")
    target = _character(state, stored.game, stored.target, "Quick foe")
    weapons = len(game.weapons(attacker))
    weapon = stored.weapon if stored.weapon < weapons else 0
    modifiers = game.modifiers(attacker, weapon, target) if weapons else ()
    chosen = as_situation(stored.chosen)
    situation = {
        each.key: min(max(chosen[each.key], each.least), each.most)
        for each in modifiers
        if chosen.get(each.key)
    }
    return Matchup(stored, game, attacker, target, weapon, modifiers, situation)


def _changed(state: State, **changes: Any) -> State:
    changes.setdefault("strike", None)
    return state.put(CALCULATION, _ID, replace(matchup(state).stored, **changes))


def _rolled_on(state: State, strike: Strike | None, **changes: Any) -> State:
    """Keeps the dice that have fallen, and rolls any that the change calls for."""
    state = _changed(state, strike=strike, **changes)
    if strike is None:
        return state
    strike, blow = struck(matchup(state).attack(), strike, state.dice)
    return _changed(state, strike=strike).asking("say", spoken(blow.steps, blow.verdict))


@action
def pick(state: State, role: Role, address: str) -> State:
    stored = matchup(state).stored
    game = game_of(_at(state, address)).key
    if game != stored.game:
        state = choose_game(state, game)
    other: Role = "target" if role == "attacker" else "attacker"
    changes: dict[str, Any] = {role: Side(address=address)} | (
        {"weapon": 0, "chosen": ()} if role == "attacker" else {}
    )
    if getattr(stored, other).address == address:  # nobody fights themselves, so they change places
        changes[other] = getattr(stored, role)
    return _changed(state, **changes).closed()


@action
def choose_game(state: State, game: str) -> State:
    return (
        state if game == matchup(state).stored.game else state.put(CALCULATION, _ID, Calculation(game=game))
    )


@action
def attack_with(state: State, address: str, weapon: int, modifier: int) -> State:
    """From a sheet, with the modifier that its other rolls take, and against its foe if it is in a fight."""
    state, situation = pick(state, "attacker", address), {"modifier": modifier}
    if present := presence(state, address):
        battle = battle_of(state, present.fight.id, state.dice)
        fighter = battle.fighter(present.fighter.id)
        foes = [each for each in battle.fighters.values() if each.side != fighter.side] or [fighter]
        foe = max(foes, key=lambda each: (battle.is_up(each), each.id == fighter.target))
        situation = dict(battle.situation(fighter, foe, 1, situation))
        if foe is not fighter:
            state = pick(state, "target", address_of(state, battle.fight, battle.fight.fighter(foe.id)))
    return _changed(state, weapon=weapon, chosen=as_choices(situation)).at("#/combat")


@action
def set_number(state: State, role: Role, key: str, value: int) -> State:
    numbers = as_situation(getattr(matchup(state).stored, role).numbers) | {key: value}
    return _changed(state, **{role: Side(numbers=as_choices(numbers))})


@action
def use_numbers(state: State, role: Role) -> State:
    return _changed(state, **{role: replace(getattr(matchup(state).stored, role), address="")})


@action
def swap(state: State) -> State:
    stored = matchup(state).stored
    return _changed(state, attacker=stored.target, target=stored.attacker, weapon=0, chosen=())


@action
def choose_weapon(state: State, weapon: int) -> State:
    return _changed(state, weapon=weapon)


@action
def set_modifier(state: State, key: str, value: int) -> State:
    now = matchup(state)
    return _rolled_on(
        state,
        now.stored.strike,
        chosen=as_choices(
            with_modifier(now.situation, now.modifiers, key, value, rolled=bool(now.stored.strike))
        ),
    )


@action
def use_tactic(state: State, weapon: int, situation: dict[str, int]) -> State:
    return _changed(state, weapon=weapon, chosen=as_choices(situation))


@action
def roll(state: State) -> State:
    return _rolled_on(state, Strike()).rolled()


@action
def accept_offer(state: State, key: str, value: int) -> State:
    strike = matchup(state).stored.strike or Strike()
    return _rolled_on(state, with_offer(strike, key, value))


@action
def discard(state: State) -> State:
    return _changed(state)


def blow_of(state: State, now: Matchup) -> Blow[Any]:
    return struck(now.attack(), now.stored.strike or Strike(), state.dice)[1]


@action
def apply(state: State) -> State:
    now = matchup(state)
    if now.stored.strike is None:
        return state
    blow = blow_of(state, now)
    for character in blow.attacker, blow.target:
        if character.id:
            state = save(state, character, f"attack on {name_of(now.target)}")
    return _changed(state).telling(f"{name_of(now.target)}: {blow.verdict}")
