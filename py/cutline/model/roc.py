"""The ROC curve: recall against the false-positive rate, with one point for each threshold.

Each rate is a share of one class, so neither prices nor the base rate can move the curve.
"""

from bisect import bisect_left, bisect_right
from math import inf
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job

from .piles import Pile, Piles

STEPS = 125  # The outline strays from the true curve by at most one part in so many.
SLICE = 4000  # Cases between two pauses.


class Point(NamedTuple):
    false_positive_rate: float
    recall: float


def point(cases: Piles, cut: float) -> Point:
    """Where one cut through the piles stands."""
    recall, alarms = ((pile.total - pile.below(cut)) / pile.total for pile in cases.both)
    return Point(alarms, recall)


def outline(cases: Piles) -> list[Point]:
    """Enough points to draw the curve, from flagging nothing to flagging everything.

    There is a cut on each side of every chosen score, so a tie is one straight line.

    >>> from cutline import GoldenSet
    >>> [tuple(each) for each in outline(GoldenSet([1, 2, 2, 3], [False, True, False, True]))]
    [(0.0, 0.0), (0.0, 0.5), (0.5, 1.0), (1.0, 1.0)]
    """
    scores = {pile.quantile(step / STEPS) for pile in cases.both for step in range(STEPS + 1)}
    cuts = {-inf, *scores, *map(cases.score_over, scores), inf}
    return sorted({point(cases, cut) for cut in cuts})


def area(cases: Piles) -> Job[float]:
    """The exact area under the curve, which is the Mann–Whitney statistic.

    It is the share of all pairs of a positive and a negative in which the positive is nearer to a
    flag. A tie counts as half.

    >>> from cutline import GoldenSet
    >>> from cutline.jobs import finish
    >>> finish(area(GoldenSet([1, 2, 2, 3], [False, True, False, True])))
    0.875
    """
    positives, negatives = cases.both
    if not positives.total or not negatives.total:
        raise CutlineError("An ROC curve needs both positives and negatives.")
    if len(positives.scores) <= len(negatives.scores):  # Go through the smaller class.
        return (yield from _share_of_pairs_won(positives, negatives))
    return 1 - (yield from _share_of_pairs_won(negatives, positives))


def _share_of_pairs_won(pile: Pile, other: Pile) -> Job[float]:
    won = 0.0
    for start in range(0, len(pile.scores), SLICE):
        scores = pile.scores[start : start + SLICE]
        # Only these of the other class lie among the slice's scores, so each bisection is short.
        first, end = bisect_left(other.scores, scores[0]), bisect_right(other.scores, scores[-1])
        for place, score in enumerate(scores, start):
            first = past_ties = bisect_left(other.scores, score, first, end)
            if first < end and other.scores[first] == score:
                past_ties = bisect_right(other.scores, score, first, end)
            beaten = (other.weights[first] + other.weights[past_ties]) / 2
            won += (pile.weights[place + 1] - pile.weights[place]) * (beaten / other.total)
        yield start / len(pile.scores)
    return min(1, won / pile.total)
