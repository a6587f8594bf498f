"""Clear removes the learner's code from every address, and leaves an embed's own code alone."""

from urllib.parse import urlencode

from cells import Cell
from learning import clear
from playwright.sync_api import expect

CODE = "def cost(flagged, missed): return flagged + 777 * missed"
LINK = "#" + urlencode({"v": 1, "scenario": "tickets", "code": CODE})


def expect_no_code_after_back(page):
    page.go_back()
    expect(Cell(page).code).to_contain_text("2 * flagged + 30 * missed")
    expect(page.locator("[data-code-notice]")).to_be_hidden()
    assert "777" not in page.url


def test_code_that_ran_just_before_the_page_was_left_is_cleared(page):
    cell = Cell.at_home(page, f"index.html{LINK}")
    page.evaluate("() => { window.setTimeout = () => 0 }")  # They leave before any timer ends.
    cell.run()
    page.goto("which-mistake.html")
    clear(page)
    expect_no_code_after_back(page)


def test_loading_an_older_file_does_not_bring_cleared_code_back(page):
    cell = Cell.at_home(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").first.click()
    cell.run(CODE)
    assert "777" in page.evaluate("location.href")
    page.goto("which-mistake.html")
    clear(page)
    page.locator(".my-work [type=file]").set_input_files(download.value.path())
    expect(page.locator(".my-work [role=status]")).to_contain_text("Loaded")
    expect_no_code_after_back(page)


def test_an_embed_still_offers_its_code_after_clear(page):
    cell = Cell.at_home(page, f"embed.html{LINK}&panels=finding")
    cell.run()
    clear(page)
    expect(page.locator("[data-code-notice]")).to_contain_text("has not run")
    expect(cell.code).to_have_text(CODE)
    assert page.evaluate("localStorage.length") == 0


def test_show_the_code_moves_the_focus_even_before_the_editor_has_come(page):
    held = []
    page.route("**/assets/editor*", lambda route: held.append(route))
    page.goto("embed.html#v=1&scenario=tickets&panels=finding&code=answer=42")
    page.get_by_role("button", name="Show the code").press("Enter")
    expect(page.locator(".cell-code")).to_be_focused()
    page.unroute("**/assets/editor*")
    expect(Cell(page).code).to_be_focused()
