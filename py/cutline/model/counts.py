"""What a policy does to a golden set: four counts, the reviews, and the ratios between them."""

from dataclasses import dataclass, field

CELLS = ("tp", "fp", "fn", "tn", "abstained")
COUNTS = (*CELLS, "flagged", "missed")
RATIOS = {  # Each with its name in a table.
    "precision": "Precision",
    "recall": "Recall",
    "false_positive_rate": "False-positive rate",
}
ALL_RATIOS = RATIOS | {"caught": "Positives caught in all"}  # It differs from recall with a band.


@dataclass(slots=True)
class Counts:
    """`tp`, `fp`, `fn` and `tn` count what the model decides itself. `abstained` is apart.

    A ratio is None when there is nothing to divide by: with no flags, precision is not 0.
    """

    tp: float
    fp: float
    fn: float
    tn: float
    abstained: float
    reviewed_positives: float = field(repr=False)
    # What reviewers are expected to get wrong: positives let through, and negatives flagged.
    reviewer_misses: float = field(repr=False)
    reviewer_alarms: float = field(repr=False)
    # All misses, the model's and the reviewers', each times its amount if the set has amounts.
    missed_amount: float = field(repr=False)

    @property
    def flagged(self) -> float:
        return self.tp + self.fp

    @property
    def missed(self) -> float:
        return self.fn

    @property
    def positives(self) -> float:
        return self.tp + self.fn + self.reviewed_positives

    @property
    def negatives(self) -> float:
        return self.fp + self.tn + self.reviewed_negatives

    @property
    def reviewed_negatives(self) -> float:
        return self.abstained - self.reviewed_positives

    @property
    def precision(self) -> float | None:
        """The share of flags that are right."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def error_rate(self) -> float | None:
        """The share of flags that are wrong. For an agent, the share of accepted answers."""
        return ratio(self.fp, self.tp + self.fp)

    @property
    def share_flagged(self) -> float | None:
        """For an agent, the share of its answers that are accepted."""
        return ratio(self.flagged, self.positives + self.negatives)

    share_accepted = share_flagged

    @property
    def recall(self) -> float | None:
        """The share that is flagged, of the positives that the model decides."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        """The share that is flagged, of the negatives that the model decides."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def caught(self) -> float | None:
        """The share of all positives that the model or a reviewer catches."""
        return ratio(self.tp + self.reviewed_positives - self.reviewer_misses, self.positives)


def ratio(part: float, whole: float) -> float | None:
    """A share, or None when the whole is 0."""
    return part / whole if whole else None
