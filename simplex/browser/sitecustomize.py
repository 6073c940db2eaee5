"""Bundled as the top-level `sitecustomize`, so it runs before Pyodide's own imports."""

import gc
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# Nothing imported at launch is garbage. `main` switches collection back on.
gc.disable()

# asyncio does without TLS if this import fails. `main` lifts the block.
sys.modules["ssl"] = None  # type: ignore[assignment]


class _Colorize(ModuleType):
    """`traceback` imports its colour themes at once, which is a twentieth of the launch. They can wait."""

    def __getattr__(self, name: str) -> Any:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


sys.modules["_colorize"] = _Colorize("_colorize")
