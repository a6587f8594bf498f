"""Installs the packages that the build has split in two.

The first part has what everyday figures use. An empty file stands in for each file of the rest, so
that a library finds all that it looks for. Opening one unwinds the call, as an import from an
archive does, and the page fetches the rest and calls again.
"""

import json
import os
import sys
from importlib import invalidate_caches
from io import BytesIO
from pathlib import Path
from typing import Any

from .archives import finder

LATER = "later.json"  # In a first part, the name of the rest and the paths of its files.

unpacked: set[str] = set()  # The parts that are in place.
_stand_ins: dict[str, str] = {}  # The part that has each empty file's content, by its path.


def first_of(package: str) -> str:
    """The name of a package's first part."""
    return f"first-of-{package}.zip"


def outstanding() -> set[str]:
    """The parts that have only stand-ins so far."""
    return set(_stand_ins.values())


def unpack(part: str, archive: bytes, site: Path) -> None:
    """Put a part's files in the folder `site`. A rest is of no use without its first part."""
    if part in unpacked:
        return
    files = _files(archive)
    if LATER in files:
        later = json.loads(files.pop(LATER))
        _write(files | dict.fromkeys(later["paths"], b""), site)
        _stand_ins.update({f"{site}/{path}": later["part"] for path in later["paths"]})
    elif part in outstanding():
        for path in files:
            del _stand_ins[f"{site}/{path}"]
        _write(files, site)
    else:
        return
    if not unpacked:
        sys.addaudithook(_refuse_stand_ins)
    unpacked.add(part)
    invalidate_caches()


def _files(archive: bytes) -> dict[str, bytes]:
    from zipfile import ZipFile

    with ZipFile(BytesIO(archive)) as files:
        return {path: files.read(path) for path in files.namelist()}


def _write(files: dict[str, bytes], site: Path) -> None:
    """There are thousands, so this and the hook keep paths as text, which is much faster."""
    for folder in {path.rpartition("/")[0] for path in files}:
        (site / folder).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        with open(f"{site}/{path}", "wb") as file:  # noqa: PTH123
            file.write(content)


def _refuse_stand_ins(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook. Only compiled extensions are imported without being opened."""
    if event not in ("open", "import"):
        return
    path = arguments[0 if event == "open" else 1]
    if isinstance(path, str | bytes | os.PathLike):
        whole = os.path.abspath(os.fsdecode(path))  # noqa: PTH100
        if whole in _stand_ins:
            raise finder.lacking(_stand_ins[whole])
