"""A promised precision: against a plain walk, by simulation, and when it must be refused."""

from collections import Counter
from functools import cache
from math import comb
from pathlib import Path
from random import Random

import pytest
import simulated_promises as simulated

import cutline
from cutline import CutlineError, GoldenSet
from cutline.uncertainty.binomial import fewest_cases, most_mistakes
from cutline.uncertainty.promise_precision import starts
from cutline.uncertainty.shortfall import OutOfReachError, TooFewError

BANKING = Path(__file__).parents[2] / "data" / "banking.csv"
ALL_RIGHT = [(score, True) for score in range(100)]


@cache
def tail(mistakes, cases, rate):
    return sum(comb(cases, k) * rate**k * (1 - rate) ** (cases - k) for k in range(mistakes + 1))


def plain_walk(rows, precision):
    """How many cases are flagged, when every threshold is tested in turn. No scores may tie."""
    truths = [truth for _, truth in sorted(rows, reverse=True)]
    rate = 1 - precision
    places, risk, flagged = starts(len(rows), rate), 0, 0
    for size in range(1, len(rows) + 1):
        chance = tail(truths[:size].count(False), size, rate)
        if risk and chance <= risk:
            flagged = size
        else:
            risk = 0
        more = risk + 0.05 / len(places) * (size in places)
        risk = more if chance <= more else 0
    return flagged


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.3, 0.9])
def test_the_binomial_limits_are_exact(rate):
    for mistakes in (0, 1, 5):
        cases = fewest_cases(mistakes, rate)
        assert tail(mistakes, cases, rate) <= 0.05 < tail(mistakes, cases - 1, rate)
        assert most_mistakes(cases, rate) == mistakes > most_mistakes(cases - 1, rate)


def test_skipping_ahead_finds_what_testing_every_threshold_finds():
    random, found = Random(0), set()
    for _ in range(150):
        precision, slope = random.choice([0.6, 0.8, 0.9]), random.random()
        scores = [random.random() for _ in range(random.randrange(40, 200))]
        rows = [(score, random.random() > 0.03 + slope * (1 - score) ** 2) for score in scores]
        flagged = cutline.score(rows, simulated.promised(rows, precision)).flagged
        assert flagged == plain_walk(rows, precision)
        found.add(flagged)
    assert 0 in found and len(found) > 50


@pytest.mark.parametrize("name", simulated.POPULATIONS)
def test_the_promise_is_broken_at_most_5_times_in_100(name):
    """Just under the target, the rate is close to 5%, so allow for the simulation's own luck."""
    rounds = 200
    result = simulated.trial(simulated.POPULATIONS[name](), 500, rounds)
    assert result.broken <= 0.05 + 2 * (0.05 * 0.95 / rounds) ** 0.5 * ("under" in name)
    assert result.flagged > 0.1 or "under" in name or "target" in name


def test_samples_of_500_real_answers_accept_nearly_half():
    answers = cutline.read(
        BANKING, score="logistic_confidence", label="intent", predicted="logistic_answer"
    )
    result = simulated.trial(answers, 500, 400)
    assert result.flagged >= 0.47 and result.broken <= 0.05


def test_counts_row_order_and_direction_change_nothing():
    thresholds = set()
    for sample in simulated.samples(simulated.by_chance(simulated.falling, levels=8), 600, 20):
        threshold = simulated.promised(sample, 0.95)
        counted = [(score, truth, n) for (score, truth, _), n in Counter(sample).items()]
        mirror = GoldenSet([-score for score in sample.scores], sample.truths, reverse=True)
        assert simulated.promised(counted, 0.95) == threshold
        assert simulated.promised(sample[::-1], 0.95) == threshold
        assert simulated.promised(mirror, 0.95) == (threshold and -threshold)
        thresholds.add(threshold)
    assert len(thresholds) > 2


def test_the_threshold_stops_short_of_the_score_that_failed():
    rows = [(0.9137, True, 500), (0.9, False, 500)]
    assert cutline.guaranteed_threshold(rows, precision=0.95) == 0.91


def test_sixty_right_answers_are_the_fewest_for_95_percent():
    assert cutline.guaranteed_threshold(ALL_RIGHT[:60], precision=0.95) == 0
    with pytest.raises(TooFewError, match=r"Too few cases to tell\. .* the set has 59"):
        cutline.guaranteed_threshold(ALL_RIGHT[:59], precision=0.95)


def test_as_many_cases_as_are_asked_for_mostly_earn_the_promise():
    population, earned = simulated.by_chance(simulated.falling), []
    for seed, sample in enumerate(simulated.samples(population, 100, 60)):
        try:
            cutline.guaranteed_threshold(sample, precision=0.95)
        except TooFewError as refusal:
            [larger] = simulated.samples(population, min(refusal.needed, 5000), 1, seed)
            earned.append(simulated.promised(larger, 0.95) is not None)
        except OutOfReachError:
            earned.append(False)
    assert len(earned) > 20 and sum(earned) > 0.7 * len(earned)


@pytest.mark.parametrize("right", [0, 900, 950])
def test_a_set_that_misses_the_target_is_not_told_to_grow(right):
    rows = [(score, truth, n) for score in (1, 2) for truth, n in ((1, right), (0, 1000 - right))]
    with pytest.raises(OutOfReachError, match="would not help"):
        cutline.guaranteed_threshold(rows, precision=0.95)


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"sample_weights": [1, 10] * 50}, "sampling weights"),
        ({"weights": [1.5] * 100}, "not whole numbers"),
        ({"ids": ["a", "b"] * 50}, "IDs repeat"),
    ],
)
def test_only_a_plain_sample_is_promised_a_precision(columns, reason):
    with pytest.raises(CutlineError, match=reason):
        cutline.guaranteed_threshold(GoldenSet(range(100), [1] * 100, **columns), precision=0.9)


@pytest.mark.parametrize(
    "asked",
    [{}, {"recall": 0.9, "precision": 0.9}, *({"precision": p} for p in (0, 1, 95, float("nan")))],
)
def test_it_takes_one_share_between_0_and_1(asked):
    with pytest.raises(CutlineError, match=r"either|above 0% and below 100%"):
        cutline.guaranteed_threshold(ALL_RIGHT, **asked)
