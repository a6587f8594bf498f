"""How the error bars narrow as the golden set grows."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.policy import Policy
from cutline.model.problem import Outcome, Problem
from cutline.model.settings import Settings
from cutline.text.formats import count, percent
from cutline.text.sentences import join
from cutline.uncertainty.design import Design, design_of
from cutline.uncertainty.ratios import ratio_intervals

from .scene import SMALLEST_SAMPLE, Scene, View, table

SIZES = (SMALLEST_SAMPLE, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000, 10_000)


def samples(whole: Design) -> Job[list[Design]]:
    """Ever longer starts of one seeded shuffle of the labelled cases, and then the whole set."""
    cases = whole.cases
    sizes = [size for size in SIZES if size < cases.observations and not whole.withheld]
    random, most = Random(0), max(sizes, default=0)
    rows: Sequence[int] = range(len(cases))
    copies = cases.weights
    if cases.sample_weights:  # A row whose sampling weight is 0 is no case.
        rows = list(compress(rows, cases.sample_weights))
        copies = copies and list(compress(copies, cases.sample_weights))
    order = random.choices(rows, copies, k=most) if copies else random.sample(rows, most)
    parts = []
    for size in sizes:
        parts.append((yield from design_of(_one_case_each(cases, order[:size]))))
        yield len(parts) / len(sizes)
    return [*parts, whole]


def moving(scene: Scene, now: Outcome) -> View:
    steps, rows = [], []
    pair, places = scene.say.pair, scene.say.pair_places
    tops = dict.fromkeys(pair, 0.0)
    for sample in scene.samples:
        size = count(sample.cases.observations)
        bars = _bars(scene, sample, now.policy)
        spoken = {pair[name].lower(): _spoken(bar, places) for name, bar in bars.items()}
        both = " and ".join(f"{title} is {figures}" for title, figures in spoken.items())
        said = f"With {size} {scene.words.cases}, {both}."
        marks = {
            name: bar and [round(share, 2 + places) for share in bar] for name, bar in bars.items()
        }
        tops = {name: max([top, *(marks[name] or ())]) for name, top in tops.items()}
        steps.append({"size": size, "said": join(said, sample.withheld), **marks})
        rows.append([size, *spoken.values()])
    head = ["Sample size", *(f"{title} (95% interval)" for title in pair.values())]
    # An error rate is small, and would not show on a scale that runs to 100%.
    charts = [
        {"name": name, "title": title, "top": (tops[name] or 1) if name == "error_rate" else 1}
        for name, title in pair.items()
    ]
    return {
        "growth": steps,
        "growth_charts": charts,
        "growth_table": table(head, rows),
        "growth_now": steps[0]["said"],
    }


def _one_case_each(cases: GoldenSet, rows: list[int]) -> GoldenSet:
    return GoldenSet(
        [cases.scores[row] for row in rows],
        [cases.truths[row] for row in rows],
        sample_weights=cases.sample_weights and [cases.sample_weights[row] for row in rows],
        ids=[cases.ids[row] for row in rows] if cases.ids and cases.distinct_ids else None,
        reverse=cases.direction.reverse,
    )


def _bars(scene: Scene, sample: Design, policy: Policy) -> dict[str, list[float] | None]:
    """Each ratio with the ends of its interval, if it has one. None where it is undefined."""
    problem = Problem(sample.cases, Settings(accept_or_review=scene.words.accepts))
    counts, ends = (
        problem.counts(*problem.cuts(policy)),
        ratio_intervals(sample, problem, policy).ends,
    )
    values = {name: getattr(counts, name) for name in scene.say.pair}
    return {
        name: None if value is None else [value, *ends.get(name, ())]
        for name, value in values.items()
    }


def _spoken(bar: list[float] | None, places: int) -> str:
    if not bar:
        return percent(None)
    value, *ends = (percent(share, places) for share in bar)
    return f"{value} ({' to '.join(ends) or 'no interval'})"
