"""A synthetic class's files, for when too many learners are needed to play each in a browser."""

import json
from random import Random

from cutline_site import course, overview
from cutline_site.paths import DATA

GIVEN = ("Amara", "Bo", "Chloé", "Dmitri", "Esi", "Farid", "Grace", "Hana", "Iván", "Jun")
FAMILY = ("Okafor", "Lindqvist", "Ng", "Papadopoulos", "Silva", "Khan")
SENTENCES = (
    "It depends on what each mistake costs.",
    "A miss costs more than a flag, so I would lower the threshold until the team is full.",
    "I am not sure. The curve is flat near the cheapest point, so a small change may not matter.",
)


def synthetic_class(folder, size):
    """Write the files of learners who have worked on the bundled lessons."""
    bundled, random = course.load(DATA), Random(size)
    lessons = overview.outline(bundled.lessons)
    paths = []
    for number in range(size):
        tasks = {}
        for lesson in lessons:
            reached = random.choice([len(lesson["tasks"])] * 3 + [4, 8])
            tasks |= {task["id"]: _work(task, random) for task in lesson["tasks"][:reached]}
        notes = {each["name"]: {"text": random.choice(SENTENCES), "changed": 1} for each in lessons}
        file = {
            "format": "cutline-work",
            "version": 1,
            "course": {"ids": bundled.ids, "title": bundled.title},
            "learner": f"{random.getrandbits(64):016x}",
            "name": f"{GIVEN[number % 10]} {FAMILY[(number + number // 10) % 6]}",
            "saved": "2026-01-05T10:00:00.000Z",
            "notes": notes,
            "tasks": tasks,
            "reasons": {},
        }
        paths.append(folder / f"work-{number}.json")
        paths[-1].write_text(json.dumps(file), encoding="utf-8")
    return paths


def _work(task, random):
    work = {"kind": task["kind"], "changed": 1}
    if task["kind"] == "text":
        return work | {"answer": random.choice(SENTENCES)}
    if task["kind"] in ("guess", "cases"):
        choices = ", ".join(random.choices(["pass", "flag"], k=5))
        answer = choices if task["kind"] == "cases" else f"{random.random():.2f}"
        return work | {"answer": answer, "first": answer, "tries": 1, "settled": True}
    slipped = random.random() < 0.1 + task["number"] % 4 / 8
    right = not slipped or random.random() < 0.6
    if task["kind"] == "code":
        good, bad = "def cost(fp, fn):\n    return 4 * fp + 40 * fn\n" * 5, "cost = None"
    else:
        good = next(each["label"] for each in task["answers"] if each["right"])
        wrong = [each["label"] for each in task["answers"] if not each["right"]]
        bad = random.choice(wrong or ["12345"])
    return work | {
        "first": bad if slipped else good,
        "answer": good if right else bad,
        "tries": 1 + (slipped and right),
        "checked": True,
        "right": right,
        "revealed": not right and random.random() < 0.5,
    }
