"""The promise in the page: its box, its sentence, its button, and the record that follows."""

import json

from browsing import axe
from exploring import box, open_home, press, slider, text, unfold
from playwright.sync_api import expect

import cutline
from cutline_site.paths import DATA

ANSWERS = {"score": "logistic_confidence", "label": "intent", "predicted": "logistic_answer"}
RIGHT = "Accepted answers that must be right"


def recorded(page):
    with page.expect_download() as download:
        press(page, "Record as JSON")
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def test_answers_get_a_promise_which_a_record_holds_only_at_its_threshold(page):
    threshold = cutline.guaranteed_threshold(
        cutline.read(DATA / "banking.csv", **ANSWERS), precision=0.97
    )
    open_home(page, "#v=2&scenario=banking&open=promise")
    said = text(page, "promise_precision_said")
    expect(said).to_contain_text("at most 5% of accepted answers are wrong, with 95% confidence")
    expect(box(page, "Recall to promise")).to_be_hidden()

    box(page, RIGHT).fill("99.99")
    expect(said).to_contain_text("Too few cases to tell")
    expect(page.locator('[data-action="promise"]:visible')).to_have_count(0)
    box(page, RIGHT).fill("100")
    expect(page.locator('[data-note="promise_precision"]')).to_contain_text("below 100%")
    box(page, RIGHT).fill("97")
    expect(said).to_contain_text("at most 3%")
    page.locator('[data-action="promise"]:visible').click()
    expect(page.locator("[data-exact]")).to_have_value(f"{threshold}")
    axe(page)

    unfold(page, "Save and share")
    record = recorded(page)
    assert record["settings"]["threshold"] == threshold and "at most 3%" in record["promise"]
    slider(page).press("ArrowLeft")
    record = recorded(page)
    assert record["promise"] is None and record["settings"]["promise_precision"] is None


def test_other_data_is_promised_a_recall_or_a_precision(page):
    open_home(page, "#v=2&scenario=tickets&open=promise&promise_recall=0.9")
    expect(text(page, "promise_recall_said")).to_contain_text("0.35, recall is at least 90%")
    box(page, "Precision to promise").fill("40")
    expect(text(page, "promise_precision_said")).to_contain_text("precision is at least 40%")
    press(page, "Go to 0.35")
    expect(page.locator("[data-exact]")).to_have_value("0.35")


def test_an_embed_of_the_uncertainty_alone_keeps_its_table_of_recalls(page):
    page.goto("embed.html#v=1&scenario=tickets&panels=finding,uncertainty&open=uncertainty")
    expect(page.get_by_role("table", name="Recall that holds")).to_contain_text("299 positives")
    expect(box(page, "Recall to promise")).to_be_hidden()
