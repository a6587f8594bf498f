"""How a golden set was sampled, and so how far a share that is counted in it can be trusted.

A plain set gets Wilson's interval. With sampling weights or repeated IDs, the two sides of a share
are sums of unequal parts, and get `weighted_interval`. Once prepared, any answer is a few look-ups.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf
from operator import mul, truediv
from random import Random
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.piles import Piles

from .intervals import Range, Tally, weighted_interval, wilson
from .unseen import Unseen

FEWEST_UNITS = 20  # Rows or IDs. With fewer, even the size of the error is a guess.
FEWEST_OF_A_CLASS = 10
ID_GROUPS = 200  # More IDs than this are dealt at random into this many groups.
FRACTIONAL = (
    "Some weights are not whole numbers, so they do not count cases, and nothing can be said about"
    " chance. If they say how the rows were sampled, give them as sampling weights."
)


class Cell(NamedTuple):
    """The cases of one class, from one score up to, but not including, another."""

    truth: bool
    low: float = -inf
    high: float = inf


class Sums(NamedTuple):
    """Scores in rising order, with the running total of something that each row has."""

    scores: Sequence[float]
    totals: Sequence[float]

    def within(self, cell: Cell) -> float:
        scores, totals = self
        return totals[bisect_left(scores, cell.high)] - totals[bisect_left(scores, cell.low)]


class Design:
    """Make one with `design_of`. `withheld` says why there are no intervals, if there are none."""

    def __init__(self, cases: GoldenSet) -> None:
        self.cases = cases
        self.is_plain = cases.sample_weights is None and cases.distinct_ids is None
        self.unseen = Unseen(cases)
        self.weights = _by_class(cases)
        self.squares = dict(self.weights)  # Of each observation's weight.
        self.observations = {truth: sums.totals[-1] for truth, sums in self.weights.items()}
        for truth, column in self.unseen.classes.items():
            running = self.weights[truth].totals
            rows = [after - before for before, after in pairwise(running)]
            squares = accumulate(map(mul, rows, column.each), initial=0)
            self.squares[truth] = Sums(column.scores, list(squares))
            self.observations[truth] = round(sum(map(truediv, rows, column.each)))
        # Where IDs repeat: each group's weights, and how many rows of a class share their luck.
        self.groups: list[dict[bool, Sums]] = []
        self.rows_together = {True: 1.0, False: 1.0}

    @property
    def method(self) -> str:
        if self.cases.distinct_ids is not None:
            return "by ID"
        return "Wilson" if self.is_plain else "weighted"

    @property
    def withheld(self) -> str:
        if self.cases.has_fractional_counts:
            return FRACTIONAL
        if self.is_plain:
            return ""
        sizes = [("labelled rows", self.cases.observations, FEWEST_UNITS)]
        if self.cases.distinct_ids is not None:
            sizes = [("IDs", self.cases.distinct_ids, FEWEST_UNITS)]
        for truth, name in ((True, "labelled positives"), (False, "labelled negatives")):
            sizes.append((name, self.observations[truth], FEWEST_OF_A_CLASS))
        for name, size, least in sizes:
            if 0 < size < least:
                return (
                    f"There are too few {name} for an interval: {size:g}, where it takes {least}."
                )
        return ""

    def weight(self, cells: Sequence[Cell]) -> float:
        return sum(self.weights[cell.truth].within(cell) for cell in cells)

    def tally(self, cells: Sequence[Cell]) -> Tally:
        """The cases in some cells, as if every row were independent."""
        squares = sum(self.squares[cell.truth].within(cell) for cell in cells)
        unseen = max(self.unseen.weight(*cell) for cell in cells)
        return Tally(self.weight(cells), squares, unseen)

    def interval(self, part: Sequence[Cell], rest: Sequence[Cell]) -> Range:
        """The 95% interval for part ÷ (part + rest)."""
        if self.is_plain:
            return wilson(self.weight(part), self.weight([*part, *rest]))
        if self.groups:
            return weighted_interval(*self._tallies_by_id(part, rest))
        return weighted_interval(self.tally(part), self.tally(rest))

    def _tallies_by_id(self, part: Sequence[Cell], rest: Sequence[Cell]) -> list[Tally]:
        """Take the variance from how the groups differ, but never less than the rows would give."""
        sides = [self._by_group(cells) for cells in (part, rest)]
        own_luck = _unshared(*sides) * len(self.groups) / max(1, len(self.groups) - 1)
        tallies = []
        for cells, each in zip((part, rest), sides, strict=True):
            rows = self.tally(cells)
            one_id = rows.unseen * max(self.rows_together[cell.truth] for cell in cells)
            # An unseen ID has no more rows here than any group has, but they may be heavier rows.
            most_rows = max(each) * rows.weight / rows.variance if rows.weight else inf
            unseen = max(rows.unseen, min(one_id, most_rows * rows.unseen))
            variance = max(rows.variance, own_luck * sum(map(mul, each, each)))
            tallies.append(Tally(rows.weight, variance, unseen))
        return tallies

    def _by_group(self, cells: Sequence[Cell]) -> list[float]:
        columns = ([group[cell.truth].within(cell) for group in self.groups] for cell in cells)
        return list(map(sum, zip(*columns, strict=True)))


def design_of(cases: GoldenSet) -> Job[Design]:
    """Prepare to give intervals for a set."""
    design = Design(cases)
    if cases.ids is None or cases.distinct_ids is None:
        return design
    group_of = deal(cases.ids, ID_GROUPS, Random(0))
    design.groups = [{} for _ in range(min(cases.distinct_ids, ID_GROUPS))]
    for truth in (True, False):
        scores: list[list[float]] = [[] for _ in design.groups]
        totals: list[list[float]] = [[0] for _ in design.groups]
        by_id: defaultdict[str, float] = defaultdict(float)
        for done, row in enumerate(cases.in_order(truth=truth)):
            name, weight = cases.ids[row], cases.row_weights[row] if cases.row_weights else 1
            place = group_of[name]
            scores[place].append(cases.oriented[row])
            totals[place].append(totals[place][-1] + weight)
            by_id[name] += weight
            if done % 20_000 == 0:
                yield 0
        for group, sums in zip(design.groups, map(Sums, scores, totals), strict=True):
            group[truth] = sums
        if by_id:
            squares = sum(weight**2 for weight in by_id.values())
            design.rows_together[truth] = squares / design.squares[truth].totals[-1]
    return design


def deal(ids: Sequence[str], groups: int, random: Random) -> dict[str, int]:
    """Each ID's group, when they are shuffled and dealt like cards."""
    names = list(dict.fromkeys(ids))
    random.shuffle(names)
    return {name: place % groups for place, name in enumerate(names)}


def require_whole_counts(cases: GoldenSet) -> None:
    """Raises CutlineError if the weights do not tell how many cases were seen."""
    if cases.has_fractional_counts:
        raise CutlineError(FRACTIONAL)


def _by_class(cases: Piles) -> dict[bool, Sums]:
    piles = {True: cases.positives, False: cases.negatives}
    return {truth: Sums(pile.scores, pile.weights) for truth, pile in piles.items()}


def _unshared(part: list[float], rest: list[float]) -> float:
    """How much of two sums' variance is left in their ratio. A large group adds to both."""
    part_total, rest_total = sum(part), sum(rest)
    if not part_total or not rest_total:
        return 1
    pairs = [(a / part_total, b / rest_total) for a, b in zip(part, rest, strict=True)]
    return sum((a - b) ** 2 for a, b in pairs) / sum(a * a + b * b for a, b in pairs)
