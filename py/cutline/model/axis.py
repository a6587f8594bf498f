"""The score axis: where the slider stops, and where the ticks go."""

from __future__ import annotations

from decimal import Decimal
from math import ceil, floor, log10
from sys import float_info
from typing import NamedTuple

from .piles import Piles

STEPS = 100
LARGEST = Decimal(repr(float_info.max))
SMALLEST_STEP = 1e-300


class Axis(NamedTuple):
    """Stops are drawn evenly spaced. On a `stretched` axis, their values are not."""

    stops: list[float]
    ticks: list[float]
    step: float
    stretched: bool = False

    @property
    def ends(self) -> tuple[float, float]:
        return self.stops[0], self.stops[-1]

    @property
    def middle(self) -> float:
        return self.stops[(len(self.stops) - 1) // 2]


def axis(cases: Piles) -> Axis:
    """An axis in the scores' own units, on which both classes can be seen.

    >>> from cutline import GoldenSet
    >>> stops = axis(GoldenSet([0.2, 0.9], [0, 1])).stops
    >>> len(stops), stops[35]
    (101, 0.35)
    """
    low, high = cases.extent
    if low >= 0 and high <= 1:
        return _stretched(cases, 0, 1) or _even(Decimal(0), Decimal(1), Decimal("0.01"))
    whole = all(score.is_integer() for score in cases.between(most=STEPS))
    if not whole and (stretched := _stretched(cases, min(low, 0), max(high, 0))):
        return stretched
    inner_low = min(cases.quantile(pile, 0.01) for pile in cases.both if pile.total)
    inner_high = max(cases.quantile(pile, 0.99) for pile in cases.both if pile.total)
    if (
        0 < inner_high / 5 - inner_low / 5 < high / 25 - low / 25
    ):  # A few strays must not squash the rest.
        low, high = inner_low, inner_high
    least = max(high / STEPS - low / STEPS, max(-low, high) * 1e-14)
    step = round_step(max(least, SMALLEST_STEP) if low or high else 1)
    step = max(step, Decimal(1)) if whole else step
    start, end = Decimal(repr(low)), Decimal(repr(high))
    # One more stop flags nothing. It is not worth a negative number among scores that have none.
    if cases.direction.reverse:
        return _even(start - step if low < 0 else max(start - step, Decimal(0)), end, step)
    return _even(start, end + step, step)


def _even(low: Decimal, high: Decimal, step: Decimal) -> Axis:
    first, last = floor(low / step), ceil(high / step)
    tick = max(round_step(float(step) * ((last - first) / 10.5)), step)
    marks = range(ceil(first * step / tick), floor(last * step / tick) + 1)
    stops = sorted({float(max(-LARGEST, min(k * step, LARGEST))) for k in range(first, last + 1)})
    return Axis(stops, [float(k * tick) for k in marks if abs(k * tick) <= LARGEST], float(step))


def _stretched(cases: Piles, low: float, high: float) -> Axis | None:
    """Stops that grow by a steady ratio from one end, if both classes crowd at that end."""
    piles, span = [pile for pile in cases.both if pile.total], high - low
    if not 1e-290 < span < 1e308:  # Its powers of ten must all be numbers.
        return None
    for end, sign in ((low, 1), (high, -1)):
        medians = [abs(cases.quantile(pile, 0.5) - end) / span for pile in piles]
        tails = [abs(cases.quantile(pile, 0.5 + 0.35 * sign) - end) / span for pile in piles]
        crowded = max(medians) <= 0.2 and min(medians) <= 0.05 and max(tails) <= 0.5
        if end not in (0, 1) or len(piles) < 2 or not crowded:
            continue
        near = min(abs(cases.quantile(pile, 0.5 - 0.45 * sign) - end) for pile in piles)
        top = ceil(log10(span))
        decades = min(6, max(2, top - floor(log10(near)))) if near else 4
        ratios = (10 ** (top - decades + decades * k / (STEPS - 1)) for k in range(STEPS))
        reach = [Decimal(f"{distance:.2g}") for distance in ratios]
        powers = [Decimal(10) ** power for power in range(top - decades + 1, top + 1)]
        for power in powers:  # Every tick is a stop.
            reach[min(range(STEPS), key=lambda k: abs(reach[k] / power - 1))] = power
        stops, ticks = (
            sorted({float(int(end) + sign * distance) for distance in (Decimal(0), *distances)})
            for distances in (reach, powers)
        )
        return Axis(stops, ticks, float(round_step(span * max(medians) / 20 or 0.01)), True)
    return None


def round_step(least: float) -> Decimal:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = Decimal(10) ** floor(log10(least))
    return next(step for m in (1, 2, 5, 10) if float(step := m * power) >= least * (1 - 1e-9))
