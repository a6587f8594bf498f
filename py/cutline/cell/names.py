"""The names that each run starts with."""

from copy import copy
from typing import Any

import cutline
from cutline.model.golden import GoldenSet
from cutline.model.piles import Pile, Piles
from cutline.model.settings import Settings


def fresh_names(cases: GoldenSet, settings: Settings, *, isolated: bool = True) -> dict[str, Any]:
    """With `isolated`, `cases` has columns of its own, so that no change reaches the explorer."""
    return {
        "__name__": "__main__",
        "cutline": cutline,
        "cases": _whole_copy(cases) if isolated else copy(cases),
        "threshold": settings.threshold,
        "band": settings.band or 0,
    }


def _whole_copy(cases: GoldenSet) -> GoldenSet:
    own = copy(cases)
    vars(own).update({name: copy(column) for name, column in vars(cases).items()})
    positives, negatives = (Pile(*map(copy, pile)) for pile in cases.both)
    Piles.__init__(own, positives, negatives, direction=cases.direction)
    return own
