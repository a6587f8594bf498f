"""What the user has said about how to read a file."""

from collections.abc import Sequence
from typing import NamedTuple

ROLES = ("score", "label", "predicted", "weight", "sample_weight", "amount", "group", "id", "text")
SECOND_MODEL = ("versus", "versus_predicted")  # They are no part of a decision about the first.


class Instructions(NamedTuple):
    """None means "not said", and leaves room for a suggestion. An empty name means "no column".

    `where` holds (column, value) pairs. A row is read if, in each of those columns, it has one of
    that column's values. `negatives` are further labels that count as negative.
    """

    score: str | None = None
    label: str | None = None
    positive: str | None = None
    predicted: str | None = None
    weight: str | None = None
    amount: str | None = None
    group: str | None = None
    id: str | None = None
    sheet: str | None = None
    reverse: bool = False
    skip_bad_rows: bool = False
    sample_weight: str | None = None
    where: Sequence[Sequence[str]] = ()
    negatives: Sequence[str] = ()
    negative: str | None = None  # The main negative label, where a record knows it.
    text: str | None = None
    versus: str | None = None
    versus_predicted: str | None = None

    @property
    def columns(self) -> dict[str, str]:
        """The column for each role that has one."""
        roles = (*ROLES, *SECOND_MODEL)
        return {role: name for role in roles if (name := getattr(self, role))}
