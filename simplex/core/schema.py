"""Records to and from JSON values, refusing a malformed one by its field's name."""

import dataclasses
import json
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from simplex.core.json_text import DEEPEST, check_depth
from simplex.core.records import (
    Between,
    Keyed,
    Longest,
    OfAnyGame,
    Repeated,
    Stored,
    Tidied,
    Written,
    layout_of,
)
from simplex.errors import SimplexError

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
_SIMPLE = frozenset({str, int, bool})  # the values that can be part of a cache's key

_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})


def to_data(value: object) -> Any:
    return _converter.unstructure(value)


def from_data(data: object, kind: type[T]) -> T:
    try:
        return _converter.structure(data, kind)
    except cattrs.BaseValidationError as error:
        first = cattrs.transform_error(error, format_exception=_reason)[0]
        reason, _, path = first.rpartition(" @ $")
        raise SimplexError(f"{path.lstrip('.')}: {reason}" if path else reason) from None


def register_format(kind: type[Any], read: Callable[[Any], Any], write: Callable[[Any], Any]) -> None:
    """Says how to read and write a field whose class depends on its data, such as a character of any game."""
    _converter.register_structure_hook_func(lambda asked: asked == kind, lambda data, _kind: read(data))
    _converter.register_unstructure_hook_func(lambda asked: asked == kind, write)


def unknown_fields(value: object) -> Iterator[str]:
    """The names of the fields, at any depth, that are held without being understood."""
    if isinstance(value, Stored):
        yield from json.loads(value.unknown or "{}")
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    if isinstance(value, tuple):
        for part in value:
            yield from unknown_fields(part)


def prepare(base: type[Any] = Stored) -> Iterator[None]:
    """Makes cattrs generate its code for every class of record before a tap needs it. Pauses after each."""
    for kind in base.__subclasses__():
        if not getattr(kind, "__parameters__", ()):  # a generic class is never read as such
            yield from _prepare_with_parts(kind)
        yield from prepare(kind)


def _prepare_with_parts(kind: Any) -> Iterator[None]:
    if _kind_of(Stored)(kind):
        for field in dataclasses.fields(kind):
            yield from _prepare_with_parts(field.type)
        _converter.get_structure_hook(kind)
        _converter.get_unstructure_hook(kind)
        layout_of(kind)
        yield
    else:
        for part in get_args(kind):
            yield from _prepare_with_parts(part)


def _reason(error: BaseException, _kind: type | None) -> str:
    return "this field is needed." if isinstance(error, KeyError) else str(error)


def _refusal(wanted: str, value: object) -> SimplexError:
    shown = json.dumps(value, ensure_ascii=False)
    return SimplexError(f"expected {wanted}, not {shown if len(shown) <= 40 else shown[:39] + '…'}.")


def _only(wanted: str, *kinds: type) -> Hook:
    def hook(value: Any, _kind: Any) -> Any:
        if type(value) not in kinds:
            raise _refusal(wanted, value)
        return value

    return hook


def _text(value: Any, _kind: Any = str) -> str:
    if type(value) is not str:
        raise _refusal("text", value)
    # JSON can spell half a surrogate pair, which no file or terminal can take.
    return value.encode(errors="replace").decode()


def _plain(word: object) -> str:
    text = str(word).casefold()
    return text if text.isalnum() else "".join(filter(str.isalnum, text))


def _choice(kind: Any) -> Hook:
    choices = {_plain(choice): choice for choice in get_args(kind)}

    def hook(value: Any, _kind: Any) -> Any:
        if _plain(value) not in choices:
            raise _refusal("one of " + ", ".join(str(each) for each in get_args(kind) if each != ""), value)
        return choices[_plain(value)]

    return hook


