"""The search against brute force, and the counts against scikit-learn, on seeded random sets."""

from math import inf
from random import Random

import pytest
from brute_force import exact, policies, ranked
from sklearn.metrics import confusion_matrix

import cutline
from cutline import GoldenSet, Settings
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.model.problem import Problem
from cutline.search import branch_and_bound, running_sums, spans
from cutline.search.analysis import study
from cutline.search.cheapest import cheapest


def random_rows(random, most=30):
    levels = random.choice([3, 10, 100, 10**6])
    skill = random.choice([0, 0.5, 1])
    weighted, amounts = random.random() < 0.3, random.random() < 0.2
    rows = [(0.5, True, 1, 1), (0.25, False, 1, 1)]
    for _ in range(random.randrange(most)):
        score = random.randrange(levels + 1) / levels
        truth = random.random() < skill * score + (1 - skill) / 2
        weight = random.choice([0, 0.1, 1, 2.5, 7]) if weighted else 1
        rows.append((score, truth, weight, random.choice([0, 1, 3.3]) if amounts else 1))
    return rows


def random_settings(random):
    choices = {
        "flag_cost": (0.3, [0.1, 1, 2]),
        "fp_cost": (0.85, [0.3, 1, 2, 4, 10]),
        "fn_cost": (0.9, [0.1, 1, 2, 4, 30]),
        "review_cost": (0.7, [0, 0.1, 0.5, 1, 2, 1000]),
        "reviewer_accuracy": (0.3, [0, 0.5, 0.9]),
        "base_rate": (0.25, [0.01, 0.3, 0.5]),
        "max_flags_per_day": (0.25, [0, 2, 5]),
        "max_reviews_per_day": (0.35, [0, 1, 3, 5]),
        "min_recall": (0.3, [0.5, 0.8, 1]),
        "min_precision": (0.25, [0.5, 0.75, 1]),
        "max_false_positive_rate": (0.3, [0, 0.1, 0.25, 0.5, 1]),
    }
    chosen = {name: random.choice(of) for name, (p, of) in choices.items() if random.random() < p}
    return chosen | {"per_week": 70}


def golden(rows):
    scores, truths, weights, amounts = zip(*rows, strict=True)
    plain = {1}
    return GoldenSet(
        scores,
        truths,
        weights=None if set(weights) == plain else weights,
        amounts=None if set(amounts) == plain else amounts,
    )


def cuts_of(cases, outcome):
    return tuple(map(cases.score_from, outcome.policy.cuts(cases.direction)))


@pytest.mark.parametrize("seed", range(400))
def test_the_search_equals_brute_force(seed, monkeypatch):
    # Small sets must also meet deep splitting, and the point where splitting gives up.
    monkeypatch.setattr(spans, "SHORT", [spans.SHORT, 1, 3][seed % 3])
    monkeypatch.setattr(spans, "MANY", [spans.MANY, 4][seed % 2])
    random = Random(seed)
    rows, settings = random_rows(random), random_settings(random)
    cases = golden(rows)
    found = finish(study(cases, Settings(**settings)))
    every = list(policies(rows, settings, bands="review_cost" in settings))
    best = ranked(every)
    if not best:
        assert found.cheapest is None
        relaxed = settings | {"min_recall": 0}
        others = ranked(policies(rows, relaxed, bands="review_cost" in settings))
        if others:
            assert found.nearest.counts.caught == pytest.approx(
                float(max(o["recall"] for o in others))
            )
        else:
            others = ranked(policies(rows, relaxed | {"min_precision": 0}, bands=False))
            reached = found.nearest.counts.precision or 0
            assert reached == pytest.approx(float(max(o["precision"] for o in others)))
        return
    assert cuts_of(cases, found.cheapest) == best[0]["cuts"]
    assert found.cheapest.cost == pytest.approx(float(best[0]["cost"]))
    assert found.tied == (len(best) > 1 and best[1]["cost"] == best[0]["cost"])
    assert found.problem.allows(found.cheapest.counts)

    singles = [option for option in every if option["cuts"][0] == option["cuts"][1]]
    if not ranked(singles):
        assert found.good_range is None
        return
    low = high = singles.index(ranked(singles)[0])
    ceiling = singles[low]["cost"] * exact(1.15)
    good = [option["allowed"] and option["cost"] <= ceiling for option in singles]
    while low > 0 and good[low - 1]:
        low -= 1
    while high + 1 < len(good) and good[high + 1]:
        high += 1
    ends = [cases.score_from(inf if end is None else end) for end in found.good_range]
    assert ends == [singles[low]["cuts"][0], singles[high]["cuts"][0]]


@pytest.mark.parametrize("seed", range(60))
def test_trying_every_policy_with_a_linear_function_agrees_with_the_search(seed):
    def cost(flagged, fp, reviewer_alarms, missed_amount, abstained, **prices):
        return (
            prices["flag_cost"] * flagged
            + prices["fp_cost"] * (fp + reviewer_alarms)
            + prices["fn_cost"] * missed_amount
            + prices["review_cost"] * abstained
        )

    random = Random(seed)
    cases, settings = golden(random_rows(random, most=200)), Settings(**random_settings(random))
    built_in, own = (finish(study(cases, settings, f)) for f in (None, CostFunction(cost)))
    for name in ("cheapest", "cheapest_threshold"):
        ours, theirs = getattr(built_in, name), getattr(own, name)
        assert (ours and ours.policy) == (theirs and theirs.policy)
    assert (built_in.good_range, built_in.threshold_tied) == (own.good_range, own.threshold_tied)


