"""The calls by which the page loads a module on first use, from a wheel or from an archive."""

import sys
from importlib.util import find_spec
from pathlib import Path

from cutline.browser import wheels
from cutline.browser.archives import finder
from cutline.errors import CutlineError


def plan(names: list[str]) -> dict[str, list[str]]:
    """The packages and assets that these modules still need, and the modules that are unknown."""
    packages = list(dict.fromkeys(filter(None, map(wheels.package_of, names))))
    if packages:  # A package may import any of the standard library.
        archives = set(finder.homes.values())
    else:
        archives = {finder.homes[n] for n in names if n in finder.homes and n not in sys.modules}
    return {
        "packages": packages,
        "assets": wheels.files_for(packages) + sorted(archives - finder.fetched.keys()),
        "unknown": [name for name in names if not _known(name)],
    }


def add_archive(name: str, content: bytes) -> None:
    """Take the rest of the core, or of the standard library."""
    from compression.zstd import decompress

    if name not in finder.fetched:
        archive = Path("/lib", name)
        archive.write_bytes(decompress(content))
        finder.fetched[name] = archive


async def install(packages: list[str]) -> None:
    """Install wheels from the site's own files, with those that they depend on."""
    from pyodide_js import loadedPackages, loadPackage

    for package in packages:
        await loadPackage(package, messageCallback=lambda message: None)
    for package in loadedPackages.to_py():
        wheels.waiting.pop(package, None)
    if failed := [package for package in packages if package in wheels.waiting]:
        raise CutlineError(f"{failed[0]} could not be installed in this browser.")


def _known(module: str) -> bool:
    top = module.partition(".")[0]
    if top in sys.modules or top in finder.homes:
        return True
    return bool(wheels.package_of(top) or find_spec(top))
