"""One policy, group by group, as the page and the command show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from cutline.model.counts import Counts, ratio
from cutline.model.groups import group_counts
from cutline.model.piles import Piles
from cutline.model.policy import Policy
from cutline.search.analysis import Analysis

from .formats import amount, percent
from .sentences import capital
from .vocabulary import FLAGGING
from .words import Words


@dataclass
class ByGroup:
    """Each table is a list of rows, and the first row is its head."""

    analysis: Analysis
    groups: Mapping[str, Piles]
    policy: Policy
    words: Words
    RATIOS: ClassVar[dict[str, str]] = FLAGGING.pair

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

    @property
    def cells(self) -> dict[str, str]:
        """The counts in `counts_table`, by their headings."""
        cells = {"TP": "tp", "FP": "fp", "FN": "fn", "TN": "tn"}
        return cells | {"Reviewed": "abstained"} if self.policy.band else cells

    def counts_table(self) -> list[list[str]]:
        """The counts, ratios and cost."""
        cells = self.cells
        rows = [[self.column, *cells, *self.RATIOS.values(), "Cost"]]
        for name, counts in self.counts.items():
            numbers = (amount(getattr(counts, cell)) for cell in cells.values())
            ratios = (percent(getattr(counts, each)) for each in self.RATIOS)
            rows.append([name, *numbers, *ratios, amount(self.analysis.problem.cost(counts))])
        unpriced = self.analysis.problem.limits_decide and not self.policy.band
        unpriced |= not self.analysis.is_priced and all(row[-1] == "0" for row in rows[1:])
        return [row[:-1] for row in rows] if unpriced else rows

    def widest_gap(self) -> str:
        """The two groups that are treated most differently, for each class."""
        if len(self.counts) < 2:
            return "To compare groups, open a file and choose a column that has two or more."
        said = []
        for measure, shares in self._compared():
            ranked = sorted((part / whole, name) for name, (part, whole) in shares.items() if whole)
            if len(ranked) > 1:
                (least, low), (most, high) = ranked[0], ranked[-1]
                said.append(
                    f"The {measure} runs from {percent(least)} in"
                    f" “{self.column}: {low}” to {percent(most)} in “{self.column}: {high}”."
                )
        none = "No two groups have cases of the same class, so none can be compared."
        return " ".join(said) or none

    def _compared(self) -> list[tuple[str, dict[str, tuple[float, float]]]]:
        """The shares to compare: the name of each, and its part and whole in each group."""
        groups, verbs = self.counts.items(), " or ".join(self.verbs)
        negatives = {name: (c.negatives - c.tn, c.negatives) for name, c in groups}
        positives = {name: (c.positives - c.fn, c.positives) for name, c in groups}
        return [
            (f"share of {self.words.negatives} {verbs}", negatives),
            (f"share of {self.words.positives} {verbs}", positives),
        ]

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


class AnswersByGroup(ByGroup):
    """How many of each group's answers are accepted, and how many of those are wrong."""

    RATIOS: ClassVar[dict[str, str]] = {}  # They are all in `shares_table`.

    @property
    def cells(self) -> dict[str, str]:
        return {"Accepted": "flagged", "Of those, wrong": "fp", "Reviewed": "abstained"}

    def shares_table(self) -> list[list[str]]:
        pair = self.words.say.pair
        rows = (
            [name, *(percent(getattr(counts, each)) for each in pair)]
            for name, counts in self.counts.items()
        )
        return [[self.column, *pair.values()], *rows]

    def _compared(self) -> list[tuple[str, dict[str, tuple[float, float]]]]:
        groups = self.counts.items()
        return [
            ("share accepted", {name: (c.flagged, c.flagged + c.abstained) for name, c in groups}),
            ("error rate", {name: (c.fp, c.flagged) for name, c in groups}),
        ]


def by_group(
    analysis: Analysis, groups: Mapping[str, Piles], policy: Policy, words: Words
) -> ByGroup:
    """The tables that suit the kind of decision."""
    return (AnswersByGroup if words.accepts else ByGroup)(analysis, groups, policy, words)
