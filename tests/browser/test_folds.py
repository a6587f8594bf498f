"""The folds: what opens them, what they hold, and the samples that one of them draws."""

import re
import shutil

from browsing import axe, drawn, laid_out
from exploring import box, open_home, press, slider, text, unfold
from playwright.sync_api import expect

from cutline_site.paths import DATA

RELEASED = [
    "ratios",
    "limits",
    "base-rate",
    "uncertainty",
    "growth",
    "calibration",
    "groups",
    "record",
    "share",
]
PHONE = {"width": 360, "height": 640}
DRAW = "Draw another sample"
OVERLAPS = """(chart) => {
  const boxes = (kind) => [...chart.querySelectorAll(kind)].map((e) => e.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const marks = [...boxes("text"), ...boxes("circle")];
  const crowded = (label) => marks.filter((mark) => meet(label, mark)).length > 1;
  return boxes("text").filter(crowded).length;
}"""


def section(page, name):
    return page.locator(f'section[data-panel="{name}"]')


def test_every_released_panel_name_opens_its_content_and_one_fold_only(page):
    open_home(page)
    expect(page.locator("details.fold:visible")).to_have_count(5)
    for name in RELEASED:
        page.goto(f"index.html#v=1&scenario=findings&open={name}")
        expect(section(page, name)).to_be_in_viewport()
        expect(page.locator("details.fold[open]")).to_have_count(1)
        # The address follows a fold after a pause, and must not then overwrite the next link.
        is_linked = name not in ("record", "share")
        if is_linked:
            expect(page).to_have_url(re.compile("#v=2.*open="))
        page.locator("details.fold[open] > summary").click()
        if is_linked:
            expect(page).not_to_have_url(re.compile("open="))


def test_an_embed_shows_and_computes_only_the_part_of_a_fold_that_it_names(page):
    page.goto("embed.html#v=1&scenario=findings&panels=finding,groups")
    expect(page.locator("details.fold:visible")).to_have_count(1)
    unfold(page, "Calibration and groups")
    expect(text(page, "groups_shape")).to_contain_text("The share")
    expect(section(page, "calibration")).to_be_hidden()
    expect(text(page, "calibration_shape")).to_have_text("")


def test_groups_appear_only_for_data_that_has_them(page):
    open_home(page, "#v=2&scenario=tickets&open=groups")
    expect(text(page, "calibration_shape")).to_be_visible()
    expect(section(page, "groups")).to_be_hidden()
    press(page, "Security findings")
    expect(text(page, "groups_shape")).to_be_visible()


def test_on_a_phone_the_group_tables_fit_and_no_label_covers_a_calibration_dot(new_page):
    page = open_home(
        new_page(viewport=PHONE), "#v=2&scenario=findings&band=0.1&base_rate=0.2&open=groups"
    )
    press(page, "Counts and cost")
    tables = page.locator('[data-table^="group"]:visible')
    expect(tables).to_have_count(4)
    assert tables.evaluate_all("(all) => all.map((e) => e.scrollWidth - e.clientWidth)") == [0] * 4
    for title in ("Support tickets", "Spam", "Security findings"):
        press(page, title)
        expect(text(page, "calibration_shape")).to_contain_text("A flag pays")
        drawn(page)
        assert page.locator('[data-chart="calibration"]').evaluate(OVERLAPS) == 0


def test_samples_gather_on_the_cost_chart_until_the_question_changes(page):
    open_home(page, "#v=2&open=resample")
    lines, said = page.locator('.plot [data-chart="curve"] .resample'), text(page, "resamples_said")
    for _ in range(3):
        press(page, DRAW)
    expect(said).to_contain_text("In sample 3, the cheapest threshold is")
    expect(said).to_contain_text("The set itself: 0.42.")
    slider(page).press("PageDown")
    expect(lines).to_have_count(3)
    expect(page.locator('.plot [data-chart="curve"] .resample-best')).to_have_count(3)
    axe(page)
    for change in (
        lambda: box(page, "Cost of a miss").fill("60"),
        lambda: press(page, "Spam"),
        lambda: unfold(page, "Uncertainty"),
    ):
        change()
        expect(lines).to_have_count(0)
        expect(said).to_have_text("")
        if section(page, "resample").is_hidden():
            unfold(page, "Uncertainty")
        press(page, DRAW)
        expect(said).to_contain_text("In sample 1,")
        expect(lines).to_have_count(1)


def test_on_a_phone_a_sample_is_drawn_in_view_of_the_button(new_page):
    page = open_home(new_page(viewport=PHONE), "#v=2&open=resample")
    press(page, DRAW)
    expect(page.locator('[data-chart="resamples"] .resample-best')).to_be_in_viewport()
    expect(text(page, "resamples_said")).to_be_in_viewport()
    expect(page.get_by_role("button", name=DRAW)).to_be_in_viewport()


def test_a_base_rate_and_reviewers_mistakes_are_explained_with_every_fold_closed(page):
    open_home(page, "#v=2&scenario=tickets&base_rate=0.02")
    expect(page.get_by_text("its 80 urgent tickets count as 20 here")).to_be_in_viewport()
    page.goto("index.html#v=2&scenario=findings&band=0.1&reviewer_accuracy=0.9")
    expect(page.get_by_text("Reviewers get 10% of their cases wrong")).to_be_visible()
    page.goto("index.html#v=2&scenario=screening&fp_cost=0")
    expect(page.get_by_role("button", name="Go to the fewest flags")).to_be_visible()


def test_a_lesson_draws_samples_with_or_without_the_cost_curve(new_page, build_site, tmp_path):
    for name in ("tickets.csv", "tickets.toml"):
        shutil.copy(DATA / name, tmp_path)
    steps = "".join(
        f"## Step {number}\n\nDraw.\n\n::: explorer\npanels = {panels}\n:::\n\n"
        for number, panels in enumerate((["curve", "resample"], ["scores", "resample"]))
    )
    lesson = f'# Luck\n\n::: lesson\nscenario = "tickets"\n\nOther cases.\n:::\n\n{steps}'
    (tmp_path / "luck.md").write_text(lesson, encoding="utf-8")
    page = new_page(viewport=PHONE)
    page.goto(f"{build_site(tmp_path, plots=False).url}luck.html")
    laid_out(page)
    for explorer in (page.locator(".explorer").first, page.locator(".explorer").last):
        press(explorer, DRAW)
        expect(text(explorer, "resamples_said")).to_contain_text("In sample 1,")
        expect(explorer.locator(".resample-best")).to_have_count(1)
        expect(explorer.locator(".resample-best")).to_be_in_viewport()
