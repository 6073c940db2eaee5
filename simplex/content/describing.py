"""What an entry does, in sentences: our own summary, or sentences made from the effects of a GM's entry."""

from collections.abc import Iterable
from typing import NamedTuple

from simplex.content.catalogue import Catalogue
from simplex.content.pack import Entry
from simplex.core.effects import Effect
from simplex.core.formatting import capital, plural, signed
from simplex.core.vocabulary import REMIND, Vocabulary

# The keys are an effect's `on` and `how`. In each sentence, {when} stands for the effect's conditions.
_SENTENCES = {
    ("roll", "reroll"): "You get one free reroll on {what}{when}",
    ("die", "floor"): "You roll at least a d{amount} for {what}{when}",
    ("attack_dice", "add"): "You roll {signed} attack dice{when}",
    ("damage_reroll", "add"): "You can spend a Benny to reroll damage{when}",
    ("gang_up_damage", "add"): "You add your gang-up bonus to your damage too{when}",
    ("agility_damage", "add"): "You roll Agility for damage in place of Strength{when}",
    ("smarts_damage", "add"): "You roll Smarts for damage in place of Strength{when}",
    ("spirit_damage", "add"): "You roll Spirit for damage in place of Strength{when}",
    ("attacked", "add"): "Foes get {signed} to hit you{when}",
    ("attacked", "ignore"): "Foes lose {points} their bonus against you for {groups}{when}",
    ("harmed", "add"): "You take {signed} damage{when}",
    ("harmed", "ignore"): "You ignore {points} the extra damage from {groups}{when}",
    ("wounds_taken", "cap"): "One hit gives you at most {wounds}{when}",
    ("supported", "add"): "Allies get {signed} to Support you{when}",
    ("provokes", "add"): "A raise on a Test provokes the foe{when}",
    ("hardy", "add"): "Being Shaken a second time does not wound you{when}",
    ("immune", "add"): "You take no damage{when}",
    ("action", "forbid"): "You cannot act{when}",
    ("both_parry", "add"): "The Parry bonuses of two weapons both count{when}",
    ("lowest_card", "floor"): "You redraw an Action Card below {amount}{when}",
    ("worse_card", "add"): "You draw two Action Cards and keep the worse{when}",
    ("free_steps", "add"): "{What} starts {steps} {higher}{when}",
    ("ignores_armor", "add"): "Armor adds nothing to your foe’s defense{when}",
    ("ignores_absorption", "add"): "Armor absorbs none of your damage{when}",
    ("second_attack", "add"): "You attack a second time{when}",
}
_BY_HOW = {
    "add": "You get {signed} to {what}{when}",
    "multiply": "Multiply {what} by {amount}{when}",
    "halve": "Halve {what}{when}, rounding up",
    "halve_down": "Halve {what}{when}, rounding down",
    "ignore": "You ignore {points} the penalty for {groups}{when}",
    "cap": "{What} cannot be more than {amount}{when}",
    "floor": "{What} cannot be less than {amount}{when}",
    "step": "{What} is {steps} {higher}{when}",
    "die": "You add a d{amount} to {what}{when}",
}
# For the targets whose label does not read well after "your".
_NOUNS = {
    "roll": "your rolls",
    "die": "each trait die",
    "free_steps": "a trait",
    "damage": "your damage",
    "raise_die": "your extra damage die for a raise",
    "ap": "your armor piercing",
    "allies_supported": "the number of allies that you Support at once",
    "armor": "your armor",
    "wound_limit": "the number of wounds that you can take",
    "bennies": "your Bennies each session",
    "recharge": "the Power Points that you regain each hour",
    "refund": "the Power Points that you get back when you cast with a raise",
    "refund_a_raise": "the Power Points that you get back for each raise when you cast",
    "surge": "the Power Points that you regain for a Joker",
    "drain": "the Power Points that you can buy with a level of Fatigue",
    "duration": "the duration of your powers",
    "minimum_strength": "your Strength for using gear",
    "extra_cards": "the number of Action Cards that you choose from",
    "free_edges": "your free Edges",
    "powers": "the number of powers that you know",
    "actions": "the number of your actions this round",
    "life_a_night": "the life that you heal each night",
}
_ALL_OF_IT = 20  # an effect that ignores this much is meant to ignore the whole penalty


def sentences(*parts: object) -> str:
    """Joins the parts that are not empty, and ends each with a full stop if it lacks one."""
    texts = (str(each).strip() for each in parts if each)
    return " ".join(each if each.endswith((".", "!", "?", "…")) else f"{each}." for each in texts)


def effect_sentence(vocabulary: Vocabulary, effect: Effect) -> str:
    if not vocabulary.knows(effect):
        return "This version of the app does not know one of its effects."
    if effect.how == REMIND:
        return ""
    label = vocabulary.targets[effect.on].label
    what, conditions = _NOUNS.get(effect.on, f"your {label}"), list(effect.when)
    if effect.on in ("roll", "die", "free_steps") and effect.how != "ignore":
        if traits := vocabulary.traits_among(conditions):
            conditions.remove(traits)
            what = vocabulary.trait_names(traits)
        elif effect.on == "roll" and "attack" in conditions:
            conditions.remove("attack")
            what = "your attacks"
    when = "".join(f" {words}" for words in map(vocabulary.condition, conditions) if words)
    amount = effect.amount
    written = _SENTENCES.get((effect.on, effect.how), _BY_HOW.get(effect.how, "")).format(
        what=what,
        What=capital(what),
        when=when,
        amount=amount,
        signed=signed(amount),
        wounds=plural(amount, "wound"),
        steps=plural(abs(amount), "step"),
        higher="higher" if amount > 0 else "lower",
        points="all of" if amount >= _ALL_OF_IT else f"{plural(amount, 'point')} of",
        groups=vocabulary.group_names(effect.of),
    )
    return f"{written}, when you turn on “{effect.switch}”." if effect.switch else f"{written}."


def effect_sentences(vocabulary: Vocabulary, effects: Iterable[Effect]) -> str:
    return sentences(*dict.fromkeys(effect_sentence(vocabulary, each) for each in effects))


def _with_its_summary(catalogue: Catalogue, entry: Entry) -> list[Entry]:
    """Our entries that have the same summary: the entry itself, or the one that a GM copied it from."""
    ours = catalogue.ours
    if ours.get(entry.id, entry.kind) is entry:
        return [entry]
    every = ours.of_kind(entry.kind) if entry.summary and entry.kind in ours.kinds else ()
    return [each for each in every if each.summary == entry.summary]


def what_it_does(
    vocabulary: Vocabulary, catalogue: Catalogue, entry: Entry, *more: object, changed: bool = False
) -> str:
    """Our own entry is described by its summary. A GM's also gets a sentence for each effect, then `more`.

    A changed copy of our entry loses our summary, which may no longer be true.
    """
    ours = _with_its_summary(catalogue, entry)
    rules = entry.effects, entry.figures, entry.grants
    if not changed and any(rules == (each.effects, each.figures, each.grants) for each in ours):
        return entry.summary
    return sentences(not ours and entry.summary, effect_sentences(vocabulary, entry.effects), *more)


class Gain(NamedTuple):
    """What taking an entry does to one of a character's chances."""

    what: str  # such as "Chance to hit"
    before: float
    after: float
    against_owner: bool = False  # it is a foe's chance, so less is better
    switched: bool = False  # only while the entry's switch is on

    @property
    def size(self) -> float:
        return self.before - self.after if self.against_owner else self.after - self.before
