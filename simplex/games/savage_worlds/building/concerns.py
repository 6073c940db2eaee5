"""Warnings about a sheet, for its player and the GM. None of them blocks anything."""

from collections import Counter
from collections.abc import Iterator

from simplex.core.character import Concern
from simplex.core.formatting import plural, signed
from simplex.games.savage_worlds.building import costs
from simplex.games.savage_worlds.building.advances import advances_due, early_raises, rank, rank_when_taken
from simplex.games.savage_worlds.building.requirements import what_is_missing
from simplex.games.savage_worlds.building.taking import FIELDS, entry_behind
from simplex.games.savage_worlds.character.figures import FeatureFigures, ItemFigures
from simplex.games.savage_worlds.character.notation import D4, steps_of
from simplex.games.savage_worlds.character.records import complete_build
from simplex.games.savage_worlds.character.sheet import SavageBuild, SavageCharacter
from simplex.games.savage_worlds.character.sources import (
    feature_id,
    item_entry,
    load_of,
    stepped_die,
    strength_short,
)
from simplex.games.savage_worlds.character.traits import trait_die, weapon_skill
from simplex.games.savage_worlds.editions import ATTRIBUTES, RANKS


def _overspent(build: SavageBuild) -> Iterator[Concern]:
    for field, budget in costs.budgets(build)._asdict().items():
        if budget.left < 0:
            yield Concern(f"{budget.name}: {budget.spent.total} spent of {budget.allowed.total}.", field)


def _build(build: SavageBuild) -> Iterator[Concern]:
    if not costs.all_hindrances_count(build):
        limit, most = build.rules.most_hindrances, build.creation.hindrance_points
        mix = f", from {limit[0]} major and {limit[1]} minor" if limit else ""
        yield Concern(f"Some Hindrances give no points: at most {most} count{mix}.", "hindrances")
    for each in build.hindrances:
        if costs.is_inborn(build, each):
            yield Concern(f"{each.name} comes with the ancestry, so it gives no points.", "hindrances")
    for name in ATTRIBUTES:
        if 0 < steps_of(trait_die(build, name)) < (least := costs.least_steps(build, name)):
            yield Concern(f"{name.title()} should be at least {stepped_die(D4, least - 1)}.", "attributes")
    if (due := advances_due(build)) < 0:
        yield Concern(f"{plural(-due, 'more advance')} taken than earned.", "advances")
    yield from (Concern(reason, "advances") for reason in early_raises(build))
    if (powers := costs.power_budget(build)) and powers.left < 0:
        yield Concern(f"Powers: {powers.spent.total} known of {powers.allowed.total}.", "powers")
    if (left := costs.purse(build).left) < 0:
        yield Concern(f"Money is overspent by {costs.in_money(build, -left)}.", "gear")
    yield from _requirements(build)


def _requirements(build: SavageBuild) -> Iterator[Concern]:
    taken: set[tuple[str, str]] = set()
    for kind in ("edge", "hindrance", "power"):
        for each in getattr(build, FIELDS[kind]):
            if not (entry := entry_behind(build, each, kind)):
                continue
            at = rank_when_taken(build, each) if kind == "edge" else rank(build)
            if missing := what_is_missing(build, entry, at):
                yield Concern(f"{each.name} needs {', '.join(missing)}.", FIELDS[kind])
            # When an Edge was taken is known only of those from listed advances, and at creation.
            legendary = (at if kind == "edge" and each.advance else rank(build)) == RANKS[-1]
            dated = FeatureFigures.of(entry).once_a_rank and not build.earlier_advances and not legendary
            if kind == "edge" and (dated or not entry.repeatable):
                key = (feature_id(build, each, kind), (at if each.advance else RANKS[0]) if dated else "")
                if key in taken:
                    yield Concern(f"{each.name} can be taken only once{' a rank' if dated else ''}.", "edges")
                taken.add(key)


def _play(build: SavageBuild) -> Iterator[Concern]:
    for attribute in ATTRIBUTES:
        if not trait_die(build, attribute):
            yield Concern(f"It has no {attribute.title()}, so any such roll is d4−2.", "attributes")
    for name, times in Counter(skill.name.casefold() for skill in build.skills).items():
        if times > 1:
            yield Concern(f"{name.title()} is listed {times} times; the first counts.", "skills")
    for weapon in build.weapons:
        skill = weapon_skill(build, weapon)
        if not trait_die(build, skill):
            yield Concern(f"{weapon.name or 'A weapon'} needs {skill}, which is untrained: d4−2.", "skills")
    for item in (*build.weapons, *build.armor):
        if (entry := item_entry(build, item)) and item.carried and strength_short(build, entry):
            yield Concern(f"{item.name} needs Strength {ItemFigures.of(entry).minimum_strength}.", "gear")
    weight, limit, penalty = load_of(build)
    if penalty:
        yield Concern(f"Carrying {weight:,g} lb with a limit of {limit}: {signed(penalty)}.", "gear")


def concerns(character: SavageCharacter) -> tuple[Concern, ...]:
    build = complete_build(character.build)
    # Completing a build changes no budget, and the builder's tabs have worked out those of the stored one.
    made = (*_overspent(character.build), *_build(build)) if build.creation.checked else ()
    return (*made, *_play(build))
