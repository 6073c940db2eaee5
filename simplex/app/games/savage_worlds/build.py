"""The Savage Worlds builder."""

from dataclasses import replace
from functools import lru_cache

import htpy as h

from simplex.app.actions import action, close_dialog, on, opens, tap, with_dialog
from simplex.app.characters import editing
from simplex.app.characters.form import Form, fields, form_for
from simplex.app.characters.listing import listing_card
from simplex.app.characters.records import defaults_of, load, save
from simplex.app.games.savage_worlds import entries, vitals
from simplex.app.games.savage_worlds.dice_shapes import ladder
from simplex.app.games.views import Section
from simplex.app.kit.controls import button, chips, html, number, segmented
from simplex.app.kit.forms import finder, one_line_form
from simplex.app.kit.layout import card, hint, label, menu_row, paged, panes, row, stepper_row
from simplex.app.kit.rolls import terms_table
from simplex.app.state import Dialog, State
from simplex.games.savage_worlds import costs, derived, traits
from simplex.games.savage_worlds.character import Character, Skill
from simplex.games.savage_worlds.editions import ATTRIBUTES, EDITIONS, Attribute
from simplex.games.savage_worlds.notation import TraitDie

_SKILLS_A_PAGE = 14


@action
def choose_edition(state: State, id: str, edition: str) -> State:
    """New characters start in the edition that was chosen last."""
    for address in id, defaults_of("savage-worlds"):
        state = editing.set_value(state, address, "edition", edition)
    return state


@action
def pick_die(state: State, id: str, name: str, sides: int) -> State:
    """Picking a skill's own die again untrains it."""
    character = load(state, id)
    old = traits.trait_die(character, name)
    untrain = old and old.sides == sides and not traits.attribute_named(name)
    bonus = old.bonus if old and not old.beyond_d12 else 0
    return save(
        state, traits.with_die(character, name, None if untrain else TraitDie(sides, bonus)), f"change {name}"
    )


@action
def step_die(state: State, id: str, name: str, up: bool) -> State:
    return save(state, (traits.step_up if up else traits.step_down)(load(state, id), name), f"change {name}")


@action
def add_skill(state: State, id: str, form: dict[str, str]) -> State:
    character, name = load(state, id), " ".join(form["text"].split())
    if not traits.trait_die(character, name):
        state = save(state, traits.step_up(character, name), f"add {name}")
    return with_dialog(state, trait_dialog, id, name)


@action
def link_skill(state: State, id: str, name: str, attribute: Attribute) -> State:
    character = load(state, id)
    skill = traits.trained_skills(character).get(name.casefold()) or Skill(name=name)
    others = (each for each in character.skills if each is not skill)
    return save(
        state, replace(character, skills=(*others, replace(skill, attribute=attribute))), f"link {name}"
    )


@action
def trait_dialog(state: State, id: str, name: str) -> Dialog:
    character = load(state, id)
    die = traits.trait_die(character, name)
    linked = traits.linked_attribute(character, name)
    links = ((each.title(), tap(link_skill, id, name, each), each == linked) for each in ATTRIBUTES)
    less = tap(step_die, id, name, False) if die else None
    body = [
        stepper_row(
            "Die", str(die or "none"), less, tap(step_die, id, name, True), "Past d12 come d12+1 and so on"
        ),
        not traits.attribute_named(name)
        and [h.h3["Linked attribute"], segmented("Linked attribute", links, ".tight")],
    ]
    return Dialog(name, body, button("Done", tap(close_dialog), ".primary"))


@lru_cache(maxsize=128)
def _trait_row(id: str, name: str, note: str, die: TraitDie | None, double_above: int = 9) -> h.Node:
    named = h.button(".main", opens(trait_dialog, id, name), type="button")[
        label(name, f"{die} · {note}".strip(" ·") if die and die.bonus else note)
    ]
    return html(
        h.div(".row.trait-row")[
            named,
            ladder(
                name, die.sides if die else None, lambda sides: tap(pick_die, id, name, sides), double_above
            ),
        ]
    )


def house_rules(form: Form[Character]) -> h.Node:
    editions = (
        (each.title, tap(choose_edition, form.id, key), key == form.character.edition)
        for key, each in EDITIONS.items()
    )
    options, creation = form.at("options"), form.at("creation")
    return [
        segmented("Edition", editions),
        chips(
            [
                options.toggle("wound_cap", "At most four wounds a hit"),
                options.toggle("joker_bennies", "A Joker gives all a Benny"),
            ]
        ),
        fields(
            creation.amount("attribute_points", "Attribute points"),
            creation.amount(
                "skill_points", "Skill points", when_blank=str(form.character.rules.skill_points)
            ),
            creation.amount("hindrance_points", "Hindrance points"),
            creation.amount("money", "Starting money"),
        ),
    ]


@action
def race_dialog(state: State, id: str) -> Dialog:
    return Dialog(
        "Race", entries.feature(form_for(state, id).at("race")), button("Done", tap(close_dialog), ".primary")
    )


