"""The figures that the lessons rest on, and small inputs on which threshold tools go wrong."""

import json
from pathlib import Path

import pytest

import cutline
from cutline.text import formats

DATA = Path(__file__).parents[2] / "data"
EDGES = json.loads(Path(__file__).with_name("edge-cases.json").read_text(encoding="utf-8"))["cases"]
TICKETS = cutline.read(DATA / "tickets.csv", score="score", label="urgent", positive="1")
FINDINGS = cutline.read(DATA / "findings.csv", score="confidence", label="real", positive="1")
MISS = {"fp_cost": 4, "fn_cost": 40}


def tickets(**settings):
    return cutline.analyze(TICKETS, **{"flag_cost": 2, "fn_cost": 30, "per_week": 1200} | settings)


@pytest.mark.parametrize(
    ("settings", "which", "policy", "counts", "ratios", "cost"),
    [
        (
            MISS | {"threshold": 0.5},
            "current",
            (0.5, None),
            (562, 212, 196, 0),
            ("72.6%", "74.1%"),
            8688,
        ),
        (
            MISS | {"threshold": 0.5, "band": 0.1, "review_cost": 2},
            "current",
            (None, (0.4, 0.6)),
            (467, 138, 132, 311),
            ("77.2%", "78.0%"),
            6454,
        ),
        (MISS, "cheapest", (0.1, None), (751, 732, 7, 0), ("50.6%", "99.1%"), 3208),
        (
            MISS | {"review_cost": 2},
            "cheapest",
            (None, (0.09, 0.52)),
            (544, 192, 5, 770),
            ("73.9%", "99.1%"),
            2508,
        ),
        (
            {"fp_cost": 40, "fn_cost": 4},
            "cheapest",
            (0.96, None),
            (92, 2, 666, 0),
            ("97.9%", "12.1%"),
            2744,
        ),
    ],
)
def test_the_findings_give_the_lessons_table(settings, which, policy, counts, ratios, cost):
    outcome = getattr(cutline.analyze(FINDINGS, **settings), which)
    seen = outcome.counts
    assert outcome.policy == policy
    assert (seen.tp, seen.fp, seen.fn, seen.abstained) == counts
    assert (formats.percent(seen.precision), formats.percent(seen.recall)) == ratios
    assert outcome.cost == cost


@pytest.mark.parametrize(
    ("threshold", "flagged", "missed", "cost", "week", "day"),
    [
        (0.00, 1000, 0, 2000, "1,200", "171"),
        (0.30, 442, 1, 914, "530", "76"),
        (0.37, 281, 4, 682, "337", "48"),
        (0.40, 228, 7, 666, "274", "39"),
        (0.42, 198, 7, 606, "238", "34"),
        (0.45, 163, 11, 656, "196", "28"),
        (0.50, 112, 15, 674, "134", "19"),
        (0.60, 55, 37, 1220, "66", "9"),
        (0.70, 32, 53, 1654, "38", "5"),
        (1.00, 0, 80, 2400, "0", "0"),
    ],
)
def test_each_ticket_threshold_has_its_cost_and_workload(
    threshold, flagged, missed, cost, week, day
):
    now = tickets(threshold=threshold).current
    assert (now.counts.flagged, now.counts.missed, now.cost) == (flagged, missed, cost)
    assert (formats.count(now.flags_per_week), formats.count(now.flags_per_day)) == (week, day)


def test_the_tickets_at_one_half():
    counts = cutline.score(TICKETS, 0.5)
    assert (counts.tp, counts.fn, counts.fp, counts.tn) == (65, 15, 47, 873)
    ratios = (counts.precision, counts.recall, counts.false_positive_rate)
    assert list(map(formats.percent, ratios)) == ["58.0%", "81.3%", "5.1%"]
    assert tickets(threshold=0.5, fn_cost=60).current.cost == 1124
    banded = cutline.score(TICKETS, 0.5, band=0.05)
    assert (banded.tp, banded.fp, banded.fn, banded.tn, banded.abstained) == (52, 21, 11, 826, 90)


