"""Every feature, through the library, the command, the page and its cell, at two sizes.

Each interface is a generator of (the work's name, its `Wait`). The page's are in `wide_page.py`.
"""

import subprocess
import sys
from functools import partial
from time import perf_counter

import data
import wide_page
from wide_page import Wait

import cutline

SIZES = (1000, 2_000_000)
PRICES = {"fp_cost": 3, "fn_cost": 17}
LIMITED = PRICES | {
    "review_cost": 1,
    "per_week": 7000,
    "max_reviews_per_day": 90,
    "min_recall": 0.6,
}


def timed(work, *arguments, **options):
    start = perf_counter()
    result = work(*arguments, **options)
    return Wait(perf_counter() - start), result


def library(_, file):
    yield "read JSON Lines", timed(cutline.read, file("jsonl"))[0]
    wait, cases = timed(cutline.read, file("csv"))
    yield "read CSV", wait
    wait, full = timed(cutline.read, file("csv", extras=True), **wide_page.ROLES)
    yield "read CSV with weights, groups and two models", wait
    answer = cutline.analyze(cases, **PRICES)
    for name, work in {
        "band with limits": lambda: cutline.analyze(cases, **LIMITED),
        "own cost, exact": lambda: cutline.analyze(cases, lambda fp, fn: 3 * fp + 17 * fn**1.05),
        "promise": lambda: cutline.analyze(cases, promise_precision=0.3),
        "comparison": lambda: cutline.compare(full, full.versus, **PRICES),
        "apply": lambda: cutline.apply(answer, cases.scores),
    }.items():
        yield name, timed(work)[0]


def command(stage, file):
    record, prices = stage.folder / "record.json", ["--fp-cost=3", "--fn-cost=17"]
    columns = ["--score=score", "--label=label", "--versus=rival"]
    run = partial(subprocess.run, capture_output=True, check=True)
    for name, words in {
        "analyze, with a record": ["analyze", file("csv"), *prices, "--record", record],
        "check": ["check", record, file("csv")],
        "promise": ["analyze", file("csv"), "--promise-precision=0.3"],
        "comparison": ["analyze", file("csv", extras=True), *prices, *columns],
        "apply": ["apply", record, file("csv")],
    }.items():
        yield name, timed(run, [sys.executable, "-m", "cutline_site", *words])[0]


def report(stage, words):
    """Print seconds at each size. The seed is not the one of the benchmark's main table."""
    table = {}
    for size in SIZES:

        def file(kind, size=size, **shape):
            path = stage.folder / f"{size}{''.join(shape)}.{kind}"
            return path if path.exists() else data.write(path, size, seed=77, **shape)

        for interface in (library, command, wide_page.page):
            if not words or interface.__name__ in words:
                for name, wait in interface(stage, file):
                    table.setdefault(f"{interface.__name__.title()}: {name}", []).append(wait)
    sizes = " | ".join(f"{size:,} rows" for size in SIZES)
    print(f"| Seconds for | {sizes} | Longest step | Progress bar |\n|---|--:|--:|--:|---|")
    for name, waits in table.items():
        times, large = " | ".join(f"{wait.seconds:.3f}" for wait in waits), waits[-1]
        watched = f"{large.step:.2f} | {'yes' if large.bar else 'no'}" if large.step else " | "
        print(f"| {name} | {times} | {watched} |")
    if not words or "overview" in words:
        print(f"\n{wide_page.overview(stage)}")
    if "memory" in words:
        print(f"\n{wide_page.endurance(stage)}")
