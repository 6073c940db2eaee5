"""The live table's screens, on whole apps."""

import re

from simplex.content.pack import PACK_FORMAT, Entry, Pack
from simplex.dice.source import SeededDice
from simplex.live.messages import BEAT
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT
from simplex.saves.packs import PACK
from simplex.table.attacks import ApplyAttack
from simplex.table.command import write_command
from tests import labels
from tests.app.player import Player
from tests.live.room import SITE, Room, sheet, store, table


def test_a_player_attacks_from_her_phone_without_odds_until_the_gm_shows_the_figures(room):
    ann, gm = room.ann, room.gm
    assert ("buzz",) in ann.requests and "Your turn" in ann.text
    room.tap(ann, room.boss)
    assert f"Attack {room.boss}" in ann.text and "%" not in ann.text
    room.tap(gm, "Live table: what players see", "Name and numbers", "Done")
    assert re.search(r"hit \d+%", ann.text)[0] in gm.text
    gm.app.state.dice.then(1, 2)
    room.tap(ann, f"Attack {room.boss}")
    assert "Miss" in ann.text and "Miss" in gm.text
    room.tap(ann, "Apply, next")
    assert f"Round 1 · {room.second}" in ann.text and f"Round 1 · {room.second}" in gm.text
    room.tap(gm, "Undo")
    assert "Your turn" in ann.text and "The GM has changed the last step" in ann.text


def test_she_sees_her_hit_before_she_rolls_its_damage_and_nobody_can_apply_it_sooner(room):
    ann, gm = room.tap(room.ann, room.boss), room.gm
    gm.app.state.dice.then(7, 1)
    room.tap(ann, f"Attack {room.boss}")
    for phone in ann, gm:
        assert "Hit" in phone.text and "Roll damage" in phone.text and labels.APPLY not in phone.text
    gm.act("play.commands.send", [room.fight], [write_command(ApplyAttack())], "close")
    assert "The damage has not been rolled yet" in gm.text
    gm.app.state.dice.then(1, 2)
    room.tap(ann, "Roll damage")
    assert "1 on a d8, +2 on a d8" in ann.text and "No effect" in ann.text
    assert [name for _, name in ann.last("land")[0]] == ["dice", "plain"], "only the damage dice fall"
    assert f"Round 1 · {room.second}" in room.tap(ann, "Apply, next").text


def test_a_players_table_tab_leads_to_the_live_table_until_she_leaves(room):
    assert "Your turn" in room.ann.tap("Dice").tap(labels.TABLE_TAB).text and room.ann.app.state.route == (
        "table",
    )
    assert room.ann.tap("Dice, character", "Leave the table", labels.TABLE_TAB).app.state.route == ("fights",)


def test_no_figure_of_a_blank_is_given_as_a_secret_foes(room):
    ann = room.tap(room.ann, labels.ACTIONS, "Push", room.boss)
    assert "against" not in ann.text and "%" not in ann.text


def test_she_buffs_a_friend_and_blasts_two_foes_from_her_phone(room):
    caster = list(table(room).fighters.values())[2].name
    cy, gm = room.join(room.phone(), caster), room.tap(room.gm, "Next", "Next")
    gm.app.state.dice.then(5, 1)
    room.tap(cy, labels.ACTIONS, "Deflection", room.hero, "Cast 2 Power Points")
    room.tap(gm, labels.APPLY)
    assert sheet(room.ann, room.hero).state.has("deflection")
    room.tap(gm, "Undo", "Cancel the attack").app.state.dice.then(5, 1, 1, 1, 1, 5, 5, 5)
    room.tap(cy, labels.ACTIONS, "Guttering blast", "An area", "Granary Rat 1", "Granary Rat 2", "Attack")
    assert re.search("Rat 1 Damage .* Granary Rat 2 Damage .* Out", room.tap(cy, "Roll damage").text)


