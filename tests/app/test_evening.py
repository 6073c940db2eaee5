"""The evening outside a fight, by what is on the screen."""

from random import Random

import pytest

from simplex.app.play.seating import table_of
from simplex.app.records.campaigns import with_new_campaign
from simplex.app.records.characters import load
from simplex.app.trade.holders import stash_of
from simplex.games.savage_worlds.character.sheet import Skill
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import ASK_ID, ASK_TABLE, FIGHT
from simplex.saves.sharing.files import backup_file
from simplex.saves.stash_and_deck import STASH
from simplex.table.presenter import lines_of
from simplex.table.scenes.answers import answers_of
from simplex.table.trade.goods import goods_of
from tests import labels
from tests.app.player import Player
from tests.app.wandering import Wanderer
from tests.games.savage_worlds.table import ansa
from tests.table.scripted import Scripted

PARTY = "#/characters/party"
ANSWERS = "party.answers.answers_dialog"


def party(*names, **changes):
    """Copies of Ansa: Spirit d6, Vigor d6, three Bennies."""
    player = Player(dice=Scripted())
    edits = {
        CHARACTER.key(name): (CHARACTER, ansa(name=name, edition="swade", money=100, **changes).but(id=name))
        for name in names or ("Ann", "Bo", "Cy")
    }
    player.app.state.records.store.commit(edits, "set up")
    return player.go(PARTY)


def script(player, *faces):
    player.app.state.dice.then(*faces)
    return player


def reloaded(player):
    return Player(player.storage, player.app.state.dice).go(player.frame.address)


def bennies(player):
    return [each.state.bennies for each in player.characters().values()]


def cash(player):
    return {name: goods_of(each.game).cash(each.build) for name, each in player.characters().items()}


def belongings(character):
    return [each.title for each in goods_of(character.game).belongings(character.build)]


def heaps(player):
    return {each.name: each for each in player.app.state.records.all(STASH).values()}


def test_everyone_rolls_at_a_modifier_in_three_taps_and_each_may_reroll():
    player = script(party(), 5, 1, 6, 1, 2, 2, 3).tap("Everyone roll", "−2", "Vigor")
    assert player.text.count("Failure") == 2
    assert [each.name[:10] for each in player.tappable()[1:4]] == ["Ann: Rerol", "Bo: Reroll", "Cy: Reroll"]
    script(player, 6, 2, 1).tap("Cy: Reroll")
    assert player.text.count("Success") == 3  # Bo's, Cy's new roll, and that it stands
    assert bennies(player) == [None, None, 2]


def test_everyones_answers_outlast_a_reload_and_a_lost_sheet_with_no_copy_of_the_sheets():
    player = script(party(notes="Owes the ferryman"), 5, 1, 2, 3, 4, 1).tap("Everyone roll", "Vigor")
    assert "ferryman" not in player.storage.texts[ASK_TABLE.key(ASK_ID)]
    del player.storage.texts[CHARACTER.key("Cy")]
    later = Player(player.storage, Scripted(6, 2, 1)).act("actions.open_dialog", ANSWERS, ASK_ID)
    assert "Ann Success" in later.text and "Bo Failure" in later.text and "Cy" not in later.text
    assert "8 on the d6" in later.tap("Bo: Reroll").text
    assert later.characters()["Bo"].build.notes == "Owes the ferryman"


def test_a_screen_reader_hears_whose_roll_each_result_is():
    player = script(party("Ann", "Bo"), 5, 1, 2, 3).tap("Everyone roll", "Vigor")
    assert player.last("say") == ["Ann: Vigor: 5. Success. Bo: Vigor: 3. Failure."]


def test_a_long_list_of_answers_keeps_its_length_through_a_reroll_and_opens_short_again():
    player = script(party(*"ABCDEFG"), *[2, 3] * 15).tap("Everyone roll", "Vigor", "Show more")
    assert "G Failure" in player.tap("G: Reroll").text
    assert "Show more 2 left" in player.tap("Done", "Everyone roll", "Vigor").text


def test_everyone_roll_takes_real_dice_by_name():
    player = party("Ann", "Bo").act("real_dice.switch_dice").tap("Everyone roll", "Vigor")
    assert "Ann: Vigor" in player.text
    assert "Bo: Vigor" in player.throws("5 2").text
    assert "Success" in player.throws("2 3").text


def test_everyone_roll_shows_no_chances_while_nobody_is_chosen():
    player = party("Ann").tap("Everyone roll", "Ann").wait()
    assert [each.name for each in player.tappable() if "Vigor" in each.name] == ["Vigor"]


def test_fear_reaches_the_sheet_and_is_undone_at_once():
    player = party("Ann")
    script(player, 2, 3, 10).tap("Everyone roll", "Fear: terror")
    assert player.characters()["Ann"].state.shaken
    assert not player.tap("Done", "Undo").characters()["Ann"].state.shaken


