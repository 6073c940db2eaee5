"""Reads JSON from an untrusted source, with limits on its depth and on its numbers."""

import json
import math
import re
from itertools import accumulate
from typing import Any

from simplex.errors import SimplexError

DEEPEST = 60
# The closing quote is optional, so that a string which is cut short is still matched in one pass.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_DEPTH = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NOT_BRACKETS = bytes(each for each in range(256) if each not in _DEPTH)


def _finite(text: str) -> float:
    """4.0 is read as 4, since some programs write every number with a point."""
    if not math.isfinite(number := float(text)):
        raise SimplexError(f"{text[:20]} is not a number that can be stored.")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _whole(text: str) -> int:
    if len(text) > 20:
        raise SimplexError(f"{text[:20]}… is not a number that can be stored.")
    return int(text)


def check_depth(text: str, deepest: int) -> None:
    if text.count("[") + text.count("{") > deepest:
        between_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
        brackets = between_strings.encode(errors="ignore").translate(None, _NOT_BRACKETS)
        if max(accumulate(map(_DEPTH.__getitem__, brackets)), default=0) > deepest:
            raise SimplexError(f"Brackets are nested more than {deepest} deep.")


def read_json(text: str) -> Any:
    # Deep nesting overflows the browser's stack inside `json.loads`, which ends Python for good.
    check_depth(text, DEEPEST)
    if "\N{NO-BREAK SPACE}" in text:  # Web pages and chat programs indent with these.
        text = re.sub(rf"({_STRING})|\xa0+", r"\1 ", text)
    try:
        return json.loads(text, parse_float=_finite, parse_constant=_finite, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise SimplexError(
            f"The JSON is damaged or cut short at line {error.lineno}, column {error.colno}."
        ) from None


compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Encoded(dict[str, Any]):
    """A JSON object that keeps its text, so that a record which holds it need not encode it again."""

    def __init__(self, plain: dict[str, Any], **parts: "Encoded | list[Encoded]") -> None:
        """The `parts` follow the `plain` fields, and must have other names. It must never be changed."""
        super().__init__(plain, **parts)
        fields = [compact(plain)[1:-1]] if plain else []
        for name, part in parts.items():
            text = f"[{','.join([each.text for each in part])}]" if isinstance(part, list) else part.text
            fields.append(f'"{name}":{text}')
        self.text: str = f"{{{','.join(fields)}}}"


def text_of(data: Any) -> str:
    return data.text if isinstance(data, Encoded) else compact(data)
