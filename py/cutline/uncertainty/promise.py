"""A threshold whose recall holds on new data, with 95% confidence.

Take the k-th lowest of n positive scores. Its recall on new cases falls short of R only if fewer
than k of the n came from the lowest 1 - R of all positives. That is a binomial chance, whatever
the scores' distribution, so k can be chosen to keep it at 5% or less.
"""

from bisect import bisect_left
from math import ceil, exp, floor, lgamma, log, sqrt

from cutline.errors import CutlineError
from cutline.model.golden import GoldenSet
from cutline.model.policy import shortest_threshold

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


def guaranteed_threshold(cases: GoldenSet, recall: float) -> float:
    """The strictest threshold that keeps this recall on new cases, with 95% confidence.

    It assumes independent cases from one population. Raises CutlineError if it cannot promise.
    """
    if not 0 < recall < 1:
        raise CutlineError("Only a recall above 0% and below 100% can be promised.")
    if cases.distinct_ids is not None:
        raise CutlineError("IDs repeat, so the cases are not independent and nothing is promised.")
    pile = cases.positives
    k = rank(floor(pile.total), recall)
    if not k:
        needed = positives_needed(recall)
        raise CutlineError(f"That takes {needed:,} positives, and the set has {pile.total:,.12g}.")
    score = pile.scores[bisect_left(pile.weights, k) - 1]
    shortest = shortest_threshold(cases, score)  # Never past the score, so the promise stands.
    return cases.direction.turn(score) if shortest is None else shortest
