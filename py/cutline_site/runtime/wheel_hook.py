"""Puts the built scripts, Python and content into a wheel, so that its users need no Node."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Prebuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "py")))
        from cutline_site import paths
        from cutline_site.runtime import bundle

        archive = paths.CACHE / "runtime.zip"
        archive.write_bytes(bundle.archive())
        content = (path for path in paths.DATA.rglob("*") if path.is_file())
        files = {path: path.relative_to(paths.ROOT) for path in (paths.SHELL, *content)}
        for path, place in (files | {archive: Path(archive.name)}).items():
            build_data["force_include"][str(path)] = f"cutline_site/prebuilt/{place.as_posix()}"
