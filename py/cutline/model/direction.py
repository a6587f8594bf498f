"""Which end of the scores is flagged.

There are two kinds of number. A *score*, a *threshold* and a band's *edge* are in the file's own
units, and so is every `Policy`, `Outcome`, `Axis` and sentence. The piles hold *oriented* scores,
which always rise towards the flags, and a *cut* is one of those. So the search and the counts
know only one direction. Where high scores are flagged, the two kinds are the same number.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Direction(NamedTuple):
    """How to turn one kind of number into the other, and the words that depend on it."""

    sign: int
    test: str  # A case is flagged when `score {test} threshold`.
    flagged: str  # Where the flagged scores are, from the threshold.
    passed: str
    onward: str  # The way to the flagged end.
    looser: str  # A threshold that flags more.
    between: str  # The scores between two thresholds, of which only one flags its own score.
    lowest: str
    highest: str

    @staticmethod
    def of(*, reverse: bool) -> Direction:
        return LOW_IS_FLAGGED if reverse else HIGH_IS_FLAGGED

    @property
    def reverse(self) -> bool:
        return self.sign < 0

    def turn(self, value: float) -> float:
        """A score as an oriented score, or the other way round. It never gives minus zero."""
        return self.sign * value + 0

    def turn_all(self, values: list[float]) -> list[float]:
        """`turn` for a whole column, which is shared where nothing changes."""
        return [0 - value for value in values] if self.reverse else values

    def order(self, items: Iterable[T]) -> list[T]:
        """What runs from low to high, as it runs from passed to flagged, or the other way round."""
        return list(items)[:: self.sign]

    def pair(self, first: T, second: T) -> tuple[T, T]:
        """`order` for two."""
        return (second, first) if self.reverse else (first, second)

    def span(self, low: float, high: float) -> tuple[float, float]:
        """`turn` for both ends of a range, which still runs from low to high.

        >>> LOW_IS_FLAGGED.span(0.2, 0.6)
        (-0.6, -0.2)
        """
        return self.pair(self.turn(low), self.turn(high))


HIGH_IS_FLAGGED = Direction(
    sign=1,
    test=">=",
    flagged="above",
    passed="below",
    onward="up",
    looser="lower",
    between="{} to under {}",
    lowest="Under {}",
    highest="{} and up",
)
LOW_IS_FLAGGED = Direction(
    sign=-1,
    test="<=",
    flagged="below",
    passed="above",
    onward="down",
    looser="higher",
    between="Over {} to {}",
    lowest="Up to {}",
    highest="Over {}",
)
