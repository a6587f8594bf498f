"""The interval around a share that was counted in a sample."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

Range: TypeAlias = tuple[float, float]

Z_95 = 1.959963984540054


class Tally(NamedTuple):
    """A sum of unequal weights. `unseen` is the weight of one more that could have been in it."""

    weight: float
    variance: float
    unseen: float

    @property
    def worth(self) -> float:
        """How many cases of equal weight would be as sure: Kish's size, with the unseen one."""
        return (self.weight + self.unseen) ** 2 / (self.variance + self.unseen**2)


class Estimate(NamedTuple):
    """A value, and the ends of its interval."""

    value: float
    low: float
    high: float


def z_for(risk: float) -> float:
    """How many standard errors are passed with this chance, on one side."""
    return NormalDist().inv_cdf(1 - risk)


def wilson(successes: float, trials: float, *, z: float = Z_95) -> tuple[float, float]:
    """The 95% Wilson interval for a share. With no trials, the share could be anything.

    >>> [round(end, 4) for end in wilson(65, 80)]
    [0.7134, 0.8829]
    """
    if not trials:
        return 0.0, 1.0
    middle = successes + z**2 / 2
    spread = z * sqrt(successes * max(0, trials - successes) / trials + z**2 / 4)
    low, high = (middle - spread) / (trials + z**2), (middle + spread) / (trials + z**2)
    return (low if successes else 0.0), (high if successes < trials else 1.0)


def weighted_interval(part: Tally, rest: Tally) -> Range:
    """The 95% interval for part ÷ (part + rest). Scaling all the weights does not move it.

    With equal weights, it is close to Clopper and Pearson's, which here is 0.710 to 0.891:

    >>> [round(end, 3) for end in weighted_interval(Tally(65, 65, 1), Tally(15, 15, 1))]
    [0.71, 0.891]
    """
    return 1 - highest_share(rest, part, Z_95), highest_share(part, rest, Z_95)


def highest_share(part: Tally, rest: Tally, z: float) -> float:
    """An upper confidence limit for part ÷ (part + rest).

    As in Fay and Feuer's interval, each sum is taken to be gamma distributed, and the part gets
    one more case of the unseen weight. Their ratio then has an F distribution, whose quantile
    comes from Paulson's approximation: the cube root of a gamma variable is nearly normal.
    """
    if not rest.weight:
        return 1.0
    more = part.weight + part.unseen
    # The variance of each cube root, and its mean. A sum is never less sure than one case is.
    top = 1 / max(1, part.worth) / 9
    bottom = min(1, rest.variance / rest.weight**2) / 9
    top_mean, bottom_mean = 1 - top, 1 - bottom
    spread = z * sqrt(top * bottom_mean**2 + bottom * top_mean**2 - z**2 * top * bottom)
    root = (top_mean * bottom_mean + spread) / (bottom_mean**2 - z**2 * bottom)
    highest = more * root**3
    return highest / (highest + rest.weight)


def least_quotient(top: Estimate, bottom: Estimate) -> float:
    """The lower limit for one estimate ÷ an independent one, by Donner and Zou's MOVER method."""
    above = top.low * (2 * top.value - top.low)
    below = bottom.high * (2 * bottom.value - bottom.high)
    product = top.value * bottom.value
    return above and above / (product + sqrt(max(0, product**2 - above * below)))
