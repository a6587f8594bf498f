"""A learner's work: where it is kept, what moves it, and that an earlier release's still opens."""

import json
import shutil
from pathlib import Path

import pytest
from browsing import axe, laid_out
from cells import Cell, expect_cheapest
from exploring import press, text, unfold
from learning import choose, clear, enter, feedback, guess, run, step, task
from playwright.sync_api import expect

# The storage of a browser in which the first release's own pages were used.
VERSION_1 = json.loads(Path(__file__).with_name("saved-work-v1.json").read_bytes())
RIGHT = "That is right."
LESSON = """# {title}

## Pick

::: question choice
Which is worse?

- [x] {right}
- [ ] A false alarm
:::
"""


def notes(page):
    return page.get_by_role("textbox", name="Your notes")


def downloaded(page, path):
    with page.expect_download() as download:
        page.locator(".my-work").get_by_role("button", name="Download my work").click()
    download.value.save_as(path)
    return json.loads(path.read_bytes())


def load(page, path):
    laid_out(page)
    with page.expect_file_chooser() as chooser:
        press(page, "Load my work")
    chooser.value.set_files(path)


def test_version_1_work_opens_whole_is_taken_over_once_and_can_be_cleared(page, tmp_path):
    page.goto("which-mistake-worksheet.html")
    page.evaluate("(saved) => Object.assign(localStorage, saved)", VERSION_1)
    page.evaluate("localStorage['cutline:/other/:notes:which-mistake'] = 'not ours'")

    page.goto("thresholds-and-costs.html")
    laid_out(page)
    expect(notes(page)).to_have_value("Ask who sets the prices.")
    expect(task(page, 2).get_by_role("textbox")).to_have_value("")
    expect(feedback(page, 3)).to_be_empty()
    expect(task(page, 12).get_by_role("textbox")).to_have_value("Use 0.37.\nIt is “cheapest”.")
    removed = {
        "Do it in code, cell 1": "60 * missed",
        "One threshold three consequences, question 1": "530",
        "Read the cost curve, question 1": "A little under 0.50",
    }
    expect(page.locator(".lesson-removed dt")).to_have_text([*removed])
    expect(page.locator(".lesson-removed dd")).to_contain_text([*removed.values()])
    with page.expect_download() as download:
        press(page, "Download my notes")
    markdown = download.value.path().read_text(encoding="utf-8").partition("no longer has")[2]
    assert all(f"### {name}" in markdown and old in markdown for name, old in removed.items())
    assert not VERSION_1.keys() & set(page.evaluate("Object.keys(localStorage)"))
    tasks = downloaded(page, tmp_path / "work.json")["tasks"].values()
    assert {(each["first"], each["tries"], each["revealed"]) for each in tasks} == {(None,) * 3}

    page.goto("which-mistake.html")
    expect(notes(page)).to_have_value("Błąd <b>one</b>")
    expect(page.get_by_role("radio", name="Acting wrongly")).to_be_checked()
    cell = Cell.at_home(page)
    expect(cell.code).to_have_text("mine = 2")
    cell.button("Undo").click()
    expect(cell.code).to_have_text("first = 1")
    unfold(page, "Save and share")
    expect(page.get_by_label("Why this choice?")).to_have_value("The team lead agreed.")

    clear(page)
    expect(page.get_by_label("Why this choice?")).to_have_value("")
    others = ["cutline:/other/:notes:which-mistake"]
    assert page.evaluate("Object.keys(localStorage)") == others


