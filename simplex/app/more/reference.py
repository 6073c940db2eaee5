"""The reference: each game's short pages, and one search through those and through every entry."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from simplex.app import tags as h
from simplex.app.actions import action, on
from simplex.app.glossary import WHAT_THE_WORDS_MEAN, WORDS_OF_A_ROLL, definitions, some_words
from simplex.app.kit.controls import done
from simplex.app.kit.forms import search_field, select
from simplex.app.kit.layout import card, hint, menu_row, panes, row, scrolled_list
from simplex.app.records.characters import defaults_for, games_here, setting_of
from simplex.app.settings import settings_of
from simplex.app.sheets.views import Reference, Topic, views_of
from simplex.app.state import Dialog, Screen, State
from simplex.app.summaries.meanings import terms_in
from simplex.content.figures import ChipFigures
from simplex.content.glossary import glossary
from simplex.content.pack import Entry
from simplex.content.search import is_named, search_entries, word_pattern
from simplex.content.setting import Setting, pack_rules
from simplex.core.registry import FOLDERS, TITLES

_HOME = "#/more/reference"
_DICE = "dice"
_NOTATION = (
    Topic(
        "sums",
        "Sums",
        """Write dice as 2d6+3, d20, d% or 4dF, and use brackets as in (1d4+1)*2. Division rounds down.

        6x4d6k3 rolls the same thing six times. 3d6[6:12] keeps the total from 6 to 12.""",
    ),
    Topic(
        "keep",
        "Keep and drop",
        """4d6kh3 keeps the highest three dice, and 2d20kl1 the lowest one. Write dl or dh to drop the lowest
        or highest instead. d20adv and d20dis roll with advantage and disadvantage.""",
    ),
    Topic(
        "explode",
        "Explode and reroll",
        """A die that explodes is rolled again whenever it shows its top number. d6! adds another die on a 6,
        and d6!! adds the new roll to the same die. 4d6r1 rerolls every 1, and 4d6ro1 rerolls each only
        once.""",
    ),
    Topic(
        "targets",
        "Targets and successes",
        "2d6+5>=15 and 2d6+5t15 both compare the total with 15. 5d10cs>=8 counts the dice that reach 8.",
    ),
    Topic(
        "traits",
        "Savage Worlds dice",
        """s8 rolls a Wild Card’s d8 with its Wild Die, and e8 an Extra’s d8. s8+2t6 adds 2, against a target
        of 6. 3s8 rolls three trait dice that share one Wild Die.""",
    ),
)
_NOT_LOOKED_UP = ("hero", "archetype", "remedy")
_LEAST_LETTERS = 2  # a search for "−2" or "a" would find nearly every entry
_KINDS = {"circumstance": "modifier", "ability": "special ability", "setting_rule": "optional rule"}


class _Reading(NamedTuple):
    edition: str = ""  # otherwise the one that new characters start in


@action
def read_edition(state: State, edition: str) -> State:
    return state.showing(_Reading(edition))


def _reference(game: str) -> Reference:
    found: Reference = import_module(f"simplex.app.games.{FOLDERS[game]}.reference").REFERENCE
    return found


def _editions_to_choose(state: State, game: str) -> Mapping[str, str]:
    """A player who has said which game and edition she plays is not asked again."""
    return {} if game in (_DICE, settings_of(state.records).game) else _reference(game).editions


def _build(state: State, game: str) -> Any:
    """A blank build, which says the edition to describe."""
    build, edition = defaults_for(state, game).build, state.view(_Reading).edition
    return build.but(edition=edition) if edition and edition in _editions_to_choose(state, game) else build


def _editions(state: State, game: str) -> h.Node:
    editions = _editions_to_choose(state, game)
    return (
        bool(editions)
        and h.div(".narrowing")[
            select("edition", "Edition", editions, _build(state, game).edition, on("change", read_edition))
        ]
    )


def _glossary_page(build: Any) -> Topic:
    terms = glossary(pack_rules(build.game).catalogue(build))
    return Topic("words", WHAT_THE_WORDS_MEAN, "\n\n".join(f"{it.name}: {it.meaning}" for it in terms))


def _books(state: State) -> Iterator[tuple[str, str, Sequence[Topic]]]:
    for game, title in games_here(state).items():
        build = _build(state, game)
        yield game, title, [*_reference(game).topics(build), _glossary_page(build)]
    yield _DICE, "Dice notation", _NOTATION


def _plain(text: str) -> str:
    return text.casefold().replace("−", "-").replace("–", "-").replace("—", "-").replace("’", "'")


@lru_cache(maxsize=128)
def _searchable_paragraphs(topic: Topic) -> list[tuple[str, str]]:
    return [(each, _plain(f"{topic.title} {each}")) for each in topic.paragraphs]


class _Page(NamedTuple):
    """A page that the search found, with the paragraph to show of it."""

    book: str
    book_title: str
    topic: Topic
    paragraph: str


class _Entry(NamedTuple):
    game: str
    entry: Entry


def _pages(state: State, search: str) -> Iterator[tuple[int, _Page]]:
    """The matching pages with their ranks. A page about the words comes before one that mentions them."""
    words = [*map(word_pattern, _plain(re.sub(r"(?<=[-+−–])\s+(?=\d)", "", search)).split())]
    for book, title, topics in _books(state):
        sought = [word for word in words if not word.match(_plain(title.split()[-1]))]
        for topic in topics:
            for paragraph, plain in _searchable_paragraphs(topic):
                if all(word.search(plain) for word in sought):
                    about_it = all(word.search(_plain(topic.title)) for word in words)
                    yield 0 if about_it else 3, _Page(book, title, topic, paragraph)
                    break


@lru_cache(maxsize=8)
def _every_entry(build: Any, setting: Setting) -> list[Entry]:
    rules = pack_rules(build.game)
    kinds = dict.fromkeys((*views_of(build.game).catalogue(build).kinds, *rules.kinds))
    offered = (
        setting.on_offer(kind, rules.ours(build, kind)) for kind in kinds if kind not in _NOT_LOOKED_UP
    )
    shown = [each for entries in offered for each in entries if not ChipFigures.of(each).hidden]
    return [*shown, *_reference(build.game).more_entries(build)]


def _entries(state: State, search: str) -> Iterator[tuple[int, _Entry]]:
    if sum(map(str.isalpha, search)) < _LEAST_LETTERS:
        return
    for game in games_here(state):
        for entry in search_entries(_every_entry(_build(state, game), setting_of(state, game)), search):
            in_its_name = search in entry.name.casefold()
            yield 1 if is_named(entry, search) else 2 if in_its_name else 4, _Entry(game, entry)


def _found_row(state: State, found: _Page | _Entry) -> h.Node:
    if isinstance(found, _Page):
        title = [found.topic.title, " ", h.span(".kind")[found.book_title]]
        return menu_row(title, f"{_HOME}/{found.book}/{found.topic.id}", note=found.paragraph)
    game, entry = found
    described = pack_rules(game).kinds.get(entry.kind)
    kind = _KINDS.get(entry.kind) or (described.noun if described else entry.kind)
    about = _reference(game).about(setting_of(state, game).lend_entry(_build(state, game), entry), entry)
    title = [entry.name, " ", h.span(".kind")[f"{TITLES[game]} {kind}"]]
    return [row(title, about), definitions(terms_in(_build(state, game), [entry]))]


def _results(state: State, search: str) -> h.Node:
    ranked: list[tuple[int, _Page | _Entry]] = [*_pages(state, search), *_entries(state, search)]
    found = [each for _, each in sorted(ranked, key=lambda each: each[0])]
    if not found:
        return hint("Nothing in the reference mentions that.")
    version = hash((search, state.view(_Reading)))
    rows = scrolled_list(
        state, "found", found, lambda shown, _: [_found_row(state, it) for it in shown], version
    )
    return h.div(".article")[[_editions(state, game) for game in games_here(state)], h.section(".card")[rows]]


def _contents(state: State) -> h.Node:
    first, *others, dice = (
        card(title, _editions(state, book), [menu_row(it.title, f"{_HOME}/{book}/{it.id}") for it in topics])
        for book, title, topics in _books(state)
    )
    if not state.device.wide:
        return panes([first, others, dice])
    return panes([first, dice], others) if others else panes(first, dice)


def _topic_page(state: State, book: str, topic: Topic, following: Sequence[Topic]) -> Screen:
    body = h.div(".article")[
        _editions(state, book),
        h.section(".card")[(h.p[each] for each in topic.paragraphs)],
        topic.example and card("Example", [h.p[each] for each in topic.example()]),
        [menu_row(f"Next: {each.title}", f"{_HOME}/{book}/{each.id}") for each in following[:1]],
    ]
    return Screen(topic.title, body, back=_HOME, game="" if book == _DICE else book)


def dice_words(state: State) -> Dialog:
    """What the Dice screen's keys and results mean."""
    games = (game for game in games_here(state) if game in WORDS_OF_A_ROLL)
    pages = {each.id: [h.h3[each.title], [h.p[text] for text in each.paragraphs]] for each in _NOTATION}
    words = [[h.h3[TITLES[game]], some_words(state, game, WORDS_OF_A_ROLL[game])] for game in games]
    return Dialog(WHAT_THE_WORDS_MEAN, [pages.pop("explode"), words, *pages.values()], done())


def reference(state: State) -> Screen:
    for book, _, topics in _books(state):
        for at, topic in enumerate(topics):
            if state.route[2:] == (book, topic.id):
                return _topic_page(state, book, topic, topics[at + 1 :])
    search, field = search_field(state, "reference", "rules")
    body = _results(state, search) if search else _contents(state)
    return Screen("Quick reference", body, pinned=field, back="#/more")
