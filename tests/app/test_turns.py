"""A turn in the tracker and on the sheet, and the faults that a GM met there."""

import pytest

from benchmarks.tables import fight_of
from simplex.core.records import Keyed
from simplex.games.savage_worlds.character import ready_made
from simplex.games.savage_worlds.rolls.challenge import RollTrait
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT, open_fight
from simplex.saves.storage import MemoryStorage
from simplex.saves.storage.store import Store
from simplex.table.command import write_command
from tests import labels
from tests.app.player import Player
from tests.games.savage_worlds.table import fighter, named
from tests.games.savage_worlds.turns.cast import extra, mage
from tests.table.scripted import Scripted

HEDDA = fighter(name="Hedda", edition="swade")
GUARD = fighter(name="Guard", wild_card=False, npc=True)
PISTOL = {"shots": 1, "counts_rounds": True}


def saved(heroes, foes=(), *script, **device):
    storage, heroes = MemoryStorage(), [each.but(id=f"hero{at}") for at, each in enumerate(heroes)]
    records = {CHARACTER.key(each.id): (CHARACTER, each) for each in heroes}
    if foes:
        records[FIGHT.key("fight")] = FIGHT, fight_of(heroes, foes, by_reference=True)
    Store(storage).commit(records, "set up")
    return Player(storage, Scripted(*script), **device)


def fighting(heroes, foes, *script, **device):
    return saved(heroes, foes, *script, **device).go("#/fights/fight").tap(labels.START_FIGHT)


def table(player):
    return open_fight(player.app.state.records, player.frame.address.rpartition("/")[2])


def test_a_leader_keeps_her_own_row_on_her_guards_card():
    player = fighting([HEDDA], [GUARD, GUARD, mage("Bolt", name="Duckweed", npc=True)], "2♣", "A♠", "K♠")
    player.tap("More about Duckweed").enter("acts-with", "f2").tap("Close")
    assert ("Guard · 2 of 2" in player.text, "Duckweed Parry" in player.text) == (True, True)


def test_tapping_another_fighter_while_a_roll_waits_says_what_to_do_first():
    boss = fighter(name="Boss", npc=True)
    player = fighting([HEDDA], [GUARD, boss], "A♠", "2♣", "3♣", 2, 2).tap("Guard", "Attack Guard")
    before = table(player)
    assert "Apply or cancel what has been rolled first." in player.tap("Boss").text
    assert table(player) == before


def test_the_targets_soak_comes_before_the_rerolls_of_a_groups_earlier_attacks():
    player = fighting([HEDDA], [GUARD, GUARD], "2♣", "A♠", 2, 5, 5, 5).tap("Hedda", "Attack Hedda")
    offers = [
        each.name for each in player.tappable() if "take_offer" in each.attributes.get("data-click", "")
    ]
    assert offers[0].startswith("Hedda: Soak (Guard 2’s attack)") and offers[1].startswith("Guard 1: Reroll")


def test_a_group_with_real_dice_says_whose_die_and_whose_soak():
    player = (
        fighting([HEDDA], [GUARD, GUARD], "2♣", "A♠")
        .act("real_dice.switch_dice")
        .tap("Hedda", "Attack Hedda")
    )
    assert "Guard 1: Fighting" in player.text
    assert "An ace!" in player.throws("8").text
    assert "Guard 2: Fighting" in player.tap("Take back").throws("7", "5 5").text
    assert "Hedda: Soak" in player.throws("2").text
    assert "Hedda: Soak Failure" in player.tap("Hedda: Soak").throws("2 3").text


def test_a_miss_with_real_dice_spends_the_shot():
    player = fighting([fighter(kind="missile", weapon_has=PISTOL, name="Jory")], [extra()], "A♠", "2♣")
    assert "1 shot left" in player.tap("Foe").text and "Real damage" not in player.html
    assert player.act("real_dice.switch_dice").tap("Miss").characters()["Jory"].state.rounds_left == {
        "weapon": 0
    }


@pytest.mark.parametrize("typed", ["99999999", "−3"])
def test_impossible_damage_is_refused_plainly(typed):
    player = fighting([HEDDA], [extra()], "A♠", "2♣").tap("Foe").act("real_dice.switch_dice")
    assert "Damage is a number from 0 to 999" in player.enter("real-damage", typed).text


