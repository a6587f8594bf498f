"""The cell starts from a snapshot and has a runner of its own. Code must still do the same."""

import re
from pathlib import Path

import pytest
from cells import Cell
from playwright.sync_api import Error, expect

from cutline_site.paths import ROOT
from cutline_site.runtime import bundle, node, wheels

_, *PARTS = re.split(r"# %% (.*)\n", Path(__file__).with_name("everyday.txt").read_text("utf-8"))
SNIPPETS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
ZONE = "Australia/Adelaide"  # Half an hour off, with its summer in January.
ENDS_IN_AN_ERROR = {
    "task groups and timeouts",
    "dataclasses",
    "assert",
    "a syntax error",
    "deep recursion",
    "text and streams",
}

STOCK = """async (snippets) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide({ env: { MPLBACKEND: "agg" }, packages: ["matplotlib"] });
  pyodide.runPython(`
import io, linecache, sys, traceback, types
import matplotlib.pyplot
from pyodide.code import eval_code_async

sys.stdout = sys.stderr = stream = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)

async def run(code):
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    linecache.cache["<cell>"] = (len(code), None, code.splitlines(True), "<cell>")
    start, value, error = stream.buffer.tell(), None, ""
    try:
        value = await eval_code_async(code, vars(main), filename="<cell>")
    except Exception as raised:
        error = traceback.format_exception_only(raised)[-1].strip()
    matplotlib.pyplot.close("all")
    printed = stream.buffer.getvalue()[start:].decode()
    return [(printed + ("" if value is None else repr(value))).strip(), error]
`);
  const results = [];
  for (const code of snippets) results.push((await pyodide.globals.get("run")(code)).toJs());
  return results;
}"""


def in_the_cell(cell, code):
    cell.run(code)
    shown = cell.output.get_by_role("group", name="Output").all_text_contents()
    return [
        "".join(shown).strip(),
        "".join(cell.output.locator(".cell-message").all_text_contents()),
    ]


def in_stock(page, stock):
    page.goto(stock.url)
    return dict(zip(SNIPPETS, page.evaluate(STOCK, list(SNIPPETS.values())), strict=True))


@pytest.fixture
def stock(tmp_path, served):
    """Pyodide as it is published, with matplotlib."""
    files = {path.name: path.read_bytes() for path in node.PYODIDE.glob("py*")}
    files |= wheels.plotting(bundle.load().release)
    files["index.html"] = b'<!doctype html><link rel="icon" href="data:,">'
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    return served(tmp_path)


def test_everyday_code_does_what_it_does_in_stock_pyodide(plots, stock, new_page):
    try:
        expected = in_stock(new_page(timezone_id=ZONE), stock)
    except Error as error:  # Now and then Chromium crashes on this page, which has none of Cutline.
        if "Target crashed" not in str(error):
            raise
        expected = in_stock(new_page(timezone_id=ZONE), stock)
    assert {name for name, (_, error) in expected.items() if error} == ENDS_IN_AN_ERROR

    cell = Cell.at_home(new_page(timezone_id=ZONE))
    assert {name: in_the_cell(cell, code) for name, code in SNIPPETS.items()} == expected


def test_an_ipad_without_stack_switching_sleeps_awaits_and_avoids_wasm_gc(page):
    """Chromium, made to answer as an iPad does: it is a Mac, and only its page knows of touch."""
    page.add_init_script(
        """Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
        const first = encodeURIComponent(`
          Object.defineProperty(navigator, "platform", { value: "MacIntel" });
          delete WebAssembly.Suspending;
          delete WebAssembly.promising;
          globalThis.modulesMade = 0;
          const count = (make, _, [bytes]) => (modulesMade += bytes.length > 8, make(bytes));
          WebAssembly.compile = new Proxy(WebAssembly.compile, { apply: count });`);
        Worker = class extends Worker {
          constructor(address, options) { super(address.replace("t,", `t,${first}`), options); }
        };"""
    )
    cell = Cell.at_home(page)
    # Python's own module, and not the small one that Pyodide writes in wasm-gc.
    assert in_the_cell(cell, "import js\njs.modulesMade") == ["1", ""]
    assert in_the_cell(cell, SNIPPETS["sleep"]) == ["True", ""]
    assert in_the_cell(cell, SNIPPETS["await and gather"]) == ["quick\nslow\n['slow', 'quick']", ""]
    cell.run(SNIPPETS["asyncio.run"])
    expect(cell.output).to_contain_text("write await main()")
    assert in_the_cell(cell, "6 * 7") == ["42", ""]


def test_the_manuals_micropip_example_runs(page):
    manual = (ROOT / "docs" / "cell.md").read_text("utf-8")
    example = re.search(r"## Packages.*?```python\n(.*?)```", manual, re.S)[1]
    code = f"{example}'chardet' in micropip.list()"
    assert in_the_cell(Cell.at_home(page), code) == ["True", ""]
