"""Modules that the browser fetches on first use: wheels, and all that the snapshot lacks."""

import json
import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from zipimport import zipimporter

from cutline.errors import CutlineError


class NotFetched(BaseException):
    """Unwinds an import, so that the page can fetch the module and call again.

    It is no ImportError, since libraries catch those and go on for good without the module.
    """


class Library:
    """An import finder for the modules that Python starts without. `homes` names their archives."""

    def __init__(self) -> None:
        self.homes: dict[str, str] = {}
        self.archives: dict[str, Path] = {}
        self._wanted: str | None = None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.homes:
            return None
        archive = self.archives.get(self.homes[name])
        if archive is None:
            self._wanted = name
            raise NotFetched(name)
        return zipimporter(str(archive.joinpath(*name.split(".")[:-1]))).find_spec(name)

    def take_wanted(self) -> str | None:
        """The module that an import has lacked since this was last asked."""
        wanted, self._wanted = self._wanted, None
        return wanted


library = Library()
_waiting: dict[str, dict[str, Any]] = {}  # The lock's entries for wheels not yet installed.


def set_up(lock: str) -> None:
    """Wake from the snapshot, and learn from the site's lock file which wheels it holds."""
    random.seed()  # Or every learner would draw the same numbers.
    _waiting.update(json.loads(lock)["packages"])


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
    absent = (name for name in names if name not in sys.modules)
    homes = library.homes.values() if packages else filter(None, map(library.homes.get, absent))
    assets += sorted(set(homes) - library.archives.keys())
    return {"packages": asked, "assets": assets, "unknown": [n for n in names if not _known(n)]}


def add_archive(name: str, content: bytes) -> None:
    """Take the rest of the core, or of the standard library."""
    from compression.zstd import decompress

    if name not in library.archives:
        archive = Path("/lib", name)
        archive.write_bytes(decompress(content))
        library.archives[name] = archive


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
    return top in sys.modules or top in library.homes or bool(_package(top) or find_spec(top))
