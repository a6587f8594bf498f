"""The bootstrap, and the recall that holds on new data."""

from math import comb
from random import Random
from statistics import fmean, pvariance

import pytest

import cutline
from cutline import CutlineError, GoldenSet, Policy
from cutline.jobs import finish
from cutline.uncertainty.bootstrap import resampling
from cutline.uncertainty.design import Design, design_of
from cutline.uncertainty.promise_recall import positives_needed, rank
from cutline.uncertainty.ratios import ratio_intervals
from cutline.uncertainty.resamples import UNSEEN, resamples

PRICES = {"fp_cost": 1, "fn_cost": 5}


def synthetic(size, seed=0, **columns):
    random = Random(seed)
    truths = [random.random() < 0.3 for _ in range(size)]
    return GoldenSet([random.gauss(1.5 * truth, 1) for truth in truths], truths, **columns)


def stability(cases, times=200, seed=0, **settings):
    return finish(resampling(cutline.analyze(cases, **PRICES | settings), times=times, seed=seed))


def test_a_seed_repeats_its_answer_and_unseen_cases_cost_more():
    cases = synthetic(300)
    found = stability(cases)
    assert found == stability(cases) != stability(cases, seed=1)
    assert found.honest_cost > found.same_data_cost


def test_every_resample_redoes_the_band_and_keeps_the_limits():
    cases = synthetic(400)
    free = stability(cases, review_cost=0.2)
    limited = stability(cases, review_cost=0.2, per_week=400, max_reviews_per_day=5)
    assert free.review_from[0] < free.threshold[0] < free.threshold[1] < free.flag_from[1]
    assert limited.honest_cost > free.honest_cost
    assert free.broken == 0 < limited.broken < 1


def test_a_learners_function_is_resampled_like_the_built_in_prices():
    cases = GoldenSet.of(
        (k / 10, truth, 1 + (k if truth else 30 - 3 * k)) for k in range(10) for truth in (0, 1)
    )
    analysis = cutline.analyze(cases, lambda fp, fn: fp + 5 * fn)
    own, built_in = finish(resampling(analysis, times=50)), stability(cases, times=50)
    assert own.threshold == built_in.threshold
    assert own.honest_cost == pytest.approx(built_in.honest_cost)


@pytest.mark.parametrize("size", [500, 20_000])
def test_counts_vary_as_they_would_if_cases_were_drawn_one_by_one(size):
    cases, random = synthetic(size), Random(0)
    supply = finish(resamples(Design(cases), [*cases.sample(50), 1.0], random))
    draws = [supply.draw(random) for _ in range(1500)]
    under = cases.positives.below(1.0)
    bag, unseen = (
        [piles.positives.below(1.0) for piles in side] for side in zip(*draws, strict=True)
    )
    assert (fmean(bag), fmean(unseen)) == pytest.approx((under, under * UNSEEN), rel=0.02)
    assert (pvariance(bag), pvariance(unseen)) == pytest.approx(
        (under, under * UNSEEN * (1 - UNSEEN)), rel=0.15
    )


def test_repeating_each_row_under_one_id_does_not_narrow_the_intervals():
    once = synthetic(300)
    copies = GoldenSet(list(once.scores) * 9, once.truths * 9, ids=[str(k) for k in range(300)] * 9)
    problem = cutline.analyze(copies, **PRICES).problem
    low, high = ratio_intervals(finish(design_of(copies)), problem, Policy(0.8)).ends["recall"]
    counts = cutline.score(once, 0.8)
    assert (low, high) == pytest.approx(cutline.wilson(counts.tp, counts.tp + counts.fn), abs=0.025)
    with pytest.raises(CutlineError, match="IDs repeat"):
        cutline.guaranteed_threshold(copies, 0.9)


def test_with_too_few_positives_it_says_so():
    with pytest.raises(CutlineError, match="too few positives"):
        stability(synthetic(30))


def test_the_rank_is_the_largest_that_the_binomial_allows():
    assert (rank(80, 0.9), rank(200, 0.95)) == (4, 5)
    for n, recall in [(29, 0.9), (59, 0.95), (299, 0.99), (150, 0.5), (1000, 0.8)]:
        k, miss = rank(n, recall), 1 - recall
        terms = [comb(n, j) * miss**j * recall ** (n - j) for j in range(k + 1)]
        assert sum(terms[:-1]) <= 0.05 < sum(terms)


@pytest.mark.parametrize(("recall", "needed"), [(0.9, 29), (0.95, 59), (0.99, 299)])
def test_a_promise_needs_enough_positives(recall, needed):
    assert positives_needed(recall) == needed
    assert (rank(needed - 1, recall), rank(needed, recall)) == (0, 1)
    with pytest.raises(CutlineError, match=f"takes {needed} positives"):
        cutline.guaranteed_threshold(GoldenSet(range(needed - 1), [1] * (needed - 1)), recall)


def test_the_promised_recall_holds_on_new_data_at_least_95_times_in_100():
    """Positives score evenly from 0 to 1, so the true recall at a threshold t is 1 - t."""
    random, trials = Random(0), 3000
    sets = (GoldenSet([random.random() for _ in range(200)], [1] * 200) for _ in range(trials))
    held = sum(1 - cutline.guaranteed_threshold(cases, 0.95) >= 0.95 for cases in sets)
    assert 0.95 <= held / trials < 0.995


def test_a_list_of_pairs_can_be_promised_a_recall():
    assert cutline.guaranteed_threshold([(score, True) for score in range(80)], 0.9) == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_resample_that_breaks_a_limit_does_not_lower_the_expected_cost(seed):
    found = stability(synthetic(400, seed), times=50, fp_cost=0, min_precision=1)
    assert found.broken > 0
    assert found.rough_cost > found.same_data_cost
