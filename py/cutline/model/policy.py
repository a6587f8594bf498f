"""A policy says which cases pass, which go to a person, and which are flagged."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import inf, nextafter
from typing import NamedTuple

from .direction import Direction
from .piles import Piles


class Policy(NamedTuple):
    """A threshold, a band, or neither, which means "flag nothing".

    A case is flagged when `score >= threshold`. With a band, the cases from low to high,
    both included, go to a person. Those above are flagged, and those below pass.
    Where low scores are the ones flagged, it is `score <= threshold`, and those below a band.
    The numbers are in the file's own units either way.
    """

    threshold: float | None = None
    band: tuple[float, float] | None = None

    @classmethod
    def of(cls, threshold: float | None, band: float | Sequence[float] | None = 0) -> Policy:
        """The policy for a threshold and a band, which is a width or a (low, high) pair.

        A width is worked out in decimals, because in binary 0.3 - 0.1 is not 0.2.

        >>> Policy.of(0.3, 0.1).band
        (0.2, 0.4)
        """
        if isinstance(band, Sequence):
            return cls(band=(band[0], band[1]))
        if threshold is None or not band:
            return cls(threshold)
        middle, width = Decimal(str(threshold)), Decimal(str(band))
        return cls(band=(float(middle - width), float(middle + width)))

    @classmethod
    def on(
        cls, cases: Piles, threshold: float | None, band: float | Sequence[float] | None
    ) -> Policy:
        """As `of`, but a width stops at 0 if no score is below it, and at 1 if all are chances."""
        policy = cls.of(threshold, band)
        lowest, highest = cases.extent
        if not policy.band or isinstance(band, Sequence) or lowest < 0:
            return policy
        low, high = policy.band
        low, high = max(low, 0.0), min(high, 1.0 if highest <= 1 else inf)
        return cls(band=(low, high)) if low <= high else policy

    @classmethod
    def from_cuts(cls, cases: Piles, review_from: float, flag_from: float) -> Policy:
        """The policy that cuts these cases at two of their scores, in the shortest decimals."""
        if review_from in (flag_from, inf):
            return cls(shortest_threshold(cases, review_from))
        first = shortest_decimal(review_from, cases.score_under(review_from))
        last = shortest_decimal(cases.score_under(flag_from), flag_from)
        return cls(band=cases.direction.span(first, last))

    def cuts(self, direction: Direction) -> tuple[float, float]:
        """Where passing ends and where flagging starts. Without a band they are the same."""
        if self.band:
            first, last = direction.span(*self.band)
            return first, nextafter(last, inf)
        cut = inf if self.threshold is None else direction.turn(self.threshold)
        return cut, cut


def shortest_threshold(cases: Piles, cut: float) -> float | None:
    """The shortest threshold that flags just the cases from this cut on. None flags nothing."""
    return (
        None if cut == inf else cases.direction.turn(shortest_decimal(cut, cases.score_under(cut)))
    )


def threshold_range(cases: Piles, first: float, last: float) -> tuple[float | None, float | None]:
    """The thresholds for two cuts, the lower one first. An end of None is "flag nothing"."""
    return cases.direction.pair(shortest_threshold(cases, first), shortest_threshold(cases, last))


def shortest_decimal(start: float, stop: float) -> float:
    """The number with the fewest decimals on the way from `start` to `stop`, short of `stop`.

    >>> shortest_decimal(0.4371, 0.4192)
    0.43
    """
    exact = Decimal(repr(start))
    rounding = ROUND_CEILING if stop > start else ROUND_FLOOR
    for places in range(-int(exact.as_tuple().exponent)):
        short = float(exact.scaleb(places).to_integral_value(rounding).scaleb(-places))
        if start <= short < stop or stop < short <= start:
            return short + 0.0  # Never minus zero.
    return start
