"""From banking.csv as a user's own file to a promise, a review queue and a comparison.

Each is checked against a plain count of the file, which uses none of Cutline.
"""

import csv

from exploring import box, open_home, press, text, unfold
from opening import pick, story, use
from playwright.sync_api import expect
from test_actions import rows

from cutline_site.paths import DATA

BANKING = DATA / "banking.csv"
WRONG_COST, REVIEW_COST = 10, 1


def answers(messages, model):
    """Each answer's score, and whether it is wrong."""
    return [
        (float(row[f"{model}_confidence"]), row[f"{model}_answer"] != row["intent"])
        for row in messages
    ]


def least_cost(scored):
    least = cost = REVIEW_COST * len(scored)
    change = {}
    for score, wrong in scored:
        change[score] = change.get(score, 0) + WRONG_COST * wrong - REVIEW_COST
    for score in sorted(change, reverse=True):
        cost += change[score]
        least = min(least, cost)
    return least


def test_a_promise_a_review_queue_and_a_comparison_agree_with_a_plain_count(page, tmp_path):
    with BANKING.open(encoding="utf-8", newline="") as file:
        messages = list(csv.DictReader(file))
    dialog = pick(open_home(page), BANKING.read_bytes())
    dialog.get_by_label("Score column").select_option("logistic_confidence")
    dialog.get_by_label("Label column").select_option("intent")
    expect(dialog.get_by_label("Agent’s answer")).to_have_value("logistic_answer")
    dialog.get_by_label("Second model’s score").select_option("bayes_confidence")
    expect(dialog).to_contain_text('"bayes_answer" as the second model\'s answer')
    use(page)
    expect(story(page)).to_contain_text("mine.csv")

    unfold(page, "Uncertainty")
    box(page, "Accepted answers that must be right").fill("95")
    said = text(page, "promise_precision_said")
    expect(said).to_contain_text("at most 5% of accepted answers are wrong")
    go = page.locator('[data-action="promise"]:visible')
    shown = go.inner_text().split()[-1]
    go.click()
    expect(page.locator("[data-exact]")).to_have_value(shown)
    threshold = float(shown)
    accepted = [wrong for score, wrong in answers(messages, "logistic") if score >= threshold]
    assert sum(accepted) < 0.05 * len(accepted)
    expect(text(page, "tp")).to_have_text(f"{accepted.count(False):,}")
    expect(text(page, "fp")).to_have_text(f"{accepted.count(True):,}")

    unfold(page, "Save and share")
    queue = rows(page.locator(".actions"), "Only the review queue", tmp_path)
    unsure = [row for row in messages if float(row["logistic_confidence"]) < threshold]
    assert [(row["intent"], row["logistic_confidence"]) for row in queue] == [
        (row["intent"], row["logistic_confidence"]) for row in unsure
    ]

    page.locator('[data-setting="fp_cost"]').fill(str(WRONG_COST))
    box(page, "Cost of a review").fill(str(REVIEW_COST))
    unfold(page, "Which model is cheaper?")
    logistic, bayes = (least_cost(answers(messages, model)) for model in ("logistic", "bayes"))
    expect(text(page, "versus_verdict")).to_have_text(f"“bayes” is cheaper, by {logistic - bayes}.")
    chart = page.get_by_role("img", name="Cost of each model")
    expect(chart).to_contain_text(f"logistic: {logistic:,}")
    expect(chart).to_contain_text(f"bayes: {bayes:,}")


def test_another_models_score_brings_that_models_answers(page):
    dialog = pick(open_home(page), BANKING.read_bytes())
    dialog.get_by_label("Score column").select_option("logistic_confidence")
    dialog.get_by_label("Label column").select_option("intent")
    expect(dialog.get_by_label("Agent’s answer")).to_have_value("logistic_answer")
    use(page)
    press(page, "Change columns")
    expect(dialog.get_by_label("Agent’s answer")).to_have_value("logistic_answer")
    dialog.get_by_label("Score column").select_option("bayes_confidence")
    expect(dialog.get_by_label("Agent’s answer")).to_have_value("bayes_answer")
    use(page)
    expect(story(page)).to_contain_text("2,661 right answers")
