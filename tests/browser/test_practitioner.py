"""From a real file to a record whose SQL gives the same counts, and which can be checked later."""

import csv
import json
import sqlite3

from exploring import box, open_home, press, text, unfold
from playwright.sync_api import expect

from cutline_site.cli.main import main


def test_choosing_and_defending_a_policy_for_an_ai_text_detector(
    page, real_files, tmp_path, capsys
):
    essays = real_files / "gpt_detectors.csv"
    open_home(page).get_by_label("Open a golden set").set_input_files(essays)
    page.get_by_text("More columns").click()
    page.get_by_label("Group", exact=True).select_option("native")
    press(page, "Use this file")
    expect(page.get_by_role("dialog")).to_be_hidden()
    unfold(page, "Precision, recall and limits")
    given = {"Cost of a false alarm": 20, "Cost of a miss": 1, "Cost of a review": 0.5}
    for name, value in (given | {"Cases a week": 2000, "Most reviews a day": 40}).items():
        box(page, name).fill(str(value))
    expect(text(page, "limits_cost")).to_contain_text("The limits add")
    press(page, "Use the cheapest band")
    expect(text(page, "gap")).to_contain_text("you are at the cheapest")
    assert int(text(page, "reviews_per_day").inner_text()) <= 40

    unfold(page, "Calibration and groups")
    expect(text(page, "groups_shape")).to_contain_text("in “native: No”")
    unfold(page, "Save and share")
    with page.expect_download() as download:
        press(page, "Record as JSON")
    download.value.save_as(path := tmp_path / "decision.json")
    record = json.loads(path.read_bytes())

    header, *rows = csv.reader(essays.read_text("utf-8").splitlines())
    database = sqlite3.connect(":memory:")
    database.execute('CREATE TABLE essays (kind TEXT, ".pred_AI" REAL)')
    database.executemany("INSERT INTO essays VALUES (?, ?)", [row[1:3] for row in rows])
    query = f"SELECT {record['rule']['sql']} || ' ' || kind, COUNT(*) FROM essays GROUP BY 1"
    counts = dict(database.execute(query))
    cells = {"tp": "flag AI", "fp": "flag Human", "fn": "pass AI", "tn": "pass Human"}
    cells |= {"reviewed_positives": "review AI", "reviewed_negatives": "review Human"}
    for cell, name in cells.items():
        expect(text(page, cell)).to_have_text(f"{counts.get(name, 0):,}")

    with (half := tmp_path / "half.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows[::2]])
    status = main(["check", str(path), str(half), "--json"])
    verdict = json.loads(capsys.readouterr().out)
    assert (status, verdict["stands"]) == (0, True)
    assert verdict["moved"]["cases"] == {"then": 6185, "now": 3093}
