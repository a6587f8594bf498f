"""The decision record: its rule, its privacy, its files, and the check against newer data."""

import csv
import io
import json
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import cutline
from cutline import CutlineError, GoldenSet
from cutline.jobs import finish
from cutline.model.source import Source
from cutline.record.decision import Decision, decide
from cutline.record.export import KINDS, export
from cutline.record.privacy import fingerprint
from cutline.record.stored import loads
from cutline.record.verdict import check
from cutline.text.words import Words
from cutline_site.paths import DATA

VERSION_1 = Path(__file__).with_name("record-v1.json")
PRICES = {"flag_cost": 2, "fn_cost": 30}
HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", 'a"; DROP TABLE t; --', "']+exit()+['", "$\\x$"]


@pytest.fixture(scope="module")
def tickets():
    return cutline.read(DATA / "tickets.csv", score="score", label="urgent", positive="1")


@pytest.fixture(scope="module")
def decision(tickets):
    return decided(tickets, threshold=0.42, per_week=1200, **PRICES)


def decided(cases, **given):
    return finish(decide(cutline.analyze(cases, **given), Words.of(cases)))


def quickly(cases, **given):
    """A decision without its bootstrap."""
    return Decision(cutline.analyze(cases, **given), Words.of(cases))


def exported(decision, kind):
    return finish(export(decision, kind))


def checked(decision, cases):
    return finish(check(loads(exported(decision, "json")), cases, Words.of(cases)))


def shifted(cases, by):
    return GoldenSet([round(s + by, 2) for s in cases.scores], cases.truths, source=cases.source)


def test_the_json_holds_the_known_answers_for_the_tickets(decision):
    stored = json.loads(exported(decision, "json"))
    assert [stored["outcome"][name] for name in ("tp", "fp", "fn", "cost")] == [73, 125, 7, 606]
    assert stored["good_range"] == [0.37, 0.5]
    assert stored["stability"]["honest_cost"] == pytest.approx(685, rel=0.03)


def test_the_page_gives_the_rule_the_working_the_honest_cost_and_the_reason(decision):
    page = exported(replace(decision, reason="Agreed with the team."), "html").decode()
    for text in ("Flag at 0.42 and above", "2 × 198 + 30 × 7 = 606", "Expect a cost of about"):
        assert text in page
    assert "Agreed with the team." in page and decision.fingerprint in page


def test_a_rule_that_is_not_the_cheapest_says_so(tickets):
    page = exported(decided(tickets, threshold=0.5, **PRICES), "html").decode()
    assert "68 (11%) more" in page and "which this rule is not" in page


def test_a_base_rate_leaves_the_observed_counts_as_they_were(tickets):
    decision = decided(tickets, threshold=0.42, base_rate=0.02, **PRICES)
    stored, page = json.loads(exported(decision, "json")), exported(decision, "html").decode()
    assert stored["observed"] == {"tp": 73, "fp": 125, "fn": 7, "tn": 795, "abstained": 0}
    assert stored["reweighted_by"] == ["base_rate"] and stored["outcome"]["tp"] == 18.25
    assert "Caught (TP)</th><td>73</td><td>18.25</td>" in page
    assert "expected, not observed" in page and "to a base rate of 2%" in page


@pytest.mark.parametrize("reverse", [False, True])
def test_sampling_weights_add_nothing_to_what_was_observed(reverse):
    scores = [0.1, 0.9, 0.9, 0.9] if reverse else [0.9, 0.1, 0.1, 0.1]
    weights = {"weights": [2, 1, 3, 5], "sample_weights": [1, 10, 10, 0]}
    cases = GoldenSet(scores, [1, 1, 0, 0], reverse=reverse, **weights)
    decision = decided(cases, threshold=0.5, **PRICES)
    stored, page = json.loads(exported(decision, "json")), exported(decision, "html").decode()
    assert stored["observed"] == {"tp": 2, "fp": 0, "fn": 1, "tn": 3, "abstained": 0}
    assert (stored["outcome"]["fn"], stored["intervals"]) == (10, {})
    assert "gave 6 cases, with 3 positive" in page and "stand for 42 cases" in page
    assert "too few labelled rows for an interval" in page


def test_a_perfect_precision_comes_with_its_interval():
    cases = GoldenSet([0.9, 0.2, 0.2], [1, 1, 0], weights=[59, 41, 900])
    decision = decided(cases, threshold=0.9, min_precision=0.99, **PRICES)
    stored, page = json.loads(exported(decision, "json")), exported(decision, "html").decode()
    assert stored["intervals"]["precision"] == pytest.approx([59 / (59 + 1.96**2), 1], abs=1e-5)
    assert "Precision100.0%93.9% to 100.0%" in Parsed(page).text
    assert stored["reweighted_by"] == [] and "not observed" not in page


def test_a_set_too_small_to_resample_still_has_every_file():
    decision = decided(GoldenSet([0.9, 0.2], [1, 0]), threshold=0.5, **PRICES)
    files = {kind: exported(decision, kind) for kind in KINDS}
    assert b"too few positives" in files["html"]
    assert files["png"].startswith(b"\x89PNG") and files["pdf"].startswith(b"%PDF")


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_names_stay_text_in_every_file(tickets, text):
    cases = GoldenSet(tickets.scores, tickets.truths, source=Source(text, text, text, text, text))
    decision = replace(quickly(cases, threshold=0.4, **PRICES), reason=text, cost_code=text)
    page = Parsed(exported(decision, "html").decode())
    assert text in page.text
    assert not page.tags & {"img", "script"} and not page.attributes & {"src", "onerror"}
    assert loads(exported(decision, "json")).source.score == text
    assert text not in exported(decision, "csv").decode()
    assert f"Threshold on {text}" in ElementTree.fromstring(exported(decision, "svg")).itertext()


@pytest.mark.parametrize("size", [9, 25, 400, 20_000])
@pytest.mark.parametrize("band", [0, 0.013])
def test_the_curve_has_at_most_100_steps_of_at_least_10_cases(size, band):
    random = Random(size)
    scores = [random.random() for _ in range(size)]
    cases = GoldenSet(scores, [random.random() < score for score in scores])
    decision = quickly(cases, threshold=0.503, band=band, **PRICES)
    cuts = [step["threshold"] for step in json.loads(exported(decision, "json"))["curve"]]
    ranks = [sum(score < cut for score in scores) for cut in cuts]
    assert min(size // 25, 80) <= len(cuts) <= 101
    assert all(after - before >= 10 for before, after in pairwise(ranks))
    rule_ranks = [
        sum(s < cut for s in scores)
        for cut in decision.analysis.problem.cuts(decision.analysis.settings.policy)
    ]
    assert not any(0 < abs(a - b) < 10 for a in ranks for b in [0, size, *rule_ranks])


def test_a_record_holds_no_score_id_or_group():
    random = Random(1)
    scores = [random.random() for _ in range(300)]
    names = [f"secret-{row}" for row in range(300)]
    cases = GoldenSet(scores, [random.random() < s for s in scores], ids=names, groups=names)
    decision = decided(cases, threshold=0.5, **PRICES)
    text = (exported(decision, "json") + exported(decision, "html")).decode()
    assert "secret" not in text and not any(repr(score)[:9] in text for score in scores)


def test_the_sweep_is_exact_and_says_what_that_gives_away(decision, tickets):
    rows = list(csv.DictReader(io.StringIO(exported(decision, "csv").decode())))
    costs = {row["threshold"]: row["cost"] for row in rows}
    assert len(rows) == len(set(tickets.scores)) + 1
    assert (costs["0.42"], costs["0.5"], costs[""]) == ("606", "674", "2400")
    assert "gives away the label" in rows[0]["note"]


@pytest.mark.parametrize("weights", [None, [2, 1, 3]])
def test_the_fingerprint_ignores_row_order_and_notices_one_label(weights):
    first = finish(fingerprint(GoldenSet([0.5, 0.5, 0.2], [1, 1, 0], weights=weights)))
    assert first == finish(
        fingerprint(GoldenSet([0.2, 0.5, 0.5], [0, 1, 1], weights=weights and weights[::-1]))
    )
    assert first != finish(fingerprint(GoldenSet([0.5, 0.5, 0.2], [1, 0, 0], weights=weights)))


def test_a_decision_stands_on_data_that_has_barely_moved(decision, tickets):
    verdict = checked(decision, shifted(tickets, -0.03))
    assert verdict.stands and ("Cheapest", "0.42", "0.39") in [each.row for each in verdict.moved]


def test_a_decision_falls_when_the_scores_drift(decision, tickets):
    verdict = checked(decision, shifted(tickets, 0.2))
    assert not verdict.stands and "0.62 is clearly cheaper" in " ".join(verdict.reasons)


def test_a_decision_falls_when_it_breaks_a_limit_even_if_it_is_cheap(tickets):
    decision = quickly(tickets, threshold=0.44, per_week=1200, max_flags_per_day=30, **PRICES)
    verdict = checked(decision, shifted(tickets, 0.03))
    assert verdict.stands is False and "at most 30 flags a day" in verdict.reasons[1]


def test_a_rule_at_its_limit_stands_on_nearly_every_resample_of_the_same_data(tickets):
    decision = quickly(tickets, threshold=0.44, per_week=1200, max_flags_per_day=30, **PRICES)
    random = Random(0)
    draws = (GoldenSet.of(random.choices(tickets, k=1000)) for _ in range(200))
    said = [" ".join(checked(decision, cases).reasons) for cases in draws]
    assert sum("does not give" in reasons for reasons in said) <= 16
    assert sum("too narrowly to be sure" in reasons for reasons in said) > 60


def test_a_rule_chosen_outside_the_good_range_stands_until_it_slips_further(tickets):
    decision = quickly(tickets, threshold=0.6, **PRICES)
    assert checked(decision, tickets).stands
    assert checked(decision, shifted(tickets, -0.2)).stands is False


def test_a_version_1_record_always_opens(tickets):
    stored = loads(VERSION_1.read_bytes())
    assert stored.fingerprint == finish(fingerprint(tickets)) and stored.settings.threshold == 0.42
    assert finish(check(stored, tickets, Words())).stands


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not complete JSON"),
        ("[]", "not a decision record"),
        (b"\xff", "not complete JSON"),
        ('{"format": "cutline-record", "version": 3}', "newer Cutline"),
    ],
)
def test_what_is_not_a_record_is_refused_in_plain_words(content, message):
    with pytest.raises(CutlineError, match=message):
        loads(content)


@pytest.mark.parametrize("junk", [None, "x", [], {}, -1, 0, 1e300, 10**400, float("nan")])
def test_junk_in_any_field_is_refused_or_harmless(tickets, junk):
    whole, refused = json.loads(VERSION_1.read_bytes()), 0
    tables = [whole, whole["data"]["columns"], *(v for v in whole.values() if isinstance(v, dict))]
    for table in tables:
        for key, good in list(table.items()):
            table[key] = junk
            try:
                finish(check(loads(json.dumps(whole)), tickets, Words()))
            except CutlineError:
                refused += 1
            table[key] = good
    assert refused > 5
