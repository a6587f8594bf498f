"""Precision and recall against the threshold."""

from cutline.model.problem import Outcome
from cutline.text.formats import percent
from cutline.text.sentences import capital, join

from .scene import Scene, View, drawn, table


def fixed(scene: Scene) -> View:
    points = scene.points
    rows = ((scene.name(threshold), scene.at(threshold).counts) for threshold in scene.rows)
    return {
        "ratios": {
            "x": [point.threshold for point in points],
            "precision": [drawn(point.counts.precision) for point in points],
            "recall": [drawn(point.counts.recall) for point in points],
            "stepped": scene.stepped,
        },
        "ratios_shape": _shape(scene),
        "ratios_table": table(
            ["Threshold", "Precision", "Recall"],
            ([name, percent(at.precision), percent(at.recall)] for name, at in rows),
        ),
    }


def moving(_: Scene, now: Outcome) -> View:
    precision, recall = now.counts.precision, now.counts.recall
    return {
        "ratios_now": {
            "precision": [drawn(precision), f"Precision {percent(precision)}"],
            "recall": [drawn(recall), f"Recall {percent(recall)}"],
        },
        "ratios_split": f"Now precision is {percent(precision)} and recall is {percent(recall)}.",
    }


def _shape(scene: Scene) -> str:
    if not scene.problem.positives:
        return (
            "With no positives, recall is undefined, and precision is 0% wherever there is a flag."
        )
    flagging = [point for point in scene.points if point.counts.flagged]
    first, last = flagging[0], flagging[-1]
    meeting = min(
        (point for point in flagging if point.counts.tp),
        key=lambda point: abs((point.counts.precision or 0) - (point.counts.recall or 0)),
        default=first,
    )
    return join(
        f"From {scene.name(first.threshold)} to {scene.name(last.threshold)}, recall goes from"
        f" {percent(first.counts.recall)} to {percent(last.counts.recall)}, and precision from"
        f" {percent(first.counts.precision)} to {percent(last.counts.precision)}.",
        f"They come closest at {scene.name(meeting.threshold)}.",
        ""
        if len(flagging) == len(scene.points)
        else f"{capital(scene.direction.flagged)} that range nothing is flagged,"
        " so precision is undefined.",
    )
