"""The benchmark.

python3 build.py bench [WORD ...]    Cutline beside its peers; only the rows that hold a WORD
python3 build.py bench --wide        every feature, through every interface, at two sizes
python3 build.py bench --chance      every statement about chance, against simulation
"""

import gzip
import os
import platform
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import chance
import data
import figures
import journeys
import lesson_start
import live_code
import wide
import workbooks
from stage import staged

# isort: split
from classes import synthetic_class  # In tests/browser, which `stage` puts on the path.

HERE = Path(__file__).parent
INSTALL = """async ([files, url, archives]) => {
  const bytes = async (name) => new Uint8Array(await (await fetch(url + name)).arrayBuffer());
  for (const name of archives) pyodide.unpackArchive(await bytes(name), "zip");
  pyodide.FS.writeFile("million.csv", await bytes("million.csv"));
  for (const [name, text] of Object.entries(files)) pyodide.FS.writeFile(name, text);
}"""


def duel(stage, call, *archives):
    """The rounds of one of the functions in `duels.py`, which runs in stock Pyodide."""
    files = {name: (HERE / name).read_text(encoding="utf-8") for name in ("data.py", "duels.py")}
    with stage.stock("pandas", "scikit-learn") as (page, _):
        page.evaluate(INSTALL, [files, stage.url, ["stock/cutline.zip", *archives]])
        code = f"import duels, json; json.dumps([list(map(float, each)) for each in duels.{call}])"
        return page.evaluate("(code) => JSON.parse(pyodide.runPython(code))", code)


def contests(stage, rounds):
    """Each row's name, its target ratio, its rounds, and the words for any further figures."""
    small = data.write(stage.folder / "thousand.csv", 1000)
    large = data.write(stage.folder / "million.csv", 1_000_000)
    handed_in = synthetic_class(stage.folder, 60)
    weight = len(gzip.compress((stage.folder / "site" / "index.html").read_bytes())) / 1000

    def journey(play, *arguments, **options):
        return lambda: [play(stage, *arguments, **options) for _ in range(rounds)]

    def flat(*, with_band):
        return lambda: duel(stage, f"flat({rounds}, with_band={with_band})")

    as_long = "{0:.1f} times as long as a plain loop"
    ready = partial(journey, journeys.start_up, "python-ready")
    task, error = (
        "longest task over 50 ms: {0:.0f} ms",
        "cost off by {0:.2%}; range holds {1:.1%} of the peer's choices",
    )
    return [
        (
            "Page open → can be dragged",
            10,
            journey(journeys.start_up, "explorer-ready"),
            f"{weight:.0f} KB gzipped",
        ),
        ("Page open → first computed view, hosted", 3, ready(), ""),
        ("The same, offline file", 3, ready(offline=True), ""),
        ("The same, hosted at 20 Mbit/s", 1.7, ready(slow=True), ""),
        ("Run → first matplotlib figure", 2, journey(figures.first), figures.ALSO),
        ("The same figure at 20 Mbit/s", 1.5, journey(figures.first, slow=True), figures.ALSO),
        ("Stop → Python answers", 3, journey(journeys.stop), ""),
        ("Drag → drawn, 1,000 cases", 1, journey(journeys.drag, small), task),
        ("Drag → drawn, 1,000,000 cases", 1, journey(journeys.drag, large), task),
        *(
            (f"{work}, {form}, {speed}", 1, journey(play, code, rate), also)
            for speed, rate in live_code.SPEEDS.items()
            for work, play, also in live_code.ROWS
            for form, code in live_code.FORMS.items()
        ),
        *((f"{work}, slowed 4×", 1, journey(play), "") for work, play in lesson_start.ROWS),
        (
            "Key in the cell → first curve, 2,000,000 scores",
            1,
            lambda: live_code.first_curves(
                stage, data.write(stage.folder / "two-million.csv", 2_000_000), rounds
            ),
            "exact after {0:.1f} s",
        ),
        (
            "Price change → optimum, 1,000,000 cases",
            1,
            lambda: duel(stage, f"price_change({rounds})"),
            "",
        ),
        (
            "Band under a review limit, 100,000 cases",
            1,
            lambda: duel(stage, f"band({rounds})"),
            "NumPy's grid takes {0:.1f} ms, and its band costs {1:.2%} more",
        ),
        ("Flat curve, 1,000,000 scores", 1 / 3, flat(with_band=False), as_long),
        ("Flat curve with a band", 1 / 3, flat(with_band=True), as_long),
        (
            "Page open → answer, 1,000,000-row CSV",
            5,
            journey(journeys.open_and_answer, large),
            "process {0:.0f} MB against {1:.0f}; Python {2:.0f} MB against {3:.0f}",
        ),
        (
            "The same CSV, both loaded",
            1,
            lambda: duel(stage, f"loaded_csv({rounds})"),
            "Python's bare calls take {0:,.0f} ms",
        ),
        (
            "A workbook of 200,000 rows, both loaded",
            4,
            lambda: duel(
                stage, f"loaded_workbook({min(rounds, 3)})", workbooks.archive(stage.folder)
            ),
            "",
        ),
        ("Bootstrap, 1,000 cases", 5, lambda: duel(stage, f"bootstrap({rounds}, 1000)"), error),
        ("Bootstrap, 100,000 cases", 5, lambda: duel(stage, "bootstrap(3, 100_000)"), error),
        ("Class overview, 60 files", 1, journey(journeys.class_overview, handed_in), ""),
    ]


def main():
    parser = ArgumentParser(usage=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--wide", action="store_true")
    parser.add_argument("--chance", action="store_true")
    options = parser.parse_args()
    if options.chance:
        return chance.report(options.words, rounds=200 * options.rounds)
    with TemporaryDirectory() as folder, staged(Path(folder)) as stage:
        machine = f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}"
        print(f"Chromium {stage.browser.version}, CPython {platform.python_version()}; {machine}\n")
        if options.wide:
            return wide.report(stage, options.words)
        print("| Work | Cutline | Peer | Ratio | Target | Also |\n|---|--:|--:|--:|--:|---|")
        for name, target, play, also in contests(stage, options.rounds):
            if options.words and not any(word.lower() in name.lower() for word in options.words):
                continue
            ours, peer, *more = map(median, zip(*play(), strict=True))
            verdict = f"{target:.2g}×{'' if peer / ours >= target else ', **missed**'}"
            times = (f"{time:,.{int(time < 100)}f} ms" for time in (ours, peer))
            cells = [name, *times, f"{peer / ours:.2f}×", verdict, also.format(*more)]
            print(f"| {' | '.join(cells)} |", flush=True)
        if not options.words or "offline" in map(str.lower, options.words):
            print(figures.offline_row(stage))


if __name__ == "__main__":
    main()
