"""A GM's setting, from making it to a player's sheet."""

import json

import pytest

from simplex.core.registry import game_of
from simplex.saves.packs import PACK
from tests import labels
from tests.app.player import SAMPLES, Player
from tests.app.test_bestiary import block, book, with_bestiary

MARSH = (SAMPLES / "packs" / "salt-marsh.json").read_text(encoding="utf-8")
SAVAGE = "#/setting/savage-worlds"


def choose(player, id, text):
    options = next(each for each in player.elements if each.attributes.get("id") == id).fields
    return player.enter(id, next(value for value, option in options.items() if option.name == text))


def makes(gm, address, name, touches=None):
    gm.go(address).enter("new-entry", name)
    if touches:
        choose(gm.tap("Add an effect"), "effect-effect-0", touches)
    return gm


def link(gm, address=SAVAGE):
    return gm.go(address).tap("Send to players", labels.COPY_LINK).last("copy")[0]


def receives(player, text):
    return player.go("#/characters").tap(labels.PASTE).enter("paste", text)


def starts(player, game="Savage Worlds"):
    """A new character, and the address of its builder."""
    player.go("#/characters").tap("New", f"New {game} character").enter("field-name", "Wren")
    return "#/" + "/".join(player.app.state.route)


def figures(player, name="Wren"):
    character = player.characters()[name]
    return game_of(character).sheet_data(game_of(character).actor(character))


def takes(player, page, adder, name):
    return player.go(page).tap(adder).enter("new-entry", name)


@pytest.fixture
def gm():
    return makes(Player(), f"{SAVAGE}/edge", "Eel Guard", "Parry")


@pytest.fixture
def wren(gm):
    player = receives(Player(), link(gm)).tap("Add the setting")
    return takes(player, f"{starts(player)}/edges", "Add edges", "eel guard")


def test_a_sheet_counts_the_settings_edge_and_is_whole_without_it(wren):
    assert figures(wren)["parry"] == 2 + 1
    wren.go(SAVAGE).tap("Remove My setting", "Remove")
    assert figures(Player(wren.storage))["parry"] == 2 + 1


def test_sending_it_again_shows_what_changed_and_updates_the_sheet(gm, wren):
    assert "It is here already" in receives(wren, link(gm)).text
    gm.go(f"{SAVAGE}/edge").tap("Eel Guard", "Raise Amount")
    assert "Eel Guard: Parry +1 → Parry +2" in receives(wren, link(gm)).text
    assert figures(wren.tap("Update the setting"))["parry"] == 2 + 2
    assert figures(wren.tap("Undo"))["parry"] == 2 + 1


def test_a_player_may_leave_her_sheet_as_it_is(gm, wren):
    gm.go(f"{SAVAGE}/edge").tap("Eel Guard", "Raise Amount")
    receives(wren, link(gm)).tap("Update 1 sheet too", "Update the setting")
    wren.act("sheets.editing.set_value", wren.characters()["Wren"].id, "notes", "Later")
    assert figures(wren)["parry"] == 2 + 1


def test_a_player_with_one_character_is_not_asked_about_campaigns(gm):
    assert "campaign" not in receives(Player().imports("savage-worlds.json"), link(gm)).text


def test_earlier_effects_are_folded_under_their_sentences_and_can_still_be_changed():
    gm = makes(Player(), "#/setting/savage-worlds/edge", "Eel Guard", "Parry")
    choose(gm.tap("Add an effect"), "effect-effect-1", "Toughness")
    assert 'id="effect-effect-0"' not in gm.html
    gm.tap("+1 to your Parry", "Raise Amount")
    assert "+2 to your Parry" in gm.text and "+1 to your Toughness" in gm.text


def test_removing_an_effect_does_not_open_the_next():
    gm = makes(Player(), "#/setting/savage-worlds/edge", "Eel Guard", "Parry")
    gm.tap("Add an effect", "Add an effect", "+1 to your Parry", "Remove this effect")
    assert "Parry." not in gm.text and 'id="effect-effect-0"' not in gm.html


