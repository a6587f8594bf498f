"""The command, scenarios, lessons and notebooks, where low scores are flagged."""

import json
import shutil
from pathlib import Path

import pytest
from test_notebooks import execute

from cutline import CutlineError
from cutline_site import course
from cutline_site.cli.main import main

FILES = Path(__file__).parents[1] / "core" / "reversed-v1"
ANALYZE = ["analyze", str(FILES / "tests.csv"), "--score", "p", "--label", "hit", "--reverse"]
PRICES = ["--fp-cost", "4", "--fn-cost", "9"]
THEN = json.loads((FILES / "threshold.json").read_bytes())["outcome"]  # At 0.4 and below.


def course_with(folder, text, settings=""):
    shutil.copy(FILES / "tests.csv", folder)
    scenario = (FILES / "tests.toml").read_text(encoding="utf-8")
    (folder / "tests.toml").write_text(scenario + settings, encoding="utf-8")
    lesson = f'# Low\n\n::: lesson\nscenario = "tests"\n:::\n\n## One\n\n{text}\n'
    (folder / "low.md").write_text(lesson, encoding="utf-8")
    return course.load(folder)


def test_the_command_takes_and_gives_the_files_own_units(capsys):
    assert main([*ANALYZE, *PRICES, "--threshold", "0.4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["current"] == THEN | {"threshold": 0.4}


def test_the_command_refuses_a_negated_band(capsys):
    assert main([*ANALYZE, *PRICES, "--band", "-0.5:-0.3"]) == 1
    assert "write 0.3 and 0.5" in capsys.readouterr().err


def test_a_lesson_and_its_notebook_use_the_files_own_units(tmp_path):
    built = course_with(tmp_path, "At {{ at(0.4).threshold }} it flags {{ at(0.4).tp }}.")
    notebook = json.loads(built.files["low-exercises.ipynb"])
    cells = {
        kind: ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == kind]
        for kind in ("code", "markdown")
    }
    assert f"At 0.40 it flags {THEN['tp']}." in " ".join(cells["markdown"])
    _, counted = execute([cells["code"][0], "print(cutline.score(cases, 0.4).tp)"], tmp_path)
    assert counted["output"] == f"{THEN['tp']}\n"


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Words.", "threshold = -0.4"),
        ("{{ at(-0.4).tp }}", ""),
        ("::: explorer\nthreshold = -0.4\n:::", ""),
        ("[Try it](set:threshold=-0.4)", ""),
    ],
)
def test_a_course_with_a_negated_threshold_is_told_what_to_write(tmp_path, text, settings):
    with pytest.raises(CutlineError, match=r"write 0\.4"):
        course_with(tmp_path, text, settings)
