"""The longest lesson, with the processor slowed 4×. Each gives (ours, the target)."""

from contextlib import contextmanager

from stage import mark

from cutline_site import course
from cutline_site.paths import DATA

# As soon as the first explorer wakes, its handle goes to the left end, which changes its counts.
WATCH = """
globalThis.longest = 50; // The browser reports no shorter task.
new PerformanceObserver((tasks) => {
  longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
new PerformanceObserver((marks) => {
  if (!marks.getEntriesByName("explorer-ready").length) return;
  const explorer = document.querySelector(".explorer");
  const status = explorer.querySelector('[data-text="status"]');
  const before = status.textContent;
  new MutationObserver(() => {
    if (!status.textContent || status.textContent === before) return;
    requestAnimationFrame(() => setTimeout(() => performance.mark("dragged")));
  }).observe(status, { childList: true, characterData: true, subtree: true });
  const handle = explorer.querySelector('input[type="range"]');
  handle.value = handle.min;
  handle.dispatchEvent(new Event("input", { bubbles: true }));
}).observe({ type: "mark" });
"""
SCROLL = """async () => {
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy(0, 120);
    await new Promise(requestAnimationFrame);
  }
}"""


@contextmanager
def opened(stage):
    site = stage.folder / "site"
    paths = [lesson.path for lesson in course.load(DATA).lessons]
    longest = max(paths, key=lambda path: (site / path).stat().st_size)
    with stage.tab() as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(WATCH)
        page.goto(f"{stage.url}site/{longest}", wait_until="commit")
        yield page


def first_drag(stage):
    """From the page's opening until a move of the first handle has its numbers, painted."""
    with opened(stage) as page:
        return mark(page, "dragged"), 1000


def longest_task(stage):
    """From the opening, through Python's start and every editor's, and a scroll to the end."""
    with opened(stage) as page:
        mark(page, "python-ready")
        page.locator(".cell").last.locator(".cm-editor").wait_for(state="attached")
        page.evaluate(SCROLL)
        return page.evaluate("longest"), 100


ROWS = [
    ("Longest lesson → a drag has its numbers", first_drag),
    ("Longest lesson, its longest task", longest_task),
]
