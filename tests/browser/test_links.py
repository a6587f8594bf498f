"""Links that restore a view, and explorers inside other pages."""

import re
from pathlib import Path
from urllib.parse import quote

import pytest
from cells import Cell
from exploring import box, open_home, press, slider, text, unfold
from playwright.sync_api import expect

GUIDE = Path(__file__).parents[2] / "docs" / "embedding.md"


def test_the_address_holds_the_settings_and_restores_the_view(new_page):
    page = open_home(new_page(), "#v=1&scenario=findings")
    press(page, "Use the cheapest band")
    unfold(page, "Precision, recall and limits")
    box(page, "Cost of a miss").fill("20")
    expect(page).to_have_url(re.compile(r"fn_cost=20.*band=0.09:0.52.*open=ratios,roc,limits"))
    other = new_page()
    other.goto(page.url)
    expect(text(other, "arithmetic")).to_have_text("4 × 192 + 20 × 5 + 2 × 770 = 2,408")
    expect(box(other, "Least recall")).to_be_visible()


def test_a_version_1_link_opens_whole(page):
    link = "#v=1&scenario=tickets&threshold=0.44&max_flags_per_day=30&min_recall=0.8&open=limits"
    open_home(page, link)
    expect(text(page, "arithmetic")).to_have_text("2 × 174 + 30 × 10 = 648")
    expect(box(page, "Least recall")).to_have_value("80")


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("#v=1&scenario=nope", "no scenario called “nope”"),
        ("#v=1&scenario=findings&threshold=0.4x", "not a value for threshold"),
        ("#v=1&scenario=findings&fn_cost=-4", "0 or more"),
        ("#v=1&scenario=findings&band=0.9:0.1", "the lower one first"),
        ("#v=1&%3Cimg%20src=x", "no setting called “<img src”"),
        ("#v=3&scenario=tickets", "newer Cutline"),
    ],
)
def test_a_damaged_link_gives_the_usual_view_and_says_why(page, link, reason):
    page.goto(f"index.html{link}")
    expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 30 × 15 = 674")


def test_code_in_a_link_is_shown_and_waits_for_run(page):
    open_home(page, "#v=1&code=def+cost(missed):%0A++++return+missed")
    expect(page.get_by_role("textbox", name="Python code")).to_contain_text("return missed")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 30 × 15 = 674")
    press(page, "Run")
    expect(text(page, "arithmetic")).to_have_text("cost(…) = 15")
    expect(page).to_have_url(re.compile("code=def"))


CODE = "def cost(flagged, missed): return 2 * flagged + 60 * missed"
NOT_RUN = "This link has its own cost function, which has not run."


