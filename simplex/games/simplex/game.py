"""Simplex, as shared code sees it."""

from collections.abc import Mapping
from typing import Any

from simplex.core.actor import not_counted
from simplex.core.effects import slug
from simplex.core.formatting import capital
from simplex.core.game import Game, Overview, TypedNumber
from simplex.core.statements import Statement
from simplex.errors import SimplexError
from simplex.games.simplex import outcomes
from simplex.games.simplex.actor import BASE_DEFENSE, SimplexActor, band
from simplex.games.simplex.attributes import ATTRIBUTES, AVERAGE
from simplex.games.simplex.character.aspects import ASPECTS
from simplex.games.simplex.character.build import (
    Armor,
    Attributes,
    SimplexBuild,
    SimplexState,
    Skill,
    Weapon,
    catalogue_for,
)
from simplex.games.simplex.character.concerns import concerns
from simplex.games.simplex.character.costs import points_left
from simplex.games.simplex.character.from_catalogue import fields_of
from simplex.games.simplex.combat import duel, odds
from simplex.games.simplex.combat.attack import attack, tactics
from simplex.games.simplex.rolls import magic
from simplex.games.simplex.rolls.scores import Ability, facts_of, full_score
from simplex.games.simplex.vocabulary import CATALOGUE


def _sheet_data(actor: SimplexActor) -> dict[str, object]:
    build = actor.build
    return {
        "points_left": points_left(build),
        **{name: actor.aspect(name).maximum.total for name in ASPECTS},
        "defense": actor.defense.total,
        "skills": {each.name: actor.skill_score(each).total for each in build.skills}
        | {each.name: actor.discipline_score(each).total for each in build.disciplines},
    }


def _overview(actor: SimplexActor) -> Overview:
    harm = actor.why_out or (
        Statement("penalty", name=Statement("wounded"), by=actor.wounds) if actor.wounds else ""
    )
    about = " ".join(filter(None, (actor.build.race, actor.build.profession)))
    return Overview(
        about=capital(about),
        numbers=(("Life", str(actor.life)), ("Defense", str(actor.defense.total))),
        marks=tuple(filter(None, (harm, *actor.status_marks))),
        out=actor.is_out,
        health=(max(0, actor.life.current), actor.life.maximum.total),
        brief=str(actor.life),
    )


def _ability(actor: SimplexActor, name: str) -> Ability:
    for skill in actor.build.skills:
        if slug(skill.name) == slug(name):
            return Ability(attribute=skill.attribute, skill=skill.name)
    for attribute in ATTRIBUTES:
        if attribute.replace("_", "") == slug(name).replace("_", ""):
            return Ability(attribute=attribute)
    if match := catalogue_for(actor.build).find(name, "skill"):
        return Ability(attribute=fields_of(match.entry)["attribute"], skill=match.entry.name)
    raise SimplexError(f"{actor.name} has no skill or attribute named “{name[:40]}”.")


def _chance(actor: SimplexActor, name: str) -> tuple[float, tuple[str, ...]]:
    difficulty = outcomes.AVERAGE_DIFFICULTY
    for discipline in actor.build.disciplines:
        if slug(discipline.name) == slug(name):
            score = magic.spell_score(actor, discipline).total + actor.assigned_points
            chance = magic.spell_chances(score, difficulty).works
            return chance, not_counted(actor.active_effects("roll", magic.spell_facts(discipline)))
    ability = _ability(actor, name)
    chance = outcomes.chance(full_score(actor, ability).total, difficulty, actor.twelve)
    return chance, not_counted(actor.active_effects("roll", facts_of(ability)))


def _from_numbers(numbers: Mapping[str, int], defaults: SimplexBuild) -> SimplexBuild:
    """A sheet that comes to exactly the figures given."""
    strength = min(AVERAGE, numbers["life"] - 1)
    endurance = min(AVERAGE, numbers["life"] - strength)
    agility = min(AVERAGE, numbers["score"])
    damage = f"1d{numbers['die']}{numbers['bonus'] - band(strength):+}".removesuffix("+0")
    defense = numbers["defense"] - BASE_DEFENSE
    return SimplexBuild(
        npc=True,
        house_rules=defaults.house_rules,
        attributes=Attributes(strength=strength, endurance=endurance, agility=agility),
        extra_life=numbers["life"] - strength - endurance,
        skills=(Skill(name="skill", attribute="agility", rank=numbers["score"] - agility),),
        weapons=(Weapon(name="Weapon", skill="skill", damage=damage),),
        armor=(Armor(name="armor", defense=defense, absorption=numbers["absorption"]),),
    )


def _pack(edition: str) -> dict[str, Any]:
    if edition:
        raise SimplexError("Simplex has no editions.")
    return CATALOGUE.as_pack()


GAME: Game[SimplexActor] = Game(
    key="simplex",
    title="Simplex",
    build=SimplexBuild,
    usual_build=SimplexBuild(),
    state=SimplexState,
    actor_class=SimplexActor,
    concerns=concerns,
    sheet_data=_sheet_data,
    overview=_overview,
    chance=_chance,
    pack=_pack,
    weapons=lambda actor: tuple(weapon.name for weapon in actor.build.weapons),
    attack=attack,
    common_modifiers=(
        *("modifier", "bonus_on_test", "bonus_on_damage", "two_attacks", "parrying", "long_range"),
        *("target_dodging", "target_helpless", "darkness", "stunt"),
    ),
    volley=odds.volley,
    tactics=tactics,
    duel=duel.duel,
    duel_assumptions=duel.ASSUMPTIONS,
    typed_numbers=(
        TypedNumber("score", "Attack score", 10, 1, 40),
        TypedNumber("die", "Damage die", 6, 2, 20, 2, "d"),
        TypedNumber("bonus", "Damage bonus", 1, -10, 40),
        TypedNumber("life", "Life", 10, 2, 500),
        TypedNumber("defense", "Defense", 18, 0, 50),
        TypedNumber("absorption", "Absorption", 0, 0, 40),
    ),
    from_numbers=_from_numbers,
)
