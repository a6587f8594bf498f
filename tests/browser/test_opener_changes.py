"""Changing how an opened file is read, and changing one's mind."""

import pytest
from browsing import axe
from cells import Cell
from exploring import box, open_home, press, text, unfold
from opening import pick, story, use
from playwright.sync_api import expect

WIDE = """score,label,team,split,one_in,risk
0.9,yes,a,test,1,90
0.7,no,b,test,1,70
0.6,yes,a,test,1,60
0.4,maybe,b,test,1,40
0.2,no,a,test,10,20
,no,b,test,1,10
0.1,yes,a,train,1,5
"""
SMALL = "score,label\n0.9,1\n0.7,0\n0.6,1\n0.2,0\n"
# Taking a file first lets go of the last one, and letting go of this never ends.
STUCK = """import js
from cutline.browser.held import held
class Stuck:
    def __del__(self):
        js.console.log("stuck")
        while True: pass
if type(held.get("upload")).__name__ != "Stuck":  # It runs when it is typed, and again on Run.
    held["upload"] = Stuck()"""
SETTINGS = {
    "Cost of a miss": "7",
    "Cases a week": "700",
    "Most flags a day": "90",
    "Base rate (%)": "20",
    "Exact threshold": "0.65",
}


def test_rows_labels_and_weights_are_chosen_and_said_and_come_back_after_stop(page):
    cell = Cell.at_home(page)
    dialog = pick(page, WIDE)
    page.get_by_label("Score column").select_option("score")
    expect(dialog).to_contain_text('the label "maybe"')
    page.get_by_label("maybe").check()
    dialog.get_by_text("More columns").click()
    page.get_by_label("Only rows where").select_option("split")
    page.get_by_label("Value of split").select_option("train")
    expect(dialog).to_contain_text("1 “yes” case among 1.")
    page.get_by_label("Value of split").select_option("test")
    page.get_by_label("Sampling weight").select_option("one_in")
    expect(dialog).to_contain_text("2 “yes” cases among 14.")
    axe(page)
    for said in ('"maybe"', "Line 7 has"):
        expect(dialog).to_contain_text(said)
    page.get_by_label("Go on without the 1 row").check()
    use(page)
    for said in ('"one_in" as the sampling weight', '"split" is "test"'):
        expect(story(page)).to_contain_text(said)
    expect(page.get_by_text("1 row of the file left out.")).to_be_visible()

    cell.start("while True: pass")
    cell.button("Stop").click()
    cell.run("len(cases), cases.total == 14, cases.source.sample_weight, cases.source.left_out")
    expect(cell.output).to_contain_text("(5, True, 'one_in', 1)")


def test_settings_and_code_outlive_a_change_of_columns_and_a_second_open(page):
    cell = Cell.at_home(page)
    rows = "score,label,team,other\n0.9,1,a,9\n0.7,0,b,7\n0.6,1,a,6\n0.2,0,b,2\n"
    pick(page, rows)
    use(page)
    unfold(page, "Precision, recall and limits")
    unfold(page, "Base rate")
    for name, value in SETTINGS.items():
        box(page, name).fill(value)
    cell.run("def cost(flagged, missed): return flagged + 5 * missed")

    def expect_kept(settings):
        for name, value in settings.items():
            expect(box(page, name)).to_have_value(value)
        expect(page.get_by_text("function is in use")).to_be_visible()

    press(page, "Change columns")
    page.get_by_text("More columns").click()
    page.get_by_label("Group", exact=True).select_option("team")
    use(page)
    expect(story(page)).to_contain_text('"team" as the group')
    expect_kept(SETTINGS)

    pick(page, rows + "0.1,0,a,1\n")
    use(page)
    expect(story(page)).to_contain_text("among 5")
    expect(story(page)).to_contain_text('"team" as the group')
    expect_kept(SETTINGS)

    press(page, "Change columns")
    page.get_by_label("Score column").select_option("other")
    use(page)
    expect(box(page, "Exact threshold")).not_to_have_value("0.65")
    expect_kept({name: value for name, value in SETTINGS.items() if "threshold" not in name})


# Presses "Use this file", and then Cancel as soon as Python has been handed the given call.
CANCEL_DURING = """(dialog, call) => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (step, ...rest) {
        post.call(this, step, ...rest);
        if (!Object.values(step ?? {}).some((part) => part?.includes?.(call))) return;
        MessagePort.prototype.postMessage = post;
        queueMicrotask(() => dialog.querySelector('[data-open="cancel"]').click());
    };
    dialog.querySelector('[data-open="use"]').click();
}"""


@pytest.mark.parametrize("call", ["opener.accept", "opener.account", "explorer.fixed"])
def test_cancel_at_any_step_after_use_keeps_the_old_data(page, call):
    pick(open_home(page), SMALL)
    use(page)
    rows = "".join(f"0.{k * 7919 % 10**6:06},{k % 3 // 2}\n" for k in range(600_000))
    dialog = pick(page, "score,label\n" + rows, "large.csv")
    expect(dialog).to_contain_text("among 600,000", timeout=120_000)
    dialog.evaluate(CANCEL_DURING, call)
    expect(dialog).to_be_hidden()
    box(page, "Cost of a miss").fill("7")
    box(page, "Exact threshold").fill("0.8")
    expect(text(page, "arithmetic")).to_have_text("1 × 0 + 7 × 1 = 7")
    expect(story(page)).to_contain_text("mine.csv")


@pytest.mark.parametrize("way", ["button", "escape"])
def test_cancel_frees_a_python_that_is_stuck_in_one_step(page, way):
    cell = Cell.at_home(page)
    pick(page, SMALL)
    use(page)
    cell.run(STUCK)
    with page.expect_console_message(lambda line: line.text == "stuck"):
        pick(page, SMALL, "stuck.csv")
    if way == "button":
        press(page, "Cancel")
    else:
        page.keyboard.press("Escape")
    box(page, "Cost of a miss").fill("7")
    box(page, "Exact threshold").fill("0.8")
    expect(text(page, "arithmetic")).to_have_text("1 × 0 + 7 × 1 = 7")


def test_a_doubt_stays_until_it_is_answered(page):
    dialog = pick(
        open_home(page), "score_a,score_b,label,team\n0.9,0.8,1,x\n0.1,0.3,0,y\n0.2,0.4,0,z\n"
    )
    expect(dialog).to_contain_text("Which column is the score?")
    dialog.get_by_text("More columns").click()
    page.get_by_label("Group", exact=True).select_option("team")
    expect(dialog).to_contain_text('"team" as the group')
    expect(dialog).to_contain_text("Which column is the score?")
    page.get_by_label("Score column").select_option("score_b")
    expect(dialog).not_to_contain_text("Which column is the score?")
