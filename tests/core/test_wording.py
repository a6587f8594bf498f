"""Sentences and labels that must stay true at the ends of their range."""

import pytest
from test_views import PAIRS, view

from cutline.browser.calls import explorer, record
from cutline.jobs import finish

PRICED = {"fp_cost": 1, "fn_cost": 4}
FIFTH = [(0.9, 1), (0.3, 1)] + [(k / 10, 0) for k in range(8)]
NEARLY_CHANCES = [(0.26, k == 0) for k in range(4)] + [(0.76, k > 0) for k in range(4)]


@pytest.mark.parametrize(
    ("rows", "threshold", "band"),
    [
        (PAIRS, 0.05, [0, 0.25]),
        (PAIRS, 0.95, [0.75, 1]),
        ([(80, 1), (3, 0)], 0.1, [0, 0.3]),
        ([(80, 1), (3, 0)], 0.95, [0.75, 1.15]),
        ([(2, 1), (-3, 0)], 0.05, [-0.15, 0.25]),
        (PAIRS, -5, [-5.2, -4.8]),
    ],
)
def test_a_wide_band_ends_where_the_scale_of_the_scores_does(rows, threshold, band):
    settings = PRICED | {"threshold": threshold, "band": 0.2, "review_cost": 1}
    assert view(rows, **settings)["now"]["band"] == band
    request = {"data": "set", "words": {}, "settings": settings, "cost": None}
    [at_stop] = finish(explorer.stops([], [threshold], 0.2, **request))
    assert at_stop["now"]["band"] == band
    assert list(finish(record._draft(request))[1].analysis.settings.policy.band) == band


@pytest.mark.parametrize(
    ("rows", "chosen", "key", "said"),
    [
        (PAIRS, {"flag_cost": 5, "fn_cost": 1}, "calibration_shape", "a flag never pays"),
        (PAIRS, {"fn_cost": 1}, "calibration_shape", "a flag costs nothing"),
        (NEARLY_CHANCES, PRICED, "calibration_shape", "is 1 percentage point from"),
        ([(0.5, 1), (0.5, 0)], PRICED, "calibration_shape", "less than 1 percentage point from"),
        (PAIRS, PRICED | {"min_recall": 1}, "curve_shape", "break a limit, or cost over 15% more"),
        (PAIRS, {"min_recall": 1}, "go_label", "Go to the fewest flags"),
        (PAIRS, PRICED, "go_label", "Go to the cheapest"),
        (PAIRS, {"min_recall": 1, "review_cost": 0}, "band_label", "with the least work"),
        (
            FIFTH,
            PRICED | {"base_rate": 0.1},
            "base_rate_note",
            "The base rate is set to 10%, where the set has 20.0%."
            " So its 2 positive cases count as 1 here.",
        ),
        (
            PAIRS,
            PRICED | {"band": (0.3, 0.7), "review_cost": 1, "reviewer_accuracy": 0.75},
            "reviewers_note",
            "Reviewers get 25% of their cases wrong, so the sum also counts their"
            " 0.25 false alarms and 0.25 misses.",
        ),
    ],
)
def test_what_is_said(rows, chosen, key, said):
    assert said in view(rows, **chosen)[key]


def test_no_chance_is_named_where_a_flag_never_pays():
    calibration = view(PAIRS, flag_cost=5, fn_cost=1)["calibration"]
    assert (calibration["label"], calibration["break_even"]) == ("", None)


@pytest.mark.parametrize(
    "chosen",
    [
        {"band": (0.3, 0.7), "review_cost": 1},
        {"threshold": 0.5, "reviewer_accuracy": 0.75, "base_rate": 0.5},
    ],
)
def test_there_is_no_note_where_nothing_needs_explaining(chosen):
    shown = view(PAIRS, **PRICED | chosen)
    assert shown["base_rate_note"] == shown["reviewers_note"] == ""
