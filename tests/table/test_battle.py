import pytest

from benchmarks.tables import fight_of
from simplex.core.cards import CARDS
from simplex.core.json_text import compact
from simplex.core.records import Keyed
from simplex.dice.source import SeededDice
from simplex.errors import SimplexError
from simplex.games.savage_worlds.character.sheet import SettingRules
from simplex.games.savage_worlds.combat.reloading import Reload
from simplex.games.savage_worlds.rolls.harm import RollIncapacitation
from simplex.games.savage_worlds.rolls.recovery import Recover
from simplex.games.savage_worlds.turns.initiative import BennyForCard, EnterCard, cards_left
from simplex.games.simplex.vitals.adrenalin import UseAdrenalin
from simplex.saves.fights import FIGHT
from simplex.table.attacks import (
    ApplyAttack,
    ChooseTarget,
    RollAttack,
    SetModifier,
    ready_attackers,
)
from simplex.table.play import TakeOffer, apply, pending_outcomes
from simplex.table.presenter import line_of, lines_of
from simplex.table.roster import Join, Leave
from simplex.table.rules import rules_of
from simplex.table.turns import ActNow, Hold, NextRound, NextTurn, ShiftTurn, StartFight
from tests.games.savage_worlds.table import altered, ansa, dummy, named, weapon
from tests.games.simplex.table import bandit, ilse
from tests.table.scripted import Scripted


class Battle:
    """A fight, and the dice and cards that it will draw."""

    def __init__(self, table, dice):
        self.table, self.dice = table, dice

    def do(self, *commands):
        for command in commands:
            self.table, events, *_ = apply(self.table, command, self.dice)
            self.events = lines_of(events)
        return self

    def __getitem__(self, who):
        return self.table.actor(who)

    def move(self, who, label):
        (move,) = (each for each in rules_of(self.table).moves(self.table, who) if label in each.label)
        return self.do(move.command)

    @property
    def blow(self):
        return line_of(pending_outcomes(self.table)[0].events[-1])

    @property
    def cards(self):
        return [turn.initiative for turn in self.table.turns]


def started(heroes, foes, *script, order="dealt"):
    return Battle(fight_of(heroes, foes).but(order=order), Scripted(*script)).do(StartFight())


def hero(name="Hero", edition="deluxe", **fields):
    return ansa(name=name, edition=edition, **fields)


def foe(name="Foe", **fields):
    return dummy(**{"name": name, "wild_card": False} | fields)


def order(battle):
    return [battle.table.group_name(turn.group) for turn in battle.table.turns]


def up(battle):
    return battle.table.group_name(battle.table.current.group)


def strike(battle, target, *faces, **modifiers):
    battle.dice.then(*faces)
    battle.do(ChooseTarget(target=target))
    for key, value in modifiers.items():
        battle.do(SetModifier(modifier=key, value=value))
    battle.do(RollAttack())
    return battle.blow


def test_rule_15_aces_first_then_suits_and_extras_share_a_card():
    battle = started(
        [hero("A"), hero("B")], [foe(), foe(), foe("Boss", wild_card=True)], "9♣", "A♦", "9♠", "9♥"
    )
    assert order(battle) == ["B", "Foe", "Boss", "A"]


def test_rule_16_the_deck_lasts_until_a_joker_or_until_it_runs_out():
    plain = list(CARDS[:48])
    battle = started([hero(f"H{n}") for n in range(15)], [foe()], *plain)
    left = [cards_left(battle.table)]
    for _ in range(2):
        battle.do(NextRound())
        left.append(cards_left(battle.table))
    assert (left, sorted(battle.table.discards + battle.table.dealt)) == ([38, 22, 6], sorted(plain))
    battle.dice = SeededDice(1)
    battle.do(NextRound())
    marks = set(battle.cards)
    assert (len(marks), marks >= set(CARDS[48:]), cards_left(battle.table)) == (16, True, 38)
    battle.do(NextRound())
    assert "The deck is reshuffled after the Joker." in [line.text for line in battle.table.log]


def test_more_turns_than_cards_leave_the_last_without_one():
    battle = Battle(fight_of([hero(f"H{n}") for n in range(60)], [foe()]), SeededDice(1)).do(StartFight())
    assert sum(map(bool, battle.cards)) == 54


