"""The weapon and modifiers of the attack that is being made."""

from functools import lru_cache, partial

import htpy as h

from simplex.app.actions import Attributes, action, tap
from simplex.app.combat import odds
from simplex.app.combat.modifiers import MOST_WEAPONS, Setter, modifier_controls
from simplex.app.fights import moves
from simplex.app.fights.records import battle_of
from simplex.app.kit.controls import chip, chips, done
from simplex.app.kit.layout import hint
from simplex.app.state import Dialog, State
from simplex.encounter import attacks
from simplex.encounter.battle import Battle
from simplex.errors import SimplexError
from simplex.games.fray import Fighter


def _sets(id: str, key: str, value: int) -> Attributes:
    return tap(moves.set_modifier, id, key, value)


@lru_cache(maxsize=2)
def setter(id: str) -> Setter:
    return partial(_sets, id)


def _aimed(battle: Battle, attacker: Fighter, target: Fighter, among: int) -> odds.Aimed:
    attacker = attacks.armed(battle, attacker)
    situation = battle.situation(attacker, target, among, battle.chosen)
    return odds.Aimed(attacker.character, attacker.weapon, target.character, tuple(situation.items()))


def chances(battle: Battle, attackers: list[Fighter], target: Fighter) -> str:
    """Their odds in brief, or why there are none."""
    try:
        return odds.chances(*(_aimed(battle, each, target, len(attackers)) for each in attackers))
    except SimplexError as error:
        return str(error)


def odds_card(battle: Battle, aim: attacks.Aim) -> h.Node:
    if not aim.attackers or not aim.target:
        return None
    first, among = aim.attackers[0], len(aim.attackers)
    try:
        return odds.odds_card(_aimed(battle, first, aim.target, among), f"{first.name} alone" * (among > 1))
    except SimplexError:  # the dock says why
        return None


@action
def attack_dialog(state: State, id: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    _, attackers, target = attacks.aim(battle)
    if not attackers:
        raise SimplexError("Nobody is left to attack this turn.")
    first = attacks.armed(battle, attackers[0])
    names = battle.game.weapons(first.character)[:MOST_WEAPONS]
    body: list[h.Node] = [
        not battle.strikes
        and chips(
            chip(name, tap(moves.choose_weapon, id, at), on=at == first.weapon)
            for at, name in enumerate(names)
        )
    ]
    summary = ""
    if target:
        summary = chances(battle, attackers, target)
        situation = battle.situation(first, target, len(attackers), battle.chosen)
        body.append(modifier_controls(attacks.modifiers(battle), situation, setter(id)))
    else:
        body.append(hint("Choose a target to see the modifiers."))
    return Dialog(f"{first.name}’s attack", body, done(summary))
