"""Passing a character on: a file, a link, the share sheet, a QR code or a stat block."""

import re
from collections.abc import Generator
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec

from markupsafe import Markup

from simplex.app import tags as h
from simplex.app.actions import action, name_of_action, tap, with_dialog
from simplex.app.kit.controls import button
from simplex.app.kit.layout import hint, menu_row
from simplex.app.records.characters import load
from simplex.app.sheets.views import views_of
from simplex.app.shell_actions import ask_browser
from simplex.app.state import Dialog, State
from simplex.app.work import in_one_step
from simplex.core.character import AnyCharacter
from simplex.core.registry import game_of
from simplex.errors import SimplexError
from simplex.saves.merging import bases
from simplex.saves.sharing import SHARE_ROUTE, files, links

_QR_LIBRARY = "segno"
LONGEST_LINK = 2_000  # chat programs cut longer ones
LONGEST_CODE = 2_900
_EASY_CODE = 900


def file_name(title: str, otherwise: str = "character") -> str:
    return re.sub(r"\W+", "-", title)[:60].strip("-") or otherwise


@lru_cache(maxsize=2)
def _code(character: AnyCharacter, stamps: str) -> str:
    return links.share_code(character, stamps)


def _link(state: State, character: AnyCharacter) -> str:
    code = _code(character, bases.stamps_sent_with(state.records, character))
    return state.device.address.partition("?")[0] + SHARE_ROUTE + code


def _file(state: State, character: AnyCharacter) -> str:
    return files.character_file(character, bases.stamps_sent_with(state.records, character))


def _stamp_for_sending(state: State, id: str) -> State:
    return state._replace(records=bases.stamp_for_sending(state.records, load(state, id)))


def downloading(state: State, character: AnyCharacter) -> State:
    return state.request("download", f"{file_name(character.title)}.json", _file(state, character))


@action
def download(state: State, id: str) -> State:
    return downloading(_stamp_for_sending(state, id).closed(), load(state, id))


def _failure_dialog(state: State, id: str) -> Dialog:
    link = _link(state, load(state, id))
    footer = [
        button("Copy a link", tap(ask_browser, "copy", link), "", "link"),
        button("Save a file", tap(download, id), ".primary", "download"),
    ]
    return Dialog("Not shared", h.p["This browser could not share it. Save a file and send that."], footer)


@action
def share_failed(state: State, id: str) -> State:
    return with_dialog(state, _failure_dialog, id)


@action
def to_share_sheet(state: State, id: str, as_link: bool) -> State:
    state, character = _stamp_for_sending(state, id), load(state, id)
    link = _link(state, character) if as_link else ""
    failed = name_of_action(share_failed), id
    return state.closed().request("share", file_name(character.title), _file(state, character), link, failed)


def link_field(link: str) -> h.Node:
    return h.input(type="text", readonly=True, value=link, aria_label="The link")


def _sharing_dialog(state: State, id: str) -> Dialog:
    link = _link(state, load(state, id))
    long = ""
    if len(link) > LONGEST_LINK:
        long = f"{len(link):,} characters, which some chat programs cut. A file is safer."
    body = [
        state.device.can_share
        and [
            menu_row("Share a link", tap(to_share_sheet, id, True), "share-2", long),
            menu_row("Share a file", tap(to_share_sheet, id, False), "share-2"),
        ],
        menu_row(
            "Copy a link", tap(ask_browser, "copy", link), "link", long or "The whole character is inside it"
        ),
        menu_row("Save a file", tap(download, id), "download"),
        link_field(link),
    ]
    return Dialog("Share", body)


@action
def sharing(state: State, id: str) -> State:
    return with_dialog(_stamp_for_sending(state, id), _sharing_dialog, id)


def _draw_code(link: str) -> Generator[None, None, Markup]:
    if len(link) > LONGEST_CODE:
        raise SimplexError("This character holds too much text for one code. Share a file instead.")
    segno = import_module(_QR_LIBRARY)
    yield
    # Trying all eight masks would take most of a second on a phone, and compressed data is noise under any.
    code = segno.make_qr(link, error="l", mask=2)
    yield
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def qr_code(state: State, title: str, link: str) -> Markup:
    job = find_spec(_QR_LIBRARY) and state.work.job(link, lambda: _draw_code(link))
    if not job or not job.value:
        return h.p(".hint.working")[(job and job.refusal) or "Drawing the code…"]
    return h.div(".code", role="img", aria_label=f"QR code of {title}")[job.value]


def code_dialog(state: State, title: str, link: str) -> Dialog:
    dense = " It is a dense one, so hold the phones steady." if len(link) > _EASY_CODE else ""
    how = len(link) <= LONGEST_CODE and hint(f"On the other phone, choose Characters, then Scan.{dense}")
    return Dialog(title, [qr_code(state, title, link), how])


def with_code_library(state: State) -> State:
    return state if find_spec(_QR_LIBRARY) else state.request("library", _QR_LIBRARY)


def _character_code(state: State, id: str) -> Dialog:
    character = load(state, id)
    return code_dialog(state, character.title, _link(state, character))


@action
def show_code(state: State, id: str) -> State:
    return with_code_library(with_dialog(_stamp_for_sending(state, id), _character_code, id))


@action
def stat_block(state: State, id: str) -> Dialog:
    character = load(state, id)
    as_text = views_of(game_of(character).key).as_text or (lambda each: each.title)
    text = state.work.job(("stat block", character), lambda: in_one_step(lambda: as_text(character))).value
    if not text:
        return Dialog("Stat block", h.p(".hint.working")["Writing it…"])
    saving = tap(ask_browser, "download", f"{file_name(character.title)}.txt", text)
    footer = [
        button("Save a file", saving, "", "download"),
        button("Copy", tap(ask_browser, "copy", text), ".primary", "copy"),
    ]
    return Dialog("Stat block", h.pre(tabindex="0", role="group", aria_label="The text")[text], footer)
