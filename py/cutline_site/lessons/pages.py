"""A lesson's three pages: the lesson itself, a worksheet, and a key for the teacher."""

from __future__ import annotations

from functools import partial
from itertools import accumulate
from typing import Any

from .. import cell, explorer
from ..later import LaterViews
from ..pages import OVERVIEW, Page
from ..templates import render
from . import hosts, notebooks
from .model import Lesson, Question


def of(lesson: Lesson, folder: str | None, *, link_keys: bool) -> list[Page]:
    """The pages. `folder` is where the site's notebooks are on GitHub, if they are."""
    exercises, solutions = notebooks.names(lesson)
    later = LaterViews(lesson.path)
    body = render(
        "lesson.html",
        lesson=lesson,
        script=_script(lesson),
        exercises=exercises,
        solutions=solutions,
        link_keys=link_keys,
        hosts=hosts.links(folder, exercises) if folder else {},
        explorer_html=partial(explorer.html, later=later),
        cell_html=cell.html,
    )
    starts = list(accumulate((step.minutes for step in lesson.steps), initial=0))
    worksheet = render("worksheet.html", lesson=lesson)
    key = render("key.html", lesson=lesson, starts=starts, solutions=solutions, overview=OVERVIEW)
    return [
        Page(lesson.path, lesson.title, body, "lesson", later),
        Page(f"{lesson.name}-worksheet.html", f"Worksheet: {lesson.title}", worksheet, "worksheet"),
        Page(f"{lesson.name}-key.html", f"Key: {lesson.title}", key, "key"),
    ]


def _script(lesson: Lesson) -> dict[str, Any]:
    """What the page needs in order to check answers without Python, and to write the notes."""
    tasks = []
    for step in lesson.steps:
        for task in step.tasks:
            entry: dict[str, Any] = {"id": task.id, "number": lesson.number(task)}
            if isinstance(task, Question):
                entry |= {
                    "kind": task.kind,
                    "prompt": task.prompt.markdown,
                    "unit": task.unit,
                    "hides": step.explorer.id if task.predict and step.explorer else None,
                    "changes": task.changes,
                    "answers": [
                        {"label": answer.label.markdown, "right": answer.right, "span": answer.span}
                        for answer in task.answers
                    ],
                }
                if task.hand:
                    entry["totals"] = task.hand.totals
                    entry["choices"] = [choice.capitalize() for choice in task.hand.choices]
                if task.kind == "guess":
                    entry["places"] = step.scenario.words.places
            else:
                entry |= {"kind": "cell", "prompt": task.task.markdown}
            tasks.append(entry)
    explorers = {step.id: step.explorer.id for step in lesson.steps if step.explorer}
    return {"name": lesson.name, "title": lesson.title, "tasks": tasks, "explorers": explorers}
