"""Nothing crosses between campaigns, settings or devices unasked, and nothing is lost on the way."""

import json

import pytest

from simplex.app.records.characters import defaults_address, load
from simplex.content.pack import Entry
from simplex.games.savage_worlds.character.sheet import Item
from simplex.saves.fights import FIGHT
from simplex.saves.merging.past import taken_into_stash
from simplex.saves.packs import PACK
from simplex.saves.stash_and_deck import STASH, heap_of
from simplex.table.trade.goods import STASH_HEAP
from tests import labels
from tests.app.player import SAMPLES, Player
from tests.app.test_campaigns import backup, hero, restore, switch, with_campaign
from tests.app.test_merging import change
from tests.app.test_merging import link as link_to_hero
from tests.app.test_settings import MARSH, SAVAGE, link, receives, starts, takes
from tests.live.room import store
from tests.saves.cramped import AMPLE, Cramped
from tests.saves.versions.evening import confirm

GRIT = {"name": "Grit", "base": 2}
WEST = json.dumps(json.loads(MARSH) | {"id": "west", "name": "West", "currency": "dollars", "stats": [GRIT]})


def looks(player):
    build = load(player.app.state, defaults_address("savage-worlds")).build
    return build.currency, build.creation.money, [each.name for each in build.stats]


def with_marsh(player):
    return receives(player, MARSH).tap("Add the setting")


def with_wren(player):
    page = starts(with_marsh(player))
    takes(player, f"{page}/edges", "Add edges", "eel guard")
    return takes(player, f"{page}/gear", "Add weapons", "Eel Spear")


@pytest.mark.parametrize("in_a_campaign", [False, True])
@pytest.mark.parametrize("taps", [(), ("Give it a campaign of its own",)])
def test_another_groups_setting_leaves_a_hero_as_she_is(in_a_campaign, taps):
    player = with_wren(with_campaign(Player(), "Eels") if in_a_campaign else Player())
    wren = hero(player)
    receives(player, WEST).tap(*taps, "Add the setting")
    if not taps:
        assert (player.app.state.records.campaign.name, looks(player)[0]) == ("West", "dollars")
        assert looks(switch(player, "Eels" if in_a_campaign else "Home"))[0] == "shells"
    assert hero(player) == wren


@pytest.mark.parametrize("in_a_campaign", [False, True])
def test_a_new_campaign_has_nothing_of_another_setting(in_a_campaign):
    player = with_marsh(with_campaign(Player(), "Eels") if in_a_campaign else Player())
    assert looks(with_campaign(player, "Hills")) == ("", 500, [])


def test_a_removed_campaigns_whole_setting_moves_home():
    player = with_marsh(with_campaign(Player(), "Eels")).go(SAVAGE).enter("field-currency", "pearls")
    player.go("#/campaigns/open").tap("Remove", "Remove")
    assert looks(player) == ("pearls", 300, ["Standing"])


def test_a_removed_campaigns_money_is_kept_beside_homes_own_setting():
    player = with_campaign(with_marsh(Player()), "Hills").go(SAVAGE).enter("field-currency", "pearls")
    player.go("#/campaigns/open").tap("Remove", "Remove")
    sent = player.go(SAVAGE).tap("Send Hills", labels.COPY_LINK).last("copy")[0]
    assert (looks(player)[0], looks(receives(Player(), sent).tap("Add the setting"))[0]) == (
        "shells",
        "pearls",
    )


def test_a_setting_that_is_moved_into_a_campaign_brings_its_money_and_stats():
    player = with_campaign(with_marsh(Player()), "Eels").tap("Move in or out", "All from", "Done")
    assert looks(player) == ("shells", 300, ["Standing"])


def test_another_games_character_goes_home_and_says_so():
    player = with_campaign(Player(), "Eels")
    receives(player, link_to_hero(Player().imports("simplex.json"))).wait().tap(labels.ADD_ONE)
    assert ("It is at Home" in player.text, hero(player).name) == (True, "Ilse Marrow")
    assert switch(player, "Eels").characters() == {}


def test_a_resent_weapon_changes_on_the_sheet_but_for_what_the_player_edited():
    player = with_wren(Player())
    player.act("sheets.editing.set_value", hero(player).id, "weapons/0/weight", 99)
    data = json.loads(MARSH)
    for each in data["entries"]:
        if each["name"] == "Eel Spear":
            each |= {"name": "Eel Pike", "figures": each["figures"] | {"damage": "Str+d10", "weight": 7}}
        elif each["name"] == "Eel Guard":
            each["name"] = "Eel Ward"
    build = hero(receives(player, json.dumps(data)).tap("Update the setting")).build
    assert [(each.name, str(each.damage), each.weight) for each in build.weapons] == [
        ("Eel Pike", "Str+d10", 99)
    ]
    assert [each.name for each in build.edges] == ["Eel Ward"]


