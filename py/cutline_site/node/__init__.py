"""The build steps that need Node. An installed package carries their results instead."""

import shutil
import subprocess

from cutline.errors import CutlineError

from ..paths import PACKAGE, ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"


def run(script: str, *arguments: str) -> bytes:
    """Run one of the scripts in this folder, and return what it prints."""
    node = shutil.which("node")
    if node is None:
        raise CutlineError("Building from a checkout needs Node 20 or newer.")
    command = [node, str(PACKAGE / "node" / script), *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise CutlineError(f"{script} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout
