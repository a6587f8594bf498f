"""The licences of other people's work that a site contains."""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path

from ..paths import ROOT

NAME = "licences.txt"
_LICENCE = re.compile(
    r"(^|/)(licen[cs]e|copying|notice)[^/]*$|\.dist-info/licenses/", re.IGNORECASE
)
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source, with that of the libraries compiled into it: https://github.com/pyodide/pyodide
Cutline's build minifies its JavaScript and leaves out unused symbol names.
It contains CPython, under the Python Software Foundation's licence, which follows.
"""


def of_runtime(npm_packages: Iterable[Path]) -> str:
    """Notices for Cutline itself and for the npm packages in its bundles."""
    sections = [_section("Cutline", _texts([ROOT / "LICENSE"]))]
    for folder in npm_packages:
        about = json.loads((folder / "package.json").read_bytes())
        texts = _texts(path for path in sorted(folder.iterdir()) if _LICENCE.search(path.name))
        if about["name"] == "pyodide":
            homes = (sysconfig.get_path("stdlib"), sys.base_prefix)  # Unix and Windows.
            texts += [_PYODIDE, *_texts(Path(home, "LICENSE.txt") for home in homes)]
        sections.append(_section(f"{about['name']} {about['version']} ({about['license']})", texts))
    return "".join(sections)


def of_wheels(wheels: Mapping[str, bytes]) -> str:
    """Notices from the licence files and the metadata inside each wheel."""
    sections = []
    for name, content in sorted(wheels.items()):
        with zipfile.ZipFile(BytesIO(content)) as wheel:
            paths = [p for p in wheel.namelist() if _LICENCE.search(p) and not p.endswith("/")]
            paths = paths or [p for p in wheel.namelist() if p.endswith(".dist-info/METADATA")]
            sections.append(_section(name, [wheel.read(p).decode(errors="replace") for p in paths]))
    return "".join(sections)


def of_data(licences: Mapping[str, str]) -> str:
    """Notices for the golden sets that have one, by the name of their file."""
    return "".join(_section(name, [text]) for name, text in licences.items() if text)


def _texts(paths: Iterable[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in paths if path.is_file()]


def _section(title: str, texts: list[str]) -> str:
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *(text.strip() for text in texts), ""])
