"""The build runs each solution, and each starter, against its check."""

import pytest

from cutline import CutlineError
from cutline_site import cache, course
from cutline_site.lessons import solutions
from cutline_site.paths import DATA


@pytest.fixture
def verify(tmp_path):
    def write_and_verify(solution, starter="x = 0", check='assert x == 1, "Not 1."', before=""):
        """With nothing `before` it, the solution begins on line 8."""
        (tmp_path / "one.md").write_text(
            f"# T\n{before}\n::: cell\n```python\n{starter}\n```\n"
            f"```python solution\n{solution}\n```\n```python check\n{check}\n```\n:::\n"
        )
        loaded = course.load(tmp_path)
        return list(solutions.verify(loaded.lessons[0], loaded.wheels))

    return write_and_verify


@pytest.mark.parametrize(
    ("solution", "said"),
    [
        ("x = 2", "line 8: The solution of task 1 fails its check. Not 1."),
        ("x = 1\n1 / 0", "line 9: .*ZeroDivisionError"),
        ("import os\nos._exit(0)", "line 8: .*ended Python"),
    ],
)
def test_a_wrong_solution_stops_the_build(verify, solution, said):
    with pytest.raises(CutlineError, match=f"one.md, {said}"):
        verify(solution)


def test_an_endless_solution_is_ended(verify, monkeypatch):
    monkeypatch.setattr(solutions, "SECONDS", 1)
    with pytest.raises(CutlineError, match=r"line 8: .*did not finish"):
        verify("while True: pass")


def test_a_starter_that_passes_gets_a_warning(verify):
    (warning,) = verify("x = 1", starter="x = 1")
    assert "already passes" in warning


def test_a_cell_that_needs_an_absent_package_is_named(verify):
    (warning,) = verify("import micropip")
    assert "task 1 was not run" in warning
    assert "no micropip" in warning


def test_a_solution_sees_its_explorer_s_cases_and_threshold(verify):
    explorer = '::: explorer\nscenario = "findings"\nthreshold = 0.3\n:::'
    check = "assert x == (2000, 0.3)"
    assert verify("x = len(cases), threshold", check=check, before=explorer) == []


def test_a_verdict_is_reused(verify, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "CACHE", tmp_path / ".cache")
    assert verify("x = 1") == []
    monkeypatch.delattr(solutions, "_trial")
    assert verify("x = 1") == []


def test_the_bundled_lessons_get_no_warning():
    for lesson in course.load(DATA).lessons:
        assert [*lesson.warnings, *solutions.verify(lesson, [])] == []
