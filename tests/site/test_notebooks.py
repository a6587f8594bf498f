"""The notebooks are valid, need only the standard library, and check their tasks."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest

from cutline.browser.views.panels import PANELS
from cutline_site import course
from cutline_site.lessons.in_notebook.chart import WARM
from cutline_site.paths import DATA

# Runs each code cell as a kernel would, and reports the failed assertion of each, or None.
KERNEL = """
import contextlib, io, json, sys
names, results = {}, []
for source in json.load(sys.stdin):
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(source, names)
        results.append({"hint": None, "output": output.getvalue()})
    except AssertionError as error:
        results.append({"hint": str(error), "output": ""})
print(json.dumps(results))
"""
LESSONS = ["which-mistake", "thresholds-and-costs", "calibration-and-slices"]


@pytest.fixture(scope="module")
def bundled():
    return course.load(DATA)


def code_cells(bundled, name):
    notebook = nbformat.reads(bundled.files[name].decode(), as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(sources, folder):
    """Run in an empty folder, in a Python that cannot see any installed package."""
    command = [sys.executable, "-I", "-S", "-c", KERNEL]
    done = subprocess.run(
        command, input=json.dumps(sources), cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def is_check(cell):
    return "check" in cell.metadata.get("tags", [])


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solutions_pass_every_check(bundled, lesson, tmp_path):
    cells = code_cells(bundled, f"{lesson}-solutions.ipynb")
    results = execute([cell.source for cell in cells], tmp_path)
    assert [result["hint"] for result in results] == [None] * len(cells)
    checks = [result for cell, result in zip(cells, results, strict=True) if is_check(cell)]
    assert len(checks) == {LESSONS[0]: 8, LESSONS[1]: 11, LESSONS[2]: 9}[lesson]
    assert all(result["output"].startswith("That is right.") for result in checks)


@pytest.mark.parametrize("lesson", LESSONS)
def test_in_the_blank_exercises_every_check_fails_with_a_hint_and_nothing_else_does(
    bundled, lesson, tmp_path
):
    cells = code_cells(bundled, f"{lesson}-exercises.ipynb")
    results = execute([cell.source for cell in cells], tmp_path)
    assert [bool(result["hint"]) for result in results] == [is_check(cell) for cell in cells]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_notebook_names_no_control_that_only_the_page_has(bundled, lesson):
    cells = json.loads(bundled.files[f"{lesson}-solutions.ipynb"])["cells"]
    prose = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    assert not re.findall(r"(?i)\b(?:press|play|draw another|drag|the handle|only:)\b", prose)


def test_a_notebook_prices_answers_that_are_accepted_or_reviewed(bundled, tmp_path):
    setup, blank, *_ = code_cells(bundled, "calibration-and-slices-exercises.ipynb")
    filled = blank.source.replace('"?"', '"review"', 2).replace('"?"', '"accept"')
    _, asked, priced = execute([setup.source, blank.source, filled], tmp_path)
    assert asked["output"] == 'Write "review" or "accept" for each case.\n'
    assert "10 × 1 wrong answer + 1 × 2 reviews = 12 points" in priced["output"]


def test_a_known_slip_gets_its_own_hint_and_explore_finds_the_answer(bundled, tmp_path):
    setup = code_cells(bundled, "thresholds-and-costs-exercises.ipynb")[0].source
    tries = ["check(2, 66)", "check(2, 5)", "check(2, 9.4)", "explore(fn_cost=60)"]
    _, week, other, right, explored = execute([setup, *tries], tmp_path)
    assert "That is for a week" in week["hint"]
    assert "Count all the flags" in other["hint"]
    assert right["hint"] is None
    assert "0.37" in explored["output"]
    assert "802" in explored["output"]


def test_an_author_s_cell_can_use_the_core_in_a_notebook(tmp_path):
    code = "print(cutline.score(cases, threshold, band).tp)"
    lesson = f"# Mine\n\n::: cell\n```python\n{code}\n```\n:::\n"
    (tmp_path / "mine.md").write_text(lesson, encoding="utf-8")
    cells = code_cells(course.load(tmp_path), "mine-exercises.ipynb")
    assert execute([cell.source for cell in cells], tmp_path)[-1]["output"] == "65\n"


def test_a_notebook_follows_each_step_s_scenario(tmp_path):
    cell = "::: cell\n```python\nprint(len(cases))\n```\n:::\n"
    lesson = f'# T\n## A\n::: explorer\nscenario = "findings"\n:::\n{cell}## B\n{cell}'
    (tmp_path / "mine.md").write_text(lesson, encoding="utf-8")
    sources = [cell.source for cell in code_cells(course.load(tmp_path), "mine-exercises.ipynb")]
    results = zip(sources, execute(sources, tmp_path), strict=True)
    sizes = [result["output"] for source, result in results if source.startswith("print")]
    assert sizes == ["2000\n", "1000\n"]


def test_right_answers_are_cool_and_wrong_ones_warm_as_in_the_page(bundled, tmp_path):
    setup = code_cells(bundled, "calibration-and-slices-exercises.ipynb")[0].source
    draw = "charts = explore(panels=['scores'])"
    *_, drawn = execute([setup, draw, "print(charts._repr_svg_())"], tmp_path)
    charts = ElementTree.fromstring(drawn["output"]).findall("{*}g")
    right, wrong = (ElementTree.tostring(chart, encoding="unicode") for chart in charts)
    assert "right answers" in right and "#136a90" in right
    assert "wrong answers" in wrong and "#bf3f1b" in wrong


def test_a_notebook_speaks_of_accepted_answers(tmp_path):
    panels = '["curve", "ratios", "growth", "calibration", "cases"]'
    lesson = f'# T\n## A\n::: explorer\nscenario = "banking"\npanels = {panels}\n:::\n'
    (tmp_path / "mine.md").write_text(lesson, encoding="utf-8")
    *setup, last = [
        cell.source for cell in code_cells(course.load(tmp_path), "mine-exercises.ipynb")
    ]
    shown = execute([*setup, f"print(({last}\n)._repr_svg_())"], tmp_path)[-1]["output"]
    assert "Error rate of those accepted" in shown
    assert "at a cost of 1,713" in shown
    assert not re.findall(r"(?i)\b(?:flag|missed|recall|precision|false alarm)", shown)


@pytest.mark.parametrize(("lesson", "answer"), [(LESSONS[0], "3,208"), (LESSONS[1], "0.42")])
def test_nothing_names_the_cheapest_before_the_first_prediction(bundled, lesson, answer, tmp_path):
    sources = [cell.source for cell in code_cells(bundled, f"{lesson}-exercises.ipynb")]
    hidden = next(row for row, source in enumerate(sources) if "hidden=True" in source)
    guessed = sources[hidden + 1].replace("guess = None", "guess = 0.3")
    *before, after = execute([*sources[: hidden + 2], guessed], tmp_path)
    assert not any(answer in each["output"] or "heapest" in each["output"] for each in before)
    assert answer in after["output"]


def test_a_notebook_prices_the_cases_that_are_decided_by_hand(bundled, tmp_path):
    setup, blank, *_ = code_cells(bundled, "thresholds-and-costs-exercises.ipynb")
    filled = blank.source.replace('"?"', '"pass"', 2).replace('"?"', '"Flag"')
    _, asked, priced = execute([setup.source, blank.source, filled], tmp_path)
    assert asked["output"] == 'Write "pass" or "flag" for each case.\n'
    assert priced["output"] == "Your choices cost 2 × 3 flags + 30 × 1 miss = 36 points.\n"


@pytest.mark.parametrize("hidden", [False, True])
def test_explore_draws_every_chart(bundled, hidden, tmp_path):
    setup = code_cells(bundled, "thresholds-and-costs-exercises.ipynb")[0].source
    draw = f"charts = explore(panels={list(PANELS)}, hidden={hidden}, max_flags_per_day=30)"
    _, said, drawn = execute([setup, draw, "print(charts._repr_svg_())"], tmp_path)
    charts = ElementTree.fromstring(drawn["output"]).findall("{*}g")
    assert len(charts) == (7 if hidden else 9)
    curves = [each for each in charts if "Total cost in points" in each.itertext()]
    assert [len(curve.findall("{*}circle")) for curve in curves] == ([] if hidden else [1])
    assert ("0.44" in said["output"]) != hidden


def test_the_cheaper_model_s_cost_is_not_printed_before_the_prediction(bundled, tmp_path):
    cells = code_cells(bundled, "calibration-and-slices-exercises.ipynb")
    sources = [cell.source for cell in cells]
    asked = next(row for row, code in enumerate(sources) if "'versus'" in code)
    *before, after = execute(sources[: asked + 3], tmp_path)
    assert not [each for each in before if "1,484" in each["output"]]
    assert "1,484" in after["output"]


def test_wrong_answers_are_drawn_in_the_warm_colour(bundled, tmp_path):
    setup = code_cells(bundled, "calibration-and-slices-exercises.ipynb")[0].source
    draw = "print(explore(panels=['scores'])._repr_svg_())"
    drawn = execute([setup, draw], tmp_path)[1]["output"]
    right, wrong = drawn.split("<g ")[1:]
    assert "wrong answers" in wrong
    assert (WARM in right, WARM in wrong) == (False, True)


def test_the_same_source_gives_the_same_bytes(bundled):
    assert course.load(DATA).files == bundled.files
