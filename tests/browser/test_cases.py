"""The panel of cases at the line."""

from browsing import axe, marked
from cells import Cell
from exploring import press, slider
from opening import pick, use
from playwright.sync_api import expect

MARKUP = "<b>loud</b> & {{ plain }}"
OWN = (
    f"score,label,message\n0.9,1,the top one\n0.7,0,{MARKUP}\n0.3,0,a calm one\n0.1,1,a lost one\n"
)


def at_line(page):
    return page.get_by_role("list", name="The cases at the line").get_by_role("listitem")


def misses(page):
    return page.get_by_role("list", name="The worst misses").get_by_role("listitem")


def test_it_follows_the_threshold_without_python_and_keeps_its_height(new_page):
    page = new_page(expected_errors="Failed to load resource")
    page.route("**/assets/python-*", lambda route: route.abort())
    page.goto("index.html")
    marked(page, "explorer-ready")
    panel = page.locator(".case-texts")
    height = panel.bounding_box()["height"]
    expect(at_line(page)).to_contain_text(["0.49 cleared", "0.50 caught"])
    expect(misses(page)).to_contain_text(["0.29 missed No rush.", "0.32 missed"])
    expect(panel).to_contain_text("Synthetic texts for only 60 of the 1,000 tickets.")

    slider(page).press("ArrowRight")
    expect(at_line(page)).to_contain_text(["0.50 missed Half of our staff", "0.51 false alarm"])
    expect(at_line(page).first).to_have_attribute("data-counts", "fn")
    expect(panel).to_contain_text("17 missed")
    for key, shown in (("Home", 0), ("End", 2)):
        slider(page).press(key)
        expect(misses(page)).to_have_count(shown)
        assert panel.bounding_box()["height"] == height


def test_a_files_texts_stay_text_outlive_stop_and_can_be_left_out(page):
    cell = Cell.at_home(page)
    expect(pick(page, OWN)).to_contain_text('"message" as the text')
    use(page)
    expect(at_line(page)).to_contain_text(["a calm one", MARKUP])
    expect(misses(page)).to_contain_text(["a lost one"])
    axe(page)

    cell.start("while True: pass")
    cell.button("Stop").click()
    cell.run("cases[0].text")
    expect(cell.output).to_contain_text("the top one")
    page.get_by_label("Exact threshold").fill("0.812")
    expect(at_line(page)).to_contain_text([MARKUP, "the top one"])

    press(page, "Change columns")
    page.get_by_text("More columns").click()
    page.get_by_label("Text (what").select_option("")
    use(page)
    expect(page.locator(".case-texts")).to_be_hidden()