def test_a_condition_that_the_editor_does_not_offer_is_shown_in_words():
    gm = Player().go("#/setting/savage-worlds/power").tap("Arcane Protection", "Copy it", "Foes get −2")
    assert "selected>Except with a raise<" in gm.html


def test_an_ancestry_is_given_what_comes_with_it():
    gm = makes(Player(), "#/setting/savage-worlds/ancestry", "Eelfolk").tap("Add what comes with it")
    gm.use(
        next(each for each in gm.elements if each.attributes.get("id") == "grants-form"), {"word": "brawny"}
    )
    assert "Remove Brawny" in [each.name for each in gm.tappable()]


def test_a_requirement_is_shown_in_the_picker(gm):
    gm.tap("Add a requirement")
    form = next(each for each in gm.elements if each.attributes.get("id") == "needs-trait-form")
    gm.use(form, {"word": "die:agility:6"}).tap("Raise Agility")
    assert (
        "need: Agility d8" in gm.go(f"{starts(gm)}/edges").tap("Add edges").enter("picker-search", "eel").text
    )


def test_a_hidden_entry_is_not_offered_and_stays_on_a_sheet_that_has_it():
    gm = Player()
    edges = f"{starts(gm)}/edges"
    takes(gm, edges, "Add edges", "Alertness").go(f"{SAVAGE}/edge").tap("Hide Alertness", "Hide Ambidextrous")
    assert "Ambidextrous" not in gm.go(edges).tap("Add edges").enter("picker-search", "ambi").text
    assert figures(gm)["edges"] == ["Alertness"]


def test_a_new_character_has_the_settings_money_skills_and_stats():
    player = receives(Player(), MARSH).tap("Add the setting")
    page = starts(player)
    assert "300 shells" in player.go(f"{page}/gear").text
    assert "Punting Strength" in player.go(f"{page}/skills").text
    assert "Standing 4" in player.go(page.removesuffix("/build")).text  # 2, and half of a d4


@pytest.mark.parametrize(
    ("game", "adder", "damage"),
    [("Savage Worlds", "Add weapons", "Str+d10"), ("Simplex", "Add weapons", "3d6")],
)
def test_what_was_typed_on_one_sheet_is_kept_for_the_next(game, adder, damage):
    gm = Player()
    takes(gm, f"{starts(gm, game)}/gear", adder, "Eel fork").enter("field-weapons-0-damage", damage)
    assert "Offer it to" not in gm.tap("Offer it to other characters too").text
    gm.go("#/characters").tap("New", f"New {game} character")
    takes(gm, "#/" + "/".join((*gm.app.state.route, "gear")), adder, "Eel fork")
    assert [str(each.damage) for each in gm.characters()[""].build.weapons] == [damage]


def test_a_simplex_trait_counts():
    gm = makes(Player(), "#/setting/simplex/trait", "Oak heart", "Life")
    player = receives(Player(), link(gm, "#/setting/simplex")).tap("Add the setting")
    page = starts(player, "Simplex")
    before = figures(player)["life"]
    assert figures(takes(player, f"{page}/aspects", "Add traits", "Oak heart"))["life"] == before + 1


def test_a_kept_creature_joins_a_fight_after_its_sheet_is_gone():
    gm = (
        Player()
        .go("#/characters")
        .tap("Show foes", "Road bandit", labels.BUILD)
        .enter("field-name", "Eel thief")
    )
    gm.tap(labels.SHEET_MENU, "Keep as a creature", labels.SHEET_MENU, "Delete")
    assert (
        "Eel thief"
        in gm.go("#/fights").tap(labels.PREPARE_SIMPLEX, labels.ADD_FOES, "Eel thief", "Done").text
    )


def test_a_bad_pack_is_refused_by_its_entry_and_stores_nothing():
    player = receives(Player(), MARSH.replace("Str+d6", "lots"))
    assert "Entry 5, “Eel Spear”: damage" in player.text
    assert player.storage.keys() == Player().storage.keys()


