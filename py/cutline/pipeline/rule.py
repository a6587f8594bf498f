"""What to do with a score."""

from __future__ import annotations

from bisect import bisect_right
from itertools import repeat
from math import isfinite
from typing import TYPE_CHECKING, NamedTuple

from cutline.model.axis import axis
from cutline.model.golden import GoldenSet
from cutline.model.settings import Settings
from cutline.model.source import Source

if TYPE_CHECKING:
    from cutline.record.stored import Record

REVIEW, NO_SCORE = "review", "no score"
NOT_COVERED = "not covered"  # A row of a kind that was left aside when the rule was chosen.
ACTIONS = ("flag", "accept", REVIEW, "pass", NO_SCORE, NOT_COVERED)


class Rule(NamedTuple):
    """A policy, with the column that it reads and the range that its scores had, if known."""

    settings: Settings
    source: Source
    scale: tuple[float, float] | None

    @classmethod
    def recorded(cls, record: Record) -> Rule:
        return cls(record.settings, record.source, record.scale)

    @classmethod
    def on(cls, cases: GoldenSet, settings: Settings) -> Rule:
        return cls(settings, cases.origin, axis(cases).ends)

    @property
    def zones(self) -> tuple[str, str, str]:
        """The actions under the first cut, between the two, and from the second up."""
        if self.settings.accept_or_review:
            return REVIEW, REVIEW, "accept"
        return "pass", REVIEW if self.settings.policy.band else "pass", "flag"

    @property
    def choices(self) -> list[str]:
        """The actions that a score can get."""
        return [action for action in ACTIONS if action in self.zones]

    def actions(self, scores: list[float]) -> list[str]:
        """The action for each score.

        >>> rule = Rule(Settings(band=(0.2, 0.6)), Source("a.csv", "score", "label"), None)
        >>> rule.actions([0.1, 0.2, 0.6, 0.7, float("nan")])
        ['pass', 'review', 'review', 'flag', 'no score']
        """
        direction = self.source.direction
        cuts = self.settings.policy.cuts(direction)
        zones = map(bisect_right, repeat(cuts), direction.turn_all(scores))
        actions = list(map(self.zones.__getitem__, zones))
        if isfinite(sum(scores)):
            return actions
        pairs = zip(actions, scores, strict=True)
        return [action if isfinite(score) else NO_SCORE for action, score in pairs]
