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
    given = settings.band if isinstance(settings.band, tuple) else (settings.threshold,)
    numbers = [number for number in given if number is not None]
    if not numbers or not cases.direction.reverse or not _looks_negated(cases, numbers):
        return
    meant = in_own_units(settings, cases.direction)
    if isinstance(meant.band, tuple):
        name, advice = "band", "write {} and {} for its edges".format(*meant.band)
    else:
        name, advice = "threshold", f"write {meant.threshold}"
    low, high = cases.extent
    raise CutlineError(
        f"The {name} does not fit the scores, which run from {low} to {high}. Reversed scores are"
        f" no longer negated, so {advice}. A case is flagged when its score is at or below the"
        " threshold. To flag nothing, give none.",
        field=name,
    )


def _looks_negated(cases: Piles, numbers: list[float]) -> bool:
    """Whether a threshold, or a band's edges, have a sign that no score has, or reach no score."""
    low, high = cases.extent
    if low >= 0:
        return sum(numbers) < 0
    if high <= 0 < sum(numbers):
        return True
    reach = max(numbers)
    return reach < low and reach not in axis(cases).stops  # The slider's first stop flags nothing.
