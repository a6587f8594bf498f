"""Imports the modules that the snapshot lacks, from archives that the page fetches on first use."""

from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from zipimport import zipimporter


class NotFetched(BaseException):
    """Unwinds an import, so that the page can fetch the module and call again.

    It is no ImportError, since libraries catch those and go on for good without the module.
    """


class ArchiveFinder:
    """An import finder. `homes` names each module's archive, and `fetched` those that have come."""

    def __init__(self) -> None:
        self.homes: dict[str, str] = {}
        self.fetched: dict[str, Path] = {}
        self._wanted: str | None = None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.homes:
            return None
        archive = self.fetched.get(self.homes[name])
        if archive is None:
            raise self.lacking(name)
        return zipimporter(str(archive.joinpath(*name.split(".")[:-1]))).find_spec(name)

    def lacking(self, name: str) -> NotFetched:
        """Note that the page must load this, and give the error that unwinds the call."""
        self._wanted = name
        return NotFetched(name)

    def take_wanted(self) -> str | None:
        """The module that an import has lacked since this was last asked."""
        wanted, self._wanted = self._wanted, None
        return wanted


finder = ArchiveFinder()
