"""The exact binomial test, on which every promise rests."""

from bisect import bisect_left, bisect_right
from math import ceil, exp, floor, lgamma, log

RISK = 0.05  # The chance that a promise is broken.


def log_ways(n: int, k: int) -> float:
    """The logarithm of the number of ways to choose k of n."""
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def lower_tail(mistakes: int, cases: int, rate: float) -> float:
    """The chance of this many mistakes or fewer, where that is no more than `rate` of the cases.

    >>> round(lower_tail(1, 4, 0.5), 4)
    0.3125
    """
    term = exp(
        log_ways(cases, mistakes) + mistakes * log(rate) + (cases - mistakes) * log(1 - rate)
    )
    chance = 0.0
    for k in range(mistakes, -1, -1):
        chance += term
        term *= k / (cases - k + 1) * (1 - rate) / rate
        if term <= chance * 1e-15:
            break
    return chance


def most_mistakes(cases: int, rate: float, risk: float = RISK) -> int:
    """The most mistakes that still show the true rate to be under `rate`. -1 if even 0 does not.

    >>> [most_mistakes(cases, 0.05) for cases in (58, 59, 500)]
    [-1, 0, 16]
    """
    possible = range(floor(cases * rate) + 1)
    return bisect_right(possible, risk, key=lambda k: lower_tail(k, cases, rate)) - 1


def fewest_cases(mistakes: int, rate: float, risk: float = RISK) -> int:
    """The fewest cases among which this many mistakes show the true rate to be under `rate`.

    >>> [fewest_cases(mistakes, 0.05) for mistakes in (0, 1, 16)]
    [59, 93, 482]
    """
    enough = ceil(2 * (mistakes - log(risk)) / rate)  # By Chernoff's bound.
    possible = range(ceil(mistakes / rate), enough + 1)
    return possible[
        bisect_left(possible, True, key=lambda n: lower_tail(mistakes, n, rate) <= risk)
    ]
