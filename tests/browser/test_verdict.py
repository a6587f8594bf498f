"""Checking a decision record in the page."""

import json
from pathlib import Path

import pytest
from browsing import axe
from cells import Cell, expect_cheapest
from exploring import box, open_home, press, unfold
from opening import pick, story, use
from playwright.sync_api import expect

from cutline_site.cli.main import main
from cutline_site.paths import DATA

VERSION_1 = json.loads((Path(__file__).parents[1] / "core" / "record-v1.json").read_bytes())
HOSTILE = "<img src=x onerror=alert(1)>"
OWN_COST = "def cost(flagged, missed):\n    return 2 * flagged + missed * 60"
STANDS, FALLS = "The decision still stands.", "The decision no longer stands."


def tickets(*, scale=1, rows=1000):
    """The tickets with their scores in "model". The reader would suggest the useless "score"."""
    lines = (DATA / "tickets.csv").read_text(encoding="utf-8").splitlines()[1 : rows + 1]
    cells = (line.split(",") for line in lines)
    return "score,model,urgent\n" + "".join(
        f"0.{place % 97:02},{float(score) * scale},{label}\n"
        for place, (_, score, label, _) in enumerate(cells)
    )


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("record")
    (folder / "old.csv").write_text(tickets(), encoding="utf-8")
    options = ["--score", "model", "--label", "urgent", "--flag-cost", "2", "--fn-cost", "30"]
    main(["analyze", str(folder / "old.csv"), *options, "--record", str(folder / "record.json")])
    return (folder / "record.json").read_text(encoding="utf-8")


def verdict(page):
    return page.get_by_role("region", name="Check of a decision record")


def expect_headline(page, words):
    expect(verdict(page).get_by_role("heading")).to_contain_text(words)
    expect(verdict(page).get_by_role("heading")).to_be_in_viewport()


def test_a_record_picks_the_columns_of_newer_data_and_each_verdict_is_the_headline(page, record):
    pick(open_home(page), record, "decision.json")
    expect(verdict(page)).to_contain_text("To check it, open newer data.")
    for rows, headline in (
        (tickets(), STANDS),
        (tickets(scale=0.5), FALLS),
        (tickets(rows=15), "too few cases to tell"),
    ):
        pick(page, rows, "newer.csv")
        expect(page.get_by_label("Score column")).to_have_value("model")
        use(page)
        expect_headline(page, headline)
        expect(verdict(page).locator("g:visible")).to_have_count(1)
        expect(box(page, "Cost of a miss")).to_have_value("30")
        expect(box(page, "Exact")).to_have_value("0.42")
        axe(page)


def test_open_data_is_read_again_and_the_users_prices_come_back(page, record):
    pick(open_home(page), tickets(scale=0.5), "newer.csv")
    page.get_by_label("Score column").select_option("score")
    use(page)
    box(page, "Cost of a miss").fill("7")
    pick(page, record, "decision.json")
    expect_headline(page, FALLS)
    expect(story(page)).to_contain_text('"model" as the score')
    verdict(page).get_by_text("Then and now").click()
    expect(verdict(page).get_by_role("row", name="Cheapest")).to_contain_text("0.420.21")

    box(page, "Cost of a miss").fill("1")
    expect(verdict(page)).to_contain_text("The verdict is for the record’s settings.")
    expect(verdict(page)).to_contain_text(FALLS)
    press(page, "Use its rule and prices")
    expect(box(page, "Cost of a miss")).to_have_value("30")
    press(page, "Close this record")
    expect(box(page, "Cost of a miss")).to_have_value("1")


def test_data_that_is_read_another_way_gets_no_verdict(page, record):
    pick(open_home(page), tickets().replace("model", "renamed"), "renamed.csv")
    use(page)
    pick(page, record, "decision.json")
    expect(verdict(page)).to_contain_text('renamed.csv has no column "model"')
    expect(pick(page, "score,label\n0.9,1\n0.1,0\n")).to_contain_text(
        'no column "model" or "urgent"'
    )

    pick(page, tickets(), "newer.csv")
    page.get_by_label("Score column").select_option("score")
    use(page)
    expect(verdict(page)).to_contain_text("newer.csv was read in another way.")
    expect_headline(page, "not checked yet")
    press(page, "Use the record’s columns")
    expect_headline(page, STANDS)


def test_a_scenario_checks_its_own_record_and_a_damaged_one_changes_nothing(page):
    pick(open_home(page), json.dumps(VERSION_1 | {"reason": HOSTILE}), "good.json")
    expect_headline(page, STANDS)
    expect(verdict(page).locator("blockquote")).to_have_text(HOSTILE)
    dialog = pick(page, json.dumps(VERSION_1 | {"settings": {"fn_cost": -1}}), "bad.json")
    expect(dialog.get_by_role("alert")).to_contain_text("This record is damaged")
    press(page, "Cancel")
    expect(verdict(page)).to_contain_text("good.json")
    press(page, "Security findings")
    expect(verdict(page)).to_contain_text("To check it, open newer data.")


def test_code_in_a_record_waits_for_run(page):
    cell = Cell.at_home(page)
    cell.run(OWN_COST)
    unfold(page, "Save and share")
    press(page, "Switch to a threshold of 0.37")
    with page.expect_download(timeout=180_000) as waiting:
        press(page, "Record as JSON")
    cell.button("Reset").click()

    pick(page, waiting.value.path().read_bytes(), "decision.json")
    expect(verdict(page)).to_contain_text("It is in the cell, and has not run.")
    expect(cell.code).to_contain_text("missed * 60")
    expect_cheapest(page, "0.42", "606")
    cell.run()
    expect_headline(page, STANDS)
    expect(verdict(page)).to_contain_text("cost 802 points and now costs 802")
    cell.button("Reset").click()
    expect(verdict(page)).to_contain_text("The verdict is for the record’s settings.")
