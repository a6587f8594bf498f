"""The best that spans of thresholds could do, alone or as the two edges of a band.

Where a span is a single cut, that best is exact.
"""

from bisect import bisect_left, bisect_right
from math import inf
from typing import TypeAlias

from cutline.model.problem import Problem

from .spans import Span

# Cost, reviews and flags, in the order that settles a choice, then the low and the high edge.
Option: TypeAlias = tuple[float, float, float, Span, Span]


def thresholds(problem: Problem, spans: list[Span], most: float = inf) -> list[Option]:
    """Each span that might meet the limits at a cost of no more than `most`."""
    up, down, prices = problem.positive_weight, problem.negative_weight, problem.settings
    miss, catch = up * prices.fn_cost, up * prices.flag_cost
    alarm = down * (prices.flag_cost + prices.fp_cost)
    return [
        (cost, 0, up * last.tp + down * last.fp, span, span)
        for span in spans
        for first, last in [span]
        if (cost := miss * first.amount + catch * last.tp + alarm * last.fp) <= most
        and up * first.fn <= problem.max_misses
        and (not problem.limits_flags or _may_flag(problem, span))
    ]


class Bands:
    """The bands that start in one of the `lows` and end in a later one of the `highs`.

    Reviewing from low to high is reviewing all that is under high, less all that is under low.
    So a band's cost is one part that depends on its low edge plus one that depends on its high
    edge, and so are its reviews and misses. There is no need to try every pair: each edge wants
    the cheapest partner that the limits leave it, and those are always a window of neighbours.
    """

    def __init__(self, problem: Problem, lows: list[Span], highs: list[Span]) -> None:
        up, down, prices = problem.positive_weight, problem.negative_weight, problem.settings
        review, right = prices.review_cost or 0, prices.reviewer_accuracy
        miss, catch = up * prices.fn_cost, up * prices.flag_cost
        alarm = down * (prices.flag_cost + prices.fp_cost)
        # What a review costs for a positive and for a negative, and what its slips cost.
        positive, negative = up * review, down * (review + (1 - right) * prices.fp_cost)
        slip = (1 - right) * miss
        if problem.limits_flags:
            highs = [span for span in highs if _may_flag(problem, span)]
        self.problem, self.lows, self.highs = problem, lows, highs
        self.low_cost = [
            miss * first.amount - (positive * last.fn + negative * last.tn + slip * last.amount)
            for first, last in lows
        ]
        self.high_cost = [
            (positive * first.fn + negative * first.tn + slip * first.amount)
            + (catch * last.tp + alarm * last.fp)
            for first, last in highs
        ]
        # Each of these rises along its list, so a limit on it is found by bisection.
        self.low_score = [first.score for first, _ in lows]
        self.high_score = [first.score for first, _ in highs]
        self.low_under = [up * last.fn + down * last.tn for _, last in lows]
        self.high_under = [up * first.fn + down * first.tn for first, _ in highs]
        self.low_misses = [right * up * first.fn for first, _ in lows]
        self.high_misses = [(1 - right) * up * first.fn for first, _ in highs]

    def for_each_high(self, slack: float, most: float = inf) -> list[Option]:
        """Each high edge with its best low edge, where they might cost no more than `most`."""
        reviews, misses = self.problem.max_reviews, self.problem.max_misses
        starts = [bisect_left(self.low_under, under - reviews) for under in self.high_under]
        stops = [bisect_left(self.low_score, score) for score in self.high_score]
        if misses < inf:
            within = [bisect_right(self.low_misses, misses - lost) for lost in self.high_misses]
            stops = list(map(min, stops, within))
        highs, lows = window_minima(self.low_cost, starts, stops, slack)
        return self._options(lows, highs, most)

    def for_each_low(self, slack: float, most: float = inf) -> list[Option]:
        """The same the other way. The highs are turned round, so a tie goes to the nearest."""
        reviews, misses, size = self.problem.max_reviews, self.problem.max_misses, len(self.highs)
        starts = [size - bisect_right(self.high_under, under + reviews) for under in self.low_under]
        stops = [size - bisect_right(self.high_score, score) for score in self.low_score]
        if misses < inf:
            within = [
                size - bisect_right(self.high_misses, misses - lost) for lost in self.low_misses
            ]
            starts = list(map(max, starts, within))
        lows, turned = window_minima(self.high_cost[::-1], starts, stops, slack)
        return self._options(lows, [size - 1 - high for high in turned], most)

    def _options(self, lows: list[int], highs: list[int], most: float) -> list[Option]:
        up, down = self.problem.positive_weight, self.problem.negative_weight
        low_cost, high_cost = self.low_cost, self.high_cost
        return [
            (
                cost if cost > 0 else 0,
                self.high_under[high] - self.low_under[low],
                up * (span := self.highs[high])[1].tp + down * span[1].fp,
                self.lows[low],
                span,
            )
            for low, high in zip(lows, highs, strict=True)
            if (cost := low_cost[low] + high_cost[high]) <= most
        ]


def window_minima(
    values: list[float], starts: list[int], stops: list[int], slack: float
) -> tuple[list[int], list[int]]:
    """The windows that are not empty, and in each the last place of its lowest value.

    >>> window_minima([5, 2, 7, 2, 9], starts=[0, 2, 1], stops=[3, 2, 5], slack=0)
    ([0, 2], [1, 3])
    """
    windows, places = [], []
    lowest: list[int] = []  # The places whose value is lower than every later value seen so far.
    seen = 0
    for window in sorted(range(len(stops)), key=stops.__getitem__):
        while seen < stops[window]:
            while lowest and values[lowest[-1]] >= values[seen] - slack:
                lowest.pop()
            lowest.append(seen)
            seen += 1
        if starts[window] < seen:
            windows.append(window)
            places.append(lowest[bisect_left(lowest, starts[window])])
    return windows, places


def _may_flag(problem: Problem, span: Span) -> bool:
    (first, last), up, down = span, problem.positive_weight, problem.negative_weight
    return problem.allows_flags(up * last.tp + down * last.fp, up * first.tp, down * last.fp)