def test_a_resent_simplex_weapon_is_followed_though_the_sheet_knows_it_only_by_name():
    def pack(name, damage):
        entry = {"id": "fork", "kind": "weapon", "name": name, "figures": {"damage": damage}}
        return json.dumps(
            {"format": "simplex-pack", "id": "f", "name": "F", "game": "simplex", "entries": [entry]}
        )

    player = receives(Player(), pack("Eel fork", "1d6")).tap("Add the setting")
    takes(player, f"{starts(player, 'Simplex')}/gear", "Add weapons", "Eel fork")
    build = hero(receives(player, pack("Trident", "2d6")).tap("Update the setting")).build
    assert [(each.name, each.damage) for each in build.weapons] == [("Trident", "2d6")]
    assert [each.name for each in build.entries] == ["Trident"]


def test_an_older_link_of_a_setting_says_that_it_is_older():
    gm = Player().go(SAVAGE).enter("field-currency", "shells")
    old = link(gm)
    gm.now += 60
    new = link(gm.go(SAVAGE).enter("field-currency", "pearls"))
    player = receives(Player(), old).tap("Add the setting")
    assert "older" not in receives(player, new).text
    assert "This is an older version" in receives(player.tap("Update the setting"), old).text
    assert "may be an older version" in receives(gm, old).text


def campaign_file(player):
    return player.go("#/campaigns/open").tap("Save as one").last("download")[1]


def plays(gm, notes, wounds):
    gm.go("#/campaigns/open").enter("campaign-notes", notes)
    gm.go("#/characters/party").tap("Cash").enter("amount", "7").tap("Receive")
    gm.go("#/fights").tap("A sample fight", "Next")
    gm.go(SAVAGE).enter("setting-name", notes)
    return change(gm, wounds=wounds)


def campaign_of(player):
    records = player.app.state.records
    kinds = STASH, FIGHT, PACK
    return records.campaign, player.characters(), [records.in_every_campaign(kind) for kind in kinds]


@pytest.fixture
def laptop():
    gm = with_campaign(Player(), "Eels").imports("savage-worlds.json")
    return plays(gm.go("#/fights").tap(labels.SAMPLE_SAVAGE_WORLDS), "The eel did it.", 1)


def test_a_newer_file_of_a_campaign_updates_it_and_an_older_one_changes_nothing(laptop):
    phone = restore(Player(), old := campaign_file(laptop))
    restore(phone, campaign_file(plays(laptop, "The heron did it.", 2)))
    assert campaign_of(phone) == campaign_of(laptop)
    assert "Nothing to add" in phone.go("#/characters").enter("import-file", old.encode()).wait().text
    restore(laptop, campaign_file(plays(phone, "Nobody did it.", 0)))
    assert campaign_of(laptop) == campaign_of(phone)


def test_a_file_replaces_nothing_that_has_changed_here_too(laptop):
    phone = restore(Player(), campaign_file(laptop))
    campaign_file(plays(phone, "The eel did it. So did Ada.", 1))
    fight = phone.app.state.records.all(FIGHT)
    laptop.go("#/fights").tap("A sample fight", "Next")
    restore(phone, campaign_file(plays(laptop, "The eel did it. It fled.", 2)))
    records = phone.app.state.records
    assert records.campaign.notes == "The eel did it. It fled. So did Ada."
    assert (fight.items() < records.all(FIGHT).items(), hero(phone).state.wounds) == (True, 2)


def receives_cash(gm, amount, does="Receive"):
    return gm.go("#/characters/party").tap("Cash").enter("amount", amount).tap(does)


def cash(gm):
    return heap_of(gm.app.state.records, STASH_HEAP, "savage-worlds").build.money


def test_a_stash_that_both_devices_changed_has_both_changes_once(laptop):
    phone = restore(Player(), campaign_file(laptop)).go("#/more").act("more.recovery.purge")
    restore(receives_cash(phone, "20"), file := campaign_file(receives_cash(laptop, "300")))
    assert cash(phone) == 327
    assert "Nothing to add" in phone.go("#/characters").enter("import-file", file.encode()).wait().text
    assert cash(restore(receives_cash(laptop, "4000"), campaign_file(phone))) == 4327


