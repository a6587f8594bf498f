"""An agent's answers, each accepted or reviewed: against brute force, and on real messages."""

from math import inf
from pathlib import Path
from random import Random

import pytest
from brute_force import exact, policies, ranked
from test_search import golden, random_rows, random_settings

import cutline
from cutline import CutlineError, Settings
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.search import spans
from cutline.search.analysis import study

BANKING = Path(__file__).parents[2] / "data" / "banking.csv"


def answers_of(model):
    return cutline.read(
        BANKING, score=f"{model}_confidence", predicted=f"{model}_answer", label="intent"
    )


def cut_of(cases, threshold):
    return cases.score_from(inf if threshold is None else threshold)


@pytest.mark.parametrize("seed", range(200))
def test_the_search_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(spans, "SHORT", [spans.SHORT, 1, 3][seed % 3])
    random = Random(seed)
    rows, settings = random_rows(random), random_settings(random) | {"accept_or_review": True}
    settings.pop("min_recall", None)
    settings.pop("max_false_positive_rate", None)
    cases = golden(rows)
    found = finish(study(cases, Settings(**settings)))
    every = list(policies(rows, settings, bands=False))
    best = ranked(every)
    if not best:
        assert found.cheapest is None
        assert found.nearest.counts.abstained <= found.problem.max_reviews
        if others := ranked(policies(rows, settings | {"min_precision": 0}, bands=False)):
            most = max(other["precision"] for other in others)
            assert (found.nearest.counts.precision or 0) == pytest.approx(float(most))
        return
    assert found.cheapest.band is None
    assert cut_of(cases, found.cheapest.threshold) == best[0]["cuts"][1]
    assert found.cheapest.cost == pytest.approx(float(best[0]["cost"]))
    assert found.tied == (len(best) > 1 and best[1]["cost"] == best[0]["cost"])

    good = [each["allowed"] and each["cost"] <= best[0]["cost"] * exact(1.15) for each in every]
    low = high = every.index(best[0])
    while low > 0 and good[low - 1]:
        low -= 1
    while high + 1 < len(good) and good[high + 1]:
        high += 1
    assert [cut_of(cases, end) for end in found.good_range] == [
        every[end]["cuts"][1] for end in (low, high)
    ]


@pytest.mark.parametrize(
    ("model", "at_090", "lowest", "cheapest", "cost_at_2"),
    [
        ("logistic", (183, 1, 2907), 0.405987, (1917, 55, 1713), 724),
        ("bayes", (2718, 221, 2572), 0.999567, (2026, 43, 1484), 774),
    ],
)
def test_the_known_answers_for_the_bank_messages(model, at_090, lowest, cheapest, cost_at_2):
    cases = answers_of(model)
    found = cutline.analyze(cases, fp_cost=10, review_cost=1, threshold=0.9)
    for outcome, known in ((found.current, at_090), (found.cheapest, cheapest)):
        assert (outcome.counts.flagged, outcome.counts.fp, outcome.cost) == known
        assert (outcome.counts.fn, outcome.counts.tn, outcome.band) == (0, 0, None)
    assert cases.score_from(found.cheapest.threshold) == lowest
    assert found.problem.break_even == pytest.approx(0.9)
    assert cutline.analyze(cases, fp_cost=2, review_cost=1).cheapest.cost == cost_at_2

    own = CostFunction(lambda fp, abstained: 10 * fp + abstained)
    assert finish(study(cases, found.settings, own)).cheapest == found.cheapest


def test_with_a_price_for_a_miss_answers_can_still_pass():
    found = cutline.analyze(answers_of("logistic"), fp_cost=10, fn_cost=0.5, review_cost=1)
    assert not found.settings.accept_or_review
    assert found.cheapest.counts.fn > 0


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"fp_cost": 10}, "Nothing weighs against reviews"),
        ({"review_cost": 1}, "Nothing weighs against wrong answers"),
        ({"accept_or_review": True, "band": (0.2, 0.4)}, "the band has no use"),
    ],
)
def test_a_one_sided_question_says_what_is_missing(given, said):
    with pytest.raises(CutlineError, match=said):
        cutline.analyze(answers_of("logistic"), **given)