def test_she_soaks_from_her_own_phone_and_both_sheets_agree(room):
    ann, gm = room.ann, room.gm
    room.tap(gm.act("real_dice.switch_dice"), "Next", "Next", "Next", room.hero).enter("real-damage", "13")
    room.sync()
    gm.app.state.dice.then(2, 2)
    room.tap(ann, "Soak")
    assert "Waiting for the GM" in ann.text and "Soak Failure" in ann.text
    room.tap(gm, labels.APPLY)
    assert sheet(ann, room.hero) == sheet(gm, room.hero)
    assert (sheet(ann, room.hero).state.wounds, sheet(ann, room.hero).state.bennies) == (1, 2)


def test_her_soaks_against_a_group_say_whose_attack_each_answers(room):
    gm = room.tap(room.gm, "Next", "Next", "Next", "Next", room.hero)
    gm.app.state = gm.app.state._replace(dice=SeededDice(20))  # several rats wound her
    room.tap(gm, f"Attack {room.hero}")
    hers = re.findall(r"Soak \((.+?)’s attack\)", room.ann.text)
    assert len(set(hers)) == len(hers) > 1 and hers == re.findall(r"Soak \((.+?)’s attack\)", gm.text)


def test_a_roll_from_her_sheet_is_made_by_the_gms_phone_with_her_real_dice(room):
    ann = room.tap(room.ann, "Dice, character", "Use real dice", "Done")
    ann.go(f"#/characters/{ann.characters()[room.hero].id}")
    assert "Roll 2 dice: Hedda Stroud: Notice" in room.tap(ann, "Roll Notice").text
    room.throws(ann, "3 2")
    assert (
        re.search(r"rolls Notice (\d)", room.gm.text)[1] == re.search(r"Notice: (\d)", ann.last("say")[0])[1]
    )


def test_her_attack_asks_for_each_real_die_once(room):
    ann = room.tap(room.ann, "Dice, character", "Use real dice", "Done", room.boss, f"Attack {room.boss}")
    assert "2 on the Wild Die" in room.throws(ann, "1", "2").text and "Apply" in ann.text


def test_a_foe_can_arrive_hidden_in_mid_fight(room):
    room.gm.app.state = room.gm.app.state._replace(dice=SeededDice(1))
    room.tap(room.gm, labels.FIGHT_MENU, labels.ADD_FOES, "Add them hidden", room.boss, "Done")
    assert len(table(room).fighters) == 8 and "Hidden" in room.gm.text
    assert room.ann.text.count(room.boss) == 1 and f"{room.boss} 1" not in room.ann.text


def test_a_secret_roll_for_a_hero_leaves_no_trace_on_her_phone_even_when_secrecy_ends(room):
    ann, gm = room.ann, room.gm
    room.tap(gm, "Live table: what", "Roll in secret", "Done")
    hero, before = gm.characters()[room.hero].id, (ann.html, ann.requests.count(("buzz",)))
    gm.app.state.dice.then(2, 1, 3, 2, 2, 1)
    room.tap(gm.go(f"#/characters/{hero}"), "Roll Notice")
    assert labels.REROLL in gm.text and (ann.html, ann.requests.count(("buzz",))) == before
    room.tap(ann.go(f"#/characters/{hero}"), "Roll Notice")
    assert labels.REROLL in ann.text  # for her own roll
    room.tap(gm, "Undo", "Live table: rolling", "Roll in secret", "Done")
    assert table(room).last and not ann.app.state.live.endpoint.view.offers
    assert room.tap(
        ann, "Roll Notice"
    ).app.state.live.endpoint.view.offers  # with the same faces as the secret one


def test_players_see_how_a_task_stands_but_not_its_name_or_notes(room):
    room.gm.app.state = room.gm.app.state._replace(dice=SeededDice(1))
    room.tap(room.gm.go("#/fights"), "The party", "Scene", "Dramatic task", "Start")
    id = room.gm.app.state.route[1]
    room.gm.act("fights.lifecycle.set_field", id, "name", "The false priest")
    room.gm.act("fights.notes.write_notes", id, "The priest is lying.")
    room.sync()
    scene = room.gm.app.state.records.need(FIGHT, id).scene
    assert f"Dramatic task Round 1 of {scene.rounds} 0 of {scene.goal} tokens" in room.ann.text
    assert "priest" not in room.ann.html
    room.gm.act("fights.lifecycle.remove", id)
    room.sync()
    assert "Dramatic task" not in room.ann.text


