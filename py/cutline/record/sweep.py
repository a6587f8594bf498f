"""Every threshold, as CSV. Unlike the record, this is exact, and so gives the labels away."""

import csv
from io import StringIO
from math import inf

from cutline.jobs import Job
from cutline.search.analysis import Analysis
from cutline.text.vocabulary import vocabulary

WARNING = "This sweep is exact, so it gives away the label at each score. Guard it like the data."
SLICE = 250


def sweep(analysis: Analysis) -> Job[str]:
    """One row for each distinct score, in the file's own units, and a last for flagging nothing.

    The warning is in a column of its own, so that the file stays a plain table.
    """
    problem, direction = analysis.problem, analysis.cases.direction
    say = vocabulary(accepts=analysis.settings.accept_or_review)
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(["threshold", *say.columns, "cost", "within_limits", "note"])
    notes = iter([f"{WARNING} A case is {say.flagged} when score {direction.test} threshold."])
    scores = yield from analysis.cases.every_threshold()
    for done, score in enumerate(scores):
        counts = problem.counts(score, score)
        values = [*(getattr(counts, name) for name in say.columns.values()), problem.cost(counts)]
        writer.writerow(
            [
                "" if score == inf else direction.turn(score),
                *("" if value is None else f"{value:.12g}" for value in values),
                int(problem.allows(counts)),
                f"{say.flag.capitalize()} nothing." if score == inf else next(notes, ""),
            ]
        )
        if done % SLICE == 0:
            yield done / len(scores)
    return text.getvalue()
