"""The one reader, on files as people really save them."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from cutline import CutlineError
from cutline.files import limits
from cutline.files.instructions import Instructions
from cutline.files.reader import from_bytes
from cutline.files.reading import open_file
from cutline.jobs import finish

EDGES = json.loads(Path(__file__).with_name("edge-cases.json").read_text("utf-8"))["cases"]
SEEDED = settings(
    derandomize=True,
    deadline=None,
    max_examples=300,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
CLEAN = [(0.85, True), (0.2, False), (0.615, True), (0.4, False)]


def read(content, name="cases.csv", **choice):
    content = content.encode() if isinstance(content, str) else content
    return finish(from_bytes(content, name, **choice))


def pairs(cases):
    return [(case.score, case.truth) for case in cases]


@pytest.mark.parametrize("edge", [e for e in EDGES if "csv" in e], ids=lambda e: e["name"])
def test_edge_case(edge):
    if "error_names_lines" in edge:
        first, second = edge["error_names_lines"]
        with pytest.raises(CutlineError, match=f"Line {first} has .*NaN.*Line {second} has .*inf"):
            read(edge["csv"])
        return
    assert pairs(read(edge["csv"], positive=edge.get("positive"))) == [
        tuple(c) for c in edge["cases"]
    ]
    if "positive" in edge:
        with pytest.raises(CutlineError, match=r"Which value .* is the positive"):
            read(edge["csv"])


@SEEDED
@given(
    rows=st.lists(st.tuples(st.integers(0, 1000), st.booleans()), min_size=2, max_size=20),
    delimiter=st.sampled_from(",;\t|"),
    style=st.sampled_from(["point", "comma", "percent"]),
    words=st.sampled_from(
        [("1", "0"), ("1.0", "0.0"), ("1", "-1"), ("TRUE", "false"), ("Yes", "no"), ("fraud", "ok")]
    ),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["Résultats de mars"], []]]),
    note=st.sampled_from(["", "café", 'said "no", twice', "two\nlines", "x" * 200_000]),
    untidy=st.booleans(),
)
def test_any_way_of_saving_a_table_gives_the_same_cases(
    rows, delimiter, style, words, encoding, newline, title, note, untidy
):
    rows = [(255, True), (125, False), *rows]
    spell = {
        "point": lambda k: str(k / 1000),
        "comma": lambda k: str(k / 1000).replace(".", ","),
        "percent": lambda k: f"{k / 10}%",
    }[style]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([*title, ["", " Score " if untidy else "score", "label", "note"]])
    for place, (thousandths, truth) in enumerate(rows):
        label = words[not truth]
        messy = f" {label.swapcase()} " if untidy and place % 2 else label
        writer.writerows(
            [[place, spell(thousandths), messy, note if place == 1 else ""], *[[]] * untidy]
        )
    content = text.getvalue().replace("\n", newline).encode(encoding)
    cases = read(content, score="score", label="label", positive=words[0])
    assert pairs(cases) == [(thousandths / 1000, truth) for thousandths, truth in rows]


@SEEDED
@given(st.one_of(st.binary(max_size=60), st.text('score,label\n"01.;{}[]: \t', max_size=60)))
def test_any_bytes_give_a_golden_set_or_a_plain_error(content):
    for text in (
        content,
        b"score,label\n" + (content.encode() if isinstance(content, str) else content),
    ):
        try:
            outcome = read(text)
        except CutlineError as error:
            outcome = str(error)
        assert len(outcome) > 0


def test_json_in_every_usual_shape():
    records = [{"run": {"score": score}, "label": truth} for score, truth in CLEAN]
    columns = {"score": [s for s, _ in CLEAN], "label": [t for _, t in CLEAN]}
    for text in (
        json.dumps(records, indent=2),
        json.dumps({"model": "m", "results": records}),
        "\n".join(map(json.dumps, records)),
        json.dumps(columns),
    ):
        assert pairs(read(text, "cases.json")) == CLEAN
    assert pairs(read(json.dumps(records), "misnamed.jsonl")) == CLEAN
    assert read(json.dumps(records), "cases.json").source.score == "run.score"


def test_a_workbook_with_a_cover_sheet_and_a_title():
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["About", "this workbook"])
    sheet = book.create_sheet("Cases")
    for row in (["March"], [], ["Score", "Label"], *CLEAN):
        sheet.append(row)
    book.save(saved)
    assert pairs(read(saved.getvalue(), "cases.xlsx")) == CLEAN
    assert read(saved.getvalue(), "cases.xlsx").source.sheet == "Cases"
    with pytest.raises(CutlineError, match="damaged"):
        read(saved.getvalue()[:500], "cases.xlsx")


def test_an_agents_log_is_positive_where_it_agrees_with_the_expected_answer():
    log = "expected,answer,confidence\nParis,paris ,0.9\n4,4.0,0.8\nRome,Milan,0.6\nOslo,Oslo,0.3\n"
    assert [case.truth for case in read(log)] == [True, True, False, True]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (",1", "Line 4 has no score"),
        ("0.5,", "Line 4 has no label"),
        ("0.5,maybe", 'Line 4 has the label "maybe"'),
        ("high,1", 'Line 4 has the score "high"'),
        ("0,5,1", "Line 4 has more cells than the header"),
    ],
)
def test_a_bad_row_is_named_and_left_out_only_on_request(row, said):
    text = f"score,label\n0.85,1\n0.2,0\n{row}\n0.615,1\n0.4,0\n"
    with pytest.raises(CutlineError, match=said):
        read(text, score="score", label="label")
    cases = read(text, score="score", label="label", skip_bad_rows=True)
    assert (pairs(cases), cases.source.left_out) == (CLEAN, 1)


def test_of_columns_that_could_be_the_label_the_one_that_the_score_follows_comes_first():
    with pytest.raises(CutlineError, match='It could be "fraud" or "region"'):
        read("region,score,fraud\nN,0.1,no\nS,0.4,yes\nS,0.6,no\nN,0.8,yes\n")


def test_a_doubt_names_the_choices():
    with pytest.raises(CutlineError, match='It could be "prob_a" or "prob_b"'):
        read("prob_a,prob_b,label\n0.1,0.2,0\n0.8,0.7,1\n")


def test_positives_that_score_lower_are_pointed_out_and_can_be_reversed():
    content = b"score,label\n0.1,1\n0.2,1\n0.8,0\n0.9,0\n"
    assert "score lower" in finish(open_file(content, "a.csv", Instructions())).backwards
    turned = finish(open_file(content, "a.csv", Instructions(reverse=True)))
    assert (turned.backwards, turned.cases[0].score) == (None, 0.1)


def test_optional_columns_travel_with_their_rows():
    text = "s,y,n,loss,team,doc\n0.9,1,2,50,a,d1\n,1,9,9,z,d9\n0.2,0,3,0,b,d1\n"
    roles = {"weight": "n", "amount": "loss", "group": "team", "id": "doc"}
    cases = read(text, score="s", label="y", skip_bad_rows=True, **roles)
    assert (cases.weights, cases.amounts, cases.groups, cases.distinct_ids) == (
        [2, 3],
        [50, 0],
        ["a", "b"],
        1,
    )


def test_a_file_past_a_limit_is_refused_with_the_recipe():
    with pytest.raises(CutlineError, match=r"more than 2,000,000 rows.*GROUP BY"):
        read(b"score,label\n" + b"0.5,1\n" * 2_000_001)
    with pytest.raises(CutlineError, match=r"larger than 200 MB.*GROUP BY"):
        limits.check_size(201 * 2**20)
