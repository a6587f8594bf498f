"""Giving each row its action in the page."""

import csv
from collections import Counter

import pytest
from browsing import axe
from cells import Cell
from exploring import open_home, press, unfold
from opening import pick, use
from playwright.sync_api import expect
from test_record_panel import downloaded

from cutline_site.paths import DATA

NEW = "note,score\n=1+1,0.9\nb,\nc,0.45\nd,0.05\n"


@pytest.fixture
def panel(page):
    unfold(open_home(page), "Save and share")
    return page.locator(".actions")


def rows(panel, button, folder):
    with downloaded(panel, button, folder).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def actions(found):
    return [row["action"] for row in found]


def test_the_open_data_gets_the_rule_on_screen(panel, page, tmp_path):
    assert Counter(actions(rows(panel, "every row", tmp_path))) == {"flag": 112, "pass": 888}
    expect(panel).to_contain_text("1,000 rows: 112 to flag and 888 to pass.")
    axe(page)
    press(page, "Switch to a threshold of 0.42")
    expect(panel).not_to_contain_text("112 flag")
    assert actions(rows(panel, "Only the flagged rows", tmp_path)) == ["flag"] * 198
    page.get_by_role("button", name="Security findings").click()
    press(page, "Switch to a band from 0.09 to 0.52")
    with (DATA / "findings.csv").open(encoding="utf-8") as file:
        _, score, *_ = (reader := csv.DictReader(file)).fieldnames
        queue = [row[score] for row in reader if 0.09 <= float(row[score]) <= 0.52]
    assert [row[score] for row in rows(panel, "Only the review queue", tmp_path)] == queue


def test_an_own_file_and_then_another_with_no_labels(panel, page, tmp_path):
    pick(page, "score,label\n0.9,1\n0.6,0\n0.2,0\nNA,1\n").get_by_label("Go on without").check()
    use(page)
    assert actions(rows(panel, "every row", tmp_path)) == ["flag", "flag", "pass", "no score"]
    (tmp_path / "new.csv").write_text(NEW)
    panel.get_by_label("Use another file").set_input_files(tmp_path / "new.csv")
    expect(panel).to_contain_text(
        "4 rows: 1 to flag, 2 to pass and 1 with no score. Line 3 has no score."
    )
    assert rows(panel, "every row", tmp_path)[0] == {
        "note": "'=1+1",
        "score": "0.9",
        "action": "flag",
    }
    (tmp_path / "points.csv").write_text("id,score\na,90\n")
    panel.get_by_label("Use another file").set_input_files(tmp_path / "points.csv")
    expect(panel).to_contain_text("another scale")
    press(page, "Back to mine.csv")
    assert len(rows(panel, "every row", tmp_path)) == 4


def test_a_file_with_no_labels_gets_the_open_records_rule(page, tmp_path):
    record = DATA.parent / "tests" / "core" / "record-v1.json"
    pick(open_home(page), record.read_bytes(), "old.json")
    expect(page.locator(".verdict")).to_contain_text("old.json")
    page.get_by_role("button", name="Security findings").click()
    pick(page, NEW, "new.csv")
    panel = page.locator(".actions")
    expect(panel).to_contain_text("The rows of new.csv as CSV, by the rule in old.json")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(panel).to_be_in_viewport()
    assert actions(rows(panel, "every row", tmp_path)) == ["flag", "no score", "flag", "pass"]
    press(page, "Close this record")
    expect(panel).to_contain_text("by the rule above")


def test_the_cell_reads_decides_saves_applies_and_plots(plots, page):
    cell = Cell.at_home(page)
    cell.run(
        "answer = cutline.analyze(cases, flag_cost=2, fn_cost=30); answer.save('a.json'); "
        "print(cutline.apply('a.json', {'score': [0.42, 0.41]}), len(answer.curve())); answer"
    )
    expect(cell.output).to_contain_text("['flag', 'pass'] 101")
    expect(cell.output).to_contain_text("The cheapest threshold is 0.42")
    cell.run("cutline.analyze(cases, flag_cost=2, fn_cost=30).plot()")
    expect(cell.output.get_by_role("img", name="Cost against Threshold")).to_have_count(1)


def test_an_agents_review_queue(panel, page, tmp_path):
    page.get_by_role("button", name="Banking").click()
    with (DATA / "banking.csv").open(encoding="utf-8") as file:
        unsure = [row for row in csv.DictReader(file) if float(row["logistic_confidence"]) < 0.6]
    queue = rows(panel, "Only the review queue", tmp_path)
    assert [row["intent"] for row in queue] == [row["intent"] for row in unsure]
    expect(panel).to_contain_text(
        f"{3080 - len(unsure):,} to accept and {len(unsure):,} to review."
    )
