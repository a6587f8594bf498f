"""The limit on the false-positive rate, from the search to the check."""

from random import Random

import pytest
from brute_force import policies, ranked
from simulated_checks import at_its_limit, record_of, share, tickets
from test_search import cuts_of, golden, random_rows, random_settings

import cutline
from cutline import CutlineError, GoldenSet, Settings
from cutline.jobs import finish
from cutline.record.verdict import check
from cutline.search import spans
from cutline.search.analysis import study
from cutline.text.words import Words

LIMIT = "max_false_positive_rate"


@pytest.mark.parametrize("seed", range(100))
def test_the_cheapest_band_under_the_limit_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(spans, "SHORT", [spans.SHORT, 1, 3][seed % 3])
    random = Random(seed)
    rows = random_rows(random, most=25)
    settings = random_settings(random) | {"fp_cost": 1, "fn_cost": 6, "review_cost": 0.8}
    settings[LIMIT] = random.choice([0.1, 0.2, 0.25, 0.5, 0.75])
    cases = golden(rows)
    found = finish(study(cases, Settings(**settings))).cheapest
    best = ranked(policies(rows, settings, bands=True))
    assert (found and cuts_of(cases, found)) == (best[0]["cuts"] if best else None)


def test_with_a_band_the_rate_that_is_shown_meets_the_limit():
    prices = {"fp_cost": 1, "fn_cost": 30, "review_cost": 0.9}
    best = cutline.analyze(tickets(), **prices, max_false_positive_rate=0.05).cheapest
    assert best.band
    assert 0 < best.counts.false_positive_rate <= 0.05


def test_it_weighs_against_flags_unless_it_allows_everything():
    best = cutline.analyze(tickets(), fn_cost=1, max_false_positive_rate=0).cheapest
    assert best.counts.fp == 0
    with pytest.raises(CutlineError, match="Nothing weighs against flags"):
        cutline.analyze(tickets(), fn_cost=1, max_false_positive_rate=1)


def test_a_set_with_no_negatives_meets_it():
    best = cutline.analyze([(0.2, 1), (0.7, 1)], fn_cost=1, max_false_positive_rate=0).cheapest
    assert best.counts.tp == 2


def test_the_nearest_policy_keeps_to_it():
    cases = [(0.9, 1), (0.6, 0), (0.4, 1), (0.2, 0)]
    said = r"rate of at most 10%\..*recall is 50\.0% and the false-positive rate is 0\.0%"
    with pytest.raises(CutlineError, match=said):
        cutline.analyze(cases, min_recall=1, max_false_positive_rate=0.1)


@pytest.mark.parametrize("limit", [0, 0.05])
def test_answers_that_are_accepted_or_reviewed_refuse_it(limit):
    with pytest.raises(CutlineError, match="no false-positive rate to limit") as refusal:
        Settings(accept_or_review=True, max_false_positive_rate=limit)
    assert refusal.value.field == LIMIT


def test_a_record_keeps_the_limit_and_a_check_holds_the_rule_to_it():
    cases = tickets()
    record = record_of(cases, {"fn_cost": 30, LIMIT: 0.05})
    assert record.settings.max_false_positive_rate == 0.05
    assert finish(check(record, cases, Words())).stands

    pairs = [(case.score, case.truth) for case in cases]
    worse = finish(check(record, GoldenSet.of(pairs + [(0.99, False)] * 80), Words()))
    assert worse.stands is False
    assert "The rule does not give a false-positive rate of at most 5%." in worse.reasons

    no_negatives = GoldenSet.of([(0.99, True)] * 500)
    assert finish(check(record, no_negatives, Words())).stands is None


def test_a_rule_exactly_at_the_limit_seldom_fails():
    assert share(at_its_limit(LIMIT, 1000, 100), False) <= 0.05