def test_a_foes_stat_block_is_in_view_on_its_turn():
    wight = mage("Bolt", name="Wight", npc=True, abilities=named("Invulnerability"))
    assert "Bolt · Invulnerability" in fighting([HEDDA], [wight], "2♣", "A♠").text
    assert "only its weakness can wound it" in fighting([HEDDA], [wight], "2♣", "A♠", wide=True).text


def test_a_weakness_is_asked_about_before_apply():
    player = fighting([HEDDA], [extra(abilities=named("Invulnerability"))], "A♠", "2♣", 5, 2, 5, 5)
    assert "cannot be wounded" in player.tap("Foe", "Attack Foe").text
    assert "heroes are left standing" in player.tap("Its weakness", labels.APPLY).text


def test_the_hurt_are_tended_once_the_fight_is_won():
    heroes = [HEDDA.but(state=HEDDA.state.but(wounds=2)), mage("Healing")]
    player = fighting(heroes, [extra()], "A♠", "K♠", "2♣", 5, 2, 5, 2).tap("Foe")
    player.act("real_dice.switch_dice").enter("real-damage", "20").act("real_dice.switch_dice")
    player.tap(labels.APPLY, *["Tend the hurt", "Healing 3 Power Points", "Hedda", "Cast", labels.APPLY] * 2)
    assert player.characters()["Hedda"].state.wounds == 0


def test_a_power_is_cast_on_a_companion_from_the_sheet():
    player = (
        saved([mage("Smite"), HEDDA], (), 5, 2).go("#/characters/hero0").tap("Roll Smite", "Hedda", "Cast")
    )
    assert "Smite works, for 2 Power Points" in player.text
    assert "Smite 4 rounds" in player.go("#/characters/hero1").tap("Next round").text
    assert player.tap("Smite 4 rounds").characters()["Hedda"].state.statuses == ()


def test_conditions_are_set_on_a_sheet_and_the_gms_own_count():
    player = saved([HEDDA]).go("#/characters/hero0").tap("Conditions", "Distracted", "Your own", "Put it on")
    assert "Give the condition a name" in player.text
    player.enter("condition-name", " On  fire ").tap(
        "Add an effect", "Lower Amount", "Lower Amount", "Put it on"
    )
    assert ("On fire 3 rounds" in player.text, "Fighting d8 −3" in player.html) == (True, True)


def test_with_no_heroes_saved_ready_made_ones_are_offered():
    player = Player().tap(labels.TABLE_TAB, labels.PREPARE_SAVAGE_WORLDS, "Add heroes")
    assert ready_made.heroes()[0].name in player.text


def test_two_real_cards_entered_the_wrong_way_round_swap():
    player = saved([HEDDA], [GUARD]).go("#/fights/fight").tap("Real cards", labels.START_FIGHT, "Enter Hedda")

    def enter(card):
        form = next(each for each in player.elements if each.tag == "form")
        return player.use(form, {"card": card})

    enter("9♠")
    enter("K♥").tap("More about Hedda", "Enter a card")
    enter("K♥")
    fight = table(player)
    assert [(fight.group_name(each.group), each.initiative) for each in fight.turns] == [
        ("Hedda", "K♥"),
        ("Guard", "9♠"),
    ]
    assert fight.current == fight.turns[0]


def test_a_shaken_leader_on_her_guards_card_is_offered_her_benny():
    boss = fighter(name="Duckweed", npc=True, shaken=True)
    player = fighting([HEDDA], [GUARD, GUARD, boss], "2♣", "A♠", "K♠")
    player.tap("More about Duckweed").enter("acts-with", "f2").tap("Close", "Benny to recover Duckweed")
    assert not table(player).actor("f4").state.shaken


def test_a_group_reloads_together():
    gunner = fighter(kind="missile", weapon_has=PISTOL, wild_card=False, rounds_left=Keyed(weapon=0))
    player = fighting([HEDDA], [gunner, gunner], "2♣", "A♠").tap("Reload Weapon × 2")
    assert [table(player).actor(id).state.rounds_left for id in ("f2", "f3")] == [{"weapon": 1}] * 2


