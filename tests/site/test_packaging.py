"""Cutline installed from a wheel and from git, in a clean environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """A folder with Cutline in ./env, and the variables of a user who has no Node."""
    home = tmp_path_factory.mktemp("installed")
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home, ROOT)
        (source,) = home.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    run(sys.executable, "-m", "venv", home / "env")
    scripts = home / "env" / SCRIPTS
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run(scripts / "python", "-m", "pip", "install", source, env=variables)
    (home / "no plots").mkdir()
    variables |= {"PATH": str(scripts), "XDG_CACHE_HOME": str(home / "cache")}
    variables |= {"CUTLINE_PACKAGES": str(home / "no plots")}
    return shutil.which("cutline", path=scripts), {"cwd": home, "env": variables}


def test_build_writes_the_whole_site_without_node(installed, site):
    cutline, place = installed
    run(cutline, "build", **place)
    written = {path.name for path in (place["cwd"] / "dist").iterdir()}
    assert written == {path.name for path in site.dir.iterdir()}


def test_serve_prints_an_address_that_answers(installed):
    cutline, place = installed
    command = [cutline, "serve", "--port", "0", "--no-plots"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **place) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urlopen(address) as response:
                assert b"Threshold" in response.read()
        finally:
            server.terminate()


def test_analyze_finds_the_cheapest_threshold(installed):
    cutline, place = installed
    prices = ("--flag-cost", "2", "--fn-cost", "30")
    report = run(cutline, "analyze", ROOT / "data" / "tickets.csv", *prices, "--json", **place)
    assert json.loads(report)["cheapest"]["cost"] == 606


def test_importing_cutline_imports_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import cutline;"
        "print(*{name.split('.')[0] for name in sys.modules.keys() - before})"
    )
    imported = set(run(sys.executable, "-c", code, cwd=ROOT / "py").split())
    assert imported - sys.stdlib_module_names == {"cutline"}
