"""An agent's answers in the page: each is accepted or reviewed."""

import re

from browsing import axe
from exploring import box, open_home, press, slider, text, unfold
from opening import pick, use
from playwright.sync_api import expect

from cutline_site.cell import EXAMPLES, FOR_ANSWERS
from cutline_site.cli.main import main
from cutline_site.paths import DATA

BANKING = DATA / "banking.csv"
COLUMNS = ["--score=logistic_confidence", "--predicted=logistic_answer", "--label=intent"]
FORBIDDEN = r"(?i)\b(?:flag|miss|false.alarm|false.positive|pass|caught|band|recall|precision)\w*"
DROP, ONLY = "Add a third choice: reject the answer", "Only accept or review each answer"


def record_of(folder, *prices):
    main(["analyze", str(BANKING), *COLUMNS, *prices, "--record", str(folder / "record.json")])
    return (folder / "record.json").read_bytes()


def open_answers(page):
    dialog = pick(page, BANKING.read_bytes(), "answers.csv")
    dialog.get_by_label("Score column").select_option("logistic_confidence")
    dialog.get_by_label("Label column").select_option("intent")
    answer_column(page, "logistic_answer")


def answer_column(page, name):
    dialog = page.get_by_role("dialog")
    dialog.locator("details").evaluate("details => { details.open = true; }")
    dialog.get_by_label("Agent’s answer").select_option(name)
    use(page)


def test_the_banking_scenario_never_speaks_of_flags_and_the_tickets_still_do(page):
    open_home(page, "#v=2&scenario=banking&threshold=0.405987")
    for fold in page.locator("details.fold > summary:visible").all():
        fold.click()
    expect(text(page, "honest_cost")).to_contain_text("Expect a cost")
    expect(text(page, "arithmetic")).to_have_text("10 × 55 + 1 × 1,163 = 1,713")
    expect(page.locator('[data-chart="risk"]')).to_contain_text("62.2% accepted, 2.9% wrong")
    expect(page.locator('[data-chart="risk"]')).to_contain_text("Promised")
    expect(page.get_by_role("textbox", name="Python code")).to_contain_text(
        "10 * fp + 1 * abstained"
    )
    explorer = page.get_by_role("group", name="Threshold explorer")
    drawn = explorer.locator("svg text").all_text_contents()
    assert not re.findall(FORBIDDEN, " ".join([explorer.aria_snapshot(), *drawn]))
    axe(page)
    box(page, "Cost of a wrong answer").fill("")
    expect(text(page, "finding")).to_contain_text("for the cost of a wrong answer")
    press(page, "Security findings")
    expect(box(page, "Cost of a false alarm")).to_have_value("4")
    expect(page.locator('[data-chart="ratios"]')).to_be_visible()
    expect(page.locator('[data-chart="risk"]')).to_be_hidden()


def test_a_file_of_answers_starts_with_two_prices_and_each_mode_keeps_its_own(page):
    open_answers(open_home(page))
    expect(text(page, "finding")).to_contain_text("0.4059, at a cost of 1,713")
    expect(box(page, "Cost of a miss")).to_be_hidden()
    box(page, "Cost of a wrong answer").fill("2")
    expect(text(page, "finding")).to_contain_text("cost of 724")
    press(page, DROP)
    box(page, "Cost of a miss").fill("3")
    box(page, "Cost of a review").fill("0.2")
    page.get_by_role("slider", name="Band width").fill("0.1")
    expect(text(page, "finding")).to_contain_text("The cheapest band")
    press(page, "Change columns")
    use(page)
    expect(box(page, "Cost of a miss")).to_have_value("3")
    press(page, ONLY)
    box(page, "Cost of a wrong answer").fill("2")
    expect(text(page, "finding")).to_contain_text("cost of 724")
    press(page, DROP)
    expect(box(page, "Cost of a miss")).to_have_value("3")
    press(page, ONLY)
    expect(box(page, "Cost of a wrong answer")).to_have_value("2")

    pick(page, "score,label\n0.9,1\n0.6,0\n0.4,1\n0.2,0\n")
    use(page)
    expect(box(page, "Cost of a false alarm")).to_have_value("1")
    expect(box(page, "Cost of a miss")).to_have_value("1")
    expect(page.get_by_role("button", name=ONLY)).to_be_hidden()


def test_a_record_brings_its_own_mode(page, tmp_path):
    open_answers(open_home(page))
    verdict = page.get_by_role("region", name="Check of a decision record")
    pick(page, record_of(tmp_path, "--fp-cost=10", "--fn-cost=2"), "misses.json")
    expect(verdict).to_contain_text("still stands")
    expect(box(page, "Cost of a miss")).to_have_value("2")
    pick(page, record_of(tmp_path, "--fp-cost=7", "--review-cost=1"), "answers.json")
    expect(verdict).to_contain_text("Accept answers when")
    expect(verdict).to_contain_text("still stands")
    expect(box(page, "Cost of a wrong answer")).to_have_value("7")
    assert not re.findall(FORBIDDEN, verdict.text_content())


def test_a_link_keeps_the_mode_that_a_record_gave_a_scenario(page, tmp_path):
    open_home(page, "#v=2&scenario=banking")
    pick(page, record_of(tmp_path, "--fp-cost=10", "--fn-cost=2"), "misses.json")
    expect(page).to_have_url(re.compile("accept_or_review=0"))
    page.reload()
    expect(text(page, "status")).to_contain_text("misses")
    expect(page.locator("[data-link-notice]")).to_be_hidden()


def test_the_threshold_can_accept_nothing(page):
    open_home(page, "#v=2&scenario=banking&threshold=none")
    unfold(page, "Error rate and limits")
    expect(slider(page)).to_have_attribute("aria-valuetext", "Accept nothing")
    expect(text(page, "risk_split")).to_contain_text("nothing is accepted")


def test_the_menu_holds_only_the_examples_for_the_data_on_show(page):
    options = open_home(page).get_by_label("Examples").locator("option")
    expect(options).to_have_text(["Examples", *EXAMPLES])
    page.locator('[data-scenario="banking"]').click()
    expect(options).to_have_text(["Examples", *FOR_ANSWERS])
    page.locator('[data-scenario="tickets"]').click()
    expect(options).to_have_text(["Examples", *EXAMPLES])


def test_the_dialog_never_speaks_of_flags_once_it_has_an_answer_column(page):
    rows = "confidence,answer,label\n0.1,a,a\n0.2,b,b\n0.8,a,b\n0.9,b,a\n"
    dialog = pick(open_home(page), rows.encode(), "answers.csv")
    dialog.get_by_label("Label column").select_option("label")
    dialog.locator("details").evaluate("details => { details.open = true; }")
    dialog.get_by_label("Agent’s answer").select_option("answer")
    expect(dialog.get_by_label("so that low ones are accepted")).to_be_visible()
    assert not re.findall(FORBIDDEN, dialog.inner_text())
