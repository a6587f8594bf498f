"""One policy, group by group, as the page and the command show it."""

from collections.abc import Mapping
from dataclasses import dataclass

from cutline.model.counts import Counts, ratio
from cutline.model.golden import GoldenSet
from cutline.model.groups import group_counts
from cutline.model.policy import Policy
from cutline.search.analysis import Analysis

from .formats import amount, percent
from .sentences import capital
from .words import Words


@dataclass
class ByGroup:
    """Each table is a list of rows, and the first row is its head."""

    analysis: Analysis
    groups: Mapping[str, GoldenSet]
    policy: Policy
    words: Words

    def __post_init__(self) -> None:
        problem, source = self.analysis.problem, self.analysis.cases.source
        self.counts = {
            name: group_counts(problem, group, self.policy) for name, group in self.groups.items()
        }
        self.verbs = ("flagged", "reviewed") if self.policy.band else ("flagged",)
        # A group called "No" means nothing without the name of its column.
        self.column = (source and source.group) or "Group"

    def shares_table(self) -> list[list[str]]:
        """The share of each class that is flagged or reviewed."""
        classes = (self.words.positives, self.words.negatives)
        head = [f"{capital(nouns)} {verb}" for nouns in classes for verb in self.verbs]
        rows = ([name, *self._shares(counts)] for name, counts in self.counts.items())
        return [[self.column, *head], *rows]

    def counts_table(self) -> list[list[str]]:
        """The counts, ratios and cost."""
        cells = {"TP": "tp", "FP": "fp", "FN": "fn", "TN": "tn"}
        if self.policy.band:
            cells["Reviewed"] = "abstained"
        rows = [[self.column, *cells, "Precision", "Recall", "Cost"]]
        for name, counts in self.counts.items():
            numbers = (amount(getattr(counts, cell)) for cell in cells.values())
            ratios = map(percent, (counts.precision, counts.recall))
            rows.append([name, *numbers, *ratios, amount(self.analysis.problem.cost(counts))])
        unpriced = self.analysis.problem.limits_decide and not self.policy.band
        return [row[:-1] for row in rows] if unpriced else rows

    def widest_gap(self) -> str:
        """The two groups that are treated most differently, for each class."""
        if len(self.counts) < 2:
            return "To compare groups, open a file and choose a column that has two or more."
        said, groups, verbs = [], self.counts.items(), " or ".join(self.verbs)
        for nouns, shares in (
            (self.words.negatives, {n: (c.negatives - c.tn, c.negatives) for n, c in groups}),
            (self.words.positives, {n: (c.positives - c.fn, c.positives) for n, c in groups}),
        ):
            ranked = sorted((part / whole, name) for name, (part, whole) in shares.items() if whole)
            if len(ranked) > 1:
                (least, low), (most, high) = ranked[0], ranked[-1]
                said.append(
                    f"The share of {nouns} {verbs} runs from {percent(least)} in"
                    f" “{self.column}: {low}” to {percent(most)} in “{self.column}: {high}”."
                )
        none = "No two groups have cases of the same class, so none can be compared."
        return " ".join(said) or none

    def _shares(self, counts: Counts) -> list[str]:
        classes = (
            (counts.positives, counts.tp, counts.reviewed_positives),
            (counts.negatives, counts.fp, counts.reviewed_negatives),
        )
        return [
            percent(ratio(part, whole)) if whole else "no cases"
            for whole, *parts in classes
            for part in parts[: len(self.verbs)]
        ]
