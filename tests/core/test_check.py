"""Checking a record against newer data: the three verdicts, and how often each is wrong."""

import json
from pathlib import Path

import numpy as np
import pytest
import simulated_checks as simulated
from simulated_checks import TICKET_LIMIT, TICKET_PRICES, draw, record_of, share, stands, tickets

import cutline
from cutline import CutlineError, GoldenSet
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.record.decision import Decision, decide
from cutline.record.stored import dumps, loads
from cutline.record.verdict import check
from cutline.text.words import Words

VERSION_1 = Path(__file__).with_name("record-v1.json")


def checked(record, cases, cost=None):
    return finish(check(record, cases, Words(), cost))


@pytest.fixture(scope="module", params=["no limit", "limit", "version 1"])
def record(request):
    if request.param == "version 1":
        return loads(VERSION_1.read_bytes())
    return record_of(tickets(), TICKET_PRICES | (TICKET_LIMIT if request.param == "limit" else {}))


def test_on_fresh_samples_of_the_tickets_each_verdict_comes_as_often_as_promised(record):
    assert share(simulated.tickets_checked(record, "same", 1000, 60), True) >= 0.95
    assert share(simulated.tickets_checked(record, "shuffled", 1000, 20), False) >= 0.95
    doubled = simulated.tickets_checked(record, "doubled", 1000, 60)
    assert share(doubled, False) >= 0.7
    assert share(doubled, True) <= 0.05
    assert share(simulated.tickets_checked(record, "doubled", 10_000, 20), False) >= 0.95


@pytest.mark.parametrize(("question", "rounds"), [("threshold", 100), ("band", 40)])
def test_with_200_cases_a_fine_rule_seldom_fails_and_a_doubled_cost_seldom_stands(question, rounds):
    found = simulated.recorded_then_checked(simulated.QUESTIONS[question], (200, 200), rounds)
    assert share(found["same"], False) <= 0.05
    assert share(found["doubled"], True) <= 0.05


@pytest.mark.parametrize("design", [{"repeats": 5}, {"base_rate": 0.4}])
def test_a_rule_exactly_at_its_limit_seldom_fails_with_repeated_ids_or_a_base_rate(design):
    assert share(simulated.at_its_limit("max_flags_per_day", 500, 100, **design), False) <= 0.05


def test_one_row_is_too_few_to_tell_and_the_number_it_asks_for_is_enough(record):
    assert stands(record, GoldenSet([0.9], [True])) is None
    random = np.random.default_rng(0)
    verdict = checked(record, GoldenSet.of(tickets()[:40]))
    assert verdict.stands is None
    assert f"about {verdict.cases_needed:,} cases" in " ".join(verdict.reasons)
    again = [stands(record, draw(tickets(), verdict.cases_needed, random)) for _ in range(30)]
    assert again.count(True) >= 20


def test_a_clearly_cheaper_policy_fails_a_rule_whose_cost_has_not_risen():
    record = record_of(tickets(), TICKET_PRICES)
    better = GoldenSet.of((score + truth, truth) for score, truth, _ in tickets())
    verdict = checked(record, better)
    assert verdict.stands is False
    assert "is clearly cheaper" in " ".join(verdict.reasons)


def test_with_limits_and_no_prices_it_takes_enough_cases_to_stand():
    record = record_of(tickets(), {"min_recall": 0.9, "min_precision": 0.3})
    assert stands(record, tickets())
    assert stands(record, GoldenSet.of(tickets()[:100])) is None
    assert stands(record, GoldenSet.of((s - 0.1, truth) for s, truth, _ in tickets())) is False


def test_a_cost_that_is_not_a_sum_is_compared_at_the_records_size_with_whole_counts():
    def cost(flagged, missed):
        return 2 * flagged + sum(10 * (k + 1) for k in range(missed))

    analysis = cutline.analyze(tickets(), cost, threshold=0.37)
    record = loads(dumps(Decision(analysis, Words(), cost_code="...")))
    ten_times = GoldenSet.of((score, truth, 10) for score, truth, _ in tickets())
    assert checked(record, ten_times, CostFunction(cost)).stands


def test_copies_of_the_same_cases_under_their_ids_make_the_record_no_surer():
    def variance(copies):
        cases = GoldenSet(
            tickets().scores * copies, tickets().truths * copies, ids=list(range(1000)) * copies
        )
        return record_of(cases, TICKET_PRICES, 5).error.variance / copies**2

    assert variance(4) == pytest.approx(variance(1))
    assert variance(1) == pytest.approx((198 * 2**2 + 7 * 30**2 - 606**2 / 1000) * 1000 / 999)


def edits():
    yield lambda record: record.update(settings={})
    yield lambda record: record["settings"].update(band=True)
    yield lambda record: record["settings"].update(threshold=0.6)
    yield lambda record: record["rule"].update(python=record["rule"]["python"].replace(">=", ">"))
    yield lambda record: record["rule"].update(sql=record["rule"]["sql"].replace("0.4", "0.5"))


@pytest.fixture(scope="module")
def version_2():
    return dumps(
        finish(decide(cutline.analyze(tickets(), threshold=0.42, **TICKET_PRICES), Words()))
    )


@pytest.mark.parametrize("edit", list(edits()))
def test_an_edited_record_is_refused(version_2, edit):
    for text in (VERSION_1.read_bytes(), version_2):
        record = json.loads(text)
        edit(record)
        with pytest.raises(CutlineError, match=r"damaged|changed since"):
            loads(json.dumps(record))


def test_a_record_may_be_laid_out_again_and_given_a_new_date(version_2):
    record = json.loads(version_2, parse_int=float) | {"check_by": "2099-01-01"}
    assert stands(loads(json.dumps(record, sort_keys=True)), tickets())
