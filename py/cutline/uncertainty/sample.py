"""A golden set as a random sample: how far a total or a share could be from the truth.

What counts is the number of independent *units*. Usually each case is one. Rows that share an ID
are one unit together, and a row with a sampling weight is one unit however many cases it stands
for. Each variance here is the sum of the units' squared residuals, as in a survey.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, repeat
from math import inf, sqrt
from typing import NamedTuple, TypeAlias

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.problem import Problem

from .intervals import wilson
from .unseen import Unseen

SLICE = 5000


class Entry(NamedTuple):
    """Cases of one class, from one unit, that no cut tells apart. `score` is the cut below them."""

    truth: bool
    score: float
    amount: float = 1
    copies: float = 1
    weight: float = 1  # The sampling weight of each.


Unit: TypeAlias = tuple[Entry, ...]
Value: TypeAlias = Callable[[Entry], float]


class Total(NamedTuple):
    """The error of a sum over the set, such as its cost.

    A cost often rests on a few expensive mistakes, so its error is skewed, and a sample may have
    none of them at all. The margins are therefore Fay and Feuer's gamma interval, which allows
    for one more such mistake on the high side.
    """

    variance: float
    gross: float  # The sum without its signs.
    largest: float  # What one more unit might add.

    def margin_below(self, z: float) -> float:
        return -_gamma_offset(self.gross, self.variance, -z)

    def margin_above(self, z: float) -> float:
        more = self.with_more(self.largest)
        return self.largest + _gamma_offset(more.gross, more.variance, z)

    def with_more(self, added: float) -> "Total":
        """The error if the sum were higher by this much, through mistakes of the largest kind."""
        return Total(self.variance + added * self.largest, self.gross + added, self.largest)


class Share(NamedTuple):
    """A share, and the number of independent cases that would measure it as well."""

    value: float
    size: float

    def interval(self, z: float) -> tuple[float, float]:
        """Wilson's interval, widened by half a case because counts are whole."""
        hits = self.value * self.size
        low, _ = wilson(max(0, hits - 0.5), self.size, z=z)
        _, high = wilson(min(self.size, hits + 0.5), self.size, z=z)
        return low, high


class Sample:
    """`units` says how many there are of each kind. Results are at the problem's base rate.

    With sampling weights, `unseen` has the heaviest case that each class could have between cuts.

    >>> from cutline import Settings
    >>> from cutline.jobs import finish
    >>> scores, truths = [0.9, 0.9, 0.1, 0.1] * 25, [True] * 100
    >>> for ids in (None, [str(row // 2) for row in range(100)]):
    ...     cases = GoldenSet(scores, truths, ids=ids)
    ...     sample = finish(sample_of(cases, Problem(cases, Settings()), cuts=[0.5]))
    ...     print(round(sample.share(lambda each: each.score >= 0.5, lambda each: 1).size))
    99
    49
    """

    def __init__(
        self, units: Mapping[Unit, float], problem: Problem, unseen: Sequence[Entry] = ()
    ) -> None:
        self.units, self.problem, self.unseen = units, problem, unseen
        self.count = sum(units.values())
        self.class_weight = {True: problem.positive_weight, False: problem.negative_weight}
        # At a set base rate, the number in each class is no longer left to chance.
        self.by_class = problem.settings.base_rate is not None

    def total(self, value: Value, most_added: Mapping[bool, float]) -> Total:
        """The error of a value's sum. A case of each class could add at most `most_added`."""
        largest = max(
            self._one_more(truth, value) * abs(most_added[truth]) for truth in (True, False)
        )
        return Total(self._variance(value), self._sum(lambda each: abs(value(each))), largest)

    def share(self, part: Value, whole: Value) -> Share:
        """One sum as a share of another. With nothing to divide by, its size is 0."""
        total = self._sum(whole)
        if not total:
            return Share(0, 0)
        value = min(1, self._sum(part) / total)
        variance = self._variance(lambda each: part(each) - value * whole(each))
        if variance / total**2 <= 1e-20:
            # All the cases agree. Those that would not agree might be of either class.
            classes = {each.truth for unit in self.units for each in unit if whole(each)}
            return Share(value, total / max(self._one_more(truth, whole) for truth in classes))
        sizes = [value * (1 - value) * total**2 / variance]
        for each in self.unseen:  # One heavy case that was missed can make it much less sure.
            weight = self._weight(each)
            more = total + weight * whole(each)
            moved = (value * total + weight * part(each)) / more
            residual = weight * (part(each) - moved * whole(each))
            sizes.append(moved * (1 - moved) * more**2 / (variance + residual**2))
        return Share(value, min(sizes))

    def independent(self) -> "Sample":
        """The same cases as if each were a unit of its own, with the mean amount."""
        amount = self._mean(lambda each: each.amount, (True,))
        units: defaultdict[Unit, float] = defaultdict(float)
        for unit, times in self.units.items():
            for each in unit:
                units[(Entry(each.truth, each.score, amount),)] += times * each.copies * each.weight
        return Sample(units, self.problem)

    def _weight(self, each: Entry) -> float:
        return each.copies * each.weight * self.class_weight[each.truth]

    def _sum(self, value: Value) -> float:
        return sum(
            times * self._weight(each) * value(each)
            for unit, times in self.units.items()
            for each in unit
        )

    def _mean(self, value: Value, classes: tuple[bool, ...]) -> float:
        weight = self._sum(lambda each: each.truth in classes)
        return weight and self._sum(lambda each: value(each) * (each.truth in classes)) / weight

    def _variance(self, value: Value) -> float:
        if self.by_class:
            mean = {truth: self._mean(value, (truth,)) for truth in (True, False)}
        else:
            mean = dict.fromkeys((True, False), self._mean(value, (True, False)))
        squares = 0.0
        for unit, times in self.units.items():
            residual = sum(self._weight(each) * (value(each) - mean[each.truth]) for each in unit)
            squares += times * residual**2
        return squares * self.count / max(1, self.count - 1)

    def _one_more(self, truth: bool, value: Value) -> float:
        """The weight that one more unit of this class could bring, where it would have a value."""
        unseen = [each for each in self.unseen if each.truth == truth]
        unseen = [each for each in unseen if value(each)] or unseen
        heaviest = max((each.weight for each in unseen), default=1)
        return heaviest * self.class_weight[truth] * self._rows_together(truth)

    def _rows_together(self, truth: bool) -> float:
        """How many cases a typical case of this class shares its luck with, itself included."""
        apart = together = 0.0
        for unit, times in self.units.items():
            own = [each for each in unit if each.truth == truth]
            apart += times * sum(each.copies * each.weight**2 for each in own)
            together += times * sum(each.copies * each.weight for each in own) ** 2
        return together / apart if apart else 1


