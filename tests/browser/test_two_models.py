"""Two models in the page: from a scenario, and from a file of the user's own."""

from browsing import axe
from exploring import box, open_home, press, text, unfold
from opening import pick, use
from playwright.sync_api import expect

from cutline_site.paths import DATA

FOLD = "Which model is cheaper?"
SECOND = "Second model’s score"


def test_the_verdict_follows_the_prices_and_shows_only_for_two_models(page):
    open_home(page, "#v=2&scenario=banking&open=versus")
    expect(text(page, "versus_verdict")).to_have_text("“bayes” is cheaper, by 229 points.")
    chart = page.get_by_role("img", name="Cost of each model")
    expect(chart).to_contain_text("logistic: 1,713")
    press(page, "It costs only 2")
    expect(text(page, "versus_verdict")).to_have_text("Too close to call.")
    expect(chart).to_contain_text("bayes: 774")
    expect(page.locator('[data-chart="gap"]')).to_contain_text("50 less")
    assert not axe(page)
    press(page, "Security findings")
    expect(page.locator("summary", has_text=FOLD)).to_be_hidden()
    expect(text(page, "versus_verdict")).to_have_text("")


def test_the_opener_offers_a_second_model_only_where_there_could_be_one(page):
    open_home(page)
    dialog = pick(page, "id,score,label\n1,0.9,1\n2,0.2,0\n3,0.4,1\n")
    expect(dialog).to_contain_text("among 3")
    expect(dialog.get_by_label(SECOND)).to_be_hidden()
    press(page, "Cancel")

    dialog = pick(page, (DATA / "banking.csv").read_bytes())
    dialog.get_by_label("Score column").select_option("logistic_confidence")
    dialog.get_by_label("Label column").select_option("intent")
    dialog.locator("details").evaluate("(more) => (more.open = true)")
    dialog.get_by_label("Agent’s answer").select_option("logistic_answer")
    expect(dialog.get_by_label(SECOND).locator("option")).to_have_text(["None", "bayes_confidence"])
    dialog.get_by_label(SECOND).select_option("bayes_confidence")
    expect(dialog).to_contain_text('"bayes_answer" as the second model\'s answer')
    use(page)
    page.locator('[data-setting="fp_cost"]').fill("10")
    box(page, "Cost of a review").fill("1")
    unfold(page, FOLD)
    expect(text(page, "versus_verdict")).to_have_text("“bayes” is cheaper, by 229.")
