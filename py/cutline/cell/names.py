"""The names that each run starts with."""

from copy import copy
from typing import Any

import cutline
from cutline.model.golden import GoldenSet
from cutline.model.piles import Pile, Piles
from cutline.model.settings import Settings


def fresh_names(cases: GoldenSet, settings: Settings, code: str = "cases") -> dict[str, Any]:
    """Code that names `cases` gets a copy, so that nothing done to it reaches the explorer.

    Other code is spared the wait: a large set takes longer to copy than its curve takes to draw.
    """
    return {
        "__name__": "__main__",
        "cutline": cutline,
        "cases": _whole_copy(cases) if "cases" in code else copy(cases),
        "threshold": settings.threshold,
        "band": settings.band or 0,
    }


def _whole_copy(cases: GoldenSet) -> GoldenSet:
    own = copy(cases)
    vars(own).update({name: copy(column) for name, column in vars(cases).items()})
    positives, negatives = (Pile(*map(copy, pile)) for pile in cases.both)
    Piles.__init__(own, positives, negatives, direction=cases.direction)
    return own
