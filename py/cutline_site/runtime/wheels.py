"""The Python packages that a site bundles, and the lock file that lists them for Pyodide."""

import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Mapping
from email import message_from_bytes
from functools import partial
from hashlib import sha256
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from cutline.errors import CutlineError

from ..cache import cached, unzipped, zipped
from .release import Release

STANDARD = ("chardet==7.8.0", "micropip==0.11.1", "python-calamine==0.12.0")


def standard(release: Release) -> dict[str, bytes]:
    """The wheels that every site has: those that open files, and micropip."""

    def download() -> bytes:
        options = f"--no-deps --python-version {release.python} --only-binary :all:"
        pip = [sys.executable, "-m", "pip", "download", *options.split()]
        with TemporaryDirectory() as folder:
            command = [*pip, "--platform", release.platform, "--dest", folder, *STANDARD]
            done = subprocess.run(command, capture_output=True, check=False)
            if done.returncode:
                reason = done.stderr.decode(errors="replace")
                raise CutlineError(f"pip could not download {', '.join(STANDARD)}:\n{reason}")
            return zipped({path.name: _repacked(path) for path in Path(folder).iterdir()})

    key = " ".join([release.python, release.platform, "lzma", *STANDARD])
    return unzipped(cached("wheels", key.encode(), download))


def _repacked(wheel: Path) -> bytes:
    """The same files under LZMA, which packs compiled code a quarter smaller."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in unzipped(wheel.read_bytes()).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_LZMA)
    return packed.getvalue()


def plotting(release: Release) -> dict[str, bytes]:
    """matplotlib and all it needs, from Pyodide's distribution or from CUTLINE_PACKAGES."""
    source = os.environ.get("CUTLINE_PACKAGES") or release.distribution
    packages = release.lock["packages"]
    names = ["matplotlib"]
    for name in names:
        names += [each for each in packages[name]["depends"] if each not in names]
    files = {packages[name]["file_name"]: packages[name]["sha256"] for name in names}
    return {
        name: cached("wheels", digest.encode(), partial(_checked, source, name, digest))
        for name, digest in files.items()
    }


def _checked(source: str, name: str, digest: str) -> bytes:
    folder = source if "://" in source else Path(source).resolve().as_uri()
    try:
        with urlopen(f"{folder.rstrip('/')}/{name}", timeout=20) as response:
            content: bytes = response.read()
    except (OSError, HTTPException) as error:
        raise CutlineError(f"{name} could not be read from {source}: {error}.") from None
    if sha256(content).hexdigest() != digest:
        raise CutlineError(f"{name} from {source} does not match the hash in Pyodide's lock file.")
    return content


def lock(
    release: Release, wheels: Mapping[str, bytes], split: Mapping[str, bytes] | None = None
) -> bytes:
    """A lock file with just these wheels, so that Pyodide and micropip install them by name.

    `split` has what is left of those wheels whose files come in parts.
    """
    packages = {entry["name"]: entry for entry in (_entry(*wheel) for wheel in wheels.items())}
    for entry in packages.values():
        entry["depends"] = [name for name in entry["depends"] if name in packages]
        if left := (split or {}).get(entry["file_name"]):
            entry |= {"sha256": sha256(left).hexdigest(), "is_split": True}
    return json.dumps({"info": release.lock["info"], "packages": packages}).encode()


def _entry(file_name: str, content: bytes) -> dict[str, Any]:
    if not re.search(r"-(none-any|\w+-\w*(emscripten|pyodide)\w*_wasm32)\.whl$", file_name):
        raise CutlineError(f"{file_name} cannot run in a browser. Use a pure Python wheel.")
    try:
        with zipfile.ZipFile(BytesIO(content)) as wheel:
            paths = wheel.namelist()
            path = next(p for p in paths if re.fullmatch(r"[^/]+\.dist-info/METADATA", p))
            metadata = message_from_bytes(wheel.read(path))
    except (zipfile.BadZipFile, StopIteration):
        raise CutlineError(f"{file_name} is not a wheel, or is damaged.") from None
    needs = (need for need in metadata.get_all("Requires-Dist", []) if "extra ==" not in need)
    return {
        "name": _canonical(metadata["Name"]),
        "version": metadata["Version"],
        "file_name": file_name,
        "sha256": sha256(content).hexdigest(),
        "imports": _top_level(paths),
        "depends": sorted({_canonical(re.split(r"[^\w.-]", need)[0]) for need in needs}),
        "install_dir": "site",
        "package_type": "package",
    }


def package_in(file_name: str) -> str:
    """The name of a wheel's package, as the lock file has it."""
    return _canonical(file_name.partition("-")[0])


def _top_level(paths: Iterable[str]) -> list[str]:
    names = {re.split(r"[/.]", path)[0] for path in paths if path.endswith((".py", ".so"))}
    return sorted(filter(str.isidentifier, names))


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
