"""Runs of neighbouring thresholds, which a search can judge without trying each one.

As a threshold rises, more cases pass and fewer are flagged. So no threshold in a run has fewer
misses than the first one, or fewer flags than the last. The two ends alone give the best that
the whole run could do. None of this depends on prices, so a set remembers how it was split.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf
from typing import TypeAlias

from cutline.model.piles import Piles, evenly

PARTS = 4  # A span is split at up to this many scores of each class.
MOST_KEPT = 20_000


class Cut:
    """The counts at one threshold, which is `score`. `amount` is what its misses have at stake."""

    __slots__ = ("amount", "fn", "fp", "negative_rank", "positive_rank", "score", "tn", "tp")

    def __init__(self, cases: Piles, score: float, within: "Span | None" = None) -> None:
        (positives, weights, amounts), (negatives, negative_weights, _) = cases.both
        if within:  # Only a short stretch of each pile needs searching.
            first, last = within
            missed = bisect_left(positives, score, first.positive_rank, last.positive_rank)
            cleared = bisect_left(negatives, score, first.negative_rank, last.negative_rank)
        else:
            missed, cleared = bisect_left(positives, score), bisect_left(negatives, score)
        self.score = score
        self.positive_rank: int = missed
        self.negative_rank: int = cleared
        self.amount = amounts[missed]
        self.fn = fn = weights[missed]
        self.tn = tn = negative_weights[cleared]
        self.tp = weights[-1] - fn
        self.fp = negative_weights[-1] - tn


Span: TypeAlias = tuple[Cut, Cut]  # Every cut from the first up to the last. They may be the same.


def whole(cases: Piles) -> list[Span]:
    """Every threshold as one span, then "flag nothing"."""
    if not 0 < len(cases.splits) < MOST_KEPT:
        everything, nothing = Cut(cases, cases.score_from(-inf)), Cut(cases, inf)
        cases.splits = {None: [(everything, nothing), (nothing, nothing)]}
    return cases.splits[None]


def split(cases: Piles, spans: list[Span]) -> list[Span]:
    """Shorter spans that hold the same cuts. A span's last cut is left to the span after it."""
    parts = []
    for span in spans:
        if span not in cases.splits:
            cases.splits[span] = _parts(cases, span)
        parts += cases.splits[span]
    return parts


def _parts(cases: Piles, span: Span) -> list[Span]:
    first, last = span
    if first is last:
        return [span]
    stretches = (
        (cases.positives.scores, first.positive_rank, last.positive_rank),
        (cases.negatives.scores, first.negative_rank, last.negative_rank),
    )
    inside: set[float] = set()
    complete = True  # Whether the sample holds every score in the span.
    for scores, start, stop in stretches:
        start = bisect_right(scores, first.score, start, stop)
        inside.update(evenly(scores, start, stop, PARTS))
        complete = complete and stop - start <= PARTS
    cuts = [first, *[Cut(cases, score, span) for score in sorted(inside)]]
    return [(cut, cut) for cut in cuts] if complete else list(pairwise([*cuts, last]))
