"""A reload closes a user's file, and loses nothing else."""

from exploring import box, open_home, text
from opening import pick, use
from playwright.sync_api import expect

FILE = "score,label,risk\n0.9,1,20\n0.7,0,70\n0.6,1,90\n0.2,0,10\n"
NAME = "<b>mine</b> (1).csv"


def test_the_page_names_the_file_and_its_columns_and_settings_come_back(page):
    open_home(page)
    notice = page.get_by_text("Open that file again")
    expect(notice).to_be_hidden()
    pick(page, FILE, NAME)
    page.get_by_label("Score column").select_option("risk")
    use(page)
    box(page, "Cost of a miss").fill("7")
    page.get_by_label("Exact threshold").fill("40")
    expect(text(page, "arithmetic")).to_have_text("1 × 1 + 7 × 1 = 8")
    page.wait_for_function("() => history.state?.file?.settings.threshold === 40")

    for _ in range(2):
        page.reload()
        expect(notice).to_contain_text(f"closed {NAME}.")
    pick(page, FILE, NAME)
    expect(page.get_by_label("Score column")).to_have_value("risk")
    use(page)
    expect(text(page, "arithmetic")).to_have_text("1 × 1 + 7 × 1 = 8")
    expect(notice).to_be_hidden()
    expect(page.get_by_label("Exact threshold")).to_have_value("40")
