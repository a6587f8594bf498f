"""What can be checked of the accessibility list without a person: axe, reflow, colours, names."""

import pytest
from browsing import axe, laid_out, marked, python_ready
from exploring import box, centre, open_home, press, slider, text, x_of
from playwright.sync_api import expect

EVERYTHING = (
    "#v=1&scenario=findings&band=0.1&min_recall=0.995"
    "&open=ratios,roc,limits,base-rate,uncertainty,growth,calibration,groups,record,share"
)
SCHEMES = pytest.mark.parametrize("scheme", ["light", "dark"])
SMALL_TEXT = """[...document.querySelectorAll("body *")]
  .filter((e) => e.checkVisibility())
  .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
  .filter((e) => parseFloat(getComputedStyle(e).fontSize) < 12)
  .map((e) => e.outerHTML.slice(0, 80))"""
CLIPPED_LABELS = """[...document.querySelectorAll(".chart text, .handle")].filter((e) => {
  const { left, right, width } = e.getBoundingClientRect();
  return width && (left < 0 || right > innerWidth);
}).map((e) => e.textContent)"""


def pages_of(site):
    return sorted(p.name for p in site.dir.glob("*.html") if p.name != "cutline-offline.html")


@SCHEMES
def test_axe_finds_nothing_on_any_page_when_it_is_ready(new_page, site, scheme):
    page = new_page(color_scheme=scheme)
    for name in pages_of(site):
        page.goto(name)
        if page.locator(".explorer").count():
            python_ready(page)
        axe(page)


@SCHEMES
def test_axe_finds_nothing_with_every_panel_open_or_with_an_invalid_price(new_page, scheme):
    page = open_home(new_page(color_scheme=scheme), EVERYTHING)
    expect(text(page, "stability")).to_contain_text("resamples")
    press(page, "As text")
    press(page, "Embed")
    axe(page)
    box(page, "Cost of a miss").fill("-1")
    axe(page)


@SCHEMES
@pytest.mark.parametrize("name", ["index.html", "embed.html", "which-mistake.html"])
def test_axe_finds_nothing_while_python_loads_or_after_it_fails(new_page, scheme, name):
    page, waiting = new_page(color_scheme=scheme, expected_errors="Failed to load resource"), []
    page.route("**/assets/python-wasm*", lambda route: waiting.append(route))
    with page.expect_request("**/assets/python-wasm*"):
        page.goto(name)
    laid_out(page)
    axe(page)
    waiting[0].abort()
    expect(page.get_by_text("Python could not start").first).to_be_visible()
    axe(page)


@pytest.mark.parametrize("size", [(320, 640), (683, 384)], ids=["320 px", "200% zoom"])
def test_every_page_reflows_with_no_sideways_scroll_and_no_small_text(new_page, site, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    open_home(page, EVERYTHING)
    expect(text(page, "stability")).to_contain_text("resamples")
    for name in [None, *pages_of(site)]:
        if name:
            page.goto(name)
        laid_out(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], name
        assert page.evaluate(SMALL_TEXT) == [], name
        assert page.evaluate(CLIPPED_LABELS) == [], name


def test_nothing_jumps_or_leaves_the_screen_as_the_threshold_crosses_a_phone(new_page):
    page = open_home(new_page(viewport={"width": 320, "height": 640}))
    slider(page).press("Home")
    places = set()
    for _ in range(11):
        assert page.evaluate(CLIPPED_LABELS) == []
        tops = page.locator(".plot, .total").evaluate_all("(all) => all.map((e) => e.offsetTop)")
        places.add(tuple(tops))
        slider(page).press("PageUp")
    assert len(places) == 1


def test_a_finger_slides_the_handle_and_a_tap_moves_it(new_page):
    page = open_home(
        new_page(viewport={"width": 360, "height": 900}, has_touch=True, is_mobile=True)
    )
    handle = page.locator('[data-handle="threshold"]')
    assert min(handle.bounding_box()[side] for side in ("width", "height")) >= 44
    (x, y), reach = centre(handle), x_of(page, "0.8") - x_of(page, "0.6")
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        kind = "touchMove" if step else "touchStart"
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x + reach * step / 8, "y": y}]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.70")
    page.touchscreen.tap(x_of(page, "0.4"), centre(page.locator('[data-chart="scores"]'))[1])
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.40")


def test_forced_colours_keep_the_handle_the_band_and_the_curve(new_page):
    page = open_home(
        new_page(forced_colors="active", color_scheme="dark"), "#v=1&scenario=findings&band=0.1"
    )
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    marks = {
        ".handle span": "borderTopColor",
        ".hatch": "stroke",
        '[data-chart="curve"] path.line': "stroke",
        ".solid": "fill",
    }
    for mark, paint in marks.items():
        colour = page.locator(mark).first.evaluate(f"(mark) => getComputedStyle(mark).{paint}")
        assert colour.startswith("rgb"), mark
        assert colour not in (paper, "rgb(0, 0, 0)", "rgba(0, 0, 0, 0)"), mark


def test_the_figure_reads_in_order_with_its_controls_outside_the_images(page):
    page.goto("index.html")
    marked(page, "explorer-ready")
    press(page, "As text")
    expect(page.locator(".explorer-figure")).to_match_aria_snapshot("""
        - paragraph:
          - strong: The cheapest threshold is 0.42, at a cost of 606 points.
        - slider "Threshold": "0.5"
        - img "Scores of each class"
        - img "Cost at each threshold"
        - button "Lower it"
        - button "Raise it"
        - spinbutton "Exact threshold"
        - button "As text" [expanded]
        - status
        - group "Scores of each class":
          - table "Scores of each class"
        - group "Cost at each threshold":
          - table "Cost at each threshold":
            - rowgroup:
              - row "0.50 112 15 224 450 674"
    """)
    expect(page.get_by_role("img", name="Cost at each threshold")).to_have_accessible_description(
        "The cheapest threshold is 0.42, at a cost of 606 points. Any threshold from 0.37 to 0.50"
        " costs at most 15% more. Just outside that range, the curve climbs faster on the right,"
        " towards more misses. The cost is a sum. As the threshold rises, 2 × flagged falls and"
        " 30 × missed rises. Flagging everything costs 2,000, and flagging nothing costs 2,400."
        " A threshold of 0.50 costs 674, which is 68 (11%) more."
    )
