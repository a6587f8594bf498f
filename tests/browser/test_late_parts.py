"""What follows the page as an asset: the other prebuilt views, and the code for files."""

from browsing import marked
from exploring import press, slider, text, unfold
from opening import pick, story, use
from playwright.sync_api import expect

ROWS = "score,label\n0.1,0\n0.4,0\n0.6,1\n0.9,1\n"


def hold(page, pattern):
    """Keep requests back. They gather in the list that this returns."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def test_every_scenario_drags_without_python(page):
    hold(page, "**/assets/python-*")
    page.goto("index.html")
    for button in page.locator("button[data-scenario]").all():
        button.click()
        expect(text(page, "fp")).not_to_have_text("")
        negatives = text(page, "negatives").text_content()
        expect(text(page, "fp")).not_to_have_text(negatives)
        slider(page).press("Home")
        expect(text(page, "fp")).to_have_text(negatives)


def test_a_link_to_another_scenario_shows_no_answer_until_its_own_has_come(page):
    hold(page, "**/assets/python-*")
    held = hold(page, "**/assets/*-views-*")
    with page.expect_request("**/assets/*-views-*"):
        page.goto("index.html#v=2&scenario=findings")
    marked(page, "explorer-ready")
    expect(text(page, "tp")).to_have_text("")
    expect(text(page, "finding")).not_to_contain_text("0.42")
    held[0].continue_()
    expect(page.locator("p.total")).to_contain_text("8,688")


def test_python_stands_in_for_views_that_never_come(new_page):
    page = new_page(expected_errors="Failed to load resource")
    page.route("**/assets/*-views-*", lambda route: route.abort())
    page.goto("index.html#v=2&scenario=findings")
    expect(page.locator("p.total")).to_contain_text("8,688")


def test_a_file_chosen_before_its_code_has_come_is_opened_when_it_has(page):
    held = hold(page, "**/assets/files-js-*")
    with page.expect_request("**/assets/files-js-*"):
        page.goto("index.html")
    pick(page, ROWS)
    held[0].continue_()
    use(page)
    expect(story(page)).to_contain_text("mine.csv")


def test_if_that_code_fails_to_come_the_page_says_so_and_keeps_the_file(new_page):
    page = new_page(expected_errors="Failed to load resource")
    page.route("**/assets/files-js-*", lambda route: route.abort())
    page.goto("index.html")
    unfold(page, "Save and share")
    expect(page.get_by_role("alert")).to_contain_text("A record cannot be written yet")
    expect(page.get_by_label("Why this choice?")).to_be_disabled()
    pick(page, ROWS)
    expect(page.get_by_role("alert")).to_contain_text("mine.csv cannot be opened yet")
    page.unroute("**/assets/files-js-*")
    press(page, "Try to load it again")
    use(page)
    expect(story(page)).to_contain_text("mine.csv")
    expect(page.get_by_label("Why this choice?")).to_be_enabled()
