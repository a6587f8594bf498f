"""Splits matplotlib and its dependencies, so that a first figure waits only for what it uses.

Each wheel becomes three assets. `cutline/browser/parts.py` puts them together again.

    the wheel            only its metadata and licences, for Pyodide and micropip
    first-of-NAME.zip    what everyday figures use, as source and compiled, and a list of the rest
    rest-of-NAME.zip     all else: other modules, fonts and data
"""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from re import sub

from zstandard import decompress

from cutline.browser.parts import LATER, first_of

from ..cache import unzipped, zipped
from . import interpreter, node
from .wheels import package_in

_FOR_COMPILERS = (".pyi", ".pxd", ".h", ".a", ".c", ".cpp")  # No browser can use these.
_FIRST_LEVEL, _REST_LEVEL = 17, 9  # Of Zstandard. Its best takes several times as long to build.


def rehearsal(wheels: Mapping[str, bytes]) -> bytes:
    """Which of these wheels' files everyday figures use, with their compiled code. Needs Node."""
    stock = (node.PYODIDE / "python_stdlib.zip").read_bytes()
    return interpreter.in_pyodide("rehearse.py", {"stdlib.zip": stock, **wheels})


def of(wheels: Mapping[str, bytes], rehearsed: bytes, stdlib: bytes) -> dict[str, bytes]:
    """These wheels' assets, and "stdlib.zip" with the modules that they import compiled."""
    seen = unzipped(rehearsed)
    used, compiled = set(json.loads(seen["used.json"])), _under("site/", seen)
    library = unzipped(decompress(stdlib))
    for path, code in _under("stdlib/", seen).items():
        if path.removesuffix("c") in library:
            library[path] = code
    with ThreadPoolExecutor() as pool:
        splits = [
            pool.submit(_split, name, unzipped(wheel), used, compiled)
            for name, wheel in wheels.items()
        ]
        assets = {"stdlib.zip": interpreter.packed(zipped(library))}
    for split in splits:
        assets |= split.result()
    return assets


def _split(
    name: str, files: Mapping[str, bytes], used: set[str], compiled: Mapping[str, bytes]
) -> dict[str, bytes]:
    by_source = {_source_of(path): path for path in compiled}
    about, first, rest = {}, {}, {}
    for path, content in files.items():
        if ".dist-info/" in path:
            about[path] = content
        elif path in used:
            first[path] = content
        elif not path.endswith(_FOR_COMPILERS):
            rest[path] = content
        if path in by_source:
            first[by_source[path]] = compiled[by_source[path]]
    package = package_in(name)
    later = f"rest-of-{package}.zip"
    first[LATER] = json.dumps({"part": later, "paths": sorted(rest)}).encode()
    return {
        name: zipped(about),
        first_of(package): interpreter.packed(zipped(first), _FIRST_LEVEL),
        later: interpreter.packed(zipped(rest), _REST_LEVEL),
    }


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path.removeprefix(folder): files[path] for path in files if path.startswith(folder)}


def _source_of(compiled: str) -> str:
    """From "a/__pycache__/b.cpython-314.pyc" to "a/b.py"."""
    return sub(r"__pycache__/([^/.]+)\.[^/]+$", r"\1.py", compiled)