@pytest.mark.parametrize(
    ("edges", "kept", "undrawn"),
    [
        (("Quick", "Level Headed"), "9♥", ["K♠"]),
        (("Quick",), "9♥", ["K♠"]),
        (("Improved Level Headed",), "K♠", []),
        (("Hesitant",), "3♣", ["K♠"]),
        ((), "3♣", ["9♥", "K♠"]),
    ],
)
def test_card_edges(edges, kept, undrawn):
    battle = started([hero(edition="swade", edges=named(*edges))], [foe()], "3♣", "9♥", "K♠", "2♣")
    assert (battle.table.turn_of("f1").initiative, battle.table.turn_of("f2").initiative) == (
        kept,
        [*undrawn, "2♣"][0],
    )


def test_the_hesitant_keep_a_joker():
    assert (
        started([hero(edition="swade", edges=named("Hesitant"))], [foe()], "2♣", "Red Joker", "3♣").cards[0]
        == "Red Joker"
    )


@pytest.mark.parametrize(("edition", "gained"), [("deluxe", 0), ("swade", 1)])
def test_a_foes_joker_gives_a_benny_to_the_pool_and_each_enemy_wild_card(edition, gained):
    battle = started(
        [hero(edition=edition)], [foe(), foe("Boss", wild_card=True, bennies=2)], "2♣", "Red Joker", "3♣"
    )
    assert [battle.table.pool, *(battle[who].bennies for who in ("f1", "f2", "f3"))] == [
        1 + gained,
        3,
        0,
        2 + gained,
    ]


def test_rule_17_being_shaken_ends_a_hold():
    battle = started([hero()], [foe(wild_card=True)], "K♠", "2♣").do(Hold())
    battle.do(ChooseTarget(target="f1"), RollAttack(damage=7), ApplyAttack())
    assert (battle["f1"].state.shaken, battle.table.turn_of("f1").holding) == (True, False)


@pytest.mark.parametrize(("edition", "bennies"), [("deluxe", 3), ("swade", 4)])
def test_rule_16_a_joker_adds_2_and_in_swade_a_benny_for_all(edition, bennies):
    battle = started([hero("A", edition), hero("B", edition)], [foe()], "Red Joker", "2♣", "3♣")
    blow = strike(battle, "f3", 3, 2, 1, 1)
    assert [step.result.total for step in blow.rolls] == [5, 4]
    assert battle["f2"].bennies == bennies


def test_rule_17_one_who_holds_gets_no_new_card_and_may_lose_the_interrupt():
    battle = started([hero()], [foe()], "K♠", "2♣", "5♣", 2, 1, 5)
    battle.do(Hold())
    battle.do(NextTurn(), NextRound())
    assert [(turn.initiative, turn.holding) for turn in battle.table.turns] == [("", True), ("5♣", False)]
    battle.do(ActNow(who="f1", interrupting=True))
    assert (up(battle), order(battle)) == ("Foe", ["Foe", "Hero"])


def test_the_loser_of_an_interrupt_may_reroll_until_either_acts():
    battle = started([hero()], [foe(wild_card=True, bennies=1)], "K♠", "2♣", 2, 1, 5, 1)
    battle.do(Hold())
    battle.do(ActNow(who="f1", interrupting=True))
    first = []
    for who, face in ("f1", 5), ("f1", 7), ("f2", 1):  # a tie leaves the holder second
        battle.dice.then(face, *([2] if who == "f1" else [6, 1]))
        battle.do(TakeOffer(who=who, offer=f"reroll.interrupt.{int(who == 'f2')}"))
        first.append(up(battle))
    assert (first, battle["f1"].bennies) == (["Foe", "Hero", "Foe"], 1)
    strike(battle, "f1", 2, 2)
    battle.do(ApplyAttack())
    with pytest.raises(SimplexError, match="no longer on offer"):
        battle.do(TakeOffer(who="f1", offer="reroll.interrupt.0"))


