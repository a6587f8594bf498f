"""How sure the answer is: intervals, the bootstrap, and a recall that holds on new data."""

from collections.abc import Mapping

from ..bootstrap import Range, Stability, ratio_intervals, resampling
from ..counts import wilson
from ..errors import CutlineError
from ..guarantee import guaranteed_threshold
from ..jobs import Job
from ..numbers import amount, count, percent, rate
from ..problem import Outcome, Problem
from ..sentences import join
from ..settings import Settings
from ..words import Words
from .scene import Scene, View, drawn, table

TARGETS = (0.9, 0.95, 0.99)
NAMES = {"precision": "Precision", "recall": "Recall", "false_positive_rate": "False-positive rate"}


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
        "guarantee_table": table(["Promised recall", "Threshold", "Recall here", "Cost"], rows),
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
        "stability": spread(found, scene.words),
        "honest_cost": honest_cost(found, scene.words),
        "ribbon": [list(map(drawn, ends)) for ends in found.ribbon],
    }


def spread(found: Stability, words: Words) -> str:
    """Where the resamples' choices fell."""

    def between(ends: tuple[float | None, float | None]) -> str:
        low, high = ends
        if low is None:
            return "above every score"
        if high is None:
            return f"at {words.cut(low)} or above"
        return (
            f"at {words.cut(low)}"
            if low == high
            else f"between {words.cut(low)} and {words.cut(high)}"
        )

    parts = []
    if found.threshold:
        parts.append(f"the cheapest threshold lies {between(found.threshold)}")
    if found.review_from and found.flag_from:
        reviews, flags = between(found.review_from), between(found.flag_from)
        parts.append(f"with a band, reviews start {reviews}, and flags {flags}")
    return join(
        f"In the middle 95% of {count(found.resamples)} resamples, {'; '.join(parts)}.",
        "That is a stability range, not a confidence interval.",
        f"In {percent(found.unmet, 0)} of resamples, no policy met the limits."
        if found.unmet
        else "",
    )


def honest_cost(found: Stability, words: Words) -> str:
    """The out-of-bag cost, beside the one that was measured on the data that chose it."""
    broken = f"The choice broke a limit on unseen cases {percent(found.broken, 0)} of the time."
    return join(
        f"Expect a cost of about {words.cost(found.rough_cost)} on as many new"
        f" {words.cases}. That is the mean on cases that each resample left out. The"
        f" {amount(found.same_data_cost)} seen here comes from the cases that made the choice.",
        broken if found.broken else "",
    )


def _intervals_table(now: Outcome, intervals: Mapping[str, Range], method: str) -> View:
    rows = []
    for name, label in NAMES.items():
        value, ends = getattr(now.counts, name), intervals[name]
        span = " to ".join(map(percent, ends)) if value is not None else ""
        rows.append([label, percent(value), span])
    return {"intervals_table": table(["Ratio", "Here", method], rows)}
