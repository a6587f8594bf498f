"""A threshold whose recall holds on new data, with 95% confidence.

Take the k-th lowest of n positive scores. Its recall on new cases falls short of R only if fewer
than k of the n came from the lowest 1 - R of all positives. That is a binomial chance, whatever
the scores' distribution, so k can be chosen to keep it at 5% or less.

With sampling weights there is no such exact chance. The threshold is then the highest positive
score at which the upper confidence limit for the share of misses is still at most 1 - R.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import ceil, exp, floor, inf, lgamma, log, nextafter, sqrt

from cutline.errors import CutlineError
from cutline.model.golden import GoldenSet
from cutline.model.policy import shortest_threshold

from .design import Cell, Design, require_whole_counts
from .intervals import highest_share, z_for

RISK = 0.05


def rank(positives: int, recall: float) -> int:
    """The largest k for which BinomCDF(k - 1; n, 1 - R) <= 5%. It is 0 if there is none.

    >>> rank(80, 0.90), rank(200, 0.95), rank(80, 0.99)
    (4, 5, 0)
    """
    n, miss = positives, 1 - recall
    k = max(0, floor(n * miss - 10 * sqrt(n * miss * recall)))  # Lower terms add nothing.
    chance = 0.0
    while k < n:
        ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
        chance += exp(ways + k * log(miss) + (n - k) * log(recall))
        if chance > RISK:
            break
        k += 1
    return k


def positives_needed(recall: float) -> int:
    """The fewest positives that can promise this recall.

    >>> [positives_needed(recall) for recall in (0.90, 0.95, 0.99)]
    [29, 59, 299]
    """
    return ceil(log(RISK) / log(recall))


def guaranteed_threshold(cases: Iterable[Sequence[float]], recall: float) -> float:
    """The strictest threshold that keeps this recall on new cases, with 95% confidence.

    It assumes independent cases from one population. Raises CutlineError if it cannot promise.
    """
    return promised_threshold(Design(GoldenSet.of(cases)), recall)


def promised_threshold(design: Design, recall: float) -> float:
    """`guaranteed_threshold`, for a set that is already prepared."""
    cases = design.cases
    require_whole_counts(cases)
    if not 0 < recall < 1:
        raise CutlineError("Only a recall above 0% and below 100% can be promised.")
    if cases.distinct_ids is not None:
        raise CutlineError("IDs repeat, so the cases are not independent and nothing is promised.")
    needed, seen = positives_needed(recall), design.observations[True]
    if seen < needed:
        kind = "positives" if design.is_plain else "labelled positives"
        raise CutlineError(f"That takes {needed:,} {kind}, and the set has {seen:,.12g}.")
    if design.is_plain:
        pile = cases.positives
        score = pile.scores[bisect_left(pile.weights, rank(floor(seen), recall)) - 1]
    else:
        score = _highest_safe_score(design, recall)
    shortest = shortest_threshold(cases, score)  # Never past the score, so the promise stands.
    return cases.direction.turn(score) if shortest is None else shortest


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
        rows = float(f"{design.cases.observations * max(1.1, growth):.2g}")
        raise CutlineError(
            "A few heavy positives could be missing from this sample."
            f" That takes about {rows:,.0f} rows that are sampled in the same way."
        )
    return scores[safe - 1]
