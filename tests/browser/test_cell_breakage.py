"""Each way of breaking the cell gets a helpful message, and leaves the explorer working."""

import pytest
from browsing import python_ready
from cells import Cell, expect_cheapest, expect_explorer_works
from playwright.sync_api import expect

HANGS = "def cost(missed):\n    while missed == 7: pass\n    return missed"
MISTAKES = {
    "a flood of output": ("while True: print('again')", "printed more than 1,000,000"),
    "deep recursion": ("def f(): return f()\nf()", "kept calling itself"),
    "running out of memory": ("x = []\nwhile True: x.append(bytes(1 << 28))", "ran out of memory"),
    "a list larger than memory": ("[0] * 10**10", "more than fits in memory"),
    "input()": ("input('Price? ')", "input() cannot ask questions here"),
    "sys.exit()": ("import sys\nsys.exit(1)", "sys.exit() ended this run"),
    "a missing import": ("import pandas", "This site does not include pandas"),
    "a syntax error": ("def cost(:", "SyntaxError"),
    "a patched module": (
        "cutline.model.problem.Problem.cost = lambda *_: 0\ncutline.score = None",
        "Your code changed Problem.cost and cutline.score",
    ),
    "a patched built-in": ("import builtins\nbuiltins.len = None", "Your code changed len"),
    "emptied cases": ("cases.positives.scores.clear()\ncases.positives.scores", "[]"),
    "a cost that raises": ("def cost(tp, flagged):\n    return tp / flagged", "Line 2, in cost"),
    "a cost that raises at one threshold": (
        "def cost(missed):\n    return 1 / (missed - 7)",
        "Line 2, in cost",
    ),
    "a cost that returns NaN": ("def cost(): return float('nan')", "cost returned nan"),
    "a cost that returns None": ("def cost(missed): missed * 2", "Is a return missing?"),
    "a cost that returns text": ("def cost(): return 'cheap'", "cost returned the text 'cheap'"),
    "a cost with an unknown name": ("def cost(misses): return misses", "asks for “misses”"),
    "a cost that hangs": (HANGS, "ran for too long"),
    "an endless loop": ("print('so far')\nwhile True: pass", "so farYour code ran for too long"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_learner_is_helped_and_loses_nothing_after(page, mistake):
    code, message = MISTAKES[mistake]
    cell = Cell.at_home(page)
    cell.run(code)
    expect(cell.output).to_contain_text(message)
    expect(cell.code.locator(".cm-line")).to_have_text(code.split("\n"))
    expect_explorer_works(page)
    cell.run("cutline.score(cases, threshold).tp")
    expect(cell.output).to_have_text("65")


@pytest.mark.parametrize(
    "code", ["while True: pass", "import asyncio\nwhile True: await asyncio.sleep(0.01)"]
)
def test_an_endless_loop_says_so_leaves_the_page_alive_and_stops_when_asked(page, code):
    cell = Cell.at_home(page)
    cell.start(code)
    expect(cell.status).to_have_text("Still running. Press Stop to end it.")
    page.get_by_role("button", name="Raise it").click()
    expect(page.get_by_role("slider", name="Threshold", exact=True)).not_to_have_value("0.5")
    cell.button("Stop").click()
    expect(cell.output).to_contain_text("Stopped.")
    expect_explorer_works(page)


def test_stop_ends_a_cost_that_hangs_in_the_search(page):
    cell = Cell.at_home(page)
    cell.start(HANGS)
    expect(cell.status).to_contain_text("Trying your function")
    cell.button("Stop").click()
    expect(cell.output).to_contain_text("Stopped.")
    expect_explorer_works(page)


def test_a_cost_that_hangs_later_is_dropped_and_not_rerun_even_after_a_reload(page):
    cell = Cell.at_home(page)
    cell.run("def cost(missed, fn_cost):\n    while fn_cost == 60: pass\n    return missed")
    expect(cell.status).to_contain_text("The charts use your function.")
    expect_explorer_works(page)
    expect(cell.output).to_contain_text("ran for too long")
    page.reload()
    python_ready(page)
    expect_cheapest(page, "0.37", "802")
    expect(cell.output).to_be_empty()


def test_a_crash_of_python_itself_is_survived(new_page):
    page = new_page(expected_errors=".")  # Pyodide logs its own last words.
    cell = Cell.at_home(page)
    cell.run("import os\nos.abort()")
    expect(cell.output).to_contain_text("started again")
    expect_explorer_works(page)
