"""Cutline's page against stock Pyodide, as a visitor meets them. Each gives (ours, the peer's)."""

from statistics import quantiles

from stage import finding_shown, mark, open_file, shown

PANDAS = """
import io, js, pandas as pd
from sklearn.metrics import confusion_matrix_at_thresholds
content = (await js.document.querySelector("input").files.item(0).arrayBuffer()).to_bytes()
table = pd.read_csv(io.BytesIO(content), usecols=["score", "label"])
del content
_, fps, fns, _, _ = confusion_matrix_at_thresholds(table["label"], table["score"])
int((fps + fns).min())
"""
HEAP = "import pyodide_js; pyodide_js._module.HEAPU8.length / 1e6"
# From each pointer event until the numbers and charts that follow from it are laid out.
WATCH_DRAGS = """() => {
  Object.assign(globalThis, { delays: [], longest: 0 });
  let moved = 0;
  addEventListener("pointermove", () => { moved = performance.now(); }, { capture: true });
  const total = document.querySelector('[data-text="status"]');
  new MutationObserver(() => {
    document.querySelector(".plot").getBoundingClientRect();
    delays.push(performance.now() - moved);
  }).observe(total, { childList: true });
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}"""
TIME_OVERVIEW = """() => {
  let chosen;
  addEventListener("change", () => { chosen = performance.now(); }, { capture: true });
  globalThis.painted = new Promise((resolve) => {
    const done = () => resolve(performance.now() - chosen);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(done)))
      .observe(document.querySelector(".class-grid"), { childList: true });
  });
}"""


def start_up(stage, name, *, offline=False, slow=False):
    address = f"{'slow/' * slow}site/index.html"
    with stage.page(
        (stage.folder / "site/cutline-offline.html").as_uri() if offline else address
    ) as page:
        ours = mark(page, name)
    with stage.stock(slow=slow) as (_, peer):
        return ours, peer


def stop(stage):
    """An endless loop runs for two seconds. The clock runs from Stop to a new price's answer."""
    with stage.page("site/index.html") as page:
        mark(page, "python-ready")
        page.get_by_role("textbox", name="Python code").fill("while True: pass")
        page.get_by_role("button", name="Run").click()
        page.wait_for_timeout(2000)
        start = page.evaluate(
            """() => {
                const start = performance.now();
                document.querySelector('.cell [data-part="stop"]').click();
                const box = document.querySelector('[data-setting="fn_cost"]');
                box.value = "60";
                box.dispatchEvent(new Event("input"));
                return start;
            }"""
        )
        ours = finding_shown(page, "802") - start
    with stage.stock() as (_, peer):
        return ours, peer


def drag(stage, file):
    """The 95th percentile of 240 moves, against one frame; and the longest task over 50 ms."""
    with stage.page("site/index.html") as page:
        open_file(page, file)
        bounds = page.locator('[data-chart="scores"]').bounding_box()
        page.mouse.move(bounds["x"] + 100, y := bounds["y"] + 80)
        page.mouse.down()
        page.evaluate(WATCH_DRAGS)
        for move in range(240):
            page.mouse.move(bounds["x"] + 100 + 8 * abs((move + 61) % 120 - 60), y)
            page.wait_for_timeout(16)
        delays, longest = page.evaluate("[delays, longest]")
        assert len(delays) > 200
        return quantiles(delays, n=20)[-1], 1000 / 60, longest


def class_overview(stage, files):
    """From the choice of the files until their overview has been painted, against one second."""
    with stage.page((stage.folder / "site/class.overview.html").as_uri()) as page:
        page.wait_for_load_state()
        page.evaluate(TIME_OVERVIEW)
        page.locator('[data-part="files"]').set_input_files(files)
        ours = page.evaluate("painted")
        assert f"of {len(files)} learners" in page.locator(".class-finding").inner_text()
        return ours, 1000


def open_and_answer(stage, file):
    """Also the peak memory of each side's process, and then of its Python, in megabytes."""
    with stage.page("site/index.html") as page:
        ours = open_file(page, file)
        finding, our_memory = (
            page.locator('[data-text="finding"]').inner_text(),
            stage.memory(),
        )
        page.get_by_role("textbox", name="Python code").fill(HEAP)
        page.get_by_role("button", name="Run").click()
        shown(page, ".cell-status", "Done")
        our_heap = float(page.locator(".cell-output").inner_text())
    with stage.stock("pandas", "scikit-learn") as (page, _):
        page.locator("input").set_input_files(file)
        timed = "(code) => pyodide.runPythonAsync(code).then((cost) => [cost, performance.now()])"
        cost, peer = page.evaluate(timed, PANDAS)
        assert f"at a cost of {cost:,}." in finding
        heap = page.evaluate("(code) => pyodide.runPython(code)", HEAP)
        return ours, peer, our_memory, stage.memory(), our_heap, heap
