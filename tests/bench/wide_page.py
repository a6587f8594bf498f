"""The wide benchmark's rows for the page and its cell."""

from contextlib import contextmanager
from typing import NamedTuple

from journeys import class_overview
from stage import finding_shown, mark, open_file, shown

# isort: split
from classes import synthetic_class  # In tests/browser, which `stage` puts on the path.

ROLES = {
    "score": "score",
    "label": "label",
    "weight": "weight",
    "group": "group",
    "versus": "rival",
}
OWN = "def cost(fp, fn): return 3 * fp + 17 * fn ** 1.05"
CELLS = {
    "loop over the cases": "sum(case.score for case in cases)",
    "promise": "cutline.guaranteed_threshold(cases, precision=0.3)",
    "comparison": "cutline.compare(cases, cases.versus, fp_cost=3, fn_cost=17)",
    "apply": "len(cutline.apply(cutline.analyze(cases, fp_cost=3, fn_cost=17), cases.scores))",
}
# Python takes one step at a time. A drag or a Cancel waits for the step that is running.
WATCH = """() => {
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message, ...more) {
    if (["begin", "resume"].includes(message?.step)) {
      const [sent, during] = [performance.now(), globalThis.watched ?? {}];
      const hear = ({ data }) => {
        if (!("reply" in data)) return;
        during.step = Math.max(during.step, performance.now() - sent);
        this.removeEventListener("message", hear);
      };
      this.addEventListener("message", hear);
    }
    post.call(this, message, ...more);
  };
  setInterval(() => {
    const bars = [...document.querySelectorAll("progress")];
    if (globalThis.watched) watched.bar ||= bars.some((bar) => bar.checkVisibility());
  }, 50);
}"""
START = "globalThis.watched = { start: performance.now(), step: 0, bar: false }"


class Wait(NamedTuple):
    seconds: float
    step: float = 0  # The longest time for which Python could answer nothing else.
    bar: bool = False  # Whether a progress bar was shown.


class Tab:
    """The home page, with a clock that runs from an action until some words are shown."""

    def __init__(self, page):
        self.page = page

    def start(self, action=""):
        self.page.evaluate(f"() => {{ {START}; {action} }}")

    def wait(self, end):
        watched = self.page.evaluate("watched")
        return Wait((end - watched["start"]) / 1000, watched["step"] / 1000, watched["bar"])

    def until(self, selector, words):
        return self.wait(shown(self.page, selector, words))

    def text(self, key, words):
        return self.until(f"[data-text={key}]", words)

    def open(self, path, **roles):
        self.start()
        return self.wait(open_file(self.page, path, **roles))

    def fill(self, name, value):
        box = f"document.querySelector('[data-setting={name}]')"
        self.start(f"{box}.value = {value}; {box}.dispatchEvent(new Event('input'))")

    def click(self, selector):
        self.start(f"document.querySelector('{selector}').click()")

    def run(self, code):
        self.page.get_by_role("textbox", name="Python code").fill(code)
        self.click(".cell [data-part=run]")

    @contextmanager
    def unfolded(self, panel):
        fold = f"document.querySelector('details[data-panel~={panel}]')"
        self.start(f"{fold}.open = true")
        yield
        self.page.evaluate(f"{fold}.open = false")


@contextmanager
def home(stage):
    with stage.page("site/index.html") as page:
        mark(page, "python-ready")
        page.evaluate(WATCH)
        yield Tab(page)


def page(stage, file):
    plain, full = file("csv"), file("csv", extras=True)
    with home(stage) as tab:
        yield "open CSV", tab.open(plain)
    with home(stage) as tab:
        yield "open CSV with weights, groups and two models", tab.open(full, **ROLES)
        yield from folds(tab)
        yield from records(tab, stage.folder / "page-record.json")
        yield from cell(tab)


def records(tab, record):
    with tab.unfolded("record"):
        shown(tab.page, ".record-rule", "score")
        with tab.page.expect_download() as download:
            tab.click(".record [data-kind=json]")
        yield "record", tab.wait(tab.page.evaluate("performance.now()"))
        download.value.save_as(record)
        tab.click(".actions [data-part=all]")
        yield "apply", tab.until(".actions [data-part=status]", "rows:")
    tab.start()
    tab.page.locator('[data-open="file"]').set_input_files(record)
    yield "check", tab.until(".verdict [data-part=scope]", "record’s")
    tab.click(".verdict [data-part=close]")


def folds(tab):
    tab.fill("fn_cost", 17)
    yield "price change", tab.text("arithmetic", "17 ×")
    with tab.unfolded("ratios"):
        yield "precision, recall and ROC", tab.text("roc_terms", " ")
    with tab.unfolded("base-rate"):
        yield "base rate", tab.text("rates_shape", "At ")
    with tab.unfolded("groups"):
        yield "calibration and groups", tab.text("groups_shape", "The share")
    with tab.unfolded("uncertainty"):
        yield "uncertainty, first view", tab.text("growth_now", "With ")
        yield "uncertainty, with the bootstrap", tab.text("stability", "resamples")
        tab.fill("promise_precision", 30)
        yield "promise", tab.text("promise_precision_said", "at least 30%")
    with tab.unfolded("versus"):
        yield "comparison", tab.text("versus_detail", "confidence")


def cell(tab):
    for name, code in CELLS.items():
        tab.run(f"{name!r}, {code}")
        yield f"cell, {name}", tab.until(".cell-output", f"({name!r}, ")
    tab.run(OWN)
    yield "cell, own cost, first curve", tab.text("arithmetic", "cost(…)")
    yield "cell, own cost, exact", tab.wait(finding_shown(tab.page, "The cheapest"))


def overview(stage):
    times = []
    for size in (30, 300):
        (folder := stage.folder / f"class-of-{size}").mkdir()
        taken, _ = class_overview(stage, synthetic_class(folder, size))
        times.append(f"{taken / 1000:.2f} s for {size} learners")
    return f"The class overview takes {' and '.join(times)}."


def endurance(stage):
    """The page's memory after each round of drags and cell runs, once garbage is collected."""
    with stage.page("site/index.html#v=1&fn_cost=31") as tab:
        mark(tab, "python-ready")
        tab.get_by_role("textbox", name="Python code").fill(OWN)
        sizes = []
        for _ in range(3):
            tab.evaluate(ENDURE)
            tab.request_gc()
            tab.wait_for_timeout(3000)
            sizes.append(f"{stage.memory('VmRSS'):.0f} MB")
    return f"Memory after each round of 10,000 drags and 200 cell runs: {', '.join(sizes)}."


ENDURE = """async () => {
  const $ = (selector) => document.querySelector(selector);
  const change = (element, options) => new Promise((resolve) => {
    const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
    watcher.observe(element, options);
  });
  for (let move = 0; move < 10000; move++) {
    const drawn = change($("[data-text=status]"), { childList: true });
    $("[data-slider=threshold]").value = (move % 49) / 100;
    $("[data-slider=threshold]").dispatchEvent(new Event("input"));
    await drawn;
  }
  for (let run = 0; run < 200; run++) {
    $(".cell [data-part=run]").click();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while ($(".cell [data-part=run]").ariaDisabled === "true");
  }
}"""
