"""`cutline analyze`."""

import json
from pathlib import Path

import pytest
from known_files import CELLS, KNOWN

from cutline_site.cli.main import main

DATA = Path(__file__).parents[2] / "data"
TICKETS = [DATA / "tickets.csv", "--flag-cost", 2, "--fn-cost", 30]


@pytest.fixture
def analyze(capsys):
    def run(*arguments):
        status = main(["analyze", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_json_has_the_cheapest_the_current_and_the_good_range(analyze):
    status, out, _ = analyze(*TICKETS, "--threshold", 0.5, "--json")
    answer = json.loads(out)
    assert (status, answer["cases"], answer["positives"], answer["good_range"]) == (
        0,
        1000,
        80,
        [0.37, 0.5],
    )
    keys = ("threshold", "band", *CELLS, "abstained", "cost")
    assert [answer["cheapest"][key] for key in keys] == [0.42, None, 73, 125, 7, 795, 0, 606]
    assert [answer["current"][key] for key in keys] == [0.5, None, 65, 47, 15, 873, 0, 674]
    assert "current" not in json.loads(analyze(*TICKETS, "--json")[1])


def test_a_limit_on_the_false_positive_rate_moves_the_cheapest_threshold(analyze):
    status, out, _ = analyze(*TICKETS, "--max-false-positive-rate", 0.05, "--json")
    answer = json.loads(out)
    assert status == 0
    assert answer["cheapest"]["fp"] <= 0.05 * 920 < answer["without_limits"]["fp"]


def test_the_text_leads_with_the_finding(analyze):
    _, out, _ = analyze(*TICKETS, "--threshold", 0.5, "--per-week", 1200)
    assert "The cheapest threshold is 0.42, at a cost of 606." in out.splitlines()[1]
    assert out.splitlines()[-4].split() == ["Flags", "a", "day", "34", "19"]
    assert out.splitlines()[-1].startswith('Read "score" as the score and "urgent" as')


def test_it_searches_bands_only_with_a_review_cost(analyze):
    findings = [DATA / "findings.csv", "--fp-cost", 4, "--fn-cost", 40, "--json"]
    assert json.loads(analyze(*findings)[1])["cheapest"]["band"] is None
    answer = json.loads(analyze(*findings, "--review-cost", 2, "--band", "0.4:0.6")[1])
    assert (answer["cheapest"]["threshold"], answer["cheapest"]["band"]) == (None, [0.09, 0.52])
    assert answer["current"]["cost"] == 6454


def test_negative_thresholds_and_bands_need_no_special_spelling(analyze, tmp_path):
    (tmp_path / "logits.csv").write_text("logit,y\n-2,0\n-0.5,0\n0.3,1\n3,1\n", encoding="utf-8")
    given = [tmp_path / "logits.csv", "--fp-cost", 1, "--fn-cost", 1, "--json"]
    assert json.loads(analyze(*given, "--band", "-1:0.5")[1])["current"]["abstained"] == 2
    assert json.loads(analyze(*given, "--threshold", "-1e-3")[1])["current"]["tp"] == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([TICKETS[0], "--fp-cost", 1], "Nothing weighs against misses"),
        ([*TICKETS, "--score", "rank"], 'The columns are "ticket", "score", "urgent" and "text"'),
        ([*TICKETS, "--min-recall", 95], "See --min-recall"),
        (
            [*TICKETS, "--min-recall", 0.95, "--min-precision", 0.8],
            "The nearest is a threshold of 0.63",
        ),
        ([DATA / "none.csv"], "Cannot open"),
    ],
)
def test_bad_input_and_impossible_limits_get_one_message(analyze, arguments, said):
    status, out, err = analyze(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert said in err


@pytest.mark.parametrize(("name", "score", "label", "positive", "threshold", "counts"), KNOWN)
def test_real_files_give_their_known_counts(
    analyze, real_files, name, score, label, positive, threshold, counts
):
    given = [real_files / name, "--score", score, "--label", label, "--positive", positive]
    given += ["--fp-cost", 1, "--fn-cost", 1, "--threshold", threshold, "--json"]
    if "nfl" in name:
        status, _, err = analyze(*given)
        assert status == 1
        assert "7 rows cannot be used" in err
        given.append("--skip-bad-rows")
    answer = json.loads(analyze(*given)[1])
    assert tuple(answer["current"][cell] for cell in CELLS) == counts
    assert answer["left_out"] == (7 if "nfl" in name else 0)


def test_the_real_examples_hold_only_scores_and_labels(analyze):
    for name, positive, size in (
        ("spam", "spam", (4601, 1813)),
        ("screening", "malignant", (569, 212)),
    ):
        assert (DATA / f"{name}.csv").read_text("utf-8").split()[0].count(",") == 1
        given = [DATA / f"{name}.csv", "--positive", positive, "--fp-cost", 1, "--min-recall", 0.98]
        answer = json.loads(analyze(*given, "--json")[1])
        assert (answer["cases"], answer["positives"]) == size
        assert answer["cheapest"]["recall"] >= 0.98


def test_groups_are_printed_and_in_the_json(tmp_path, capsys):
    path = tmp_path / "teams.csv"
    path.write_text("score,label,team\n0.9,1,a\n0.7,0,a\n0.4,1,b\n0.2,0,b\n", encoding="utf-8")
    command = ["analyze", str(path), "--group", "team", "--fp-cost", "1", "--fn-cost", "5"]
    assert main([*command, "--threshold", "0.5"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["b", "0", "0", "1", "1", "undefined", "0.0%", "5"] in rows
    assert main([*command, "--json"]) == 0
    groups = json.loads(capsys.readouterr().out)["groups"]
    assert {name: (each["tp"], each["cost"]) for name, each in groups.items()} == {
        "a": (1, 1),
        "b": (1, 0),
    }


def test_limits_with_no_prices_claim_no_cost(tmp_path, capsys):
    page = tmp_path / "record.html"
    limits = ["--min-recall", "0.8", "--min-precision", "0.3"]
    assert main(["analyze", str(DATA / "tickets.csv"), *limits, "--record", str(page)]) == 0
    for said in (capsys.readouterr().out, page.read_text(encoding="utf-8").split("</style>")[1]):
        assert "With no prices, the limits decide." in said and "flags the fewest cases" in said
        assert "cheapest" not in said.lower() and "cost of 0" not in said


def test_a_record_reads_newer_data_as_it_read_the_first(analyze, tmp_path, capsys):
    header, rows = "p,kind,split,w\n", "0.9,bad,a,1\n0.2,ok,a,9\n0.1,ok,a,9\n0.3,odd,a,1\n0,?,b,1\n"
    data, record = tmp_path / "a.csv", tmp_path / "a.json"
    data.write_text(header + rows * 30)
    options = "--label kind --positive bad --negative odd --where split=a --sample-weight w --json"
    _, out, _ = analyze(data, *options.split(), "--fp-cost", 1, "--fn-cost", 5, "--record", record)
    first = json.loads(out)["read"]
    assert (first["sample_weight"], first["unselected"], first["negative"]) == ("w", 30, "ok")
    data.write_text(header + rows * 30 + "0.3,odd,a,1\n" * 99)  # Now the commonest negative.
    main(["check", str(record), str(data), "--json"])
    assert json.loads(capsys.readouterr().out)["read"] == first


def test_text_shows_the_cases_at_the_line_and_cannot_steer_the_terminal(analyze, tmp_path):
    file = tmp_path / "a.csv"
    rows = '0.9,1,far\n0.5,0,"two\nlines\x1b[2J\x9b\u202e"\n0.4,0,calm\n0.3,1,\n0.1,1,quiet\n'
    file.write_text(f"score,label,says\n{rows}", encoding="utf-8")
    options = [file, "--text", "says", "--fp-cost", 1, "--fn-cost", 1, "--threshold", 0.5]
    _, out, _ = analyze(*options)
    assert "Texts for only 4 of the 5 cases." in out
    assert "Flagged, at the line\n   0.50   false alarm   two lines [2J\n   0.90   caught " in out
    assert "Passed, at the line\n   0.40   cleared   calm\n" in out
    assert "2 missed. The furthest from the line:\n   0.10   missed   quiet\n\n" in out
    _, data, _ = analyze(*options, "--json")
    assert (out + data).replace("\n", "").isprintable()
    shown = json.loads(data)["examples"]
    assert shown["missed"] == [{"score": 0.1, "truth": True, "weight": 1, "text": "quiet"}]
    assert shown["flagged"][0]["text"].startswith("two\nlines")
