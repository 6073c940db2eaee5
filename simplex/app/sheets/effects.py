"""The editor of a list of effects, in the words of any game's vocabulary."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from simplex.app import tags as h
from simplex.app.actions import ACTIONS, Attributes, Call, action, call_of, on, tap
from simplex.app.kit.controls import button, icon_button, switch
from simplex.app.kit.folding import fold
from simplex.app.kit.forms import select
from simplex.app.kit.layout import count_row, hint
from simplex.app.sheets import editing
from simplex.app.sheets.form import Form
from simplex.app.state import State
from simplex.content.describing import effect_sentence, effect_sentences
from simplex.core.effects import Effect, slug
from simplex.core.formatting import capital
from simplex.core.json_text import compact
from simplex.core.schema import to_data
from simplex.core.vocabulary import Vocabulary

_HOWS = {
    "add": "Add",
    "multiply": "Multiply",
    "halve": "Halve, rounding up",
    "halve_down": "Halve, rounding down",
    "ignore": "Ignore a penalty",
    "cap": "At most",
    "floor": "At least",
    "step": "Step the die",
    "die": "Add a die",
    "reroll": "A free reroll",
    "forbid": "Forbid",
}
_WITHOUT_AMOUNT = ("halve", "halve_down", "reroll", "forbid")
_SWITCH = "When it applies"
_UNCHANGED = "{}"

Data = list[dict[str, Any]]


@action
def set_effects(state: State, call: Call, effects: Data) -> State:
    after: State = ACTIONS[call[0]](state, *call[1:], effects)
    return after


@action
def change(state: State, call: Call, effects: Data, at: int, changes: str) -> State:
    """An option's value holds the fields that it sets, as JSON."""
    return set_effects(state, call, [*effects[:at], effects[at] | json.loads(changes), *effects[at + 1 :]])


def _with_how(vocabulary: Vocabulary, how: str) -> dict[str, Any]:
    """The fields of an effect that works this way, with an amount that makes sense for it."""
    ignored = list(vocabulary.groups)[:1] if how == "ignore" else []
    return {"how": how, "of": ignored, "amount": {"die": 6, "multiply": 2}.get(how, 1)}


def _conditions(vocabulary: Vocabulary, traits: Iterable[str], effect: Effect) -> dict[str, str]:
    """The usual choices, and the effect's own condition in words, such as "Except with a raise"."""
    named = {f"trait:{slug(name)}": f"On {name}" for name in traits}
    choices = {"": "Always", **named, **vocabulary.facts, **vocabulary.occasions}
    if effect.when and vocabulary.knows(effect):
        choices.setdefault(effect.when[0], vocabulary.condition(effect.when[0]))
    return {id: capital(words) for id, words in choices.items() if words}


def _effect(
    vocabulary: Vocabulary, effects: Sequence[Effect], at: int, call: Call, traits: Sequence[str]
) -> h.Node:
    effect, data = effects[at], [to_data(each) for each in effects]
    target = vocabulary.targets.get(effect.on)

    def sets(**changes: Any) -> Attributes:
        return tap(change, call, data, at, compact(changes))

    def choice(label: str, chosen: str, options: Iterable[tuple[str, str, dict[str, Any]]]) -> h.Node:
        """Each option is an id, its text and the fields that it sets. The chosen one sets nothing."""
        texts = {_UNCHANGED if id == chosen else compact(changes): text for id, text, changes in options}
        if _UNCHANGED not in texts:  # a pack or a file may use a word that the editor does not offer
            texts = {_UNCHANGED: chosen} | texts
        does = on("change", change, call, data, at)
        return select(f"effect-{slug(label)}-{at}", label, texts, _UNCHANGED, does)

    targets = (
        (id, each.label, {"on": id, **_with_how(vocabulary, each.hows[0])})
        for id, each in vocabulary.targets.items()
    )
    hows = [(how, _HOWS.get(how, how), _with_how(vocabulary, how)) for how in (target.hows if target else ())]
    groups = ((id, words.capitalize(), {"of": [id]}) for id, words in vocabulary.groups.items())
    conditions = (
        (id, words, {"when": [id, *effect.when[1:]] if id else effect.when[1:]})
        for id, words in _conditions(vocabulary, traits, effect).items()
    )
    by, least = (2, 4) if effect.how == "die" else (1, -99)
    remove = icon_button("trash", "Remove this effect", tap(set_effects, call, data[:at] + data[at + 1 :]))
    toggles = sets(switch="" if effect.switch else _SWITCH)
    return h.div(".card")[
        h.div(".tools")[choice("Effect", effect.on, targets), remove],
        len(hows) > 1 and choice("How it changes", effect.how, hows),
        effect.how == "ignore" and choice("Penalty", effect.of[0] if effect.of else "", groups),
        choice("When", effect.when[0] if effect.when else "", conditions),
        not (effect.how in _WITHOUT_AMOUNT or (target and target.flag))
        and count_row("Amount", effect.amount, lambda n: sets(amount=n), least, 99, by=by),
        switch("Only sometimes", toggles, bool(effect.switch), "You turn it on for a roll"),
        hint(effect_sentence(vocabulary, effect)),
    ]


def effects_editor(
    state: State, vocabulary: Vocabulary, effects: Sequence[Effect], call: Call, traits: Sequence[str] = ()
) -> h.Node:
    """`call` stores the effects. It is given the changed list, as JSON data, after its own arguments.

    The last effect, where a new one goes, is open. Each earlier one is folded under its sentence.
    """

    def shown(at: int, effect: Effect) -> h.Node:
        editor = partial(_effect, vocabulary, effects, at, call, traits)
        if at == len(effects) - 1:
            return editor()
        sentence = effect_sentence(vocabulary, effect) or "A rule that the odds leave out."
        # With the count in the key, no effect opens because it took the place of a removed one.
        return fold(state, compact([*call, at, len(effects)]), sentence, editor)

    added = [*map(to_data, effects), {"on": next(iter(vocabulary.targets))}]
    return [
        [shown(at, each) for at, each in enumerate(effects)],
        button("Add an effect", tap(set_effects, call, added)),
    ]


def entry_effects(
    form: Form[Any], vocabulary: Vocabulary, known: Sequence[Effect] | None, traits: Sequence[str] = ()
) -> h.Node:
    """The effects of an entry on a sheet. `known` are the catalogue's, or None if it lacks the entry."""
    own = form.value("effects")
    if own or (own is not None and not known):
        call = call_of(editing.set_value, form.id, f"{form.under}effects")
        return effects_editor(form.state, vocabulary, own, call, traits)
    first = [{"on": next(iter(vocabulary.targets))}]
    line = effect_sentences(vocabulary, known or ())
    return [
        line and hint(line),
        known is None and hint("It is not in the catalogue, so odds name it as not counted."),
        button(
            "Change its effects" if line else "Add an effect",
            form.sets("effects", [to_data(each) for each in known or ()] or first),
        ),
        known is None and button("It changes no roll", form.sets("effects", []), ".quiet"),
    ]