def test_a_republished_course_keeps_its_work_and_another_course_does_not_share_it(
    watched_page, build_site, served, tmp_path
):
    def publish(folder, lessons):
        content = tmp_path / "content" / folder
        content.mkdir(parents=True)
        for name, lesson in lessons.items():
            (content / f"{name}.md").write_text(LESSON.format(**lesson), encoding="utf-8")
        shutil.copytree(build_site(content, plots=False).dir, tmp_path / "www" / folder)

    first = {"title": "Mistakes", "right": "A mis"}
    publish("1", {"lesson": first})
    publish("2", {"added": first | {"title": "New"}, "lesson": first | {"right": "A lost parcel"}})
    publish("other", {"lesson": first | {"title": "Something else"}})
    page = watched_page(base_url=served(tmp_path / "www").url)

    page.goto("1/lesson.html")
    choose(page, 1, "A mis", says=RIGHT)
    notes(page).fill("Mine")
    page.goto("other/lesson.html")
    expect(notes(page)).to_have_value("")
    notes(page).fill("Theirs")
    clear(page)
    page.goto("2/lesson.html")
    expect(notes(page)).to_have_value("Mine")
    expect(page.get_by_role("radio", name="A lost parcel")).to_be_checked()
    expect(feedback(page, 1)).to_contain_text(RIGHT)


