"""Names to choose from. The rules give few; the rest, and all prices of traits, are our own."""

from simplex.games.simplex.character import Armor, Attribute, Skill, Trait, Weapon

RACES = ("Human", "Elf", "Dwarf", "Gnome", "Orc", "Half-elf", "Half-orc")
DISCIPLINES = ("Arcanus", "Physical", "Creation", "Mentalist")
GEAR = ("Rope", "Torch", "Rations", "Waterskin", "Lantern", "Bedroll", "Lockpicks", "Healing potion", "Coins")

_SKILLS: dict[str, Attribute] = {
    "Swordplay": "agility",
    "Archery": "perception",
    "Martial arts": "strength",
    "Concentration": "willpower",
    "Tracking": "perception",
    "Acrobatics": "agility",
    "Sports": "agility",
    "Knots": "dexterity",
    "Sleight of hand": "dexterity",
    "Picking pockets": "dexterity",
    "History": "knowledge",
    "Languages": "knowledge",
}
SKILLS = tuple(Skill(name=name, attribute=attribute) for name, attribute in _SKILLS.items())

TRAITS = (
    Trait(name="Night vision", cost=10),
    Trait(name="Great luck", cost=15),
    Trait(name="Arachnophobia", cost=-5),
    Trait(name="Mental disorder", cost=-10),
    Trait(name="Blindness", cost=-25),
)
WEAPONS = (
    Weapon(name="Sword", skill="Swordplay", damage="1d6+1"),
    Weapon(name="Battle axe", skill="Axe fighting", damage="1d4+4"),
    Weapon(name="Dagger", skill="Swordplay", damage="1d4"),
    Weapon(name="Spear", skill="Polearms", damage="1d8"),
    Weapon(name="Staff", skill="Polearms", damage="1d4+1"),
    Weapon(name="Shortbow", kind="missile", skill="Archery", damage="1d6"),
    Weapon(name="Longbow", kind="missile", skill="Archery", damage="1d8"),
    Weapon(name="Fists", kind="unarmed", skill="Martial arts", damage="1d3"),
)
ARMOR = (
    Armor(name="Leather", defense=1),
    Armor(name="Chain mail", defense=2, absorption=1),
    Armor(name="Plate", defense=2, absorption=2),
)
