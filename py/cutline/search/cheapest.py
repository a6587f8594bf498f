"""The one entry point of the search. It picks the method that suits the cost."""

from math import inf
from typing import NamedTuple

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from . import bands, branch_and_bound, exhaustive, running_sums
from .candidates import Candidate, Winner, finalists, winner


class Winners(NamedTuple):
    """Each is None if nothing of its kind meets the limits."""

    threshold: Winner | None
    policy: Winner | None  # A band, if bands were searched and one beats every threshold.


def cheapest(
    problem: Problem, *, with_bands: bool, most_edges: int = exhaustive.MOST_EDGES
) -> Job[Winners]:
    """The cheapest threshold, and the cheapest policy of any kind, that meet the limits.

    The answer is exact, but for one case: with a learner's own cost function, a band is chosen
    from no more than `most_edges` edges.

    >>> from cutline import GoldenSet, Settings
    >>> from cutline.jobs import finish
    >>> cases = GoldenSet([0.2, 0.4, 0.6, 0.9], [False, True, False, True])
    >>> problem = Problem(cases, Settings(fp_cost=3, fn_cost=5, review_cost=1))
    >>> found = finish(cheapest(problem, with_bands=True))
    >>> found.threshold.cuts, found.policy.cuts
    ((0.4, 0.4), (0.4, 0.9))
    """
    thresholds = policies = yield from _thresholds(problem)
    if with_bands:
        policies = finalists(thresholds + (yield from _bands(problem, thresholds, most_edges)))
    return Winners(winner(thresholds), winner(policies))


def _thresholds(problem: Problem) -> Job[list[Candidate]]:
    if problem.own_cost:
        return (yield from exhaustive.thresholds(problem))
    spans = yield from branch_and_bound.spans_for_threshold(problem)
    if problem.settings.accept_or_review:
        return (yield from running_sums.cheapest_to_accept(problem, spans))
    return (yield from running_sums.cheapest_threshold(problem, spans))


def _bands(problem: Problem, thresholds: list[Candidate], most_edges: int) -> Job[list[Candidate]]:
    if problem.own_cost:
        return (yield from exhaustive.bands(problem, most_edges))
    to_beat = thresholds[0].cost if thresholds else inf
    if len(thresholds) > 1:
        # Two thresholds already tie, with no reviews. A band that only draws would come third.
        to_beat *= 1 - 2 * NOISE
    spans, ceiling = yield from branch_and_bound.spans_for_band(problem, to_beat)
    if problem.limited:
        return (yield from bands.cheapest_within_limits(problem, spans))
    return (yield from running_sums.cheapest_band(problem, spans, ceiling))
