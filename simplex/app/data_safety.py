"""The banners about the player's data that any screen may show, and the backup and update they offer."""

from datetime import date
from importlib import import_module
from typing import NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, close_dialog, tap, with_dialog
from simplex.app.kit.controls import button
from simplex.app.kit.layout import banner
from simplex.app.shell_actions import ask_browser, refuse
from simplex.app.state import Dialog, State
from simplex.saves.backup_dates import BACKUP_DATES, ID, BackupDates
from simplex.saves.storage.keys import DAMAGED


class _Download(NamedTuple):
    """A backup handed to the browser, which never tells a page whether it saved the file."""

    at: float = 0
    fingerprint: int = 0


@action
def back_up(state: State) -> State:
    store = state.records.store
    store.refresh()
    files, bases = map(
        import_module, ("simplex.saves.sharing.files", "simplex.saves.merging.bases")
    )  # not loaded at launch
    records, stamps = bases.stamps_for_backup(state.records)
    text = files.backup_file(store, {key: stamps.get(key, {}) for key in store.keys_to_back_up()})
    name = f"simplex-backup-{date.fromtimestamp(state.now)}.json"
    state = state._replace(records=records).showing(_Download(state.now, store.fingerprint()))
    return state.request("download", name, text)


@action
def answer_backup(state: State, arrived: bool) -> State:
    at, fingerprint = state.view(_Download)
    state = state.showing(_Download())
    if not arrived:
        return refuse(state, "No backup was made. Allow downloads for this site, then try again.")
    unchanged = fingerprint == state.records.store.fingerprint()
    return state.put(BACKUP_DATES, ID, BackupDates(at, 0 if unchanged else at))


def _backup_button(state: State) -> h.Node:
    if state.device.warm:
        return button("Back up", tap(back_up))
    return h.a(".button", href="#/more")["Back up"]  # going there loads the code for it


def _backup_question(state: State) -> h.Node:
    if not state.view(_Download).at:
        return None
    answers = [button("No", tap(answer_backup, False)), button("Yes", tap(answer_backup, True))]
    return h.div(role="status")[banner("Is the backup file in your downloads?", answers)]


def _update_dialog(state: State) -> Dialog:
    body = [
        h.p["Some changes are not saved, and updating reloads the page. Back up first to keep them."],
        _backup_question(state) or _backup_button(state),
    ]
    footer = [
        button("Not now", tap(close_dialog)),
        button("Update anyway", tap(ask_browser, "update"), ".danger"),
    ]
    return Dialog("Lose unsaved changes?", body, footer)


@action
def update(state: State) -> State:
    store = state.records.store
    store.flush()
    return state.request("update") if store.saved else with_dialog(state, _update_dialog)


def banners(state: State) -> h.Node:
    store = state.records.store
    shown = [_backup_question(state)]
    if not store.saved:
        text = "Not saved: storage is full or blocked. Recent changes last only while this page is open."
        shown.append(h.div(role="alert", data_unsaved=True)[banner(text, _backup_button(state), bad=True)])
    if store.newer:
        shown.append(banner("Some records need a newer version of Simplex. They are untouched."))
    if store.ids(DAMAGED) and state.route[0] != "more":
        shown.append(banner("A damaged record was set aside.", h.a(".button", href="#/more")["See it"]))
    if state.device.update_ready:
        shown.append(banner("A new version is ready.", button("Update", tap(update))))
    return shown
