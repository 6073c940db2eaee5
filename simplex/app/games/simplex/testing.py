"""Rolling from the sheet, and the circumstances of the next test."""

from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from simplex.app.actions import action, opens, tap
from simplex.app.characters.editing import value_at
from simplex.app.characters.play import in_tray
from simplex.app.characters.records import load, save
from simplex.app.games.simplex.difficulty import difficulty_choice
from simplex.app.kit.controls import button, chip, chips, done, dotted, html, icon_button
from simplex.app.kit.layout import count_row, hint
from simplex.app.state import Dialog, State
from simplex.errors import SimplexError
from simplex.games.simplex import adrenalin, magic, scores, tests
from simplex.games.simplex.character import Character, title
from simplex.games.simplex.scores import twelve_of
from simplex.games.terms import Sum, percent, signed


class Testing(NamedTuple):
    id: str = ""
    difficulty: int = tests.AVERAGE_DIFFICULTY
    modifier: int = 0
    bonus: int = 0  # adrenalin points on the next test
    actions: int = 1
    penalty: int = 0  # for this round's several actions
    fumbled: bool = False  # Concentration, so nothing happens this round
    opposed: bool = False
    their_score: int = 10
    their_modifier: int = 0
    their_rank: int = 4
    magic_difficulty: int = magic.SPELL_DIFFICULTY
    holy_ground: bool = False


def testing(state: State, character: Character) -> Testing:
    held = state.view(Testing)
    if held.id != character.id:
        return Testing(character.id, held.difficulty)
    return held._replace(bonus=min(held.bonus, adrenalin.bonus_points(character)))


@action
def adjust(state: State, id: str, changes: dict[str, Any]) -> State:
    return state.showing(testing(state, load(state, id))._replace(**changes))


def setting_row(now: Testing, field: str, name: str, least: int, most: int, note: str = "") -> h.Element:
    return count_row(
        name, getattr(now, field), lambda n: tap(adjust, now.id, {field: n}), least, most, note=note
    )


def extras(character: Character, now: Testing) -> tuple[tuple[str, int], ...]:
    """What every test takes just now, on top of its score."""
    penalties = scores.hindered(character, Sum.of()).terms
    terms = (
        *penalties,
        ("modifier", now.modifier),
        (f"for {now.actions} actions", now.penalty),
        ("adrenalin", now.bonus),
    )
    return tuple(term for term in terms if term[1])


def _opponent(character: Character, now: Testing) -> tests.Contender:
    rank = now.their_rank if character.house_rules.ties_by_skill_rank else now.their_score
    return tests.Contender(
        "Opponent", Sum.of(("score", now.their_score), ("modifier", now.their_modifier)), rank
    )


def _contender(character: Character, name: str, score: Sum, now: Testing) -> tests.Contender:
    rank = score.terms[0].value if character.house_rules.ties_by_skill_rank else score.total
    return tests.Contender(name, score.plus(*extras(character, now)), rank)


def chance(character: Character, score: Sum, total: int, now: Testing) -> float:
    """`total` is the score with its extras."""
    if now.opposed:
        return tests.opposed_chances(_contender(character, "", score, now), _opponent(character, now))[0]
    return tests.chance(total, now.difficulty, twelve_of(character))


def _paid(state: State, character: Character, now: Testing, label: str) -> State:
    return save(state, adrenalin.spend_bonus(character, now.bonus), label).showing(now._replace(bonus=0))


def _acting(state: State, character: Character) -> Testing:
    now = testing(state, character)
    if now.fumbled:
        raise SimplexError("After a fumbled Concentration, no action happens this round.")
    return now


@action
def roll_trait(state: State, id: str, which: str | int) -> State:
    """`which` is an attribute's name or a skill's index."""
    character = load(state, id)
    now = _acting(state, character)
    if isinstance(which, str):
        name, score = title(which), scores.attribute_score(character, which)
    else:
        skill = value_at(character, f"skills/{which}")
        name, score = skill.name, scores.skill_score(character, skill)
    ours = _contender(character, name, score, now)
    if now.opposed:
        rolled = list(tests.roll_opposed(ours, _opponent(character, now), state.dice))
    else:
        difficulty = Sum.of(("difficulty", now.difficulty))
        rolled = [tests.roll_test(name, ours.score, difficulty, state.dice, twelve_of(character))[1]]
    return in_tray(_paid(state, character, now, "spend bonus points"), rolled)