def test_a_packs_text_stays_text():
    markup = "<img src=x>"
    data = json.loads(MARSH) | {"name": markup, "currency": markup}
    data["entries"] = [each | {"name": markup + each["id"], "summary": markup} for each in data["entries"]]
    player = receives(Player(), json.dumps(data))
    pages = [player.html, player.tap("Add the setting").go(SAVAGE).html, player.go(f"{SAVAGE}/edge").html]
    pages.append(player.go(f"{starts(player)}/edges").tap("Add edges").enter("picker-search", "img").html)
    assert [("&lt;img src=x&gt;" in each, markup in each) for each in pages] == [(True, False)] * 4


def test_a_pasted_stat_block_counts_the_settings_edge(gm):
    block = "Wren\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\nSkills: Notice d6\n"
    receives(gm, f"{block}Pace: 6; Parry: 3; Toughness: 5\nEdges: Eel Guard").wait().tap(labels.ADD_ONE)
    assert [figures(gm)[key] for key in ("parry", "not_counted")] == [3, []]


def test_a_stat_that_the_gm_has_dropped_leaves_new_and_old_sheets(gm, wren):
    gm.go(SAVAGE).tap("Add a derived stat")
    receives(wren, link(gm)).tap("Update the setting")
    assert [each.name for each in wren.characters()["Wren"].build.stats] == ["Sanity"]
    gm.go(SAVAGE).tap("Remove Sanity")
    assert "− Sanity" in receives(wren, link(gm)).text
    assert wren.tap("Update the setting").characters()["Wren"].build.stats == ()
    assert "Remove Sanity" not in wren.go(SAVAGE).html


def test_a_scanned_code_opens_the_setting(gm):
    assert "Eel Guard" in Player().act("sharing.preview.read_scanned", link(gm)).text


def test_creatures_go_only_in_the_gms_file_and_the_players_link_takes_none_from_him():
    gm = (
        Player()
        .go("#/characters")
        .tap("Show foes", "Road bandit", labels.BUILD)
        .enter("field-name", "Eel thief")
    )
    gm.tap(labels.SHEET_MENU, "Keep as a creature")
    sent = link(gm, "#/setting/simplex")
    whole, file = (gm.tap(each).last("download")[1] for each in ("Save a file for a GM", "Save a file"))
    assert ["Eel thief" in receives(Player(), each).text for each in (sent, file, whole)] == [
        False,
        False,
        True,
    ]
    assert "It is here already" in receives(gm, sent).text


def with_entries(*entries):
    data = json.loads(MARSH)
    return json.dumps(data | {"entries": [*data["entries"], *entries]})


def test_a_packs_condition_counts_and_what_does_nothing_is_named():
    slimed = {
        "id": "slimed",
        "kind": "condition",
        "name": "Slimed",
        "effects": [{"on": "parry", "amount": -1}],
    }
    idle = [slimed | {"id": "prone", "name": "Flat"}, slimed | {"kind": "circumstance", "name": "Mist"}]
    player = receives(Player(), with_entries(slimed, *idle))
    used, unused = player.text.split("Kept, but not used")
    assert ("Slimed" in used, "Flat" in unused, "Mist" in unused) == (True, True, True)
    sheet = starts(player.tap("Add the setting")).removesuffix("/build")
    player.act("actions.open_dialog", "sheets.conditions.own_condition_dialog", sheet.rpartition("/")[2])
    player.tap("Slimed").go(SAVAGE).tap("Remove The Salt Marsh", "Remove")
    assert figures(player)["parry"] == 2 - 1


def test_a_packs_archetype_takes_the_packs_edge_and_a_bad_one_is_refused():
    eeler = {"id": "eeler", "kind": "archetype", "name": "Eeler"}
    good = with_entries(
        eeler | {"figures": {"dice": {"Agility": "d8", "Fighting": "d8"}, "edges": ["eel_guard"]}}
    )
    player = receives(Player(), good).tap("Add the setting")
    player.go(starts(player)).tap("Start from an archetype").enter("picker-search", "eeler").tap("Eeler")
    assert "Eel Guard" in figures(player)["edges"]
    assert "“Eeler”: dice" in receives(Player(), with_entries(eeler | {"figures": {"dice": 3}})).text


