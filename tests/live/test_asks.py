"""The GM asks, and each player rolls on her own phone."""

import pytest

from simplex.games.savage_worlds.character.sheet import Item
from simplex.live.trading import HERS, OTHERS
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT
from simplex.saves.stash_and_deck import STASH, empty_heap
from simplex.table.scenes.answers import GiveAnswer
from simplex.table.scenes.commands import AnswerCall
from simplex.table.scenes.progress import Call
from simplex.table.trade.commands import Pay
from simplex.table.trade.goods import SPOILS_HEAP
from simplex.table.turns import NextTurn
from tests import labels
from tests.app.test_evening import PARTY, belongings, cash
from tests.games.savage_worlds.table import altered, ansa, knack, named
from tests.games.simplex.table import ranked
from tests.live.room import Room, sheet, store
from tests.table.scripted import Scripted


@pytest.fixture
def room():
    """Ann and Bo have phones, and Cy has none. Each has Vigor d6 and three Bennies."""
    room = Room()
    gm = room.gm = room.phone(dice=Scripted())
    for name in "Ann", "Bo", "Cy":
        store(gm, CHARACTER, name, ansa(name=name, edition="swade", money=100).but(id=name))
    room.open(gm)
    room.ann, room.bo = room.join(room.phone(), "Ann"), room.join(room.phone(), "Bo")
    room.display = room.join(room.phone(), "Use this as a shared screen")
    gm.go(PARTY)
    return room


def dice(room, *faces):
    room.gm.app.state.dice.then(*faces)
    return room


def view(phone):
    return phone.app.state.live.endpoint.view


def answers(room, board="ask"):
    return {e.name: "waiting" if e.waiting else e.total for e in getattr(view(room.display), board).runners}


def buzzes(phone):
    return sum(name == "buzz" for name, *_ in phone.requests)


def answer(room, phone):
    phone.use(next(each for each in phone.elements if each.attributes.get("data-testid") == "answer"))
    room.sync()
    return phone


def test_each_phone_is_asked_and_keeps_its_benny_while_the_others_roll(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "−2", "Vigor")
    assert answers(room) == {"Ann": "waiting", "Bo": "waiting", "Cy": "3"}
    assert "Vigor at −2 Roll 31%" in room.ann.text  # 11/36, for a 6 on either die
    assert buzzes(room.ann) == buzzes(room.bo) == 1
    answer(dice(room, 2, 3), room.ann)
    answer(dice(room, 6, 2, 1), room.bo)
    assert answers(room) == {"Ann": "1", "Bo": "6", "Cy": "3"}
    dice(room, 6, 4, 1).tap(room.ann, labels.REROLL)
    assert answers(room) == {"Ann": "8", "Bo": "6", "Cy": "3"}
    assert sheet(room.ann, "Ann").state.bennies == sheet(room.gm, "Ann").state.bennies == 2
    assert "The earlier 8 is kept" in room.gm.text
    assert "Bo Success 6 Cy Failure 3" in room.display.text
    room.tap(room.gm, "Done")
    assert view(room.ann).ask is None and view(room.ann).prompts == ()


