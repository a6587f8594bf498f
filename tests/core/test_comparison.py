"""Two models on the same cases: known answers, paired rows, and a verdict that holds by chance."""

import json
from random import Random
from statistics import stdev

import pytest
from simulated_comparisons import TRIALS, rates

import cutline
from cutline import CutlineError, GoldenSet
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.files.reader import from_bytes
from cutline.jobs import finish
from cutline.text.comparison import shown_interval, verdict
from cutline.text.words import Words
from cutline.uncertainty.comparison import Comparison, side_by_side, with_interval
from cutline.uncertainty.paired import binned, paired_resamples
from cutline_site.paths import DATA

PRICES = {"fp_cost": 1, "fn_cost": 4}
ANSWERS = {"score": "p", "label": "truth", "predicted": "a", "versus": "q"}
TWO_AGENTS = b"truth,a,p,b,q\nx,x,0.9,y,0.8\ny,x,0.4,y,\nx,x,0.7,,0.1\ny,y,,y,0.6\nz,x,0.2,z,-3\n"


def models(size=200, separations=(1, 2.5), **columns):
    random = Random(0)
    truths = [row % 3 == 0 for row in range(size)]
    return [
        GoldenSet([random.gauss(gap * truth, 1) for truth in truths], truths, **columns)
        for gap in separations
    ]


def quickly(a, b, cost=None, **settings):
    pair = finish(side_by_side(cutline.analyze(a, cost, **settings), b))
    return finish(with_interval(pair, times=30))


def read(content, **columns):
    return finish(from_bytes(content, "two.csv", **columns))


@pytest.mark.parametrize(
    ("fp_cost", "difference", "margin", "cheaper"),
    [(10, 229, 170, "bayes_confidence"), (2, -50, 65, None)],
)
def test_the_bank_messages(fp_cost, difference, margin, cheaper):
    cases = cutline.read(
        DATA / "banking.csv",
        score="logistic_confidence",
        label="intent",
        predicted="logistic_answer",
        versus="bayes_confidence",
        versus_predicted="bayes_answer",
    )
    found = cutline.compare(cases, cases.versus, fp_cost=fp_cost, review_cost=1)
    low, high = found.interval
    assert (found.difference, found.cheaper) == (difference, cheaper)
    assert (high - low) / 2 == pytest.approx(margin, rel=0.1)


@pytest.mark.parametrize("name", ["One with ties, flat curve", "Accept or review, ties"])
def test_equally_good_models_seldom_give_a_winner(name):
    assert rates(TRIALS[name], 150, 60, times=20, population_size=2000).winner <= 0.05


def test_a_better_model_is_found():
    found = rates(TRIALS["Correlated"], 300, 15, lead=1.2, times=20, population_size=2000)
    assert found.first_wins == 0
    assert found.second_wins > 0.8


