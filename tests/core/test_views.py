"""The numbers and sentences that the page shows, on sets of every shape."""

import json
import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cutline
from cutline import CutlineError, GoldenSet, Policy
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.browser.views.panels import PANELS
from cutline.jobs import finish
from cutline.model.axis import axis
from cutline.model.cost_function import CostFunction
from cutline.text import formats

SEEDED = settings(
    derandomize=True,
    deadline=None,
    max_examples=120,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
PAIRS = [(0.8, 1), (0.6, 0), (0.4, 1), (0.2, 0)]
scores = st.one_of(
    st.floats(0, 1), st.floats(-1e12, 1e12), st.integers(-3, 120), st.sampled_from([0, 0.5, 1])
)


def view(rows, cost=None, **chosen):
    held["set"] = GoldenSet.of(rows)
    held["cost"] = cost and CostFunction(cost)
    request = {"data": "set", "words": explorer.describe("set")["words"], "cost": cost and "cost"}
    request["settings"] = chosen
    shown = finish(explorer.fixed(PANELS, **request)) | finish(explorer.moving(PANELS, **request))
    pieces = (piece if isinstance(piece, str) else piece["text"] for piece in shown["arithmetic"])
    return shown | {"arithmetic": "".join(pieces)}


def leaks(part):
    """The words in a view that are Python's own names for a number that is not there."""
    return re.findall(
        r"\b(?:nan|inf|infinity|None(?! allowed))\b",
        json.dumps(part, allow_nan=False, ensure_ascii=False),
    )


@pytest.mark.parametrize("cell", ["nan", "inf", "-inf", "nan%", "(inf)", "None", "It costs inf."])
def test_a_leak_is_found_even_when_it_is_a_whole_cell(cell):
    assert leaks({"table": {"rows": [["0.50", cell]]}})


@SEEDED
@given(
    st.lists(st.tuples(scores, st.booleans()), min_size=1, max_size=12),
    st.fixed_dictionaries(
        {"fp_cost": st.sampled_from([0, 1, 0.3]), "fn_cost": st.sampled_from([0, 1, 1e9])},
        optional={"threshold": scores, "review_cost": st.just(0.1), "min_precision": st.just(0.9)},
    ),
)
def test_any_small_set_gives_a_whole_view_of_plain_data(rows, chosen):
    assert not leaks(view(rows, **chosen))


def test_no_part_of_a_view_tells_a_cost_or_the_answer_without_a_mark():
    """Prices change only costs and the choice, so whatever follows them needs a mark."""
    held["set"] = GoldenSet([0.8, 0.6, 0.4, 0.2] * 10, [1, 0, 1, 0] * 10, groups=["a", "b"] * 20)

    def unmarked(**prices):
        request = {"data": "set", "words": {}, "settings": {"threshold": 0.5, **prices}}
        jobs = (
            explorer.fixed(PANELS, **request),
            explorer.moving(PANELS, **request),
            explorer.stability(**request),
        )
        shown = {}
        for part in map(finish, jobs):
            shown |= part | part["without_answers"]
        return shown

    one, other = unmarked(fp_cost=1, fn_cost=9), unmarked(fp_cost=7, fn_cost=2, review_cost=0.1)
    # The cost in `now` is drawn only on the curve. A break-even chance is not a cost.
    assert {key for key in one if one[key] != other[key]} == {
        "now",
        "calibration",
        "calibration_shape",
    }


@SEEDED
@given(st.lists(scores, min_size=2, max_size=8, unique_by=float))
def test_a_shown_threshold_or_band_gives_the_counts_that_it_was_chosen_for(values):
    cases = GoldenSet(values, [1] * len(values))
    ordered = sorted(cases.scores)
    for k, (low, high) in enumerate(pairwise(ordered)):
        threshold = Policy.from_cuts(cases, low, low).threshold
        band = Policy.from_cuts(cases, low, high).band
        typed = [float(formats.score(value)) for value in (threshold, *band)]
        assert cutline.score(cases, typed[0]).fn == k
        assert cutline.score(cases, None, tuple(typed[1:])).abstained == 1


def test_a_threshold_is_shown_as_its_shortest_decimal():
    best = cutline.analyze([(0.41234, 0), (0.43719, 1)], fp_cost=1, fn_cost=1).cheapest
    assert best.threshold == 0.43


@pytest.mark.parametrize(
    ("rows", "chosen", "key", "said"),
    [
        (PAIRS, {"fp_cost": 1, "fn_cost": 1}, "finding", "0.80, at a cost of 1. It is a tie"),
        (PAIRS, {}, "curve_shape", "The curve is flat: every threshold costs 0."),
        (PAIRS, {"fn_cost": 1}, "finding", "Nothing weighs against flags"),
        (PAIRS, {"flag_cost": 5, "fn_cost": 1}, "finding", "is to flag nothing"),
        (PAIRS, {"flag_cost": 5, "fn_cost": 1}, "curve_shape", "lowest at its right end"),
        ([(0.1, 1), (0.9, 0)], {"fp_cost": 1, "fn_cost": 9}, "finding", "which flags everything"),
        (
            [(0.1, 1), (0.9, 0)],
            {"fp_cost": 1, "fn_cost": 9},
            "status",
            "Flagging nothing misses 1 positive case,",
        ),
        (PAIRS, {"threshold": 0.9}, "ratios_split", "precision is undefined and recall is 0.0%"),
        ([(0.3, 0)], {"fp_cost": 1, "fn_cost": 1}, "ratios_shape", "recall is undefined"),
        (
            PAIRS,
            {"threshold": 0.5, "fp_cost": 1, "min_recall": 1},
            "gap",
            "breaks the limit: recall of at least 100%",
        ),
        (
            PAIRS,
            {"threshold": 0.5, "fp_cost": 3, "fn_cost": 7, "base_rate": 1 / 3},
            "arithmetic",
            "3 × 1.33 + 7 × 0.667 ≈ 8.67",
        ),
        (
            PAIRS,
            {"band": (0.3, 0.7), "reviewer_accuracy": 0.9, "fn_cost": 10, "review_cost": 2},
            "arithmetic",
            "10 × 0.1 + 2 × 2 = 5",
        ),
        (PAIRS, {"band": (0.3, 0.7), "reviewer_accuracy": 0.9}, "caught", "95.0%"),
    ],
)
def test_sentences_are_right_at_the_edges(rows, chosen, key, said):
    assert said in view(rows, **chosen)[key]


def test_a_price_that_a_learners_function_ignores_is_named_unless_it_is_zero():
    shown = view(PAIRS, lambda missed, fn_cost=9: fn_cost * missed**2, fn_cost=2, fp_cost=3)
    assert shown["arithmetic"] == "cost(…) = 8"
    assert shown["unused"] == ["flag_cost", "fp_cost", "review_cost"]
    assert shown["unused_notes"] == [
        "cost does not take fp_cost, so the cost of a false alarm is unused."
    ]


@pytest.mark.parametrize(
    ("cost", "accepts", "said"),
    [
        (lambda flagged, missed: 2 * flagged + 30 * missed, True, "count reviews. Add “abstained”"),
        (lambda fp, abstained: 10 * fp + abstained, False, "count misses. Add “missed”"),
        (lambda flagged, missed: 2 * flagged + 30 * missed, False, ""),
        (lambda flagged, fn: 30 * flagged + fn, False, ""),
        (lambda flagged, abstained: 30 * flagged + abstained, True, ""),
        (lambda tp, fp: 5 * fp - tp, False, ""),
    ],
)
def test_a_function_that_leaves_doing_nothing_free_is_named_as_the_cause(cost, accepts, said):
    mode = {"accept_or_review": True, "review_cost": 1} if accepts else {}
    note = view(PAIRS, cost, fp_cost=1, **mode)["own_cost_note"]
    assert said in note
    assert bool(note) == bool(said)


def test_until_bands_are_searched_the_cost_of_limits_is_said_to_be_among_thresholds():
    limits = {"review_cost": 1, "per_week": 7, "max_reviews_per_day": 0}
    said = view(PAIRS, lambda fp, fn: fp + fn, **limits)["limits_cost"]
    assert said == "Among single thresholds, the limits add nothing to the cost."


def test_with_a_band_in_use_the_finding_is_the_cheapest_band():
    shown = view(PAIRS, band=(0.1, 0.3), fp_cost=5, fn_cost=5, review_cost=1)
    assert shown["finding"] == "The cheapest band is 0.40 to 0.60, at a cost of 2."
    assert "against the best single threshold, 0.80." in shown["band_finding"]


def test_a_band_search_with_a_learners_function_says_when_it_skips_scores():
    random = Random(0)
    held["set"] = GoldenSet([random.random() for _ in range(600)], [k % 2 for k in range(600)])
    held["cost"] = CostFunction(lambda fp, fn, abstained: fp + fn + 0.4 * abstained)
    request = {"data": "set", "words": {}, "cost": "cost", "settings": {"review_cost": 1}}
    asked, unasked = (
        finish(explorer.fixed([], search_bands=wanted, **request))["band_finding"]
        for wanted in (True, False)
    )
    assert "not every score" in asked
    assert "when you ask" in unasked


@pytest.mark.parametrize(
    ("draw", "ends", "stretched"),
    [
        (lambda r, truth: r.betavariate(2 + 2 * truth, 3), (0, 1), False),
        (lambda r, truth: min(99, r.gauss(45 + 10 * truth, 15)) % 100, (0, 100), False),
        (lambda r, truth: max(-4.9, min(4.9, r.gauss(truth, 2))), (-4.9, 5), False),
        (lambda r, _: r.randint(1, 10), (1, 11), False),
        (lambda r, truth: r.betavariate(0.1 + 0.08 * truth, 0.4), (0, 1), False),
        (lambda r, truth: r.betavariate(1 + truth, 60), (0, 1), True),
        (lambda r, truth: 1 - r.betavariate(2 - truth, 60), (0, 1), True),
    ],
    ids=[
        "chances",
        "0 to 100",
        "logits",
        "deciles",
        "both ends",
        "crowded near 0",
        "crowded near 1",
    ],
)
def test_the_axis_suits_the_scores(draw, ends, stretched):
    random = Random(0)
    truths = [k % 3 == 0 for k in range(3000)]
    cases = GoldenSet([draw(random, truth) for truth in truths], truths)
    found = axis(cases)
    assert ((found.stops[0], found.stops[-1]), found.stretched) == (ends, stretched)
    assert found.stops == sorted(set(found.stops))
    assert set(found.ticks) <= set(found.stops)
    assert ends != (0, 1) or len(found.stops) == 101
    bulk = [
        s
        for s in found.stops
        if cases.negatives.quantile(0.05) <= s <= cases.negatives.quantile(0.95)
    ]
    assert len(bulk) > len(found.stops) / 4


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"fp_cost": 1}, "Nothing weighs against misses"),
        ({"fp_cost": 1, "fn_cost": float("nan")}, "0 or more, for the cost of a miss"),
        ({"fp_cost": 1, "fn_cost": 1, "min_recall": 95}, "from 0% to 100%"),
        ({"fp_cost": 1, "fn_cost": 1, "max_flags_per_day": 3}, "arrive in a week"),
        ({"fp_cost": 1, "fn_cost": 1, "band": 0.1}, "needs a threshold"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(chosen, said):
    with pytest.raises(CutlineError, match=said):
        cutline.analyze(PAIRS, **chosen)


def test_a_first_look_has_the_exact_curve_and_names_no_cheapest():
    random, calls = Random(0), []

    def cost(fp, fn):
        calls.append(fp)
        return fp + fn**1.1

    held["set"] = GoldenSet([random.random() for _ in range(20_000)], [0, 0, 0, 1] * 5000)
    held["cost"] = CostFunction(cost)
    request = {"data": "set", "words": {}, "cost": "cost", "settings": {"threshold": 0.5}}
    assert explorer.describe("set")["is_large"]
    look = finish(explorer.first_look(panels=PANELS, **request))
    assert len(calls) < 500
    assert "first look" in look["finding"]
    assert not any(look[key] for key in ("cheapest", "good_range", "gap", "curve_shape"))
    exact = finish(explorer.fixed(["curve"], at=request["settings"], **request))
    points = [
        set(zip(each["curve"]["x"], each["curve"]["y"], strict=True)) for each in (look, exact)
    ]
    assert points[0] <= points[1]
    assert look["arithmetic"] == exact["moving"]["arithmetic"]
