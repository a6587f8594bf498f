"""What was counted, as against what is expected once the cases are reweighted."""

from itertools import repeat

from cutline.model.counts import Counts
from cutline.model.golden import GoldenSet
from cutline.model.problem import Problem
from cutline.model.settings import Settings
from cutline.search.analysis import Analysis


def observed(analysis: Analysis) -> Counts:
    """What the policy in use did to the labelled cases, with no base rate or sampling weights."""
    cases = analysis.cases
    if cases.sample_weights is not None:
        rows = zip(cases.weights or repeat(1), cases.sample_weights, strict=False)
        weights = [weight if sampled else 0 for weight, sampled in rows]
        cases = GoldenSet(
            cases.scores, cases.truths, weights=weights, reverse=cases.direction.reverse
        )
    return Problem(cases, Settings()).split(*analysis.problem.cuts(analysis.settings.policy))


def reweighted_by(analysis: Analysis) -> list[str]:
    """What makes the analysis's counts differ from those observed."""
    used = {
        "sample_weight": analysis.cases.sample_weights,
        "base_rate": analysis.settings.base_rate,
    }
    return [name for name, value in used.items() if value is not None]
