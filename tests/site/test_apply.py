"""`cutline apply`: every row gets the action that the record's rule gives it."""

import csv
import gzip
import io
import json
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

from cutline_site.cli.main import main
from cutline_site.paths import DATA

CORE = Path(__file__).parents[1] / "core"
TICKETS = DATA / "tickets.csv"
PRICES = ["--fp-cost", 1, "--fn-cost", 5]
CLEAN = [["id", "score"], ["é1", "0.9"], ["ü2", "0.6"], ["ñ3", ""], ["ç4", "0.3"], ["à5", "0.15"]]
ACTIONS = ["flag", "review", "no score", "review", "pass"]


class Result(NamedTuple):
    status: int
    out: str
    said: str

    @property
    def rows(self):
        return list(csv.reader(io.StringIO(self.out, newline="")))

    @property
    def actions(self):
        assert self.status == 0, self.said
        return [row[-1] for row in self.rows[1:]]


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = main(list(map(str, arguments)))
        return Result(status, *(text.decode() for text in capsysbinary.readouterr()))

    return command


@pytest.fixture(scope="module")
def band(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "band.json"
    options = [*PRICES, "--review-cost", 1, "--band", "0.3:0.6", "--record", path]
    assert main(list(map(str, ["analyze", TICKETS, *options]))) == 0
    return path


@pytest.fixture
def apply(run, band):
    def to(content, *options, name="new.csv", record=band):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run("apply", record, name, *options)

    return to


def text_of(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def counts_in(record):
    seen = record.get("observed", record["outcome"])
    flag = "accept" if record["settings"].get("accept_or_review") else "flag"
    counts = {flag: seen["tp"] + seen["fp"], "pass": seen["fn"] + seen["tn"]}
    return Counter(counts | {"review": seen["abstained"]})


@pytest.mark.parametrize("seed", range(8))
def test_the_actions_are_the_records_counts_and_its_code(run, seed):
    chance = random.Random(seed)
    sign, scale = (-1 if seed % 2 else 1), chance.choice([1, 100])
    truths = [chance.random() < 0.4 for _ in range(80)]
    scores = [round(sign * scale * chance.gauss(truth, 0.8), 1) for truth in truths]
    rows = [[str(score), str(int(truth))] for score, truth in zip(scores, truths, strict=True)]
    Path("a.csv").write_text(text_of([["score", "label"], *rows]))
    options = ["--reverse"] * (sign < 0) + ["--review-cost", 0.4] * (seed > 3)
    assert run("analyze", "a.csv", *PRICES, *options, "--record", "r.json").status == 0
    record, actions = (
        json.loads(Path("r.json").read_text()),
        run("apply", "r.json", "a.csv").actions,
    )
    assert Counter(actions) == counts_in(record)
    assert actions == [eval(record["rule"]["python"], {"row": {"score": s}}) for s in scores]


@pytest.mark.parametrize(
    ("record", "file"),
    [
        (CORE / "record-v1.json", TICKETS),
        (CORE / "reversed-v1/band.json", CORE / "reversed-v1/tests.csv"),
        (CORE / "reversed-v1/threshold.json", CORE / "reversed-v1/tests.csv"),
    ],
)
def test_a_version_1_record_gives_its_counts(run, record, file):
    stored, counts = json.loads(record.read_bytes()), Counter()
    for row in csv.DictReader(io.StringIO(run("apply", record, file).out)):
        counts[row["action"]] += int(row.get(stored["data"]["columns"]["weight"], 1))
    assert counts == counts_in(stored)


def test_an_agents_answers_are_accepted_or_reviewed(run):
    columns = ["--score", "logistic_confidence", "--label", "intent"]
    columns += ["--predicted", "logistic_answer", "--fp-cost", 10, "--review-cost", 1]
    run("analyze", DATA / "banking.csv", *columns, "--record", "r.json")
    counts = counts_in(json.loads(Path("r.json").read_bytes()))
    assert Counter(run("apply", "r.json", DATA / "banking.csv").actions) == counts
    queue = run("apply", "r.json", DATA / "banking.csv", "--only", "review")
    assert queue.actions == ["review"] * counts["review"]
    assert f"3,080 rows: {counts['accept']:,} to accept and" in queue.said
    assert 'never "flag"' in run("apply", "r.json", DATA / "banking.csv", "--only", "flag").said


def test_code_in_a_record_never_runs_and_an_edited_record_is_refused(apply, band):
    old = json.loads((CORE / "record-v1.json").read_bytes())
    Path("code.json").write_text(json.dumps(old | {"cost_code": "open('ran', 'w')"}))
    assert apply("id,score\na,1\n", record="code.json").actions == ["flag"]
    assert not Path("ran").exists()
    Path("edited.json").write_text(band.read_text("utf-8").replace("0.6\n", "0.7\n"), "utf-8")
    refused = apply("id,score\na,1\n", record="edited.json")
    assert (refused.status, refused.out, "has been changed" in refused.said) == (1, "", True)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


NATIVE = [[name, float(score) if score else None] for name, score in CLEAN[1:]]
OBJECTS = [dict(zip(CLEAN[0], row, strict=True)) for row in NATIVE]
KINDS = {
    "tabs.tsv": text_of(CLEAN, "\t"),
    "windows.csv": text_of(CLEAN, end="\r\n").encode("utf-8-sig"),
    "unicode.txt": text_of(CLEAN, "\t", "\r\n").encode("utf-16"),
    "commas.csv": text_of(CLEAN, ";").replace(".", ","),
    "percent.csv": text_of([CLEAN[0], *([n, f"{s:.0%}" if s else ""] for n, s in NATIVE)]),
    "title.csv": "March\n\n" + text_of(CLEAN),
    "packed.csv.gz": gzip.compress(text_of(CLEAN).encode()),
    "array.json": json.dumps(OBJECTS),
    "lines.jsonl": "\n".join(map(json.dumps, OBJECTS)),
    "book.xlsx": workbook([CLEAN[0], *NATIVE]),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_file_gives_the_clean_result(apply, name):
    result = apply(KINDS[name], name=name)
    assert result.actions == ACTIONS
    assert [row[0] for row in result.rows] == [row[0] for row in CLEAN]
    assert "5 rows: 1 to flag, 2 to review, 1 to pass and 1 with no score." in result.said


def test_a_file_may_hold_the_scores_alone_or_no_rows(apply):
    lone = text_of(row[1:] for row in CLEAN)
    assert apply(lone).actions == apply(lone.replace(".", ",")).actions == ACTIONS
    assert apply('[{"score": 0.9}, {"score": null}]').actions == ["flag", "no score"]
    assert apply(workbook([["score"], [0.9], [0.1]])).actions == ["flag", "pass"]
    assert apply("id,score\n").out == "id,score,action\n"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_csvs_own_cells_pass_through_unchanged(apply, end):
    odd = ["=1+1", " a ", "007", 'say "hi"', "a, b", "one\r\ntwo", "one\rtwo", "x\n\ny", "", "NA"]
    chance, file = random.Random(0), io.StringIO()
    rows = [[" id", "score", "text", "text"]]
    for row in range(12_000):  # Plain blocks, and then awkward ones.
        cells = chance.choices(odd if row > 7000 else odd[:3], k=3)
        rows.append([cells[0], chance.choice(["0.90", " .1", "3e-1"]), *cells[1:]])
    for row in rows:
        csv.writer(file).writerow(row)
        file.seek(file.tell() - 2)
        file.write(end)
        file.truncate()
    result = apply(file.getvalue())
    assert [row[:-1] for row in result.rows] == rows
    expected = {"0.90": "flag", " .1": "pass", "3e-1": "review"}
    assert result.actions == [expected[row[1]] for row in rows[1:]]


def test_text_from_json_stays_text_in_a_spreadsheet(apply):
    texts = ["=1+1", " @x", "-2+3", "+441234", "007", "1-2", "a;=b", "1234567890123456789"]
    records = [{"=name": text, "score": 0.9, "loss": -1.5e-7} for text in texts]
    header, *rows = apply(json.dumps(records)).rows
    assert header[0] == "'=name"
    assert [row[0] for row in rows] == [f"'{t}" if t != "a;=b" else "a;'=b" for t in texts]
    assert {tuple(row[1:]) for row in rows} == {("0.9", "-1.5e-07", "flag")}


def test_no_row_vanishes_unreported(apply):
    result = apply("id,score,note\na,0.9,x\nb,0.9,y,z\nc\n,,\nd,high,\ne,inf,\nf,0.1,\ng,0.2,\n")
    assert result.rows[2] == ["b", "0.9", "y,z", "no score"]
    assert result.actions == ["flag", *["no score"] * 4, "pass", "pass"]
    for said in ("Line 3 has more cells", "Line 4 has no score", '"high"', "1 row with only empty"):
        assert said in result.said
    lines = apply('{"id": 1, "score": 0.9}\n{"id": \n{"id": 3, "score": 0.1}\n', name="a.jsonl")
    assert lines.actions == ["flag", "no score", "pass"]
    assert "Line 2 has text that is not JSON" in lines.said
    assert "second header" in apply("id,score\na,0.9\nb,0.1\nc,0.5\nscore,id\n0.2,4\n").said


def test_rows_with_no_score_join_the_review_queue(apply):
    assert apply(text_of(CLEAN), "--only", "review").actions == ["review", "no score", "review"]
    flags = apply(text_of(CLEAN), "--only", "flag")
    assert (flags.actions, "leaves out the 1 row with no score" in flags.said) == (["flag"], True)


def test_a_column_named_action_is_kept(apply):
    result = apply("Action,score\nrefund,0.9\n")
    assert result.rows == [["Action", "score", "action_2"], ["refund", "0.9", "flag"]]
    assert '"action_2"' in result.said


def test_another_column_is_never_taken_for_the_score(apply):
    refused = apply("id,risk\na,0.9\n")
    assert (refused.status, refused.out, "--score" in refused.said) == (1, "", True)
    assert apply("id,risk\na,0.9\n", "--score", "risk").actions == ["flag"]


def test_scores_on_another_scale_are_refused(apply, run):
    for record in ({}, {"record": CORE / "record-v1.json"}):
        refused = apply("id,score\na,90\nb,12\n", **record)
        assert (refused.status, refused.out, "another scale" in refused.said) == (1, "", True)
    assert apply("id,score\na,90\nb,12\n", "--any-scale").actions == ["flag", "flag"]
    assert "out of range in 1 row" in apply("id,score\n" + "a,0.5\n" * 30 + "b,1.01\n").said
    Path("points.csv").write_text("score,label\n5,0\n40,0\n60,1\n95,1\n")
    run("analyze", "points.csv", *PRICES, "--record", "points.json")
    assert "another scale" in apply(text_of(CLEAN), record="points.json").said
    assert apply("id,score\na,0\nb,104\n", record="points.json").actions == ["pass", "flag"]


def test_a_rule_covers_only_the_rows_that_it_was_chosen_on(apply, run):
    Path("a.csv").write_text("score,label,lang\n0.9,1,en\n0.1,0,en\n0.95,0,fr\n")
    run("analyze", "a.csv", "--label", "label", *PRICES, "--where", "lang=en", "--record", "r.json")
    assert run("apply", "r.json", "a.csv").actions == ["flag", "pass", "not covered"]
    assert run("apply", "r.json", "a.csv", "--all-rows").actions == ["flag", "pass", "flag"]
    assert "--all-rows" in apply("score,lang\n0.9,fr\n", record="r.json").said
    unknown = apply("id,score\na,0.9\n", record="r.json")
    assert (unknown.actions, '"lang" is "en"' in unknown.said) == (["flag"], True)


def test_out_replaces_only_its_own_earlier_output(apply, band):
    content = text_of(CLEAN)
    for _ in range(2):
        assert apply(content, "--out", "out.csv")[:2] == (0, "")
    assert Path("out.csv").read_text("utf-8") == apply(content).out
    Path("mine.csv").write_text("id,action\na,refund\n")
    for kept in map(Path, ("new.csv", "mine.csv", band)):
        before = kept.read_bytes()
        assert (apply(content, "--out", kept).status, kept.read_bytes()) == (1, before)
    before = Path("out.csv").read_bytes()
    assert apply("id,score\na,90\n", "--out", "out.csv").status == 1
    assert Path("out.csv").read_bytes() == before
