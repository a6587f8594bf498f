"""Undo what a run changed in the code that the explorer depends on."""

import builtins
import json
import sys
from functools import lru_cache
from operator import is_
from types import ModuleType

_ABSENT = object()


class Guard:
    """Notes how Cutline, and the parts of Python that it uses, stand now. `restore` puts them back.

    This mends accidents and experiments. It is no sandbox: the worker is that.
    """

    def __init__(self) -> None:
        self.builtins = vars(builtins)
        self.depth = sys.getrecursionlimit()
        self.loaded = dict(sys.modules)
        owners, libraries = _watched(*(sys.modules[name] for name in filter(_is_own, sys.modules)))
        self.own = {owner: vars(owner).copy() for owner in owners}
        self.own[builtins] = self.original_builtins = dict(self.builtins)
        # Libraries change their own data as they work, so only their functions are watched.
        self.borrowed = {
            module: {name: value for name, value in vars(module).items() if callable(value)}
            for module in libraries
        }

    def restore(self) -> list[str]:
        """Put everything back, and name what had been replaced or deleted."""
        # The built-ins come first, and without calling any: the lines below need them.
        patched = self.builtins.copy()
        self.builtins.update(self.original_builtins)
        changed = [name for name, old in self.own[builtins].items() if patched.get(name) is not old]

        touched = {owner: saved for owner, saved in self.own.items() if not _is_as(owner, saved)}
        for owner, saved in (*touched.items(), *self.borrowed.items()):
            members = vars(owner)
            for name, old in saved.items():
                if members.get(name, _ABSENT) is not old:
                    setattr(owner, name, old)
                    changed.append(f"{owner.__name__}.{name}")
        for owner, saved in touched.items():
            for name in vars(owner).keys() - saved.keys():
                delattr(owner, name)
        # A module that the run imported first has no saved state. The next import is a clean one.
        for name in filter(_is_own, sys.modules.keys() - self.loaded.keys()):
            del sys.modules[name]
        sys.modules.update(self.loaded)
        sys.setrecursionlimit(self.depth)
        return sorted(name for name in changed if not name.rpartition(".")[2].startswith("_"))


@lru_cache(maxsize=1)
def _watched(*modules: ModuleType) -> tuple[list[ModuleType | type], set[ModuleType]]:
    """Cutline's modules and classes, and the standard modules that they use."""
    members = [value for module in modules for value in vars(module).values()]
    classes = {value for value in members if isinstance(value, type) and _is_own(value.__module__)}
    libraries = {
        value
        for value in members
        if isinstance(value, ModuleType) and value.__name__ in sys.stdlib_module_names
    }
    return [*modules, *classes], (libraries | {json}) - {builtins}


def _is_as(owner: object, saved: dict[str, object]) -> bool:
    """Whether it has the very same members. Nearly all do, and this runs for every typed key."""
    members = vars(owner)
    return list(members) == list(saved) and all(map(is_, members.values(), saved.values()))


def _is_own(module_name: str) -> bool:
    return module_name.partition(".")[0] == "cutline"
