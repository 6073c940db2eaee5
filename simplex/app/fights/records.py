"""Opens a stored fight with its heroes' own sheets, and stores what a move has changed."""

from collections.abc import Callable
from dataclasses import replace

from simplex.app.state import State
from simplex.dice.source import Dice
from simplex.encounter.battle import Battle
from simplex.encounter.fight import Fight
from simplex.games.fray import Fighter
from simplex.saves.characters import CHARACTER, DELETED
from simplex.saves.fights import FIGHT


def with_sheets(state: State, fight: Fight) -> Fight:
    """A hero whose sheet is gone fights on as a copy of how it last was."""

    def present(fighter: Fighter) -> Fighter:
        if not fighter.sheet:
            return fighter
        if (sheet := state.shelf.get(CHARACTER, fighter.sheet)) and type(sheet) is type(fighter.character):
            return replace(fighter, character=sheet, name=sheet.name or fighter.name)
        deleted = None if sheet else state.shelf.get(DELETED, fighter.sheet)
        return replace(
            fighter, sheet="", character=replace(deleted.character if deleted else fighter.character, id="")
        )

    return replace(fight, fighters=tuple(map(present, fight.fighters)))


def battle_of(state: State, id: str, dice: Dice) -> Battle:
    return Battle(with_sheets(state, state.shelf.need(FIGHT, id)), dice)


def stored(state: State, battle: Battle, label: str, merge: str = "") -> State:
    fight = battle.frozen()
    before = {each.id: each.character for each in battle.fight.fighters}
    for fighter in fight.fighters:
        if fighter.sheet and fighter.id in before and fighter.character is not before[fighter.id]:
            state = state.put(CHARACTER, fighter.sheet, fighter.character)
    return state.put(FIGHT, fight.id, fight, label, merge)


def moved(state: State, id: str, move: Callable[[Battle], None], label: str) -> State:
    battle = battle_of(state, id, state.dice)
    move(battle)
    return stored(state, battle, label)


def address_of(fight: Fight, fighter: Fighter) -> str:
    return fighter.sheet or f"{fight.id}.{fighter.id}"
