"""Policies that have been priced, and the rule that picks one of them.

A search names a policy by two cuts. Cases pass under `review_from`, go to a person from there,
and are flagged from `flag_from`. For a threshold the two are equal. Infinity flags nothing.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cutline.model.problem import NOISE


class Candidate(NamedTuple):
    """A policy that meets the limits."""

    cost: float
    reviews: float
    review_from: float
    flag_from: float


class Winner(NamedTuple):
    """The cheapest policy, and whether another costs the same."""

    review_from: float
    flag_from: float
    tied: bool

    @property
    def cuts(self) -> tuple[float, float]:
        return self.review_from, self.flag_from


def finalists(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The cheapest candidate and, if there is a tie, the runner-up.

    A tie goes to fewer reviews, and then to fewer flags. Nothing else about the losers matters, so
    a long search can work piece by piece, and carry only its finalists on to the next piece.

    >>> a, b, c = Candidate(7, 0, 0.2, 0.2), Candidate(7, 0, 0.6, 0.6), Candidate(9, 0, 0.8, 0.8)
    >>> finalists([a, b, c]) == [b, a]
    True
    """
    by_cost = sorted(candidates)
    if not by_cost:
        return []
    limit = tie_limit(by_cost[0].cost)
    level = {(each.review_from, each.flag_from): each for each in by_cost if each.cost <= limit}
    if len(level) == 1:
        return by_cost[:1]
    return sorted(level.values(), key=_work)[:2]


def winner(final: list[Candidate]) -> Winner | None:
    """The result of a search, from its finalists."""
    if not final:
        return None
    return Winner(final[0].review_from, final[0].flag_from, tied=len(final) > 1)


def tie_limit(cost: float) -> float:
    """The highest cost that still counts as equal to this one. Binary sums are not exact."""
    return cost + NOISE * abs(cost)


def _work(candidate: Candidate) -> tuple[float, float, float]:
    """Less work sorts first. A higher cut means fewer flags."""
    reviews = candidate.reviews and float(f"{candidate.reviews:.10g}")  # Weights carry noise too.
    return reviews, -candidate.flag_from, -candidate.review_from
