"""HTML, written as `h.div(".row", title=name)[children]`. All text but `Markup` is escaped.

The notation is htpy's. Joining each element at once, in place of streaming it, is several times faster.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeAlias

from markupsafe import Markup, escape

from simplex.core.statements import Statement

Node: TypeAlias = "Element | str | int | Statement | Iterable[Node] | None"
Classes: TypeAlias = Mapping[str, bool] | Iterable[str | Mapping[str, bool]]
Value: TypeAlias = str | int | Classes | None  # True is a bare attribute, and False or None is none

_VOID = frozenset({"br", "hr", "img", "input", "link", "meta"})
_escaped = lru_cache(maxsize=1_024)(escape)


class Element:
    __slots__ = ("_end", "_name", "_start")
    __iter__ = None  # or Python would iterate through `__getitem__`, for ever

    def __init__(self, name: str, attributes: str = "") -> None:
        self._name = name
        self._start = f"<{name}{attributes}>"
        self._end = "" if name in _VOID else f"</{name}>"

    def __call__(self, *given: str | Mapping[str, Value], **named: Value) -> "Element":
        """Takes "#id.class", and attributes in mappings or by name. The last of a name wins."""
        if (classes := named.get("class_")) is not None and not isinstance(classes, (str, int)):
            named["class_"] = _classes(classes) or None  # a list cannot be part of the cache's key
        selector = ""
        attributes: dict[str, Any] = named
        for each in given[::-1]:
            if isinstance(each, str):
                selector = each
            else:
                attributes = {**each, **attributes}
        return _element(self._name, selector, **attributes)

    def __getitem__(self, children: Node) -> Markup:
        # Markup's own constructor would first look for an `__html__` method, which is slow.
        return str.__new__(Markup, f"{self._start}{_text(children)}{self._end}")


def html(node: Node) -> Markup:
    return Markup(_text(node))


def _text(node: Node) -> str:
    if type(node) is Markup:
        return node
    if type(node) is str:
        return _escaped(node)
    if node is None or type(node) is bool:
        return ""
    if isinstance(node, Element):
        return node._start + node._end
    if isinstance(node, (str, int, Statement)):
        return escape(node)
    return "".join([each if type(each) is Markup else _text(each) for each in node])


@cache
def _spelt(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


@lru_cache(maxsize=2_048, typed=True)  # or 1 would pass for True
def _element(name: str, selector: str, /, **named: Value) -> Element:
    attributes: dict[str, Value] = {}
    if selector:
        id, _, classes = selector.removeprefix("#").partition(".")
        attributes = {"id": id or None, "class": classes.replace(".", " ") or None}
    for key, value in named.items():
        attributes[_spelt(key)] = value
    written = ""
    for key, value in attributes.items():
        if value is None or value is False:
            continue
        if not isinstance(value, (str, int)):
            raise TypeError(f"An attribute cannot be {value!r}.")
        written += f" {key}" if value is True else f' {key}="{_escaped(str(value))}"'
    return Element(name, written)


def _classes(given: Classes) -> str:
    names: list[str] = []
    for each in [given] if isinstance(given, Mapping) else given:
        names += [each] if isinstance(each, str) else filter(each.get, each)
    return " ".join(filter(None, names))


def __getattr__(name: str) -> Element:
    if not name[0].isalpha():
        raise AttributeError(name)
    element = globals()[name] = Element(_spelt(name))  # kept, so that each name is asked for once
    return element
