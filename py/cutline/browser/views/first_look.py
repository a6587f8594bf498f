"""A first look at a learner's cost on a large set: its curve, before the search has run.

The curve and the current cost are exact, and take a few hundred calls of the function. The search
takes one for every distinct score, so all that rests on it is left out.
"""

from collections.abc import Iterable

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.problem import Outcome

from . import panels as views
from .scene import Scene, View

LARGE = 10_000  # Rows. A smaller set is searched in about the time that a first look takes.
PANELS = ("scores", "curve", "cases", "matrix", "measures")  # The others make searches too.
WAITING = "This is a first look. Python is still trying every score, to find the cheapest."


def is_needed(cases: GoldenSet) -> bool:
    return len(cases) > LARGE


def view(scene: Scene, now: Outcome, panels: Iterable[str]) -> Job[View]:
    """The fixed and the moving part together. The scene's analysis has had no search."""
    wanted = [panel for panel in panels if panel in PANELS]
    fixed, moving = (yield from views.fixed(scene, wanted)), views.moving(scene, now, wanted)
    marks = {name: fixed[name] | moving[name] for name in ("without_answers", "without_costs")}
    answers = marks["without_answers"].keys() - marks["without_costs"].keys()
    return fixed | moving | marks | dict.fromkeys(answers) | {"finding": WAITING}
