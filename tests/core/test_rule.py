"""The exported rule, run in Python, SQLite and DuckDB. tests/bench/databases.py tries servers."""

import csv
import io
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import duckdb
import pytest
import rule_trials as trials

import cutline
from cutline import Policy
from cutline.files.reader import from_bytes
from cutline.jobs import finish
from cutline.record.decision import Decision
from cutline.text.words import Words
from cutline_site.paths import DATA

DUCK = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})


def quoted(name):
    return '"{}"'.format(name.replace('"', '""'))


def in_python(code, column, kind, cells):
    cells = map(json.loads, cells) if kind == "json" else cells
    return [eval(code.python, {"row": {column: cell}}) for cell in cells]


def in_sqlite(code, column, kind, cells):
    with closing(sqlite3.connect(":memory:")) as database:
        stored = "TEXT" if kind in ("text", "json") else "REAL"
        database.execute(f"CREATE TABLE t ({quoted(column)} {stored})")
        database.executemany("INSERT INTO t VALUES (?)", [(cell,) for cell in cells])
        return [action for (action,) in database.execute(f"SELECT {code.sql} FROM t")]


def in_duckdb(code, column, kind, cells):
    stored = {"float32": "FLOAT"}.get(kind, kind)
    values = ", ".join(
        "NULL" if cell is None else "'{}'".format(str(cell).replace("'", "''")) for cell in cells
    )
    table = f"SELECT CAST(UNNEST([{values}]) AS {stored}) AS {quoted(column)}"
    return [action for (action,) in DUCK.execute(f"SELECT {code.sql} FROM ({table})").fetchall()]


ENGINES = pytest.mark.parametrize("engine", [in_python, in_sqlite, in_duckdb])


def code_of(text, name="a.csv", threshold=0.42, **choice):
    cases = finish(from_bytes(text.encode(), name, label="label", **choice))
    analysis = cutline.analyze(cases, threshold=threshold, flag_cost=2, fn_cost=30)
    return Decision(analysis, Words.of(cases)).code


def as_imported(code, text):
    """The actions in Python and SQLite, with each name and cell left as the file has it."""
    header, *rows = csv.reader(io.StringIO(text))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({', '.join(f'{quoted(n)} TEXT' for n in header)})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(header))})", rows)
        actions = [action for (action,) in database.execute(f"SELECT {code.sql} FROM t")]
    return [eval(code.python, {"row": row}) for row in csv.DictReader(io.StringIO(text))], actions


@ENGINES
def test_every_row_gets_the_action_that_cutline_counted(engine):
    for seed in range(24):
        trials.every_row_gets_its_action(engine, seed)


@ENGINES
def test_a_row_with_no_score_never_passes(engine):
    trials.a_row_with_no_score_gets_no_action(
        engine, (TypeError, ValueError) if engine is in_python else ()
    )


@ENGINES
def test_a_nested_score_is_found(engine):
    trials.a_nested_score_is_found(engine)


@ENGINES
def test_the_tickets_get_198_flags_as_float32(engine):
    scores = cutline.read(DATA / "tickets.csv").scores
    code = trials.code_for(Policy(0.42), scores)
    actions = engine(code, "score", "float32", list(map(trials.float32, scores)))
    assert Counter(actions)["flag"] == 198
    assert "0.41999998 for 0.42" in code.notes[0]


def test_the_manual_shows_the_sql_of_the_tickets():
    code = trials.code_for(Policy(0.42), cutline.read(DATA / "tickets.csv").scores)
    assert code.sql in (Path(__file__).parents[2] / "docs/applying.md").read_text("utf-8")


def test_a_threshold_that_float32_leaves_alone_is_written_as_it_is():
    code = trials.code_for(Policy(band=(0.25, 0.5)), [0.24, 0.25, 0.5, 0.51])
    assert ">= 0.25 " in code.sql and "> 0.50 " in code.sql and not code.notes


