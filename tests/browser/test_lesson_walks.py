"""The lessons from start to end, with wrong answers and then right ones."""

import re

from browsing import axe
from exploring import box, centre, press, slider, text
from learning import choose, decide, enter, feedback, guess, open_lesson, run, step, task, write
from playwright.sync_api import expect

RIGHT = "That is right."


def test_a_learner_finishes_which_mistake_can_you_afford(page):
    open_lesson(page, "which-mistake")
    decide(page, 1, ["Pass", "Pass", "Flag", "Flag", "Flag"])
    expect(feedback(page, 1)).to_contain_text("4 × 2 false alarms + 40 × 1 miss = 48 points")
    choose(page, 2, "Failing to act", says="it costs only a day")
    choose(page, 2, "Acting wrongly", says=RIGHT)

    valley = step(page, "Find the valley")
    guess(page, 3, "0.3")
    expect(text(valley, "finding")).to_contain_text("0.10")
    run(page, 4, says="too far left")
    run(page, 4, [("40 * fn", "1 * fn")], says="too far right")
    run(page, 4, [("1 * fn", "4 * fn")], says=RIGHT)
    expect(text(valley, "finding")).to_contain_text("0.54")

    ratios = step(page, "Two ratios name the mistake")
    run(page, 6, says="TP 562 FP 212 FN 196")
    expect(task(page, 6)).to_contain_text("The counts agree with the figure")
    run(page, 6, [(">=", ">")], says="use >=")
    formulas = [("precision = None", "precision = tp / (tp + fp)"), ("None", "tp / (tp + fn)")]
    run(page, 6, [(">", ">="), *formulas], says=RIGHT)
    press(ratios, "Move the threshold to 0.80")
    expect(text(ratios, "tp")).to_have_text("281")
    enter(page, 5, "88.4", says="That is the precision")
    enter(page, 5, "37", says=RIGHT)
    enter(page, 5, "37.1%", says=RIGHT)

    experiment = step(page, "One experiment, in three parts")
    press(experiment, "Raise it")
    expect(slider(experiment)).not_to_have_value("0.5")
    expect(slider(ratios)).to_have_value("0.8")
    press(experiment, "0.10")
    expect(text(experiment, "precision")).to_have_text("50.6%")
    press(experiment, "Open a band from 0.40 to 0.60")
    expect(text(experiment, "precision")).to_have_text("77.2%")
    expect(text(experiment, "reviews_per_week")).to_have_text("78")
    enter(page, 7, "311", says="the whole golden set")
    enter(page, 7, "77.75", says=RIGHT)
    press(experiment, "from 0.09 to 0.52")
    expect(text(experiment, "recall")).to_have_text("99.1%")
    press(experiment, "Make the change, and hide the curve")
    guess(page, 8, "0.9")
    expect(text(experiment, "curve_shape")).to_contain_text("2,744")
    press(experiment, "a miss costs more")
    expect(text(experiment, "curve_shape")).to_contain_text("3,208")

    run(page, 9, says="FP 138 FN 132 reviews 0")
    expect(text(step(page, "Price the band yourself"), "fn")).to_have_text("132")
    run(page, 9, [("pass  #", "reviews += 1  #")], says="The counts are right")
    run(page, 9, [("40 * fn", "40 * fn + 2 * reviews")], says=RIGHT)
    expect(task(page, 9)).to_contain_text("total 6454")

    grow = step(page, "Grow the golden set")
    expect(text(grow, "growth_size")).to_have_text("50")
    slider(grow, "Sample size").press("End")
    expect(text(grow, "growth_size")).to_have_text("2,000")
    choose(page, 10, "It makes the estimates steadier", says=RIGHT)

    enter(page, 11, "98", says="That is its recall")
    enter(page, 11, "66.7", says=RIGHT)
    write(page, 12, "It depends.", model="The ratios cannot say")
    pythons = [worker for worker in page.workers if ";base64," not in worker.url]
    assert len(pythons) <= 2, "The figures share one Python. A slow step may start a spare."
    axe(page)
    page.get_by_role("link", name="Thresholds and costs", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Thresholds and costs")


def test_a_learner_finishes_thresholds_and_costs(page):
    open_lesson(page, "thresholds-and-costs")
    decide(page, 1, ["Flag"] * 5)
    expect(feedback(page, 1)).to_contain_text("2 × 5 flags + 30 × 0 misses = 10 points")
    enter(page, 2, "66", says="That is for a week")
    enter(page, 2, "12", says="Count all the flags")
    enter(page, 2, "9", says=RIGHT)
    scale = step(page, "Put them on one scale")
    guess(page, 3, "0.3")
    expect(text(scale, "finding")).to_contain_text("0.42")
    run(page, 4, says="too far left")
    run(page, 4, [("30 * missed", "20 * missed")], says=RIGHT)
    expect(text(scale, "finding")).to_contain_text("0.50")
    valley = step(page, "Read the valley")
    press(valley, "Draw another sample")
    expect(valley).to_contain_text("In sample 1, the cheapest threshold is")
    enter(page, 5, "520", says="You priced only the false alarms")
    enter(page, 5, "666 points", says=RIGHT)

    floor = step(page, "Make a recommendation")
    enter(page, 6, "0.45", says="not in Mei’s table")
    slider(floor).fill("0.44")
    expect(text(floor, "flags_per_day")).to_have_text("30")
    enter(page, 6, "0,44", says=RIGHT)
    slider(floor).fill("0.37")
    expect(text(floor, "recall")).to_have_text("95.0%")
    enter(page, 7, "0.42", says="Go lower")
    enter(page, 7, "0.37", says=RIGHT)

    ratio = step(page, "Only the ratio of the prices matters")
    press(ratio, "Double both prices")
    expect(box(ratio, "Cost of a miss")).to_have_value("60")
    expect(text(ratio, "arithmetic")).to_contain_text("1,348")
    choose(page, 8, "The test set is too small", says="Not quite")
    choose(page, 8, "A score is not a chance", says=RIGHT)

    rates = step(page, "The base rate moves it too")
    expect(text(rates, "rates_shape")).to_contain_text(re.compile("4%.*388.*8%.*606.*16%.*918"))
    box(rates, "Base rate").fill("16")
    expect(text(rates, "rates_shape")).not_to_contain_text("388")

    guided = step(page, "Practice: a miss costs 60")
    guess(page, 9, "0.3")
    press(guided, "Go to the cheapest")
    expect(text(guided, "flags_per_day")).to_have_text("48")
    enter(page, 10, ".37", says=RIGHT)
    enter(page, 11, "682", says="the old price of a miss")
    enter(page, 11, "802", says=RIGHT)
    write(page, 12, "Use 0.37.", model="337 flags")

    alone = step(page, "On your own: a flag costs 4")
    guess(page, 13, "0.6")
    expect(text(alone, "curve_shape")).to_contain_text("898")
    enter(page, 14, "0.5", says=RIGHT)
    enter(page, 15, "1,002", says="the old threshold at the new prices")
    enter(page, 15, "898", says=RIGHT)
    write(page, 16, "Use 0.50.", model="With slower checks")

    run(page, 17, says="Cheapest: 0.45")
    run(page, 17, [("2, 30", "2, 60")], says=RIGHT)
    write(page, 18, "Flags are only added.", model="is still flagged")
    write(page, 19, "Up.", model="moves from 0.42 to 0.50")
    write(page, 20, "It is a range.", model="the luckiest point")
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
    tab_to(slider(guided))
    for _ in range(5):
        keys.press("ArrowLeft")
    tab_to(task(page, 9).get_by_role("button", name="This is my guess"))
    keys.press("Enter")
    expect(feedback(page, 9)).to_have_text("You guessed 0.37.")
    expect(text(guided, "curve_shape")).to_contain_text("802")
    for number, typed in ((10, "0.37"), (11, "802")):
        tab_to(task(page, number).get_by_role("textbox"))
        keys.type(f"{typed}\n")
        expect(feedback(page, number)).to_contain_text(RIGHT)
    tab_to(task(page, 12).get_by_role("textbox"))
    keys.type("Use 0.37.")
    keys.press("Tab")
    keys.press("Enter")
    expect(task(page, 12).get_by_text("337 flags")).to_be_visible()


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
    task(page, 9).get_by_role("button", name="This is my guess").tap()
    guided.get_by_role("button", name="Go to the cheapest").tap()
    expect(text(guided, "flags_per_day")).to_have_text("48")
    for number, typed in ((10, "0.37"), (11, "802")):
        tap_and_type(task(page, number).get_by_role("textbox"), typed)
        task(page, number).get_by_role("button", name="Check").tap()
        expect(feedback(page, number)).to_contain_text(RIGHT)
    tap_and_type(task(page, 12).get_by_role("textbox"), "Use 0.37.")
    task(page, 12).get_by_text("Show a model answer").tap()
    expect(task(page, 12).get_by_text("337 flags")).to_be_visible()


def test_a_learner_finishes_calibration_and_slices(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    open_lesson(page, "calibration-and-slices")
    press(task(page, 1), "Show the truth")
    expect(feedback(page, 1)).to_have_text("Choose Review or Accept for each one first.")
    label = task(page, 1).get_by_role("radiogroup").get_by_text("request refund")
    expect(label).to_be_hidden()
    decide(page, 1, ["Review", "Review", "Accept", "Accept", "Accept"])
    expect(feedback(page, 1)).to_contain_text("10 × 1 wrong answer + 1 × 2 reviews = 12 points")
    expect(label).to_be_visible()
    choose(page, 2, "Change the labels", says="marks its own test")
    choose(page, 2, "Ask a person", says=RIGHT)

    guess(page, 3, "0.7")
    expect(text(step(page, "The formula says 0.90"), "finding")).to_contain_text("1,713")
    run(page, 4, says="too far left")
    run(page, 4, [("10 * fp", "50 * fp")], says=RIGHT)
    enter(page, 5, "45", says="what the agent says")
    enter(page, 5, "92", says=RIGHT)
    choose(page, 6, "Find it again", says=RIGHT)

    better = text(step(page, "Which model is better?"), "versus_verdict")
    expect(better).not_to_contain_text("229")
    choose(page, 7, "Bayes", says=RIGHT)
    expect(better).to_contain_text("229")
    luck = step(page, "Is it more than luck?")
    press(luck, "Let a wrong answer cost 2")
    expect(text(luck, "versus_verdict")).to_contain_text("Too close to call")
    choose(page, 8, "too close", says=RIGHT)

    enter(page, 9, "56", says=RIGHT)
    bayes = step(page, "The other model leans the other way")
    expect(text(bayes, "groups_shape")).to_contain_text("83.7%")
    slider(bayes).press("Home")
    expect(text(bayes, "groups_shape")).not_to_contain_text("83.7%")
    choose(page, 10, "short messages", says=RIGHT)

    promise = step(page, "Make a promise")
    press(promise, "Go to 0.337")
    expect(text(promise, "risk_split")).to_contain_text("69.9%")
    enter(page, 11, "173", says=RIGHT)
    write(page, 12, "Label more first.", model="Not yet.")
    assert len([address for address in fetched if "banking" in address]) == 1
    axe(page)


def test_a_lesson_s_cell_follows_a_drag_and_typing_and_is_checked_only_on_run(page):
    open_lesson(page, "calibration-and-slices")
    guess(page, 3, "0.7")
    finding = text(step(page, "The formula says 0.90"), "finding")
    output = task(page, 4).locator(".cell-output")
    editor = task(page, 4).get_by_role("textbox", name="Python code")
    editor.click()
    price = editor.locator(".cell-number").first
    x, y = centre(price)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y, steps=10)
    page.mouse.up()
    expect(price).not_to_have_text("10")
    expect(finding).to_contain_text("is 0.5")

    price.dblclick()
    page.keyboard.type("50")
    expect(finding).to_contain_text("is 0.615")
    expect(output).not_to_contain_text(re.compile(f"{RIGHT}|too far"))
    press(task(page, 4), "Run")
    expect(output).to_contain_text(RIGHT)