def test_the_gm_rolls_for_a_slow_player_whose_late_tap_then_does_nothing(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    dice(room, 4, 2).gm.tap("Roll for Ann")
    assert "moved on" in answer(room, room.ann).app.state.notice.text
    assert answers(room)["Ann"] == "4"


def test_she_answers_from_any_screen_and_with_real_dice(room):
    room.ann.go("#/dice").tap("Use real dice")
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    answer(room, room.ann).throws("9 2")
    room.sync()
    assert answers(room)["Ann"] == "9" and room.ann.frame.address == "#/table"


def test_her_switch_changes_her_chance_and_her_roll(room):
    hardy = room.gm.characters()["Ann"].rebuilt(edges=knack("roll", amount=2, switch="In the cold"))
    store(room.gm, CHARACTER, "Ann", hardy)
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    assert "Roll 75%" in room.ann.text
    assert "Roll 97%" in room.tap(room.ann, "In the cold").text  # all but two 1s
    answer(dice(room, 2, 1), room.ann)
    assert answers(room)["Ann"] == "4"


def test_a_phone_cannot_answer_for_another_hero_or_at_another_modifier(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "−2", "Vigor")
    for who, modifier in ("f2", -2), ("f1", 0):
        roll = AnswerCall(who=who, call=Call(trait="Vigor", modifier=modifier))
        room.ann.app.state.live.endpoint.play(
            [GiveAnswer(who=who, roll=roll)], None, view(room.ann).prompts[0].revision
        )
        room.sync()
        assert view(room.ann).answer.refusal
    assert answers(room) == {"Ann": "waiting", "Bo": "waiting", "Cy": "3"}


def test_a_secret_ask_reaches_no_phone_even_once_the_gm_rolls_in_the_open_again(room):
    room.tap(room.gm, "Live table", "Roll in secret", "Done")
    room.sent.clear()
    dice(room, 2, 3, 2, 3, 2, 3).tap(room.gm, "Everyone roll", "Spirit")
    assert room.gm.text.count("Failure") == 3
    room.tap(room.gm, "Done", "Live table", "Roll in secret")
    assert not any("Failure" in text or "Spirit" in text for text in room.sent)


def test_fear_is_rolled_on_her_phone_and_her_benny_takes_it_back(room):
    dice(room, 2, 5).tap(room.gm, "Everyone roll", "Fear: terror")
    assert sheet(answer(dice(room, 2, 3, 10), room.ann), "Ann").state.shaken
    answer(dice(room, 2, 5), room.bo)
    assert not sheet(dice(room, 2, 5).tap(room.ann, labels.REROLL), "Ann").state.shaken


def test_an_open_ask_outlasts_a_restart_of_the_gms_phone(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    answer(dice(room, 2, 3), room.ann)
    room.gm = room.reloaded(room.gm)
    room.gm.app.state = room.gm.app.state._replace(dice=Scripted())
    room.sync()
    assert "Vigor : 1 still to roll" in room.gm.go(PARTY).text
    dice(room, 5, 1).tap(room.ann, labels.REROLL)
    assert answers(room)["Ann"] == "5"


def test_a_hero_who_is_deleted_while_asked_is_no_longer_waited_for(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    room.tap(room.gm.go("#/characters/Bo"), labels.SHEET_MENU, "Delete", "Answers")
    assert "Ann Asked on the player’s phone" in room.gm.text and "Bo" not in room.gm.text
    assert answers(room) == {"Ann": "waiting", "Cy": "5"}


def test_support_comes_first_and_a_helpers_benny_counts_for_the_roll_that_followed(room):
    room.gm.tap("Scene", "Dramatic task").enter("scene-trait", "Vigor")
    dice(room, "5♥", "6♥", "7♥").tap(room.gm, "Start")
    assert answers(room, "scene") == {"Bo": "waiting", "Cy": "waiting", "Ann": ""}
    answer(dice(room, 2, 3), room.bo)
    assert "Bo: Vigor Failure" in room.gm.text
    dice(room, 2, 3).tap(room.gm, "Cy: Support")
    answer(dice(room, 3, 2), room.ann)
    assert view(room.display).scene.tokens == 0
    dice(room, 4, 1).tap(room.bo, labels.REROLL)
    assert (view(room.display).scene.tokens, answers(room, "scene")) == (
        1,
        {"Bo": "4", "Cy": "3", "Ann": "4"},
    )


def test_a_chase_asks_each_runner_in_turn_and_keeps_its_foes_secrets(room):
    room.gm.tap("Scene", "Chase").enter("scene-trait", "Vigor").tap("Foes", "Toll Guard", "Done")
    track = [f"{number}♠" for number in range(2, 11)]
    dice(room, "5♥", "K♥", "2♥", "9♥", *track).tap(room.gm, "Start")
    assert list(answers(room, "scene").items()) == [
        ("Bo", "waiting"),
        ("Toll Guard", ""),
        ("Ann", ""),
        ("Cy", ""),
    ]
    assert view(room.ann).prompts == ()
    answer(dice(room, 6, 2, 1), room.bo)
    assert "Flee" in room.bo.text
    room.tap(room.bo, "Evade")
    dice(room, 5).tap(room.gm, "Change position", "End the turn")
    assert [each.place for each in view(room.display).scene.runners] == [4, 1, 2, 2]
    dice(room, 5, 2, 2).tap(room.ann, "Force Toll Guard")
    assert [each.place for each in view(room.display).scene.runners] == [4, 0, 2, 2]
    assert [bool(each.dice) for each in view(room.ann).prompts[0].lines[0].rolls] == [True, False]


def test_a_benny_loot_and_an_advance_arrive_visibly_and_she_cannot_award_herself(room):
    room.tap(room.gm, "Benny for Ann")
    assert room.ann.app.state.notice.text == "Ann gets a Benny." and "Receive or pay" in room.ann.text
    room.tap(room.gm, "End the game", "Raise Advances", "End the game")
    assert room.ann.app.state.notice.text == "Ann gets 1 advance."
    room.ann.act("party.sessions.set_award", "Advances", 1).act("party.sessions.end_game", ["Ann"])
    assert "the GM awards" in room.ann.app.state.notice.text
    assert sheet(room.ann, "Ann").build.advances_granted == sheet(room.gm, "Ann").build.advances_granted == 1


def test_she_gives_cash_to_a_hero_and_a_thing_to_the_stash(room):
    room.tap(room.ann.tap("Receive or pay").enter("amount", "30"), "Bo")
    assert cash(room.gm) == {"Ann": 70, "Bo": 130, "Cy": 100}
    assert room.bo.app.state.notice.text == "Bo gets $30." and cash(room.ann) == {"Ann": 70}
    first = belongings(sheet(room.ann, "Ann"))[0]
    room.tap(room.ann, "Sell or give", first, "The stash")
    assert first not in belongings(sheet(room.ann, "Ann"))
    assert [belongings(each) for each in room.gm.app.state.records.all(STASH).values()] == [[first]]


def test_the_first_to_take_a_thing_from_the_spoils_has_it_and_no_purse_is_robbed(room):
    spoils = empty_heap(room.gm.app.state.records, SPOILS_HEAP, "savage-worlds").rebuilt(
        gear=(Item(name="Idol"),)
    )
    store(room.gm, STASH, "savage-worlds-spoils", spoils)
    room.sync()
    room.ann.tap("Take Idol")
    room.tap(room.bo, "Take Idol")
    assert ["Idol" in belongings(each) for each in room.gm.characters().values()] == [True, False, False]
    assert "Someone else" in room.bo.app.state.notice.text
    room.bo.app.state.live.endpoint.trade("Ann", Pay(who=OTHERS, to=HERS, amount=5))
    room.sync()
    assert set(cash(room.gm).values()) == {100}


def test_the_seated_are_in_a_prepared_fight_and_a_player_runs_the_allies_handed_to_her(room):
    gm = room.gm.go("#/fights").tap(labels.PREPARE_SAVAGE_WORLDS, "Add heroes", "Ann", "Done")
    gm.tap("Add allies", "Ann", "Toll Guard", "Toll Guard", "Done", labels.ADD_FOES, "Toll Guard", "Done")
    dice(room, "5♥", "K♥", "2♥", "3♥").tap(gm, labels.START_FIGHT)
    assert gm.app.state.notice.text == "Added from the live table: Bo"
    assert "Your turn" in room.ann.text and "Your turn" not in room.bo.text
    room.bo.app.state.live.endpoint.play([NextTurn()])
    room.sync()
    assert view(room.bo).answer.refusal == "It is not your turn."
    room.ann.use(
        [e for e in room.ann.tappable() if "Toll Guard" in e.name and "choose_target" in str(e.attributes)][
            -1
        ]
    )
    room.sync()
    dice(room, 2, 2).tap(room.ann, "Attack Toll Guard", labels.APPLY)
    fight = gm.app.state.records.need(FIGHT, gm.app.state.route[1])
    assert [each.side for each in fight.fighters.values() if each.acted] == ["heroes", "heroes"]
    assert fight.current.group == "f1"


def test_choosing_a_hero_says_who_each_is_and_offers_a_ready_made_one(room):
    phone = room.tap(room.phone().go(room.link), "Join")
    assert "Cy Novice · Parry 6" in phone.text and "Simplex hero" not in phone.text
    room.tap(phone, "A ready-made Savage Worlds hero", "Hedda")
    assert sheet(phone, "Hedda Stroud") == sheet(room.gm, "Hedda Stroud") and view(phone).seat


def test_a_creatures_fear_is_asked_of_the_players_in_the_fight(room):
    store(
        room.gm,
        CHARACTER,
        "wraith",
        ansa(name="Wraith", npc=True, abilities=named("Fear -2")).but(id="wraith"),
    )
    gm = room.gm.go("#/fights").tap(labels.PREPARE_SAVAGE_WORLDS, "Add heroes", "Ann", "Done")
    gm.tap(labels.ADD_FOES, "Saved", "Wraith", "Done")
    dice(room, "5♥", "K♥", "2♥").tap(
        gm, labels.START_FIGHT, "Actions", "Fear", "Ann", "Roll their Fear checks"
    )
    assert answers(room) == {"Ann": "waiting"} and "Fear: terror at −2" in room.ann.text
    assert "Stands firm" in answer(dice(room, 2, 6, 1), room.ann).text


def test_the_horror_of_two_like_creatures_is_asked_of_the_players_once():
    room = Room()
    gm = room.gm = room.phone(dice=Scripted())
    store(gm, CHARACTER, "Ann", ranked().but(id="Ann", name="Ann"))
    room.open(gm)
    ann = room.join(room.phone(), "Ann")
    gm.go("#/fights").tap(labels.PREPARE_SIMPLEX, labels.ADD_EVERYONE, labels.ADD_FOES)
    gm.enter("find-creatures", "wraith").tap("Fen wraith", "Fen wraith", "Done")
    room.tap(gm, labels.START_FIGHT, "Horror Fen wraith")
    assert "Asked on the player’s phone" in gm.text and sheet(gm, "Ann").state.psyche_lost == 0
    answer(dice(room, 3, 3), ann)
    assert sheet(ann, "Ann").state.psyche_lost == 2  # a Fen wraith's, where the GM's own horror costs 1 or 3
    assert not any(each.name.startswith("Horror") for each in room.tap(gm, "Done").tappable())


@pytest.mark.parametrize("held", [0, 3])
def test_a_benny_that_is_given_after_her_roll_can_be_spent_on_it(room, held):
    def holds(count):
        store(room.gm, CHARACTER, "Ann", altered(room.gm.characters()["Ann"], bennies=count))
        room.gm.act("live.link.catch_up")
        room.sync()

    holds(held)
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    answer(dice(room, 2, 3), room.ann)
    holds(held + 1)
    dice(room, 5, 1).tap(room.ann, labels.REROLL)
    assert (answers(room)["Ann"], sheet(room.gm, "Ann").state.bennies) == ("5", held)


def test_an_ask_stays_open_while_the_gm_rolls_for_the_party_of_another_campaign(room):
    dice(room, 5, 2).tap(room.gm, "Everyone roll", "Vigor")
    gm = room.gm.go("#/campaigns").act("campaigns.managing.choose_game", "savage-worlds")
    gm.act("campaigns.managing.create", {"text": "Desert"})
    records = gm.app.state.records.put(CHARACTER, "Di", ansa(name="Di", edition="swade").but(id="Di"))
    records.store.commit(records.filed_in_campaign().edits, "")
    assert "Success" in dice(room, 5, 2).tap(gm.go(PARTY), "Everyone roll", "Vigor").text
    assert answers(room) == {"Ann": "waiting", "Bo": "waiting", "Cy": "5"}
    answer(dice(room, 2, 3), room.ann)
    assert answers(room)["Ann"] == "3"


def test_only_the_gms_phone_shows_buttons_for_awards(room):
    for label in "End the game", "Start a game", "Benny for Ann", "Grant an advance":
        assert label in room.gm.text
        assert label not in room.ann.go(PARTY).text
    assert "Grant an advance" in room.gm.go("#/characters/Ann/advance").text
    own = room.ann.go(f"#/characters/{room.ann.app.state.live.own_hero}/advance")
    assert "the GM awards experience" in own.text
    assert not any(
        label in each.name for each in own.tappable() for label in ("Grant", "Raise Advances earned")
    )