def test_the_code_treats_new_scores_of_six_figures_as_the_policy_does():
    random = Random(0)
    for _ in range(300):
        low, high = sorted(random.randrange(1, 100) / 100 for _ in "ab")
        policy = random.choice([Policy(low), Policy(band=(low, high))])
        code = trials.code_for(policy, [low, high])
        new = [round(edge + step / 1e6, 6) for edge in (low, high) for step in (-1, 0, 1)]
        assert in_python(code, "score", "double", new) == [trials.action(policy, s) for s in new]


def test_the_record_warns_just_when_float32_joins_the_scores_at_the_cut():
    def warns(*scores):
        return any("64-bit" in note for note in trials.code_for(Policy(scores[1]), scores).notes)

    assert warns(0.99999998, 0.99999999) and warns(20_000_000, 20_000_001)
    assert not warns(0.9999998, 0.9999999) and not warns(0.1, 0.9, 0.900000001)


@pytest.mark.parametrize("header", ["label, score", "label,Score", "label,score ", "label,sco  re"])
def test_the_code_spells_the_header_as_the_file_does(header):
    text = f"{header}\n1, 0.9\n0, 3e-05\n1, 0.42\n0, 0.41\n"
    code = code_of(text, score=" ".join(header[6:].lower().split()))
    assert as_imported(code, text) == (["flag", "pass", "flag", "pass"],) * 2


@pytest.mark.parametrize(
    ("header", "name"),
    [("score,score", "score (2)"), ("Score,score", "score"), ("a,", "column 2")],
)
def test_a_column_with_no_name_of_its_own_is_never_mistaken_for_another(header, name, tmp_path):
    text = f"{header},label\n0.1,0.9,1\n0.9,0.1,0\n"
    code = code_of(text, score=name)
    assert "Name it “column 2”" in code.notes[0]
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    with pytest.raises(duckdb.BinderException):
        DUCK.execute(f"SELECT {code.sql} FROM read_csv(?)", [str(tmp_path / "a.csv")])
    renamed = text.replace(header, "other,column 2")
    assert as_imported(code, renamed) == (["flag", "pass"],) * 2


def test_a_column_that_sqlite_takes_for_a_string_gives_no_action():
    code = trials.code_for(Policy(0.5), [0.1, 0.9])
    assert in_sqlite(code, "other", "double", [0.1, 0.9]) == [None, None]
    assert "SQLite takes" in trials.code_for(Policy(0.5), [0.1, 0.9], "1").notes[0]


@pytest.mark.parametrize("shape", [lambda p: {"out": {"p": p}}, lambda p: {"out.p": p}])
def test_a_dot_in_a_json_path_is_told_from_a_dot_in_a_name(shape, tmp_path):
    rows = [shape(0.9) | {"label": 1}, shape(0.1) | {"label": 0}]
    (tmp_path / "a.json").write_text(json.dumps(rows), encoding="utf-8")
    code = code_of(json.dumps(rows), "a.json", score="out.p")
    assert [eval(code.python, {"row": row}) for row in rows] == ["flag", "pass"]
    found = DUCK.execute(f"SELECT {code.sql} FROM read_json(?)", [str(tmp_path / "a.json")])
    assert found.fetchall() == [("flag",), ("pass",)]


@pytest.mark.parametrize("cells", [("90%", "7%"), ("0,9", "0,1"), ("1.234", "0,1"), ("$9", "$0")])
def test_the_record_says_when_the_scores_are_not_plain_numbers(cells):
    code = code_of("score;label\n{};1\n{};0\n".format(*cells))
    assert "plain numbers first" in " ".join(code.notes)


def test_a_plain_file_needs_no_note_and_a_filtered_one_says_so():
    text = "score,label,model\n0.9,1,a\n0.1,0,a\n0.2,1,b\n"
    assert code_of(text, score="score").notes == []
    (note,) = code_of(text, score="score", where=(("model", "a"), ("model", "b"))).notes
    assert '"model" is "a" or "b"' in note
