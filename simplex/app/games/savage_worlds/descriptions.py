"""The words under an entry's name, on a sheet, in a picker and in the reference."""

import re
from collections.abc import Sequence

from simplex.content.describing import effect_sentences, sentences, what_it_does
from simplex.content.pack import Entry
from simplex.core.effects import Effect, resolve_conditions
from simplex.core.formatting import dotted, plural, signed
from simplex.games.savage_worlds.actor import YARDS_TO_A_PACE
from simplex.games.savage_worlds.building.costs import in_money
from simplex.games.savage_worlds.building.requirements import left_to_the_gm
from simplex.games.savage_worlds.character import sources
from simplex.games.savage_worlds.character.figures import FeatureFigures, PowerFigures, SkillFigures
from simplex.games.savage_worlds.character.records import record_of
from simplex.games.savage_worlds.character.sheet import (
    Armor,
    Feature,
    Hindrance,
    Item,
    Power,
    SavageBuild,
    Weapon,
)
from simplex.games.savage_worlds.rolls.powers import cost_in_words
from simplex.games.savage_worlds.vocabulary import VOCABULARY

_UNKNOWN = "The app does not know this name, so no number includes it."
_BY_SMARTS = re.compile(r"Smarts(?: ?× ?([0-9]))?")
_BANDS = re.compile(r"([0-9]{1,4})/([0-9]{1,4})/([0-9]{1,4})")


def _what_it_grants(build: SavageBuild, entry: Entry) -> str:
    figures, catalogue = FeatureFigures.of(entry), sources.catalogue_for(build)
    granted = (catalogue.get(id, "edge", "ability", "hindrance") for id in entry.grants)
    names = [each.name for each in granted if each and each.id != sources.ARCANE_BACKGROUND]
    names += [each.name for each in figures.weapons]
    if figures.powers is not None:
        names.append(plural(figures.powers, "power"))
    if figures.power_points is not None:
        names.append(plural(figures.power_points, "Power Point"))
    casts = figures.power_points is not None and figures.skill and f"You cast with {figures.skill}"
    return sentences(names and f"You get {', '.join(names)}", casts)


def _what_entry_does(build: SavageBuild, entry: Entry) -> str:
    more = entry.kind != "power" and _what_it_grants(build, entry)
    return what_it_does(VOCABULARY, sources.catalogue_for(build), entry, more)


def _worth_listing(build: SavageBuild, feature: Feature, kind: str) -> bool:
    """Leaves out an unchanged Human, and the plain Arcane Background that each kind of it grants."""
    if kind == "ancestry":
        return feature.name != "Human" or feature.effects is not None
    return feature.entry != sources.ARCANE_BACKGROUND or feature in build.edges


def listed_features(build: SavageBuild) -> list[tuple[Feature, str]]:
    return [each for each in sources.features_and_grants(build) if _worth_listing(build, *each)]


def about_feature(build: SavageBuild, held: Feature, kind: str, *, counting: bool = True) -> str:
    """What an Edge, Hindrance or ability does. `counting` adds a warning if the app does not know it."""
    match, own = sources.entry_of(build, held, kind), held.effects
    if match and own in (None, match.entry.effects):
        description = _what_entry_does(build, match.entry)
    elif own is None:
        description = _UNKNOWN if counting and not held.note else ""
    else:
        description = sentences(
            effect_sentences(VOCABULARY, own), match and _what_it_grants(build, match.entry)
        )
    return sentences(
        isinstance(held, Hindrance) and f"A {'major' if held.major else 'minor'} flaw", description
    )


