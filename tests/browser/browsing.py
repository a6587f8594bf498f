"""Helpers for browser tests."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE = 90_000  # Milliseconds. Generous, since no test is about speed.


def chromium_path():
    """A Chromium on the PATH, or None for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def marked(page, name):
    """Wait for a performance mark."""
    page.evaluate(
        """([name, patience]) => new Promise((resolve, reject) => {
            setTimeout(() => reject(new Error(`No ${name} mark`)), patience);
            new PerformanceObserver((marks) => marks.getEntriesByName(name).length && resolve())
                .observe({ type: "mark", buffered: true });
        })""",
        [name, PATIENCE],
    )


def python_ready(page):
    """Wait until the first view that Python computed in the browser is drawn."""
    marked(page, "python-ready")
    laid_out(page)


def laid_out(page):
    """Wait until a lesson, which comes to life in turns, has had them all."""
    expect(page.locator(".step:not(.laid-out)")).to_have_count(0, timeout=PATIENCE)
    drawn(page)


def drawn(page):
    """Wait for a whole frame. A chart learns of its new size only in one."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def axe(page):
    """Fail if axe finds anything on the page as it stands."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run().then((results) => results.violations)")
    found = [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in violations
        for node in rule["nodes"]
    ]
    assert not found, "\n".join(found)
    return found
