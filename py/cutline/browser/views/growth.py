"""How the error bars narrow as the golden set grows."""

from random import Random

from cutline.model.counts import Counts
from cutline.model.golden import GoldenSet
from cutline.model.problem import Outcome, Problem
from cutline.model.settings import Settings
from cutline.text.formats import count, percent
from cutline.uncertainty.intervals import wilson

from .scene import Scene, View, table

SIZES = (50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000, 10_000)


def samples(cases: GoldenSet) -> list[GoldenSet]:
    """Ever longer starts of one seeded shuffle, and then the whole set."""
    sizes = [size for size in SIZES if size < cases.total]
    random, rows, most = Random(0), range(len(cases)), max(sizes, default=0)
    order = (
        random.choices(rows, cases.weights, k=most) if cases.weights else random.sample(rows, most)
    )
    picked = [cases[row][:2] for row in order]
    return [*(GoldenSet.of(picked[:size]) for size in sizes), cases]


def moving(scene: Scene, now: Outcome) -> View:
    steps, rows = [], []
    for sample in scene.samples:
        size = count(sample.total)
        bars = _bars(Problem(sample, Settings()).counts(*now.policy.cuts))
        precision, recall = (_spoken(bars[name]) for name in ("precision", "recall"))
        said = f"With {size} {scene.words.cases}, precision is {precision} and recall is {recall}."
        marks = {name: bar and [round(share, 2) for share in bar] for name, bar in bars.items()}
        steps.append({"size": size, "said": said, **marks})
        rows.append([size, precision, recall])
    head = ["Sample size", "Precision (95% interval)", "Recall (95% interval)"]
    return {"growth": steps, "growth_table": table(head, rows), "growth_now": steps[0]["said"]}


def _bars(counts: Counts) -> dict[str, list[float] | None]:
    """Each ratio with the ends of its Wilson interval, or None where it is undefined."""
    trials = {"precision": counts.tp + counts.fp, "recall": counts.tp + counts.fn}
    return {
        name: [counts.tp / n, *wilson(counts.tp, n)] if n else None for name, n in trials.items()
    }


def _spoken(bar: list[float] | None) -> str:
    if not bar:
        return percent(None)
    value, low, high = (percent(share, 0) for share in bar)
    return f"{value} ({low} to {high})"
