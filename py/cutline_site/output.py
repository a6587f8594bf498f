"""The folders that a build writes. It replaces the last build's files, and touches no others."""

import json
from collections.abc import Mapping
from os.path import normpath
from pathlib import Path

from cutline.errors import CutlineError

LEDGER = "assets/written.json"  # What the last build wrote, and so what the next may replace.

Files = Mapping[str, bytes]


def teachers_folder(out: Path) -> Path:
    """Beside the site. A link is not followed, since it may lead into a web server's folder."""
    site = Path(normpath(out.absolute()))
    return site.parent / f"{site.name}-teacher"


def written(folder: Path) -> set[str]:
    """The names of the files that the last build put in a folder."""
    ledger = folder / LEDGER
    return set(json.loads(ledger.read_bytes())["files"]) if ledger.exists() else set()


def write(folders: Mapping[Path, Files]) -> None:
    """Write every folder or, if someone else's file is in the way in any of them, none."""
    for folder, files in folders.items():
        _check(folder, files)
    for folder, files in folders.items():
        _replace(folder, files)


def _check(folder: Path, files: Files) -> None:
    in_the_way = [folder] if folder.is_file() else []
    for name in sorted(files.keys() - written(folder)):
        path = folder / name
        if path.is_dir() or (path.exists() and path.read_bytes() != files[name]):
            in_the_way.append(path)
    if in_the_way:
        raise CutlineError(f"Cutline did not write {in_the_way[0]}. Move it, or use another --out.")


def _replace(folder: Path, files: Files) -> None:
    # Old files go before the ledger forgets them, so a build cut short leaves no key behind.
    for path in (folder / name for name in written(folder) - files.keys()):
        if path.resolve().is_relative_to(folder.resolve()):
            path.unlink(missing_ok=True)
    ledger = folder / LEDGER
    ledger.parent.mkdir(parents=True, exist_ok=True)
    ledger.write_text(json.dumps({"version": 1, "files": sorted(files)}), encoding="utf-8")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
