"""The exhaustive search: try every policy, and keep the cheapest.

This is the definition of the answer. It assumes nothing about the cost, so it is the search for a
learner's own function. The faster methods beside it give the same answer for the built-in prices.
"""

from collections.abc import Iterable
from itertools import combinations, islice
from math import comb, inf

from cutline.jobs import Job
from cutline.model.problem import Problem

from .candidates import Candidate, finalists

MOST_EDGES = 500  # Bands are pairs, so this many edges already make 125,250 of them.
SLICE = 250


def try_each(problem: Problem, policies: Iterable[tuple[float, float]]) -> list[Candidate]:
    """Count and price each policy, and keep the cheapest that meets the limits.

    >>> from cutline import GoldenSet, Settings
    >>> cases = GoldenSet([0.2, 0.4, 0.6, 0.9], [False, True, False, True])
    >>> problem = Problem(cases, Settings(fp_cost=1, fn_cost=5))
    >>> try_each(problem, [(cut, cut) for cut in (0.2, 0.4, 0.6, 0.9, inf)])
    [Candidate(cost=1, reviews=0, review_from=0.4, flag_from=0.4)]
    """
    allowed = []
    for review_from, flag_from in policies:
        counts = problem.counts(review_from, flag_from)
        if problem.allows(counts):
            cost = problem.cost(counts)
            allowed.append(Candidate(cost, counts.abstained, review_from, flag_from))
    return finalists(allowed)


def thresholds(problem: Problem) -> Job[list[Candidate]]:
    """The finalists among every distinct score, and "flag nothing"."""
    cuts = yield from problem.cases.every_threshold()
    return (yield from try_in_slices(problem, zip(cuts, cuts, strict=True), len(cuts)))


def bands(problem: Problem, most_edges: int) -> Job[list[Candidate]]:
    """The finalists among every pair of edges. Past `most_edges`, the edges are a sample."""
    edges = [*problem.cases.sample(most_edges), inf]
    return (yield from try_in_slices(problem, combinations(edges, 2), comb(len(edges), 2)))


def try_in_slices(
    problem: Problem, policies: Iterable[tuple[float, float]], total: int
) -> Job[list[Candidate]]:
    """`try_each`, with pauses. `total` is the number of policies."""
    final: list[Candidate] = []
    left = iter(policies)
    for done in range(0, total, SLICE):
        final = finalists(final + try_each(problem, islice(left, SLICE)))
        yield done / total
    return final
