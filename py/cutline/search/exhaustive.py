"""The exhaustive search: try every policy, and keep the cheapest."""

from collections.abc import Iterable
from itertools import combinations, islice, takewhile
from math import inf

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from .branch_and_bound import Choice, work

MOST_EDGES = 500
SLICE = 250


def cheapest_threshold(problem: Problem) -> Job[tuple[Choice, tuple[float, float]] | None]:
    """The cheapest threshold that meets the limits, and the ends of its good range."""
    scores = yield from problem.cases.every_threshold()
    costs = yield from _costs(problem, zip(scores, scores, strict=True), len(scores))
    lowest = min(costs)
    if lowest == inf:
        return None
    level = [k for k, cost in enumerate(costs) if cost <= lowest + NOISE * abs(lowest)]
    best = level[-1]
    ceiling = lowest + abs(lowest) * (problem.settings.tolerance + NOISE)
    below, above = (
        sum(1 for _ in takewhile(ceiling.__ge__, side)) for side in (costs[best::-1], costs[best:])
    )
    choice = Choice(scores[best], scores[best], tied=len(level) > 1)
    return choice, (scores[best - below + 1], scores[best + above - 1])


def cheapest_band(
    problem: Problem, rival: Choice | None, most_edges: int = MOST_EDGES
) -> Job[Choice | None]:
    """The cheapest band on a sample of edges, unless `rival`, the best threshold, beats it."""
    scores = [*problem.cases.sample(most_edges), inf]
    pairs = list(combinations(scores, 2)) + ([rival[:2]] if rival else [])
    costs = yield from _costs(problem, pairs, len(pairs))
    lowest = min(costs)
    if lowest == inf:
        return None
    bar = lowest + NOISE * abs(lowest)
    level = {
        pair: problem.counts(*pair) for pair, cost in zip(pairs, costs, strict=True) if cost <= bar
    }
    best = min(reversed(level), key=lambda pair: work(level[pair].abstained, level[pair].flagged))
    return Choice(*best, tied=len(level) > 1 or bool(rival and rival.tied and best == rival[:2]))


def _costs(problem: Problem, pairs: Iterable[tuple[float, float]], size: int) -> Job[list[float]]:
    """The cost at each pair of cuts, or infinity where the limits rule it out."""
    costs: list[float] = []
    left, limited = iter(pairs), bool(problem.settings.limits)
    while batch := [problem.counts(*pair) for pair in islice(left, SLICE)]:
        costs += [inf if limited and not problem.allows(c) else problem.cost(c) for c in batch]
        yield len(costs) / size
    return costs
