"""Sampling weights move the estimates, but a row is still one observation."""

from math import inf
from random import Random
from statistics import fmean, pvariance

import numpy as np
import pytest
import simulated_checks as checks
import simulated_samples as samples
from simulated_samples import DESIGNS, least_coverage

import cutline
from cutline import CutlineError, GoldenSet, Policy, Settings
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.cell.names import fresh_names
from cutline.jobs import finish
from cutline.model.problem import Problem
from cutline.model.source import Source
from cutline.record.privacy import fingerprint
from cutline.uncertainty.bootstrap import resampling
from cutline.uncertainty.design import Design, design_of
from cutline.uncertainty.ratios import ratio_intervals
from cutline.uncertainty.resamples import resamples
from cutline.uncertainty.unseen import Unseen, Weights

ONE_IN_10 = DESIGNS["1 in 10 under a cut"]
THREE_ROWS = GoldenSet([0.7, 0.8, 0.9], [1, 1, 1], sample_weights=[100] * 3)


def drawn(size, sampling=ONE_IN_10):
    return samples.draw(sampling, size, np.random.default_rng(0))


def scaled(cases, times):
    weights = [weight * times for weight in cases.sample_weights]
    return GoldenSet(
        cases.scores, cases.truths, weights=cases.weights, sample_weights=weights, ids=cases.ids
    )


def intervals(cases, threshold, **settings):
    problem = Problem(cases, Settings(**settings))
    return ratio_intervals(finish(design_of(cases)), problem, Policy(threshold))


def page(cases):
    held["set"] = cases
    request = {"data": "set", "settings": checks.PRICES | {"threshold": 0.5}, "words": {}}
    panels = ["uncertainty", "growth", "calibration"]
    view = finish(explorer.fixed(panels, **request)) | finish(explorer.moving(panels, **request))
    return view | finish(explorer.stability(**request))


def test_both_kinds_of_weight_multiply_and_are_carried_into_copies():
    cases = GoldenSet([0.9, 0.6, 0.2], [1, 0, 1], weights=[2, 1, 3], sample_weights=[1, 0, 10])
    assert (cutline.score(cases, 0.5).fn, cases[2].weight, cases.observations) == (30, 30, 5)
    assert fresh_names(cases, Settings())["cases"].sample_weights == [1, 0, 10]
    counted = GoldenSet(cases.scores, cases.truths, weights=cases.row_weights)
    assert len({finish(fingerprint(each)) for each in (cases, scaled(cases, 2), counted)}) == 3


@pytest.mark.parametrize(
    "name", ["1 in 50 under a cut", "Smooth weights, 1 to 20", "1 in 10, base rate 2%"]
)
def test_intervals_cover_the_truth(name):
    statements = samples.intervals(DESIGNS[name], 200, 150)
    assert least_coverage(statements) >= 0.93


def test_the_1_in_10_design_gets_promises_that_hold():
    statements = samples.promises(ONE_IN_10, 2500, 200)
    assert all(statements[0.9]) and all(statements[0.95])
    assert least_coverage(statements) >= 0.93


def test_a_sample_with_no_heavy_positive_still_allows_for_one():
    scores, truths = [0.1] * 100 + [0.6] * 50 + [0.9] * 100, [0] * 150 + [1] * 100
    cases = GoldenSet(scores, truths, sample_weights=[10] * 100 + [1] * 150)
    assert intervals(cases, 0.5).ends["recall"][0] < 0.75
    with pytest.raises(CutlineError, match=r"heavy positives.* about 720 rows"):
        cutline.guaranteed_threshold(cases, 0.9)


def test_where_only_negatives_were_thinned_no_heavy_positive_is_feared():
    unseen = Unseen(drawn(500, DESIGNS["Negatives 1 in 10"]))
    assert (unseen.weight(True), unseen.weight(False)) == pytest.approx((1, 10))


def test_the_heaviest_row_is_what_a_scan_finds():
    random = Random(0)
    each = [random.random() for _ in range(3000)]
    weights = Weights(range(3000), each)
    for _ in range(200):
        low, high = sorted(random.sample(range(1, 3000), 2))
        assert weights.heaviest(low, high) == max(each[low - 1 : high + 1])
    assert weights.heaviest(-inf, inf) == max(each)


