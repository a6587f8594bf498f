"""Where answers are accepted or reviewed, every interface says so, and none speaks of flags."""

import csv
import re
import sqlite3
from dataclasses import replace
from html import unescape
from io import StringIO
from pathlib import Path
from random import Random

import pytest

import cutline
from cutline import CutlineError, GoldenSet, Policy, Settings
from cutline.browser.calls import explorer, record
from cutline.browser.held import held
from cutline.browser.views.panels import PANELS
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.model.problem import Problem
from cutline.record import decision as deciding
from cutline.record.decision import decide
from cutline.record.export import export
from cutline.record.stored import dumps, loads
from cutline.record.verdict import check
from cutline.search.analysis import study
from cutline.text import at_line, report
from cutline.text.words import Words
from cutline.uncertainty.design import design_of
from cutline.uncertainty.ratios import ratio_intervals

BANKING = Path(__file__).parents[2] / "data" / "banking.csv"
COLUMNS = {"score": "logistic_confidence", "predicted": "logistic_answer", "label": "intent"}
ANSWERS = cutline.read(BANKING, **COLUMNS, group="length", text="message")
PRICES = {"accept_or_review": True, "fp_cost": 10, "review_cost": 1}
FORBIDDEN = re.compile(
    r"\b(?:flag(?:s|ged|ging)?|miss(?:es|ed)?|false.(?:alarm|positive)s?|pass(?:es|ed)?|caught"
    r"|cleared|bands?|recall|precision)\b",
    re.IGNORECASE,
)
NOT_SHOWN = {"name", "term", "counts", "without_answers", "without_costs"}  # Keys for the scripts.
QUESTIONS = [
    {"threshold": 0.5, "promise_precision": 0.6},
    {"threshold": 0.7},
    {"threshold": None},
    {"threshold": 0, "fp_cost": 0.5},
    {"threshold": 0.5, "fp_cost": 1e6, "review_cost": 0},
    {"threshold": 0.5, "fp_cost": 1},
    {"threshold": 0.5, "base_rate": 0.5, "per_week": 700, "reviewer_accuracy": 0.9},
    {"threshold": 0.5, "flag_cost": 2, "fn_cost": 3, "reviewer_accuracy": 0.9},
    {"threshold": 0.1, "min_precision": 0.9, "fp_cost": 0, "review_cost": 0},
    {
        "threshold": 0.5,
        "min_precision": 0.999,
        "per_week": 700,
        "max_reviews_per_day": 5,
        "max_flags_per_day": 99,
    },
]


def said(part):
    """Every text in a view."""
    if isinstance(part, dict):
        part = [value for key, value in part.items() if key not in NOT_SHOWN]
    if isinstance(part, list | tuple):
        return "\n".join(map(said, part))
    return part if isinstance(part, str) else ""


def request_for(cases, cost=None, **settings):
    held.update(answers=cases, cost=cost and CostFunction(cost))
    words = explorer.describe("answers")["words"]
    return {"data": "answers", "words": words, "settings": settings, "cost": cost and "cost"}


def view(cases, **settings):
    request = request_for(cases, **PRICES | settings)
    return finish(explorer.fixed(PANELS, **request)) | finish(explorer.moving(PANELS, **request))


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(deciding, "RESAMPLES", 40)
    monkeypatch.setattr(deciding, "OWN_COST_RESAMPLES", 40)


@pytest.fixture(scope="module", params=[False, True], ids=["high is sure", "low is sure"])
def synthetic(request, tmp_path_factory):
    random, path = Random(1), tmp_path_factory.mktemp("answers") / "answers.csv"
    rows = ["sure,answer,truth,kind,says"]
    for k in range(120):
        sure = random.randrange(1, 20) / 20
        answer = "a" if random.random() < 0.4 + 0.6 * sure else "b"
        rows.append(f"{1 - sure if request.param else sure:.2f},{answer},a,{'xy'[k % 2]},text {k}")
    path.write_text("\n".join(rows))
    roles = {"score": "sure", "predicted": "answer", "label": "truth", "group": "kind"}
    return cutline.read(path, **roles, text="says", reverse=request.param)


def test_the_walk_finds_the_words_where_cases_are_flagged(synthetic):
    shown = said(view(synthetic, accept_or_review=False, fn_cost=3, threshold=0.5))
    assert {"flagged", "missed", "recall", "band"} <= set(FORBIDDEN.findall(shown))


@pytest.mark.parametrize("question", QUESTIONS, ids=str)
def test_no_view_report_or_record_speaks_of_flags(synthetic, question):
    settings = PRICES | question
    request = request_for(synthetic, **settings)
    analysis = finish(study(synthetic, Settings(**settings)))
    decision = finish(decide(analysis, Words.of(synthetic)))
    stored = dumps(decision).encode()
    page = re.sub(
        r"<style>.*</style>|DOUBLE PRECISION",
        "",
        finish(export(decision, "html")).decode(),
        flags=re.S,
    )
    shown = [
        view(synthetic, **question),
        finish(explorer.resamples(3, **request)),
        finish(record.preview(request)),
        record.read(stored)["summary"],
        finish(record.compare(stored, "answers", request["words"], None)),
        report.text(analysis),
        report.current(analysis),
        at_line.as_text(analysis, analysis.chosen, Words.of(synthetic)),
        unescape(page),
        finish(export(decision, "csv")).decode(),
    ]
    assert not FORBIDDEN.findall(said(shown))


