"""What every panel starts from, and the shapes that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any, TypeAlias

from cutline.model.axis import Axis
from cutline.model.direction import Direction
from cutline.model.piles import Piles
from cutline.model.policy import Policy
from cutline.model.problem import Outcome, Problem
from cutline.search.analysis import Analysis
from cutline.text.formats import rounded
from cutline.text.terms import prices_of
from cutline.text.vocabulary import Vocabulary
from cutline.text.words import Words
from cutline.uncertainty.design import Design

View: TypeAlias = dict[str, Any]

EVERY_SCORE = 200  # Curves pass through every distinct score, if there are no more than this.
FEW_SCORES = 50
SMALLEST_SAMPLE = 50  # Where the chart of sample sizes starts.


@dataclass
class Scene:
    """An analysis, with the words and the axis in which it is shown."""

    analysis: Analysis
    words: Words
    axis: Axis
    rates: Sequence[float] = ()  # Base rates to compare.
    groups: dict[str, Piles] = field(default_factory=dict)
    samples: list[Design] = field(default_factory=list)  # Ever larger parts of the set.
    resamples: dict[int, tuple[Outcome | None, View]] = field(default_factory=dict)  # By number.
    design: Design = field(init=False)  # Only for the panels that show intervals.

    @property
    def problem(self) -> Problem:
        return self.analysis.problem

    @property
    def direction(self) -> Direction:
        return self.analysis.cases.direction

    @property
    def say(self) -> Vocabulary:
        return self.words.say

    @cached_property
    def everything(self) -> Outcome:
        """The threshold that flags every case."""
        return self.at(self.direction.order(self.analysis.cases.extent)[0])

    @cached_property
    def stepped(self) -> int:
        """0 for a smooth curve. With scores far apart it is steps, which lean with the sign."""
        return self.direction.sign if self.analysis.cases.few(FEW_SCORES) else 0

    @cached_property
    def points(self) -> list[Outcome]:
        """The thresholds through which curves are drawn, from low to high."""
        best, stops = self.analysis.cheapest_threshold, self.axis.stops
        marks = [best.threshold if best else None, *(self.analysis.good_range or ())]
        scores = self.direction.turn_all(self.analysis.cases.sample(EVERY_SCORE))
        inside = (t for t in (*scores, *marks) if t is not None and stops[0] < t < stops[-1])
        return [self.at(threshold) for threshold in sorted({*stops, *inside})]

    @cached_property
    def prices(self) -> dict[str, float]:
        """Those whose terms add up to the cost. A cost that is no such sum has none."""
        return prices_of(self.problem, self.points)

    @cached_property
    def rows(self) -> list[float]:
        """About ten round thresholds, from one end of the axis to the other, for tables."""
        stops = self.axis.stops
        marks = stops[::10] if self.axis.stretched else self.axis.ticks
        return sorted({stops[0], *marks, stops[-1]})

    @cached_property
    def bins(self) -> list[tuple[str, float, float]]:
        """The name and two cuts of the scores between rows. The outer two hold any strays."""
        way, rows = self.direction, list(map(self.words.cut, self.rows))
        names = [way.between.format(*ends) for ends in pairwise(rows)]
        names[0] = way.lowest.format(rows[1])
        names[-1] = way.highest.format(rows[-2]) if len(names) > 1 else "All"
        ends = pairwise([-inf, *self.rows[1:-1], inf])
        return [(name, *way.span(*pair)) for name, pair in zip(names, ends, strict=True)]

    @cached_property
    def bars(self) -> list[tuple[float, float]]:
        """The two cuts of each stop's bar: the cases that it flags, and the next stop does not."""
        way = self.direction
        cuts = way.order(way.turn_all(self.axis.stops))
        return way.order(pairwise([-inf, *cuts[1:], inf]))

    def at(self, threshold: float | None) -> Outcome:
        return self.problem.outcome(Policy(threshold))

    def name(self, threshold: float | None) -> str:
        """A threshold as a short label."""
        if threshold is None:
            return f"{self.say.flag.capitalize()} nothing"
        return self.words.cut(threshold)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> View:
    """A table whose first column names its rows."""
    return {"head": list(head), "rows": [list(row) for row in rows]}


def drawn(value: float | None) -> float | None:
    """A number that only places a mark needs no more figures than a screen has pixels."""
    if value is None:
        return None
    if abs(value) < 1e5 and value % 1 == 0:
        return int(value)
    short = rounded(value, 5)
    return int(short) if short.is_integer() and abs(short) < 1e15 else short


def mark(outcome: Outcome) -> View:
    """Where a policy stands on the cost chart."""
    band = outcome.band and list(outcome.band)
    return {"threshold": outcome.threshold, "band": band, "cost": drawn(outcome.cost)}
