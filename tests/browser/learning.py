"""Ways to work through a lesson, as a learner would."""

from browsing import laid_out, python_ready
from playwright.sync_api import expect


def open_lesson(page, name):
    page.goto(f"{name}.html")
    python_ready(page)
    return page


def step(page, title):
    return page.locator(".step").filter(has=page.get_by_role("heading", name=title, exact=True))


def task(page, number):
    return page.locator(".task").filter(has_text=f"Task {number} ·")


def feedback(page, number):
    return task(page, number).locator("[data-part=status]")


def choose(page, number, label, *, says):
    task(page, number).get_by_role("radio", name=label).check()
    task(page, number).get_by_role("button", name="Check").click()
    expect(feedback(page, number)).to_contain_text(says)


def enter(page, number, typed, *, says):
    task(page, number).get_by_role("textbox").fill(typed)
    task(page, number).get_by_role("button", name="Check").click()
    expect(feedback(page, number)).to_contain_text(says)


def decide(page, number, choices):
    """Make a choice for each case, and look at the truth."""
    for case, choice in zip(
        task(page, number).get_by_role("radiogroup").all(), choices, strict=True
    ):
        case.get_by_role("radio", name=choice).check()
    task(page, number).get_by_role("button", name="Show the truth").click()


def guess(page, number, threshold):
    figure = page.locator(".step").filter(has=task(page, number))
    figure.get_by_role("slider", name="Threshold", exact=True).fill(threshold)
    task(page, number).get_by_role("button", name="This is my guess").click()
    expect(feedback(page, number)).to_contain_text(f"You guessed {threshold}")


def write(page, number, sentence, *, model):
    task(page, number).get_by_role("textbox").fill(sentence)
    expect(task(page, number).get_by_text(model)).to_be_hidden()
    task(page, number).get_by_text("Show a model answer").click()
    expect(task(page, number).get_by_text(model)).to_be_visible()


def run(page, number, edits=(), *, says):
    """Make some replacements in a task's code, and run it."""
    editor = task(page, number).get_by_role("textbox", name="Python code")
    editor.click()
    code = "\n".join(editor.locator(".cm-line").all_text_contents())
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Escape")  # A list of completions may be about to cover Run.
    button = task(page, number).get_by_role("button", name="Run")
    button.click()
    expect(button).to_be_enabled()  # The output comes before the run has ended and been counted.
    expect(task(page, number).locator(".cell-output")).to_contain_text(says)


def clear(page):
    """Clear the learner's work. That happens only in the frame after the dialog has closed."""
    laid_out(page)
    page.get_by_role("button", name="Clear my work").click()
    page.get_by_role("button", name="Clear it all").click()
    expect(page.get_by_text("Your work has been cleared.")).to_be_visible()
