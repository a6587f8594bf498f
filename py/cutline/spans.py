"""Runs of neighbouring thresholds, which a search can judge without trying each one.

As a threshold rises, more cases pass and fewer are flagged. So no threshold in a run pays
less for misses than the first one, or less for flags than the last. The two ends alone give
the best that the whole run could do.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import TypeAlias

from .problem import Problem

PARTS = 3  # A span is split at up to this many scores of each class.


class Cut:
    """A place between two scores, and what each way of treating its two sides would cost.

    The policy that reviews from cut `a` and flags from cut `b` costs
    `a.passing + (b.reviewing - a.reviewing) + b.flagging`. For a threshold, `a` is `b`.
    """

    __slots__ = ("flagging", "fn", "fp", "passing", "reviewing", "score", "tp", "under")

    score: float  # The lowest score above the cut.
    under: float  # The number of cases under it.
    tp: float
    fp: float
    fn: float
    passing: float  # The cost of passing every case under it.
    reviewing: float  # The cost of reviewing every case under it.
    flagging: float  # The cost of flagging every case above it.


Span: TypeAlias = tuple[Cut, Cut]  # Every cut from the first up to the last. They may be the same.


def cuts(problem: Problem, scores: Iterable[float]) -> list[Cut]:
    """The cut just under each score."""
    positives, positive_weights, amounts = problem.cases.positives
    negatives, negative_weights, _ = problem.cases.negatives
    up, down, prices = problem.positive_weight, problem.negative_weight, problem.settings
    slips = 1 - prices.reviewer_accuracy
    made = []
    for score in scores:
        rank = bisect_left(positives, score)
        tn = down * negative_weights[bisect_left(negatives, score)]
        cut = Cut()
        cut.score = score
        cut.fn = fn = up * positive_weights[rank]
        cut.tp = tp = problem.positives - fn
        cut.fp = fp = problem.negatives - tn
        cut.under = under = fn + tn
        cut.passing = passing = prices.fn_cost * up * amounts[rank]
        cut.reviewing = (prices.review_cost or 0) * under + slips * (passing + prices.fp_cost * tn)
        cut.flagging = prices.flag_cost * (tp + fp) + prices.fp_cost * fp
        made.append(cut)
    return made


def whole(problem: Problem) -> list[Span]:
    """Every threshold as one span, then "flag nothing"."""
    everything, nothing = cuts(problem, (problem.cases.score_from(-inf), inf))
    return [(everything, nothing), (nothing, nothing)]


def split(problem: Problem, span: Span) -> list[Span]:
    """Shorter spans that hold the same cuts, but for the last, which starts the next span."""
    first, last = span
    inside = problem.cases.between(first.score, last.score, PARTS) if first is not last else []
    return list(pairwise([first, *cuts(problem, inside), last])) if inside else [(first, first)]
