"""Formats that need more of Python, in the hosted site and in the offline file."""

import gzip
import io

import pytest
from browsing import python_ready
from exploring import press
from opening import pick, story, use
from openpyxl import Workbook
from playwright.sync_api import expect

ROWS = [["score", "label"], [0.9, 1], [0.7, 0], [0.2, 0]]
FRENCH = "probabilité;vérité\n0,9;décédé\n0,7;guéri\n0,6;décédé\n0,2;guéri\n"


def workbook():
    book, saved = Workbook(), io.BytesIO()
    for name, rows in (("train", [*ROWS, [0.8, 1], [0.1, 0]]), ("test", ROWS)):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("offline", [False, True])
def test_a_workbook_a_windows_csv_and_a_packed_file_open(new_page, site, offline):
    page = new_page(offline=offline)
    page.goto(site.offline_url if offline else "index.html")
    python_ready(page)

    dialog = pick(page, workbook(), "cases.xlsx")
    expect(dialog).to_contain_text("Which table holds the cases?", timeout=120_000)
    page.get_by_label("Sheet or table").select_option("test")
    use(page)
    expect(story(page)).to_contain_text('among 3 (33.3%). From "test"')

    pick(page, FRENCH.encode("cp1252"), "cas.csv")
    page.get_by_label("Positive value").select_option("décédé")
    use(page)
    expect(story(page)).to_contain_text('"probabilité" as the score')

    pick(page, gzip.compress(b"score,label\n" + b"0.9,1\n0.2,0\n" * 3), "cases.csv.gz")
    use(page)
    expect(story(page)).to_contain_text("3 positive cases among 6")

    dialog = pick(page, '<!doctype html>\n<html lang="en">\n<p>A, b</p>\n', "decision.html")
    expect(dialog.get_by_role("alert")).to_contain_text("use its JSON file")
    press(page, "Cancel")
    expect(story(page)).to_contain_text("cases.csv.gz")
