"""Cutline 0.1.0 negated the scores where low ones are flagged, and so every threshold too."""

from dataclasses import replace

from cutline.errors import CutlineError

from .axis import axis
from .direction import Direction
from .piles import Piles
from .settings import Settings


def in_own_units(old: Settings, direction: Direction) -> Settings:
    """The settings that mean today what these meant in 0.1.0."""
    threshold = None if old.threshold is None else direction.turn(old.threshold)
    band = direction.span(*old.band) if isinstance(old.band, tuple) else old.band
    return replace(old, threshold=threshold, band=band)


def refuse_negated(cases: Piles, settings: Settings) -> None:
    """Refuse a policy whose sign puts it past every score, and say what to write in its place."""
    edges = settings.band if isinstance(settings.band, tuple) else None
    middle = edges[0] / 2 + edges[1] / 2 if edges else settings.threshold
    if middle is None or not cases.direction.reverse or not _has_wrong_sign(cases, middle):
        return
    meant = in_own_units(settings, cases.direction)
    if isinstance(meant.band, tuple):
        name, advice = "band", "write {} and {} for its edges".format(*meant.band)
    else:
        name, advice = "threshold", f"write {meant.threshold}"
    low, high = cases.extent
    raise CutlineError(
        f"The {name} is outside the scores, which run from {low} to {high}. Reversed scores are no"
        f" longer negated, so {advice}. A case is flagged when its score is at or below the"
        " threshold. To flag nothing, give none.",
        field=name,
    )


def _has_wrong_sign(cases: Piles, value: float) -> bool:
    low, high = cases.extent
    if value < min(low, 0):
        return value < axis(cases).stops[0]  # The slider itself stops just short of the scores.
    return low < 0 and high <= 0 < value
