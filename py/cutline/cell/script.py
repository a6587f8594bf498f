"""Lets Python's own tools find a cell's code and names, as they find those of a script."""

import linecache
import sys
from types import ModuleType
from typing import Any

from .faults import FILE


def register(code: str, names: dict[str, Any]) -> None:
    """Make `names` the module `__main__`, until the run's `Guard` puts the real one back.

    Tracebacks, warnings and `inspect` look for the lines. `pickle`, `doctest`, `dataclasses` and
    `typing` look for the module.
    """

    class Main(ModuleType):
        @property
        def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
            return names

        def __getattr__(self, name: str) -> Any:
            if name not in names:
                raise AttributeError(f"module '__main__' has no attribute {name!r}")
            return names[name]

    sys.modules["__main__"] = Main("__main__")
    linecache.cache[FILE] = (len(code), None, [f"{line}\n" for line in code.split("\n")], FILE)