@pytest.mark.parametrize("led", [False, True])
def test_a_leaders_conditions_are_offered_only_on_her_side(led):
    captain = fighter(name="Captain", npc=True, edges=named("Command"))
    hero = fighter(name="Hedda", edges=named(*["Command"] * led))
    player = fighting([hero], [captain], "A♠", "2♣").tap(labels.ACTIONS)
    assert ("Under Command" in player.text) == led


def test_the_danger_estimate_names_what_it_leaves_out():
    player = saved([HEDDA], [GUARD, extra(abilities=named("Marsh Mist"))]).go("#/fights/fight")
    player.tap("Simulate")
    while "Heroes win" not in player.text and player.app.state.work.waiting:
        player.app.advance()
        player.act("shell_actions.refresh")
    assert "The simulation may leave out some of: Marsh Mist." in player.text


@pytest.mark.parametrize("wild_card", [False, True])
def test_a_group_draws_by_its_leaders_edges(wild_card):
    boss = fighter(name="Duckweed", npc=True, wild_card=wild_card, edges=named("Level Headed"))
    player = saved([HEDDA], [GUARD, GUARD, boss], "2♣", "3♠", "K♠").go("#/fights/fight")
    player.act("fights.dialogs.regroup", "fight", "f4", "f2").tap(labels.START_FIGHT)
    assert table(player).turns[0].initiative == "K♠"


def test_a_conditions_chip_tells_only_of_this_attack():
    player = fighting([HEDDA], [extra()], "A♠", "2♣").tap("Foe", "Weapon")
    chips = {each.name for each in player.tappable()}
    assert {
        "Prone Fighting −2",
        "Bound Held fast: +2 to hit",
        "Distracted Only changes the target’s roll to cancel wounds",
    } <= chips


def beside_a_fight(*script):
    """Hedda is in the fight, and Wren is not."""
    player = fighting([HEDDA], [GUARD], "A♠", "2♣", *script)
    wren = mage("Deflection", name="Wren").but(id="wren")
    Store(player.storage).commit({CHARACTER.key("wren"): (CHARACTER, wren)}, "set up")
    return player.act("shell_actions.refresh").go("#/characters/wren")


def test_a_caster_outside_a_fight_leaves_it_and_its_fighters_alone():
    player = beside_a_fight(5, 2)
    keys = FIGHT.key("fight"), CHARACTER.key("hero0")
    before = [*map(player.storage.get, keys)]
    assert "Hedda" not in player.tap("Roll Deflection").text
    assert [each.id for each in player.tap("Cast").characters()["Wren"].state.statuses] == ["deflection"]
    assert [*map(player.storage.get, keys)] == before


def test_she_can_reach_into_the_fight_and_reroll_there():
    player = beside_a_fight(2, 3, 5, 2).tap("Roll Deflection", "In the fight", "Hedda", "Cast")
    assert not player.characters()["Hedda"].state.statuses
    player.tap(labels.REROLL)
    assert [each.id for each in player.characters()["Hedda"].state.statuses] == ["deflection"]


def test_a_guest_at_a_fight_can_take_the_reroll_that_is_offered():
    player = beside_a_fight(2, 3, 5, 2)
    player.act(
        "play.commands.send", ["", ["wren", "hero0"]], [write_command(RollTrait(trait="Spirit"))], "stay"
    )
    assert "Failure" in player.text
    assert "Success" in player.tap(labels.REROLL).text
    assert player.characters()["Wren"].state.bennies == 2


def test_one_tap_has_the_heroes_face_the_horror_of_two_like_creatures():
    player = Player(dice=Scripted()).imports("simplex.json")
    player.tap(labels.TABLE_TAB, labels.PREPARE_SIMPLEX, labels.ADD_EVERYONE, labels.ADD_FOES)
    player.enter("find-creatures", "wraith").tap("Fen wraith", "Fen wraith", "Done", labels.START_FIGHT)
    player.app.state.dice.then(1, 2)
    assert player.tap("Horror Fen wraith").characters()["Ilse Marrow"].state.psyche_lost == 2


def test_with_real_dice_the_cards_still_come_from_the_apps_own_dice():
    def cards(*first):
        player = Player().tap(*first, labels.TABLE_TAB, labels.SAMPLE_SAVAGE_WORLDS)
        (fight,) = player.app.state.records.all(FIGHT).values()
        return [turn.initiative for turn in fight.turns]

    assert cards("Use real dice") == cards()
