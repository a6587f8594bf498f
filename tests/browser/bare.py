"""A site with the real bridge, worker and Python, but no explorer: `python` is a global."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch

from cutline_site.assets import Asset, manifest
from cutline_site.document import head
from cutline_site.paths import CORE, ROOT
from cutline_site.runtime import bundle, interpreter

ENTRY = """
import { python } from "./static/python/bridge.js";
globalThis.python = python;
globalThis.outcome = (call) =>
  Promise.race([call, new Promise((_, no) => setTimeout(no, 90_000, Error("Hung")))])
    .then((value) => ({ value }), (e) => ({ ...e, message: e.message }));
"""
BUNDLE = """require("esbuild").buildSync({
    stdin: { contents: process.argv[1], resolveDir: "." }, bundle: true, format: "esm" })"""


def run(page, code):
    """Run Python in the page's worker. Gives {"value": its `result`}, or the error's fields."""
    return page.evaluate("(code) => outcome(python.call('probe.run', { code }))", code)


def build(out):
    """Write the site. Its calls "probe.*" are the functions in `probe.py`."""
    with TemporaryDirectory() as folder, MonkeyPatch.context() as patch:
        core = shutil.copytree(CORE, Path(folder, CORE.name))
        shutil.copy(Path(__file__).with_name("probe.py"), core / "browser" / "calls")
        patch.setattr(interpreter, "CORE", core)
        files = bundle.load().with_packages(plots=False).assets
    assets = {name: Asset.of(name, content) for name, content in files.items()}
    command = ["node", "--input-type=commonjs", "-e", BUNDLE, ENTRY]
    script = subprocess.check_output(command, cwd=ROOT).decode()
    (out / "assets").mkdir(parents=True, exist_ok=True)
    for asset in assets.values():
        (out / asset.path).write_bytes(asset.packed)
    top = head("", [script], connect="'self' data:") + manifest(assets, hosted=True)
    html = f'<!doctype html><meta charset="utf-8">{top}<script type="module">{script}</script>'
    (out / "index.html").write_bytes(f'{html}<link rel="icon" href="data:,">'.encode())
