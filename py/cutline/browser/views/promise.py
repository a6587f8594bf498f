"""The thresholds at which a precision or a recall holds on new data."""

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.settings import PROMISES, Promise
from cutline.text import promise as said
from cutline.text.formats import amount, percent, rate
from cutline.uncertainty.promise import promised_threshold

from .marks import Cost
from .risk import point
from .scene import Scene, View, table

USUAL = 0.95  # What an empty box stands for.
RECALLS = (0.9, 0.95, 0.99)


def fixed(scene: Scene) -> Job[View]:
    settings = scene.analysis.settings
    view = yield from recall_table(scene)
    asked = (
        "Accepted answers that must be right"
        if settings.accept_or_review
        else "Precision to promise"
    )
    view["promise_precision_box"] = f"{asked} (%)"
    for name, measure in PROMISES.items():
        if measure == "precision" or not settings.accept_or_review:
            share = getattr(settings, name)
            view |= yield from _offer(scene, Promise(measure, USUAL if share is None else share))
    return view


def _offer(scene: Scene, promise: Promise) -> Job[View]:
    """The sentence and, if there is a threshold, its button and the settings that it brings."""
    settings, words, name = scene.analysis.settings, scene.words, promise.setting
    try:
        threshold = yield from promised_threshold(scene.design, promise, settings.base_rate)
    except CutlineError as error:
        return {f"{name}_said": said.refusal(error, promise, settings, words)}
    marks = {"promise_mark": point(scene.at(threshold), "Promised")} if words.accepts else {}
    return marks | {
        f"{name}_said": said.statement(promise, threshold, settings, words),
        f"{name}_here": said.in_this_set(scene.at(threshold), settings, words),
        f"{name}_label": f"Go to {words.cut(threshold)}",
        f"{name}_move": {"threshold": threshold, "band": 0, name: promise.share},
    }


def recall_table(scene: Scene) -> Job[View]:
    """The usual recalls. Where every answer is accepted or reviewed, none is missed."""
    cases, settings = scene.analysis.cases, scene.analysis.settings
    if cases.has_fractional_counts or settings.accept_or_review:
        return {"guarantee": "", "guarantee_table": table([], [])}
    if cases.distinct_ids is not None:
        reason = "No recall is promised: rows that share an ID are not independent."
        return {"guarantee": reason, "guarantee_table": table([], [])}
    rows = []
    for target in sorted({*RECALLS, settings.min_recall or USUAL}):
        try:
            at = scene.at((yield from promised_threshold(scene.design, Promise("recall", target))))
        except CutlineError as refusal:
            rows.append([rate(target), str(refusal)])
        else:
            here = (scene.name(at.threshold), percent(at.counts.recall), amount(at.cost))
            rows.append([rate(target), *here])
    return {
        "guarantee": "These thresholds keep their recall on new cases, with 95% confidence.",
        "guarantee_table": Cost(
            table(["Promised recall", "Threshold", "Recall here", "Cost"], rows)
        ),
    }
