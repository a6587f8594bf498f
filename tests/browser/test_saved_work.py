"""Work that an earlier release saved must open in every later one."""

from playwright.sync_api import expect

VERSION_1 = {
    "cell:cost": {"code": "mine = 1", "base": "old = 0", "shelved": [], "reason": None},
    "notes:which-mistake": "Ask who sets the prices.",
    "answer:which-mistake--two-ways-to-be-wrong-question-1": {
        "given": "Acting wrongly",
        "checked": True,
        "settled": True,
    },
}
STORE = """(saved) => Object.entries(saved).forEach(([key, value]) =>
    localStorage.setItem(`cutline:/:${key}`, JSON.stringify({ version: 1, value })))"""


def test_version_1_code_notes_and_answers_open_whole(page):
    page.goto("which-mistake-key.html")
    page.evaluate(STORE, VERSION_1)
    page.goto("index.html")
    expect(page.get_by_role("textbox", name="Python code")).to_have_text("mine = 1")
    page.goto("which-mistake.html")
    expect(page.locator("[data-part=notes]")).to_have_value("Ask who sets the prices.")
    expect(page.get_by_role("radio", name="Acting wrongly")).to_be_checked()
