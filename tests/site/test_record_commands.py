"""`cutline analyze --record` and `cutline check`."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cutline_site.cli.main import main
from cutline_site.paths import DATA

TICKETS = DATA / "tickets.csv"
VERSION_1 = Path(__file__).parents[1] / "core" / "record-v1.json"
ANALYZE = ["analyze", "--score", "score", "--label", "urgent", "--flag-cost", 2, "--fn-cost", 30]


def cutline(*arguments):
    """`check` starts an event loop, and Playwright may have one running in this thread."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(main, list(map(str, arguments))).result()


def rescored(path, change):
    header, *rows = (line.split(",") for line in TICKETS.read_text(encoding="utf-8").splitlines())
    lines = [header[:3], *([name, f"{change(float(s)):.2f}", label] for name, s, label, _ in rows)]
    path.write_text("\n".join(map(",".join, lines)), encoding="utf-8")
    return path


def test_analyze_records_the_cheapest_policy_and_check_agrees(tmp_path, capsys):
    stored, page = tmp_path / "decision.json", tmp_path / "decision.html"
    assert cutline(*ANALYZE, TICKETS, "--record", stored, "--record", page, "--reason", "Why") == 0
    assert "Flag at 0.42 and above" in page.read_text(encoding="utf-8")
    assert cutline("check", stored, TICKETS) == 0
    assert "The decision still stands." in capsys.readouterr().out


def test_a_record_of_reversed_scores_reads_newer_data_the_same_way(tmp_path):
    stored, data = tmp_path / "decision.json", rescored(tmp_path / "a.csv", lambda s: 1 - s)
    assert cutline(*ANALYZE, data, "--reverse", "--record", stored) == 0
    assert "float(row['score']) <= 0.58" in json.loads(stored.read_bytes())["rule"]["python"]
    assert cutline("check", stored, data) == 0


def test_a_record_never_overwrites_the_golden_set(tmp_path):
    data = rescored(tmp_path / "a.csv", float)
    before = data.read_bytes()
    assert cutline(*ANALYZE, data, "--record", data) == 1
    assert data.read_bytes() == before


def test_check_exits_with_1_when_the_decision_falls(tmp_path, capsys):
    assert cutline("check", VERSION_1, rescored(tmp_path / "a.csv", lambda s: s / 2), "--json") == 1
    verdict = json.loads(capsys.readouterr().out)
    assert (verdict["verdict"], verdict["stands"]) == ("does not stand", False)
    assert verdict["moved"]["recall"]["then"] == 73 / 80


def test_the_json_tells_too_few_cases_from_bad_input(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("score,urgent\n0.9,1\n0.1,0\n", encoding="utf-8")
    assert cutline("check", VERSION_1, tmp_path / "a.csv", "--json") == 2
    assert json.loads(capsys.readouterr().out)["verdict"] == "too few cases to tell"
    assert cutline("check", VERSION_1, tmp_path / "absent.csv", "--json") == 2
    assert json.loads(capsys.readouterr().out)["verdict"] == "bad input"


@pytest.mark.parametrize(
    "files", [(TICKETS, TICKETS), (VERSION_1, DATA / "findings.csv"), ("absent.json", TICKETS)]
)
def test_check_exits_with_2_when_it_cannot_tell(files, capsys):
    assert cutline("check", *files) == 2
    assert capsys.readouterr().err.startswith("cutline: ")


def test_code_in_a_record_runs_only_when_asked(tmp_path, capsys):
    trace, stored = tmp_path / "ran", tmp_path / "decision.json"
    code = f"open({str(trace)!r}, 'w').close()  # \x1b[2K\ndef cost(flagged, missed):\n"
    code += "    return 2 * flagged + 30 * missed"
    stored.write_bytes(
        json.dumps(json.loads(VERSION_1.read_bytes()) | {"cost_code": code}).encode()
    )
    assert cutline("check", stored, TICKETS) == 2
    said = capsys.readouterr().err
    assert "--run-code" in said and "\x1b" not in said and not trace.exists()
    assert cutline("check", stored, TICKETS, "--run-code") == 0
    assert trace.exists()


def rewritten(path, header, change):
    """The tickets, with each (score, label) changed into a row."""
    _, *rows = (line.split(",") for line in TICKETS.read_text(encoding="utf-8").splitlines())
    lines = [",".join(map(str, change(float(score), int(label)))) for _, score, label, _ in rows]
    path.write_text("\n".join([header, *lines]), encoding="utf-8")
    return path


def test_the_models_own_guesses_cannot_make_a_record_stand(tmp_path, capsys):
    guesses = rewritten(tmp_path / "a.csv", "score,urgent", lambda s, _: (s, int(s >= 0.42)))
    cutline(*ANALYZE, TICKETS, "--record", tmp_path / "a.json")
    assert cutline("check", tmp_path / "a.json", guesses) == 2
    assert "model's guess" in capsys.readouterr().err
    cutline(*ANALYZE, guesses, "--json")
    assert "model's guess" in json.loads(capsys.readouterr().out)["read"]["notes"][0]


def test_a_check_needs_no_groups_and_says_what_a_base_rate_hides(tmp_path, capsys):
    data = rewritten(tmp_path / "a.csv", "score,urgent,team", lambda s, y: (s, y, "x"))
    cutline(*ANALYZE, data, "--group", "team", "--base-rate", 0.1, "--record", tmp_path / "a.json")
    assert "what to expect at a base rate of 10%" in capsys.readouterr().out
    assert cutline("check", tmp_path / "a.json", TICKETS) == 0
    assert "the real base rate is not checked" in capsys.readouterr().out


def test_a_check_advises_only_what_it_can_do(tmp_path, capsys):
    stored, newer = tmp_path / "a.json", tmp_path / "a.csv"
    cutline(*ANALYZE, TICKETS, "--record", stored)
    for header, change, advice in [
        ("score,urgent", lambda s, y: (s, y if s < 0.7 else "?"), "--skip-bad-rows"),
        ("risk,urgent", lambda s, y: (s, y), "must have the columns"),
        ("score,urgent", lambda s, y: (s, 1 - y), "still mean what they did"),
    ]:
        cutline("check", stored, rewritten(newer, header, change))
        assert advice in capsys.readouterr().err
    assert cutline("check", tmp_path / "none.json", TICKETS) == 2
    assert "Cannot open" in capsys.readouterr().err


def test_a_record_with_no_prices_is_checked_without_a_cost(tmp_path, capsys):
    limits = ["--min-recall", 0.8, "--min-precision", 0.2]
    cutline("analyze", TICKETS, *limits, "--record", tmp_path / "a.json")
    capsys.readouterr()
    cutline("check", tmp_path / "a.json", TICKETS)
    said = capsys.readouterr().out
    assert "Fewest flags" in said
    assert "Cost" not in said


def test_a_sample_with_two_negative_labels_is_described_as_it_is(tmp_path, capsys):
    def row(score, label):
        return score, "bad" if label else "fine" if score < 0.4 else "unsure", 2, "x"

    data = rewritten(tmp_path / "a.csv", "score,urgent,n,team", row)
    roles = ["--positive", "bad", "--negative", "unsure", "--sample-weight", "n", "--group", "team"]
    assert cutline(*ANALYZE, data, *roles) == 0
    said = capsys.readouterr().out
    assert "The sample of 1,000 stands for 2,000 cases" in said
    assert "“fine” cases" not in said
