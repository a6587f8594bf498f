"""The one command. It installs what is missing into .venv and node_modules, then does the work.

python3 build.py          write the site to dist/     [--content DIR] [--out DIR] [--no-plots]
python3 build.py serve    build it and serve it       [--port N] [--share]
python3 build.py test     run every test              [--quick | pytest's options]
python3 build.py bench    print the benchmark table
"""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": ["dev"], "bench": ["dev", "bench"]}


def run(*command: object, cwd: "Path | None" = None) -> None:
    """Run a command. If it fails, so does this one."""
    if status := subprocess.call([str(word) for word in command], cwd=cwd):
        sys.exit(status)


def install(*extras: str) -> None:
    """Install Cutline into .venv, unless that was done for this pyproject.toml in this place."""
    stamp = VENV / "-".join(["installed", *extras])
    wanted = sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Python packages into .venv", flush=True)
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", VENV)
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(PYTHON, *pip, "--editable", f".[{','.join(extras)}]" if extras else ".", cwd=ROOT)
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Cutline needs Python 3.11 or newer.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    named = arguments and not arguments[0].startswith("-")
    command, *options = arguments if named else ["build", *arguments]
    install(*EXTRAS.get(command, ()))
    if command == "test":
        run(PYTHON, "tests/run.py", *options, cwd=ROOT)
    elif command == "bench":
        run(PYTHON, "tests/prepare.py", cwd=ROOT)
        run(PYTHON, "tests/bench/run.py", *options, cwd=ROOT)
    else:
        run(PYTHON, "-m", "cutline_site", command, *options)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
