"""Simulations of intervals and promises, on synthetic samples whose true ratios are known.

One case in ten is positive. Negatives score as a standard normal, and positives `SHIFT` higher.
The tests run a few rounds, and `python3 build.py bench --chance` runs many.
"""

from collections import defaultdict
from collections.abc import Callable
from math import inf
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

import cutline
from cutline import CutlineError, GoldenSet, Policy, Settings
from cutline.jobs import finish
from cutline.model.direction import Direction
from cutline.model.problem import Problem
from cutline.model.settings import Promise
from cutline.uncertainty.bootstrap import resampling
from cutline.uncertainty.design import Design, design_of
from cutline.uncertainty.promise import promised_threshold
from cutline.uncertainty.ratios import positive_share, ratio_intervals

SHARE, SHIFT = 0.1, 1.987
CUT = 0.8  # 12% of the positives and 79% of the negatives score lower.
POLICIES = (Policy(0.3), Policy(1.2), Policy(2.2), Policy.of(1.0, (0.2, 1.8)))
CALIBRATION_BINS = ((-inf, 0), (0.5, 1.5))
RECALLS = (0.9, 0.95)
RIBBON = (0.3, 1.2, 2.2)
GRID = np.linspace(-7, 9, 1601)  # Scores have two decimals, so that equal rows can be counted.


class Sampling(NamedTuple):
    """A case is labelled 1 time in `weight(scores, truths)`. The rows of an ID share their class
    and half of their scores' variance, and are labelled together or not at all."""

    weight: Callable | None = None
    base_rate: float | None = None
    rows_for_each_id: int = 1


def one_in(times):
    return lambda scores, _: np.where(scores < CUT, times, 1)


def smooth(scores, _):
    return 1 + 19 / (1 + np.exp(2 * scores))


DESIGNS = {
    "Plain": Sampling(),
    "1 in 10 under a cut": Sampling(one_in(10)),
    "1 in 50 under a cut": Sampling(one_in(50)),
    "Negatives 1 in 10": Sampling(lambda _, truths: np.where(truths, 1, 10)),
    "Smooth weights, 1 to 20": Sampling(smooth),
    "1 in 10, base rate 2%": Sampling(one_in(10), base_rate=0.02),
    "Five rows for each ID": Sampling(rows_for_each_id=5),
    "1 in 10, five rows for each ID": Sampling(one_in(10), rows_for_each_id=5),
}


class Answer(NamedTuple):
    """A statement that was made. One that was withheld is None."""

    held: bool
    width: float


def draw(sampling, size, random):
    """A sample of `size` labelled rows."""
    each, weight = sampling.rows_for_each_id, sampling.weight
    shared = 1 if each == 1 else np.sqrt(0.5)
    scores, truths = np.tile(GRID, 2), np.repeat([True, False], len(GRID))
    weights = weight(scores, truths) if weight else np.ones(len(scores))
    density = np.exp(-(((scores - SHIFT * truths) / shared) ** 2) / 2)
    chances = density * np.where(truths, SHARE, 1 - SHARE) / weights
    times = random.multinomial(size // each, chances / chances.sum())
    rows = np.flatnonzero(times)
    if each == 1:
        columns = {"weights": times[rows].tolist()}
        scores = scores[rows] + 0.001  # So that none lies on a cut.
    else:
        rows = np.repeat(rows, times[rows] * each)
        columns = {"ids": (np.arange(len(rows)) // each).tolist()}
        scores = scores[rows] + random.normal(0, shared, len(rows))
    if weight:
        columns["sample_weights"] = weights[rows].tolist()
    return GoldenSet(scores.tolist(), truths[rows].tobytes(), **columns)


def mass(sampling, truth, low=-inf, high=inf):
    """The true share of all cases that are of one class and have these scores."""
    share, bell = sampling.base_rate or SHARE, NormalDist(SHIFT * truth)
    if sampling.rows_for_each_id == 1:  # The grid's point has the scores half a step either side.
        low, high = (np.ceil(100 * (end - 0.001) - 1e-6) / 100 - 0.005 for end in (low, high))
    return (share if truth else 1 - share) * (bell.cdf(high) - bell.cdf(low))


def true_ratios(sampling, policy):
    low, high = policy.cuts(Direction.of(reverse=False))
    tp, fp = (mass(sampling, truth, low=high) for truth in (True, False))
    fn, tn = (mass(sampling, truth, high=low) for truth in (True, False))
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "false_positive_rate": fp / (fp + tn),
    }


def covering(ends, truth):
    return ends and Answer(ends[0] <= truth <= ends[1], ends[1] - ends[0])


def intervals(sampling, size, rounds, seed=0):
    """The answers for each ratio of each policy, and for each bin of the calibration chart."""
    random, answers = np.random.default_rng(seed), defaultdict(list)
    truths = {policy: true_ratios(sampling, policy) for policy in POLICIES}
    for _ in range(rounds):
        design = finish(design_of(draw(sampling, size, random)))
        problem = Problem(design.cases, Settings(base_rate=sampling.base_rate))
        for policy in POLICIES:
            ends = ratio_intervals(design, problem, policy).ends
            for name, truth in truths[policy].items():
                answers[policy, name].append(covering(ends.get(name), truth))
        for scores in CALIBRATION_BINS:
            ends = None if design.withheld else positive_share(design, problem, *scores)
            positives, negatives = (mass(sampling, truth, *scores) for truth in (True, False))
            answers[scores].append(covering(ends, positives / (positives + negatives)))
    return answers


def promises(sampling, size, rounds, seed=0):
    """The answers for each recall. The width is how far the true recall is above the promise."""
    random, answers = np.random.default_rng(seed), defaultdict(list)
    for _ in range(rounds if sampling.rows_for_each_id == 1 else 1):  # IDs are always refused.
        design = Design(draw(sampling, size, random))
        for recall in RECALLS:
            try:
                policy = Policy(finish(promised_threshold(design, Promise("recall", recall))))
            except CutlineError:
                answers[recall].append(None)
            else:
                spare = true_ratios(sampling, policy)["recall"] - recall
                answers[recall].append(Answer(spare >= 0, spare))
    return answers


def ribbons(sampling, size, rounds, seed=0):
    """Whether the ribbon holds the true cost at each threshold. Widths are shares of that cost."""
    random, answers = np.random.default_rng(seed), defaultdict(list)
    for _ in range(rounds):
        cases = draw(sampling, size, random)
        try:
            analysis = cutline.analyze(cases, fp_cost=1, fn_cost=10, base_rate=sampling.base_rate)
            ribbon = finish(resampling(analysis, times=200, ribbon=RIBBON)).ribbon
        except CutlineError:
            ribbon = [None] * len(RIBBON)
        for cut, ends in zip(RIBBON, ribbon, strict=True):
            each = mass(sampling, False, low=cut) + 10 * mass(sampling, True, high=cut)
            answers[cut].append(covering(ends and [end / each / cases.total for end in ends], 1))
    return answers


def least_coverage(statements):
    """Among the answers that were given, the share that held, for the worst statement."""
    given = ([answer.held for answer in answers if answer] for answers in statements.values())
    return min(fmean(held) for held in given if held)
