"""The cases at the line, and the worst misses, for a set that has texts."""

from cutline.model.examples import OUTCOMES, examples
from cutline.model.policy import Policy
from cutline.model.problem import Outcome
from cutline.text import examples as said

from .scene import Scene, View

MISSES = 2


def fixed(scene: Scene) -> View:
    """The worst misses are the same cases at every threshold, as long as they are missed."""
    cases = scene.analysis.cases
    if not cases.texts:
        return {}
    worst = examples(cases, Policy(), near=0, misses=MISSES).missed
    return {
        "cases_note": said.coverage(cases, scene.words),
        "worst_misses": [_case(scene, "missed", row) for row in worst],
    }


def moving(scene: Scene, now: Outcome) -> View:
    cases, counts = scene.analysis.cases, now.counts
    if not cases.texts:
        return {}
    found = examples(cases, now.policy, near=1, misses=MISSES)
    sides = [("passed", found.passed, counts.fn + counts.tn)]
    if now.band:
        sides.append(("reviewed", found.reviewed, counts.abstained))
    sides.append(("flagged", found.flagged, counts.flagged))
    at_line = []
    for side, rows, size in scene.direction.order(sides):
        nobody = {"text": "None with a text." if size else "None."}
        shown = _case(scene, side, rows[0]) if rows else nobody
        at_line.append({"heading": said.HEADINGS[side]} | shown)
    return {
        "cases_at_line": at_line,
        "misses_heading": said.misses_heading(now, len(found.missed)),
        "misses_shown": len(found.missed),
    }


def _case(scene: Scene, side: str, row: int) -> View:
    case = scene.analysis.cases[row]
    return {
        "counts": OUTCOMES[side][case.truth],
        "truth": "positive" if case.truth else "negative",
        "outcome": said.outcome_name(side, scene.words, truth=case.truth),
        "score": said.short_score(case.score, scene.words),
        "text": said.one_line(case.text),
    }
