"""Bootstrap resamples that draw the same cases for two models.

Each model's scores are cut into bins. Cases that share a bin and a class under both models share
one draw, scaled as in `resamples.py`, so the cost of a resample does not grow with the set.
Where IDs repeat, all the rows of an ID share one draw.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, repeat
from math import frexp, inf, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

from cutline.jobs import Job
from cutline.model.golden import GoldenSet

from .resamples import TIMES, Resamples, Unit, units_by_id

SLICE = 10_000
SMALL_SET = 5000  # Rows. Past this, pairs of bins would be too many, so the bins are wider.
FINE_BINS, WIDE_BINS = 200, 32
NEAR = (32, 128, 512)  # More edges lie 1/32 of a class from each cut, and so on.

Place: TypeAlias = tuple[int, int]  # A case's truth under one model, and its bin's number from 1.


@dataclass(slots=True)
class _Cell:
    """The cases that neither model's bins tell apart."""

    weight: float = 0
    variance: float = 0
    stake: float = 0


class Binned(NamedTuple):
    """A model's cases, and the lowest score of each of its bins."""

    cases: GoldenSet
    starts: list[float]

    def places(self) -> Iterator[Place]:
        bins = map(partial(bisect_right, self.starts), self.cases.oriented)
        return zip(self.cases.truths, bins, strict=True)


def binned(cases: GoldenSet, cuts: Iterable[float]) -> Binned:
    """Bins that are narrowest around the cheapest policy's cuts, where resamples choose."""
    starts = {*cases.sample(FINE_BINS if len(cases) <= SMALL_SET else WIDE_BINS)}
    for cut in cuts:
        starts.add(cases.score_from(cut))
        for scores, _, _ in cases.both:
            rank = bisect_left(scores, cut)
            near = (rank + side * (len(scores) // part) for part in NEAR for side in (-1, 1))
            starts.update(scores[place] for place in near if 0 <= place < len(scores))
    return Binned(cases, sorted(starts - {inf}))


def paired_resamples(first: Binned, second: Binned, seed: int) -> Job[list[Resamples]]:
    """A supply for each model. Given the same draws, the two hold the same cases."""
    amounts = first.cases.amounts is not None
    supplies = []
    if first.cases.distinct_ids is not None:
        for cases, starts in (first, second):
            sides, owners = yield from units_by_id(cases, starts, Random(seed))
            supplies.append(Resamples(sides, owners, amounts=amounts))
        return supplies

    cells = sorted((yield from _cells(first, second)).items())
    for model, starts in enumerate((first.starts, second.starts)):
        positives: list[Unit] = []
        negatives: list[Unit] = []
        for owner, ((places, _), cell) in enumerate(cells):
            truth, number = places[model]
            spread = min(cell.weight, sqrt(cell.variance))
            drawn = [cell.weight + spread * (times - 1) for times in TIMES]
            unit = Unit(starts[number - 1], drawn, (), cell.stake / cell.weight, owner)
            (positives if truth else negatives).append(unit)
        sides = [sorted(positives), sorted(negatives)]
        supplies.append(Resamples(sides, len(cells), amounts=amounts))
        yield 0
    return supplies


def _cells(first: Binned, second: Binned) -> Job[dict[tuple[tuple[Place, Place], int], _Cell]]:
    """The cases by their two places, and by their amount to within a factor of two."""
    cases = first.cases
    places = zip(first.places(), second.places(), strict=True)
    if cases.row_weights is None and cases.amounts is None:
        counts: Counter[tuple[Place, Place]] = Counter()
        for _ in range(0, len(cases), SLICE):
            counts.update(islice(places, SLICE))
            yield 0
        return {(both, 0): _Cell(count, count, count) for both, count in counts.items()}

    cells: defaultdict[tuple[tuple[Place, Place], int], _Cell] = defaultdict(_Cell)
    columns = (cases.row_weights, cases.sample_weights, cases.amounts)
    rows = zip(places, *(column or repeat(1) for column in columns), strict=False)
    for row, (both, weight, sample_weight, amount) in enumerate(rows):
        if weight:
            can_be_missed = cases.truths[row] or second.cases.truths[row]
            cell = cells[both, frexp(amount)[1] if can_be_missed else 0]
            cell.weight += weight
            cell.variance += weight * sample_weight
            cell.stake += weight * amount
        if row % SLICE == 0:
            yield 0
    return cells