def test_the_dice_screen_is_seen_by_all_unless_the_gm_rolls_in_secret(room):
    ann, gm = room.ann, room.gm
    gm.app.state.dice.then(17, 9)
    gm.go("#/dice").act("dice.rolling.roll", "", "d20")
    room.tap(gm, "Live table: what", "Roll in secret", "Done").act("dice.rolling.roll", "", "d12")
    ann.go("#/dice").act("dice.rolling.roll", "", "d8")
    room.sync()
    assert f"{room.hero} rolls d8" in gm.text and "phone)" not in gm.text
    assert "The GM rolls d20: 17" in ann.go("#/table").text and "d12" not in ann.text


def test_a_newcomer_brings_her_own_sheet_and_is_offered_the_setting_without_its_creatures(room):
    entries = Entry(id="lore", kind="skill", name="Sea Lore"), Entry(id="eel", kind="creature", name="Eel")
    pack = Pack(format=PACK_FORMAT, id="sea", name="The Sea", game="savage-worlds", entries=entries)
    store(room.gm, PACK, "sea", pack)
    room.gm.go("#/table")
    bo = room.phone().imports("statblocks/witch.txt")
    (name,) = bo.characters()
    mine = bo.characters()[name].rebuilt(npc=False)
    store(bo, CHARACTER, mine.id, mine)
    room.join(bo, name)
    assert "Sea Lore" in bo.text and "Eel" not in bo.text
    room.tap(bo, "Add the setting")
    assert sheet(bo, name) == sheet(room.gm, name)


def test_a_second_groups_packs_get_one_campaign_with_the_hero_who_sits_at_their_table(room):
    for id in "sea", "sky":
        store(room.gm, PACK, id, Pack(format=PACK_FORMAT, id=id, name=id, game="savage-worlds"))
    room.gm.go("#/table")
    bo = room.phone().imports("savage-worlds.json")
    store(bo, PACK, "fen", Pack(format=PACK_FORMAT, id="fen", name="Fen", game="savage-worlds"))
    assert f"{room.second} moves there too" in room.join(bo, room.second).text
    room.tap(bo, "Add the setting", "Add the setting")
    packs = sorted(each.id for each in bo.app.state.records.all(PACK).values())
    assert (list(bo.characters()), packs) == ([room.second], ["sea", "sky"])


def test_a_removed_phone_is_told_and_the_old_invitation_is_dead(room):
    room.tap(room.gm.go("#/table"), f"Remove {room.hero}", "Remove")
    assert "not invited" in room.ann.text and room.hero in room.ann.characters()
    room.tap(room.ann, "Leave").go(room.link)
    assert "not invited" in room.tap(room.ann, "Join").text


def test_a_closed_table_is_said_to_be_and_leaves_only_her_sheet(room):
    room.gm.go("#/table").tap("Close the table")
    host = room.gm.app.state.live
    room.gm.tap("Close it")
    room.ann.app.state.live.report("heard", *room.flying[0][::2], room.ann.now)
    assert "has closed the table" in room.ann.act("live.link.catch_up").text
    assert host.over and room.ann.app.state.live.over
    assert not any(":live:" in key for each in (room.gm, room.ann) for key in each.storage.texts)