def test_in_classic_a_bare_recovery_may_be_rerolled_for_the_turn():
    battle = started([hero(edition="classic", shaken=True)], [foe()], "K♠", "2♣", 3, 5, 2, 1, 2, 6, 3)
    states = []
    for command in Recover(who="f1"), *[TakeOffer(who="f1", offer="reroll.recovery")] * 2:
        battle.do(command)
        after = battle["f1"]
        states.append((after.state.shaken, bool(ready_attackers(battle.table, "f1")), after.bennies))
    assert states == [(False, False, 3), (False, False, 2), (False, True, 1)]


def test_one_who_is_shaken_cannot_interrupt():
    battle = started([hero(shaken=True)], [foe()], "K♠", "2♣")
    battle.do(Hold())
    with pytest.raises(SimplexError, match="cannot interrupt"):
        battle.do(ActNow(who="f1", interrupting=True))


def test_a_joker_interrupts_without_a_roll():
    battle = started([hero()], [foe()], "Black Joker", "2♣")
    battle.do(Hold())
    battle.do(ActNow(who="f1", interrupting=True))
    assert up(battle) == "Hero"


@pytest.mark.parametrize(
    ("faces", "wounds", "shaken", "may_act", "its_pace"),
    [((3, 5), 0, False, False, 6), ((2, 6, 3), 1, False, True, 5), ((2, 3), 0, True, False, 3)],
)
def test_shaken_in_classic(faces, wounds, shaken, may_act, its_pace):
    battle = started([hero(edition="classic", shaken=True, wounds=wounds)], [foe()], "K♠", "2♣", *faces)
    battle.do(Recover(who="f1"))
    after = battle["f1"]
    assert (after.state.shaken, bool(ready_attackers(battle.table, "f1")), after.pace.total) == (
        shaken,
        may_act,
        its_pace,
    )
    with pytest.raises(SimplexError, match="no roll to recover"):
        battle.do(Recover(who="f1"))


@pytest.mark.parametrize(
    ("edition", "rounds_exposed"), [("deluxe", [True, False, False]), ("swade", [True, True, False])]
)
def test_a_wild_attack_expires_by_itself(edition, rounds_exposed):
    battle = started([hero(edition=edition)], [foe()], "K♠", "2♣", "Q♠", "3♣", 1, 2)
    strike(battle, "f2", wild_attack=1)
    battle.do(ApplyAttack())
    exposed = []
    for _ in range(3):
        battle.do(NextTurn())
        exposed.append(bool(battle["f1"].state.statuses))
    assert exposed == rounds_exposed


def test_a_raise_found_afterwards_keeps_the_damage_dice():
    battle = started([hero()], [foe()], "K♠", "2♣")
    assert strike(battle, "f2", 7, 1, 4, 3).rolls[-1].result.total == 7
    battle.dice.then(2)
    battle.do(SetModifier(modifier="modifier", value=2))
    assert battle.blow.rolls[-1].result.total == 9


def test_the_pool_pays_for_a_foes_soak():
    battle = started([hero()], [foe()], "K♠", "2♣")
    assert strike(battle, "f2", 5, 1, 6, 5).verdict == "Out"
    battle.dice.then(5)
    battle.do(TakeOffer(who="f2", offer="soak"))
    battle.do(ApplyAttack())
    assert (battle.table.pool, battle["f2"].state.wounds) == (0, 0)


def test_a_batch_stops_when_its_target_falls():
    battle = started([ilse()], [bandit()] * 3, 6, 6, 4, 6, 6, 4)
    battle.do(NextTurn())
    strike(battle, "f1")
    battle.do(ApplyAttack())
    assert [each.acted for each in battle.table.members("f2")] == [True, True, False]


def test_the_fights_edition_governs_but_the_sheet_keeps_its_own():
    battle = started(
        [hero(edition="swade"), hero("Old", "classic", shaken=True)], [foe()], "2♣", "K♠", "3♣", 3, 5
    )
    battle.do(Recover(who="f2"))
    assert (
        bool(ready_attackers(battle.table, "f2")),
        battle.table.fighter("f2").character.build.edition,
    ) == (
        True,
        "classic",
    )


def test_real_cards_are_entered_and_swap_rather_than_double():
    battle = started([hero()], [foe()], order="entered")
    battle.do(EnterCard(group="f1", card="2♣"), EnterCard(group="f2", card="A♠"))
    assert up(battle) == "Foe"
    battle.do(EnterCard(group="f2", card="2♣"))
    assert (order(battle), battle.cards, cards_left(battle.table)) == (["Hero", "Foe"], ["A♠", "2♣"], 52)


