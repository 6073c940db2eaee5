"""Characters of our own invention. The heroes are built on 100 points."""

from simplex.games.simplex import lists
from simplex.games.simplex.character import Attributes, Character, Discipline, Skill, Weapon

_WEAPON = {weapon.name: weapon for weapon in lists.WEAPONS}
_TRAIT = {trait.name: trait for trait in lists.TRAITS}
_LEATHER, _CHAIN_MAIL, _PLATE = lists.ARMOR
_ATTRIBUTE = {skill.name: skill.attribute for skill in lists.SKILLS}


def _skills(**ranks: int) -> tuple[Skill, ...]:
    named = {name.replace("_", " ").capitalize(): rank for name, rank in ranks.items()}
    return tuple(
        Skill(name=name, attribute=_ATTRIBUTE.get(name, "agility"), rank=n) for name, n in named.items()
    )


def _weapons(*names: str) -> tuple[Weapon, ...]:
    return tuple(_WEAPON[name] for name in names)


HEROES = (
    Character(
        name="Tamsin Oakhand", race="Human", profession="caravan guard", religion="The Lantern",
        attributes=Attributes(strength=7, agility=7, reflex=7, endurance=6),
        skills=_skills(swordplay=4, archery=3, concentration=2), extra_life=4, adrenalin=3,
        weapons=_weapons("Sword", "Shortbow"), armor=(_CHAIN_MAIL,),
    ),
    Character(
        name="Borrum Flint", race="Dwarf", profession="tunnel fighter", religion="The Deep Anvil",
        attributes=Attributes(strength=8, agility=7, endurance=7, charisma=4),
        skills=_skills(axe_fighting=4, martial_arts=3, history=1), extra_life=3, adrenalin=4,
        weapons=_weapons("Battle axe", "Fists"), armor=(_PLATE,),
    ),
    Character(
        name="Liriel of the Reeds", race="Elf", profession="scout", religion="The Green Hour",
        attributes=Attributes(perception=8, agility=6, reflex=7, dexterity=6),
        skills=_skills(archery=4, tracking=4, acrobatics=2, swordplay=1), traits=(_TRAIT["Night vision"],),
        adrenalin=1, weapons=_weapons("Longbow", "Dagger"), armor=(_LEATHER,),
    ),
    Character(
        name="Pim Tallowick", race="Gnome", profession="mage",
        attributes=Attributes(strength=4, intelligence=7, willpower=7, knowledge=6, faith=4),
        skills=_skills(concentration=3, languages=2, polearms=2),
        disciplines=(
            Discipline(name="Arcanus", rank=4), Discipline(name="Physical", rank=6),
            Discipline(name="Mentalist", rank=4),
        ),
        extra_mana=2, adrenalin=3, weapons=_weapons("Staff"),
    ),
    Character(
        name="Mother Oda", race="Human", profession="priest", religion="The Lantern",
        attributes=Attributes(faith=8, willpower=6, empathy=7, persuasion=6, agility=6),
        skills=_skills(polearms=4, history=3, languages=2), extra_life=2, extra_mana=1, adrenalin=2,
        weapons=_weapons("Staff"), armor=(_LEATHER,),
    ),
    Character(
        name="Wick", race="Half-orc", profession="thief",
        attributes=Attributes(dexterity=8, agility=7, reflex=7, perception=6, faith=3),
        skills=_skills(picking_pockets=4, sleight_of_hand=3, acrobatics=4, swordplay=4, knots=1),
        traits=(_TRAIT["Arachnophobia"],), extra_life=1, adrenalin=3,
        weapons=_weapons("Dagger"), armor=(_LEATHER,),
    ),
)  # fmt: skip

FOES = (
    Character(
        name="Road bandit", race="Human", attributes=Attributes(agility=6, faith=4),
        skills=_skills(swordplay=3), weapons=_weapons("Sword"),
    ),
    Character(
        name="Orc raider", race="Orc", attributes=Attributes(strength=8, agility=6, endurance=6, faith=4),
        skills=_skills(axe_fighting=4), weapons=_weapons("Battle axe"), armor=(_LEATHER,),
    ),
    Character(
        name="Marsh wolf", attributes=Attributes(agility=7, reflex=7, endurance=4, intelligence=2, faith=1),
        skills=_skills(biting=3), weapons=(Weapon(name="Bite", skill="Biting", damage="1d4+1"),),
    ),
)  # fmt: skip