def test_a_creature_of_the_bestiary_takes_an_edge_that_the_setting_gains_later():
    gm = makes(
        with_bestiary(book(120) + block("Aal", "Edges: Eel Guard")), f"{SAVAGE}/edge", "Eel Guard", "Parry"
    )
    gm.go("#/characters/bestiary").wait().tap("Aal", "Copy to characters")
    assert figures(gm, "Aal")["not_counted"] == []


def test_a_simplex_sheet_is_offered_the_packs_condition():
    fever = {"id": "ague", "kind": "condition", "name": "Ague", "figures": {"until": "day", "count": 3}}
    pack = {"format": "simplex-pack", "id": "fen", "name": "Fen", "game": "simplex", "entries": [fever]}
    player = receives(Player().imports("simplex.json"), json.dumps(pack)).tap("Add the setting")
    assert "3 days left" in player.tap("Ilse", "Add conditions", "Ague").text


def own_edges(gm):
    return [each.name for pack in gm.app.state.records.all(PACK).values() for each in pack.entries]


def test_a_second_copy_of_an_entry_gets_a_name_of_its_own():
    gm = Player().go(f"{SAVAGE}/edge")
    for _ in range(2):
        gm.enter("new-entry", "Alertness").tap("Copy it", "Done")
    assert own_edges(gm) == ["My Alertness", "My Alertness 2"]


def test_the_gms_version_of_a_hidden_entry_is_offered():
    gm = Player().go(f"{SAVAGE}/edge").tap("Hide Ambidextrous").enter("new-entry", "Ambidextrous")
    gm.tap("Change it", "Done")
    assert "Ambidextrous" in gm.go(f"{starts(gm)}/edges").tap("Add edges").enter("picker-search", "ambi").text


def test_an_entry_that_was_changed_and_renamed_frees_its_old_name():
    gm = Player().go(f"{SAVAGE}/edge").enter("new-entry", "Alertness").tap("Change it")
    gm.enter("entry-name", "Eel Eyes").tap("Done").enter("new-entry", "Alertness")
    assert own_edges(gm) == ["Eel Eyes", "Alertness"]


def own_names(gm):
    (pack,) = gm.app.state.records.all(PACK).values()
    return [each.name for each in pack.entries]


@pytest.mark.parametrize("name", ["Eel Guard", " eel  GUARD", "Block"])
def test_an_entry_cannot_be_renamed_to_the_name_of_another(gm, name):
    makes(gm, f"{SAVAGE}/edge", "Mud Walker").enter("entry-name", name)
    assert "There is already an entry named" in gm.text
    assert own_names(gm) == ["Eel Guard", "Mud Walker"]


def test_an_entry_can_take_its_own_name_or_that_of_another_kind(gm):
    makes(gm, f"{SAVAGE}/hindrance", "Muddy").enter("entry-name", "MUDDY").enter("entry-name", "Eel Guard")
    assert own_names(gm) == ["Eel Guard", "Eel Guard"]


def test_offering_a_sheets_old_copy_does_not_undo_the_gms_rename(gm):
    page = f"{starts(gm)}/edges"
    takes(gm, page, "Add edges", "Eel Guard")
    gm.go(f"{SAVAGE}/edge").tap("Eel Guard").enter("entry-name", "Pike Guard")
    gm.go(page).tap("Eel Guard", "Offer it to other characters too")
    assert own_names(gm) == ["Pike Guard", "Eel Guard"]


def test_each_figure_in_a_list_of_entries_is_named():
    player = Player().go("#/setting/savage-worlds/weapon").enter("find-weapons", "battle axe")
    assert "Damage: Str+d8 · Weight: 4 · Least Strength: d8" in player.text
