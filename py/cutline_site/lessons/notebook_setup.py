"""The first cell of a notebook: the data, the core and the checks, with nothing to install."""

from __future__ import annotations

import io
import lzma
import zipfile
from base64 import b64encode
from functools import cache
from pprint import pformat
from string import Template, ascii_lowercase
from textwrap import fill

from cutline import GoldenSet

from ..paths import CORE, PACKAGE
from ..scenarios import WORDS, Scenario
from .model import Lesson, Question

IN_NOTEBOOK = PACKAGE / "lessons" / "in_notebook"
SETUP = Template('''\
# @title Run this first: the data, and the helpers `explore` and `check`
import base64
import lzma
import pathlib
import sys
import tempfile

# Cutline's core, zipped. It uses only the standard library.
CORE = "$core"
core = pathlib.Path(tempfile.mkdtemp()) / "cutline.zip"
core.write_bytes(lzma.decompress(base64.b64decode(CORE)))
sys.path.insert(0, str(core))

import cutline
import in_notebook.explorer
from cutline.model.source import Source

SCENARIOS = {}
$scenarios
ANSWERS = $answers
TOTALS = $totals


def use(name):
    """Take the cases and settings from one of the lesson's scenarios."""
    global cases, WORDS, SETTINGS, threshold, band
    cases, WORDS, SETTINGS = SCENARIOS[name]
    threshold, band = SETTINGS.get("threshold"), SETTINGS.get("band") or 0


use($first)


def explore(cost=None, panels=("scores", "curve"), rates=(), hidden=False, **changes):
    """Show the lesson's figure. Keywords change the settings, as in fn_cost=60."""
    return in_notebook.explorer.show(
        cases, WORDS, SETTINGS | changes, cost=cost, panels=panels, rates=rates, hidden=hidden
    )


def decide(number, choices):
    """Say what some choices cost."""
    total = TOTALS[number].get(", ".join(map(str, choices)).lower())
    either = '" or "'.join(dict.fromkeys(", ".join(TOTALS[number]).split(", ")))
    print(f"Your choices cost {total}." if total else f'Write "{either}" for each case.')


def check(number, answer):
    """Say whether an answer is right. A wrong one stops with a hint."""
    known, hint = ANSWERS[number]
    assert answer is not None, "Replace None with your answer, and run this cell again."
    for match, right, feedback in known:
        if isinstance(match, str):
            fits = str(answer).lower() == match
        else:
            assert not isinstance(answer, str), "Give a number, without quotes."
            fits = match[0] <= answer < match[1]
        if fits:
            assert right, f"Not yet. {feedback or hint}"
            return print("That is right.", feedback)
    raise AssertionError(f"Not yet. {hint}")
''')


def source(lesson: Lesson) -> str:
    tasks = [task for step in lesson.steps for task in step.tasks if isinstance(task, Question)]
    answers = {lesson.number(task): _answers(task) for task in tasks if task.answers}
    totals = {lesson.number(task): task.hand.totals for task in tasks if task.hand}
    return SETUP.substitute(
        core=_core(),
        scenarios="\n".join(map(_scenario, lesson.scenarios)),
        first=repr(lesson.scenario.name),
        answers=pformat(answers, width=100),
        totals=pformat(totals, width=100, sort_dicts=False),
    )


def _scenario(scenario: Scenario) -> str:
    cases, place = scenario.cases, f"SCENARIOS[{scenario.name!r}]"
    words = {name: getattr(scenario.words, name) for name in WORDS}
    told = (
        f"    groups={cases.groups and list(cases.groups)!r},",
        f"    texts={cases.texts and list(cases.texts)!r},",
    )
    rest = f"{words!r}, {scenario.settings!r}"
    if not cases.versus:
        return f"{place} = {_golden_set(cases, *told)}, {rest}"
    first = _golden_set(cases, *told, f"    source={cases.source!r},")  # It names the model.
    second = _golden_set(cases.versus, f"    source={cases.versus.source!r},")
    return f"{place} = {first}, {rest}\n{place}[0].versus = {second}"


def _golden_set(cases: GoldenSet, *more: str) -> str:
    columns = {
        "scores": cases.scores,
        "truths": cases.truths,
        "weights": cases.weights,
        "sample_weights": cases.sample_weights,
        "amounts": cases.amounts,
    }
    indent = " " * 8
    lists = (
        f"    {name}=[\n"
        + fill(", ".join(map(repr, column)), 100, initial_indent=indent, subsequent_indent=indent)
        + "\n    ],"
        for name, column in columns.items()
        if column is not None
    )
    return "\n".join(
        [
            "cutline.GoldenSet(",
            *lists,
            f"    reverse={cases.direction.reverse},",
            f"    ids={cases.ids and list(cases.ids)!r},",
            *more,
            ")",
        ]
    )


def _answers(question: Question) -> tuple[list[object], str]:
    known: list[object] = [
        (answer.span or letter, answer.right, answer.feedback.plain)
        for letter, answer in zip(ascii_lowercase, question.answers, strict=False)
    ]
    hint = "Give one of the letters, in quotes." if question.kind == "choice" else "Try again."
    return known, question.hint.plain or hint


@cache
def _core() -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as bundle:
        for package in (CORE, IN_NOTEBOOK):
            for path in sorted(package.rglob("*.py")):
                if path.parent.name != "cell":  # A notebook runs its own cells.
                    entry = zipfile.ZipInfo(path.relative_to(package.parent).as_posix())
                    bundle.writestr(entry, path.read_text(encoding="utf-8"))
    return b64encode(lzma.compress(archive.getvalue())).decode()  # Smaller than file by file.
