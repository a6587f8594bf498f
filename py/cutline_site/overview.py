"""The class overview: a page that tallies learners' files. `static/overview/` runs it."""

from collections.abc import Sequence
from typing import Any

from .lessons.model import Cell, Lesson, Question
from .pages import OVERVIEW, Page
from .templates import render


def pages(lessons: Sequence[Lesson]) -> list[Page]:
    """The page, unless the course has no lesson to report on."""
    if not lessons:
        return []
    body = render("overview.html", lessons=lessons, outline=outline(lessons))
    return [Page(OVERVIEW, "Class overview", body, "overview")]


def outline(lessons: Sequence[Lesson]) -> list[dict[str, Any]]:
    """The lessons with their tasks and answers: each is a `Lesson` in `overview/result.js`."""
    return [
        {
            "name": lesson.name,
            "title": lesson.title,
            "tasks": [
                {"id": task.id, "number": lesson.number(task), "step": step.title.plain}
                | _task(task)
                for step in lesson.steps
                for task in step.tasks
            ],
        }
        for lesson in lessons
    ]


def _task(task: Question | Cell) -> dict[str, Any]:
    if isinstance(task, Cell):
        return {
            "kind": "code",
            "prompt": task.task.plain,
            "marked": bool(task.check),
            "predict": False,
            "unit": "",
            "answers": [],
        }
    return {
        "kind": task.kind,
        "prompt": task.prompt.plain,
        "marked": bool(task.answers),
        "predict": task.predict,
        "unit": task.unit,
        "answers": [
            {
                "label": answer.label.markdown,
                "words": answer.label.plain or answer.label.markdown,
                "right": answer.right,
                "span": answer.span,
                "feedback": answer.feedback.plain,
            }
            for answer in task.answers
        ],
    }
