"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
import sqlite3
from pathlib import Path

import pytest

import cutline
from cutline_site import scenarios
from cutline_site.cell import starter
from cutline_site.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.fixture(autouse=True)
def in_a_copy_of_the_data(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    shutil.copy(ROOT / "data" / "tickets.csv", tmp_path / "newer.csv")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_python_examples_give_what_they_show(name):
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    "names", [["README"], ["docs/command"], ["docs/records", "docs/applying", "docs/checking"]]
)
def test_the_commands_succeed(names):
    script = "".join(block for name in names for block in blocks(ROOT / f"{name}.md", "sh"))
    lines = script.replace("\\\n", "").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("cutline ")]
    assert {main(command[1:]) for command in commands} == {0}


def test_the_cells_example_is_a_cost_function():
    names = {}
    starting_code, own = blocks(ROOT / "docs/cell.md", "python")[:2]
    assert starting_code.strip() == starter(scenarios.load(ROOT / "data/tickets.toml"))
    exec(own, names)
    best = cutline.analyze(cutline.read("data/tickets.csv"), names["cost"], fn_cost=30).cheapest
    assert best.cost == 2 * best.counts.flagged + 30 * best.counts.missed**1.5


def test_the_group_by_recipe_gives_the_answer_of_the_whole_set():
    cases, database = cutline.read("data/tickets.csv"), sqlite3.connect(":memory:")
    database.execute("CREATE TABLE cases (score, label)")
    database.executemany("INSERT INTO cases VALUES (?, ?)", [case[:2] for case in cases])
    rows = database.execute(blocks(ROOT / "docs/data-files.md", "sql")[0]).fetchall()
    whole, grouped = (cutline.analyze(each, flag_cost=2, fn_cost=30) for each in (cases, rows))
    assert len(rows) < 200
    assert grouped.as_dict() == whole.as_dict()


@PAGES
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"(`{1,4}).*?\1", "", page.read_text("utf-8"), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", prose):
        target = page.parent / name
        assert target.exists(), name
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in ["-".join(re.findall(r"\w+", heading.lower())) for heading in headings]
