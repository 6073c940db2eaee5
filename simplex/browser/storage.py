"""localStorage, as the key-value protocol."""

from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from simplex.saves.storage import StorageError


class LocalStorage:
    def __init__(self) -> None:
        try:
            self._local: Any = window.localStorage or None
        except JsException:  # with cookies blocked, merely asking for it throws
            self._local = None

    def get(self, key: str) -> str | None:
        text = None if self._local is None else self._local.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        if self._local is None:
            raise StorageError
        try:
            self._local.setItem(key, text)
        except JsException as error:
            raise StorageError from error

    def remove(self, key: str) -> None:
        if self._local is not None:
            self._local.removeItem(key)

    def keys(self) -> list[str]:
        return [] if self._local is None else window.Object.keys(self._local).to_py()
