"""The frame of one character's pages: Play, Build and Advance."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from simplex.app import real_dice
from simplex.app.actions import Attributes, action, opens, tap
from simplex.app.characters import exporting, printing
from simplex.app.characters.form import Form, form_for
from simplex.app.characters.records import as_new, listed, load, name_of, opened, save
from simplex.app.characters.summary import glance, link_row, seal
from simplex.app.fights.presence import CameFrom, Presence, presence
from simplex.app.games import views_of
from simplex.app.games.views import GameViews, Sheet
from simplex.app.kit.controls import button, chip, dotted, html, icon_button, plural
from simplex.app.kit.icons import icon
from simplex.app.kit.layout import banner, card, hint, marks, menu_row, paged
from simplex.app.state import Dialog, Screen, State
from simplex.games import game_of
from simplex.games.fields import Record
from simplex.games.terms import Concern, signed
from simplex.saves.characters import CHARACTER, DELETED, Deleted

_PAGES = {"play": "Play", "build": "Build", "advance": "Advance"}
_MOST_CONCERNS = 20


def address_of(id: str, *page: str) -> str:
    return "/".join(("#/characters", id, *page))


@lru_cache(maxsize=32)
def _links(label: str, base: str, titles: tuple[tuple[str, str], ...], current: str) -> Markup:
    links = (
        h.a(href=f"{base}/{key}", aria_current=key == current and "page")[title] for key, title in titles
    )
    return html(h.nav(".segmented.tight", aria_label=label)[links])


@action
def fix(state: State, id: str, field: str) -> State:
    sections = views_of(game_of(load(state, id)).key).sections
    section = next((key for key in sections if field in sections[key].fields), None)
    moved = state.at(address_of(id, "build", section) if section else address_of(id, "advance"))
    return moved.asking("reveal", field, "start").asking("focus", f"field-{field}")


def _concern_rows(id: str, concerns: tuple[Concern, ...]) -> h.Element:
    rows = (
        menu_row(text, tap(fix, id, field), "triangle-alert", style=".concern")
        for text, field in concerns[:_MOST_CONCERNS]
    )
    return h.div(".concerns")[rows]


@action
def concerns_dialog(state: State, id: str) -> Dialog:
    character = load(state, id)
    note = hint("None of these stops you playing: the GM decides.")
    return Dialog("Warnings", [_concern_rows(id, game_of(character).concerns(character)), note])


def _build(form: Form[Any], views: GameViews[Any], wanted: str) -> Sheet:
    keys = list(views.sections)
    current = wanted if wanted in keys else keys[0]
    concerns = game_of(form.character).concerns(form.character)
    named: Attributes = {"aria-label": plural(len(concerns), "warning")}
    warnings = button(
        str(len(concerns)), opens(concerns_dialog, form.id) | named, ".warning", "triangle-alert"
    )
    titles = tuple((key, views.sections[key].title) for key in keys)
    dock: h.Node = [
        h.div(".budgets")[views.budgets(form.character), bool(concerns) and warnings],
        _links("Parts of the sheet", address_of(form.id, "build"), titles, current),
    ]
    return Sheet(views.sections[current].draw(form), dock)


@action
def duplicate(state: State, id: str) -> State:
    character = load(state, id)
    copy = replace(as_new(character), name=f"{name_of(character)[:190]} (copy)")
    return (
        save(state, copy, f"duplicate {name_of(character)}")
        .at(address_of(copy.id))
        .telling("This is the copy")
    )


@action
def delete(state: State, id: str) -> State:
    character = load(state, id)
    if earlier := state.shelf.get(DELETED, id):  # an older version of it, which keeps its own 30 days
        older = as_new(earlier.character)
        state = state.put(DELETED, older.id, earlier._replace(character=older))
    state = state.put(DELETED, id, Deleted(state.now, character)).put(
        CHARACTER, id, None, f"delete {name_of(character)}"
    )
    return state.at("#/characters").telling(f"Deleted {name_of(character)}. More keeps it for 30 days.")


@action
def menu(state: State, id: str) -> Dialog:
    character = load(state, id)
    as_text = views_of(game_of(character).key).as_text
    rows = [
        menu_row("Show a QR code", tap(exporting.show_code, id), "qr-code"),
        menu_row("Share a link or file", opens(exporting.sharing, id), "share-2"),
        as_text and menu_row("Stat block", opens(exporting.stat_block, id), "file-text"),
        menu_row("Print", tap(printing.print_characters, [id]), "printer"),
        menu_row("Rename", tap(fix, id, "name"), "pencil"),
        menu_row("Duplicate", tap(duplicate, id), "copy"),
        "." not in id and menu_row("Delete", tap(delete, id), "trash"),
    ]
    dice = chip("Use real dice", tap(real_dice.switch_dice), on=state.real_dice)
    return Dialog(name_of(character), rows, dice)


def _identity(character: Record, present: Presence | None) -> h.Node:
    game = game_of(character)
    standing, name = game.standing(character), name_of(character)
    rest = h.a(".button.quiet", href=address_of(character.id, "advance", "rest"))[icon("bed"), "Rest"]
    if standing.out:
        who: h.Node = banner(
            [h.b[", ".join(standing.marks)], ". Rolls still work, for the GM to judge."], rest, bad=True
        )
    else:
        who = h.p(".identity")[
            seal(name, game.key), h.span[standing.about or game.title], marks(standing.marks), rest
        ]
    if not present:
        return h.div(".who")[who]
    adds = (f"{signed(value)} {label}" for label, value in present.roll_terms)
    back = h.a(".button", href=f"#/fights/{present.fight.id}")["To the fight"]
    return h.div(".who")[who, banner(dotted(f"In round {present.fight.round} of a fight", *adds), back)]


def _summary(character: Record) -> h.Node:
    concerns = game_of(character).concerns(character)
    return h.div(".card")[h.div(".row")[glance(character)], _concern_rows(character.id, concerns)]


def _others(state: State, character: Record) -> h.Node:
    ids = [id for id in listed(state, game_of(character).key) if id != character.id]
    shown, pager = paged(state, "others", ids, 6)
    return bool(ids) and card("Other characters", map(link_row, opened(state, shown)), pager)


def sheet_screen(state: State, id: str, page: str = "play", section: str = "", *_: str) -> Screen:
    form = form_for(state, id)
    game = game_of(form.character).key
    views = views_of(game)
    page = page if page in _PAGES else "play"
    body, dock = _build(form, views, section) if page == "build" else getattr(views, page)(form)
    fight, dot, _fighter = id.partition(".")
    came_from, present = state.view(CameFrom), presence(state, id)
    if present and came_from.address == id:
        fight, dot = present.fight.id, "."
    if page == "play":
        body = [_identity(form.character, present), body]
    return Screen(
        name_of(form.character),
        body,
        dock,
        icon_button("ellipsis", "Share, print and more", opens(menu, id)),
        _links("Pages of the sheet", address_of(id), tuple(_PAGES.items()), page),
        back=f"#/fights/{fight}" if dot else "#/characters",
        game=game,
        aside=lambda: _summary(form.character) if page == "build" else _others(state, form.character),
    )
