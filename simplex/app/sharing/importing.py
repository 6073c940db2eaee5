"""Reads a file, text or link. Nothing is stored until the preview is confirmed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from simplex.app.actions import action
from simplex.app.play.adding import add_all, in_setting
from simplex.app.records.characters import as_new, defaults_for
from simplex.app.sharing import planning, reading
from simplex.app.sharing.filing import file_in_campaigns
from simplex.app.sharing.packed_foes import MOST_FOR_THE_LIST, PackedFoes, with_pasted
from simplex.app.sharing.planning import Planned
from simplex.app.sharing.reading import Contents, Finds, ReadSoFar
from simplex.app.sharing.restoring import Choice, Incoming
from simplex.app.state import Notice, State
from simplex.app.work import Job
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY
from simplex.saves.characters import CHARACTER, PORTRAIT
from simplex.saves.merging.bases import BASE
from simplex.saves.merging.past import with_taken_into_stash
from simplex.saves.merging.presence import PRESENCE, presence_after_import, presence_id
from simplex.saves.sharing import LARGEST_FILE, LONGEST_TEXT, files
from simplex.saves.stash_and_deck import STASH
from simplex.saves.storage.keys import new_id
from simplex.saves.transaction import Transaction

BESTIARY_ADDRESS = "#/characters/bestiary"
_AT_ONCE = 0.01  # seconds of reading before the preview opens
_LONGEST_AT_ONCE = 100_000  # characters
_RESERVED_IDS = ("", "party", "bestiary")  # A character with one of these would have a screen's address.


class Import(NamedTuple):
    job: Job[Contents | ReadSoFar] | None = None
    key: str = ""  # It is new for each import, so that its lists start unsearched and on their first pages.
    fight: str = ""  # the id of the fight that the foes go into, or "" for the list of characters
    answered: Mapping[int, Incoming] = {}
    choices: Mapping[int, Choice] = {}
    copies: int = 1
    pasted: str = ""  # kept until it is confirmed, so that it can be corrected
    room: int | None = None  # set if storage had less room at confirming than at reading
    files: tuple[str, ...] = ()  # the names of the files that were opened
    to_bestiary: bool | None = None  # None until the GM says
    packed: PackedFoes | None = None  # once a foe has been corrected or skipped


def _start_reading(state: State, held: Import, finds: Finds, at_once: bool = True) -> State:
    job: Job[Contents | ReadSoFar] = Job(reading.gather(state.records, finds, held.choices))
    if at_once:
        job.advance(_AT_ONCE)
    return state.showing(held._replace(job=job, key=new_id()))


def _defaults(state: State, fight: str) -> reading.Defaults:
    return lambda game: defaults_for(state, game, fight)


def begin(state: State, text: str, fight: str, file: str = "") -> State:
    held, defaults = Import(fight=fight, files=(file,) if file else ()), _defaults(state, fight)
    if _LONGEST_AT_ONCE < len(text) <= LONGEST_TEXT:
        return _start_reading(state, held, reading.in_long_text(text, file, defaults), at_once=False)
    return _start_reading(state, held, reading.with_progress(files.read_text(text, defaults), file))


def begin_files(state: State, chosen: Sequence[tuple[str, bytes]], fight: str) -> State:
    if sum(len(content) for _, content in chosen) > LARGEST_FILE:
        raise SimplexError(f"Those files are over {LARGEST_FILE // 10**6} MB in all. Choose fewer at a time.")
    held = Import(fight=fight, files=tuple(name for name, _ in chosen))
    return _start_reading(
        state, held, reading.in_files(sorted(chosen), _defaults(state, fight)), at_once=False
    )


def contents(state: State) -> Contents | None:
    """None while a long import is still being read."""
    held = state.view(Import)
    if held.job is None:
        raise SimplexError("There is nothing to import.")
    read = state.work.carry_on(held.job).value
    if not isinstance(read, Contents):
        return None
    records = list(read.records)
    for at, answered in held.answered.items():
        records[at] = answered
    room = read.room if held.room is None else held.room
    return read._replace(records=tuple(records), room=room, packed=held.packed or read.packed)


def _finished_contents(state: State) -> Contents:
    if (read := contents(state)) is None:
        raise SimplexError("It is still being read.")
    return read


def record_at(state: State, at: int) -> Incoming:
    return _finished_contents(state).records[at]


def to_bestiary(state: State, read: Contents) -> bool:
    held, foes = state.view(Import), len(read.packed.places)
    if held.to_bestiary is not None:
        return held.to_bestiary
    if held.fight:
        return foes > MOST_FOR_THE_LIST
    on_its_screen = "/".join(("#", *state.route)) == BESTIARY_ADDRESS
    return foes > (0 if on_its_screen else 1 if len(held.files) > 1 else MOST_FOR_THE_LIST)


class ImportPlan(NamedTuple):
    records: list[Planned]  # all but the foes that go to the bestiary
    creatures: int = 0  # that go there
    creatures_fit: bool = True
    in_bestiary_already: bool = False


def plan(state: State, read: Contents) -> ImportPlan:
    held, packed = state.view(Import), read.packed
    room = read.room - planning.overhead(state.records, read.records)
    for_bestiary = to_bestiary(state, read)
    here = for_bestiary and packed.is_here(state.records)
    creatures = len(packed.creatures) if for_bestiary and not here else 0
    fit = not creatures or packed.size <= room
    room -= packed.size if creatures and fit else 0
    places = sorted(set(range(len(read.records))).difference(packed.places if for_bestiary else ()))
    incoming = [(at, read.records[at]) for at in places]
    if held.fight:
        return ImportPlan(planning.plan_foes(incoming, held.choices, room, held.copies), creatures, fit, here)
    return ImportPlan(planning.plan(state.records, incoming, held.choices, room), creatures, fit, here)


def needs_a_choice(state: State, each: Planned) -> bool:
    """Whether it differs from a version that is here, so that the player has a choice to make."""
    record = each.record
    if state.view(Import).fight or each.here_already or not record.restorable.offers_choice:
        return False
    return (record.here(state.records) or record.deleted_here(state.records)) is not None


@action
def choose(state: State, at: int, choice: Choice) -> State:
    held, read = state.view(Import), _finished_contents(state)
    packed = read.packed.with_record(at, read.records[at], choice)
    return state.showing(held._replace(choices={**held.choices, at: choice}, packed=packed))


@action
def choose_for_all(state: State, choice: Choice) -> State:
    """Keep both leaves a stash's choice alone, since adding two together could double the treasure."""
    held = state.view(Import)
    chosen: dict[int, Choice] = {
        each.at: choice if each.record.allows(state.records, choice) else "skip"
        for each in plan(state, _finished_contents(state)).records
        if needs_a_choice(state, each) and not (choice == "both" and each.record.restorable.kind is STASH)
    }
    return state.showing(held._replace(choices={**held.choices, **chosen}))