def test_what_emptied_the_stash_on_one_device_does_not_come_back_from_the_other(laptop):
    phone = restore(Player(), campaign_file(laptop))
    receives_cash(phone, "7", "Pay").go("#/more").act("more.recovery.purge")
    restore(phone, campaign_file(receives_cash(laptop, "300")))
    assert cash(phone) == 300
    assert cash(restore(laptop, campaign_file(receives_cash(phone, "300", "Pay")))) == 0


def test_a_stash_merges_even_if_it_was_empty_when_the_campaign_was_copied(laptop):
    phone = restore(Player(), campaign_file(receives_cash(laptop, "7", "Pay")))
    restore(receives_cash(phone, "20"), campaign_file(receives_cash(laptop, "300")))
    assert cash(phone) == 320


def test_saving_the_campaign_leaves_the_emptying_of_the_stash_to_be_undone(laptop):
    campaign_file(receives_cash(laptop, "7", "Pay"))
    assert cash(laptop.tap("Undo")) == 7


def test_a_removed_campaign_forgets_which_files_its_stash_took_in(laptop):
    phone = restore(Player(), campaign_file(laptop))
    id = phone.app.state.records.campaign.id
    (digest,) = taken_into_stash(phone.app.state.records, id)
    assert "past:" not in campaign_file(phone)
    phone.go("#/campaigns/open").tap("Remove", "Remove")
    assert taken_into_stash(phone.app.state.records, id) == ()
    assert taken_into_stash(phone.tap("Undo").app.state.records, id) == (digest,)


def opens(gm, file):
    return gm.go("#/characters").enter("import-file", file.encode()).wait()


def test_a_backup_brings_what_its_stash_has_gained_and_only_once(laptop):
    phone = restore(Player(), backup(laptop))
    switch(phone, "Eels")
    restore(receives_cash(phone, "20"), file := backup(receives_cash(laptop, "300")))
    assert cash(phone) == 327
    assert "Nothing to add" in opens(phone, file).text


def with_stash(amount, storage=None):
    return receives_cash(Player(storage).imports("savage-worlds.json"), amount)


def test_a_stash_that_has_never_met_the_one_here_is_added_to_it_if_she_keeps_both():
    one, other = with_stash("20"), with_stash("300")
    held = heap_of(other.app.state.records, STASH_HEAP, "savage-worlds")
    store(other, STASH, "savage-worlds", held.but(id="").rebuilt(gear=(Item(name="Rope", quantity=2),)))
    assert cash(restore(one, file := backup(other))) == 20
    assert cash(confirm(opens(one, file).tap("Keep both"))) == 320
    assert "Rope" in one.go("#/characters/party").text
    assert "Keep both" not in opens(one, file).text and "Nothing to add" in one.text
    assert (cash(restore(other, backup(one))), cash(other.tap("Undo"))) == (320, 300)
    assert cash(restore(other, backup(one))) == 320


def test_keeping_both_of_everything_does_not_add_two_stashes_together():
    one = opens(with_stash("20"), backup(with_stash("300")))
    assert cash(confirm(one.act("sharing.importing.choose_for_all", "both"))) == 20


def test_a_stash_that_two_devices_had_from_version_2_is_not_counted_twice():
    file = (SAMPLES / "versions/2/backup.json").read_text()
    one, other = restore(Player(), file), restore(Player(), file)
    stashes = one.app.state.records.in_every_campaign(STASH)
    for id, held in stashes.items():
        store(other, STASH, id, held.rebuilt(money=held.build.money + 50))
    assert any(each.build.money for each in stashes.values())
    assert "Nothing to add" in opens(one, backup(other)).text
    assert "Nothing to add" in opens(other, backup(one)).text


def version_2_stash(money):
    file = json.loads((SAMPLES / "versions/2/backup.json").read_text())
    stash = file["records"]["stash:simplex"]
    stash["data"]["money"] = money
    return json.dumps(file | {"records": {"stash:simplex": stash}})


def simplex_cash(gm):
    return heap_of(gm.app.state.records, STASH_HEAP, "simplex").build.money


def test_a_version_2_stash_is_added_only_once_whatever_is_imported_between():
    files = [version_2_stash(money) for money in (1, 20, 300)]
    gm = restore(Player(), files[0])
    for file in files[1:]:
        confirm(opens(gm, file).tap("Keep both"))
    gm = Player(gm.storage)
    for file in files:
        assert "Keep both" not in opens(gm, file).text and "Nothing to add" in gm.text
    assert simplex_cash(gm) == 321