def test_on_a_phone_the_headline_says_that_a_links_code_waits_and_copy_link_keeps_it(new_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_page(viewport={"width": 360, "height": 740}, permissions=permissions)
    open_home(page, f"#v=1&code={quote(CODE)}")
    expect(page.get_by_text(NOT_RUN)).to_be_in_viewport()
    assert page.evaluate("localStorage.length") == 0
    unfold(page, "Save and share")
    press(page, "Copy link")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "code=def+cost" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Raise it")
    expect(page.get_by_text("Copied.")).to_be_hidden()
    press(page, "Go on without it")
    expect(page.get_by_role("textbox", name="Python code")).to_contain_text(
        "2 * flagged + 30 * missed"
    )
    expect(page).not_to_have_url(re.compile("code="))


def test_a_link_without_code_is_not_priced_by_the_code_that_was_running(page):
    Cell.at_home(page).run(CODE)
    page.goto("index.html#v=1&fn_cost=15")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 15 × 15 = 449")
    expect(page.locator(".ghost")).to_have_count(0)


def test_a_link_with_other_prices_draws_no_curve_that_the_viewer_never_saw(page):
    open_home(page, "#v=1&fn_cost=60")
    expect(text(page, "finding")).to_contain_text("0.37")
    expect(page.locator(".ghost")).to_have_count(0)
    box(page, "Cost of a miss").fill("15")
    expect(page.locator(".ghost")).to_have_count(1)


def test_a_link_keeps_its_settings_when_python_fails_to_load_once(new_page):
    page = new_page(expected_errors="Failed to load")
    page.route("**/assets/python-wasm*", lambda route: route.fulfill(status=404))
    page.goto("index.html#v=1&fn_cost=60")
    expect(page.get_by_role("alert")).to_contain_text("Python could not start.")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(text(page, "finding")).not_to_contain_text("0.42")
    page.unroute_all()
    press(page, "Try again")
    expect(text(page, "finding")).to_contain_text("0.37, at a cost of 802")
    assert "fn_cost=60" in page.url


@pytest.fixture
def host(new_page, site, served, tmp_path):
    """Open another server's page, made of the given HTML and the guide's host script."""

    def open_host(html):
        script = re.search(r"```html\n(<script>.*?</script>)", GUIDE.read_text("utf-8"), re.DOTALL)[
            1
        ]
        head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        (tmp_path / "index.html").write_text(head + html + script, encoding="utf-8")
        page = new_page(origins=[site.url])
        page.goto(served(tmp_path).url)
        return page

    return open_host


def test_the_embed_snippet_shows_the_chosen_panels_and_fits_its_frame(page, host):
    open_home(page)
    box(page, "Cost of a miss").fill("60")
    unfold(page, "Save and share")
    press(page, "Embed")
    page.get_by_role("checkbox", name="Scores").uncheck()
    outer = host(page.get_by_role("textbox", name="HTML to paste").input_value())
    frame = outer.frame_locator("iframe")
    expect(text(frame, "finding")).to_contain_text("0.37, at a cost of 802")
    expect(frame.locator('[data-chart="curve"]')).to_be_visible()
    expect(frame.locator('[data-chart="scores"]')).to_be_hidden()
    expect(frame.get_by_role("table", name="Confusion matrix")).to_be_hidden()
    height = frame.locator("html").evaluate(
        "(html) => Math.ceil(html.getBoundingClientRect().height)"
    )
    expect(outer.locator("iframe")).to_have_css("height", f"{height}px")


def test_the_default_embed_carries_the_code_that_priced_the_view(page, host):
    Cell.at_home(page).run(CODE)
    unfold(page, "Save and share")
    press(page, "Embed")
    outer = host(page.get_by_role("textbox", name="HTML to paste").input_value())
    frame = outer.frame_locator("iframe")
    expect(frame.get_by_text(NOT_RUN)).to_be_visible()
    press(frame, "Run")
    expect(text(frame, "finding")).to_contain_text("0.37, at a cost of 802")
    expect(frame.get_by_text(NOT_RUN)).to_be_hidden()


def test_a_framed_lesson_reports_its_height_too(site, host):
    page = host(f'<iframe class="cutline" width="900" src="{site.url}which-mistake.html"></iframe>')
    expect(page.locator("iframe")).to_have_css("height", re.compile(r"^\d{4,5}px"))


def test_back_returns_from_the_link_to_a_band(page):
    open_home(page).get_by_role("link", name="See a band").click()
    expect(text(page, "arithmetic")).to_contain_text("8,688")
    page.go_back()
    expect(text(page, "arithmetic")).to_contain_text("674")


def test_the_address_keeps_up_with_a_sweep_and_typing_a_threshold_ends_it(page):
    press(open_home(page), "Play")
    box(page, "Cost of a miss").fill("45")
    expect(page).to_have_url(re.compile("fn_cost=45"))
    box(page, "Exact threshold").fill("0.255")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page).to_have_url(re.compile("threshold=0.255"))


def embeds(site, host, links):
    tags = (
        f'<iframe class="cutline" width="700" src="{site.url}embed.html#v=1{link}"></iframe>'
        for link in links
    )
    page = host("".join(tags))
    frames = [page.frame_locator("iframe").nth(k) for k in range(len(links))]
    for frame in frames:
        expect(slider(frame)).to_have_attribute("aria-valuetext", re.compile("0"))
    started = (
        "performance.getEntriesByType('resource').some(({name}) => name.includes('python-wasm'))"
    )
    return frames, lambda: [frame.evaluate(started) for frame in page.frames[1:]]


def test_five_embeds_start_no_python_until_one_is_used(site, host):
    frames, started = embeds(site, host, ["", "&threshold=0.3", "&scenario=findings", "", ""])
    expect(text(frames[1], "arithmetic")).to_have_text("2 × 442 + 30 × 1 = 914")
    expect(text(frames[2], "arithmetic")).to_contain_text("8,688")
    assert started() == [False] * 5
    box(frames[0], "Cost of a miss").fill("15")
    expect(text(frames[0], "finding")).to_contain_text("0.50, at a cost of 449")
    assert started().count(True) == 1


def test_of_five_embeds_that_need_python_one_starts_and_the_rest_wait(site, host):
    frames, started = embeds(site, host, ["&fn_cost=60"] * 5)
    for frame in frames:  # Each decides only when its prebuilt views have come.
        answer = text(frame, "finding").filter(has_text="0.37")
        expect(frame.get_by_role("button", name="Start it").or_(answer)).to_be_visible()
    asleep = [
        frame for frame in frames if frame.get_by_role("button", name="Start it").is_visible()
    ]
    assert len(asleep) == 4
    (awake,) = (frame for frame in frames if frame not in asleep)
    expect(text(awake, "finding")).to_contain_text("0.37")
    assert started().count(True) == 1
    press(asleep[0], "Start it")
    expect(text(asleep[0], "finding")).to_contain_text("0.37")
