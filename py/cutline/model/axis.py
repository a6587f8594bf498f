"""The score axis: where the slider stops, and where the ticks go."""

from __future__ import annotations

from decimal import Decimal
from math import ceil, floor, inf, log10
from typing import NamedTuple

from .piles import Piles

STEPS = 100


class Axis(NamedTuple):
    """Stops are drawn evenly spaced. On a `stretched` axis, their values are not."""

    stops: list[float]
    ticks: list[float]
    step: float
    stretched: bool = False


def axis(cases: Piles) -> Axis:
    """An axis in the scores' own units, on which both classes can be seen.

    >>> from cutline import GoldenSet
    >>> stops = axis(GoldenSet([0.2, 0.9], [0, 1])).stops
    >>> len(stops), stops[35]
    (101, 0.35)
    """
    low, high = cases.score_from(-inf), cases.score_under(inf)
    if low >= 0 and high <= 1:
        return _stretched(cases, 0, 1) or _even(0, 1, Decimal("0.01"))
    whole = all(score.is_integer() for score in cases.between(most=STEPS))
    if not whole and (stretched := _stretched(cases, min(low, 0), max(high, 0))):
        return stretched
    inner_low = min(pile.quantile(0.01) for pile in cases.both if pile.total)
    inner_high = max(pile.quantile(0.99) for pile in cases.both if pile.total)
    if 0 < inner_high - inner_low < (high - low) / 5:  # A few strays must not squash the rest.
        low, high = inner_low, inner_high
    step = round_step(max((high / STEPS - low / STEPS), abs(high) * 1e-14) or 1)
    step = max(step, Decimal(1)) if whole else step
    return _even(low, float(Decimal(repr(high)) + step), step)  # The last stop flags nothing.


def _even(low: float, high: float, step: Decimal) -> Axis:
    first, last = floor(Decimal(repr(low)) / step), ceil(Decimal(repr(high)) / step)
    tick = max(round_step(float(step) * (last - first) / 10.5), step)
    marks = range(ceil(first * step / tick), floor(last * step / tick) + 1)
    stops = [float(k * step) for k in range(first, last + 1)]
    return Axis(stops, [float(k * tick) for k in marks], float(step))


def _stretched(cases: Piles, low: float, high: float) -> Axis | None:
    """Stops that grow by a steady ratio from one end, if both classes crowd at that end."""
    piles, span = [pile for pile in cases.both if pile.total], high - low
    for end, sign in ((low, 1), (high, -1)):
        medians = [abs(pile.quantile(0.5) - end) / span for pile in piles]
        tails = [abs(pile.quantile(0.5 + 0.35 * sign) - end) / span for pile in piles]
        crowded = max(medians) <= 0.2 and min(medians) <= 0.05 and max(tails) <= 0.5
        if end not in (0, 1) or len(piles) < 2 or not crowded:
            continue
        near = min(abs(pile.quantile(0.5 - 0.45 * sign) - end) for pile in piles)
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