@pytest.mark.parametrize(("amounts", "total"), [((20, 300), 321), ((20, 20), 21)])
def test_stashes_that_are_imported_together_each_count_once(amounts, total):
    files = [(f"{at}.json", version_2_stash(each).encode()) for at, each in enumerate(amounts)]
    gm = restore(Player(), version_2_stash(1)).go("#/characters").enter("import-file", files).wait()
    for choice in [each for each in gm.tappable() if each.name == "Keep both"]:
        gm.use(choice)
    assert simplex_cash(confirm(gm)) == total


@pytest.mark.parametrize(("second", "differs"), [(300, True), (20, False)])
def test_of_two_files_with_one_stash_the_second_does_not_overwrite_the_first(second, differs):
    files = [(f"{at}.json", version_2_stash(each).encode()) for at, each in enumerate((20, second))]
    gm = Player().go("#/characters").enter("import-file", files).wait()
    assert ("The files differ in Stash" in gm.text) == differs
    assert simplex_cash(confirm(gm)) == 20 and "Imported 1 record" in gm.text
    assert ("The files differ in Stash" in gm.text) == differs
    assert ("Keep both" in opens(gm, version_2_stash(second)).text) == differs


def test_a_stash_can_be_added_again_once_undo_or_update_has_taken_it_out():
    first, second = version_2_stash(1), version_2_stash(20)
    gm = confirm(opens(restore(Player(), first), second).tap("Keep both"))
    assert simplex_cash(gm.tap("Undo")) == 1
    assert simplex_cash(confirm(opens(gm, second).tap("Keep both"))) == 21
    assert simplex_cash(confirm(opens(gm, first).tap("Update"))) == 1
    assert simplex_cash(confirm(opens(gm, second).tap("Keep both"))) == 21


def test_a_stash_is_not_added_again_after_a_third_devices_was_added():
    gm, files = with_stash("1"), [backup(with_stash(amount)) for amount in ("20", "300")]
    for file in files:
        confirm(opens(gm, file).tap("Keep both"))
    assert "Keep both" not in opens(gm, files[0]).text and cash(gm) == 321


def test_a_backup_that_was_made_while_storage_was_full_is_not_counted_twice():
    one = with_stash("100", Cramped())
    one.storage.leave(0)
    one = Player(one.storage)
    other = restore(Player(), backup(one))
    assert "Nothing to add" in opens(other, backup(receives_cash(other, "1"))).text
    one.storage.quota = AMPLE
    assert "Nothing to add" in opens(one, backup(other)).text


def test_her_own_backup_adds_nothing_after_full_storage_dropped_what_it_would_merge_by():
    one = with_stash("100")
    file = backup(one)
    receives_cash(one, "50").storage.remove("simplex:base:savage-worlds")
    assert "Nothing to add" in opens(Player(one.storage), file).text


def test_an_earlier_backup_brings_back_what_was_spent_only_if_she_chooses_update(laptop):
    file = backup(laptop)
    assert "Nothing to add" in opens(receives_cash(laptop, "5", "Pay"), file).text
    assert cash(confirm(laptop.tap("Update"))) == 7


def test_a_stash_that_was_restored_from_a_backup_still_merges_with_a_campaigns_file(laptop):
    phone = restore(Player(), campaign_file(laptop))
    new_laptop = switch(restore(Player(), backup(receives_cash(laptop, "300"))), "Eels")
    assert cash(restore(new_laptop, campaign_file(receives_cash(phone, "20")))) == 327


WADER, DIVER, ROWER = (Entry(id=name.lower(), kind="edge", name=name) for name in ("Wader", "Diver", "Rower"))


def adds(gm, *edges, removing=(), hidden=()):
    ((id, pack),) = gm.app.state.records.all(PACK).items()
    entries = {each.id: each for each in (*pack.entries, *edges) if each not in removing}
    store(gm, PACK, id, pack.but(entries=tuple(entries.values()), hidden=hidden))
    return gm


def setting(gm):
    (pack,) = gm.app.state.records.all(PACK).values()
    return pack


def edges(gm):
    return {each.name: each.rank for each in setting(gm).entries}


