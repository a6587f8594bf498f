"""Data frames, and what `analyze` returns: its curve, plot, notebook view and record."""

import io
import json
import subprocess
import sys
import warnings
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from test_record_commands import cutline as command

import cutline
from cutline import CutlineError
from cutline_site.paths import DATA

TICKETS = DATA / "tickets.csv"
SCORES, TRUTHS = [0.42, 0.41, None, 0.9, 0.1], [True, False, True, None, False]


def reading(source, **options):
    """All that a user can see of a reading, or of its refusal."""
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        try:
            cases = cutline.read(source, **options)
        except CutlineError as error:
            return str(error), error.field
    said = [str(warning.message) for warning in heard]
    return list(cases), cases.groups, cases.ids, replace(cases.source, name=""), said


@pytest.mark.parametrize("load", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("tickets", {}),
        ("tickets", {"positive": 0, "text": "text"}),
        ("tickets", {"score": "nothing"}),
        ("screening", {}),
        ("screening", {"positive": "malignant"}),
        ("banking", {}),
        (
            "banking",
            {"score": "logistic_confidence", "label": "intent", "predicted": "logistic_answer"}
            | {"group": "length", "where": {"length": ["short", "long"]}},
        ),
    ],
)
def test_a_frame_reads_as_its_file_does(load, name, options):
    path = DATA / f"{name}.csv"
    assert reading(load(path), **options) == reading(path, **options)


@pytest.mark.parametrize(
    "frame",
    [
        {"score": SCORES, "label": TRUTHS},
        {"score": np.array(SCORES, "float32"), "label": np.array(TRUTHS, float)},
        pd.DataFrame({"score": SCORES, "label": TRUTHS}, index=list("abcde")),
        pd.DataFrame({"score": SCORES, "label": TRUTHS}).convert_dtypes(),
        pd.DataFrame({"score": SCORES, "label": TRUTHS}).astype(
            {"score": "float32", "label": float}
        ),
        pd.DataFrame({"score": SCORES, "label": TRUTHS}).astype(
            {"score": "Float32", "label": "Int8"}
        ),
        pd.DataFrame({"score": np.array(SCORES, "float32"), "label": TRUTHS}).astype("category"),
        pd.DataFrame({"score": [s and Decimal(str(s)) for s in SCORES], "label": TRUTHS}),
        pl.DataFrame({"score": SCORES, "label": TRUTHS}),
        pl.DataFrame({"score": SCORES, "label": TRUTHS}).cast(
            {"score": pl.Float32, "label": pl.Int8}
        ),
        pl.DataFrame({"score": SCORES, "label": TRUTHS}).cast(pl.String).cast(pl.Categorical),
    ],
)
def test_every_type_of_column_and_of_blank(frame):
    with pytest.raises(CutlineError, match=r"Row 2 has no score\. Row 3 has no label\."):
        cutline.read(frame)
    cases = cutline.read(frame, skip_bad_rows=True)
    assert [case[:2] for case in cases] == [(0.42, True), (0.41, False), (0.1, False)]
    with pytest.warns(UserWarning, match="Row 2 has no score"):
        actions = cutline.apply(cutline.analyze(cases, fp_cost=1, fn_cost=1), frame)
    assert actions == ["flag", "pass", "no score", "flag", "pass"]


def test_a_frames_names_need_not_be_text():
    frame = pd.DataFrame([[0.9, 1, 7], [0.2, 0, 7], [0.3, 0, 8]])
    assert len(cutline.read(frame, score=0, label=1, where={2: 7})) == 2
    frame.columns = pd.MultiIndex.from_tuples([("model", "p"), ("y", ""), ("y", "")])
    assert cutline.read(frame, score=("model", "p"), label="y (2)").source.score == "model.p"


@pytest.mark.parametrize(
    "data", [pd.DataFrame(), pd.Series([0.5]), [0.5], pl.LazyFrame(), {"a": [1], "b": []}, {"a": 1}]
)
def test_what_is_no_table_is_refused(data):
    with pytest.raises(CutlineError):
        cutline.read(data)


def test_float32_scores_keep_their_counts_by_every_way_in():
    scores, truths = np.array([0.41, 0.41, 0.42, 0.9], "float32"), [0, 0, 1, 1]
    answer = cutline.analyze(zip(scores, truths, strict=True), fp_cost=1, fn_cost=1)
    assert answer.cheapest.threshold == 0.42
    for given in (scores, list(scores), pd.Series(scores), pl.Series(scores), iter(scores)):
        assert cutline.apply(answer, given) == ["pass", "pass", "flag", "flag"]
    with pytest.raises(CutlineError, match="one score for each row"):
        cutline.apply(answer, np.ones((3, 2)))


@pytest.mark.parametrize("kind", ["float32", "float16"])
def test_a_narrow_float_is_read_as_the_decimal_that_it_shows(kind):
    chance = np.random.default_rng(0)
    spread = chance.normal(size=30_000) * 10.0 ** chance.integers(-9, 4, 30_000)
    scores = np.concatenate([spread, spread.round(3), 2.0 ** np.arange(-24, 15)]).astype(kind)
    columns = {"score": scores, "label": scores > chance.normal(size=len(scores))}
    assert cutline.read(columns).scores == [float(str(score)) for score in scores]


@pytest.fixture(scope="module")
def answer():
    return cutline.analyze(cutline.read(pd.read_csv(TICKETS)), flag_cost=2, fn_cost=30)