@pytest.mark.parametrize(
    ("columns", "spread"),
    [
        ({}, 30**0.5),
        ({"weights": [4] * 90}, 120**0.5),
        ({"sample_weights": [4] * 90}, 4 * 30**0.5),
        ({"ids": [str(row // 9) for row in range(90)]}, 3 * 10**0.5),
    ],
)
def test_both_models_get_the_same_resample_with_the_spread_of_its_design(columns, spread):
    first, second = (binned(cases, [0.5]) for cases in models(90, **columns))
    one, other = finish(paired_resamples(first, second, seed=0))
    random, totals = Random(0), []
    for _ in range(200):
        draws = one.shared_draws(random)
        totals.append(one.bag(draws).positives.total)
        assert other.bag(draws).positives.total == pytest.approx(totals[-1])
    assert stdev(totals) == pytest.approx(spread, rel=0.15)


def test_swapping_the_models_turns_the_sign_and_keeps_the_winner():
    worse, better = models()
    forth, back = quickly(worse, better, **PRICES), quickly(better, worse, **PRICES)
    assert forth.difference == -back.difference > 0
    assert (forth.cheaper, back.cheaper) == ("b", "a")


def test_a_model_is_no_cheaper_than_itself():
    cases, _ = models()
    found = quickly(cases, cases, **PRICES)
    assert (found.difference, found.cheaper) == (0, None)


def test_a_cost_function_and_reversed_scores_give_what_the_prices_give():
    pair = models()
    expected = quickly(*pair, **PRICES).interval
    assert quickly(*pair, lambda fp, fn: fp + 4 * fn).interval == pytest.approx(expected)
    turned = [GoldenSet([-s for s in each.scores], each.truths, reverse=True) for each in pair]
    assert quickly(*turned, **PRICES).interval == pytest.approx(expected)


def test_an_agent_that_is_never_wrong_can_win():
    cases, _ = models()
    perfect = GoldenSet(cases.scores, [True] * len(cases))
    assert quickly(cases, perfect, fp_cost=10, review_cost=1, accept_or_review=True).cheaper == "b"


def test_too_few_cases_give_no_winner_and_say_how_many_it_takes():
    found = cutline.compare(*models(30, (0, 9)), **PRICES)
    assert found.difference > 0
    assert (found.interval, found.cheaper) == (None, None)
    assert found.withheld.startswith("Too few cases to tell. It takes 20 positives")
    assert "about 60 cases" in found.withheld


def test_a_model_that_cannot_meet_the_limits_has_no_cost_to_compare():
    found = cutline.compare(*models(separations=(0, 9)), min_recall=0.9, min_precision=0.9)
    assert (found.difference, found.cheaper) == (None, None)
    assert found.withheld == "Only “b” can meet the limits on these cases."


@pytest.mark.parametrize("interval", [(0.3, 400), (-400, -0.3), (-0.3, 400)])
def test_the_rounded_interval_agrees_with_the_verdict(interval):
    first, second = (cutline.analyze(cases, **PRICES) for cases in models())
    shown = shown_interval(Comparison(first, second, interval))
    assert [end > 0 for end in shown] == [end > 0 for end in interval]
    assert 0 not in shown


def test_sets_that_are_not_the_same_cases_are_refused():
    cases, _ = models()
    others = {
        "200 rows and the other 199": cutline.GoldenSet.of(cases[:199]),
        "truths first differ at case 1": cutline.GoldenSet.of(cases[::-1]),
        "weights differ": models(weights=[2] * 200)[1],
    }
    for reason, other in others.items():
        with pytest.raises(CutlineError, match=reason):
            cutline.compare(cases, other, **PRICES)


def test_two_readings_that_left_rows_out_are_refused():
    shared = {"label": "truth", "skip_bad_rows": True}
    content = b"truth,a,p,b,q\nx,x,0.9,y,0.8\ny,x,0.4,y,\ny,y,,y,0.6\n"
    one, other = (read(content, score=s, predicted=a, **shared) for s, a in ("pa", "qb"))
    with pytest.raises(CutlineError, match="perhaps not the same ones"):
        cutline.compare(one, other, fp_cost=5, review_cost=1)


def test_a_row_that_is_bad_for_either_model_is_left_out_of_both_and_reported():
    faults = "Line 3 has no second score. Line 4 has no second answer. Line 5 has no score."
    with pytest.raises(CutlineError, match=faults):
        read(TWO_AGENTS, **ANSWERS, versus_predicted="b")
    cases = read(TWO_AGENTS, **ANSWERS, versus_predicted="b", skip_bad_rows=True)
    assert [case[:2] for case in cases] == [(0.9, True), (0.2, False)]
    assert [case[:2] for case in cases.versus] == [(0.8, False), (-3, True)]
    assert cases.source.left_out == cases.versus.source.left_out == 3


def test_a_third_label_is_left_out_of_both():
    content = b"y,p,q\n1,0.9,0.1\nmaybe,0.5,0.2\n0,0.3,0.3\n"
    cases = read(content, score="p", label="y", positive="1", versus="q", skip_bad_rows=True)
    assert (cases.scores, cases.versus.scores) == ([0.9, 0.3], [0.1, 0.3])


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({}, "versus_predicted"),
        ({"versus": "p", "versus_predicted": "b"}, "versus"),
        ({"versus": None, "versus_predicted": "b"}, "versus"),
        ({"predicted": "", "versus_predicted": "b"}, "predicted"),
    ],
)
def test_half_a_second_model_is_refused(changes, field):
    with pytest.raises(CutlineError) as refusal:
        read(TWO_AGENTS, **ANSWERS | changes)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    "settings",
    [{}, PRICES | {"review_cost": 0.3}, {"min_recall": 1, "min_precision": 1}, {"min_recall": 0.5}],
)
def test_the_view_is_plain_data_and_keeps_all_of_it_back_during_a_prediction(settings):
    cases, cases_versus = models(12)
    cases.versus, held["two"] = cases_versus, cases
    request = {"data": "two", "words": {}, "settings": settings}
    for part in map(
        finish, (explorer.fixed(["versus"], **request), explorer.comparison(**request))
    ):
        json.dumps(part, allow_nan=False)
        ours = {key for key in part if key.startswith("versus")}
        assert "versus_verdict" in ours <= part["without_answers"].keys()


def test_the_verdict_names_the_winner_and_its_saving():
    found = quickly(*models(), **PRICES)
    assert verdict(found, Words()).headline == f"“b” is cheaper, by {found.difference}."
