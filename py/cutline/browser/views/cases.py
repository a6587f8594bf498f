"""The cases at the line, and the worst mistakes, for a set that has texts."""

from cutline.model.at_line import OUTCOMES
from cutline.model.policy import Policy
from cutline.model.problem import Outcome
from cutline.text import at_line as said

from .scene import Scene, View

MISSES = 2


def fixed(scene: Scene) -> View:
    """The worst mistakes are the same cases at every threshold, as long as they are made."""
    cases = scene.analysis.cases
    if not cases.texts:
        return {}
    makes_them_all = scene.everything.policy if scene.words.accepts else Policy()
    side, worst = said.chosen(cases, makes_them_all, scene.words, near=0, worst=MISSES).popitem()
    return {
        "cases_note": said.coverage(cases, scene.words),
        "worst_misses": [_case(scene, side, row) for row in worst],
    }


def moving(scene: Scene, now: Outcome) -> View:
    cases, counts = scene.analysis.cases, now.counts
    if not cases.texts:
        return {}
    found = said.chosen(cases, now.policy, scene.words, near=1, worst=MISSES)
    _, worst = found.popitem()
    if not scene.problem.has_reviews(now.policy):
        del found["reviewed"]
    sizes = {"passed": counts.fn + counts.tn, "reviewed": counts.abstained}
    beside = []
    for side, rows in scene.direction.order(reversed(found.items())):
        nobody = {"text": "None with a text." if sizes.get(side, counts.flagged) else "None."}
        shown = _case(scene, side, rows[0]) if rows else nobody
        beside.append({"heading": said.heading(side, scene.words)} | shown)
    return {
        "cases_at_line": beside,
        "misses_heading": said.worst_heading(now, len(worst), scene.words),
        "misses_shown": len(worst),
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
