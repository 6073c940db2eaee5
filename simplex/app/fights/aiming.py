"""The weapon and modifiers of the attack that is being made."""

from functools import lru_cache, partial

import htpy as h

from simplex.app.actions import Attributes, action, tap
from simplex.app.combat import parts
from simplex.app.fights import moves
from simplex.app.fights.records import battle_of
from simplex.app.kit.controls import chip, chips, done
from simplex.app.kit.layout import hint
from simplex.app.state import Dialog, State
from simplex.encounter import attacks
from simplex.errors import SimplexError


def _sets(id: str, key: str, value: int) -> Attributes:
    return tap(moves.set_modifier, id, key, value)


@lru_cache(maxsize=2)
def _setter(id: str) -> parts.Setter:
    return partial(_sets, id)


@action
def attack_dialog(state: State, id: str) -> Dialog:
    battle = battle_of(state, id, state.dice)
    _, attackers, target = attacks.aim(battle)
    if not attackers:
        raise SimplexError("Nobody is left to attack this turn.")
    first = attacks.armed(battle, attackers[0])
    names = battle.game.weapons(first.character)[:20]
    body: list[h.Node] = [
        not battle.strikes
        and chips(
            chip(name, tap(moves.choose_weapon, id, at), on=at == first.weapon)
            for at, name in enumerate(names)
        )
    ]
    summary = ""
    if target:
        situation = battle.situation(first, target, len(attackers), battle.chosen)
        summary = parts.chances(battle.game, first.character, first.weapon, target.character, situation)
        body.append(parts.modifier_controls(attacks.modifiers(battle), situation, _setter(id)))
    else:
        body.append(hint("Choose a target to see the modifiers."))
    return Dialog(f"{first.name}’s attack", body, done(summary))
