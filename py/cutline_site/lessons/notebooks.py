"""A lesson as two Jupyter notebooks: one of exercises, and one with the solutions."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from cutline.model.axis import axis

from . import notebook_setup
from .expressions import escaped
from .model import Cell, Explorer, Figure, Hand, Lesson, Prose, Question, Reveal, Step

NotebookCell = dict[str, Any]

HOW = (
    "Run the cells in order. Where the lesson has a figure, `explore` shows it: change"
    " its settings, as in `explore(threshold=0.3, fp_cost=20)`, and run it again. A check stops"
    " with a hint until its answer is right. There is nothing to install: Python 3.11 or later"
    " is enough."
)
# Code, an escape or a formula, in which dollar signs stay as they are.
_KEEPS_DOLLARS = r"(?s)(`+).*?\1|\\.|\$\$.+?\$\$|(?<!\d)\$[^\s$][^$]*(?<!\s)\$(?!\d)"
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # For Jupyter, and for Colab.


def names(lesson: Lesson) -> tuple[str, str]:
    return f"{lesson.name}-exercises.ipynb", f"{lesson.name}-solutions.ipynb"


def of(lesson: Lesson) -> dict[str, bytes]:
    """Both notebooks, by file name."""
    exercises, solutions = names(lesson)
    return {exercises: _notebook(lesson, solved=False), solutions: _notebook(lesson, solved=True)}


def _notebook(lesson: Lesson, *, solved: bool) -> bytes:
    title = f"# {lesson.title}{' (solutions)' if solved else ''}"
    cells = [
        _words(title, lesson.summary.notebook, HOW),
        _code(notebook_setup.source(lesson), **FOLDED),
        *(cell for step in lesson.steps for cell in _step(lesson, step, solved=solved)),
        *(_words("## About the data", *licence.split("\n\n")) for licence in lesson.licences),
    ]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [{"id": f"cell-{index}", **cell} for index, cell in enumerate(cells)],
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _step(lesson: Lesson, step: Step, *, solved: bool) -> Iterator[NotebookCell]:
    if step.title:
        yield _words(f"{'#' * step.level} {step.title.notebook}")
    if len(lesson.scenarios) > 1 and any(isinstance(part, Explorer | Cell) for part in step.parts):
        yield _code(f"use({step.scenario.name!r})")
    waiting = step.explorer if step.predicts else None  # It is shown whole after the prediction.
    for part in step.parts:
        match part:
            case Prose():
                yield _words(part.notebook)
            case Figure():
                yield _words(part.body.notebook)
            case Reveal():
                yield _words(_folded(part.title.html, part.body.notebook))
            case Explorer():
                yield _explorer(step, part, hidden=step.predicts)
            case Cell():
                yield from _cell(part, lesson.number(part), step, solved=solved)
            case Question(kind="guess"):
                yield from _guess(part, lesson.number(part), step, solved=solved)
                waiting = waiting if part.changes else None
            case Question():
                yield from _question(part, lesson.number(part), solved=solved)
                if part.predict and waiting:
                    yield _explorer(step, waiting, hidden=False)
                    waiting = None


def _explorer(step: Step, explorer: Explorer, *, hidden: bool, guess: bool = False) -> NotebookCell:
    """With `guess`, it stays hidden until the learner types a threshold."""
    scenario = step.scenario.settings
    start = scenario.get("threshold", axis(step.scenario.cases).middle)
    settings = {"threshold": start} | explorer.settings
    settings["panels"] = explorer.panels
    if hidden:
        settings["hidden"] = True
    if "band" in explorer.panels:
        settings.setdefault("band", scenario.get("band", 0))
    elif step.scenario.has_band and not settings.get("band"):
        settings["review_cost"] = None
    written = {name: repr(value) for name, value in settings.items()}
    lines = []
    if guess:
        lines.append("guess = None  # Put a threshold here, and run this cell to see the curve.")
        written["threshold"] = f"{written['threshold']} if guess is None else guess"
        written["hidden"] = "guess is None"
    elif any(isinstance(task, Cell) for task in step.tasks):
        lines.append(f"threshold, band = {written['threshold']}, {settings.get('band', 0)!r}")
    lines.append(f"explore({', '.join(f'{name}={value}' for name, value in written.items())})")
    return _code("\n".join(lines))


def _cell(cell: Cell, number: int, step: Step, *, solved: bool) -> Iterator[NotebookCell]:
    code = (cell.solution if solved else None) or cell.code
    yield _words(f"**Task {number}.** {cell.task.notebook}")
    yield _code(code)
    if step.explorer and "def cost(" in code:
        no_band = "" if step.scenario.settings.get("accept_or_review") else " review_cost=None,"
        yield _code(f"explore(cost,{no_band} panels={step.explorer.panels!r})")
    if cell.check:
        check = f'# @title Check task {number}\n{cell.check}\nprint("That is right.")'
        yield _code(check, tags=["check"], **FOLDED)


def _question(question: Question, number: int, *, solved: bool) -> Iterator[NotebookCell]:
    prompt = f"**Task {number}.** {question.prompt.notebook}"
    lettered = dict(zip(ascii_lowercase, question.answers, strict=False))
    if question.kind == "choice":
        choices = (f"- ({letter}) {answer.label.notebook}" for letter, answer in lettered.items())
        yield _words(prompt, "\n".join(choices))
        right = next(f'"{letter}"' for letter, answer in lettered.items() if answer.right)
        form = "A letter, in quotes"
    elif question.kind == "number":
        yield _words(prompt)
        right = question.right[0].label.notebook.replace(",", "").removesuffix("%")
        form = "A percentage, without the % sign" if question.unit else "A number"
    elif question.hand:
        yield from _hand(question.hand, prompt, number)
    else:
        yield _words(prompt, "" if solved else "*Write your answer here.*")
    if question.answers:
        answer = right if solved else "None"
        yield _code(f"answer = {answer}  # {form}\ncheck({number}, answer)", tags=["check"])
    yield from _explanation(question, solved=solved)


def _guess(question: Question, number: int, step: Step, *, solved: bool) -> Iterator[NotebookCell]:
    yield _words(f"**Task {number}.** {question.prompt.notebook}")
    if step.explorer:
        changed = replace(step.explorer, settings=step.explorer.settings | question.changes)
        yield _explorer(step, changed, hidden=False, guess=True)
    yield from _explanation(question, solved=solved)


def _explanation(question: Question, *, solved: bool) -> Iterator[NotebookCell]:
    if explanation := question.explanation.notebook:
        if question.hand:
            explanation = f"{_truths(question.hand)}\n\n{explanation}"
        yield _words(explanation if solved else _folded("Show the answer", explanation))


def _hand(hand: Hand, prompt: str, number: int) -> Iterator[NotebookCell]:
    columns = [
        ("Case", [case.text for case in hand.cases]),
        ("The agent’s answer", [case.answer for case in hand.cases]),
        (hand.score_name, [case.score for case in hand.cases]),
    ]
    yield _words(prompt, _table(columns))
    blanks = ", ".join(['"?"'] * len(hand.cases))
    either = " or ".join(f'"{choice}"' for choice in hand.choices)
    yield _code(f"choices = [{blanks}]  # {either} for each\ndecide({number}, choices)")


def _truths(hand: Hand) -> str:
    columns = [
        (hand.score_name, [case.score for case in hand.cases]),
        ("Label", [case.label for case in hand.cases]),
        ("Truth", [case.truth for case in hand.cases]),
    ]
    for choice, heading in hand.choices.items():
        results = [case.results[choice] for case in hand.cases]
        columns.append((heading, [f"{each.name}: {each.cost}" for each in results]))
    return _table(columns)


def _table(columns: list[tuple[str, list[str]]]) -> str:
    """Plain words as a Markdown table, in which they stay plain words. Empty columns go."""
    filled = [[head, "---", *cells] for head, cells in columns if any(cells)]
    return "\n".join(f"| {' | '.join(map(escaped, line))} |" for line in zip(*filled, strict=True))


def _folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"


def _words(*paragraphs: str) -> NotebookCell:
    source = "\n\n".join(filter(None, paragraphs))
    # A notebook would read "$5 or $10" as a formula.
    source = re.sub(
        rf"{_KEEPS_DOLLARS}|(\$)", lambda found: r"\$" if found[2] else found[0], source
    )
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def _code(source: str, **metadata: object) -> NotebookCell:
    return {
        "cell_type": "code",
        "metadata": metadata,
        "execution_count": None,
        "outputs": [],
        "source": source.splitlines(keepends=True),
    }