def test_the_curve_is_rows_for_a_frame(answer):
    curve = pd.DataFrame(answer.curve()).set_index("threshold")
    assert (len(curve), curve.cost.idxmin(), curve.cost[0.5]) == (101, 0.42, 674)
    assert (curve.cost == 2 * (curve.tp + curve.fp) + 30 * curve.fn).all()
    assert [row["cost"] for row in answer.curve([0.42, None])] == [606, 2400]


def test_the_plot_stacks_the_parts_over_the_thresholds(answer):
    axes = answer.plot(Figure().subplots())
    flags, misses = axes.collections
    assert (flags.get_label(), misses.get_label()) == ("2 × flagged", "30 × missed")
    assert [0.42, 2 * 198] in flags.get_paths()[0].vertices.tolist()
    assert [0.42, 606] in misses.get_paths()[0].vertices.tolist()


@pytest.fixture
def promised():
    columns = {"score": "logistic_confidence", "label": "intent", "predicted": "logistic_answer"}
    return cutline.analyze(cutline.read(DATA / "banking.csv", **columns), promise_precision=0.95)


def test_with_no_prices_the_ratios_are_drawn_and_no_cost(promised):
    axes = promised.plot(Figure().subplots())
    accepted, errors, bound = axes.lines
    at = list(errors.get_xdata()).index(promised.promised.threshold)
    counts = promised.promised.counts
    assert accepted.get_ydata()[at] == counts.flagged / 3080
    assert errors.get_ydata()[at] == counts.fp / counts.flagged
    assert bound.get_label() == "At most 5% of accepted answers are wrong"
    assert bound.get_ydata()[0] == pytest.approx(0.05)
    assert "cost" not in promised._repr_html_().partition("</style>")[2].lower()


def test_a_saved_promise_is_in_the_record_whose_figures_can_be_saved_again(promised, tmp_path):
    paths = [tmp_path / f"record.{kind}" for kind in ("json", "html", "svg", "png", "pdf")]
    promised.save(*paths)
    promised.save(*paths)
    record = json.loads(paths[0].read_bytes())
    assert record["settings"]["threshold"] == promised.promised.threshold
    assert record["settings"]["promise_precision"] == 0.95 and "at most 5%" in record["promise"]
    assert not any(">Cost<" in path.read_text("utf-8") for path in paths[1:3])


def test_wrong_answers_have_the_colour_of_misses_as_in_the_page(answer, promised):
    priced = cutline.analyze(promised.cases, fp_cost=10, review_cost=1)
    wrong, _ = priced.plot(Figure().subplots()).collections
    _, misses = answer.plot(Figure().subplots()).collections
    assert wrong.get_label() == "10 × wrong"
    assert wrong.get_facecolor().tolist() == misses.get_facecolor().tolist()


def test_a_comparison_prints_its_verdict():
    truths = [True, False] * 50
    sharp, blind = [(float(truth), truth) for truth in truths], [(0.5, t) for t in truths]
    assert repr(cutline.compare(blind, sharp, fp_cost=1, fn_cost=5)).startswith("“b” is cheaper")


def test_a_notebook_shows_a_chart_and_keeps_text_as_text():
    hostile = "<img src=x onerror=alert(1)>"
    columns = {hostile: [0.9, 0.2], "label": [hostile, "no"], "team": [hostile, "b"]}
    cases = cutline.read(columns, score=hostile, label="label", positive=hostile, group="team")
    html = cutline.analyze(cases, fp_cost=1, fn_cost=1)._repr_html_()
    assert ("<svg" in html, "<img" in html, "&lt;img" in html) == (True, False, True)


def test_no_library_is_imported_until_a_plot_is_drawn():
    code = "import sys, cutline; c = cutline.read({'score': [.9, .1], 'label': [1, 0]})"
    code += "; cutline.analyze(c, fp_cost=1, fn_cost=1)._repr_html_()"
    code += "; assert not {'pandas', 'polars', 'numpy', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_saved_record_is_the_commands_and_can_be_checked_and_applied(answer, tmp_path, capsys):
    ours, theirs = tmp_path / "ours.json", tmp_path / "theirs.json"
    answer.save(ours, tmp_path / "ours.html", reason="Agreed", check_by="2031-03-04")
    command("analyze", TICKETS, "--flag-cost", 2, "--fn-cost", 30, "--record", theirs)
    saved, written = (json.loads(path.read_bytes()) for path in (ours, theirs))
    assert all(saved[key] == written[key] for key in ("rule", "outcome", "curve", "stability"))
    assert (saved["reason"], saved["check_by"]) == ("Agreed", "2031-03-04")
    assert command("check", ours, TICKETS) == 0
    capsys.readouterr()
    assert command("apply", ours, TICKETS) == 0
    actions = pd.read_csv(io.StringIO(capsys.readouterr().out)).action.tolist()
    assert actions == cutline.apply(ours, pl.read_csv(TICKETS)) == cutline.apply(answer, TICKETS)
    assert Counter(actions) == {"flag": 198, "pass": 802}
    (tmp_path / "notes.json").write_text("{}")
    with pytest.raises(CutlineError, match="already exists"):
        answer.save(tmp_path / "notes.json")


def test_a_cost_function_is_saved_only_if_it_stands_alone(answer, tmp_path):
    def steep(flagged, missed):
        return 2 * flagged + 60 * missed

    def leaning(flagged, missed):
        return flagged + len(answer.cases) * missed

    cutline.analyze(answer.cases, steep).save(tmp_path / "a.json")
    assert command("check", tmp_path / "a.json", TICKETS, "--run-code") == 0
    for cost in (leaning, lambda flagged, missed: flagged + missed):
        with pytest.raises(CutlineError, match="stand alone"):
            cutline.analyze(answer.cases, cost).save(tmp_path / "b.json")
