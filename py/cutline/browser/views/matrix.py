"""The confusion matrix, with its totals."""

from cutline.model.problem import Outcome
from cutline.text.formats import amount
from cutline.text.sentences import capital

from .scene import Scene, View

CELLS = ("tp", "fp", "fn", "tn", "reviewed_positives", "reviewed_negatives", "abstained")


def fixed(scene: Scene) -> View:
    return {
        "positives_name": capital(scene.words.positives),
        "negatives_name": capital(scene.words.negatives),
        "positives": amount(scene.problem.positives),
        "negatives": amount(scene.problem.negatives),
        "total": amount(scene.problem.size),
    }


def moving(_: Scene, now: Outcome) -> View:
    counts = now.counts
    cells = {name: amount(getattr(counts, name)) for name in (*CELLS, "flagged")}
    return cells | {"passed": amount(counts.fn + counts.tn)}