def _item_stats(item: Item) -> str:
    if isinstance(item, Weapon):
        return dotted(
            item.damage and f"{item.damage.in_words} damage",
            item.ap and f"ignores {item.ap} armor",
            item.range and f"{'can be thrown, ' * item.can_also_be_thrown}range {item.range}",
            item.shots and f"holds {plural(item.shots, 'shot')}",
            item.rate_of_fire > 1 and f"rate of fire {item.rate_of_fire}",
            item.reach and f"reaches {item.reach}″ farther",
            item.parry and f"Parry {signed(item.parry)}",
        )
    if isinstance(item, Armor):
        covering = f" on the {item.covers.in_words}" if item.covers else ""
        return dotted(
            item.armor and f"Armor {item.armor}{covering}", item.parry and f"Parry {signed(item.parry)}"
        )
    return ""


def _when_switched_on(effects: Sequence[Effect], switch: str) -> str:
    """Such as "Laser sight (To hit +1)". The switch names the occasion, so other conditions are left out."""
    plain = (
        each.but(switch="", when=("attack",) if "attack" in each.when else ())
        for each in effects
        if each.switch == switch
    )
    return f"{switch} ({', '.join(dict.fromkeys(map(VOCABULARY.describe, plain)))})"


def about_item(build: SavageBuild, item: Item) -> str:
    effects = resolve_conditions(sources.item_effects(build, item), {}, item.name)
    return dotted(
        item.quantity != 1 and f"× {item.quantity}",
        _item_stats(item),
        VOCABULARY.describe_all(each for each in effects if not each.switch),
        *(
            _when_switched_on(effects, switch)
            for switch in dict.fromkeys(each.switch for each in effects)
            if switch
        ),
        item.cost and in_money(build, item.cost),
        item.weight and f"{item.weight:,g} lb",
        "not carried" if not item.carried else not item.worn and "not worn",
    )


def _range(power: Power) -> str:
    """In yards. The rules give inches on the table, and a range of Smarts is an inch for each side."""
    by_smarts = _BY_SMARTS.fullmatch(power.range)
    if by_smarts:
        return f"{YARDS_TO_A_PACE * int(by_smarts[1] or 1)} yards for each side of your Smarts die"
    if bands := _BANDS.fullmatch(power.range):
        short, medium, long = (YARDS_TO_A_PACE * int(inches) for inches in bands.groups())
        return f"{short} yards, or {medium} at −2 and {long} at −4"
    return power.range


def _duration(power: Power) -> str:
    return plural(int(power.duration), "round") if power.duration.isdecimal() else power.duration


def about_power(build: SavageBuild, power: Power) -> str:
    """A power's numbers alone, for where there is little room."""
    return dotted(
        cost_in_words(build, power.cost, beside_a_roll=False), power.damage, power.range, _duration(power)
    )


def what_power_does(build: SavageBuild, power: Power) -> str:
    """`power` must be completed from its entry. Our summary is left out if the player changed a number."""
    return _power_in_words(build, power, sources.power_entry(build, power))


def _power_in_words(build: SavageBuild, power: Power, entry: Entry | None) -> str:
    figures = (
        power.damage and f"Does {power.damage} damage",
        power.duration and f"Duration: {_duration(power)}",
    )
    description = sentences(*figures)
    if entry:
        usual = PowerFigures.of(entry)
        changed = (power.damage, power.duration) != (usual.damage, usual.duration)
        description = what_it_does(VOCABULARY, sources.catalogue_for(build), entry, *figures, changed=changed)
    return sentences(
        description,
        cost_in_words(build, power.cost, beside_a_roll=False),
        power.range and f"Range: {_range(power)}",
    )


def about_entry(build: SavageBuild, entry: Entry) -> str:
    if entry.kind in ("weapon", "armor", "gear", "power"):
        record = record_of(entry)
        if isinstance(record, Power):
            return _power_in_words(build, record, entry)
        return f"{sentences(entry.summary)} {about_item(build, record)}".strip()
    linked = entry.kind == "skill" and SkillFigures.of(entry).attribute
    return sentences(
        entry.severities and f"A {' or '.join(entry.severities)} flaw",
        _what_entry_does(build, entry),
        linked and f"Linked to {linked.title()}",
        *(f"You also need: {each}" for each in left_to_the_gm(entry)),
    )
