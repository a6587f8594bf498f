"""The runtime builds in any folder, under any Node, and notices when Pyodide changes."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from cutline_site.paths import ROOT
from cutline_site.runtime import bundle, interpreter, node

PINNED = json.loads((ROOT / "package.json").read_bytes())["dependencies"]["pyodide"]


def test_the_version_of_pyodide_is_written_once():
    assert f"/v{PINNED}/" in bundle.load().release.distribution
    sources = [*ROOT.glob("py/**/*.py"), *ROOT.glob("py/**/*.mjs"), *ROOT.glob("static/**/*.js")]
    assert [path for path in sources if PINNED in path.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ("checkHooks(() => '')", "._loadSnapshot in pyodide.mjs"),
        ("withoutUnusedSymbols('var other;')", "the lines that name its C symbols"),
    ],
)
def test_a_patch_that_does_not_match_says_so(call, named):
    code = f"import('./pyodide.mjs').then((hooks) => hooks.{call})"
    done = subprocess.run(["node", "-e", code], cwd=node.SCRIPTS, capture_output=True, text=True)
    assert done.returncode and f"Pyodide no longer has {named}" in done.stderr


def test_another_node_does_not_reuse_the_cached_python(monkeypatch):
    monkeypatch.setattr(interpreter, "cached", lambda kind, key, make: key)
    before = interpreter.in_pyodide("snapshot.py", {})
    monkeypatch.setattr(node, "version", lambda: b"v99.0.0")
    assert interpreter.in_pyodide("snapshot.py", {}) != before


def test_python_is_built_in_a_folder_with_a_space_and_brackets(tmp_path):
    copy = tmp_path / "cutline-main (1)"
    for folder in ("py", "static/python", "node_modules/pyodide", "node_modules/ws"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "package.json", copy)
    code = """
from cutline_site.runtime import interpreter, node
stock = (node.PYODIDE / "python_stdlib.zip").read_bytes()
print(node.PYODIDE, *interpreter._compiled(stock, stock, []))"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=copy / "py", text=True)
    assert copy.name in printed and "asyncio/events.pyc" in printed


def test_the_styles_use_no_colour_function_that_the_oldest_browsers_lack():
    assert re.findall(r"light-dark\(|\w+\(from ", "".join(bundle.load().styles.values())) == []


def test_the_library_takes_ranges_and_the_tests_pin_each_of_them():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    ranges = dict(need.split(">=") for need in project["dependencies"] + extras["plots"])
    pins = dict(need.split("==") for need in extras["dev"])
    assert ranges.keys() <= pins.keys()
