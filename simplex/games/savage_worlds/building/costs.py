"""The budgets of character creation. Whatever an advance bought is left out of them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from simplex.core.effects import amounts, slug
from simplex.core.formatting import in_currency
from simplex.core.records import per_record
from simplex.core.sums import Sum
from simplex.games.savage_worlds.character.figures import FeatureFigures
from simplex.games.savage_worlds.character.notation import D4, SIDES, TraitDie, steps_of
from simplex.games.savage_worlds.character.sheet import Hindrance, SavageBuild, belongings
from simplex.games.savage_worlds.character.sources import (
    always_in_force,
    arcane_background,
    entry_of,
    held_entries,
)
from simplex.games.savage_worlds.character.traits import (
    is_free,
    linked_attribute,
    skill_names,
    trained_skills,
    trait_die,
)
from simplex.games.savage_worlds.editions import ATTRIBUTES, Attribute

# In Hindrance points.
ATTRIBUTE_STEP_PRICE = 2
EDGE_PRICE = 2
SKILL_POINT_PRICE = 1
_TO_A_D6 = 2  # in skill points


class Budget(NamedTuple):
    name: str
    allowed: Sum
    spent: Sum  # the ledger

    @property
    def left(self) -> int:
        return self.allowed.total - self.spent.total


class Budgets(NamedTuple):
    attributes: Budget
    skills: Budget
    edges: Budget
    hindrances: Budget  # the points that Hindrances give, and what those bought


class Purse(NamedTuple):
    starting: Sum
    spent: float  # on everything owned
    left: float


class SkillRow(NamedTuple):
    name: str
    attribute: Attribute
    die: TraitDie | None
    double_above: int  # steps above this one cost double: 1 is d4


@per_record
def _advanced_steps(build: SavageBuild) -> Counter[str]:
    raising = (advance for advance in build.advances if advance.kind not in ("edge", "hindrance"))
    return Counter(name.casefold() for advance in raising for name in advance.names)


def steps_at_creation(build: SavageBuild, trait: str) -> int:
    return max(0, steps_of(trait_die(build, trait)) - _advanced_steps(build)[trait.casefold()])


def free_steps(build: SavageBuild, trait: str) -> int:
    return always_in_force(build).total("free_steps", {f"trait:{slug(trait)}"})


def least_steps(build: SavageBuild, trait: str) -> int:
    """The steps that no points bought: a free first die, an ancestry's steps, and those of advances."""
    first = trait.casefold() in ATTRIBUTES or is_free(build, trait)
    return first + max(0, free_steps(build, trait)) + _advanced_steps(build)[trait.casefold()]


def attribute_cost(build: SavageBuild, attribute: str) -> int:
    """The d4 is free, even for a character whose steps above it cost more."""
    raised = steps_at_creation(build, attribute) - 1
    return max(0, raised - free_steps(build, attribute)) if raised > 0 else 0


@per_record
def _cheap_steps(build: SavageBuild) -> dict[Attribute, int]:
    """How many steps of each attribute's skills cost a single point."""
    return {each: max(1, steps_at_creation(build, each)) for each in ATTRIBUTES}


def _double_above(build: SavageBuild, skill: str) -> int:
    return _cheap_steps(build)[linked_attribute(build, skill)]


def _step_price(step: int, double_above: int) -> int:
    return 2 if step > double_above else 1


def next_step_price(build: SavageBuild, skill: str) -> int:
    return _step_price(steps_at_creation(build, skill) + 1, _double_above(build, skill))


def skill_cost(build: SavageBuild, skill: str) -> int:
    """Free steps are those past d12, if there are any, and otherwise the first ones."""
    top, free = steps_at_creation(build, skill), free_steps(build, skill)
    past_d12 = max(0, min(free, top - len(SIDES)))
    steps = range(1 + is_free(build, skill) + free - past_d12, top - past_d12 + 1)
    double_above = _double_above(build, skill)
    return sum(_step_price(step, double_above) for step in steps)