def test_what_either_device_took_out_of_a_setting_stays_out_when_both_changed_it(laptop):
    phone = restore(Player(), campaign_file(adds(laptop, WADER, DIVER, hidden=("quick",))))
    adds(phone, removing=[WADER])
    restore(phone, file := campaign_file(adds(laptop, ROWER, removing=[DIVER], hidden=("quick", "luck"))))
    assert (edges(phone), setting(phone).hidden) == ({"Rower": ""}, ("luck",))
    assert "Keep both" not in opens(phone, file).text
    restore(adds(laptop, removing=[ROWER]), campaign_file(adds(phone, DIVER, hidden=("luck",))))
    assert (edges(laptop), setting(laptop).hidden) == ({"Diver": ""}, ())


def test_an_entry_that_one_device_removed_and_the_other_changed_is_kept(laptop):
    phone = restore(Player(), campaign_file(adds(laptop, WADER)))
    restore(adds(phone, removing=[WADER]), campaign_file(adds(laptop, WADER.but(rank="Veteran"))))
    assert edges(phone) == {"Wader": "Veteran"}


def test_the_preview_names_what_keeping_both_takes_out_of_her_setting(laptop):
    phone = adds(restore(Player(), campaign_file(adds(laptop, WADER, DIVER))), ROWER)
    opens(phone, campaign_file(adds(laptop, removing=[DIVER])))
    assert "Keep both takes out what the other device removed or changed: Diver." in phone.text
    assert confirm(phone).app.state.notice.text == "Merged Setting: The eel did it."


def test_an_entry_that_both_changed_keeps_its_name_when_their_files_cross_twice(laptop):
    phone = adds(restore(Player(), campaign_file(adds(laptop, WADER))), WADER.but(rank="Heroic"))
    adds(laptop, WADER.but(rank="Veteran"))
    for mine, yours in (DIVER, ROWER), (DIVER.but(rank="Novice"), ROWER.but(rank="Novice")):
        phones, laptops = campaign_file(adds(phone, mine)), campaign_file(adds(laptop, yours))
        restore(phone, laptops), restore(laptop, phones)
    assert edges(phone) == {"Wader": "Heroic", "Wader (restored)": "Veteran"} | dict.fromkeys(
        ("Diver", "Rower"), "Novice"
    )


def test_a_restored_copy_that_she_removed_stays_out(laptop):
    phone = adds(restore(Player(), campaign_file(adds(laptop, WADER))), WADER.but(rank="Heroic"))
    restore(phone, campaign_file(adds(laptop, WADER.but(rank="Veteran"))))
    adds(phone, removing=[each for each in setting(phone).entries if each.rank == "Veteran"])
    assert edges(restore(phone, campaign_file(adds(laptop, ROWER)))) == {"Wader": "Heroic", "Rower": ""}


def test_undoing_the_import_of_a_setting_is_not_taken_for_removing_its_entries(laptop):
    phone = adds(restore(Player(), campaign_file(adds(laptop, WADER))), DIVER)
    restore(phone, file := campaign_file(adds(laptop, ROWER))).tap("Undo")
    assert edges(restore(phone, file)).keys() == {"Wader", "Diver", "Rower"}


def test_a_setting_that_both_devices_changed_keeps_the_entries_of_both(laptop):
    phone = restore(Player(), campaign_file(adds(laptop, WADER)))
    adds(phone, DIVER, WADER.but(rank="Heroic"))
    restore(phone, file := campaign_file(adds(laptop, ROWER, WADER.but(rank="Veteran"))))
    assert edges(phone) == {"Wader": "Heroic", "Diver": "", "Rower": "", "Wader (restored)": "Veteran"}
    again = phone.go("#/characters").enter("import-file", file.encode()).wait()
    assert "Keep both" not in again.text
    tablet = restore(restore(Player(), file), campaign_file(phone))
    assert edges(tablet) == {"Wader": "Veteran", "Diver": "", "Rower": "", "Wader (restored)": "Heroic"}
    assert [len(each.entries) for each in tablet.app.state.records.all(PACK).values()] == [4]
    again = phone.go("#/characters").enter("import-file", file.encode()).wait()
    assert edges(confirm(again.tap("Update"))) == edges(laptop)


def test_a_players_link_merges_on_a_device_that_got_the_hero_in_a_campaigns_file(laptop):
    player = receives(Player(), link_to_hero(laptop)).wait().tap(labels.ADD_ONE)
    phone = change(restore(Player(), campaign_file(laptop)), wounds=2)
    receives(phone, link_to_hero(change(player, bennies=1))).wait().tap("Merge Ansa")
    assert (hero(phone).state.wounds, hero(phone).state.bennies) == (2, 1)
