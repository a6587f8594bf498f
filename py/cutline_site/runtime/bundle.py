"""All that a site needs which does not depend on its content: scripts, styles and Python."""

import json
from dataclasses import dataclass

from ..cache import unzipped, zipped
from ..paths import INSTALLED, PREBUILT, ROOT
from . import interpreter, node, notices, wheels


@dataclass(frozen=True)
class Runtime:
    script: str
    style: str
    offline_script: str
    lock: str  # Pyodide's list of the packages in its distribution.
    notices: str
    assets: dict[str, bytes]


def load() -> Runtime:
    """The runtime that an installed package carries, or a fresh one in a checkout."""
    files = unzipped((PREBUILT / "runtime.zip").read_bytes()) if INSTALLED else _made()
    texts = ("main.js", "main.css", "offline.js", "pyodide-lock.json", "notices.txt")
    script, style, offline_script, lock, notice = (files.pop(name).decode() for name in texts)
    return Runtime(script, style, offline_script, lock, notice, files)


def archive() -> bytes:
    """The runtime as one file, for a wheel to carry."""
    return zipped(_made())


def _made() -> dict[str, bytes]:
    node.install()
    bundles = json.loads(node.run("bundle.mjs"))
    files = {name: text.encode() for name, text in bundles["files"].items()}
    files["pyodide-lock.json"] = (node.PYODIDE / "pyodide-lock.json").read_bytes()
    files["notices.txt"] = notices.of_runtime(ROOT / path for path in bundles["packages"]).encode()
    return files | interpreter.assets() | wheels.pure()
