"""Cases decided by hand, and predictions: by keyboard, after a reload, and in untidy orders."""

from browsing import axe, laid_out
from exploring import press, slider, text
from learning import choose, decide, feedback, guess, open_lesson, step, task
from playwright.sync_api import expect

RELEASED_PREDICTION = """# Old

## Predict

::: explorer
:::

::: question choice
predict = true

Where?

- [x] Low
- [ ] High
:::
"""


def test_cases_are_decided_by_keyboard_and_their_truth_waits_for_every_choice(page):
    page.goto("thresholds-and-costs.html")
    laid_out(page)
    hand, keys = task(page, 1), page.keyboard
    press(hand, "Show the truth")
    expect(feedback(page, 1)).to_have_text("Choose Pass or Flag for each one first.")
    for key in ("Space", "Space", "ArrowRight", "ArrowRight", "ArrowRight"):
        assert "Routine ticket" not in hand.aria_snapshot()
        keys.press(key)
        keys.press("Tab")
    keys.press("Enter")
    total = "Your choices cost 2 × 3 flags + 30 × 1 miss = 36 points."
    expect(feedback(page, 1)).to_have_text(total)
    expect(hand.get_by_text("What this shows")).to_be_focused()
    axe(page)

    page.reload()
    laid_out(page)
    expect(feedback(page, 1)).to_have_text(total)
    quiet = hand.get_by_role("radiogroup", name="no orders came in")
    expect(quiet).to_contain_text("Urgent ticket Miss: 30 points", use_inner_text=True)
    quiet.get_by_role("radio", name="Flag").check()
    expect(feedback(page, 1)).to_contain_text("= 8 points")
    press(page, "Clear my work")
    press(page, "Clear it all")
    expect(hand.get_by_role("radio", checked=True)).to_have_count(0)
    expect(quiet.get_by_text("Urgent ticket")).to_be_hidden()


def test_skipped_cases_show_their_truth_and_can_still_be_priced(page):
    page.goto("which-mistake.html")
    laid_out(page)
    hand = task(page, 1)
    hand.get_by_text("Skip, and show the answer").click()
    expect(hand.get_by_role("radiogroup").get_by_text("Real finding").first).to_be_visible()
    expect(feedback(page, 1)).to_be_empty()
    for choice in hand.get_by_role("radio", name="Pass").all():
        choice.check()
    expect(feedback(page, 1)).to_contain_text("= 80 points")


def test_on_a_phone_the_cases_fit_before_and_after_their_truth(new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("thresholds-and-costs.html")
    laid_out(page)
    decide(page, 1, ["Pass"] * 5)
    expect(feedback(page, 1)).to_contain_text("= 60 points")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_guess_is_marked_on_the_curve_after_a_reload_until_it_is_cleared(page):
    page.goto("thresholds-and-costs.html")
    figure = step(page, "Put them on one scale").locator(".explorer")
    guess(page, 3, "0.3")
    page.reload()
    laid_out(page)
    expect(feedback(page, 3)).to_have_text("You guessed 0.30.")
    expect(figure.locator("svg").get_by_text("Your guess")).to_be_visible()
    press(page, "Clear my work")
    press(page, "Clear it all")
    expect(figure.get_by_text("The cost curve is hidden")).to_be_visible()
    expect(task(page, 3).get_by_role("button", name="This is my guess")).to_be_visible()


def test_a_guess_about_other_prices_hides_and_marks_only_their_curve(new_page):
    page = open_lesson(new_page(viewport={"width": 360, "height": 740}), "which-mistake")
    experiment = step(page, "One experiment, in three parts")
    curtain = experiment.get_by_text("The cost curve is hidden")
    mark = experiment.locator("svg").get_by_text("Your guess")
    expect(curtain).to_be_hidden()
    press(experiment, "Make the change, and hide the curve")
    expect(curtain).to_be_in_viewport()
    expect(task(page, 8).get_by_role("button", name="This is my guess")).to_be_in_viewport()
    assert "0.96" not in experiment.inner_text()
    guess(page, 8, "0.8")
    slider(experiment).fill("0.5")
    expect(mark).to_be_visible()
    press(experiment, "a miss costs more")
    expect(text(experiment, "curve_shape")).to_contain_text("3,208")
    expect(mark).to_have_count(0)


def test_an_author_s_choice_with_predict_still_hides_the_answer(page, build_site, tmp_path):
    (tmp_path / "old.md").write_text(RELEASED_PREDICTION, encoding="utf-8")
    page.goto(f"{build_site(tmp_path, plots=False).url}old.html")
    expect(text(page, "finding")).to_contain_text("Make your prediction first")
    choose(page, 1, "High", says="Not quite")
    expect(text(page, "finding")).to_contain_text("0.42")
