"""A golden set: scores with their true labels, checked and sorted once."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, repeat
from operator import mul
from typing import cast, overload

from cutline.errors import CutlineError
from cutline.jobs import Job, finish

from . import checked
from .case import Case, ReversedCase, with_text
from .direction import Direction
from .piles import Pile, Piles
from .source import Source
from .texts import Texts

ROWS_A_STEP = 10_000  # Of a job that goes through every row.
_FLIP = bytes.maketrans(b"\0\1", b"\1\0")


class GoldenSet(Piles, Sequence[Case]):
    """Scores with their true labels. It reads as a sequence of `Case`, in the order given.

    >>> cases = GoldenSet([0.9, 0.6, 0.2], [True, False, False])
    >>> cases[0].score, cases[0].truth, len(cases)
    (0.9, True, 3)

    Optional columns: `weights` count identical cases; `amounts` multiply the price of missing
    each case; `groups` name a case's group; `ids` mark rows that belong together.
    `sample_weights` say how much of the population each case stands for. They move every count,
    but the case is still one observation. A `Case` has the product of both kinds of weight.
    `texts` say what each case is about. With `reverse`, low scores are the ones flagged.
    """

    versus: GoldenSet | None = None  # The same cases under a second model, if the file gave one.

    def __init__(
        self,
        scores: Iterable[float],
        truths: Iterable[object],
        *,
        weights: Iterable[float] | None = None,
        sample_weights: Iterable[float] | None = None,
        amounts: Iterable[float] | None = None,
        groups: Sequence[str] | None = None,
        ids: Sequence[str] | None = None,
        texts: Iterable[str] | None = None,
        reverse: bool = False,
        source: Source | None = None,
    ) -> None:
        is_checked = source is not None and isinstance(scores, list)  # By the reader, row by row.
        self.scores = cast(list[float], scores) if is_checked else checked.numbers(scores, "score")
        self.truths = checked.truths(truths)
        self.weights = None if weights is None else checked.sizes(weights, "weight")
        self.sample_weights = (
            None if sample_weights is None else checked.sizes(sample_weights, "sampling weight")
        )
        self.amounts = None if amounts is None else checked.sizes(amounts, "amount")
        self.groups, self.ids, self.source = groups, ids, source
        self.texts = texts if texts is None or isinstance(texts, Texts) else checked.texts(texts)
        sizes = (self.weights, self.sample_weights, self.amounts)
        columns = (self.truths, *sizes, groups, ids, self.texts)
        if any(column is not None and len(column) != len(self.scores) for column in columns):
            raise CutlineError("Every column needs one value for each score.")
        self.row_weights = self.weights or self.sample_weights  # What each row adds to a count.
        if self.weights and self.sample_weights:
            self.row_weights = list(map(mul, self.weights, self.sample_weights))
        direction = Direction.of(reverse=reverse or bool(source and source.reverse))
        self.oriented = direction.turn_all(self.scores)  # As the piles hold them, row by row.
        self._case = ReversedCase if direction.reverse else Case
        self._orders: dict[bool, Sequence[int]] = {}
        super().__init__(self._pile(truth=True), self._pile(truth=False), direction=direction)
        if not self.total:
            raise CutlineError("A golden set needs at least one case.")

    @classmethod
    def of(cls, cases: Iterable[Sequence[float]]) -> GoldenSet:
        """A golden set from (score, truth) or (score, truth, weight) rows, or the set itself."""
        if isinstance(cases, GoldenSet):
            return cases
        given = list(cases)
        reverse = any(isinstance(case, ReversedCase) for case in given)
        rows = [Case(*case) for case in given]  # type: ignore[arg-type]
        weights = [row.weight for row in rows] if any(row.weight != 1 for row in rows) else None
        scores, truths = [row.score for row in rows], [row.truth for row in rows]
        texts = [getattr(case, "text", "") for case in given]
        return cls(
            scores, truths, weights=weights, texts=texts if any(texts) else None, reverse=reverse
        )

    @property
    def origin(self) -> Source:
        """Its source. A set that was made in memory has the columns "score" and "label"."""
        unnamed = Source("Unnamed data", "score", "label", reverse=self.direction.reverse)
        return self.source or unnamed

    @cached_property
    def observations(self) -> float:
        """How many cases were labelled. Sampling weights do not add to that."""
        if self.sample_weights is None:
            return self.total
        return sum(compress(self.weights or repeat(1), self.sample_weights))

    @cached_property
    def has_fractional_counts(self) -> bool:
        """Whether a weight that should count identical cases is not a whole number."""
        return not all(map(float.is_integer, self.weights or ()))

    @cached_property
    def distinct_ids(self) -> int | None:
        """How many IDs there are, if any of them repeats. Rows are then not independent."""
        distinct = len(set(self.ids or ()))
        return distinct if 0 < distinct < len(self) else None

    @cached_property
    def rows_with_text(self) -> list[int]:
        """The rows that have a text, from the passed end to the flagged end."""
        return self._sorted(self.texts.present() if self.texts else ())

    @cached_property
    def positives_with_text(self) -> list[int]:
        """The positives among `rows_with_text`."""
        return list(filter(self.truths.__getitem__, self.rows_with_text))

    @cached_property
    def negatives_with_text(self) -> list[int]:
        """The negatives among `rows_with_text`."""
        return [row for row in self.rows_with_text if not self.truths[row]]

    def in_order(self, *, truth: bool) -> Sequence[int]:
        """The rows of one class, as they lie in its pile."""
        if truth not in self._orders:
            self._orders[truth] = array("I", self._sorted(self._members(truth=truth)))
        return self._orders[truth]

    def running_totals(self, rows: Sequence[int]) -> Job[tuple[Sequence[float], Sequence[float]]]:
        """The weights and the amounts of a pile that holds these rows, in this order."""
        weights: list[float] = [0]
        amounts: list[float] = [0]
        for start in range(0, len(rows), ROWS_A_STEP):
            some = rows[start : start + ROWS_A_STEP]
            each: Iterable[float] = repeat(1)
            if self.row_weights:
                each = [self.row_weights[row] for row in some]
                weights += accumulate(each, initial=weights.pop())
            if self.amounts:
                stakes = map(mul, each, [self.amounts[row] for row in some])
                amounts += accumulate(stakes, initial=amounts.pop())
            yield start / len(rows)
        totals = weights if self.row_weights else range(len(rows) + 1)
        return totals, amounts if self.amounts else totals

    def _sorted(self, chosen: Iterable[int]) -> list[int]:
        """The rows that are marked as chosen, by oriented score. A row of weight 0 is no case."""
        rows: Iterable[int] = compress(range(len(self)), chosen)
        if self.row_weights is not None:
            rows = filter(self.row_weights.__getitem__, rows)
        return sorted(rows, key=self.oriented.__getitem__)

    def _members(self, *, truth: bool) -> bytes:
        return self.truths if truth else self.truths.translate(_FLIP)

    def _pile(self, *, truth: bool) -> Pile:
        if self.row_weights or self.amounts or self.groups:
            order = self.in_order(truth=truth)
            return Pile([self.oriented[row] for row in order], *finish(self.running_totals(order)))
        # With no column to keep beside them, the scores sort faster by themselves.
        scores = sorted(compress(self.oriented, self._members(truth=truth)))
        ranks = range(len(scores) + 1)
        return Pile(scores, ranks, ranks)

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[Case]:
        cases = map(self._case, self.scores, map(bool, self.truths), self.row_weights or repeat(1))
        return map(with_text, cases, self.texts) if self.texts else cases

    @overload
    def __getitem__(self, row: int) -> Case: ...
    @overload
    def __getitem__(self, row: slice) -> list[Case]: ...
    def __getitem__(self, row: int | slice) -> Case | list[Case]:
        if isinstance(row, slice):
            return [self[each] for each in range(len(self))[row]]
        weight = self.row_weights[row] if self.row_weights else 1
        case = self._case(self.scores[row], bool(self.truths[row]), weight)
        return with_text(case, self.texts[row]) if self.texts else case

    def __repr__(self) -> str:
        return f"<GoldenSet: {self.total:,.12g} cases, {self.positives.total:,.12g} positive>"
