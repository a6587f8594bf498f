"""The policy in use, group by group."""

from cutline.model.counts import Counts, ratio
from cutline.model.groups import group_counts
from cutline.model.problem import Outcome
from cutline.text.formats import amount, percent
from cutline.text.sentences import capital

from .marks import Cost
from .scene import Scene, View, table


def moving(scene: Scene, now: Outcome) -> View:
    words, banded = scene.words, bool(now.band)
    groups = {
        name: group_counts(scene.problem, group, now.policy) for name, group in scene.groups.items()
    }
    verbs = ("flagged", "reviewed")[: 1 + banded]
    shares = [
        f"{capital(nouns)} {verb}" for nouns in (words.positives, words.negatives) for verb in verbs
    ]
    counts = ["TP", "FP", "FN", "TN", *["Reviewed"] * banded, "Precision", "Recall", "Cost"]
    return {
        "groups_shape": _widest_gap(scene, groups, " or ".join(verbs)),
        "group_shares": table(
            [_column(scene), *shares],
            ([name, *_shares(c, banded=banded)] for name, c in groups.items()),
        ),
        "group_counts": Cost(
            table(
                [_column(scene), *counts],
                (
                    [
                        name,
                        *map(amount, (c.tp, c.fp, c.fn, c.tn, *[c.abstained] * banded)),
                        *map(percent, (c.precision, c.recall)),
                        amount(scene.problem.cost(c)),
                    ]
                    for name, c in groups.items()
                ),
            )
        ),
    }


def _column(scene: Scene) -> str:
    """A group called "No" means nothing without the name of its column."""
    source = scene.analysis.cases.source
    return (source and source.group) or "Group"


def _shares(counts: Counts, *, banded: bool) -> list[str]:
    classes = (
        (counts.positives, counts.tp, counts.reviewed_positives),
        (counts.negatives, counts.fp, counts.reviewed_negatives),
    )
    return [
        percent(ratio(part, whole)) if whole else "no cases"
        for whole, *parts in classes
        for part in parts[: 1 + banded]
    ]


def _widest_gap(scene: Scene, groups: dict[str, Counts], verbs: str) -> str:
    if len(groups) < 2:
        return "To compare groups, open a file and choose a column that has two or more."
    said, column = [], _column(scene)
    for nouns, shares in (
        (scene.words.negatives, {n: (c.negatives - c.tn, c.negatives) for n, c in groups.items()}),
        (scene.words.positives, {n: (c.positives - c.fn, c.positives) for n, c in groups.items()}),
    ):
        ranked = sorted((part / whole, name) for name, (part, whole) in shares.items() if whole)
        if len(ranked) > 1:
            (least, low), (most, high) = ranked[0], ranked[-1]
            said.append(
                f"The share of {nouns} {verbs} runs from {percent(least)} in “{column}: {low}”"
                f" to {percent(most)} in “{column}: {high}”."
            )
    return " ".join(said) or "No two groups have cases of the same class, so none can be compared."
