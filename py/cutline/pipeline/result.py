"""An analysis as the library returns it: to be drawn, shown in a notebook and saved.

Each method imports what it needs, so that `import cutline` stays quick.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.errors import CutlineError
from cutline.model.policy import Policy
from cutline.search.analysis import Analysis
from cutline.text.words import Words
from cutline.uncertainty.comparison import Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cutline.record.decision import Decision


class Result(Analysis):
    """Its rule is the promised one; or else the one that the settings name; or the cheapest."""

    def curve(self, thresholds: Iterable[float | None] | None = None) -> list[dict[str, Any]]:
        """The counts, ratios and cost at each threshold, as rows that a data frame takes.

        By default, the thresholds are the slider's stops, the cheapest, and the good range's ends.
        """
        if thresholds is None:
            points = self._sketch().curve
        else:
            points = [self.problem.outcome(Policy(threshold)) for threshold in thresholds]
        rows = [
            self.outcome_dict(point) | {"within_limits": self.problem.allows(point.counts)}
            for point in points
        ]
        return [{name: value for name, value in row.items() if name != "band"} for row in rows]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the cost curve with its parts stacked or, with no prices, the two ratios."""
        from matplotlib import pyplot

        from cutline.record.figure import plot

        axes = ax or pyplot.subplots(figsize=(7, 4), layout="constrained")[1]
        plot(axes, self._sketch())
        return axes

    def save(
        self, *paths: str | PathLike[str], reason: str = "", check_by: date | str | None = None
    ) -> None:
        """Write a decision record. Each path's ending says what kind of file it is."""
        from cutline.record.cost_source import cost_source
        from cutline.record.saving import save

        if not paths:
            raise CutlineError('Name a file to save, such as "decision.json".')
        try:
            due = date.fromisoformat(str(check_by)[:10]) if check_by else None
        except ValueError:
            raise CutlineError("Give the date as YYYY-MM-DD.", field="check_by") from None
        code = cost_source(self.problem, self._sketch().curve) if self.problem.own_cost else None
        save(self, list(map(Path, paths)), reason=str(reason), check_by=due, cost_code=code)

    def __repr__(self) -> str:
        from cutline.text import report

        return report.text(self)

    def _repr_html_(self) -> str:
        from cutline.record.notebook import notebook_html

        return notebook_html(self._sketch(), repr(self))

    def _sketch(self) -> Decision:
        from cutline.record.decision import Sketch

        return Sketch(self.at_chosen(), Words.of(self.cases).under(self.settings))


class ComparisonResult(Comparison):
    """It prints as the command's report does."""

    def __repr__(self) -> str:
        from cutline.text.comparison import as_text

        return as_text(self, Words.of(self.first.cases).under(self.first.settings))
