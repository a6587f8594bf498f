"""The build steps that need Node. An installed package carries their results instead."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from cutline.errors import CutlineError
from cutline_site.paths import ROOT

SCRIPTS = Path(__file__).parent
MODULES = ROOT / "node_modules"
PYODIDE = MODULES / "pyodide"


def install(*, dev: bool = False) -> None:
    """Run `npm install`, unless every package is there at its pinned version."""
    project = json.loads((ROOT / "package.json").read_bytes())
    pins = project["dependencies"] | (project["devDependencies"] if dev else {})
    if any(_installed(name) != version for name, version in pins.items()):
        print("Installing npm packages into node_modules", flush=True)
        _call("npm", "install", "--no-audit", "--no-fund", "--include=dev" if dev else "--omit=dev")


def run(script: str, *arguments: str) -> bytes:
    """Run one of the scripts in this folder, and return what it prints."""
    return _call("node", str(SCRIPTS / script), *arguments)


@cache
def version() -> bytes:
    """Which Node this is."""
    return _call("node", "--version")


def _installed(package: str) -> str | None:
    about = MODULES / package / "package.json"
    return json.loads(about.read_bytes())["version"] if about.exists() else None


def _call(program: str, *arguments: str) -> bytes:
    path = shutil.which(program)
    if path is None:
        raise CutlineError(f"Building from source needs Node 20 or newer; {program} is missing.")
    done = subprocess.run([path, *arguments], cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise CutlineError(f"{program} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout
