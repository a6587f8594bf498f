"""The ROC curve and its area against scikit-learn, and the line of equal cost against costs."""

from random import Random

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve
from test_accept_or_review import answers_of
from test_search import golden, random_rows
from test_views import PAIRS, view

from cutline import CutlineError, GoldenSet
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.jobs import finish
from cutline.model import roc
from cutline.text import formats

PRICES = {"fp_cost": 1, "fn_cost": 3}


def panel(cases, **settings):
    held["set"] = cases
    request = {"data": "set", "words": explorer.describe("set")["words"], "settings": settings}
    return finish(explorer.fixed(["roc"], **request)) | finish(explorer.moving(["roc"], **request))


@pytest.mark.parametrize("seed", range(40))
def test_the_area_and_the_curve_equal_scikit_learns_with_ties_and_weights(seed, monkeypatch):
    monkeypatch.setattr(roc, "SLICE", 7)
    rows = random_rows(Random(seed), most=900)
    scores, truths, weights, _ = zip(*rows, strict=True)
    expected = roc_auc_score(truths, scores, sample_weight=weights)
    assert finish(roc.area(golden(rows))) == pytest.approx(expected, abs=1e-12)

    xs, ys, _ = roc_curve(truths, scores, sample_weight=weights, drop_intermediate=False)
    drawn = np.array(roc.outline(golden(rows)))
    assert all(np.hypot(xs - x, ys - y).min() < 1e-9 for x, y in drawn)
    strays = [np.abs(drawn - each).max(axis=1).min() for each in zip(xs, ys, strict=True)]
    assert max(strays) <= 1 / roc.STEPS + 1e-9


@pytest.mark.parametrize(("model", "area"), [("logistic", "0.847"), ("bayes", "0.893")])
def test_the_bank_models_have_their_known_areas(model, area):
    assert formats.area(finish(roc.area(answers_of(model)))) == area


def test_one_class_has_no_area():
    with pytest.raises(CutlineError, match="both positives and negatives"):
        finish(roc.area(GoldenSet([1, 2], [True, True])))


@pytest.mark.parametrize("seed", range(30))
def test_the_line_costs_what_the_cheapest_does_and_no_point_is_above_it(seed):
    random = Random(seed)
    cases = GoldenSet.of(row[:3] for row in random_rows(random))
    flag, alarm, share = random.choice([0, 1]), random.choice([0, 2]), random.choice([0.1, 0.6])
    shown = panel(cases, flag_cost=flag, fp_cost=alarm, fn_cost=7, base_rate=share)

    def costs(path):
        x, y = np.array(path["x"]), np.array(path["y"])
        assert min(*x, *y) > -1e-9
        assert max(*x, *y) < 1 + 1e-9
        return (1 - share) * x * (flag + alarm) + share * (y * flag + (1 - y) * 7)

    least = pytest.approx(shown["cheapest"]["cost"] / cases.total, abs=1e-3)
    assert list(costs(shown["roc_equal_cost"])) == [least, least]
    assert costs(shown["roc"]).min() == least


@pytest.mark.parametrize(
    ("cost", "settings", "reason"),
    [
        (None, {}, "no prices are set"),
        (None, {"flag_cost": 3, "fn_cost": 3}, "saves nothing"),
        (lambda flagged, missed: flagged + missed**2, {}, "not a sum of prices"),
    ],
)
def test_where_there_is_no_line_it_says_why(cost, settings, reason):
    shown = view(PAIRS, cost, **settings)
    assert shown["roc_equal_cost"] is None
    assert reason in shown["roc_cheapest_said"]


def test_amounts_leave_no_line_and_a_function_that_is_a_sum_has_one():
    shown = panel(GoldenSet([1, 2, 3], [1, 0, 1], amounts=[5, 1, 2]), **PRICES)
    assert shown["roc_equal_cost"] is None
    assert "its own amount" in shown["roc_cheapest_said"]
    assert "slope, 0.25," in view(PAIRS, lambda fp, fn: fp + 4 * fn)["roc_cheapest_said"]


def test_the_point_follows_a_threshold_and_a_band_has_two():
    assert view(PAIRS, threshold=0.7, **PRICES)["roc_now"] == [[0, 0.5]]
    assert view(PAIRS, band=(0.4, 0.6), **PRICES)["roc_now"] == [[0, 0.5], [0.5, 1]]


def test_low_scores_that_are_flagged_give_the_same_curve():
    scores, truths = zip(*PAIRS, strict=True)
    mirror = panel(
        GoldenSet([1 - s for s in scores], truths, reverse=True), threshold=0.3, **PRICES
    )
    usual = panel(GoldenSet.of(PAIRS), threshold=0.7, **PRICES)
    for key in ("roc", "roc_now", "roc_cheapest", "roc_equal_cost"):
        assert mirror[key] == usual[key]
    assert "scores lower than" in mirror["roc_shape"]


def test_answers_that_are_accepted_or_reviewed_have_no_curve():
    shown = panel(GoldenSet.of(PAIRS), accept_or_review=True, fp_cost=5, review_cost=1)
    assert shown["roc"] is None
