"""Where a golden set came from."""

from dataclasses import dataclass

from .direction import Direction


@dataclass(frozen=True)
class Source:
    """Enough to read a newer file in the same way."""

    name: str
    score: str
    label: str
    positive: str | None = None
    negative: str | None = None
    predicted: str | None = None
    weight: str | None = None
    amount: str | None = None
    group: str | None = None
    id: str | None = None
    sheet: str | None = None  # Only where the workbook had several to choose from.
    reverse: bool = False  # Low scores are the ones flagged.
    left_out: int = 0  # Rows that could not be used.
    sample_weight: str | None = None
    negatives: tuple[str, ...] = ()  # Further labels that were named as negative.
    where: tuple[tuple[str, str], ...] = ()  # Only rows with these (column, value) were read.
    unselected: int = 0  # Rows that `where` left aside.
    score_path: tuple[str | int, ...] = ()  # The file's own spelling, in steps if it is nested.
    score_place: int | None = None  # From 1, and only if the column has no name of its own.
    plain_scores: bool = True  # They are written with no percent sign, decimal comma or the like.
    text: str | None = None
    versus: str | None = None  # A second model's scores, and its answers.
    versus_predicted: str | None = None

    @property
    def direction(self) -> Direction:
        return Direction.of(reverse=self.reverse)