def test_a_latecomer_gets_a_card_and_one_who_leaves_takes_the_rolled_attack_along():
    battle = started([hero()], [foe()], "K♠", "2♣", "A♠")
    strike(battle, "f2", 2, 1)
    battle.do(Join(character=foe("Late")))
    assert (order(battle), up(battle)) == (["Hero", "Late", "Foe"], "Hero")
    battle.do(Leave(who="f2"))
    assert (order(battle), battle.table.pending) == (["Hero", "Late"], ())


def test_plain_answers():
    with pytest.raises(SimplexError, match="no foes"):
        started([hero()], [])
    with pytest.raises(SimplexError, match="from Simplex"):
        fight_of([hero()], [ilse()])


def test_rule_30_simplex_goes_by_reflex_or_reflex_and_2d6_or_by_hand():
    battle = started([bandit()], [ilse()])
    assert order(battle) == ["Ilse Marrow", "Bandit"]
    battle.table = battle.table.but(house_rules=battle.table.house_rules.but(rolled_order=True))
    battle.dice.then(6, 6, 1, 1)
    battle.do(NextRound())
    assert battle.cards == ["17", "9"]
    by_hand = started([bandit()], [ilse()], order="by_hand")
    by_hand.do(ShiftTurn(group="f2", by=-1), NextRound())
    assert order(by_hand) == ["Ilse Marrow", "Bandit"]


def test_a_long_crowded_fight_stays_small():
    wall = dummy(toughness=40, name="Wall")
    fight = fight_of([altered(wall, name=f"H{n}") for n in range(4)], [altered(wall, wild_card=False)] * 96)
    battle, sizes = Battle(fight, SeededDice(2)).do(StartFight()), []
    while battle.table.round <= 50:
        target = "f5" if battle.table.current.group != "f5" else "f1"
        battle.do(ChooseTarget(target=target), RollAttack(), ApplyAttack(then_next=True))
        written = FIGHT.write(battle.table)
        assert written.text == compact(written)
        sizes.append(len(written.text))
    assert FIGHT.read(FIGHT.write(battle.table)) == battle.table
    assert max(sizes) < 30_000


def test_with_real_cards_one_who_held_over_acts_without_a_card():
    battle = started([hero()], [foe()], order="entered")
    for group, card in ("f1", "K♠"), ("f2", "2♣"):
        battle.do(EnterCard(group=group, card=card))
    battle.do(Hold())
    battle.do(NextTurn(), NextRound())
    battle.do(EnterCard(group="f2", card="A♠"))
    battle.do(ActNow(who="f1", interrupting=False))
    assert (up(battle), battle.table.lacking_cards()) == ("Hero", [])


def test_adrenalin_cannot_be_added_once_the_dice_are_seen():
    battle = started([ilse()], [bandit()])
    strike(battle, "f2", 3, 3)
    with pytest.raises(SimplexError, match="before the roll"):
        battle.do(SetModifier(modifier="bonus_on_test", value=2))


def test_modifiers_leave_with_their_fighter():
    battle = started([hero("A"), hero("B")], [foe()], "K♠", "Q♠", "2♣")
    battle.do(ChooseTarget(target="f3"), SetModifier(modifier="the_drop", value=1))
    battle.do(Leave(who="f1"))
    assert (up(battle), battle.table.chosen) == ("B", {})


def test_a_stance_shows_in_parry_and_outlasts_a_change_of_cards():
    battle = started([hero()], [foe()], "K♠", "2♣")
    battle.move("f1", "Defending")
    battle.do(EnterCard(group="f2", card="3♣"))
    assert battle["f1"].parry().total == 6 + 2


def test_reinforcements_get_a_card_and_unlike_namesakes_a_turn_of_their_own():
    battle = started([hero()], [foe(), foe("Rat")], "K♠", "2♣", "3♣", "Q♠", "4♣", "A♠", "5♣")
    strike(battle, "f2", 5, 1, 6, 5)
    battle.do(ApplyAttack())
    battle.do(NextRound())
    battle.do(Join(character=foe()))
    battle.do(Join(character=foe("Rat", size=3)))
    assert battle.cards == ["Q♠", "A♠", "5♣", "4♣"]