def test_the_tickets_good_range_runs_from_037_to_050():
    assert tickets().good_range == (0.37, 0.5)
    costs = [tickets(threshold=stop / 100).current.cost for stop in range(37, 51)]
    assert (min(costs), max(costs)) == (606, 696)


@pytest.mark.parametrize(
    ("settings", "policy", "cost"),
    [
        ({}, (0.42, None), "606"),
        ({"fn_cost": 60}, (0.37, None), "802"),
        ({"fn_cost": 15}, (0.5, None), "449"),
        ({"flag_cost": 4}, (0.5, None), "898"),
        ({"flag_cost": 1}, (0.37, None), "401"),
        ({"base_rate": 0.04}, (0.5, None), "388"),
        ({"base_rate": 0.16}, (0.37, None), "918"),
        ({"max_flags_per_day": 30}, (0.44, None), "648"),
        ({"min_recall": 0.95}, (0.37, None), "682"),
        ({"min_precision": 0.8}, (0.63, None), "1,382"),
        ({"flag_cost": 0, "fp_cost": 10}, (0.5, None), "920"),
        ({"flag_cost": 0, "fp_cost": 10, "review_cost": 1}, (None, (0.37, 0.74)), "384"),
        (
            {"flag_cost": 0, "fp_cost": 10, "review_cost": 1, "max_reviews_per_day": 30},
            (None, (0.42, 0.72)),
            "405",
        ),
    ],
)
def test_the_cheapest_ticket_policy(settings, policy, cost):
    best = tickets(**settings).cheapest
    assert (best.policy, formats.amount(best.cost)) == (policy, cost)


def test_the_ticket_policies_have_their_counts():
    limited = tickets(max_flags_per_day=30).cheapest.counts
    assert (limited.flagged, limited.missed) == (174, 10)
    reviews = {"flag_cost": 0, "fp_cost": 10, "review_cost": 1}
    assert tickets(**reviews).cheapest.counts.abstained == 264
    assert tickets(**reviews, max_reviews_per_day=30).cheapest.counts.abstained == 175


@pytest.mark.parametrize(("rate", "cost"), [(0.04, 1200), (0.16, 4800)])
def test_flagging_nothing_costs_in_step_with_the_base_rate(rate, cost):
    assert tickets(base_rate=rate).current.cost == pytest.approx(cost)


def test_the_wilson_interval_for_65_of_80():
    assert cutline.wilson(65, 80) == pytest.approx((0.7134, 0.8829), abs=5e-5)


def test_the_bootstrap_of_the_tickets():
    found = cutline.stability(tickets(), times=20_000)
    assert found.threshold == (0.37, 0.51)
    assert found.same_data_cost == 606
    assert found.honest_cost == pytest.approx(685, rel=0.01)


@pytest.mark.parametrize("edge", [e for e in EDGES if "csv" not in e], ids=lambda e: e["name"])
def test_edge_case(edge):
    if "current" in edge:
        counts = cutline.score(edge["cases"], edge["threshold"], edge.get("band", 0))
        assert {name: getattr(counts, name) for name in edge["current"]} == edge["current"]
        return
    settings = dict(edge["settings"])
    if "max_flags" in settings:
        settings |= {
            "max_flags_per_day": settings.pop("max_flags"),
            "per_week": 7 * len(edge["cases"]),
        }
    if edge["cheapest"] is None:
        with pytest.raises(cutline.CutlineError, match=r"No policy gives .* The nearest is"):
            cutline.analyze(edge["cases"], **settings)
        return
    best = cutline.analyze(edge["cases"], **settings).as_dict()["cheapest"]
    wanted = dict(edge["cheapest"])
    policy = wanted.pop("threshold"), wanted.pop("band")
    assert {name: best[name] for name in wanted} == wanted
    shown = cutline.score(edge["cases"], best["threshold"], best["band"] or 0)
    assert shown == cutline.score(edge["cases"], policy[0], policy[1] or 0)
    assert (best["threshold"] is None, best["band"] is None) == (
        policy[0] is None,
        policy[1] is None,
    )
