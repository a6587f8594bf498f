"""Both lessons from start to end, with wrong answers and then right ones."""

import re

from browsing import axe
from exploring import box, press, slider, text
from learning import choose, enter, feedback, open_lesson, run, step, task, write
from playwright.sync_api import expect

RIGHT = "That is right."


def test_a_learner_finishes_which_mistake_can_you_afford(page):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    open_lesson(page, "which-mistake")
    choose(page, 1, "Failing to act", says="it costs only a day")
    choose(page, 1, "Acting wrongly", says=RIGHT)

    golden = step(page, "Start from cases with known answers")
    press(golden, "Move the threshold to 0.80")
    expect(text(golden, "tp")).to_have_text("281")
    enter(page, 2, "88.4", says="That is the precision")
    enter(page, 2, "37", says=RIGHT)
    enter(page, 2, "37.1%", says=RIGHT)

    sweep = step(page, "One ratio rises as the other falls")
    press(sweep, "Raise it")
    expect(slider(sweep)).not_to_have_value("0.5")
    expect(slider(golden)).to_have_value("0.8")

    priced = step(page, "Put a price on each mistake")
    choose(page, 3, "Near the middle", says="Not quite")
    expect(text(priced, "finding")).to_contain_text("0.10")

    band = step(page, "Hand the unsure cases to a person")
    press(band, "Open a band from 0.40 to 0.60")
    expect(text(band, "precision")).to_have_text("77.2%")
    enter(page, 4, "311", says="the whole golden set")
    enter(page, 4, "77.75", says=RIGHT)
    press(band, "from 0.09 to 0.52")
    expect(text(band, "recall")).to_have_text("99.1%")

    swap = step(page, "Swap the prices")
    choose(page, 5, "It moves to the other end", says=RIGHT)
    press(swap, "Swap the prices")
    expect(text(swap, "finding")).to_contain_text("0.96")

    grow = step(page, "Grow the golden set")
    expect(text(grow, "growth_size")).to_have_text("50")
    slider(grow, "Sample size").press("End")
    expect(text(grow, "growth_size")).to_have_text("2,000")
    choose(page, 6, "It makes the estimates steadier", says=RIGHT)

    run(page, 7, says="TP 562 FP 212 FN 196")
    expect(task(page, 7)).to_contain_text("The counts agree with the figure")
    run(page, 7, [(">=", ">")], says="use >=")
    formulas = [("precision = None", "precision = tp / (tp + fp)"), ("None", "tp / (tp + fn)")]
    run(page, 7, [(">", ">="), *formulas], says=RIGHT)
    run(page, 8, says="A score of 0.40 is left out")
    run(page, 8, [("abs(score - 0.3) <= 0.1", "0.2 <= score <= 0.4")], says=RIGHT)
    own = step(page, "Price it yourself")
    run(page, 9, says="This is the built-in cost")
    expect(text(own, "finding")).to_contain_text("3,208")
    run(page, 9, [("return ", "return 10 * max(0, fp - 400) + ")], says=RIGHT)
    expect(text(own, "finding")).not_to_contain_text("3,208")

    enter(page, 10, "98", says="That is its recall")
    enter(page, 10, "66.7", says=RIGHT)
    write(page, 11, "It depends.", model="The ratios cannot say")
    assert len(workers) == 1
    axe(page)
    page.get_by_role("link", name="Thresholds and costs", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Thresholds and costs")


def test_a_learner_finishes_thresholds_and_costs(page):
    open_lesson(page, "thresholds-and-costs")
    enter(page, 1, "530", says="That is for a week")
    enter(page, 1, "12", says="Count all the flags")
    enter(page, 1, "76", says=RIGHT)
    enter(page, 2, "520", says="You priced only the false alarms")
    enter(page, 2, "666 points", says=RIGHT)
    choose(page, 3, "A little under", says=RIGHT)
    expect(text(step(page, "Read the cost curve"), "finding")).to_contain_text("0.42")

    limit = step(page, "The team lead objects")
    enter(page, 4, "0.45", says="not in Mei’s table")
    expect(limit.get_by_role("button", name="Go to the cheapest")).to_be_hidden()
    enter(page, 4, "0,44", says=RIGHT)
    press(limit, "Go to the cheapest")
    expect(slider(limit)).to_have_value("0.44")

    ratio = step(page, "Only the ratio of the prices matters")
    press(ratio, "Double both prices")
    expect(box(ratio, "Cost of a miss")).to_have_value("60")
    expect(text(ratio, "arithmetic")).to_contain_text("1,348")
    choose(page, 5, "The test set is too small", says="Not quite")
    choose(page, 5, "A score is not a chance", says=RIGHT)

    rates = step(page, "The base rate moves it too")
    expect(text(rates, "rates_shape")).to_contain_text(re.compile("4%.*388.*8%.*606.*16%.*918"))
    box(rates, "Base rate").fill("16")
    expect(text(rates, "rates_shape")).not_to_contain_text("388")

    guided = step(page, "Practice: a miss costs 60")
    choose(page, 6, "Up", says="misses have just become dearer")
    box(guided, "Cost of a miss").fill("60")
    expect(text(guided, "finding")).to_contain_text("0.37")
    enter(page, 7, ".37", says=RIGHT)
    enter(page, 8, "682", says="the old price of a miss")
    enter(page, 8, "802", says=RIGHT)
    write(page, 9, "Use 0.37.", model="337 flags")

    alone = step(page, "On your own: a flag costs 4")
    choose(page, 10, "Up", says=RIGHT)
    box(alone, "Cost of a flag").fill("4")
    expect(text(alone, "finding")).to_contain_text("898")
    enter(page, 11, "0.5", says=RIGHT)
    enter(page, 12, "1,002", says="the old threshold at the new prices")
    enter(page, 12, "898", says=RIGHT)
    write(page, 13, "Use 0.50.", model="With slower checks")

    run(page, 14, says="Cheapest: 0.42")
    run(page, 14, [("30 * missed", "60 * missed")], says=RIGHT)
    expect(text(step(page, "Do it in code"), "finding")).to_contain_text("802")
    write(page, 15, "Flags are only added.", model="is still flagged")
    write(page, 16, "Up.", model="moves from 0.42 to 0.50")
    write(page, 17, "It is a range.", model="the luckiest point")
    axe(page)

    page.get_by_role("link", name="See whether one threshold treats all groups alike").click()
    expect(page.get_by_role("table", name="by group").first).to_contain_text("injection")


def test_the_guided_practice_can_be_done_by_keyboard_alone(page):
    open_lesson(page, "thresholds-and-costs")
    guided, keys = step(page, "Practice: a miss costs 60"), page.keyboard

    def tab_to(target, key="Tab"):
        element = target.element_handle()
        for _ in range(40):
            keys.press(key)
            if element.evaluate("(element) => element === document.activeElement"):
                return
        raise AssertionError(f"{key} never reached {target}")

    tab_to(page.get_by_role("link", name="Practice: a miss costs 60"))
    keys.press("Enter")
    tab_to(task(page, 6).get_by_role("radio", name="Down"))
    keys.press("Space")
    keys.press("Enter")
    expect(feedback(page, 6)).to_contain_text(RIGHT)
    tab_to(box(guided, "Cost of a miss"), "Shift+Tab")
    keys.type("60")
    tab_to(slider(guided), "Shift+Tab")
    for _ in range(5):
        keys.press("ArrowLeft")
    expect(text(guided, "arithmetic")).to_contain_text("802")
    for number, typed in ((7, "0.37"), (8, "802")):
        tab_to(task(page, number).get_by_role("textbox"))
        keys.type(f"{typed}\n")
        expect(feedback(page, number)).to_contain_text(RIGHT)
    tab_to(task(page, 9).get_by_role("textbox"))
    keys.type("Use 0.37.")
    keys.press("Tab")
    keys.press("Enter")
    expect(task(page, 9).get_by_text("337 flags")).to_be_visible()


def test_the_guided_practice_can_be_done_by_touch_alone(new_page):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    open_lesson(page, "thresholds-and-costs")
    guided = step(page, "Practice: a miss costs 60")

    def tap_and_type(field, typed):
        """An on-screen keyboard inserts text, and sends no key that a page could rely on."""
        field.tap()
        field.select_text()
        page.keyboard.insert_text(typed)

    page.get_by_role("link", name="Practice: a miss costs 60").tap()
    task(page, 6).get_by_text("Down", exact=True).tap()
    task(page, 6).get_by_role("button", name="Check").tap()
    expect(feedback(page, 6)).to_contain_text(RIGHT)
    tap_and_type(box(guided, "Cost of a miss"), "60")
    expect(text(guided, "finding")).to_contain_text("0.37")
    guided.get_by_role("button", name="Go to the cheapest").tap()
    expect(text(guided, "arithmetic")).to_contain_text("802")
    for number, typed in ((7, "0.37"), (8, "802")):
        tap_and_type(task(page, number).get_by_role("textbox"), typed)
        task(page, number).get_by_role("button", name="Check").tap()
        expect(feedback(page, number)).to_contain_text(RIGHT)
    tap_and_type(task(page, 9).get_by_role("textbox"), "Use 0.37.")
    task(page, 9).get_by_text("Show a model answer").tap()
    expect(task(page, 9).get_by_text("337 flags")).to_be_visible()
