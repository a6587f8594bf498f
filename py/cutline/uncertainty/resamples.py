"""Bootstrap resamples of a golden set, at a cost that does not grow with the set.

Each case is drawn a Poisson(1) number of times, which is what drawing n cases from n comes to.
The scores are cut into bins, and each bin into a few units. A unit of k cases is drawn
k + √k × (Poisson(1) - 1) times. That is exact for one case, and for more it has the same mean and
variance as k separate draws. With sampling weights, k under the root is the sum of their squares.
Where IDs repeat, all the rows of an ID share one draw.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, repeat
from math import exp, factorial, floor, inf, sqrt
from operator import getitem
from random import Random
from typing import NamedTuple

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.piles import Pile, Piles

from .design import ID_GROUPS, Design, deal

UNITS = 200  # For each class. With fewer bins, each bin has more units.
BINS = 500
ROWS_BY_ID = 50_000  # Past this many rows, IDs are dealt at random into `ID_GROUPS` groups.
UNSEEN = exp(-1)  # The chance that a case is never drawn.
TIMES = range(6)

# Turns a random byte into a Poisson(1) count.
_CHANCES = list(accumulate(UNSEEN / factorial(times) for times in TIMES))
_POISSON = bytes(bisect_left(_CHANCES, (byte + 0.5) / 256) for byte in range(256))


class Unit(NamedTuple):
    """Cases that share a draw. `drawn[n]` is their weight in a resample when that draw is n."""

    score: float
    drawn: Sequence[float]
    unseen: Sequence[float]  # Their weight out of the bag.
    amount: float  # For each case, on average.
    owner: int  # Which draw is theirs, where IDs repeat.


class Resamples:
    """An endless, seeded supply of resamples, each with the cases that it never drew."""

    def __init__(self, sides: Sequence[list[Unit]], owners: int, *, amounts: bool) -> None:
        self.sides = [list(zip(*units, strict=True)) or [()] * len(Unit._fields) for units in sides]
        self.owners, self.amounts = owners, amounts

    def draw(self, random: Random) -> tuple[Piles, Piles]:
        shared = self.shared_draws(random)
        bag, out_of_bag = [], []
        for scores, drawn, unseen, amounts, owners in self.sides:
            if self.owners:
                times = bytes(map(shared.__getitem__, owners))
            else:
                times = random.randbytes(len(scores)).translate(_POISSON)
            bag.append(self._pile(scores, list(map(getitem, drawn, times)), amounts))
            out_of_bag.append(self._pile(scores, list(map(getitem, unseen, times)), amounts))
        return Piles(*bag), Piles(*out_of_bag)

    def shared_draws(self, random: Random) -> bytes:
        """How many times each owner is drawn."""
        return random.randbytes(self.owners).translate(_POISSON)

    def bag(self, shared: bytes) -> Piles:
        """The resample that these draws make, where every unit has an owner."""
        piles = []
        for scores, drawn, _, amounts, owners in self.sides:
            each = map(getitem, drawn, map(shared.__getitem__, owners))
            piles.append(self._pile(scores, list(each), amounts))
        return Piles(*piles)

    def _pile(self, scores: Sequence[float], each: list[float], amounts: Iterable[float]) -> Pile:
        weights = list(accumulate(each, initial=0))
        if not self.amounts:
            return Pile(scores, weights, weights)
        stakes = (weight * amount for weight, amount in zip(each, amounts, strict=True))
        return Pile(scores, weights, list(accumulate(stakes, initial=0)))


def resamples(design: Design, edges: Iterable[float], random: Random) -> Job[Resamples]:
    """Prepare to resample. Counts at the given edges are never blurred by a bin."""
    cases = design.cases
    starts = sorted({cases.score_from(-inf), *edges})
    amounts = cases.amounts is not None
    if cases.distinct_ids is not None:
        sides, owners = yield from units_by_id(cases, starts, random)
        return Resamples(sides, owners, amounts=amounts)
    each = max(2, UNITS // len(starts))
    sides = [
        list(_by_bin(pile, design.squares[truth].totals, starts, each))
        for truth, pile in zip((True, False), cases.both, strict=True)
    ]
    return Resamples(sides, 0, amounts=amounts)


def _by_bin(pile: Pile, squares: Sequence[float], starts: list[float], most: int) -> Iterator[Unit]:
    ranks = [bisect_left(pile.scores, start) for start in (*starts, inf)]
    for score, (start, stop) in zip(starts, pairwise(ranks), strict=True):
        weight = pile.weights[stop] - pile.weights[start]
        if not weight:
            continue
        amount = (pile.amounts[stop] - pile.amounts[start]) / weight
        variance = squares[stop] - squares[start]
        worth = weight**2 / variance if variance else most  # In cases of equal weight.
        units = max(1, min(floor(worth + 1e-6), most))
        size = weight / units
        spread = min(size, sqrt(variance / units))
        drawn = [size + spread * (times - 1) for times in TIMES]
        unseen = [(size - spread) * UNSEEN + spread * (times == 0) for times in TIMES]
        yield from repeat(Unit(score, drawn, unseen, amount, 0), units)


def units_by_id(
    cases: GoldenSet, starts: list[float], random: Random
) -> Job[tuple[list[list[Unit]], int]]:
    """The units of each class where IDs repeat, and how many draws they share."""
    owners = cases.distinct_ids or 0
    if len(cases) > ROWS_BY_ID:
        owners = min(owners, ID_GROUPS)
    owner_of = deal(cases.ids or (), owners, random)
    totals: defaultdict[tuple[int, int, int], list[float]] = defaultdict(lambda: [0, 0])
    rows = zip(cases, cases.amounts or repeat(1), cases.ids or (), strict=False)
    for row, (case, amount, name) in enumerate(rows):
        if case.weight:
            total = totals[
                not case.truth, bisect_right(starts, cases.oriented[row]) - 1, owner_of[name]
            ]
            total[0] += case.weight
            total[1] += case.weight * amount
        if row % 5000 == 0:
            yield 0
    sides: list[list[Unit]] = [[], []]
    for (side, place, owner), (weight, stake) in sorted(totals.items()):
        drawn = [weight * times for times in TIMES]
        unseen = [weight * (times == 0) for times in TIMES]
        sides[side].append(Unit(starts[place], drawn, unseen, stake / weight, owner))
    return sides, owners
