"""Making, editing, starting, printing and removing fights."""

from simplex.app import tags as h
from simplex.app.actions import action, with_dialog
from simplex.app.bestiary.creatures import creature_address, creature_at
from simplex.app.characters.ready_made import ready_made_heroes
from simplex.app.kit.controls import done
from simplex.app.kit.layout import card, hint, prose
from simplex.app.play.commands import play
from simplex.app.play.seating import Place, table_of
from simplex.app.records.characters import defaults_for, saved_characters
from simplex.app.sheets import printing
from simplex.app.sheets.printing import lines
from simplex.app.sheets.views import views_of
from simplex.app.state import Dialog, State
from simplex.app.summaries.rows import character_summary
from simplex.app.trade.belongings import collect_spoils
from simplex.core.character import AnyCharacter
from simplex.core.formatting import dotted, plural
from simplex.core.registry import TITLES
from simplex.saves.fights import FIGHT, FIGHT_HEADING, open_fight, with_fight
from simplex.saves.finished import FINISHED, finished_fight
from simplex.saves.storage.keys import new_id
from simplex.saves.ties import end_ties_of_fighter
from simplex.table.lasting import with_new_id
from simplex.table.roster import Join
from simplex.table.rules import table_rules
from simplex.table.scenes.commands import NextSceneRound
from simplex.table.state import Table
from simplex.table.turns import EndFight, StartFight


@action
def prepare(state: State, game: str) -> State:
    """An encounter that was left untouched is opened again, so that empty ones do not pile up."""
    table = Table(
        id=new_id(), game=game, house_rules=table_rules(game).house_rules_of(defaults_for(state, game).build)
    )
    for id, heading in state.records.all(FIGHT_HEADING).items():
        if not heading.fighters and state.records.get(FIGHT, id) == table.but(id=id):
            return state.at(f"#/fights/{id}")
    return state.put(FIGHT, table.id, table, "new encounter").at(f"#/fights/{table.id}")


def save_edit(state: State, table: Table, label: str, undo_group: str = "") -> State:
    """For a change of set-up, which is not a command. Offers on the last roll end, as they would undo it."""
    records = with_fight(state.records, table.but(last=None))
    return state._replace(records=records, label=label, undo_group=undo_group)


@action
def set_field(state: State, id: str, field: str, text: str) -> State:
    changed = state.records.need(FIGHT, id).but(**{field: text.strip()})
    return state.put(FIGHT, id, changed, f"change the {field}", f"{id}/{field}")


def _wind_up(state: State, id: str) -> State:
    """Before a fight is removed: ends its statuses, and the spells and holds of those with no sheet."""
    if state.records.need(FIGHT, id).round:
        state = play(state, Place(id), EndFight())._replace(notice=None)  # it may say "Nothing changed."
    records = state.records
    table = open_fight(records, id)
    for each in table.fighters.values():
        records = records if each.sheet else end_ties_of_fighter(records, table, each.id, state.dice)
    return state._replace(records=records)


def _seated_outside(state: State, table: Table) -> list[AnyCharacter]:
    """The heroes whose players are at the live table, and whom the encounter was prepared without."""
    seats = state.live.seats if state.live and state.live.is_in_its_campaign(state) else set()
    absent = seats - {each.sheet for each in table.fighters.values()}
    return [each for each in saved_characters(state, sorted(absent)) if each.game == table.game]


@action
def start(state: State, id: str) -> State:
    """A fight is a copy, so the encounter stays as it was prepared. An earlier copy is ended first."""
    if state.records.need(FIGHT, id).scene:
        return play(state.at(f"#/fights/{id}"), Place(id), NextSceneRound())
    for earlier, heading in state.records.all(FIGHT_HEADING).items():
        if heading.origin == id:
            state = _wind_up(state, earlier).put(FIGHT, earlier, None).put(FINISHED, earlier, None)
    copy = with_new_id(state.records.need(FIGHT, id), new_id()).but(origin=id)
    late = _seated_outside(state, copy)
    joins = (Join(character=each, side="heroes", by_reference=True) for each in late)
    state = state.put(FIGHT, copy.id, copy).at(f"#/fights/{copy.id}")
    state = play(state, Place(copy.id), *joins, StartFight())._replace(label=StartFight.label)
    return state.notify(f"Added from the live table: {', '.join(e.title for e in late)}") if late else state


@action
def sample(state: State, game: str) -> State:
    """Every fighter in the sample is a copy, so it leaves nothing behind in the list of characters."""
    joins = [Join(character=each, side="heroes") for each in ready_made_heroes(state, game)[:3]]
    joins += [
        Join(character=creature_at(state, creature_address(game, id))) for id in views_of(game).sample_foes
    ]
    state = prepare(state, game)
    id = state.route[1]
    state = play(set_field(state, id, "name", "A sample fight"), Place(id), *joins, StartFight())
    return state._replace(label="sample fight", undo_group="")


@action
def remove(state: State, id: str) -> State:
    state = _wind_up(state, id)
    table = table_of(state, id)
    what = "scene" if table.scene else "fight" if table.round else "encounter"
    if not table.round:
        state = state.put(FIGHT, id, None, f"remove the {what}")
        return state.at("#/fights").notify(f"{what.title()} removed")
    state, spoils = collect_spoils(state, table)
    summary = Dialog(
        f"Over after {plural(table.round, 'round')}",
        [
            spoils,
            [
                h.div(".row")[character_summary(table.actor(each.id), each.name)]
                for each in table.on_side("heroes")
            ],
            hint(f"Saved heroes keep their wounds. Undo brings the {what} back."),
            bool(table.notes) and card("Notes", prose(table.notes)),  # they often say what follows
        ],
        done(),
    )
    state = state.put(FINISHED, id, finished_fight(state.records, table, state.now))
    return with_dialog(state.put(FIGHT, id, None, f"end the {what}").at("#/fights"), lambda _: summary)


@action
def print_fight(state: State, id: str) -> State:
    table = table_of(state, id)

    rows = [
        (each.name, dotted(*map(" ".join, table.overview(each.id).numbers)), "☐ " * 6)
        for each in table.fighters.values()
    ]
    heading = h.header[h.h1[table.title], h.small[TITLES[table.game]]]
    foes = dict.fromkeys(table.actor(each.id) for each in table.on_side("foes"))
    tally = h.article(".paper")[
        heading, prose(table.notes), lines(("Who", "Numbers", "Wounds and notes"), rows)
    ]
    return printing.to_printer(state, [tally, map(printing.page, foes)])
