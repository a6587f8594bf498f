"""All that a site needs which does not depend on its content: scripts, styles and Python."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from cutline.errors import CutlineError

from ..cache import unzipped, zipped
from ..paths import INSTALLED, PREBUILT, ROOT
from . import interpreter, node, notices, parts, wheels
from .release import Release

# The assets that start Python, in the order in which it needs them.
START = ("worker.js", "unpack.js", "packages.json", "python.wasm", "python.memory")
SCRIPTS = ("home", "lesson", "overview", "offline")
LAZY = ("editor.js", "files.js")
STYLES = ("main", "home", "lesson", "overview")


@dataclass(frozen=True)
class Runtime:
    """`scripts` and `styles` go into pages, and `assets` are loaded by them."""

    scripts: dict[str, str]
    styles: dict[str, str]
    notices: str
    release: Release
    assets: dict[str, bytes]
    rehearsal: bytes  # For `parts`. An installed package has no Node, so it carries this.

    def style(self, *kinds: str) -> str:
        """The style sheet of every page, with what these kinds of page add to it."""
        return "".join(self.styles[name] for name in ("main", *kinds))

    @property
    def lazy_scripts(self) -> list[str]:
        """The assets that a page runs as inline scripts, once it has fetched them."""
        return [self.assets[name].decode() for name in LAZY]

    def with_packages(self, own_wheels: Iterable[Path] = (), *, plots: bool) -> "Runtime":
        """The runtime of one site: with its wheels, their licences and the list of them all."""
        plotting = self._plotting() if plots else {}
        own = {path.name: path.read_bytes() for path in own_wheels}
        assets = self.assets | plotting | own
        bundled = {name: wheel for name, wheel in assets.items() if name.endswith(".whl")}
        split = self._split(plotting) if plotting else {}
        assets |= split | {"packages.json": wheels.lock(self.release, bundled, split)}
        return replace(self, assets=assets, notices=self.notices + notices.of_wheels(bundled))

    def _split(self, plotting: dict[str, bytes]) -> dict[str, bytes]:
        if INSTALLED and not self.rehearsal:
            return {}
        rehearsal = self.rehearsal or parts.rehearsal(plotting)
        return parts.of(plotting, rehearsal, self.assets["stdlib.zip"])

    def _plotting(self) -> dict[str, bytes]:
        try:
            return wheels.plotting(self.release)
        except CutlineError as error:
            print(
                f"This site will have no matplotlib. All else works.\n{error}\n"
                "To add it, set CUTLINE_PACKAGES to a folder or URL that holds the packages of "
                f"Pyodide {self.release.version}.",
                file=sys.stderr,
            )
            return {}


def load() -> Runtime:
    """The runtime that an installed package carries, or a fresh one in a checkout."""
    files = unzipped((PREBUILT / "runtime.zip").read_bytes()) if INSTALLED else _made()
    release = Release.of(files.pop("package.json"), files.pop("pyodide-lock.json"))
    return Runtime(
        scripts={name: files.pop(f"{name}.js").decode() for name in SCRIPTS},
        styles={name: files.pop(f"{name}.css").decode() for name in STYLES},
        notices=files.pop("notices.txt").decode(),
        release=release,
        rehearsal=files.pop("rehearsal.zip", b""),
        assets=files,
    )


def archive() -> bytes:
    """The runtime as one file, for a wheel to carry."""
    files = _made()
    release = Release.of(files["package.json"], files["pyodide-lock.json"])
    try:
        plotting = wheels.plotting(release)
    except CutlineError as error:
        print(f"This package's sites will start matplotlib slowly.\n{error}", file=sys.stderr)
        return zipped(files)
    return zipped(files | {"rehearsal.zip": parts.rehearsal(plotting)})


def _made() -> dict[str, bytes]:
    node.install()
    bundles = json.loads(node.run("bundle.mjs"))
    files = {name: text.encode() for name, text in bundles["files"].items()}
    files["notices.txt"] = notices.of_runtime(ROOT / path for path in bundles["packages"]).encode()
    for name in ("package.json", "pyodide-lock.json"):
        files[name] = (node.PYODIDE / name).read_bytes()
    release = Release.of(files["package.json"], files["pyodide-lock.json"])
    return files | interpreter.assets() | wheels.standard(release)