def _limited(kind: Any) -> Hook:
    bare, *limits = get_args(kind)
    structure = _converter.get_structure_hook(bare)
    is_list = get_origin(bare) is tuple
    longest = min((limit.most for limit in limits if isinstance(limit, Longest)), default=None)
    ranges = [limit for limit in limits if isinstance(limit, Between)]
    tidiers = [limit.tidy for limit in limits if isinstance(limit, Tidied)]

    def hook(value: Any, _kind: Any) -> Any:
        if is_list and type(value) is not list:
            raise _refusal("a list", value)
        if longest is not None and type(value) in (str, list, dict) and len(value) > longest:
            raise SimplexError(
                f"at most {longest:,} {'characters' if bare is str else 'entries'} fit, not {len(value):,}."
            )
        value = structure(value, bare)
        for limit in ranges:
            if not limit.least <= value <= limit.most:
                raise _refusal(f"a number from {limit.least:,} to {limit.most:,}", value)
        for tidy in tidiers:
            value = tidy(value)
        return value

    return hook


def _read_keyed(kind: Any) -> Hook:
    (held,) = get_args(kind)
    structure = _converter.get_structure_hook(dict[Annotated[str, Longest(300)], held])  # type: ignore[valid-type]

    def hook(value: Any, _kind: Any) -> Any:
        if not isinstance(value, dict):
            raise _refusal("named fields in { }", value)
        return Keyed(structure(value, kind))

    return hook


@lru_cache(maxsize=1_024, typed=True)  # or 1 would pass for true
def _read_once(structure: Hook, kind: Any, /, **fields: object) -> Any:
    return structure(fields, kind)


# Without the cache, cattrs would generate a record's code again for each class or list that holds it.
@cache
def _read_stored(kind: Any) -> Hook:
    structure: Hook = make_dict_structure_fn(kind, _converter)
    names = {
        _plain(field.name): field.name
        for field in dataclasses.fields(kind)
        if field.init and field.name != "unknown"
    }
    exact, repeats = set(names.values()), issubclass(kind, Repeated)

    def hook(value: Any, _kind: Any) -> Any:
        if not isinstance(value, dict):
            raise _refusal("named fields in { }", value)
        if exact.issuperset(value):
            is_simple = repeats and _SIMPLE.issuperset(map(type, value.values()))
            return _read_once(structure, kind, **value) if is_simple else structure(value, kind)
        known: dict[str, Any] = {}
        unknown = {}
        for key, item in value.items():
            name = names.get(_plain(key))
            if name is None:
                unknown[key] = item
            elif name in known:
                raise SimplexError(f"{name} is given twice.")
            else:
                known[name] = item
        if unknown:
            known["unknown"] = _text(json.dumps(unknown, ensure_ascii=False))
            # The limit is lower than a file's, since storage and backups nest the record more deeply.
            check_depth(known["unknown"], DEEPEST // 2)
        return structure(known, kind)

    return hook


@cache
def _write_stored(kind: Any) -> Callable[[Any], Any]:
    unstructure = make_dict_unstructure_fn(
        kind, _converter, _cattrs_omit_if_default=True, unknown=override(omit=True)
    )
    return lambda value: unstructure(value) | (json.loads(value.unknown) if value.unknown else {})


def _written_as(form: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is form


def _kind_of(base: type) -> Callable[[Any], bool]:
    return lambda kind: isinstance(kind, type) and issubclass(kind, base)


_converter.register_structure_hook(bool, _only("true or false", bool))
_converter.register_structure_hook(int, _only("a whole number", int))
_converter.register_structure_hook(float, _only("a number", int, float))
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook_factory(_written_as(Literal), _choice)
_converter.register_structure_hook_factory(_written_as(Annotated), _limited)
_converter.register_structure_hook_factory(_kind_of(Stored), _read_stored)
_converter.register_unstructure_hook_factory(_kind_of(Stored), _write_stored)
_converter.register_structure_hook_func(_kind_of(Written), lambda value, kind: kind.read(_text(value)))
_converter.register_unstructure_hook_func(_kind_of(Written), str)
_converter.register_structure_hook_func(lambda kind: kind is OfAnyGame, lambda value, _kind: value)
_converter.register_unstructure_hook_func(lambda kind: kind is OfAnyGame, lambda value: value)
_converter.register_structure_hook_factory(_written_as(Keyed), _read_keyed)
_converter.register_unstructure_hook_func(
    lambda kind: _written_as(Annotated)(kind) and _written_as(Keyed)(get_args(kind)[0]), dict
)
