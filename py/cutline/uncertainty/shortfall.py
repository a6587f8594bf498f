"""The two ways in which a sound golden set can fall short of a promise."""

from cutline.errors import CutlineError


class TooFewError(CutlineError):
    """More cases could earn the promise. `needed` is about how many, in all."""

    def __init__(self, reason: str, needed: float) -> None:
        super().__init__(f"Too few cases to tell. {reason}")
        self.needed = round(needed)


class OutOfReachError(CutlineError):
    """The set itself misses the target, so more cases like these would not help."""


def roughly(cases: float) -> float:
    """To two figures, as befits an estimate."""
    return float(f"{cases:.2g}")
