"""Each class's scores in order, with running totals, so that any count is a look-up.

The scores here are oriented, so that high ones are always the flagged ones: see `direction.py`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from cutline.jobs import Job

from .direction import HIGH_IS_FLAGGED, Direction

PIECE = 5000  # About how many scores are put in order at a time.


class Pile(NamedTuple):
    """The scores of one class in rising order, with running totals.

    `weights[i]` is the weight of the first i cases, and `amounts[i]` is what they have at stake.
    """

    scores: Sequence[float]
    weights: Sequence[float]
    amounts: Sequence[float]

    @property
    def total(self) -> float:
        return self.weights[-1]

    def below(self, threshold: float) -> float:
        """The weight of the cases that score under the threshold."""
        return self.weights[bisect_left(self.scores, threshold)]

    def quantile(self, share: float) -> float:
        """The lowest score that has this share of the weight at or under it."""
        return self.scores[max(0, bisect_left(self.weights, share * self.total) - 1)]


class Piles:
    """The positives and the negatives, each in order. Counting and searching need no more."""

    def __init__(
        self, positives: Pile, negatives: Pile, *, direction: Direction = HIGH_IS_FLAGGED
    ) -> None:
        self.positives = positives
        self.negatives = negatives
        self.both = (positives, negatives)
        self.direction = direction

    @property
    def total(self) -> float:
        """The number of cases, weights included."""
        return self.positives.total + self.negatives.total

    @property
    def base_rate(self) -> float:
        """The share of the cases that are positive."""
        return self.positives.total / self.total

    @property
    def extent(self) -> tuple[float, float]:
        """The lowest and the highest score, in the file's own units."""
        return self.direction.span(self.score_from(-inf), self.score_under(inf))

    def quantile(self, pile: Pile, share: float) -> float:
        """The score with this share of a class under it, in the file's own units."""
        from_passed_end, _ = self.direction.pair(share, 1 - share)
        return self.direction.turn(pile.quantile(from_passed_end))

    def between(self, low: float = -inf, high: float = inf, most: int | None = None) -> list[float]:
        """The distinct scores strictly between two values, in rising order.

        With `most`, an even sample of no more than that many from each class.
        """
        found: list[float] = []
        for scores, _, _ in self.both:
            found += _evenly(scores, bisect_right(scores, low), bisect_left(scores, high), most)
        return list(dict.fromkeys(sorted(found)))

    def few(self, most: int) -> list[float] | None:
        """Every distinct score, or None if there are more than `most`."""
        found: set[float] = set()
        for scores, _, _ in self.both:
            place = 0
            while place < len(scores) and len(found) <= most:
                found.add(scores[place])
                place = bisect_right(scores, scores[place], place)
        return sorted(found) if len(found) <= most else None

    def sample(self, most: int) -> list[float]:
        """Every distinct score or, if there are more than `most`, an even sample of them."""
        return self.few(most) or sorted(
            {self.score_from(-inf), *self.between(most=(most - 1) // 2)}
        )

    def every_threshold(self) -> Job[list[float]]:
        """Every distinct score in rising order, then infinity, which flags nothing."""
        scores: list[float] = []
        pieces = 3 + sum(len(pile.scores) for pile in self.both) // PIECE  # To pause between.
        for low, high in pairwise([*self.sample(pieces), inf]):
            scores += [low, *self.between(low, high)]
            yield 0
        scores.append(inf)
        return scores

    def score_from(self, value: float) -> float:
        """The lowest score at or above a value, or infinity if there is none."""
        piles = (self.positives.scores, self.negatives.scores)
        return min((s[bisect_left(s, value)] for s in piles if s and s[-1] >= value), default=inf)

    def score_under(self, value: float) -> float:
        """The highest score under a value, or minus infinity if there is none."""
        piles = (self.positives.scores, self.negatives.scores)
        under = (s[bisect_left(s, value) - 1] for s in piles if s and s[0] < value)
        return max(under, default=-inf)

    def score_over(self, value: float) -> float:
        """The lowest score over a value, or infinity if there is none."""
        piles = (self.positives.scores, self.negatives.scores)
        return min((s[bisect_right(s, value)] for s in piles if s and s[-1] > value), default=inf)


def _evenly(scores: Sequence[float], start: int, stop: int, most: int | None) -> Sequence[float]:
    """The scores from `start` up to `stop` or, with `most`, an even sample of them."""
    step = 1 if most is None or stop <= start else (stop - start - 1) // most + 1
    return scores[start + step // 2 : stop : step]