def _who(form: Form[Character]) -> h.Node:
    race = form.character.race
    printed = form.at("printed")
    overrides = (
        printed.amount(name, name.title(), when_blank="Formula")
        for name in ("pace", "parry", "toughness", "armor", "charisma")
    )
    return panes(
        [
            card(
                "Who",
                form.text("name", "Name"),
                form.text("concept", "Concept"),
                form.choice("wild_card", "Kind", {True: "Wild Card", False: "Extra"}),
                menu_row(
                    f"Race: {race.name or 'none'}",
                    opens(race_dialog, form.id),
                    note=entries.about_feature(race),
                ),
                form.stepper("size", "Size", -99),
                chips(
                    [
                        form.toggle("npc", "Run by the GM"),
                        form.at("creation").toggle("checked", "Built from points"),
                    ]
                ),
            ),
            card("Edition and house rules", house_rules(form)),
        ],
        [
            card("Printed figures", hint("A figure here wins over the formula."), fields(*overrides)),
            listing_card(form, entries.STATS),
        ],
    )


def _attributes(form: Form[Character]) -> h.Node:
    rows = [
        _trait_row(form.id, name.title(), "", traits.trait_die(form.character, name)) for name in ATTRIBUTES
    ]
    return panes([card("Attributes", rows, id="attributes"), vitals.figures(form.character)])


def _skills(form: Form[Character]) -> h.Node:
    search, field = finder(form.state, f"{form.id}/build", "skills")
    found = [each for each in costs.skill_rows(form.character) if search in each.name.casefold()]
    shown, pager = paged(form.state, f"{form.id}/skills", found, _SKILLS_A_PAGE)
    rows = [
        _trait_row(form.id, each.name, each.attribute.title(), each.die, each.double_above) for each in shown
    ]
    own = one_line_form(form.state, "new-skill", "Your own skill", "Add", on("submit", add_skill, form.id))
    note = hint("Steps marked ×2 are above the attribute, and cost double. Tap a die again to untrain.")
    unknown = not found and button(f"Add {search.title()}", tap(add_skill, form.id, {"text": search.title()}))
    return panes(card("Skills", field, rows, unknown, pager, note, own, id="skills"))


def _edges(form: Form[Character]) -> h.Node:
    character = form.character
    bought = costs.budgets(character).hindrances.spent
    money = form.at("creation").stepper(
        "points_for_money", "Points for money", 0, 99, f"${character.rules.money_for_a_point:,} each"
    )
    uses = hint(
        f"They pay by themselves for what is overspent: {bought}."
        if bought.terms
        else "Two buy an attribute step or an Edge; one buys a skill point."
    )
    return panes(
        [
            listing_card(form, entries.HINDRANCES),
            card("Hindrance points", uses, money),
            listing_card(form, entries.EDGES),
        ],
        [
            listing_card(form, entries.ABILITIES),
            listing_card(form, entries.POWERS),
            h.div(".card")[form.amount("power_points", "Power Points, when rested")],
        ],
    )


def _gear(form: Form[Character]) -> h.Node:
    purse, load_ = costs.purse(form.character), derived.load(form.character)
    burden = f"{load_.weight:,g} of {load_.limit} lb" + f", at {number(load_.penalty)}" * bool(load_.penalty)
    money = card(
        "Money and load",
        form.amount("money", "Money in hand, $", when_blank=f"{purse.left:,g}"),
        hint(
            f"Left blank, it is the ${purse.starting.total:,} to start less ${purse.spent:,g} of belongings."
        ),
        row("Load", None, h.b[burden]),
    )
    return panes(
        [listing_card(form, entries.WEAPONS), listing_card(form, entries.ARMOR)],
        [listing_card(form, entries.GEAR), money],
    )


@action
def budget_dialog(state: State, id: str, which: str) -> Dialog:
    budget = getattr(costs.budgets(load(state, id)), which)
    body = [
        h.h3["To spend"],
        terms_table("To spend", budget.allowed.terms),
        h.h3["Spent"],
        terms_table("Spent", budget.spent.terms),
    ]
    return Dialog(budget.name, body)


@lru_cache(maxsize=32)
def _budget(id: str, which: str, left: int) -> h.Node:
    does = opens(budget_dialog, id, which)
    return html(
        h.button(does, class_=["budget", "small", {"over": left < 0}], type="button")[
            h.b[number(left)], h.small[which.title()]
        ]
    )


def budgets(character: Character) -> h.Node:
    if not character.creation.checked:
        return hint("A creature of the GM’s: no points are counted.")
    return [
        _budget(character.id, which, budget.left)
        for which, budget in costs.budgets(character)._asdict().items()
    ]


SECTIONS = {
    "who": Section("Who", ("name",), _who),
    "attributes": Section("Attributes", ("attributes",), _attributes),
    "skills": Section("Skills", ("skills",), _skills),
    "edges": Section("Edges", ("edges", "hindrances"), _edges),
    "gear": Section("Gear", ("gear",), _gear),
}
