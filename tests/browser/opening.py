"""Ways to open a file in the page, as a user would."""

from exploring import press
from playwright.sync_api import expect


def pick(page, content, name="mine.csv"):
    buffer = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
    page.get_by_label("Open a golden set").set_input_files(file)
    return page.get_by_role("dialog")


def use(page):
    press(page, "Use this file")
    expect(page.get_by_role("dialog")).to_be_hidden()


def story(page):
    return page.locator("[data-story]")