def _skill_costs(build: SavageBuild) -> dict[str, int]:
    costs = {each.name: skill_cost(build, each.name) for each in trained_skills(build).values()}
    is_linguist = any(FeatureFigures.of(each).languages for each in held_entries(build))
    if is_linguist or build.options.multiple_languages:
        spoken = [name for name in costs if slug(name.partition("(")[0]) == "language"]
        for name in spoken[: (trait_die(build, "smarts") or D4).sides // 2]:
            costs[name] = max(0, costs[name] - _TO_A_D6)
    return costs


def _tied_skill_points(build: SavageBuild) -> Iterator[tuple[Attribute, str, int, int]]:
    """Skill points that only one attribute's skills can use: attribute, source, points, and points spent."""
    in_force = always_in_force(build)
    usual = in_force.active_effects("skill_points")
    for attribute in ATTRIBUTES:
        found = in_force.active_effects("skill_points", {f"linked:{attribute}"})
        tied = [each for each in found if each not in usual]
        if (points := sum(amounts(tied, "add"))) > 0:
            costs = _skill_costs(build)
            spent = sum(costs[name] for name in costs if linked_attribute(build, name) == attribute)
            yield attribute, tied[0][0].name, points, min(points, spent)


def unspent_tied_points(build: SavageBuild) -> dict[Attribute, int]:
    """The unspent points that only one attribute's skills can use, such as Elderly's."""
    tied = _tied_skill_points(build)
    return {attribute: points - spent for attribute, _, points, spent in tied if points > spent}


@per_record
def skill_rows(build: SavageBuild) -> tuple[SkillRow, ...]:
    """Every skill of the edition, trained or not, and the character's own."""
    links, cheap = {name: linked_attribute(build, name) for name in skill_names(build)}, _cheap_steps(build)
    return tuple([SkillRow(name, link, trait_die(build, name), cheap[link]) for name, link in links.items()])


def hindrances_at_creation(build: SavageBuild) -> list[Hindrance]:
    hindrances = list(build.hindrances)
    for advance in reversed(build.advances):
        if advance.bought_off:
            hindrances = with_hindrance_back(hindrances, advance.bought_off)
    return hindrances


def with_hindrance_back(hindrances: list[Hindrance], bought_off: Hindrance) -> list[Hindrance]:
    """Buying off a major Hindrance left a minor one in its place."""
    names = [each.name for each in hindrances]
    at = names.index(bought_off.name) if bought_off.major and bought_off.name in names else len(names)
    return [*hindrances[:at], bought_off, *hindrances[at + 1 :]]


def is_inborn(build: SavageBuild, hindrance: Hindrance) -> bool:
    """A Hindrance that comes with the ancestry pays for the ancestry's gifts, and gives no points."""
    race, match = entry_of(build, build.race, "ancestry"), entry_of(build, hindrance, "hindrance")
    return bool(race and match and match.entry.id in race.entry.grants)


def _chosen_hindrances(build: SavageBuild) -> list[Hindrance]:
    return [each for each in hindrances_at_creation(build) if not is_inborn(build, each)]


def hindrance_points(build: SavageBuild) -> Sum:
    taken = _chosen_hindrances(build)
    points = Sum.bonus(*((each.name, 2 if each.major else 1) for each in taken))
    majors = sum(each.major for each in taken)
    minors = len(taken) - majors
    most_majors, most_minors = build.rules.most_hindrances or (majors, minors)
    counted = min(2 * min(majors, most_majors) + min(minors, most_minors), build.creation.hindrance_points)
    return Sum.bonus(*points.terms, ("over the limit", counted - points.total))


def all_hindrances_count(build: SavageBuild) -> bool:
    return hindrance_points(build).total == sum(1 + each.major for each in _chosen_hindrances(build))


def power_budget(build: SavageBuild) -> Budget | None:
    """None for a character without an Arcane Background."""
    background = arcane_background(build)
    if background is None or (count := FeatureFigures.of(background).powers) is None:
        return None
    allowed = always_in_force(build).sum("powers", Sum.of((background.name, count)))
    return Budget("Powers", allowed, Sum.bonus(*((each.name, 1) for each in build.powers)))


@per_record
def budgets(build: SavageBuild) -> Budgets:
    """Hindrance points pay by themselves for overspent attributes, then Edges, then skills."""
    creation, points, in_force = build.creation, hindrance_points(build), always_in_force(build)
    bought = [("money", creation.points_for_money)]

    def topped_up(name: str, allowed: Sum, spent: Sum, price: int) -> Budget:
        spare = points.total - sum(cost for _, cost in bought)
        extra = max(0, min(spent.total - allowed.total, spare // price))
        bought.append((name, extra * price))
        return Budget(name, allowed.plus(("from Hindrances", extra)), spent)

    attributes = topped_up(
        "Attribute points",
        in_force.sum("attribute_points", Sum.of(("to start", creation.attribute_points))),
        Sum.bonus(*((name.title(), attribute_cost(build, name)) for name in ATTRIBUTES)),
        ATTRIBUTE_STEP_PRICE,
    )
    advanced = sum(bool(edge.advance) for edge in build.edges)
    edges = topped_up(
        "Edges",
        in_force.sum("free_edges"),
        Sum.bonus(*((edge.name, 1) for edge in build.edges), ("from advances", -advanced)),
        EDGE_PRICE,
    )
    to_start = build.rules.skill_points if creation.skill_points is None else creation.skill_points
    tied = [(name, spent) for _, name, _, spent in _tied_skill_points(build)]
    allowed = in_force.sum("skill_points", Sum.of(("to start", to_start))).plus(*tied)
    skills = topped_up("Skill points", allowed, Sum.bonus(*_skill_costs(build).items()), SKILL_POINT_PRICE)
    return Budgets(attributes, skills, edges, Budget("Hindrance points", points, Sum.bonus(*bought)))


def to_spend(build: SavageBuild) -> dict[str, tuple[int, int]]:
    """By budget: what is left of it, and how much more the spare Hindrance points would buy."""
    every = budgets(build)
    prices = {"attributes": ATTRIBUTE_STEP_PRICE, "skills": SKILL_POINT_PRICE, "edges": EDGE_PRICE}
    spare, tied = max(0, every.hindrances.left), {"skills": sum(unspent_tied_points(build).values())}
    left = {name: getattr(every, name).left for name in prices}
    return {
        name: (left[name] + (tied.get(name, 0) if left[name] >= 0 else 0), spare // price)
        for name, price in prices.items()
    }


def has_points_left(build: SavageBuild) -> bool:
    powers = power_budget(build)
    return any(sum(each) > 0 for each in to_spend(build).values()) or bool(powers and powers.left > 0)


def in_money(build: SavageBuild, amount: float) -> str:
    return in_currency(amount, build.currency or "$")


@per_record
def purse(build: SavageBuild) -> Purse:
    creation = build.creation
    extra = creation.points_for_money * build.rules.money_for_a_point
    starting = always_in_force(build).sum("money", Sum.of(("to start", creation.money)))
    starting = starting.plus(("from Hindrances", extra))
    spent = round(sum(item.cost * item.quantity for item in belongings(build)), 2)
    return Purse(starting, spent, round(starting.total - spent, 2) if build.money is None else build.money)


def is_being_created(build: SavageBuild) -> bool:
    """Creation ends with the first experience point or advance."""
    earned = build.experience or build.advances_granted or build.earlier_advances or build.advances
    return build.creation.checked and not (earned or build.npc or any(each.advance for each in build.edges))


def with_cash_kept(before: SavageBuild, after: SavageBuild, *, shopping: bool) -> SavageBuild:
    """An edit leaves the cash alone, except during creation.

    During creation the cash follows the starting money. With `shopping`, it also pays for gear that is added
    and is refunded for gear that is removed.
    """
    if after.money != before.money:  # it was typed, or paid already
        return after
    old, new = purse(before), purse(after)
    cash = old.left
    if is_being_created(after):
        cash += new.starting.total - old.starting.total + (old.spent - new.spent if shopping else 0)
    return after if round(cash, 2) == new.left else after.but(money=round(cash, 2))
