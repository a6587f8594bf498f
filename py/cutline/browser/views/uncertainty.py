"""How sure the answer is: intervals, the bootstrap, and a recall that holds on new data."""

from collections.abc import Mapping

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.counts import RATIOS
from cutline.model.problem import Outcome, Problem
from cutline.model.settings import Settings
from cutline.text.formats import amount, count, percent, rate
from cutline.text.stability import honest_cost, spread
from cutline.uncertainty.bootstrap import Range, ratio_intervals, resampling
from cutline.uncertainty.intervals import wilson
from cutline.uncertainty.promise import guaranteed_threshold

from .marks import Answer, Cost
from .scene import Scene, View, drawn, table

TARGETS = (0.9, 0.95, 0.99)


def fixed(scene: Scene) -> View:
    cases = scene.analysis.cases
    if cases.distinct_ids is not None:
        return {
            "assumption": f"The {count(len(cases))} rows share {count(cases.distinct_ids)} IDs, so"
            " the bootstrap resamples whole IDs and gives the intervals. It assumes that the IDs"
            " are independent and come from the same population as new ones.",
            "guarantee": "No recall is promised: rows that share an ID are not independent.",
            "guarantee_table": table([], []),
        }
    rows = []
    for target in sorted({*TARGETS, scene.analysis.settings.min_recall or TARGETS[0]}):
        try:
            at = scene.at(guaranteed_threshold(cases, target))
        except CutlineError as refusal:
            rows.append([rate(target), str(refusal)])
        else:
            here = (scene.name(at.threshold), percent(at.counts.recall), amount(at.cost))
            rows.append([rate(target), *here])
    return {
        "assumption": "All of this assumes independent cases from the same population as new ones.",
        "guarantee": "These thresholds keep their recall on new cases, with 95% confidence.",
        "guarantee_table": Cost(
            table(["Promised recall", "Threshold", "Recall here", "Cost"], rows)
        ),
    }


def moving(scene: Scene, now: Outcome) -> View:
    if scene.analysis.cases.distinct_ids is not None:
        return {}  # These intervals take a bootstrap: see `id_intervals`.
    return _intervals_table(now, _wilson(scene, now), "95% interval (Wilson)")


def id_intervals(scene: Scene, now: Outcome) -> Job[View]:
    """The intervals for a set in which IDs repeat.

    Each is at least as wide as Wilson's, since resamples of no mistakes all agree on none.
    """
    try:
        resampled = yield from ratio_intervals(scene.analysis, now.policy)
    except CutlineError:
        return {"intervals_table": table([], [])}  # `stability` says why.
    intervals = {}
    for name, ends in _wilson(scene, now).items():
        both = (*ends, *(resampled[name] or ()))
        intervals[name] = min(both), max(both)
    return _intervals_table(now, intervals, "95% interval (bootstrap)")


def _wilson(scene: Scene, now: Outcome) -> dict[str, Range]:
    seen = Problem(scene.analysis.cases, Settings()).counts(*now.policy.cuts)
    low, high = map(scene.problem.at_base_rate, wilson(seen.tp, seen.tp + seen.fp))
    return {
        "precision": (low, high),
        "recall": wilson(seen.tp, seen.tp + seen.fn),
        "false_positive_rate": wilson(seen.fp, seen.fp + seen.tn),
    }


def stability(scene: Scene) -> Job[View]:
    """The bootstrap's findings, and its ribbon for the cost curve."""
    stops = scene.axis.stops
    try:
        found = yield from resampling(scene.analysis, ribbon=stops)
    except CutlineError as refusal:
        if refusal.field:
            raise
        return {"stability": str(refusal), "honest_cost": "", "ribbon": None}
    return {
        "stability": Answer(spread(found, scene.words)),
        "honest_cost": Answer(honest_cost(found, scene.words)),
        "ribbon": Cost([list(map(drawn, ends)) for ends in found.ribbon]),
    }


def _intervals_table(now: Outcome, intervals: Mapping[str, Range], method: str) -> View:
    rows = []
    for name, label in RATIOS.items():
        value, ends = getattr(now.counts, name), intervals[name]
        span = " to ".join(map(percent, ends)) if value is not None else ""
        rows.append([label, percent(value), span])
    return {"intervals_table": table(["Ratio", "Here", method], rows)}
