"""Simulations of a promised precision, on populations whose true precision is known.

A population is a list of (score, truth, weight) rows, and a sample is drawn from it with
replacement. All are synthetic, but for those that are read from a file.
"""

from itertools import accumulate
from math import sin
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import cutline
from cutline.model.golden import GoldenSet

STEPS = 5000


def by_chance(chance, levels=STEPS):
    """Evenly spread scores from 0 to 1, where `chance(score)` of the cases are positive."""
    scores = [(level + 0.5) / levels for level in range(levels)]
    rows = [(score, True, chance(score)) for score in scores]
    return GoldenSet.of(rows + [(score, False, 1 - chance(score)) for score in scores])


def binormal(base_rate, gap):
    scores = [NormalDist().inv_cdf((step + 0.5) / STEPS) for step in range(STEPS)]
    rows = [(score + gap, True, base_rate) for score in scores]
    return GoldenSet.of(rows + [(score, False, 1 - base_rate) for score in scores])


def falling(score):
    return 1 - 0.4 * (1 - score) ** 2


def surest_are_wrong(score):
    return 0.5 if score > 0.98 else 1 - 0.5 * (1 - score) ** 4


# Each is made to test a promise of 95%.
POPULATIONS = {
    "Binormal, half positive": lambda: binormal(0.5, 2.5),
    "Five scores": lambda: by_chance(falling, levels=5),
    "Errors among the surest": lambda: by_chance(surest_are_wrong),
    "Just under everywhere": lambda: by_chance(lambda _: 0.9499),
    "Just under, three scores": lambda: by_chance(lambda _: 0.9499, levels=3),
    "In and out of the target": lambda: by_chance(lambda score: 0.9499 + 0.05 * sin(60 * score)),
}


class Kept(NamedTuple):
    """Over all samples: the population's share that was flagged, and the promises broken."""

    flagged: float
    broken: float


def samples(population, size, rounds, seed=0):
    random, rows = Random(seed), range(len(population))
    running = list(accumulate(case.weight for case in population))
    for _ in range(rounds):
        drawn = random.choices(rows, cum_weights=running, k=size)
        scores = [population.scores[row] for row in drawn]
        truths = bytes(population.truths[row] for row in drawn)
        yield GoldenSet(scores, truths, reverse=population.direction.reverse)


def promised(sample, precision):
    """The promised threshold, or None."""
    try:
        return cutline.guaranteed_threshold(sample, precision=precision)
    except cutline.CutlineError:
        return None


def kept(population, thresholds, precision):
    """What some thresholds do on the whole population. None flags nothing and breaks nothing."""
    results = [cutline.score(population, threshold) for threshold in thresholds]
    flagged = sum(counts.flagged for counts in results) / population.total
    broken = sum(counts.flagged > 0 and counts.precision < precision for counts in results)
    return Kept(flagged / len(results), broken / len(results))


def trial(population, size, rounds, precision=0.95):
    thresholds = [promised(sample, precision) for sample in samples(population, size, rounds)]
    return kept(population, thresholds, precision)