@action
def cast(state: State, id: str, at: int) -> State:
    character = load(state, id)
    now = _acting(state, character)
    discipline = value_at(character, f"disciplines/{at}")
    score = scores.discipline_score(character, discipline).plus(*extras(character, now))
    after, step = magic.cast(character, discipline.name, score, now.magic_difficulty, state.dice)
    return in_tray(_paid(state, after, now, f"cast {discipline.name}"), [step])


@action
def pray(state: State, id: str) -> State:
    character = load(state, id)
    now = _acting(state, character)
    score = magic.miracle_score(character, holy_ground=now.holy_ground)
    after, step = magic.pray(character, score, now.magic_difficulty, state.dice)
    return in_tray(save(state, after, "ask a miracle"), [step])


@action
def concentrate(state: State, id: str, actions: int) -> State:
    character = load(state, id)
    now = testing(state, character)
    if now.actions > 1:
        raise SimplexError("Concentration is tested once a round. Start the next round first.")
    score = scores.hindered(character, scores.concentration(character)).plus(("adrenalin", now.bonus))
    penalty, step = tests.roll_concentration(actions, score, state.dice, twelve_of(character))
    after = now._replace(actions=actions, penalty=penalty or 0, fumbled=penalty is None)
    return in_tray(_paid(state, character, after, "spend bonus points"), [step])


@action
def next_round(state: State, id: str) -> State:
    character = load(state, id)
    state = state.showing(testing(state, character)._replace(actions=1, penalty=0, fumbled=False))
    return save(state, adrenalin.next_round(character), "next round").telling("A new round")


@action
def options_dialog(state: State, id: str) -> Dialog:
    character = load(state, id)
    now = testing(state, character)
    bonus = adrenalin.bonus_points(character)
    focus = scores.hindered(character, scores.concentration(character)).total + now.bonus
    passes = percent(tests.chance(focus, tests.AVERAGE_DIFFICULTY, twelve_of(character)))
    opponent = [
        setting_row(now, "their_score", "Their score", -20, 99),
        setting_row(now, "their_modifier", "Their modifier", -30, 30),
        character.house_rules.ties_by_skill_rank
        and setting_row(now, "their_rank", "Their skill rank", 0, 99),
    ]
    body = [
        setting_row(now, "modifier", "Modifier", -30, 30),
        bool(bonus)
        and setting_row(now, "bonus", "Adrenalin", 0, bonus, f"On the next test, of {bonus} points"),
        opponent if now.opposed else setting_row(now, "difficulty", "Difficulty", 0, 99),
        chips([chip("Opposed test", tap(adjust, id, {"opposed": not now.opposed}), on=now.opposed)]),
        h.h3["Several actions this round"],
        chips(chip(f"{count} actions", tap(concentrate, id, count)) for count in range(2, 6)),
        hint(f"Rolls Concentration, which passes {passes} of the time and then halves the penalty."),
    ]
    return Dialog("The next test", body, done())


@lru_cache(maxsize=4)
def dock(now: Testing) -> h.Node:
    named = now.difficulty in tests.DIFFICULTIES.values()
    notes = (
        f"Opposed by {now.their_score + now.their_modifier}"
        if now.opposed
        else not named and f"Difficulty {now.difficulty}",
        now.modifier and f"Modifier {signed(now.modifier)}",
        "No action this round"
        if now.fumbled
        else now.actions > 1 and f"{now.actions} actions {signed(now.penalty)}",
        now.bonus and f"Adrenalin {signed(now.bonus)}",
    )
    active = dotted(*notes)
    choice = difficulty_choice(
        None if now.opposed else now.difficulty,
        lambda value: tap(adjust, now.id, {"difficulty": value, "opposed": False}),
    )
    options = icon_button(
        "settings", "Modifier, opposed test, several actions", opens(options_dialog, now.id)
    )
    ending = now.actions > 1 and button("Next round", tap(next_round, now.id), ".quiet")
    return html([active and h.div(".tools.active")[h.b[active], ending], h.div(".tools")[choice, options]])
