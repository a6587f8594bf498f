"""Cuts that hold when the scores are stored as 32-bit floats.

A float32 stores 0.42 as 0.41999998688..., so `score >= 0.42` loses the very cases at the threshold.
"""

from array import array
from math import isfinite

from cutline.model.policy import shortest_decimal

STEP = 2**-23  # Neighbouring float32s are at most this share apart.


def steady_cut(cut: float, *, under: float, over: float) -> float | None:
    """A cut that parts two scores, `under < cut <= over`, in any of their forms.

    It is `cut` if that will do, and otherwise the shortest decimal within a float32's step of it,
    so that new scores are treated as the policy says. None if float32 makes one score of the two.

    >>> steady_cut(0.5, under=0.49, over=0.5), steady_cut(0.42, under=0.41, over=0.42)
    (0.5, 0.41999998)
    >>> steady_cut(0.42, under=0.419999999, over=0.42) is None
    True
    """
    floor, ceiling = max(_forms(under)), min(_forms(over))
    if floor >= ceiling:
        return None
    if cut > ceiling:
        return shortest_decimal(ceiling, max(floor, ceiling - _step(ceiling)))
    if cut <= floor:
        return shortest_decimal(min(ceiling, floor + _step(floor)), floor)
    return cut


def _forms(score: float) -> list[float]:
    """A score, its float32, and the shortest decimal that a database prints for that."""
    stored = _rounded(score)
    if not isfinite(stored):  # No float32 holds it, or there is no such score.
        return [score]
    printed = (float(f"{stored:.{figures}g}") for figures in range(1, 10))
    return [score, stored, next(each for each in printed if _rounded(each) == stored)]


def _rounded(score: float) -> float:
    return array("f", [score])[0]


def _step(score: float) -> float:
    return max(abs(score) * STEP, 2**-149)