@action
def set_copies(state: State, copies: int) -> State:
    return state.showing(state.view(Import)._replace(copies=copies))


@action
def send_to_bestiary(state: State, wanted: bool) -> State:
    return state.showing(state.view(Import)._replace(to_bestiary=wanted))


@action
def correct(state: State, at: int, key: str, text: str) -> State:
    held, read = state.view(Import), _finished_contents(state)
    if not (before := read.records[at].reading):
        raise SimplexError("That is not a character.")
    record = reading.character_of(reading.correct_reading(before, key, text))
    packed = read.packed.with_record(at, record, held.choices.get(at))
    return state.showing(held._replace(answered={**held.answered, at: record}, packed=packed))


@action
def answer(state: State, at: int, key: str, form: dict[str, str]) -> State:
    return correct(state, at, key, form["text"])


@action
def correct_all(state: State, key: str, text: str) -> State:
    finds = reading.correct_every_reading(_finished_contents(state), key, text)
    return _start_reading(state, state.view(Import)._replace(answered={}, packed=None), finds)


def _store_record(state: State, before: Transaction, each: Planned) -> State:
    record = each.record
    if merging := each.choice == "merge" and record.received(state.records):
        before = state.records  # an import may hold several codes of one sheet
    elif each.choice == "both" and not record.reading:
        before = state.records  # or several stashes or settings, which add up
        if not record.allows(before, "both"):  # the same file was chosen twice
            return state
    for kind, id, value in record.writes(before, each.choice):
        if kind is CHARACTER:
            if not isinstance(record.reading, files.Ours):  # Our own files bring their own entries.
                value = in_setting(state, value)
            # An id is also in use if its record is of a newer format, or came earlier in this import.
            stored = each.choice != "update" and state.records.store.text(kind.key(id)) is not None
            if not merging and (id in _RESERVED_IDS or stored or kind.key(id) in state.records.edits):
                value = as_new(value)
                id = value.id
            elif base := record.base(before, each.choice):
                state = state.put(BASE, id, base if each.base_fits else None)
            if id != record.id and record.portrait:
                state = state.put(PORTRAIT, id, record.portrait)
        elif base := record.base(before, each.choice):
            state = state.put(BASE, id, base if each.base_fits else None)
        elif record.presence:
            state = state.put(PRESENCE, presence_id(id), presence_after_import(record.presence, value))
        if kind is STASH:
            noted = with_taken_into_stash(state.records, id, record.digest, not each.makes_one_of_two)
            state = state._replace(records=noted)
        state = state.put(kind, id, value)
    return state


