"""Saved work is filed under a task's id, so an id must always mean the same question."""

import json
import re
from pathlib import Path

import pytest

from cutline_site import course
from cutline_site.lessons.model import Cell
from cutline_site.paths import DATA

# Every task of the first release, as that release built it. Never remove one from the file.
RELEASED = json.loads(Path(__file__).with_name("released-tasks.json").read_bytes())
# Released questions that now ask the same thing in other words.
REWORDED = {
    "thresholds-and-costs--practice-a-miss-costs-60-question-2": (
        "With a miss at 60, what is the cheapest threshold?"
    ),
    "thresholds-and-costs--only-the-ratio-of-the-prices-matters-question-1": (
        "A flag pays above a chance of about 0.07. So why is the cheapest threshold so much higher"
        " than that?"
    ),
    "thresholds-and-costs--check-yourself-question-3": (
        "A colleague insists on exactly the cheapest threshold, “because the data says so”. What do"
        " you say?"
    ),
}


@pytest.fixture(scope="module")
def tasks():
    lessons = course.load(DATA).lessons
    return {task.id: task for lesson in lessons for step in lesson.steps for task in step.tasks}


def asked(task):
    if isinstance(task, Cell):
        return {"kind": "cell", "prompt": task.task.plain, "answer": task.solution}
    right = [answer.label.markdown for answer in task.right]
    return {"kind": task.kind, "prompt": task.prompt.plain, "answer": right}


def test_a_released_id_still_asks_its_question_or_is_gone(tasks):
    kept = RELEASED.keys() & tasks.keys()
    assert REWORDED.keys() <= kept
    for id in kept:
        prompt = REWORDED.get(id, RELEASED[id]["prompt"])
        assert asked(tasks[id]) == RELEASED[id] | {"prompt": prompt}, "Give a new task a new id."


def test_every_task_names_its_id_so_that_moving_it_changes_nothing(tasks):
    named = [
        f"{path.stem}--{id}"
        for path in DATA.glob("*.md")
        for id in re.findall(r'^id = "(.+)"$', path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert sorted(named) == sorted(tasks)