def test_a_benny_is_one_tap_and_a_game_starts_and_ends_for_all():
    player = party().tap("Benny for Bo")
    assert bennies(player) == [None, 4, None]
    assert bennies(player.tap("A Benny each")) == [4, 5, 4]
    assert bennies(player.tap("Start a game")) == [None] * 3
    player.tap("End the game", "Raise Advances", "End the game")
    assert [each.build.advances_granted for each in player.characters().values()] == [1, 1, 1]
    assert [each.build.advances_granted for each in player.tap("Undo").characters().values()] == [0, 0, 0]


def test_a_task_shows_its_chance_and_survives_a_reload_with_its_reroll():
    player = party("Ann").tap("Scene", "Dramatic task").enter("scene-trait", "Vigor")
    player.tap(*["Lower Tokens (successes) needed"] * 3, "Lower Rounds", "Lower Rounds").wait()
    # (13 × 11/36 + 39 × 3/4 + 2 × 35/36) / 54
    assert "65% to finish in time" in player.text
    assert "31% to finish in time" in script(player, "5♣").tap("Start").wait().text
    assert "ruins the task" in script(player, 4, 2).tap("Ann: Roll").text
    player = script(reloaded(player), 6, 1, 2).tap(labels.REROLL)
    assert "Done in time" in player.text
    player.tap("End the scene")
    assert (player.app.state.records.all(FIGHT), bennies(player)) == ({}, [2])


def test_an_untouched_scene_serves_again():
    player = party().tap("Scene", "Chase").go(PARTY).tap("Scene", "Chase")
    assert len(player.app.state.records.all(FIGHT)) == 1


@pytest.mark.parametrize("kind", ["Dramatic task", "Social conflict", "Quick encounter", "Chase"])
@pytest.mark.parametrize("sample", ["simplex.json", "savage-worlds.json"])
def test_every_scene_is_played_to_its_end_from_the_main_button(sample, kind):
    player = Player().imports(sample).go(PARTY).tap("Scene", kind, "Start")
    for _ in range(30):
        if player.frame.address == "#/fights":
            break
        player.use(
            [each for each in player.tappable() if "primary" in each.attributes.get("class", "")][-1]
        ).wait()
    assert "Over after" in player.text


def test_a_scene_outlives_its_people():
    player = script(party("Ann"), "5♥").tap(
        "Scene", "Dramatic task", "Start", "Settings", "Heroes", "Ann", "Done"
    )
    assert "Over after" in player.wait().tap("End the scene").text


def test_the_deck_deals_every_card_once_and_keeps_its_place():
    player = Player().go("#/fights").tap("Deck of cards", *["Draw"] * 54)
    assert len({details for name, *(details,) in player.requests if name == "say"}) == 54
    assert "0 cards left" in reloaded(player).text
    assert "54 cards left" in player.tap("Shuffle").text


def test_cash_is_split_and_the_odd_coin_stays():
    player = party().tap("Cash").enter("amount", " $100 ").tap("Receive")
    player.tap("Cash", "All of it", "Split it 3 ways")
    assert cash(player) == {"Ann": 133, "Bo": 133, "Cy": 133}
    assert heaps(player)["The stash"].build.money == 1


def test_the_stash_is_spoken_of_as_a_place():
    player = party().tap("Cash").enter("amount", "9").tap("Receive")
    assert "$9 is added to the stash." in player.text
    assert "$2 is paid from the stash to Bo." in player.tap("Cash").enter("amount", "2").tap("Bo").text
    player.go("#/characters/Ann").tap("Receive or pay").enter("amount", "3")
    assert "Ann pays $3 to the stash." in player.tap("The stash").text


@pytest.mark.parametrize(("typed", "refusal"), [("", "Type an amount"), ("-5", "from 0"), ("5", "only $0")])
def test_a_bad_payment_changes_nothing(typed, refusal):
    player = party().tap("Cash").enter("amount", typed).tap("Ann")
    assert refusal in player.text
    assert cash(player)["Ann"] == 100


def test_the_stash_and_the_deck_are_in_a_backup():
    player = party().tap("Cash").enter("amount", "7").tap("Receive")
    script(player, "5♥").go("#/fights/deck").tap("Draw")
    backup = backup_file(player.app.state.records.store).encode()
    other = Player().go("#/characters").enter("import-file", backup).wait()
    other.use(next(each for each in other.elements if each.attributes.get("data-testid") == "import-confirm"))
    assert heaps(other.wait())["The stash"].build.money == 7
    assert "53 cards left" in other.go("#/fights/deck").text


def test_the_best_at_the_chosen_trait_leads():
    player = party("Ann", "Bo")
    store, bo = player.app.state.records.store, player.characters()["Bo"]
    store.commit({CHARACTER.key("Bo"): (CHARACTER, bo.rebuilt(skills=(Skill(name="Occult"),)))}, "learn")
    player.tap("Scene", "Dramatic task").enter("scene-trait", "Occult")
    assert "Ann: Support" in script(player, "5♥", "6♥").tap("Start").text


