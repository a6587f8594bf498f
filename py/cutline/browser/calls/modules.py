"""The calls by which the page loads a module on first use, from a wheel or from an archive."""

import sys
from importlib.util import find_spec
from pathlib import Path
from site import getsitepackages

from cutline.browser import parts, wheels
from cutline.browser.archives import finder
from cutline.errors import CutlineError


def plan(names: list[str]) -> dict[str, list[str]]:
    """The packages and assets that these modules still need, and the modules that are unknown."""
    packages = list(dict.fromkeys(filter(None, map(wheels.package_of, names))))
    if packages:  # A package may import any of the standard library.
        archives = set(finder.homes.values())
    else:
        archives = {finder.homes[n] for n in names if n in finder.homes and n not in sys.modules}
    rests = parts.outstanding()
    return {
        "packages": packages,
        "wheels": wheels.files_for(packages),
        "archives": sorted(archives - finder.fetched.keys()),
        # All the rests come together, so that no import is unwound halfway.
        "parts": wheels.parts_for(packages) + (sorted(rests) if rests & set(names) else []),
        "unknown": [name for name in names if not _known(name)],
    }


def add_archive(name: str, content: bytes) -> None:
    """Take the rest of the core, or of the standard library."""
    from compression.zstd import decompress

    if name not in finder.fetched:
        archive = Path("/lib", name)
        archive.write_bytes(decompress(content))
        finder.fetched[name] = archive


def add_part(name: str, content: bytes) -> None:
    """Take a part of a package that the build has split."""
    from compression.zstd import decompress

    parts.unpack(name, decompress(content), Path(getsitepackages()[0]))


async def install(packages: list[str]) -> None:
    """Install wheels from the site's own files, with those that they depend on."""
    from pyodide_js import loadedPackages, loadPackage

    packages = [package for package in packages if package in wheels.waiting]
    if wheels.parts_for(packages):  # They went to a Python that has since been replaced.
        raise finder.lacking(next(each for each in packages if wheels.parts_for([each])))
    for package in packages:
        await loadPackage(package, messageCallback=lambda message: None)
    for package in loadedPackages.to_py():
        if package in wheels.waiting and not wheels.parts_for([package]):
            del wheels.waiting[package]
    if failed := [package for package in packages if package in wheels.waiting]:
        raise CutlineError(f"{failed[0]} could not be installed in this browser.")


def _known(module: str) -> bool:
    top = module.partition(".")[0]
    if top in sys.modules or top in finder.homes:
        return True
    return bool(wheels.package_of(top) or find_spec(top))
