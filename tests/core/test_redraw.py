"""“Draw another sample”: each resample, its curve, and its cheapest threshold."""

from random import Random
from statistics import fmean, pstdev

import pytest

from cutline import GoldenSet, Policy, Settings
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.model.problem import Problem
from cutline.uncertainty.redraw import redraw, supply_for

PRICES = {"fp_cost": 1, "fn_cost": 5}


def rows(size, places=2):
    random = Random(size)
    scores = [round(random.random(), places) for _ in range(size)]
    return scores, [random.random() < score**2 for score in scores]


def drawn(cases, draws, cost=None, **settings):
    held.update(set=cases, cost=cost and CostFunction(cost))
    request = {"data": "set", "words": {}, "cost": cost and "cost", "settings": PRICES | settings}
    return finish(explorer.resamples(draws, **request))


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("cost", [None, lambda fp, fn: fp + fn**1.5])
@pytest.mark.parametrize(("size", "places"), [(12, 1), (300, 2), (5000, 9)])
def test_each_mark_is_on_its_own_curve_and_no_point_is_lower(size, places, cost, reverse):
    scores, truths = rows(size, places)
    cases = GoldenSet([1 - s for s in scores] if reverse else scores, truths, reverse=reverse)
    view = drawn(cases, 4, cost, base_rate=0.2)
    assert len({str(curve["y"]) for curve in view["resamples"]}) == 4
    for curve in view["resamples"]:
        best = curve["cheapest"]
        assert best["cost"] <= min(curve["y"])
        if best["threshold"] is not None:
            assert curve["y"][curve["x"].index(best["threshold"])] == best["cost"]
            assert str(best["threshold"]) in view["resamples_said"]


def test_earlier_samples_stay_as_they_were_and_only_the_last_ten_are_shown():
    three, twelve = (drawn(GoldenSet(*rows(300)), draws) for draws in (3, 12))
    assert twelve["resamples"][0] == three["resamples"][2]
    assert len(twelve["resamples"]) == 10
    assert twelve["resamples_said"].startswith("In sample 12, the cheapest threshold is")


@pytest.mark.parametrize(
    ("kind", "observations"),
    [("rows", 1800), ("weights", 1800), ("sample_weights", 200), ("ids", 200)],
)
def test_the_cost_wobbles_as_it_does_when_the_observations_are_drawn_by_hand(kind, observations):
    """The same 200 cases, nine times over. Only sampling weights and IDs make that no new data."""
    scores, truths = rows(200)
    if kind.endswith("weights"):
        cases = GoldenSet(scores, truths, **{kind: [9] * 200})
    else:
        ids = [str(k) for k in range(200)] * 9 if kind == "ids" else None
        cases = GoldenSet(scores * 9, truths * 9, ids=ids)
    whole, supply = Problem(cases, Settings(**PRICES)), finish(supply_for(cases, [0.5]))
    ours = [finish(redraw(whole, supply, k)).problem.outcome(Policy(0.5)).cost for k in range(150)]
    each = [(s >= 0.5 and not t) + 5 * (s < 0.5 and t) for s, t in zip(scores, truths, strict=True)]
    random = Random(0)
    by_hand = [1800 * fmean(random.choices(each, k=observations)) for _ in range(300)]
    assert fmean(ours) == pytest.approx(fmean(by_hand), rel=0.06)
    assert pstdev(ours) == pytest.approx(pstdev(by_hand), rel=0.2)


@pytest.mark.parametrize(
    ("cases", "chosen", "said"),
    [
        (GoldenSet([0.2, 0.8], [0, 0]), {}, "needs both positives and negatives"),
        (GoldenSet([0.2, 0.8], [0, 1], weights=[0.5, 1]), {}, "No sample can be drawn."),
        (GoldenSet([0.8, 0.2], [0, 1]), {"min_precision": 0.99}, "no threshold meets the limits"),
        (GoldenSet([0.8, 0.2], [0, 1]), {"flag_cost": 99}, "policy is to flag nothing"),
    ],
)
def test_it_says_why_there_is_no_sample_or_no_threshold(cases, chosen, said):
    assert said in drawn(cases, 2, **chosen)["resamples_said"]


def test_a_prediction_hides_the_samples():
    hidden = drawn(GoldenSet(*rows(300)), 1)["without_answers"]
    assert hidden["resamples"] is None
    assert "hidden" in hidden["resamples_said"]
