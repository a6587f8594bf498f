"""Learners work in the pages and hand in their files, and a teacher reads them with no network."""

import csv
import json
import shutil

import pytest
from browsing import axe, python_ready
from classes import synthetic_class
from learning import choose, decide, enter, guess, run, task
from playwright.sync_api import expect

from cutline_site.paths import DATA
from cutline_site.site import build

RIGHT = "That is right."
FORMULA = '=1+1, "Zoë" <img src=x>\nsecond line'
WATCH_STORAGE = """window.touched = [];
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches", "Worker"]) {
  Object.defineProperty(window, name, { get: () => void touched.push(name) });
}"""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def add(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).last.click()
    download.value.save_as(path)
    return path


def five_learners(new_page, folder):
    """Their files, the oldest first. The first learner hands in twice."""
    files = []

    def begin(name):
        page = new_page()
        page.goto("which-mistake.html")
        page.get_by_label("Your name").fill(name)
        return page

    def hand_in(page):
        files.append(downloaded(page, "Download my work", folder / f"{len(files)}.json"))

    page = begin("Ana")
    hand_in(page)
    decide(page, 1, ["Pass", "Pass", "Flag", "Flag", "Flag"])
    guess(page, 3, "0.3")
    choose(page, 2, "Acting wrongly", says=RIGHT)
    enter(page, 5, "88.4", says="That is the precision")
    enter(page, 5, "37", says=RIGHT)
    python_ready(page)
    run(page, 4, [("40 * fn", "4 * fn")], says=RIGHT)
    for name, number in [("Sam", "88,4"), ("Sam", "12"), ("", None), ("Zoë", "37.1%")]:
        hand_in(page)
        page.close()
        page = begin(name)
        if number:
            enter(page, 5, number, says=RIGHT if name == "Zoë" else "Not quite")
        else:
            task(page, 5).get_by_text("Show the answer").click()
            expect(task(page, 5).get_by_text("The answer", exact=True)).to_be_visible()
    task(page, 12).get_by_role("textbox").fill(FORMULA)
    page.get_by_label("Your notes").fill("Ask who sets the prices.")
    hand_in(page)
    page.close()
    return files


def test_five_learners_files_reach_an_overview_with_the_network_off(new_page, site, tmp_path):
    files = five_learners(new_page, tmp_path)
    cut = tmp_path / "cut.json"
    cut.write_bytes(files[1].read_bytes()[:200])
    foreign = files[2].read_text(encoding="utf-8").replace("cutline/", "other/")

    page = new_page(offline=True)
    page.goto(f"{site.offline_url}?page=which-mistake-key")
    page.wait_for_selector(".brand[href^='?page']")
    page.add_init_script(WATCH_STORAGE)
    page.get_by_role("link", name="class overview").click()
    add(page, [*files[1:4], cut])
    expect(page.get_by_role("status")).to_contain_text("From 3 learners’ files")
    late = [[path.name, path.read_text(encoding="utf-8")] for path in (*files[4:], files[0])]
    page.evaluate(DROP, [*late, ["foreign.json", foreign]])

    for words in (
        "task 5 was the hardest: 4 of 5 had trouble",
        "From 5 learners’ files, leaving out 1 older file. The results are self-reported",
        "cut.json was skipped. It is damaged",
        "foreign.json was skipped. It is from another course",
    ):
        expect(page.get_by_role("status")).to_contain_text(words)
    names = page.get_by_role("rowheader").all_text_contents()[1:]
    assert [name.split(" (")[0] for name in names] == ["Ana", "Sam", "Sam", "Zoë", "No name"]
    assert len(set(names)) == 5
    cells = page.get_by_role("row", name="Ana").get_by_role("cell").all_text_contents()
    assert cells[:4] == ["5 of 12", "Answered, not marked", "Right", "Answered, not marked"]
    assert cells[4:7] == ["Right", "Right after a wrong answer, 2 tries", "Not begun"]
    expect(page.locator(".class-task li")).to_contain_text(
        ["2 said 88.4%That is the precision", "1 said 12%", "1 opened the answer"]
    )
    assert page.locator("dd:visible").all_text_contents() == [FORMULA, "Ask who sets the prices."]
    page.get_by_text("Task 4, code").click()
    expect(page.locator("dd code")).to_contain_text("4 * fn")
    page.get_by_label("Whose writing").select_option(label="Ana")
    expect(page.locator("dt")).to_have_text(["Ana"] * 3)
    expect(page.locator("dd")).to_contain_text(["pass, pass, flag, flag, flag", "0.30", "4 * fn"])

    table = downloaded(page, "Download CSV", tmp_path / "class.csv")
    with table.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    assert len(rows) == 5 * 44 + 1
    written = [row["Answer"] for row in rows if row["Learner"] == "Zoë" and row["Task"] == "12"]
    assert written == [f"'{FORMULA}", "", ""]
    assert page.evaluate("touched") == []
    expect(page.locator(".my-work")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 320)])
def test_a_hosted_overview_passes_axe_and_fits_the_screen(new_page, tmp_path, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 768})
    page.goto("class.overview.html")
    (tmp_path / "essay.txt").write_bytes(b"Hello")
    add(page, [tmp_path / "essay.txt"])
    expect(page.get_by_role("status")).to_contain_text("essay.txt was skipped")
    add(page, synthetic_class(tmp_path, 12))
    expect(page.get_by_role("button", name="Add files")).to_be_focused()
    page.get_by_role("button", name="Which mistake").click()
    expect(page.get_by_role("status")).to_contain_text("all 12 tasks")
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_very_long_text_is_folded_and_fits_a_phone(new_page, tmp_path):
    [path] = synthetic_class(tmp_path, 1)
    file = json.loads(path.read_bytes())
    file["name"] = "W" * 5000
    for notes in file["notes"].values():
        notes["text"] = "<b>Long</b>" * 5000 + "The end"
    path.write_text(json.dumps(file), encoding="utf-8")
    page = new_page(viewport={"width": 360, "height": 768})
    page.goto("class.overview.html")
    add(page, [path])
    long = page.locator(".class-long")
    expect(long).not_to_contain_text("The end", use_inner_text=True)
    long.get_by_text("The whole text").click()
    expect(long).to_contain_text("<b>Long</b>The end", use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_teachers_folder_works_from_a_disk(watched_page, tmp_path):
    content = shutil.copytree(DATA, tmp_path / "content")
    with (content / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write("publish_keys = false\n")
    teachers = build(content, tmp_path / "site", plots=False)
    shutil.rmtree(tmp_path / "site")
    page = watched_page(offline=True)
    page.goto((teachers / "which-mistake-key.html").as_uri())
    page.get_by_role("link", name="class overview").click()
    add(page, synthetic_class(tmp_path, 5))
    expect(page.get_by_role("status")).to_contain_text("From 5 learners’ files")
