"""Characters and dice for the tests of this game."""

import json
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from simplex.core.character_data import read_character
from simplex.core.effects import Effect
from simplex.core.records import Keyed
from simplex.core.statuses import Status
from simplex.dice.source import EnteredDice
from simplex.games.savage_worlds.character.notation import Damage, TraitDie
from simplex.games.savage_worlds.character.sheet import (
    Attributes,
    Feature,
    Printed,
    SavageState,
    Skill,
    Weapon,
)
from simplex.games.savage_worlds.editions import ATTRIBUTES
from simplex.games.savage_worlds.formats import read_stat_blocks
from simplex.games.savage_worlds.game import GAME
from simplex.table.attacks import MakeAttack
from simplex.table.play import TakeOffer, apply, open_offers
from simplex.table.presenter import line_of, lines_of
from simplex.table.roll import Roll
from simplex.table.state import temporary_table
from tests.table.scripted import Scripted

SAMPLES = Path(__file__).parents[2] / "samples"
EDITIONS = ("classic", "deluxe", "swade")
_STATE = {each.name for each in fields(SavageState)}


def altered(character, **changes):
    """Its name, and fields of its build and of its state alike."""
    state, name = (
        {key: changes.pop(key) for key in _STATE & set(changes)},
        changes.pop("name", character.name),
    )
    return character.rebuilt(**changes).but(name=name, state=character.state.but(**state))


def sheet(dice="d6 d6 d6 d6 d6", skills=None, **fields):
    """Attributes in their usual order: Agility, Smarts, Spirit, Strength, Vigor."""
    return altered(
        GAME.character(),
        attributes=Attributes(**dict(zip(ATTRIBUTES, map(TraitDie.read, dice.split()), strict=True))),
        skills=tuple(Skill(name=name, die=TraitDie.read(die)) for name, die in (skills or {}).items()),
        **fields,
    )


def actor(*given, **fields):
    return GAME.actor(sheet(*given, **fields))


def named(*names):
    return tuple(Feature(name=name) for name in names)


def knack(on, how="add", amount=1, name="Knack", **more):
    """An Edge of the player's own, with one effect."""
    return (Feature(name=name, effects=(Effect(on=on, how=how, amount=amount, **more),)),)


def weapon(damage, kind="melee", **fields):
    return Weapon(name="Weapon", damage=Damage.read(damage), kind=kind, **fields)


def fighter(damage="2d6", kind="melee", die="d8", weapon_has=None, **fields):
    skills = {"Fighting": die, "Shooting": die}
    return sheet(skills=skills, weapons=(weapon(damage, kind, **(weapon_has or {})),), **fields)


def dummy(parry=5, toughness=6, armor=0, **fields):
    return sheet(printed=Printed(parry=parry, toughness=toughness, armor=armor), **fields)


def felled(**fields):
    return sheet(wounds=4, statuses=(Status(id="felled"),), **fields)


def ansa(**changes):
    data = json.loads((SAMPLES / "savage-worlds.json").read_text())
    return altered(
        read_character({key: data[key] for key in data if key not in ("format", "version")}), **changes
    )


def sample_text(name):
    return (SAMPLES / "statblocks" / f"{name}.txt").read_text(encoding="utf-8")


def sample(name, edition="classic"):
    return read_stat_blocks(sample_text(name), edition)


def faces(*numbers):
    return EnteredDice(numbers)


def rolled(roll, dice):
    """The results of a `TraitRoll` that belongs to no command."""
    return roll.roll(dice)


def attack(attacker, target, weapon=0, **choices):
    return GAME.attack(GAME.actor(attacker), weapon, GAME.actor(target), Keyed(choices))


class Play:
    """Characters outside a fight, "0", "1" and so on, and the commands that they are sent."""

    def __init__(self, *characters, pool=0):
        self.table = temporary_table(GAME.key, *characters).but(pool=pool)

    def do(self, command, *numbers):
        dice = Scripted(*numbers)
        self.table, events, self.roll, _ = apply(self.table, command, dice)
        self.events = lines_of(events)
        assert dice.faces == [], "a die was left over"
        return self

    def take(self, offer, *numbers, who="0"):
        return self.do(TakeOffer(who=who, offer=offer), *numbers)

    def __getitem__(self, at):
        return self.table.actor(str(at))

    @property
    def offers(self):
        offers = open_offers(self.table)
        assert offers == open_offers(self.table.but())  # a copy works them out again, as after a reload
        return [each.id for each in offers]

    @property
    def verdict(self):
        return self.events[0].verdict

    @property
    def steps(self):
        return self.events[0].rolls


class Blow(NamedTuple):
    attacker: object
    target: object
    verdict: str
    tone: str
    steps: tuple
    offers: list
    roll: Roll


def land(attacker, target, dice, taken=(), kept=(), pool=0, weapon=0, damage_total=None, **choices):
    """`taken` lists the offers taken, and `kept` holds the faces of an earlier roll."""
    made = MakeAttack(who="0", target="1", weapon=weapon, choices=Keyed(choices), damage=damage_total)
    roll = Roll(command=made, faces=kept, taken=Keyed({each: taken.count(each) for each in taken}))
    table, (event,), roll, offers = apply(
        temporary_table(GAME.key, attacker, target).but(pool=pool), roll, dice
    )
    event = line_of(event)
    sides = (table.fighter(who).character for who in "01")
    return Blow(*sides, event.verdict, event.tone, event.rolls, [each.id for each in offers], roll)


def strike(attacker, target, *numbers, **how):
    """Rolls an attack with exactly these faces: trait die, Wild Die, damage, raise die, Soak."""
    dice = Scripted(*numbers)
    blow = land(attacker, target, dice, **how)
    assert dice.faces == []
    return blow
