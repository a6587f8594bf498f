"""A page that is changed bit by bit ends as one that was opened on the same settings."""

from browsing import python_ready
from exploring import box, open_home, press, slider, text
from playwright.sync_api import expect

# Attributes may come in any order. Only a page that has changed has a last curve.
SHOWN = """() => {
  const plain = (node) => node.nodeValue ?? [
    node.nodeName,
    [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
    [...node.childNodes].filter((child) => !child.matches?.(".ghost")).map(plain),
  ];
  const tables = [...document.querySelectorAll(".in-words tr")];
  return [
    [...document.querySelectorAll(".plot svg")].map(plain),
    tables.map((row) => [...row.cells].map((cell) => [cell.tagName, cell.textContent])),
  ];
}"""


def test_charts_and_tables_that_were_patched_equal_those_drawn_afresh(page, new_page):
    open_home(page)
    box(page, "Cost of a miss").fill("300")
    expect(text(page, "arithmetic")).to_contain_text("300 ×")
    press(page, "Banking")
    press(page, "Security findings")
    slider(page, "Band width").fill("0.1")
    box(page, "Cost of a miss").fill("9")
    expect(text(page, "arithmetic")).to_contain_text("9 ×")
    page.wait_for_url("**/*fn_cost=9*")

    fresh = new_page()
    fresh.goto(page.url)
    python_ready(fresh)
    expect(text(fresh, "arithmetic")).to_have_text(text(page, "arithmetic").inner_text())
    for each in (page, fresh):  # A chart follows a new size in the next frame.
        each.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate(SHOWN) == fresh.evaluate(SHOWN)


def test_a_link_that_comes_as_the_address_is_due_to_be_written_wins(page):
    open_home(page)
    page.evaluate(
        """() => {
            document.querySelector('[data-action="raise"]').click();
            for (const due = performance.now() + 600; performance.now() < due; );
            location.hash = "v=2&scenario=tickets&threshold=0.3";
        }"""
    )
    expect(slider(page)).to_have_value("0.3")