@action
def confirm(state: State, unsaved_too: bool = False) -> State:
    """Takes what fits or, with `unsaved_too`, everything, to be held until there is room."""
    held, read, records = state.view(Import), _finished_contents(state), state.records
    shown = plan(state, read)
    taken = [each for each in shown.records if each.wanted and (each.fits or unsaved_too)]
    creatures = shown.creatures if shown.creatures_fit or unsaved_too else 0
    room = reading.room_for(records, [each.record for each in shown.records], read.packed)
    now = plan(state, read._replace(room=room))
    fitting = {each.at for each in now.records if each.fits}
    still_fits = all(each.at in fitting for each in taken) and (now.creatures_fit or not creatures)
    if not unsaved_too and not still_fits:
        notice = Notice("Nothing was imported: there is less room than there was.", bad=True)
        return state.showing(held._replace(room=room))._replace(notice=notice)
    if not taken and not creatures:
        raise SimplexError("There is nothing to import.")
    where = ""
    if not held.fight:
        for each in taken:
            state = _store_record(state, records, each)
        state, where = file_in_campaigns(state, taken)
    elif taken:
        state = add_all(state, [each.record.value for each in taken for _ in range(held.copies)], held.fight)
        state = state._replace(records=with_pasted(state.records, [each.record.value for each in taken]))
    verb = "merge" if taken and taken[0].makes_one_of_two else "import"
    label = f"{verb} {taken[0].record.title}" if len(taken) == 1 else f"import {len(taken)} records"
    if creatures:
        name = reading.stem(held.files[0]) if len(held.files) == 1 else ""
        id, bestiary = read.packed.stored_as(state.records, name)
        state, label = state.put(BESTIARY, id, bestiary), f"import {bestiary.name}"
        state = state if held.fight or taken else state.at(BESTIARY_ADDRESS)
    state = state.showing(Import()).closed()._replace(label=label)
    left = [] if unsaved_too else [each for each in shown.records if each.wanted and not each.fits]
    done = planning.summary(taken, records, held.copies, creatures, done=True)
    shortfalls = " ".join(filter(None, [planning.left_out(left), planning.in_two_files(shown.records)]))
    return state.notify(". ".join(filter(None, [done, where, shortfalls])))