def test_nor_does_a_learners_function_a_figure_or_a_refusal(synthetic):
    request = request_for(
        synthetic, lambda abstained, review_cost: review_cost * abstained, **PRICES, threshold=0.5
    )
    shown = finish(explorer.fixed(PANELS, **request))
    assert shown["unused_notes"] == [
        "cost does not take fp_cost, so the cost of a wrong answer is unused."
    ]
    analysis = cutline.analyze(synthetic, **PRICES, threshold=0.5)
    figure = finish(export(finish(decide(analysis, Words.of(synthetic))), "svg")).decode()
    assert "Error rate" in figure
    with pytest.raises(CutlineError, match="of accepted answers right") as refusal:
        cutline.analyze(synthetic, **PRICES | QUESTIONS[-1])
    assert not FORBIDDEN.findall(said([shown, figure, str(refusal.value)]))


def test_the_view_agrees_with_a_count_of_the_file():
    with BANKING.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    accepted = [row for row in rows if float(row["logistic_confidence"]) >= 0.405987]
    wrong = [row for row in accepted if row["logistic_answer"] != row["intent"]]
    assert (len(accepted), len(wrong)) == (1917, 55)
    shown = view(ANSWERS, threshold=0.405987)
    assert shown["status"] == (
        "A threshold of 0.405987 accepts 1,917 answers, 55 of them wrong, and sends 1,163 to"
        " review, at a cost of 1,713."
    )
    assert said(shown["arithmetic"]).replace("\n", "") == "10 × 55 + 1 × 1,163 = 1,713"
    assert shown["regions"] == [
        ["839 reviewed", "", "1,862 accepted"],
        ["324 reviewed", "", "55 accepted"],
    ]
    assert shown["risk_now"] == {"x": 0.6224, "y": 0.028691, "label": "62.2% accepted, 2.9% wrong"}
    assert (shown["risk"]["x"][-1], shown["risk"]["y"][-1]) == (1, 0.12305)
    assert ["short", "629", "31", "300"] in shown["group_counts"]["rows"]
    assert ["long", "43.2%", "1.4%"] in shown["group_shares"]["rows"]
    assert shown["calibration"]["label"] == "Accepting pays above 90.0%"
    surest = sorted(wrong, key=lambda row: -float(row["logistic_confidence"]))[:2]
    assert [case["text"] for case in shown["worst_misses"]] == [row["message"] for row in surest]
    wrong_part, reviews = shown["curve"]["parts"]
    assert (wrong_part["label"], reviews["label"]) == ("10 × wrong", "1 × reviewed")
    assert reviews["top"] == shown["curve"]["y"]


@pytest.mark.parametrize("threshold", [0.5, None])
def test_the_rules_code_gives_accept_or_review(synthetic, threshold):
    analysis = cutline.analyze(synthetic, **PRICES, threshold=threshold)
    code = finish(decide(analysis, Words.of(synthetic))).code
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE t (sure)")
    database.executemany("INSERT INTO t VALUES (?)", [(score,) for score in synthetic.scores])
    actions = [eval(code.python, {"row": {"sure": score}}) for score in synthetic.scores]
    assert actions == [action for (action,) in database.execute(f"SELECT {code.sql} FROM t")]
    database.close()
    counts = analysis.current.counts
    assert (actions.count("accept"), actions.count("review")) == (counts.flagged, counts.abstained)


def test_the_sweep_counts_answers():
    analysis = cutline.analyze(ANSWERS, **PRICES)
    sweep = finish(export(deciding.Decision(analysis, Words()), "csv")).decode()
    best = min(csv.DictReader(StringIO(sweep)), key=lambda row: float(row["cost"]))
    assert [best[name] for name in ("accepted", "wrong", "reviewed")] == ["1917", "55", "1163"]


def sample(random, size, spoilt=0):
    """Answers drawn from the banking set. A share of the right ones is `spoilt`."""
    rows = random.choices(range(len(ANSWERS)), k=size)
    truths = [ANSWERS.truths[row] and random.random() >= spoilt for row in rows]
    return GoldenSet([ANSWERS.scores[row] for row in rows], truths)


def test_the_intervals_cover_the_true_shares():
    random, settings, policy = Random(2), Settings(**PRICES), Policy(0.4)
    truth = Problem(ANSWERS, settings).outcome(policy).counts
    covered = {"share_accepted": 0, "error_rate": 0}
    for _ in range(400):
        cases = sample(random, 300)
        ends = ratio_intervals(finish(design_of(cases)), Problem(cases, settings), policy).ends
        for name, (low, high) in ends.items():
            covered[name] += low <= getattr(truth, name) <= high
    assert min(covered.values()) >= 0.93 * 400


def verdicts(runs, size, spoilt=0, **limits):
    random, found = Random(3), []
    for _ in range(runs):
        old = sample(random, size)
        best = cutline.analyze(old, **PRICES, **limits)
        chosen = finish(study(old, replace(best.settings, threshold=best.cheapest.threshold)))
        stored = loads(dumps(finish(decide(chosen, Words()))))
        found.append(finish(check(stored, sample(random, size, spoilt), Words())).stands)
    return found


def test_a_check_seldom_fails_an_unchanged_agent_and_never_clears_a_doubled_cost():
    unchanged = verdicts(20, 500)
    assert unchanged.count(False) <= 1
    assert unchanged.count(True) >= 16
    assert True not in verdicts(10, 500, spoilt=0.11)
