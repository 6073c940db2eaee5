"""Work that a first tap would otherwise pay for, done for a snapshot or while the page is idle."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from simplex.app.actions import name_of_action, open_dialog
from simplex.app.app import App, Frame
from simplex.app.characters.ready_made import take_hero
from simplex.app.fights.lifecycle import sample
from simplex.app.kit.forms import set_search
from simplex.app.play.seating import actor_in_play, table_of, tables_under_way
from simplex.app.records.characters import defaults_for, saved_characters, saved_ids
from simplex.app.records.parties import parties
from simplex.app.sheets.views import views_of
from simplex.app.shell_actions import go
from simplex.app.start.screen import choose
from simplex.app.state import Device
from simplex.app.summaries.rows import character_summary
from simplex.core import schema
from simplex.core.imports import importers
from simplex.core.registry import TITLES
from simplex.dice.source import SeededDice
from simplex.saves.characters import HEADING
from simplex.saves.fights import FIGHT
from simplex.saves.storage import MemoryStorage

_CONTROL = re.compile(r'data-(click|input)="([^"]*)"')
_TYPED = "ar"  # the reference does not search for a single letter
_REFERENCE = "more/reference"
_SCREENS = "characters/party", "characters", "combat", "dice", "more", _REFERENCE


def prepare_rules() -> Iterator[object]:
    """Prepares the schema and each edition's catalogue, a step at a time."""
    yield from schema.prepare()
    for game, storage in _storage_for_each_edition():
        build = defaults_for(_app_on(storage).state, game).build
        yield from views_of(game).catalogue(build).entries(but="creature")
    yield importers()  # a later search for them would read the standard library's archive too


def read_characters(app: App) -> Iterator[object]:
    """Reads the player's characters, which no snapshot may hold. Taps come between the steps."""
    state = app.state
    yield from (state.records.get(HEADING, id) for id in state.records.store.ids(HEADING.name))
    for id in (id for party in parties(state) for id in party.members):
        yield from (character_summary(actor_in_play(state, each)) for each in saved_characters(state, [id]))
    for table in (table_of(state, each.id) for each in tables_under_way(state)):
        yield from map(table.overview, table.fighters)
        yield FIGHT.write(table)  # each fighter's text is kept for the next command


def rehearse() -> Iterator[Frame]:
    """Makes each kind of tap once on ready-made characters, for a snapshot."""
    tried: dict[str, set[str]] = {game: set() for game in TITLES}
    for game, storage in _storage_for_each_edition():
        app = _app_on(storage)
        app.act(name_of_action(take_hero), game, 0)
        app.act(name_of_action(sample), game)
        # Other taps are made once for a game, but each edition has its own entries for a search to index.
        yield _in_a_copy(
            storage, [name_of_action(go), _REFERENCE], [name_of_action(set_search), "reference", _TYPED]
        )
        for address in _addresses(app, game):
            going = [name_of_action(go), address]
            for first in _new_taps(app.act(*going), tried[game]):
                yield (frame := _in_a_copy(storage, going, first))
                for second in _new_taps(frame, tried[game]):
                    yield _in_a_copy(storage, going, first, second)


def _app_on(storage: MemoryStorage) -> App:
    return App(storage, SeededDice(1), Device(warm=True))


def _storage_for_each_edition() -> Iterator[tuple[str, MemoryStorage]]:
    for game in TITLES:
        for edition in views_of(game).editions or [""]:
            storage = MemoryStorage()
            _app_on(storage).act(name_of_action(choose), game, edition, "")
            yield game, storage


def _addresses(app: App, game: str) -> list[str]:
    (hero,), (fight,) = saved_ids(app.state, game), tables_under_way(app.state)
    sheets = (f"characters/{hero}/{page}" for page in ("play", "build/skills", "build/edges"))
    return [*sheets, f"fights/{fight.id}", *_SCREENS]


def _new_taps(frame: Frame, tried: set[str]) -> list[list[Any]]:
    """One use of each action and dialog on the page that is not yet in `tried`, which gains them."""
    taps = []
    for event, text in _CONTROL.findall("".join(frame.page.regions.values())):
        name, *args = json.loads(unescape(text))
        if (kind := args[0] if name == name_of_action(open_dialog) else name) not in tried:
            tried.add(kind)
            taps.append([name, *args, _TYPED] if event == "input" else [name, *args])
    return taps


def _in_a_copy(storage: MemoryStorage, *taps: list[Any]) -> Frame:
    """The page after these taps, made on a copy of the storage."""
    copy = MemoryStorage()
    copy.texts.update(storage.texts)
    app = _app_on(copy)
    return [app.act(*each) for each in taps][-1]
