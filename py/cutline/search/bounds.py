"""Bounds: the best that a run of thresholds could do, worked out from its two ends alone.

As a threshold rises, more cases pass and fewer are flagged. So no threshold in a run has fewer
misses than the first, or fewer flags than the last. Each bound takes every count from whichever
end is kinder to it. Given the same cut as both ends, a bound is that cut's exact value.
"""

from dataclasses import dataclass
from math import inf

from cutline.model.problem import Problem

from .spans import Cut


@dataclass(slots=True, eq=False)
class Edge:
    """One edge of a band, and its share of the band's totals. `bands.py` explains the shares."""

    score: float
    cost: float
    under: float  # The cases under it. A band's reviews are the difference between its edges.
    misses: float  # A low edge holds the model's. A high edge holds the reviewers'.
    spare_alarms: float  # Passed negatives add to a low edge's. Flagged ones take from a high's.


class Bounds:
    """The bounds for one problem. A cut's counts are the set's own, before any base rate."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.price = problem.unit_costs
        self.limited = problem.limited
        self.accuracy = problem.settings.reviewer_accuracy
        # What a positive and a negative count for, at the base rate.
        self.positive_weight = problem.positive_weight
        self.negative_weight = problem.negative_weight
        self.positives = problem.cases.positives.total
        self.negatives = problem.cases.negatives.total
        self.reviews_the_rest = problem.settings.accept_or_review

    def threshold(self, first: Cut, last: Cut) -> float:
        """The least that these thresholds could cost, or infinity if all must break a limit.

        >>> from cutline import GoldenSet, Settings
        >>> cases = GoldenSet([1, 2, 3, 4], [True, False, True, False])
        >>> bounds = Bounds(Problem(cases, Settings(fp_cost=1, fn_cost=5)))
        >>> at_2, at_4 = Cut(2, fn=1, tn=0, amount=1), Cut(4, fn=2, tn=1, amount=2)
        >>> bounds.threshold(at_2, at_2), bounds.threshold(at_4, at_4), bounds.threshold(at_2, at_4)
        (7, 11, 6)
        """
        if self.limited and not self.may_allow(first, last):
            return inf
        price = self.price
        return (
            (
                self.reviewing_all_under(first)
                if self.reviews_the_rest
                else price.miss * first.amount
            )
            + price.catch * (self.positives - last.fn)
            + price.false_alarm * (self.negatives - last.tn)
        )

    def low_edge(self, first: Cut, last: Cut) -> Edge:
        """The most hopeful shares of a low edge among these thresholds."""
        cost = self.price.miss * first.amount - self.reviewing_all_under(last)
        misses = self.accuracy * self.positive_weight * first.fn
        spare_alarms = self.problem.spare_alarms(fp=0, tn=self.negative_weight * last.tn)
        return Edge(first.score, cost, self.under(last), misses, spare_alarms)

    def high_edge(self, first: Cut, last: Cut) -> Edge:
        """The same for a high edge. Its cost is infinity if its flags must break a limit."""
        price = self.price
        tp, fp = self.positives - last.fn, self.negatives - last.tn
        cost = self.reviewing_all_under(first) + price.catch * tp + price.false_alarm * fp
        if self.problem.limits_flags and not self._may_flag(first, last):
            cost = inf
        misses = (1 - self.accuracy) * self.positive_weight * first.fn
        spare_alarms = self.problem.spare_alarms(fp=self.negative_weight * fp, tn=0)
        return Edge(first.score, cost, self.under(first), misses, spare_alarms)

    def may_allow(self, first: Cut, last: Cut) -> bool:
        """Whether one of these thresholds might meet the limits."""
        if self.positive_weight * first.fn > self.problem.max_misses:
            return False
        if self.reviews_the_rest and self.under(first) > self.problem.max_reviews:
            return False
        least_fp = self.negative_weight * (self.negatives - last.tn)
        if self.problem.spare_alarms(least_fp, self.negative_weight * last.tn) < 0:
            return False
        return not self.problem.limits_flags or self._may_flag(first, last)

    def must_allow(self, first: Cut, last: Cut) -> bool:
        """Whether all of them meet the limits. Swapping the ends gives the worst case."""
        return self.may_allow(last, first)

    def _may_flag(self, first: Cut, last: Cut) -> bool:
        least_fp = self.negative_weight * (self.negatives - last.tn)
        least_flags = self.positive_weight * (self.positives - last.fn) + least_fp
        most_tp = self.positive_weight * (self.positives - first.fn)
        return self.problem.allows_flags(least_flags, most_tp, least_fp)

    def under(self, cut: Cut) -> float:
        """How many cases lie under a threshold."""
        return self.positive_weight * cut.fn + self.negative_weight * cut.tn

    def reviewing_all_under(self, cut: Cut) -> float:
        """What it would cost to send every case under a threshold to a person."""
        price = self.price
        return (
            price.reviewed_positive * cut.fn
            + price.reviewed_negative * cut.tn
            + price.reviewer_miss * cut.amount
        )
