"""The interval around a share that was counted in a sample."""

from math import sqrt

Z_95 = 1.959963984540054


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
