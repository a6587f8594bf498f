"""A site with the real bridge, worker and Python, but no explorer: `python` is a global."""

import subprocess
from pathlib import Path

from cutline_site import runtime, wheels
from cutline_site.assets import Asset, manifest
from cutline_site.cache import unzipped, zipped
from cutline_site.pages import head
from cutline_site.paths import ROOT

ENTRY = """
import { python } from "./static/python/bridge.js";
globalThis.python = python;
globalThis.outcome = (call) =>
  call.then((value) => ({ value }), (e) => ({ ...e, message: e.message }));
"""
BUNDLE = """require("esbuild").buildSync({
    stdin: { contents: process.argv[1], resolveDir: "." }, bundle: true, format: "esm" })"""


def run(page, code):
    """Run Python in the page's worker. Gives {"value": its `result`}, or the error's fields."""
    return page.evaluate("(code) => outcome(python.call('probe.run', { code }))", code)


def build(out, extra_wheels=None):
    """Write the site. Its calls "probe.*" are the functions in `probe.py`."""
    made = runtime.load()
    core = unzipped(made.assets["core.zip"])
    core["cutline/calls/probe.py"] = Path(__file__).with_name("probe.py").read_bytes()
    files = made.assets | (extra_wheels or {}) | {"core.zip": zipped(core)}
    bundled = {name: content for name, content in files.items() if name.endswith(".whl")}
    files["packages.json"] = wheels.lock(made.lock, bundled)
    assets = {name: Asset.of(name, content) for name, content in files.items()}
    command = ["node", "--input-type=commonjs", "-e", BUNDLE, ENTRY]
    script = subprocess.check_output(command, cwd=ROOT).decode()
    (out / "assets").mkdir(parents=True, exist_ok=True)
    for asset in assets.values():
        (out / asset.path).write_bytes(asset.packed)
    top = head("", [script], connect="'self'") + manifest(assets, hosted=True)
    html = f'<!doctype html><meta charset="utf-8">{top}<script type="module">{script}</script>'
    (out / "index.html").write_bytes(f'{html}<link rel="icon" href="data:,">'.encode())
