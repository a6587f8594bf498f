"""The figure's numbers: the cost as a stack of its parts, and the cases on one scale."""

from random import Random

import pytest
from test_views import view


def rows(seed, size=60):
    random = Random(seed)
    truths = [k % 3 == 0 for k in range(size)]
    return [(round(random.betavariate(2 + 2 * truth, 3), 2), truth) for truth in truths]


def labels(shown):
    return [part["label"] for part in shown["curve"]["parts"]]


@pytest.mark.parametrize("seed", range(5))
def test_each_part_is_its_price_times_a_count_made_by_hand(seed):
    cases = rows(seed)
    curve = view(cases, flag_cost=2, fp_cost=3, fn_cost=7, review_cost=1)["curve"]
    for k, threshold in enumerate(curve["x"]):
        flagged = [truth for score, truth in cases if score >= threshold]
        missed = sum(truth for score, truth in cases if score < threshold)
        flags = 2 * len(flagged)
        alarms = flags + 3 * flagged.count(False)
        assert [part["top"][k] for part in curve["parts"]] == [flags, alarms, alarms + 7 * missed]
        assert curve["y"][k] == alarms + 7 * missed


def test_the_column_of_a_band_includes_its_reviews():
    cases = [(0.9, 0), (0.5, 0), (0.5, 1), (0.1, 1)]
    shown = view(cases, fp_cost=4, fn_cost=40, review_cost=2, band=(0.4, 0.6))
    assert shown["now_parts"] == {"false-alarms": 4, "misses": 44, "reviews": 48}


@pytest.mark.parametrize(
    ("cost", "expected"),
    [
        (lambda flagged, missed: 30 * missed + flagged * 2, ["2 × flagged", "30 × missed"]),
        (
            lambda tp, fp, fn: 0.1 * tp + 0.3 * fp + fn,
            ["0.1 × flagged", "0.2 × false alarms", "1 × missed"],
        ),
        (lambda fp, fn_cost, fn: fp + fn_cost * fn, ["1 × false alarms", "5 × missed"]),
        (lambda flagged, missed: flagged + missed**1.5, []),
        (lambda flagged, missed: max(0, flagged - 20) + missed, []),
        (lambda fp, fn: 100 + fp + fn, []),
        (lambda tp, fp: fp - 3 * tp, []),
        (lambda fp, fn, tn: fn + fp / (fp + tn), []),
    ],
)
def test_a_learners_cost_has_parts_only_if_it_is_a_sum_of_them(cost, expected):
    assert labels(view(rows(0), cost, fn_cost=5)) == expected


def test_the_description_and_the_table_tell_of_the_parts():
    shown = view(rows(0), flag_cost=2, fn_cost=5)
    assert "2 × flagged falls and 5 × missed rises" in shown["curve_shape"]
    assert shown["curve_table"]["head"][3:] == ["2 × flagged", "5 × missed", "Cost"]
    assert shown["curve_table"]["rows"][0][1:] == ["60", "0", "120", "0", "120"]


def test_a_chart_that_stops_under_the_peak_names_it():
    curve = view(rows(0), flag_cost=1, fn_cost=1000)["curve"]
    assert curve["top"] < max(curve["y"]) == 20_001  # Every miss, and one false alarm.
    assert curve["peak"][1] == "↑ up to 20,001"


def test_cases_are_dots_only_if_they_are_whole_and_few():
    assert view(rows(0), fn_cost=1)["dot_key"] == "Each dot is one case"
    assert not view(rows(0), fn_cost=1, base_rate=0.07)["dot_key"]
    assert not view(rows(0, 9000), fn_cost=1)["dot_key"]
