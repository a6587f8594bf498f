"""`cutline analyze --promise-…`, its record, and the check of that record."""

import csv
import json
from pathlib import Path
from random import Random

import pytest

from cutline_site.cli.main import main

BANKING = Path(__file__).parents[2] / "data" / "banking.csv"
COLUMNS = ["--score", "logistic_confidence", "--label", "intent", "--predicted", "logistic_answer"]
PROMISE = [*COLUMNS, "--promise-precision", "0.95"]
PRICES = ["--fp-cost", "2", "--review-cost", "1"]


@pytest.fixture
def run(capsys):
    def command(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as end:
            status = end.code
        printed = capsys.readouterr()
        return status or 0, printed.out + printed.err * bool(status)

    return command


def messages():
    with BANKING.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def written(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_a_promise_needs_no_prices_and_a_plain_count_agrees(run):
    found = json.loads(run("analyze", BANKING, *PROMISE, "--json")[1])["promise"]
    accepted = [
        row for row in messages() if float(row["logistic_confidence"]) >= found["threshold"]
    ]
    wrong = sum(row["intent"] != row["logistic_answer"] for row in accepted)
    assert (found["tp"] + found["fp"], found["fp"]) == (len(accepted), wrong)
    assert found["abstained"] == 3080 - len(accepted) < 1000
    assert (found["measure"], found["at_least"], found["confidence"]) == ("precision", 0.95, 0.95)
    text = run("analyze", BANKING, *PROMISE)[1]
    assert f"{found['threshold']}, at most 5% of accepted answers are wrong, with 95% conf" in text
    assert "cheapest" not in text.lower() and "cost" not in text.lower()


def test_groups_show_no_cost_where_there_are_no_prices(run):
    assert "cost" not in run("analyze", BANKING, *PROMISE, "--group", "length")[1].lower()
    assert run("analyze", BANKING, *PROMISE, *PRICES, "--group", "length")[1].count("Cost") == 2


def test_answers_get_their_own_ratios_in_json(run, tmp_path):
    record = tmp_path / "record.json"
    second = ["--versus", "bayes_confidence", "--versus-predicted", "bayes_answer"]
    options = [*PROMISE, *PRICES, *second, "--group", "length", "--record", record, "--json"]
    found = json.loads(run("analyze", BANKING, *options)[1])
    outcomes = [found["promise"], found["cheapest"], found["versus"]["cheapest"]]
    for each in (*outcomes, *found["groups"].values(), json.loads(record.read_bytes())["outcome"]):
        accepted = each["tp"] + each["fp"]
        assert each["share_accepted"] == accepted / (accepted + each["abstained"])
        assert each["error_rate"] == each["fp"] / accepted
        assert each["recall"] is each["false_positive_rate"] is each["caught"] is None


def test_a_records_page_is_not_taken_for_its_json(run, tmp_path):
    run("analyze", BANKING, *PROMISE, "--record", page := tmp_path / "record.html")
    assert "Give the record's .json file" in run("apply", page, BANKING)[1]


def test_a_promise_leaves_the_cheapest_as_it_was(run):
    both = json.loads(run("analyze", BANKING, *PROMISE, *PRICES, "--json")[1])
    assert both.pop("promise")["cost"] > both["cheapest"]["cost"]
    assert both == json.loads(run("analyze", BANKING, *COLUMNS, *PRICES, "--json")[1])


def test_the_record_of_a_promise_gives_its_review_queue(run, tmp_path):
    record, queue = tmp_path / "record.json", tmp_path / "queue.csv"
    found = json.loads(run("analyze", BANKING, *PROMISE, "--record", record, "--json")[1])
    assert run("apply", record, BANKING, "--only", "review", "--out", queue)[0] == 0
    assert len(queue.read_text(encoding="utf-8").splitlines()) == 1 + found["promise"]["abstained"]


def test_a_recall_can_be_promised(run):
    status, text = run("analyze", BANKING, *COLUMNS, "--promise-recall", "0.9")
    assert status == 0 and "recall is at least 90%, with 95% confidence" in text


@pytest.mark.parametrize("prices", [[], PRICES, PRICES[:2]])
def test_the_record_holds_the_promise_and_a_check_tests_it(run, tmp_path, prices):
    record, page = tmp_path / "record.json", tmp_path / "record.html"
    asked = [*PROMISE, *prices, "--record", record, "--record", page, "--json"]
    promised = json.loads(run("analyze", BANKING, *asked)[1])["promise"]
    stored = json.loads(record.read_text(encoding="utf-8"))
    assert stored["settings"]["threshold"] == promised["threshold"]
    assert stored["settings"]["promise_precision"] == 0.95
    assert "at most 5% of accepted answers are wrong" in stored["promise"]
    assert stored["promise"] in page.read_text(encoding="utf-8")

    rows = Random(0).choices(messages(), k=2000)
    status, text = run("check", record, written(tmp_path / "same.csv", rows))
    assert status == 0 and "The record promises that at most 5%" in text
    worse = [row | {"intent": "other"} if k % 15 == 0 else row for k, row in enumerate(rows)]
    assert run("check", record, written(tmp_path / "worse.csv", worse))[0] == 1
    assert run("check", record, written(tmp_path / "few.csv", rows[:15]))[0] == 2


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        (["--promise-precision", "95"], "Write 80% as 0.8"),
        (["--promise-precision", "0.9999"], "Too few cases to tell. That takes about"),
        (["--promise-precision", "0.95", "--base-rate", "0.5"], "own base rate"),
        (["--promise-precision", "0.95", "--promise-recall", "0.9"], "not allowed with"),
        (
            [*PROMISE, "--versus", "bayes_confidence", "--versus-predicted", "bayes_answer"],
            "by cost",
        ),
        (["--promise-precision", "0.99", "--reverse"], "would not help"),
    ],
)
def test_a_promise_that_cannot_be_made_says_why(run, more, reason):
    status, text = run("analyze", BANKING, *COLUMNS, *more)
    assert status and reason in text
