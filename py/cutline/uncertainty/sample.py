"""A golden set as a random sample: how far a total or a share could be from the truth.

What counts is the number of independent *units*. Usually each case is one. Rows that share an ID
are one unit together, and a row with a sampling weight is one unit however many cases it stands
for. Each variance here is the sum of the units' squared residuals, as in a survey.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise, repeat
from math import inf, sqrt
from typing import NamedTuple, TypeAlias

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.problem import Problem

from .intervals import wilson

SLICE = 5000


class Entry(NamedTuple):
    """Cases of one class, from one unit, that no cut tells apart. `score` is the cut below them."""

    truth: bool
    score: float
    amount: float = 1
    weight: float = 1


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

    def __init__(self, units: Mapping[Unit, float], problem: Problem) -> None:
        self.units, self.problem = units, problem
        self.count = sum(units.values())
        self.class_weight = {True: problem.positive_weight, False: problem.negative_weight}
        # At a set base rate, the number in each class is no longer left to chance.
        self.by_class = problem.settings.base_rate is not None

    def total(self, value: Value, dearest: Mapping[bool, float]) -> Total:
        """The error of a value's sum. `dearest` is the most that a case of each class could add."""
        largest = max(self._unit_weight(truth) * abs(dearest[truth]) for truth in (True, False))
        return Total(self._variance(value), self._sum(lambda each: abs(value(each))), largest)

    def share(self, part: Value, whole: Value) -> Share:
        """One sum as a share of another. With nothing to divide by, its size is 0."""
        total = self._sum(whole)
        if not total:
            return Share(0, 0)
        value = min(1, self._sum(part) / total)
        variance = self._variance(lambda each: part(each) - value * whole(each)) / total**2
        if variance > 1e-20:
            return Share(value, value * (1 - value) / variance)
        # All the cases agree. Those that would not agree might be of either class.
        classes = {each.truth for unit in self.units for each in unit if whole(each)}
        return Share(value, total / max(map(self._unit_weight, classes)))

    def independent(self) -> "Sample":
        """The same cases as if each were a unit of its own, with the mean amount."""
        amount = self._mean(lambda each: each.amount, (True,))
        units: defaultdict[Unit, float] = defaultdict(float)
        for unit, times in self.units.items():
            for each in unit:
                units[(Entry(each.truth, each.score, amount),)] += times * each.weight
        return Sample(units, self.problem)

    def _weight(self, each: Entry) -> float:
        return each.weight * self.class_weight[each.truth]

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

    def _unit_weight(self, truth: bool) -> float:
        """The weight that a typical case of this class shares its luck with, itself included."""
        weights = squares = 0.0
        for unit, times in self.units.items():
            weight = sum(self._weight(each) for each in unit if each.truth == truth)
            weights += times * weight
            squares += times * weight**2
        return squares / weights if weights else self.class_weight[truth]


def sample_of(cases: GoldenSet, problem: Problem, cuts: Iterable[float]) -> Job[Sample]:
    """The set's units, for questions about policies that have these cuts."""
    starts = sorted({-inf, *cuts})
    units: defaultdict[Unit, float] = defaultdict(float)
    if cases.distinct_ids is None and cases.amounts is None:
        for truth, pile in zip((True, False), cases.both, strict=True):
            for start, stop in pairwise([*starts, inf]):
                if times := pile.below(stop) - pile.below(start):
                    units[(Entry(truth, start),)] = times
        return Sample(units, problem)

    by_id: defaultdict[str, list[Entry]] = defaultdict(list)
    ids = cases.ids if cases.distinct_ids is not None else None
    for row, (case, amount) in enumerate(zip(cases, cases.amounts or repeat(1), strict=False)):
        start = starts[bisect_right(starts, cases.oriented[row]) - 1]
        amount = amount if case.truth else 1
        if ids:
            by_id[ids[row]].append(Entry(case.truth, start, amount, case.weight))
        else:
            units[(Entry(case.truth, start, amount),)] += case.weight
        if row % SLICE == 0:
            yield row / len(cases)
    units.update(Counter(tuple(sorted(entries)) for entries in by_id.values()))
    return Sample(units, problem)


def _gamma_offset(mean: float, variance: float, z: float) -> float:
    """How far a gamma distribution's quantile is from its mean, by Wilson and Hilferty's cube."""
    if not mean or not variance:
        return 0
    ninth = variance / mean / mean / 9
    return mean * (max(0, 1 - ninth + z * sqrt(ninth)) ** 3 - 1)
