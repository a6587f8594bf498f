"""Whether new scores are on the scale for which a rule was chosen.

With no labels, nothing else would show that a threshold of 0.42 now meets scores from 0 to 100.
"""

from math import inf

from cutline.errors import CutlineError
from cutline.files.phrases import counted

CHANCES = (0, 1)
MOST_STRAYS = 0.1  # The share of chances that may lie outside 0 to 1.
WIDE, VERY_WIDE = 3, 20  # On such a scale, many scores, or even a few, do not all lie from 0 to 1.
MANY = 20


class ScaleWatch:
    """Sees every score, a block at a time."""

    def __init__(self, scale: tuple[float, float] | None) -> None:
        self.scale = scale or (-inf, inf)
        low, high = self.scale
        margin = 0 if scale == CHANCES else high - low  # Only chances have firm ends.
        self.floor, self.ceiling = low - margin, high + margin
        self.lowest, self.highest = inf, -inf
        self.seen = self.strays = 0
        self.fractional = False

    def see(self, scores: list[float]) -> None:
        if not scores:
            return
        lowest, highest = min(scores), max(scores)
        self.lowest, self.highest = min(self.lowest, lowest), max(self.highest, highest)
        self.seen += len(scores)
        self.fractional = self.fractional or not all(map(float.is_integer, scores))
        if lowest < self.floor or highest > self.ceiling:
            self.strays += sum(not self.floor <= score <= self.ceiling for score in scores)

    def check(self) -> None:
        most = MOST_STRAYS if self.scale == CHANCES else 0.5
        if self.strays > most * self.seen or self._became_chances():
            raise CutlineError(
                f"These scores run from {self.lowest:g} to {self.highest:g}, but {self._chosen()}."
                " They seem to be on another scale, so the actions would be wrong.",
                field="any_scale",
            )

    def notes(self) -> list[str]:
        if not self.strays:
            return []
        return [f"The score is out of range in {counted(self.strays, 'row')}: {self._chosen()}."]

    def _became_chances(self) -> bool:
        width = self.scale[1] - self.scale[0]
        unlikely = WIDE if self.seen >= MANY else VERY_WIDE
        return self.fractional and self.lowest >= 0 and self.highest <= 1 and unlikely < width < inf

    def _chosen(self) -> str:
        return "the rule was chosen for scores from {:g} to {:g}".format(*self.scale)
