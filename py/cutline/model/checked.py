"""The columns of a golden set, checked. Each takes whatever a program may hand over."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from cutline.errors import CutlineError

from .texts import Texts


def texts(values: Iterable[object]) -> Texts:
    """None and NaN, which is how pandas holds a blank, are no text."""
    return Texts("" if value is None or value != value else str(value) for value in values)


def widened(values: Iterable[Any]) -> list[Any]:
    """NumPy's 32-bit floats as the decimals that they show and that a CSV of them would hold.

    Taken bit for bit, 0.42 would be 0.41999998688, and lie under a threshold of 0.42.
    """
    given = list(values)
    narrow = {kind for kind in set(map(type, given)) if kind.__name__ in ("float32", "float16")}
    return (
        [float(str(each)) if type(each) in narrow else each for each in given] if narrow else given
    )


def numbers(values: Iterable[float], name: str) -> list[float]:
    try:
        found = list(map(float, widened(values)))
    except (TypeError, ValueError) as error:
        raise CutlineError(f"Every {name} must be a number: {error}.") from None
    if not isfinite(sum(found)) and not all(map(isfinite, found)):
        raise CutlineError(f"Every {name} must be a finite number, not NaN or infinity.")
    return found


def sizes(values: Iterable[float], name: str) -> list[float]:
    found = numbers(values, name)
    if min(found, default=0) < 0:
        raise CutlineError(f"No {name} can be negative.")
    return found


def truths(values: Iterable[object]) -> bytes:
    if isinstance(values, bytes) and not values.translate(None, b"\0\1"):
        return values
    labels = list(values)
    if not set(labels) <= {0, 1}:
        raise CutlineError("Every truth must be True or False (or 1 or 0).")
    return bytes(map(bool, labels))
