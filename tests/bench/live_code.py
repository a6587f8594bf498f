"""How closely the tickets' curve follows the cell. Each gives (ours, the target, another figure).

Chromium slows only the page's own thread. Python, in its worker, runs at full speed.
"""

from contextlib import contextmanager
from statistics import median, quantiles

from stage import finding_shown, mark, open_file, shown

FORMS = {
    "starter": None,
    "changed form": "def cost(flagged, missed):\n    return 2 * flagged + missed * 30",
}
SPEEDS = {"full speed": 1, "processor slowed 4×": 4}
KEYS, MOVES = 30, 90
# The total is written in the same task as the curve. A timer in the next frame follows its paint.
WATCH = """() => {
  Object.assign(globalThis, { pressed: 0, painted: [] });
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { capture: true });
  const total = document.querySelector('[data-text="status"]');
  let [waiting, last] = [false, total.textContent];
  new MutationObserver(() => {
    if (!total.textContent || total.textContent === last) return; // A long wait blanks it.
    last = total.textContent;
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      setTimeout(() => painted.push(performance.now()));
    });
  }).observe(total, { childList: true });
}"""
NEXT_PAINT = """async (count) => {
  while (painted.length < count) await new Promise((resolve) => setTimeout(resolve, 50));
  return painted[count - 1] - pressed;
}"""
# The mouse is down already. Its moves come once a frame, as a real one's do.
DRAG = """async ([x, y, moves]) => {
  for (let move = 1; move <= moves; move++) {
    await new Promise(requestAnimationFrame);
    const place = { pointerId: 1, clientX: x + 6 * move, clientY: y };
    dispatchEvent(new PointerEvent("pointermove", place));
  }
  return painted;
}"""


@contextmanager
def slowed(stage, code, rate):
    """The home page with some code in its cell, and the last number of that code."""
    with stage.page("site/index.html") as page:
        mark(page, "python-ready")
        editor = page.get_by_role("textbox", name="Python code")
        editor.click()
        if code:
            editor.fill(code)
            shown(page, ".cell-status", "use your function")
        page.wait_for_timeout(500)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
        page.evaluate(WATCH)
        yield page, editor.locator(".cell-number").last


def keystroke(stage, code, rate):
    """From a key to its curve, painted: the 95th percentile against 100 ms, and the median."""
    with slowed(stage, code, rate) as (page, number):
        number.click()
        delays = []
        for count in range(1, KEYS + 1):  # Each gives a price that Python has not seen.
            page.keyboard.press("Alt+ArrowUp")
            delays.append(page.evaluate(NEXT_PAINT, count))
            page.wait_for_timeout(100)
        return quantiles(delays, n=20)[-1], 100, median(delays)


def drag(stage, code, rate):
    """The mean time between new curves, against 30 a second; and how many that is a second."""
    with slowed(stage, code, rate) as (page, number):
        bounds = number.bounding_box()
        x, y = bounds["x"] + 3, bounds["y"] + 8
        page.mouse.move(x, y)
        page.mouse.down()
        start = page.evaluate("performance.now()")
        painted = page.evaluate(DRAG, [x, y, MOVES])
        between = (page.evaluate("performance.now()") - start) / max(1, len(painted))
        return between, 1000 / 30, 1000 / between


def first_curves(stage, file, rounds):
    """From a key to the first look at its curve; and the seconds until it is exact."""
    with stage.page("site/index.html") as page:
        open_file(page, file)
        editor = page.get_by_role("textbox", name="Python code")
        editor.fill("def cost(fp, missed):\n    return 3 * missed**1.1 + fp * 2")
        finding_shown(page, "first look")
        finding_shown(page, "The cheapest")
        page.evaluate(WATCH)
        editor.locator(".cell-number").last.click()
        found = []
        for _ in range(rounds):
            count = page.evaluate("painted.length")
            page.keyboard.press("Alt+ArrowUp")
            first = page.evaluate(NEXT_PAINT, count + 1)
            exact = finding_shown(page, "The cheapest") - page.evaluate("pressed")
            found.append((first, 100, exact / 1000))
        return found


ROWS = [
    ("Key in the cell → curve", keystroke, "median {0:.0f} ms"),
    ("Dragged number → next curve", drag, "{0:.0f} curves a second"),
]
