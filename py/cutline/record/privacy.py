"""What a record may say about its data: enough to know it again, and too little to read it."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, compress, repeat
from math import inf
from operator import not_

from cutline.jobs import Job
from cutline.model.golden import ROWS_A_STEP, GoldenSet
from cutline.model.piles import Piles

MOST_STEPS = 100
FEWEST_CASES = 10


def coarse(cases: Piles, wanted: Sequence[float], known: Sequence[float] = ()) -> list[float]:
    """Some of the wanted cuts, in rising order, with at least ten cases between any two.

    The change in cost from one score to the next gives away that case's label, and a step of ten
    does not. The first wanted have priority. `known` are cuts whose counts are given elsewhere.
    """

    def rank(cut: float) -> float:
        return cases.positives.below(cut) + cases.negatives.below(cut)

    fixed = [0, cases.total, *map(rank, known)]
    chosen: dict[float, float] = {}
    for cut in wanted:
        here = rank(cut)
        others = [*chosen, *(other for other in fixed if other != here)]
        if len(chosen) <= MOST_STEPS and all(abs(here - o) >= FEWEST_CASES for o in others):
            chosen[here] = cut
    return sorted(chosen.values())


def fingerprint(cases: GoldenSet) -> Job[str]:
    """A SHA-256 of the scores, labels, weights and amounts. Row order and format do not count."""
    digest = sha256()
    plain = cases.row_weights is None and cases.amounts is None
    for numbers, share in _piles(cases) if plain else _rows(cases):
        digest.update(array("d", [number + 0.0 for number in numbers]))  # That makes -0 into 0.
        yield share
    return digest.hexdigest()


def _piles(cases: GoldenSet) -> Iterator[tuple[Iterable[float], float]]:
    """Each pile's size and then its scores, in pieces, with the share that is done."""
    for done, (scores, _, _) in zip((0, len(cases.positives.scores)), cases.both, strict=True):
        yield [len(scores)], done / len(cases)
        for start in range(0, len(scores), ROWS_A_STEP):
            yield scores[start : start + ROWS_A_STEP], (done + start) / len(cases)


def _rows(cases: GoldenSet) -> Iterator[tuple[Iterable[float], float]]:
    """The numbers of every row, in order and in pieces, with the share that is done."""
    columns = [cases.oriented, cases.truths, cases.weights, cases.amounts]
    if cases.sample_weights:
        columns.append(cases.sample_weights)
    score_of = cases.oriented.__getitem__
    in_no_pile = compress(range(len(cases)), map(not_, cases.row_weights or ()))
    runs = [cases.in_order(truth=truth) for truth in (True, False)]
    runs.append(sorted(in_no_pile, key=score_of))
    # The runs are merged a few hundred rows at a time, which never wakes the garbage collector.
    edges, starts = [*cases.sample(3 + len(cases) // 400), inf], [0] * len(runs)
    for edge in edges:
        rows: list[int] = []
        for place, run in enumerate(runs):
            stop = bisect_left(run, edge, starts[place], key=score_of)
            rows += run[starts[place] : stop]
            starts[place] = stop
        cells = ([column[row] for row in rows] if column else repeat(1) for column in columns)
        yield chain.from_iterable(sorted(zip(*cells, strict=False))), sum(starts) / len(cases)
