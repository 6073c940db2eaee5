"""A table stays its own campaign's, whatever the GM does in another."""

import json
import random
import re

import pytest

from simplex.app.records.campaigns import with_records_moved
from simplex.content.pack import PACK_FORMAT, Entry, Pack
from simplex.live.records import HOSTING, HOSTING_ID
from simplex.saves.campaigns import HOME
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT
from simplex.saves.packs import PACK
from tests.live.network import cast
from tests.live.room import Room

GAME = "savage-worlds"


def _commit(phone, records):
    records.store.commit(records.filed_in_campaign().edits, "")
    phone.act("live.link.catch_up")


def _furnish(gm, word):
    """Gives the open campaign a setting, two heroes and a fight, with the word in every name."""
    skill = Entry(id=word.lower(), kind="skill", name=f"{word} Lore")
    pack = Pack(format=PACK_FORMAT, id=word.lower(), name=word, game=GAME, entries=(skill,))
    records = gm.app.state.records.put(PACK, pack.id, pack)
    for at, hero in enumerate(cast(GAME)[0][:2]):
        records = records.put(CHARACTER, f"{word}{at}", hero.but(id=f"{word}{at}", name=f"{word} hero {at}"))
    _commit(gm, records)
    gm.go("#/fights").tap("Sample")
    fight = gm.app.state.records.need(FIGHT, gm.app.state.route[1])
    for at, id in enumerate(fight.fighters):
        fight = fight.with_fighter(id, name=f"{word} fighter {at}")
    _commit(gm, gm.app.state.records.put(FIGHT, fight.id, fight))
    return fight.id


class TwoGroups:
    """The table is Marsh's, and Ann sits at it. One of the two campaigns may be Home."""

    def __init__(self, at_home=""):
        self.room, self.ids, self.fights = Room(), {}, {}
        gm = self.gm = self.room.phone().go("#/campaigns")
        for word in "Desert", "Marsh":
            self.ids[word] = HOME
            gm.act("campaigns.managing.choose_game", GAME)
            if word != at_home:
                self.ids[word] = gm.act(
                    "campaigns.managing.create", {"text": word}
                ).app.state.records.campaign.id
            self.switch(word)
            self.fights[word] = _furnish(gm, word)
        self.room.open(gm)
        self.ann = self.room.join(self.room.phone(), "Marsh hero 0")

    def switch(self, word):
        self.gm.act("campaigns.managing.switch", self.ids[word], "#/fights")
        self.word = word

    def moves_to_desert(self, name):
        _commit(self.gm, with_records_moved(self.gm.app.state, {name}, self.ids["Desert"]).records)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_of_one_campaign_reaches_a_phone_seated_in_another(seed):
    groups, chance = TwoGroups(("", "Marsh", "Desert")[seed % 3]), random.Random(seed)
    room = groups.room
    room.tap(room.phone().go(room.link), "Join")  # one who is still choosing is sent the free heroes

    def reloads():
        groups.gm = room.reloaded(groups.gm)

    def makes_a_hero():
        hero = cast(GAME)[0][0].but(id=f"new{len(room.sent)}", name=f"{groups.word} newcomer")
        _commit(groups.gm, groups.gm.app.state.records.put(CHARACTER, hero.id, hero))

    deeds = [
        lambda: groups.switch(chance.choice(["Desert", "Desert", "Marsh"])),
        lambda: groups.gm.go(f"#/fights/{chance.choice([*groups.fights.values()])}").tap("Next"),
        lambda: groups.gm.go(f"#/characters/{groups.word}0").tap("Roll Notice"),
        lambda: groups.gm.go("#/dice").act(
            "dice.rolling.roll", "", "d77" if groups.word == "Desert" else "d6"
        ),
        makes_a_hero,
        reloads,
    ]
    groups.switch("Desert")
    for deed in [*deeds[1:], *chance.choices(deeds, k=14)]:
        deed()
        room.sync(1)
    sent = " ".join(room.sent)
    assert "Desert" not in sent and not re.search(r"\bd77\b", sent)  # a random id may hold those letters
    assert all(each in sent for each in ("Marsh Lore", "Marsh hero 1", "Marsh fighter"))


def test_a_hero_who_is_brought_while_another_campaign_is_open_joins_the_tables():
    groups = TwoGroups()
    groups.switch("Desert")
    bo = groups.room.phone()
    _commit(bo, bo.app.state.records.put(CHARACTER, "bo", cast(GAME)[0][1].but(id="bo")))
    groups.room.join(bo, "Bo")
    assert "Bo" not in groups.gm.characters() and "belongs to Marsh" in groups.gm.go("#/table").text
    assert "Bo" in groups.gm.tap("Back to Marsh").characters()


def test_what_moves_to_another_campaign_leaves_the_table():
    groups = TwoGroups()
    for name in "character:Marsh0", f"fight:{groups.fights['Marsh']}":
        groups.moves_to_desert(name)
    groups.room.sync()
    view = groups.ann.app.state.live.endpoint.view
    assert (view.sheet, view.fight) == (None, None) and "Marsh hero 0" in groups.ann.characters()


def test_a_table_closes_with_its_campaign():
    groups = TwoGroups(at_home="Desert")
    assert "live table is closed" in groups.gm.act("campaigns.managing.dissolve").text
    groups.room.sync()
    assert "Desert" not in " ".join(groups.room.sent)


def test_a_table_at_home_closes_before_a_removed_campaigns_things_come_home():
    groups = TwoGroups(at_home="Marsh")
    groups.room.tap(groups.room.phone().go(groups.room.link), "Join")
    groups.switch("Desert")
    assert "live table at Home closes" in groups.gm.go("#/campaigns/open").tap("Remove").text
    assert "live table is closed" in groups.gm.tap("Remove").text
    groups.room.sync()
    assert groups.room.reloaded(groups.gm).app.state.live is None
    assert "Desert" not in " ".join(groups.room.sent)


@pytest.mark.parametrize("at_home", ["", "Marsh", "Desert"])
def test_a_table_left_open_by_format_version_2_stays_with_its_heroes_whichever_campaign_is_open(at_home):
    groups = TwoGroups(at_home)
    groups.switch("Desert")
    texts, key = groups.gm.storage.texts, HOSTING.key(HOSTING_ID)
    record = json.loads(texts[key])["data"]
    del record["campaign"]
    texts[key] = json.dumps({"version": 2, "data": record})
    groups.room.reloaded(groups.gm)
    groups.room.sync()
    assert (
        "Desert" not in " ".join(groups.room.sent)
        and groups.ann.app.state.live.endpoint.view.seat == "Marsh0"
    )


def test_a_players_rolls_in_another_campaign_stay_on_her_phone():
    groups = TwoGroups()
    for dice in "d6", "d77":
        groups.ann.go("#/dice").act("dice.rolling.roll", "", dice)
        groups.room.sync()
        groups.ann.act("campaigns.managing.create", {"text": "Her other group"})
    sent = re.sub("[0-9a-f]{12,}", "", " ".join(groups.room.sent))  # a random id may hold "d77"
    assert "rolls d6" in sent and "d77" not in sent