def test_a_fight_asks_everyone_to_roll_and_ends_by_offering_the_foes_gear():
    player = (
        Player()
        .imports("savage-worlds.json")
        .go("#/fights")
        .tap(labels.PREPARE_SAVAGE_WORLDS, labels.ADD_EVERYONE)
    )
    player.tap(
        labels.ADD_FOES,
        "Toll Guard",
        "Done",
        labels.START_FIGHT,
        "ending the fight",
        "Everyone roll",
        "Foes",
        "Notice",
    )
    fight = player.app.state.records.need(FIGHT, player.app.state.route[1])
    assert fight.log[-1].text.startswith("Toll Guard rolls Notice")
    foe = list(fight.fighters.values())[-1]
    player.go(f"#/characters/{fight.id}.{foe.id}").tap(labels.RAISE_WOUNDS).go(f"#/fights/{fight.id}")
    player.tap("ending the fight", "End the fight", "The spoils")
    first, *rest = belongings(foe.character)
    assert f"{first} goes from the spoils to Ansa Reed." in player.tap(first, "Ansa").text
    assert "Everything in the spoils goes to the stash." in player.tap("All to the stash").text
    assert first in belongings(player.characters()["Ansa Reed"])
    assert {name: belongings(each) for name, each in heaps(player).items()} == {
        "The stash": rest,
        "The spoils": [],
    }


def test_simplex_asks_for_a_price():
    player = Player().imports("simplex.json")
    (name,) = player.characters()
    player.go("#/characters").tap(name, "Receive or pay").enter("amount", "30").tap(
        "Receive", "Buy", "Gear", "Rope"
    )
    assert cash(player.enter("answer", "4")) == {name: 26}


def test_each_campaign_has_its_own_stash():
    player = party().tap("Cash").enter("amount", "7").tap("Receive")
    state = with_new_campaign(player.app.state, "Elsewhere", "savage-worlds")
    assert load(state, stash_of("savage-worlds")).build.money == 0
    assert load(player.app.state, stash_of("savage-worlds")).build.money == 7


@pytest.mark.parametrize("kind", ["Dramatic task", "Social conflict", "Quick encounter", "Chase"])
@pytest.mark.parametrize("sample", ["simplex.json", "savage-worlds.json"])
def test_wandering_through_a_scene(sample, kind, capsys, monkeypatch):
    monkeypatch.setattr("os.urandom", Random(kind).randbytes)
    player = Player().imports(sample).go(PARTY).tap("Scene", kind, "Start")
    Wanderer(player, Random(kind)).wander(60)
    assert capsys.readouterr().err == ""


def test_buying_and_selling_on_play():
    player = party("Ann").go("#/characters/Ann").tap("Buy", "Gear").enter("picker-search", "backpack")
    assert cash(player.tap("Backpack", "Backpack")) == {"Ann": 0}
    assert "the purse holds only $0" in player.tap("Backpack").text
    assert cash(player.tap("Done", "Sell or give", "Backpack × 2", "Half")) == {"Ann": 25}
    player.tap("Buy").use(
        next(e for e in player.elements if e.tag == "form"), {"name": " Mule ", "price": "20"}
    )
    assert (cash(player), belongings(player.characters()["Ann"])[-2:]) == ({"Ann": 5}, ["Backpack", "Mule"])


@pytest.mark.parametrize("kind", ["Dramatic task", "Quick encounter", "Chase"])
def test_a_scenes_answers_and_offers_are_the_same_after_a_reload(kind):
    player = party()
    player = Player(player.storage).go(PARTY).tap("Scene", kind, "Start")
    id, chance, seen = player.app.state.route[1], Random(kind), 0

    def answers(phone):
        return [(e.who, lines_of(e.events), e.changes) for e in answers_of(table_of(phone.app.state, id))]

    for _ in range(12):
        sending = [e for e in player.tappable() if "_answer" in e.attributes.get("data-click", "")]
        if not sending:
            break
        player.use(chance.choice(sending))
        assert answers(player) == answers(reloaded(player))
        seen += len(answers(player))
    assert seen >= 6


def test_a_fight_stops_storing_everyones_answers_in_the_next_round():
    player = (
        Player().go("#/fights").tap(labels.SAMPLE_SAVAGE_WORLDS, labels.FIGHT_MENU, "Everyone roll", "Vigor")
    )
    id = player.tap("Done").app.state.route[1]
    assert len(table_of(player.app.state, id).answers) == 3
    while table_of(player.app.state, id).round == 1:
        player.tap("Next")
    assert (table_of(player.app.state, id).ask, table_of(player.app.state, id).answers) == (None, ())
