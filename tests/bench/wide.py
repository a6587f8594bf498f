"""Every feature, through the page, the cell, the library and the command, at three sizes."""

import subprocess
import sys
from time import perf_counter

import data
from stage import finding_shown, mark, open_file, shown

import cutline
from cutline.jobs import finish
from cutline.uncertainty.bootstrap import resampling

SIZES = (1000, 100_000, 2_000_000)
PRICES = {"fp_cost": 3, "fn_cost": 17}
LIMITED = PRICES | {
    "review_cost": 1,
    "per_week": 7000,
    "max_reviews_per_day": 90,
    "min_recall": 0.6,
}
OWN = "def cost(fp, fn): return 3 * fp + 17 * fn ** 1.05"


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def library(_, file):
    for kind in ("csv", "tsv", "jsonl", "json", "xlsx"):
        path = file(kind)
        yield f"read {kind}", seconds(lambda path=path: cutline.read(path))
    tied, extras = file("csv", tied=True), file("csv", extras=True)
    yield "read csv, tied scores", seconds(lambda: cutline.read(tied))
    yield (
        "read csv, weights and groups",
        seconds(lambda: cutline.read(extras, weight="weight", group="group")),
    )
    cases = cutline.read(file("csv"))
    yield "threshold", seconds(lambda: cutline.analyze(cases, **PRICES))
    yield "band with limits", seconds(lambda: cutline.analyze(cases, **LIMITED))
    yield (
        "own function",
        seconds(lambda: cutline.analyze(cases, lambda fp, fn: 3 * fp + 17 * fn**1.05)),
    )
    yield "bootstrap", seconds(lambda: finish(resampling(cutline.analyze(cases, **PRICES))))


def command(stage, file):
    analyze = [
        sys.executable,
        "-m",
        "cutline_site",
        "analyze",
        file("csv"),
        "--fp-cost=3",
        "--fn-cost=17",
    ]
    record = stage.folder / "record.json"
    for name, words in {
        "analyze": analyze,
        "analyze --record": [*analyze, "--record", record],
        "check": [*analyze[:3], "check", record, file("csv")],
    }.items():
        yield (
            name,
            seconds(lambda words=words: subprocess.run(words, check=True, capture_output=True)),
        )


def page(stage, file):
    for name, path, roles in (
        ("open csv, tied scores", file("csv", tied=True), {}),
        ("open jsonl", file("jsonl"), {}),
        ("open csv", file("csv"), {}),
        (
            "open csv, weights and groups",
            file("csv", extras=True),
            {"weight": "weight", "group": "group"},
        ),
    ):
        with stage.page("site/index.html") as tab:
            mark(tab, "python-ready")
            start = tab.evaluate("performance.now()")
            yield name, (open_file(tab, path, **roles) - start) / 1000
            if roles:
                yield from features(tab)


def features(tab):
    def until(action, selector, words):
        start = tab.evaluate(
            f"() => {{ const start = performance.now(); {action}; return start; }}"
        )
        return (shown(tab, selector, words) - start) / 1000

    def fill(name, value):
        box = f"document.querySelector('[data-setting={name}]')"
        return f"{box}.value = {value}; {box}.dispatchEvent(new Event('input'))"

    def unfold(name, *, opened="true"):
        return f"document.querySelector('details[data-panel~={name}]').open = {opened}"

    yield "price change", until(fill("fn_cost", 17), "[data-text=arithmetic]", "17 ×")
    yield "band", until(fill("review_cost", 0.3), "[data-text=band_finding]", "cheapest band")
    for name, key, words in (
        ("base-rate", "rates_shape", "At "),
        ("growth", "growth_now", "With "),
        ("calibration", "calibration_shape", "flag pays"),
        ("groups", "groups_shape", "The share"),
        ("uncertainty", "stability", "resamples"),
    ):
        yield f"{name} panel", until(unfold(name), f"[data-text={key}]", words)
        tab.evaluate(unfold(name, opened="false"))
    run = "document.querySelector('.cell [data-part=run]').click()"
    for name, code, selector, words in (
        ("cell: score", "cutline.score(cases, 0.5)", ".cell-output", "Counts"),
        ("cell: loop over cases", "'sum', sum(c.score for c in cases)", ".cell-output", "sum"),
        ("cell: own function", OWN, "[data-text=arithmetic]", "cost(…)"),
    ):
        tab.get_by_role("textbox", name="Python code").fill(code)
        yield name, until(run, selector, words)
    finding_shown(tab, "The cheapest")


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
    while ($(".cell [data-part=run]").disabled);
  }
}"""


def report(stage, words):
    """Print seconds at each size. The seed is not the one of the benchmark's main table."""
    table = {}
    for size in SIZES:

        def file(kind, size=size, **shape):
            path = stage.folder / f"{size}{''.join(shape)}.{kind}"
            return path if path.exists() else data.write(path, size, seed=77, **shape)

        for interface in (library, command, page):
            if not words or interface.__name__ in words:
                for name, taken in interface(stage, file):
                    table.setdefault(f"{interface.__name__.title()}: {name}", []).append(taken)
    print(
        "| Seconds for | "
        + " | ".join(f"{size:,} rows" for size in SIZES)
        + " |\n|---|--:|--:|--:|"
    )
    for name, times in table.items():
        print(f"| {name} | {' | '.join(f'{taken:.3f}' for taken in times)} |")
    if not words or "memory" in words:
        print(f"\n{endurance(stage)}")
