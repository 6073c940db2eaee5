import pytest

from simplex.saves.fights import FIGHT
from simplex.table.state import Turn
from tests import labels
from tests.live.room import Room, store, table
from tests.table.scripted import Scripted


@pytest.fixture
def room():
    """A sample fight, in which the first hero's player has joined and is to act."""
    room = Room()
    gm = room.gm = room.phone()
    gm.go("#/fights").tap(labels.SAMPLE_SAVAGE_WORLDS)
    room.fight = gm.app.state.route[1]
    turns = (Turn(group=id, initiative=f"{9 - at}♠") for at, id in enumerate(table(room).groups))
    store(gm, FIGHT, room.fight, table(room).but(turns=tuple(turns)))
    gm.app.state = gm.app.state._replace(dice=Scripted())
    room.hero, room.second, _, room.boss, *_ = (each.name for each in table(room).fighters.values())
    room.open(gm)
    room.ann = room.join(room.phone(), room.hero)
    room.tap(gm, "To the fight")
    return room
