"""Looking up and changing the dice of attributes and skills. Names match whatever their case."""

from dataclasses import replace
from functools import lru_cache

from simplex.core.effects import slug
from simplex.core.records import MANY, one_line, per_record
from simplex.errors import SimplexError
from simplex.games.savage_worlds.character.figures import FeatureFigures, SkillFigures
from simplex.games.savage_worlds.character.notation import D4, TraitDie, steps_of
from simplex.games.savage_worlds.character.sheet import Power, SavageBuild, Skill, Weapon
from simplex.games.savage_worlds.character.sources import arcane_background, held_entries
from simplex.games.savage_worlds.editions import ARCANE_SKILLS, ATTRIBUTES, EDITIONS, Attribute

USUAL_SKILLS = {"melee": "Fighting", "missile": "Shooting"}
_USUAL_LINKS = {
    name.casefold(): linked for edition in EDITIONS.values() for name, linked in edition.skills.items()
}
_ATTRIBUTES: dict[str, Attribute] = {attribute: attribute for attribute in ATTRIBUTES}


def attribute_named(name: str) -> Attribute | None:
    return _ATTRIBUTES.get(name.casefold())


def free_skills(build: SavageBuild) -> tuple[str, ...]:
    """The GM's creatures have only the skills that they list."""
    return () if build.npc else build.rules.core_skills


def is_free(build: SavageBuild, name: str) -> bool:
    return name.title() in free_skills(build)


@per_record
def trained_skills(build: SavageBuild) -> dict[str, Skill]:
    """By case-folded name, free ones included. Of two with one name, the first counts."""
    skills: dict[str, Skill] = {}
    for skill in (*build.skills, *(Skill(name=name) for name in free_skills(build))):
        skills.setdefault(skill.name.casefold(), skill)
    return skills


@per_record
def skill_names(build: SavageBuild) -> tuple[str, ...]:
    """The edition's skills and the character's own, in alphabetical order."""
    own = (each.name for each in build.entries if each.kind == "skill")
    names = {name.casefold(): name for name in (*build.rules.skills, *own)}
    names |= {key: skill.name for key, skill in trained_skills(build).items()}
    return tuple([names[key] for key in sorted(names)])


def trait_die(build: SavageBuild, name: str) -> TraitDie | None:
    """The die as the sheet has it, or None if the skill is untrained."""
    key = name.casefold()
    if key in _ATTRIBUTES:
        die: TraitDie | None = getattr(build.attributes, key)
        return die
    skill = trained_skills(build).get(key)
    return skill.die if skill else None


def usual_link(name: str) -> Attribute:
    """Knowledge (Rivers) goes by Knowledge, and a skill that no edition lists by Smarts."""
    return _USUAL_LINKS.get(name.partition("(")[0].strip().casefold(), "smarts")


@per_record
def _other_links(build: SavageBuild) -> dict[str, Attribute | None]:
    """The attributes of a setting's own skills, and the links that an Edge changes."""
    links = {each.name: SkillFigures.of(each).attribute for each in build.entries if each.kind == "skill"}
    for entry in held_entries(build):
        links |= FeatureFigures.of(entry).links
    return {name.casefold(): linked for name, linked in links.items()}


def linked_attribute(build: SavageBuild, name: str) -> Attribute:
    skill = trained_skills(build).get(name.casefold())
    own = attribute_named(name) or (skill and skill.attribute)
    return own or _other_links(build).get(name.casefold()) or usual_link(name)


@lru_cache(maxsize=1_024)
def trait_facts(name: str, linked: Attribute) -> frozenset[str]:
    """Knowledge (Rivers) is also Knowledge."""
    names = {f"trait:{slug(name)}", f"trait:{slug(name.partition('(')[0])}"}
    return frozenset(
        {*names, "attribute"} if attribute_named(name) else {*names, "skill", f"linked:{linked}"}
    )


def with_die(build: SavageBuild, name: str, die: TraitDie | None) -> SavageBuild:
    """Sets any trait. A skill is added when new, and removed by None."""
    name = one_line(name)
    if attribute := attribute_named(name):
        changes: dict[str, TraitDie | None] = {attribute: die}
        return replace(build, attributes=replace(build.attributes, **changes))  # type: ignore[arg-type]
    if not 0 < len(name) <= 200:
        raise SimplexError("A skill needs a name of at most 200 characters.")
    skills = list(build.skills)
    at = next(
        (at for at, skill in enumerate(skills) if skill.name.casefold() == name.casefold()), len(skills)
    )
    skill = skills[at] if at < len(skills) else Skill(name=name)
    implied = die == D4 and is_free(build, name) and not skill.attribute
    skills[at : at + 1] = [replace(skill, die=die)] if die and not implied else []
    if len(skills) > MANY.most:
        raise SimplexError(f"A sheet holds at most {MANY.most} skills.")
    return replace(build, skills=tuple(skills))


def step_up(build: SavageBuild, name: str) -> SavageBuild:
    die = trait_die(build, name)
    return with_die(build, name, die.up() if die else D4)


def step_down(build: SavageBuild, name: str) -> SavageBuild:
    """An attribute or a free skill stops at d4; any other skill becomes untrained."""
    die = trait_die(build, name)
    lower = die.down() if die else None
    return build if not lower and attribute_named(name) else with_die(build, name, lower)


def weapon_skill(build: SavageBuild, weapon: Weapon) -> str:
    if weapon.skill or weapon.kind != "thrown":
        return weapon.skill or USUAL_SKILLS[weapon.kind]
    # A sheet from another edition still knows how to throw.
    skills = [edition.throwing_skill for edition in (build.rules, *EDITIONS.values())]
    return next((skill for skill in skills if trait_die(build, skill)), skills[0])


@per_record
def _best_arcane_skill(build: SavageBuild) -> str:
    own = filter(None, [FeatureFigures.of(arcane_background(build)).skill])
    return max([*own, *ARCANE_SKILLS], key=lambda skill: steps_of(trait_die(build, skill)))


def arcane_skill(build: SavageBuild, power: Power) -> str:
    return power.skill or _best_arcane_skill(build)
