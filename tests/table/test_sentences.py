"""Every statement that the rules make has a sentence, which stays whole when its secrets are withheld."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import simplex
from simplex import english
from simplex.core.statements import Open, Secret, Statement, Who
from simplex.core.wording import CHOICE, FIELD
from simplex.games.savage_worlds.rolls.conditions import Trouble

PACKAGE = Path(simplex.__file__).parent
GIVEN_BY_THE_EVENT, GIVEN_BY_THE_PRESENTER = {"who", "target"}, {"verdict", "totals"}


@pytest.fixture(scope="module")
def nodes():
    sources = (each for each in PACKAGE.rglob("*.py") if each.parent.name != "english")
    return [node for each in sources for node in ast.walk(ast.parse(each.read_text(encoding="utf-8")))]


def kinds_in(expression):
    if isinstance(expression, ast.IfExp):
        return kinds_in(expression.body) + kinds_in(expression.orelse)
    return [expression.value] if isinstance(expression, ast.Constant) else []


def statements_made(nodes):
    """Each kind that is written out in a call, with the expression for each of its values."""
    for node in nodes:
        if isinstance(node, ast.Call) and node.args:
            is_event = getattr(node.func, "attr", "") in ("noting", "event")
            if is_event or getattr(node.func, "id", "") == "Statement":
                values = {each.arg: each.value for each in node.keywords}
                for kind in kinds_in(node.args[0]):
                    yield kind, values, is_event


def test_each_statement_has_a_sentence_and_the_values_that_it_cannot_do_without(nodes):
    made = list(statements_made(nodes))
    assert len(made) > 300
    for kind, values, is_event in made:
        needed = {found[1]: found[2] for found in FIELD.finditer(CHOICE.sub("", english.SENTENCES[kind]))}
        assert needed.keys() - GIVEN_BY_THE_PRESENTER <= values.keys() | (
            GIVEN_BY_THE_EVENT if is_event else set()
        ), kind
        for name, how in needed.items():
            wrapper = getattr(getattr(values.get(name), "func", None), "id", "")
            is_number = how and how != "lower" and not how.startswith("'")
            assert wrapper != "Secret", f"{kind} needs a wording without {name}"
            assert wrapper == "Open" or not is_number, f"{kind} needs a wording without {name}"


def test_each_sentence_is_used_and_has_one_home(nodes):
    written = {node.value for node in nodes if isinstance(node, ast.Constant)}
    parts = english.table, english.simplex, english.savage_worlds
    assert english.SENTENCES.keys() - written == set()
    assert sum(len(each.SENTENCES) for each in parts) == len(english.SENTENCES)
    assert not any(
        set("{}[]") & set(CHOICE.sub("", FIELD.sub("", each))) for each in english.SENTENCES.values()
    )


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (Statement("raised", result=Statement("hit"), raises=1), "Hit with a raise"),
        (Statement("raised", result=Statement("hit"), raises=3), "Hit with 3 raises"),
        (Statement("takes_wounds", wounds=1), "1 wound"),
        (Statement("takes_wounds", wounds=None), "Wounded"),
        (
            Statement("goes_down", who=Who("f1", "Pim"), what="life", was=0, now=-2),
            "Pim’s life went from 0 to −2",
        ),
        (Statement("round", round=Open(3)), "Round 3"),
        (Statement("status", name="Dying", choice=Secret("")), "Dying"),
        (Statement("holds", who=Who("f1", "[{who}|%s]")), "[{who}|%s] holds, to act later."),
    ],
)
def test_wording(statement, words):
    assert str(statement) == words


def test_each_button_is_used_and_is_given_the_values_that_it_needs(nodes):
    calls = [each for each in nodes if getattr(getattr(each, "func", None), "id", "") == "button_text"]
    given = {kind: {each.arg for each in call.keywords} for call in calls for kind in kinds_in(call.args[0])}
    given |= {kind: {"chance"} for kind in get_args(Trouble)}  # `moves.py` passes these as a variable
    assert given == {
        kind: {name for name, _ in FIELD.findall(" ".join(text))} for kind, text in english.BUTTONS.items()
    }