def sample_of(cases: GoldenSet, problem: Problem, cuts: Iterable[float]) -> Job[Sample]:
    """The set's units, for questions about policies that have these cuts."""
    starts = sorted({-inf, *cuts})
    units: defaultdict[Unit, float] = defaultdict(float)
    if cases.distinct_ids is None and cases.amounts is None and cases.sample_weights is None:
        for truth, pile in zip((True, False), cases.both, strict=True):
            for start, stop in pairwise([*starts, inf]):
                if times := pile.below(stop) - pile.below(start):
                    units[(Entry(truth, start),)] = times
        return Sample(units, problem)

    by_id: defaultdict[str, list[Entry]] = defaultdict(list)
    ids = cases.ids if cases.distinct_ids is not None else None
    columns = (
        column or repeat(1) for column in (cases.amounts, cases.weights, cases.sample_weights)
    )
    for row, (case, amount, copies, weight) in enumerate(zip(cases, *columns, strict=False)):
        if row % SLICE == 0:
            yield row / len(cases)
        if not case.weight:
            continue
        start = starts[bisect_right(starts, cases.oriented[row]) - 1]
        amount = amount if case.truth else 1
        if ids:
            by_id[ids[row]].append(Entry(case.truth, start, amount, copies, weight))
        else:
            units[(Entry(case.truth, start, amount, weight=weight),)] += copies
    units.update(Counter(tuple(sorted(entries)) for entries in by_id.values()))
    return Sample(units, problem, _unseen(cases, starts) if cases.sample_weights else ())


def _unseen(cases: GoldenSet, starts: list[float]) -> list[Entry]:
    unseen = Unseen(cases)
    return [
        Entry(truth, start, weight=unseen.weight(truth, start, stop))
        for truth in (True, False)
        for start, stop in pairwise([*starts, inf])
        if start < stop
    ]


def _gamma_offset(mean: float, variance: float, z: float) -> float:
    """How far a gamma distribution's quantile is from its mean, by Wilson and Hilferty's cube."""
    if not mean or not variance:
        return 0
    ninth = variance / mean / mean / 9
    return mean * (max(0, 1 - ninth + z * sqrt(ninth)) ** 3 - 1)
