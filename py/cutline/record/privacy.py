"""What a record may say about its data: enough to know it again, and too little to read it."""

from array import array
from collections.abc import Sequence
from hashlib import sha256
from itertools import repeat

from cutline.model.golden import GoldenSet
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


def fingerprint(cases: GoldenSet) -> str:
    """A SHA-256 of the scores, labels, weights and amounts. Row order and format do not count."""
    digest = sha256()
    if cases.row_weights is None and cases.amounts is None:
        for pile in cases.both:
            digest.update(array("d", [len(pile.scores), *(s + 0.0 for s in pile.scores)]))
    else:
        columns = [cases.truths, cases.weights or repeat(1), cases.amounts or repeat(1)]
        if cases.sample_weights:
            columns.append(cases.sample_weights)
        rows = sorted(zip(cases.oriented, *columns, strict=False))
        digest.update(array("d", (value + 0.0 for row in rows for value in row)))
    return digest.hexdigest()