@pytest.mark.parametrize("times", [0.001, 37.5])
def test_scaling_all_sampling_weights_changes_no_statement(times):
    cases = drawn(2000)
    other = scaled(cases, times)
    for one in (cases, drawn(300, DESIGNS["1 in 10, five rows for each ID"])):
        for base_rate in (None, 0.02):
            before = intervals(one, 1.2, base_rate=base_rate).ends
            after = intervals(scaled(one, times), 1.2, base_rate=base_rate).ends
            assert [*after.values()] == [pytest.approx(ends) for ends in before.values()]
    assert cutline.guaranteed_threshold(other, 0.9) == cutline.guaranteed_threshold(cases, 0.9)
    first, second = (
        cutline.stability(cutline.analyze(each, **checks.PRICES), times=20)
        for each in (cases, other)
    )
    assert second.threshold == first.threshold
    assert second.honest_cost == pytest.approx(first.honest_cost * times)


def test_three_heavy_rows_promise_nothing_and_have_no_interval():
    with pytest.raises(CutlineError, match="29 labelled positives, and the set has 3"):
        cutline.guaranteed_threshold(THREE_ROWS, 0.9)
    view = page(THREE_ROWS)
    assert "too few labelled rows" in view["no_intervals"]
    assert "too few positives" in view["stability"]


def test_resampled_counts_vary_by_the_squares_of_the_weights():
    cases, random = drawn(2000), Random(0)
    supply = finish(resamples(Design(cases), [1.0], random))
    under = [supply.draw(random)[0].negatives.below(1.0) for _ in range(600)]
    rows = zip(cases, cases.sample_weights, strict=True)
    squares = sum(case.weight * each for case, each in rows if not case.truth and case.score < 1)
    assert fmean(under) == pytest.approx(cases.negatives.below(1.0), rel=0.01)
    assert pvariance(under) == pytest.approx(squares, rel=0.15)


def test_the_bootstrap_is_withheld_where_one_unseen_positive_could_outweigh_the_rest():
    analysis = cutline.analyze(drawn(200, DESIGNS["1 in 50 under a cut"]), **checks.PRICES)
    with pytest.raises(CutlineError, match="too unequal"):
        finish(resampling(analysis))


def test_the_sample_size_chart_counts_labelled_rows():
    steps = page(drawn(120))["growth"]
    assert [step["size"] for step in steps] == ["50", "70", "100", "120"]


def test_fractional_counts_get_no_statement_about_chance():
    cases = GoldenSet(checks.tickets().scores, checks.tickets().truths, weights=[1.5] * 1000)
    view = page(cases)
    assert "give them as sampling weights" in view["stability"]
    assert not view["intervals_table"]["rows"] and not view["guarantee_table"]["rows"]
    assert {len(point) for point in view["calibration"]["points"]} == {2}
    assert [len(step["recall"]) for step in view["growth"]] == [1]
    with pytest.raises(CutlineError, match="sampling weights"):
        cutline.guaranteed_threshold(cases, 0.9)
    for then, now in ((checks.tickets(), cases), (cases, checks.tickets())):
        with pytest.raises(CutlineError, match="sampling weights"):
            checks.stands(checks.record_of(then, checks.TICKET_PRICES, 5), now)


def test_a_check_counts_rows_and_is_seldom_wrong():
    record = checks.record_of(checks.tickets(), checks.TICKET_PRICES, 5)
    assert checks.stands(record, THREE_ROWS) is None
    found = checks.recorded_then_checked(checks.PRICES, (500, 500), 40, thinned=True)
    assert checks.share(found["same"], False) <= 0.05
    assert checks.share(found["doubled"], True) <= 0.05


def test_where_low_scores_are_flagged_every_statement_is_the_mirror_image():
    cases = drawn(2000)
    mirror = GoldenSet(
        [-score for score in cases.scores],
        cases.truths,
        weights=cases.weights,
        sample_weights=cases.sample_weights,
        source=Source("mirror", "score", "label", reverse=True),
    )
    assert intervals(mirror, -1.2) == intervals(cases, 1.2)
    assert cutline.guaranteed_threshold(mirror, 0.9) == -cutline.guaranteed_threshold(cases, 0.9)


def test_an_unseen_id_may_be_as_heavy_as_its_neighbours_and_have_several_rows():
    """Each ID has five rows. Low scores stand for ten, and none of them happens to be positive."""
    rows = [(0.9, True, 1)] * 200 + [(0.1, True, 1)] * 2 + [(0.1, False, 10)] * 500
    scores, truths, weights = zip(*(row for row in rows for _ in range(5)), strict=True)
    ids = [str(row // 5) for row in range(len(scores))]
    low, _ = intervals(GoldenSet(scores, truths, sample_weights=weights, ids=ids), 0.5).ends[
        "recall"
    ]
    assert low < 200 / (202 + 3 * 10)  # Three such IDs are missed 5% of the time.