def test_a_second_tab_follows_each_change_and_clear(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("thresholds-and-costs.html")
    guess(page, 3, "0.3")
    expect(text(step(other, "Put them on one scale"), "finding")).to_contain_text("0.42")
    notes(other).fill("From the second tab")
    expect(notes(page)).to_have_value("From the second tab")
    clear(page)
    expect(notes(other)).to_have_value("")
    expect(feedback(other, 3)).to_be_empty()
    expect(text(step(other, "Put them on one scale"), "finding")).not_to_contain_text("0.42")


def test_clear_ends_a_running_function_and_neither_the_address_nor_undo_brings_it_back(page):
    cell = Cell.at_home(page)
    cell.run("def cost(flagged, missed): return 2 * flagged + 60 * missed")
    page.wait_for_url("**code=**")
    page.goto("which-mistake.html")
    clear(page)
    page.go_back()
    expect(cell.code).to_contain_text("2 * flagged + 30 * missed")
    assert "code=" not in page.url

    cell.run("def cost(flagged, missed): return 2 * flagged + 60 * missed")
    clear(page)
    expect_cheapest(page, "0.42", "606")
    cell.code.press("ControlOrMeta+z")
    expect(cell.code).to_contain_text("2 * flagged + 30 * missed")
    assert page.evaluate("localStorage.length") == 0


def test_an_edit_that_fails_is_what_a_reload_shows(page):
    cell = Cell.at_home(page)
    cell.run("def cost(flagged, missed): return 2 * flagged + 60 * missed")
    page.wait_for_url("**code=**")
    cell.run("def cost(flagged, missed): return oops")
    page.reload()
    expect(cell.code).to_contain_text("oops")
    expect(page.get_by_text("Your cost function waits for you to press Run.")).to_be_in_viewport()
    expect(cell.root.get_by_text("came with a link")).to_be_hidden()
    expect(cell.status).to_contain_text("This code has not run yet")


def test_when_storage_fills_the_work_says_so_and_can_still_be_downloaded(page):
    page.goto("thresholds-and-costs.html")
    enter(page, 2, "9", says=RIGHT)
    expect(task(page, 2).locator(".saved")).to_have_text("Saved.")
    page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2)
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
    }""")
    notes(page).fill("No room for this")
    line = page.locator(".lesson-end .saved")
    expect(line).to_contain_text("Not saved")
    expect(task(page, 2).locator(".saved")).to_have_text("Saved.")
    with page.expect_download() as download:
        line.get_by_role("button", name="Download my work").click()
    assert "No room for this" in download.value.path().read_text(encoding="utf-8")

    page.evaluate("localStorage.removeItem('filler')")
    enter(page, 2, "10", says="Not quite.")
    expect(line).to_have_text("Saved.")


def test_where_storage_is_short_lived_the_download_is_offered_beside_the_work(page):
    page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer'})")
    page.goto("thresholds-and-costs.html")
    notes(page).fill("A week is short")
    expect(page.locator(".lesson-end .saved")).to_contain_text("7 days away. Download my work")


def test_work_travels_by_file_with_its_history_and_runs_no_code(new_page, tmp_path):
    page, path = new_page(), tmp_path / "work.json"
    page.goto("thresholds-and-costs.html")
    enter(page, 2, "66", says="That is for a week")
    task(page, 2).get_by_role("button", name="Check").click()
    enter(page, 2, "9", says=RIGHT)
    task(page, 11).get_by_text("Show the answer").click()
    run(page, 4, says="Not yet.")
    run(page, 4, [("30 * missed", "20 * missed")], says=RIGHT)
    page.get_by_label("Your name").fill("Zoë")
    file = downloaded(page, path)
    told = {(t["kind"], t["tries"], t["right"], t["revealed"]) for t in file["tasks"].values()}
    assert told == {("number", 2, True, False), ("number", 0, None, True), ("code", 2, True, False)}
    assert "66" in [each["first"] for each in file["tasks"].values()]

    elsewhere = new_page()
    elsewhere.goto("thresholds-and-costs.html")
    load(elsewhere, path)
    expect(feedback(elsewhere, 2)).to_contain_text(RIGHT)
    expect(elsewhere.get_by_label("Your name")).to_have_value("Zoë")
    expect(task(elsewhere, 4).get_by_text("It has not run.")).to_be_visible()
    expect(task(elsewhere, 4).locator(".cell-output")).to_be_empty()
    assert downloaded(elsewhere, tmp_path / "again.json")["learner"] == file["learner"]
    clear(elsewhere)
    assert downloaded(elsewhere, tmp_path / "new.json")["learner"] != file["learner"]


def test_loading_asks_before_it_replaces_newer_work_or_another_learners(page, tmp_path):
    path = tmp_path / "work.json"
    page.goto("thresholds-and-costs.html")
    notes(page).fill("Monday")
    downloaded(page, path)
    for choice, left in (("Keep the newer work", "Tuesday"), ("Use the file’s work", "Monday")):
        notes(page).fill("Tuesday")
        load(page, path)
        press(page, choice)
        expect(page.get_by_text("Loaded work.json")).to_be_visible()
        expect(notes(page)).to_have_value(left)

    clear(page)
    enter(page, 2, "9", says=RIGHT)
    load(page, path)
    expect(page.get_by_role("dialog")).to_contain_text("another learner")
    axe(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("Nothing was loaded.")).to_be_visible()
    expect(feedback(page, 2)).to_contain_text(RIGHT)
    load(page, path)
    press(page, "Replace it")
    expect(notes(page)).to_have_value("Monday")
    expect(feedback(page, 2)).to_be_empty()


def test_a_file_loads_whole_if_the_work_is_cleared_while_it_asks(page, tmp_path):
    path, other = tmp_path / "work.json", page.context.new_page()
    for tab in (other, page):
        tab.goto("thresholds-and-costs.html")
    enter(page, 2, "9", says=RIGHT)
    notes(page).fill("Monday")
    downloaded(page, path)
    notes(page).fill("Tuesday")
    load(page, path)
    expect(page.get_by_role("dialog")).to_contain_text("newer work")
    expect(notes(other)).to_have_value("Tuesday")
    clear(other)
    expect(page.locator("[data-part=notes]")).to_have_value("")
    press(page, "Keep the newer work")
    expect(notes(page)).to_have_value("Monday")
    expect(feedback(page, 2)).to_contain_text(RIGHT)


@pytest.mark.parametrize("content", ["score,label\n1,1", '{"format": "cutline-work", "vers'])
def test_a_wrong_file_is_named_and_changes_nothing(page, tmp_path, content):
    (tmp_path / "wrong.json").write_text(content, encoding="utf-8")
    page.goto("thresholds-and-costs.html")
    notes(page).fill("Mine")
    load(page, tmp_path / "wrong.json")
    expect(page.get_by_text("wrong.json was not loaded.")).to_be_visible()
    expect(notes(page)).to_have_value("Mine")