@pytest.mark.parametrize("seed", range(60))
def test_neither_row_order_nor_the_scale_of_prices_changes_the_choice(seed):
    random = Random(seed)
    rows, settings = random_rows(random, most=300), random_settings(random)
    scale = random.choice([1e-9, 0.1, 1 / 3, 7, 1e9])
    scaled = {name: scale * value for name, value in settings.items() if name.endswith("_cost")}
    first = finish(study(golden(rows), Settings(**settings)))
    second = finish(study(golden(random.sample(rows, len(rows))), Settings(**settings | scaled)))
    assert (first.cheapest and first.cheapest.policy) == (
        second.cheapest and second.cheapest.policy
    )
    assert (first.good_range, first.tied) == (second.good_range, second.tied)


@pytest.mark.parametrize("seed", range(40))
def test_counts_equal_scikit_learns(seed):
    random = Random(seed)
    rows = random_rows(random, most=300)
    scores, truths, weights, _ = zip(*rows, strict=True)
    threshold = random.choice([*scores, random.random()])
    flags = [score >= threshold for score in scores]
    theirs = confusion_matrix(truths, flags, labels=[False, True], sample_weight=weights).ravel()
    ours = cutline.score(golden(rows), threshold)
    assert [ours.tn, ours.fp, ours.fn, ours.tp] == pytest.approx(list(theirs))


def test_weights_give_the_answer_of_the_repeated_rows():
    random = Random(1)
    rows = [
        (random.randrange(20) / 20, random.random() < 0.4, random.randrange(5)) for _ in range(60)
    ]
    repeated = [row[:2] for row in rows for _ in range(row[2])]
    prices = {"fp_cost": 3, "fn_cost": 5, "review_cost": 1.5}
    assert (
        cutline.analyze(rows, **prices).as_dict() == cutline.analyze(repeated, **prices).as_dict()
    )


def test_a_huge_price_does_not_hide_a_small_saving():
    cases = [(k / 1000, k >= 500) for k in range(1000)]
    assert cutline.analyze(cases, fp_cost=1, fn_cost=1e15).cheapest.cost == 0


def alternating(size):
    return GoldenSet(range(size), [k % 2 for k in range(size)])


FLAT = [
    {},
    {"review_cost": 1},
    {"review_cost": 1.2},
    {"review_cost": 1, "per_week": 700, "max_reviews_per_day": 10},
    {"review_cost": 0.5, "reviewer_accuracy": 0.75, "min_recall": 0.6},
]


@pytest.mark.parametrize("more", FLAT)
def test_a_flat_curve_gives_the_answer_of_brute_force(more, monkeypatch):
    monkeypatch.setattr(spans, "SHORT", 2)
    settings = {"fp_cost": 2, "fn_cost": 2} | more
    rows = [(k, k % 2, 1, 1) for k in range(30)]
    best = ranked(policies(rows, settings, bands="review_cost" in more))
    found = finish(cheapest(Problem(golden(rows), Settings(**settings)), with_bands=bool(more)))
    assert found.policy == (*best[0]["cuts"], True)


@pytest.mark.parametrize("more", FLAT)
def test_on_a_flat_curve_the_search_stops_splitting_and_pauses_often(more, monkeypatch):
    monkeypatch.setattr(spans, "MANY", 20)
    monkeypatch.setattr(spans, "LONG", 500)
    made, real = [], spans.Span
    monkeypatch.setattr(spans, "Span", lambda *a, **k: made.append(1) or real(*a, **k))
    problem = Problem(alternating(10_000), Settings(fp_cost=2, fn_cost=2, **more))
    pauses = len(list(cheapest(problem, with_bands=bool(more))))
    assert len(made) < 500
    assert pauses >= 10_000 / 500


def test_on_a_curve_with_a_valley_the_search_walks_few_of_the_scores():
    random = Random(0)
    truths = [random.random() < 0.1 for _ in range(50_000)]
    cases = GoldenSet([random.gauss(2 * truth, 1) for truth in truths], truths)
    problem = Problem(cases, Settings(fp_cost=4, fn_cost=30, review_cost=1))
    everything = spans.everything(cases)

    kept = finish(branch_and_bound.spans_for_threshold(problem))
    threshold = finish(running_sums.cheapest_threshold(problem, kept))
    assert threshold == finish(running_sums.cheapest_threshold(problem, everything))
    assert sum(span.size for span in kept) < 500

    kept, ceiling = finish(branch_and_bound.spans_for_band(problem, threshold[0].cost))
    band = finish(running_sums.cheapest_band(problem, kept, ceiling))
    assert band == finish(running_sums.cheapest_band(problem, everything, threshold[0].cost))
    assert sum(span.size for span in kept) < 1000


@pytest.mark.parametrize("limit", [{}, {"min_recall": 0.5}])
@pytest.mark.parametrize("passed", [10**3, 10**5, 10**7])
def test_a_band_that_only_ties_with_a_threshold_loses_however_many_cases_pass(limit, passed):
    cases = [(0, False, passed), (1, True), (2, False), (3, True)]
    found = cutline.analyze(cases, fp_cost=0.6, fn_cost=100, review_cost=0.3, **limit)
    assert (found.cheapest.threshold, found.tied) == (1, True)
