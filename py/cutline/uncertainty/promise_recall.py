"""A threshold whose recall holds on new data, with 95% confidence.

Take the k-th lowest of n positive scores. Its recall on new cases falls short of R only if fewer
than k of the n came from the lowest 1 - R of all positives. That is a binomial chance, whatever
the scores' distribution, so k can be chosen to keep it at 5% or less.

With sampling weights there is no such exact chance. The threshold is then the highest positive
score at which the upper confidence limit for the share of misses is still at most 1 - R.
"""

from bisect import bisect_left, bisect_right
from math import floor, inf, nextafter

from .binomial import RISK, fewest_cases, most_mistakes
from .design import Cell, Design
from .intervals import highest_share, z_for
from .shortfall import TooFewError, roughly


def rank(positives: int, recall: float) -> int:
    """The largest k for which BinomCDF(k - 1; n, 1 - R) <= 5%. It is 0 if there is none.

    >>> rank(80, 0.90), rank(200, 0.95), rank(80, 0.99)
    (4, 5, 0)
    """
    return most_mistakes(positives, 1 - recall) + 1


def positives_needed(recall: float) -> int:
    """The fewest positives that can promise this recall.

    >>> [positives_needed(recall) for recall in (0.90, 0.95, 0.99)]
    [29, 59, 299]
    """
    return fewest_cases(0, 1 - recall)


def catching_cut(design: Design, recall: float) -> float:
    """The highest score from which the recall can be promised."""
    needed, seen = positives_needed(recall), design.observations[True]
    if seen < needed:
        kind = "positives" if design.is_plain else "labelled positives"
        reason = f"That takes {needed:,} {kind}, and the set has {seen:,.12g}."
        raise TooFewError(reason, roughly(design.cases.observations * needed / max(1, seen)))
    if not design.is_plain:
        return _highest_safe_score(design, recall)
    pile = design.cases.positives
    return pile.scores[bisect_left(pile.weights, rank(floor(seen), recall)) - 1]


def _highest_safe_score(design: Design, recall: float) -> float:
    def most_missed(threshold: float) -> float:
        # The positive at the threshold could as well have been the next miss.
        unseen = design.unseen.weight(True, high=nextafter(threshold, inf))
        missed = design.tally([Cell(True, high=threshold)])._replace(unseen=unseen)
        return highest_share(missed, design.tally([Cell(True, low=threshold)]), z_for(RISK))

    scores = design.cases.positives.scores
    safe = bisect_right(scores, 1 - recall, key=most_missed)
    if not safe:
        # It takes as many positives as usual, if each counts by its share of the unseen weight.
        unseen = design.unseen.weight(True, high=nextafter(scores[0], inf))
        growth = positives_needed(recall) * unseen / design.cases.positives.total
        rows = roughly(design.cases.observations * max(1.1, growth))
        raise TooFewError(
            "A few heavy positives could be missing from this sample."
            f" That takes about {rows:,.0f} rows that are sampled in the same way.",
            rows,
        )
    return scores[safe - 1]
