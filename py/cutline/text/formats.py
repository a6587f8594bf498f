"""Numbers as people read them. Halves round up, as on a calculator."""

from decimal import ROUND_HALF_UP, Decimal
from math import isfinite

UNDEFINED = "undefined"


def count(value: float) -> str:
    """A whole number. A value under 1 keeps its fraction, so that it never reads as none.

    >>> count(1234.5), count(0.25)
    ('1,235', '0.25')
    """
    return amount(value) if 0 < value < 1 else f"{_rounded(value, 0):,f}"


def amount(value: float) -> str:
    """A cost or a weighted count: in full if two decimals hold it, else to three figures or more.

    >>> amount(1234.5), amount(387.652), amount(49.0435), amount(0.000123456)
    ('1,234.5', '388', '49', '0.000123')
    """
    if abs(value) < 1e14 and value % 1 == 0:  # Most are whole, and need no rounding.
        return f"{int(value):,}"
    if is_exact(value):
        return f"{_rounded(value, 2).normalize():,f}"
    return f"{_rounded(value, max(0, 2 - _decimal(value).adjusted())).normalize():,f}"


def is_exact(value: float) -> bool:
    """Whether `amount` shows the value in full."""
    return _rounded(value, 2) == _decimal(value)


def price(value: float) -> str:
    """A number that the user gave, in full."""
    return f"{_decimal(value).normalize():,f}"


def percent(share: float | None, places: int = 1) -> str:
    """A share as a percentage. Only none reads as 0%, and only all as 100%.

    >>> percent(65 / 80), percent(0.9999), percent(None)
    ('81.3%', '99.99%', 'undefined')
    """
    if share is None:
        return UNDEFINED
    while _rounded(100 * share, places) in (0, 100) and 1e-9 < share < 1 - 1e-9:
        places += 1
    return f"{_rounded(100 * share, places):,.{places}f}%"


def rate(share: float) -> str:
    """A share that the user gave, such as a target, as a percentage without padding.

    >>> rate(0.95), rate(0.075)
    ('95%', '7.5%')
    """
    return f"{amount(100 * share)}%"


def area(share: float) -> str:
    """An area under a curve, from 0 to 1. As with `percent`, only all of it reads as 1.

    >>> area(0.8465), area(0.99996), area(1)
    ('0.847', '0.99996', '1.000')
    """
    return f"{Decimal(percent(share).removesuffix('%')).scaleb(-2):f}"


def score(value: float, places: int = 2) -> str:
    """A threshold, never rounded, with at least `places` decimals.

    >>> score(0.5), score(0.0475), score(80, places=0)
    ('0.50', '0.0475', '80')
    """
    digits = Decimal(repr(value + 0.0)).normalize()
    if not -10 < digits.adjusted() < 16:
        return repr(value)
    return f"{digits:.{max(places, -int(digits.as_tuple().exponent))}f}"


def rounded(value: float, figures: int) -> float:
    """A number to so many figures, unless that would take it past the largest there is."""
    short = float(f"{value:.{figures}g}")
    return short if isfinite(short) else value


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value + 0.0:.14g}")  # Fourteen figures drop the noise of binary arithmetic.


def _rounded(value: float, places: int) -> Decimal:
    return _decimal(value).scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
