"""The first matplotlib figure against stock Pyodide, and the size of the file that holds it all."""

from stage import PACKAGES, mark

from cutline.cell.plots import SCREEN_DPI, STYLE

ALSO = "{0:.1f} MB fetched against {1:.1f}"
MOST_MEGABYTES = 30
CODE = """import matplotlib.pyplot as plt
plt.plot([0.1, 0.4, 0.7], [900, 606, 1200], label="Cost")
plt.xlabel("Threshold")
plt.title("What each threshold costs")
plt.legend()
"""
SAVE = f"""
import base64, io
plt.savefig(png := io.BytesIO(), format="png", dpi={2 * SCREEN_DPI}, bbox_inches="tight")
base64.b64encode(png.getvalue()).decode()
"""
STYLED = f"import matplotlib; matplotlib.use('agg'); matplotlib.rcParams.update({STYLE})\n"
FETCHED = """performance.getEntriesByType("resource").filter((each) => each.startTime >= start)
  .reduce((sum, each) => sum + each.encodedBodySize, 0) / 1e6"""
OURS = f"""async () => {{
  const start = performance.now(), cell = document.querySelector(".cell");
  cell.querySelector('[data-part="run"]').click();
  const image = await new Promise((resolve, reject) => new MutationObserver(() => {{
    const found = cell.querySelector(".cell-output img");
    const fault = cell.querySelector(".cell-message");
    if (found) resolve(found);
    else if (fault) reject(new Error(fault.textContent));
  }}).observe(cell, {{ subtree: true, childList: true }}));
  return [performance.now() - start, {FETCHED}, image.src.split(",")[1]];
}}"""
PEER = f"""async (code) => {{
  const start = performance.now();
  await pyodide.loadPackage("matplotlib");
  const png = pyodide.runPython(code);
  return [performance.now() - start, {FETCHED}, png];
}}"""


def first(stage, *, slow=False):
    """Both sides have started, and have fetched no package. They must make the very same PNG."""
    assert not slow or "://" not in PACKAGES, "To slow the peer, CUTLINE_PACKAGES must be a folder."
    with stage.page(f"{'slow/' * slow}site/index.html") as page:
        mark(page, "python-ready")
        page.get_by_role("textbox", name="Python code").fill(CODE)
        page.wait_for_timeout(2000)
        ours, our_bytes, our_png = page.evaluate(OURS)
    with stage.stock(slow=slow) as (page, _):
        peer, peer_bytes, peer_png = page.evaluate(PEER, STYLED + CODE + SAVE)
    assert our_png == peer_png
    return ours, peer, our_bytes, peer_bytes


def offline_row(stage):
    size = (stage.folder / "site" / "cutline-offline.html").stat().st_size / 1e6
    verdict = f"under {MOST_MEGABYTES} MB{'' if size < MOST_MEGABYTES else ', **missed**'}"
    return f"| The offline file's size | {size:.1f} MB | | | {verdict} | |"
