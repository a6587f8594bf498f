"""Modules that the browser fetches on first use: wheels, and most of the standard library."""

import gc
import json
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from zipimport import zipimporter

from ..errors import CutlineError


class NotFetched(BaseException):
    """Unwinds an import, so that the page can fetch the module and call again.

    It is no ImportError, since libraries catch those and go on for good without the module.
    """


class Library:
    """An import finder for the part of the standard library that Python starts without."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.archive: Path | None = None
        self._wanted: str | None = None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.names:
            return None
        if self.archive is None:
            self._wanted = name
            raise NotFetched(name)
        return zipimporter(str(self.archive.joinpath(*name.split(".")[:-1]))).find_spec(name)

    def take_wanted(self) -> str | None:
        """The module that an import has lacked since this was last asked."""
        wanted, self._wanted = self._wanted, None
        return wanted


library = Library()
_waiting: dict[str, dict[str, Any]] = {}  # The lock's entries for wheels not yet installed.


def set_up(core: str, lock: str) -> None:
    """Learn what the site holds, from the core's archive and the site's lock file."""
    library.names = set(zipimporter(core).get_data("cutline/later.txt").decode().split())
    sys.meta_path.append(library)
    _waiting.update(json.loads(lock)["packages"])
    gc.freeze()  # What Python has made so far is for good, so the collector need not visit it.
    gc.enable()


def bundled_cause(error: BaseException | None) -> str | None:
    """The module that the site bundles, if the lack of one caused this error."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name and _package(error.name) else None
    return bundled_cause(error.__cause__) if error else None


def plan(names: list[str]) -> dict[str, list[str]]:
    """The packages and assets that these modules still need, and the modules that are unknown."""
    asked = list(dict.fromkeys(filter(None, map(_package, names))))
    packages = list(asked)
    for package in packages:
        depends = _waiting[package]["depends"]
        packages += [each for each in depends if each in _waiting and each not in packages]
    assets = [_waiting[package]["file_name"] for package in packages]
    if library.archive is None and (packages or library.names.intersection(names)):
        assets.append("stdlib.zip")
    return {"packages": asked, "assets": assets, "unknown": [n for n in names if not _known(n)]}


def add_library(content: bytes) -> None:
    """Take the rest of the standard library."""
    if library.archive is None:
        archive = Path("/lib/stdlib.zip")
        archive.write_bytes(content)
        library.archive = archive


async def install(packages: list[str]) -> None:
    """Install wheels from the site's own files, with those that they depend on."""
    from pyodide_js import loadedPackages, loadPackage

    for package in packages:
        await loadPackage(package, messageCallback=lambda message: None)
    for package in loadedPackages.to_py():
        _waiting.pop(package, None)
    if failed := [package for package in packages if package in _waiting]:
        raise CutlineError(f"{failed[0]} could not be installed in this browser.")


def _package(module: str) -> str | None:
    """The waiting package that has this module, or that goes by this name."""
    top, project = module.partition(".")[0], module.lower().replace("_", "-")
    found = (name for name, entry in _waiting.items() if top in entry["imports"] or name == project)
    return next(found, None)


def _known(module: str) -> bool:
    top = module.partition(".")[0]
    return top in sys.modules or top in library.names or bool(_package(top) or find_spec(top))
