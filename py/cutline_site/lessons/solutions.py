"""Runs a lesson's solutions and starters against their checks, each in a process of its own."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from cutline.browser.calls.cell import ROWS_A_SECOND, SECONDS
from cutline.cell.imports import imports
from cutline.model.axis import axis

from ..cache import cached
from ..paths import CORE, PACKAGE
from .model import Cell, Lesson, Step

TRIAL = PACKAGE / "lessons" / "trial.py"
PLOT_SECONDS = 60  # The page does not count matplotlib's start against a run either.


class Skipped(Exception):
    """This Python cannot run the code, though the page's may."""


class Unfinished(Exception):
    """The code came to no result."""


def verify(lesson: Lesson, wheels: Sequence[Path]) -> Iterator[str]:
    """Yields warnings. A solution that fails its check is an error."""
    for step in lesson.steps:
        for cell in step.tasks:
            if isinstance(cell, Cell):
                yield from _verify(cell, f"task {lesson.number(cell)}", step, wheels)


def _verify(cell: Cell, task: str, step: Step, wheels: Sequence[Path]) -> Iterator[str]:
    if not cell.solution:
        return
    place, failure = cell.place, ""
    try:
        if not cell.verify:
            raise Skipped("it has verify = false")
        result = _run(cell.solution, cell, step, wheels)
    except Skipped as reason:
        yield place.remark(f"The solution of {task} was not run, because {reason}.")
        return
    except Unfinished as reason:
        failure = str(reason)
    else:
        if fault := result["fault"]:
            place = place.cut((fault["line"] or 1) - 1)
            failure = f"stops with an error. {fault['message']}"
        elif result["passed"] is False:
            failure = f"fails its check. {result['hint']}"
    if failure and cell.check:
        raise place.error(f"The solution of {task} {failure}")
    if failure:  # With no check, a solution may be only the lines to add.
        yield place.remark(f"The solution of {task} {failure}")
    if cell.check:
        with suppress(Skipped, Unfinished):
            if _run(cell.code, cell, step, wheels)["passed"]:
                yield place.remark(f"The starting code of {task} already passes its check.")


def _run(code: str, cell: Cell, step: Step, wheels: Sequence[Path]) -> dict[str, Any]:
    """The result as the page opens. Only a verdict is cached, and never a skip or a timeout."""
    scenario = step.scenario
    settings = dict(scenario.settings)
    if step.explorer:
        settings = {"threshold": axis(scenario.cases).middle} | settings | step.explorer.settings
        settings.pop("rates", None)
    job = {
        "code": code,
        "check": cell.check,
        "columns": scenario.columns,
        "settings": settings,
        "has_explorer": bool(step.explorer),
    }
    seconds = SECONDS + len(scenario.cases) // ROWS_A_SECOND
    if any(module.startswith("matplotlib") for module in imports(code)):
        seconds += PLOT_SECONDS
    files = (path.read_bytes() for path in (scenario.csv, *wheels))
    inputs = b"\0".join([json.dumps(job).encode(), _runner(), *files])
    job["csv"] = str(scenario.csv.resolve())
    result: dict[str, Any] = json.loads(
        cached("cells", inputs, lambda: _trial(job, wheels, seconds))
    )
    return result


def _trial(job: dict[str, Any], wheels: Sequence[Path], seconds: int) -> bytes:
    with TemporaryDirectory() as folder:
        packages, answer = Path(folder, "packages"), Path(folder, "answer.json")
        for wheel in wheels:
            with ZipFile(wheel) as archive:
                archive.extractall(packages)
        try:
            subprocess.run(
                [sys.executable, "-P", TRIAL, answer],
                input=json.dumps(job).encode(),
                cwd=folder,
                env=os.environ | {"PYTHONPATH": f"{packages}{os.pathsep}{CORE.parent}"},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            raise Unfinished(f"did not finish in {seconds} seconds.") from None
        if not answer.exists():
            raise Unfinished("ended Python before it came to a result.")
        result = answer.read_bytes()
    if lacking := json.loads(result).get("lacking"):
        raise Skipped(f"the Python that builds the site has no {', '.join(lacking)}")
    return result


@cache
def _runner() -> bytes:
    """All the code that a verdict depends on, besides the author's."""
    sources = (path.read_bytes() for path in (TRIAL, *sorted(CORE.rglob("*.py"))))
    return b"\0".join([sys.version.encode(), *sources])
