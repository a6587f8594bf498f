"""Using a cell as a learner does."""

from browsing import python_ready
from playwright.sync_api import expect


class Cell:
    """The first cell on a page."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator(".cell").first
        self.code = self.root.get_by_role("textbox", name="Python code")
        self.output = self.root.locator(".cell-output")
        self.status = self.root.locator(".cell-status")

    @classmethod
    def at_home(cls, page, address="index.html"):
        page.goto(address)
        python_ready(page)
        return cls(page)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def write(self, code):
        self.code.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def start(self, code=None):
        if code is not None:
            self.write(code)
            self.page.keyboard.press("Escape")  # A list of completions may be about to cover Run.
        self.button("Run").click()

    def run(self, code=None):
        self.start(code)
        self.finished()

    def finished(self):
        expect(self.button("Run")).to_be_enabled(timeout=120_000)

    def choose(self, example):
        self.root.get_by_label("Examples").select_option(label=example)


def expect_cheapest(page, threshold, cost):
    sentence = f"The cheapest threshold is {threshold}, at a cost of {cost} points."
    expect(page.locator(".explorer").first).to_contain_text(sentence)


def expect_explorer_works(page):
    """Ask for something that was not prebuilt, so that only a living Python can answer."""
    page.get_by_role("spinbutton", name="Cost of a miss").fill("60")
    expect_cheapest(page, "0.37", "802")