def test_correcting_a_joker_takes_its_benny_back():
    battle, held = started([hero(edition="swade")], [foe()], order="entered"), []
    for card in "Red Joker", "K♠", "Black Joker", "Red Joker":
        battle.do(EnterCard(group="f1", card=card))
        held.append(battle["f1"].bennies)
    assert held == [4, 3, 4, 4]


def test_a_soak_and_an_incapacitation_roll_take_the_joker_and_can_be_rerolled():
    boss = foe("Boss", wild_card=True, wounds=3, bennies=3)
    battle = started([hero()], [boss], "K♠", "Red Joker")
    battle.do(Hold())
    strike(battle, "f2", 5, 1, 6, 5)
    battle.dice.then(2, 1, 3, 2, 3, 1, 5, 5, 2, 5)
    battle.do(TakeOffer(who="f2", offer="soak"))
    battle.do(TakeOffer(who="f2", offer="reroll.soak.0"))
    battle.do(ApplyAttack())
    fates = []
    for command in RollIncapacitation(who="f2"), TakeOffer(who="f2", offer="reroll.fate"):
        battle.do(command)
        fates.append((battle.events[-1].rolls[-2].result.total, battle["f2"].state.injury))
    assert (fates, battle["f2"].bennies) == ([(2, "lasting"), (4, "until_healed")], 0)


def test_in_swade_a_benny_draws_a_new_card_and_the_better_is_kept():
    battle, cards = started([hero(edition="swade")], [foe()], "5♣", "9♥", "2♦", "K♠"), []
    for _ in range(2):
        battle.do(BennyForCard(who="f1"))
        cards.append((battle.table.turn_of("f1").initiative, up(battle), battle["f1"].bennies))
    assert cards == [("5♣", "Foe", 2), ("K♠", "Hero", 1)]


def test_an_empty_weapon_prompts_a_reload():
    gun = weapon("2d6", "missile", shots=6, counts_rounds=True)
    battle = started([hero(weapons=(gun,), rounds_left=Keyed({"weapon": 0}))], [foe()], "K♠", "2♣")
    prompted = [move.command for move in rules_of(battle.table).moves(battle.table, "f1") if move.prompted]
    assert (prompted, battle.do(*prompted)["f1"].state.rounds_left["weapon"]) == (
        [Reload(who="f1", weapon=0)],
        6,
    )


def test_adrenalin_comes_before_the_rounds_tests_and_once_a_round():
    battle = started([ilse()], [bandit()]).do(UseAdrenalin(who="f1"))
    with pytest.raises(SimplexError, match="round"):
        battle.do(UseAdrenalin(who="f1", life=4))
    assert battle.do(*[NextRound()] * 6)["f1"].bonus_points == 0
    strike(battle, "f2", 1, 2)
    with pytest.raises(SimplexError, match="before the round’s tests"):
        battle.do(ApplyAttack(), UseAdrenalin(who="f1"))


@pytest.mark.parametrize(
    ("edition", "trait"), [("classic", "Agility"), ("deluxe", "Agility"), ("swade", "Athletics")]
)
def test_rule_17_each_edition_interrupts_with_its_own_trait(edition, trait):
    battle = started([hero(edition=edition)], [foe()], "K♠", "2♣", 3, 5, 2)
    battle.do(Hold(), ActNow(who="f1", interrupting=True))
    assert [each.heading for each in battle.events[0].rolls] == [trait, f"Foe: {trait}"]
    assert up(battle) == "Hero"


@pytest.mark.parametrize(
    ("option", "cards", "bennies"),
    [
        (True, ("Red Joker", "2♣", "3♣"), [4, 4, 2]),
        (False, ("Red Joker", "2♣", "3♣"), [3, 3, 2]),
        (True, ("3♣", "2♣", "Red Joker"), [3, 3, 2]),
    ],
)
def test_the_option_gives_every_player_a_benny_for_a_players_joker(option, cards, bennies):
    heroes = [hero(name, "classic", options=SettingRules(joker_bennies=option)) for name in "AB"]
    battle = started(heroes, [foe("Boss", wild_card=True, bennies=2)], *cards)
    assert [battle[who].bennies for who in ("f1", "f2", "f3")] == bennies
