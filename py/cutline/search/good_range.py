"""The good range: the unbroken run of thresholds, around the cheapest, that cost little more."""

from math import inf

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from .bounds import Bounds
from .spans import Span, everything, split, walk

DOWN, UP = -1, 1


def good_range(problem: Problem, best: float) -> Job[tuple[float, float]]:
    """The lowest and the highest good threshold. `best` is the cheapest one.

    It goes outwards from the cheapest until it meets a bad threshold. At the built-in prices, it
    steps over a whole span if even the worst that the span could do is good.
    """
    cases, bounds = problem.cases, Bounds(problem)
    lowest = problem.cost(problem.counts(best, best))
    ceiling = lowest + abs(lowest) * (problem.settings.tolerance + NOISE)

    def is_good(threshold: float) -> bool:
        counts = problem.counts(threshold, threshold)
        return problem.allows(counts) and problem.cost(counts) <= ceiling

    def all_good(span: Span) -> bool:
        # With its ends swapped, a bound takes each count from the end that is harder on it.
        return not problem.own_cost and bounds.threshold(span.end, span.first) <= ceiling

    def first_bad(direction: int) -> Job[float | None]:
        stack = everything(cases)[::-direction]  # The next span to look at is the last.
        while stack:
            span = stack.pop()
            behind = span.first.score >= best if direction == DOWN else span.end.score <= best
            if behind or all_good(span):
                continue
            if (parts := split(cases, [span])) != [span]:
                stack += parts[::-direction]
                continue
            for score, *_ in walk(cases, span)[::direction]:
                ahead = score < best if direction == DOWN else score > best
                if ahead and not is_good(score):
                    return score
            yield 1
        return None

    below, above = (yield from first_bad(DOWN)), (yield from first_bad(UP))
    return (
        cases.score_over(-inf if below is None else below),
        inf if above is None else cases.score_under(above),
    )
