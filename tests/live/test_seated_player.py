"""A player's own screens, while her hero is in the fight on the GM's phone."""

import random

import pytest

from simplex.core.statuses import MAINTAINING, Status
from simplex.dice.source import SeededDice
from simplex.games.simplex.vitals.maintaining import Release
from simplex.saves.characters import CHARACTER
from simplex.saves.fights import FIGHT
from simplex.table.command import write_command
from simplex.table.trade.goods import goods_of
from tests.app.wandering import Wanderer
from tests.games.simplex.table import new
from tests.live.room import Room, sheet, store, table


def seated(game):
    room = Room()
    room.gm = room.phone().go("#/fights").tap(f"Sample {game} fight")
    room.fight = room.gm.app.state.route[1]
    room.hero = {"Simplex": "Tamsin", "Savage Worlds": "Hedda"}[game]
    room.open(room.gm)
    room.ann = room.join(room.phone(), room.hero)
    room.tap(room.gm, "To the fight")
    (own,) = room.ann.characters().values()
    room.hero, room.sheet = own.name, f"#/characters/{own.id}"
    return room


@pytest.mark.parametrize("aspect", ["Life", "Psyche"])
def test_she_lowers_an_aspect_and_hears_what_the_gms_phone_made_of_it(aspect):
    room = seated("Simplex")
    before = sheet(room.ann, room.hero)
    room.tap(room.ann.go(room.sheet), f"Lower {aspect}")
    assert before != sheet(room.ann, room.hero) == sheet(room.gm, room.hero)
    assert aspect.lower() in room.ann.last("say")[0]


@pytest.mark.parametrize("game", ["Simplex", "Savage Worlds"])
def test_she_is_told_of_cash_only_once_the_gms_phone_has_taken_it(game):
    room = seated(game)
    ann, build = room.ann.go(room.sheet), sheet(room.ann, room.hero).build
    cash = goods_of(build.game).cash
    ann.tap("Receive or pay").enter("amount", "30").tap("Receive")
    assert ann.app.state.notice is None
    room.sync()
    assert "30" in ann.app.state.notice.text
    room.tap(ann.tap("Receive or pay").enter("amount", "4"), "Pay")
    assert cash(sheet(room.gm, room.hero).build) == cash(sheet(ann, room.hero).build) == cash(build) + 26


def test_news_from_the_table_leaves_her_last_face_to_be_taken_back():
    room = seated("Savage Worlds")
    gm = room.gm.go("#/dice").tap("Use real dice").enter("dice-form", "d6").throws("4")
    assert "Roll a d6" in gm.act("live.link.catch_up").tap("Take back the last die").text


@pytest.mark.parametrize("seed", range(8))
def test_wandering_while_seated(seed, capsys, monkeypatch):
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
    room, chance = seated(("Simplex", "Savage Worlds")[seed % 2]), random.Random(seed)
    room.gm.app.state = room.gm.app.state._replace(dice=SeededDice(seed))
    ann = Wanderer(
        room.ann, chance, others=[room.gm], settle=lambda: room.sync(1), avoiding="Leave the table"
    )
    gm = Wanderer(room.gm, chance, others=[room.ann], settle=lambda: room.sync(1))
    for start in (room.sheet, "#/table") * 4:
        room.ann.go(start)
        ann.wander(12)
        room.gm.go(f"#/fights/{room.fight}")
        gm.wander(2)
    assert capsys.readouterr().err == ""


def test_a_spell_that_she_ends_also_ends_on_someone_who_is_not_in_the_fight():
    room = seated("Simplex")
    caster = room.gm.characters()[room.hero]
    ward = Status(id="spell_ward", name="Ward", until="rest", caster=caster.id)
    upkeep = Status(id=MAINTAINING, choice="Ward", keeps_up=ward.key, until="rest")
    for each, status in (caster, upkeep), (new().but(id="pim"), ward):
        changed = each.but(state=each.state.having(status))
        store(room.gm, CHARACTER, each.id, changed)
    room.tap(room.gm, "Next")
    room.ann.act(
        "play.commands.send",
        ["", [room.ann.characters()[room.hero].id]],
        [write_command(Release(spell=ward.key))],
        "stay",
    )
    room.sync()
    assert [sheet(room.gm, name).state.statuses for name in (room.hero, "Pim")] == [(), ()]


def won(room):
    """Every foe is out, on the turn of the hero of the seated player."""
    fight = table(room)
    for each in fight.on_side("foes"):
        fight = fight.with_state(each.id, each.character.state.but(life_lost=99))
    store(room.gm, FIGHT, room.fight, fight)
    room.gm.act("live.link.catch_up")
    room.sync()
    return room


def test_once_the_fight_is_won_it_is_not_her_turn_and_she_tends_the_hurt():
    room = seated("Simplex")
    assert "Your turn" in room.ann.text
    room.tap(room.ann.go(room.sheet), *["Lower Life"] * 3).go("#/table")
    assert "The heroes are left standing" in won(room).ann.text and "Your turn" not in room.ann.text
    assert room.tap(room.ann, "Tend the hurt").text.count("Healing potion") == 1
    room.tap(room.ann, "Healing potion", "Drink", "Apply")
    assert sheet(room.gm, room.hero).state.life_lost < 3


def test_the_table_hears_what_she_takes_from_the_spoils():
    room = won(seated("Simplex"))
    room.tap(room.gm, "End the fight")
    taken = next(each.name for each in room.ann.tappable() if each.name.startswith("Take "))
    room.tap(room.ann, taken)
    assert f"{room.hero} takes {taken.removeprefix('Take ')} from the spoils." in room.gm.text


def test_like_weapons_in_the_spoils_share_a_row_that_gives_one():
    room = won(seated("Simplex"))
    weapon = table(room).on_side("foes")[-1].character.build.weapons[0].name
    before = len(sheet(room.ann, room.hero).build.weapons)
    room.tap(room.gm, "End the fight")
    assert f"Take {weapon} × 2" in room.tap(room.ann, f"Take {weapon} × 3").text
    assert len(sheet(room.ann, room.hero).build.weapons) == before + 1
