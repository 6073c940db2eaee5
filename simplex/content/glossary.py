"""Each rule book's own words, such as "raise" and "Shaken", and which of our entries use each of them."""

import json
import pkgutil
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from simplex.content.catalogue import Catalogue
from simplex.content.pack import Entry


class Term(NamedTuple):
    id: str
    name: str
    meaning: str


@cache
def _read(folder: str) -> dict[Term, set[tuple[str, str]]]:
    """For each term, the kind and id of every entry that uses it."""
    listed = json.loads(pkgutil.get_data("simplex.content", f"packs/{folder}/glossary.json") or b"")
    return {
        Term(each["id"], each["name"], each["meaning"]): {
            (kind, id) for kind, ids in each["used_by"].items() for id in ids
        }
        for each in listed
    }


def glossary(catalogue: Catalogue) -> list[Term]:
    return list(_read(catalogue.folder))


def terms_of(catalogue: Catalogue, entries: Iterable[Entry]) -> tuple[Term, ...]:
    """The terms that the descriptions of these entries use."""
    keys = {(each.kind, each.id) for each in entries}
    return tuple([term for term, used_by in _read(catalogue.folder).items() if not keys.isdisjoint(used_by)])
