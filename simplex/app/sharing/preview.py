"""The dialogs of an import: pasting, scanning, and the preview."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, close_dialog, name_of_action, on, tap, with_dialog
from simplex.app.dice.history import MOST_SAVED, SAVED
from simplex.app.kit.controls import button, segmented
from simplex.app.kit.forms import AS_TYPED, complaint, search_field
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import banner, count_row, growing_list, hint
from simplex.app.sharing import importing, pack_preview, planning
from simplex.app.sharing.candidate import candidate, remarks
from simplex.app.sharing.choosing import choice_for_all
from simplex.app.sharing.compendium import preview_compendium
from simplex.app.sharing.importing import Import, ImportPlan
from simplex.app.sharing.packed_foes import MOST_FOR_THE_LIST
from simplex.app.sharing.planning import Planned
from simplex.app.sharing.reading import Contents, ReadSoFar, options_of
from simplex.app.sharing.restoring import all_rolls
from simplex.app.shell_actions import refuse
from simplex.app.state import Dialog, State
from simplex.core.formatting import plural
from simplex.errors import SimplexError
from simplex.saves.bestiaries import BESTIARY
from simplex.saves.packs import holds_pack
from simplex.saves.sharing import SHARE_ROUTE, TABLE_ROUTE, files

_LONGEST_KEPT = 50_000
_CARDS_AT_A_TIME = 3


@action
def read_text(state: State, fight: str, text: str, file: str = "") -> State:
    if holds_pack(text):
        return pack_preview.preview_pack(state, text)
    return preview_compendium(state, [text]) or with_dialog(
        importing.begin(state, text, fight, file), preview
    )


@action
def read_pasted(state: State, fight: str, form: dict[str, str]) -> State:
    text = form["text"]
    state = read_text(state, fight, text)
    return state.showing(state.view(Import)._replace(pasted=text if len(text) <= _LONGEST_KEPT else ""))


@action
def read_files(state: State, fight: str, chosen: Sequence[tuple[str, bytes]]) -> State:
    if len(chosen) > 1:
        begun = importing.begin_files(state, chosen, fight)
        texts = [content.decode(errors="replace") for _, content in chosen]
        return preview_compendium(state, texts) or with_dialog(begun, preview)
    [(name, content)] = chosen
    return read_text(state, fight, files.text_of(content), name)


def file_button(label: str, fight: str = "", id: str = "import-file") -> Markup:
    # No `accept`: iOS would grey out JSON files.
    chooser = h.input(on("change", read_files, fight), id=id, type="file", multiple=True, data_testid=id)
    return h.label(".button")[icon("upload"), label, chooser]


@action
def read_scanned(state: State, text: str) -> State:
    """After a wrong code the scanner stays open, and goes on."""
    if TABLE_ROUTE in text:
        return state.at(text[text.index(TABLE_ROUTE) :])
    try:
        return read_text(state, "", text)
    except SimplexError as error:
        return refuse(
            state, str(error) if SHARE_ROUTE in text else "That code is not a character. Try another."
        )


def scanning(state: State, then: Callable[[State, str], State]) -> State:
    video = h.video("#camera", autoplay=True, muted=True, playsinline=True, aria_label="Camera")
    dialog = Dialog("Scan a code", [video, hint("Point the camera at the other phone.")])
    return with_dialog(state, lambda _: dialog).request("scan", name_of_action(then))


@action
def scan(state: State) -> State:
    return scanning(state, read_scanned)


def paste_form(state: State, fight: str, label: str, rows: int) -> Markup:
    held = state.view(Import)
    pasted = held.pasted if held.fight == fight else ""
    text = h.textarea("#pasted", AS_TYPED, name="text", rows=rows, autofocus=not fight)[pasted]
    submit = h.button(".button.primary")["Preview"]
    return h.form(".stack", on("submit", read_pasted, fight), id="paste")[
        h.div(".field")[h.label(for_="pasted")[label], text],
        complaint(state, "paste"),
        complaint(state, "foe-file"),
        h.div(".buttons")[bool(fight) and file_button("Open files", fight, "foe-file"), submit],
    ]


@action
def paste_dialog(state: State) -> Dialog:
    return Dialog("Paste", paste_form(state, "", "Stat blocks, a link or a character’s JSON", 8))


def _remarks(state: State, read: Contents, same: int) -> h.Node:
    rolls = sum(
        len(all_rolls(here, each.value)) - max(MOST_SAVED, len(here))
        for each in read.records
        if each.restorable.kind is SAVED and (here := each.here(state.records))
    )
    lacking = sum(1 for at in read.incomplete if (each := read.records[at].reading) and each.missing)
    damaged = f"This backup holds {plural(read.damaged, 'damaged record')}, which cannot be restored."
    return [
        bool(same) and hint(f"Left out, as here already and unchanged: {plural(same, 'character')}."),
        rolls > 0 and hint(f"Left out, as at most {MOST_SAVED} can be saved: {plural(rolls, 'roll')}."),
        bool(lacking)
        and len(read.records) > _CARDS_AT_A_TIME
        and hint(f"Left out until what they lack is given: {lacking:,}. They come first."),
        bool(read.damaged) and hint(f"{damaged} The text is still in the file."),
        remarks("Could not be read", tuple(f"{each.name}: {each.reason}" for each in read.unreadable)),
    ]


def _shortage(wanted: int, fitting: int) -> h.Node:
    if fitting == wanted:
        return None
    unsaved = "What is not saved is lost when this page closes."
    if not fitting:
        return banner(f"There is no room: storage is full or blocked. {unsaved}", bad=True)
    text = f"There is room for {fitting:,} of these {wanted:,}. Skip some to choose which."
    return [
        banner(text, bad=True),
        button(
            ["Open them all without saving", h.small[unsaved]], tap(importing.confirm, True), ".two-lines"
        ),
    ]


def _progress(held: Import) -> Dialog:
    if held.job and held.job.refusal:
        return Dialog("Preview", h.p(".complaint", role="alert")[held.job.refusal])
    count, share = held.job.value if held.job and isinstance(held.job.value, ReadSoFar) else ReadSoFar(0, 0)
    bar = h.progress(aria_label="Reading", max="100", value=f"{100 * share:.0f}" if share else None)
    body = h.div(".working.reading")[bar, hint(f"Reading… {count:,} so far" if count else "Reading…")]
    return Dialog("Preview", body, button("Cancel", tap(close_dialog), ".quiet"))


def _destination(state: State, read: Contents, plan: ImportPlan) -> h.Node:
    """Asks whether foes go to the bestiary. A newcomer with one stat block is not asked."""
    foes, for_bestiary = len(read.packed.places), importing.to_bestiary(state, read)
    if foes < (1 if state.records.all(BESTIARY) or for_bestiary else 2):
        return None
    titles = {False: "This fight" if state.view(Import).fight else "Characters", True: "Bestiary"}
    choices = (
        (text, tap(importing.send_to_bestiary, key), key == for_bestiary) for key, text in titles.items()
    )
    title = f"Where {'this foe goes' if foes == 1 else f'these {foes:,} foes go'}"
    note = "Kept compressed, to search and to add to any fight."
    if plan.in_bestiary_already:
        note = "They are in the bestiary already."
    elif for_bestiary and (earlier := read.packed.earlier_import(state.records)):
        note = f"This updates “{earlier[1].name}”: each creature takes the place of the one with its name."
        if spared := [each.listing.name for each in earlier[1].spared(read.packed.creatures.values())]:
            names = ", ".join(spared[:5]) + (f" and {len(spared) - 5:,} more" if len(spared) > 5 else "")
            note += f" Those that you corrected or gave notes stay as they are: {names}."
            note += " To take the file’s version of one, remove yours first."
    return h.div(".field")[h.b[title], segmented(title, choices), for_bestiary and hint(note)]


def _for_all(state: State, read: Contents) -> h.Node:
    """Controls for the options that a whole book shares, such as its edition."""
    held = state.view(Import)
    options = {each.key: each for each in read.shared}
    chosen = {key: {each.chosen for each in read.shared if each.key == key} for key in options}
    for record in held.answered.values():
        for each in options_of(record.reading):
            chosen.get(each.key, set()).add(each.chosen)
    return len(read.records) > _CARDS_AT_A_TIME and [
        h.div(".field")[
            h.b[title := f"{each.label} of all {len(read.records):,}"],
            segmented(
                title,
                [
                    (text, tap(importing.correct_all, each.key, key), chosen[each.key] == {key})
                    for key, text in each.choices.items()
                ],
            ),
        ]
        for each in options.values()
    ]


def _cards(state: State, read: Contents, plan: ImportPlan, differing: list[Planned]) -> h.Node:
    held, planned = state.view(Import), {each.at: each for each in plan.records}
    alone = len(read.records) == 1
    hidden = {
        at for at, each in planned.items() if not each.record.reading or (each.here_already and not alone)
    }
    if held.fight:
        hidden.update(at for at, each in enumerate(read.records) if not each.reading)
    # Those that need a decision come first.
    rest = (at for at in (*read.incomplete, *range(len(read.records))) if at not in hidden)
    places = list(dict.fromkeys([*(each.at for each in differing), *rest]))
    key = f"preview/{held.key}"
    search, field = search_field(state, key, "names") if len(places) > MOST_FOR_THE_LIST else ("", None)
    if search:
        places = [at for at in places if search in read.records[at].title.casefold()]
    shown, more = growing_list(state, f"{key}/{search}", places, _CARDS_AT_A_TIME)
    cards = [
        candidate(
            state, planned.get(at) or Planned(at, read.records[at], held.choices.get(at, "add"), False, True)
        )
        for at in shown
    ]
    return [field, cards, more]


def preview(state: State) -> Dialog:
    held, read = state.view(Import), importing.contents(state)
    if read is None:
        return _progress(held)
    plan = importing.plan(state, read)
    wanted = [each for each in plan.records if each.wanted]
    fitting = [each for each in wanted if each.fits]
    fitting_creatures = plan.creatures if plan.creatures_fit else 0
    differing = [each for each in plan.records if importing.needs_a_choice(state, each)]
    characters = [each for each in plan.records if each.record.reading]
    same = sum(each.here_already for each in characters) if len(read.records) > 1 else 0
    decided = {each.at for each in differing}
    others = [each for each in fitting or wanted if not each.record.reading and each.at not in decided]
    left_out = [each for each in wanted if fitting and not each.fits]
    body = [
        _shortage(len(wanted) + plan.creatures, len(fitting) + fitting_creatures),
        _destination(state, read, plan),
        bool(held.fight and plan.records)
        and count_row("How many of each", held.copies, lambda n: tap(importing.set_copies, n), 1),
        _for_all(state, read),
        _remarks(state, read, same),
        len(differing) > _CARDS_AT_A_TIME and choice_for_all(differing),
        _cards(state, read, plan, differing),
        remarks("Also added", tuple(each.record.title for each in others if each.choice != "update")),
        remarks("Also updated", tuple(each.record.title for each in others if each.choice == "update")),
        remarks("Left out, for lack of room", tuple(each.record.title for each in left_out)),
        (repeated := planning.in_two_files(plan.records)) and hint(repeated),
    ]
    some_fit, any_wanted = bool(fitting or fitting_creatures), bool(wanted or plan.creatures)
    taken, creatures = (fitting, fitting_creatures) if some_fit else (wanted, plan.creatures)
    label = planning.summary(taken, state.records, held.copies, creatures, done=False)
    confirm = button(
        f"{label} without saving" if any_wanted and not some_fit else label or "Nothing to add",
        tap(importing.confirm, not some_fit) | {"data-testid": "import-confirm"},
        ".primary",
        disabled=not any_wanted,
    )
    return Dialog("Preview", body, [button("Cancel", tap(close_dialog), ".quiet"), confirm])
