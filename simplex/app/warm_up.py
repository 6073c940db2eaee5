"""Work that a first tap would otherwise pay for, done a step at a time while the page is idle."""

from collections.abc import Iterator

from simplex.app.app import App
from simplex.app.combat.choice import Calculation
from simplex.encounter.fight import Fight, Party
from simplex.games import TITLES, fight_rules, game_named
from simplex.saves import schema
from simplex.saves.characters import HEADING

_READ_AT_ONCE = 20


def steps(app: App) -> Iterator[None]:
    kinds = [
        *(kind for key in TITLES for kind in (game_named(key).character, fight_rules(key).table)),
        Fight,
        Party,
        Calculation,
    ]
    for kind in kinds:
        yield from schema.prepare(kind)
    for at, id in enumerate(app.state.shelf.store.ids(HEADING.name)):
        app.state.shelf.get(HEADING, id)
        if not at % _READ_AT_ONCE:
            yield
