"""How heavy a case could be that a sample with sampling weights happens not to hold.

If low scores are labelled 1 time in 10, many samples have no positive among them. The negatives
there still show that such a positive would weigh 10. So a case that was not seen is taken to be as
heavy as the heaviest row of either class with such scores. The next row on each side counts too,
since heavy rows lie far apart. Where one class was thinned more than the other, rows with
neighbouring scores show by how much, and that factor is taken out.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from statistics import median

from cutline.model.golden import GoldenSet

BLOCK = 512  # The heaviest row of each block is kept, so that no question scans every row.
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 5, 500


class Weights:
    """The sampling weights of one class, by rising score."""

    def __init__(self, scores: Sequence[float], each: list[float]) -> None:
        self.scores, self.each = scores, each
        self.blocks = [max(each[start : start + BLOCK]) for start in range(0, len(each), BLOCK)]

    def heaviest(self, low: float, high: float) -> float:
        """The heaviest row from one score up to another, or next to them. With no rows, 0."""
        start = max(0, bisect_left(self.scores, low) - 1)
        stop = min(len(self.each), bisect_left(self.scores, high) + 1)
        first, last = start // BLOCK + 1, stop // BLOCK
        if first >= last:
            return max(self.each[start:stop], default=0)
        ends = self.each[start : first * BLOCK] + self.each[last * BLOCK : stop]
        return max(ends + self.blocks[first:last])

    def nearest(self, score: float) -> float:
        """The weight of the next row from this score up, or else of the last."""
        return self.each[min(bisect_left(self.scores, score), len(self.each) - 1)]


class Unseen:
    """Without sampling weights, every case weighs 1.

    >>> scores, truths = [0.1, 0.2, 0.6, 0.7, 0.9], [0, 0, 0, 1, 1]
    >>> unseen = Unseen(GoldenSet(scores, truths, sample_weights=[10, 10, 1, 1, 1]))
    >>> unseen.weight(True, high=0.5), unseen.weight(True, low=0.65)
    (10.0, 1.0)
    """

    def __init__(self, cases: GoldenSet) -> None:
        self.classes: dict[bool, Weights] = {}
        if cases.sample_weights:
            for truth, pile in zip((True, False), cases.both, strict=True):
                each = [cases.sample_weights[row] for row in cases.in_order(truth=truth)]
                self.classes[truth] = Weights(pile.scores, each)
            self.positive_factor = _factor(self.classes[True], self.classes[False])

    def weight(self, truth: bool, low: float = -inf, high: float = inf) -> float:
        """The weight of one more case of a class, from one score up to another."""
        if not self.classes:
            return 1
        own, other = self.classes[truth], self.classes[not truth]
        factor = self.positive_factor if truth else 1 / self.positive_factor
        return max(own.heaviest(low, high), factor * other.heaviest(low, high))


def _factor(positives: Weights, negatives: Weights) -> float:
    """How many times heavier a positive is than a negative with much the same score."""
    among = bisect_left(positives.scores, negatives.scores[-1]) if negatives.scores else 0
    if among < FEWEST_NEIGHBOURS:
        return 1
    rows = range(0, among, among // MOST_NEIGHBOURS + 1)
    return median(positives.each[row] / negatives.nearest(positives.scores[row]) for row in rows)
