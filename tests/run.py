"""What `python3 build.py test` runs, once the Python packages are installed.

With --quick: the linters, the type checkers, and the tests that need no browser and no build.
Otherwise: every test. Any other options go to pytest, and leave out the JavaScript tests.
"""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter

import prepare

SCRIPTS = Path(sys.executable).parent
NPM_SCRIPTS = Path("node_modules", ".bin").resolve()
JAVASCRIPT_TESTS = ["node", "--test", *map(str, sorted(Path("tests/js").glob("*.test.js")))]
QUICK = [  # The slowest come first, so that they start first.
    ["pytest", "-q", "--numprocesses=2", "py/cutline", "tests/core"],
    ["mypy"],
    JAVASCRIPT_TESTS,
    ["tsc"],
    ["lint-imports"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["biome", "ci", "--error-on-warnings"],
]


def run(command, **options):
    name, *arguments = command
    found = (shutil.which(name, path=folder) for folder in (SCRIPTS, NPM_SCRIPTS, None))
    return subprocess.run([next(filter(None, found)), *arguments], check=False, **options)


def passes(command):
    """Run one check, and show its output only if it fails."""
    done = run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    name = " ".join(command[:2])
    print(f"{done.stdout}\nFAILED {name}" if done.returncode else f"ok     {name}", flush=True)
    return not done.returncode


def quick():
    start = perf_counter()
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(passes, QUICK))
    print(f"{sum(results)} of {len(results)} checks passed in {perf_counter() - start:.0f} s")
    return 0 if all(results) else 1


def main(options):
    prepare.npm_tools()
    if options == ["--quick"]:
        return quick()
    prepare.browser()
    if not options and not passes(JAVASCRIPT_TESTS):
        return 1
    return run(["pytest", *options]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