def test_a_relay_that_does_not_answer_is_named_within_15_seconds(room):
    bo = room.phone().go(room.link).tap("Join")
    for _ in range(14 // BEAT):
        bo.now += BEAT
        bo.app.state.live.report("tick", "", "", bo.now)
    assert "No relay answers" in bo.act("live.link.catch_up").text and "QR code" in bo.text


def test_another_version_is_named_on_both_phones(room):
    old = room.tap(room.phone(version="two").go(room.link), "Join")
    assert "another version" in old.text and "another version" in room.gm.go("#/table").text
    assert ("find_update",) in old.tap("Update").requests


def test_a_launch_takes_up_a_recent_table_but_not_last_weeks(room):
    again, late = room.phone(room.ann.storage), Player(room.ann.storage, **SITE)
    room.phones.remove(room.ann)
    again.act("live.connecting.wake").go("#/table")
    room.sync()
    assert "Your turn" in again.text
    late.now += 7 * 86_400
    assert "Take it up again" in late.act("live.connecting.wake").go("#/table").text
    assert not any(name == "connect" for name, *_ in late.requests)


def test_without_a_built_in_relay_the_gm_names_her_own():
    gm = Room().phone(servers="").go("#/table").tap("Your own servers")
    assert "needs wss://" in gm.enter("servers", "ws://relay.example").text
    gm.enter("servers", "Relay.example").tap("Done", "Open a table")
    assert (gm.last("connect")[0].options["relays"], gm.last("connect")[0].options["ice"]) == (
        ["wss://relay.example"],
        [],
    )


def test_the_usual_relays_take_no_room_in_an_invitation_and_a_players_own_do_not_replace_them():
    room, usual = Room(), [f"wss://relay{number}.example" for number in range(10)]
    gm, ann = (room.phone(servers="", usual_relays=" ".join(usual)) for _ in range(2))
    ann.go("#/table").tap("Your own servers").enter("servers", "hers.example").tap("Done")
    room.open(gm)
    assert len(room.link) < 90
    ann.go(room.link).tap("Join")
    assert [each.last("connect")[0].options["relays"] for each in (gm, ann)] == [usual, usual]


def test_a_relays_refusal_is_quoted_and_the_gm_moves_the_open_table_to_her_own():
    room = Room()
    gm, ann = (room.phone(servers="", usual_relays="wss://usual.example") for _ in range(2))
    gm.go("#/fights").tap(labels.SAMPLE_SAVAGE_WORLDS)
    room.open(gm)
    room.tap(ann.go(room.link), "Join")
    seat = ann.app.state.live.endpoint.view.free[0].name
    room.tap(ann, seat)
    for phone, refusal in (gm, "blocked: members only"), (ann, "invalid: too old"):
        phone.now += 12
        phone.app.state.live.report("tick", "", refusal, phone.now)
        assert f"It says: “{refusal}”" in phone.act("live.link.catch_up").text
        assert "Your own servers" in phone.text and "Wi-Fi" not in phone.frame.page.regions["pinned"]
    assert "date and time" in ann.text and "date and time" not in gm.text
    room.tap(gm.tap("Your own servers").enter("servers", "own.example"), "Done")
    room.tap(ann.go(re.search(r"#/table/[\w-]+", gm.text)[0]), "Join")
    assert [each.last("connect")[0].options["relays"] for each in (gm, ann)] == [["wss://own.example"]] * 2
    assert ann.app.state.live.endpoint.sheet.name == seat and "Round 1" in ann.text


def test_a_page_that_is_closed_before_a_hero_is_chosen_rejoins(room):
    bo = room.phone().go(room.link).tap("Join")
    room.phones.remove(bo)
    again = room.phone(bo.storage).act("live.connecting.wake").go("#/table")
    room.sync()
    assert "Who do you play?" in again.text


def test_the_gms_notes_on_a_fight_and_a_foe_are_never_sent(room):
    id = table(room).id
    boss = next(each.id for each in table(room).fighters.values() if each.name == room.boss)
    room.gm.act("fights.notes.write_notes", id, "A trapdoor").act(
        "fights.foes.write_notes", id, boss, "Bribable"
    )
    assert "A trapdoor" in room.gm.text
    room.tap(room.gm, "Live table: what players see", "Name and numbers", "Done")
    sent = repr(room.sent)
    assert (room.boss in sent, "trapdoor" in sent, "Bribable" in sent) == (True, False, False)
