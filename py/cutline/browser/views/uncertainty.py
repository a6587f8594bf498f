"""How sure the answer is: intervals, the bootstrap, and a recall that holds on new data."""

from cutline.errors import CutlineError
from cutline.jobs import Job, finish
from cutline.model.counts import RATIOS
from cutline.model.problem import Outcome
from cutline.text.formats import amount, count, percent, rate
from cutline.text.sentences import join
from cutline.text.stability import honest_cost, spread
from cutline.uncertainty.bootstrap import resampling
from cutline.uncertainty.promise import Promise, promised_threshold
from cutline.uncertainty.ratios import ratio_intervals

from .marks import Answer, Cost
from .scene import Scene, View, drawn, table

TARGETS = (0.9, 0.95, 0.99)
WEIGHTED = (
    "A row counts as one observation, whatever its sampling weight. The intervals and promises"
    " allow for heavy rows that this sample may have missed."
)


def fixed(scene: Scene) -> View:
    cases = scene.analysis.cases
    if cases.has_fractional_counts:
        return _no_promise("", "")  # `stability` gives the reason, for the whole panel.
    if cases.distinct_ids is not None:
        return _no_promise(
            f"The {count(len(cases))} rows share {count(cases.distinct_ids)} IDs, so the intervals"
            " and the resamples treat the rows of an ID as one. They assume that the IDs are"
            " independent and come from the same population as new ones.",
            "No recall is promised: rows that share an ID are not independent.",
        )
    rows = []
    for target in sorted({*TARGETS, scene.analysis.settings.min_recall or TARGETS[0]}):
        try:
            at = scene.at(finish(promised_threshold(scene.design, Promise("recall", target))))
        except CutlineError as refusal:
            rows.append([rate(target), str(refusal)])
        else:
            here = (scene.name(at.threshold), percent(at.counts.recall), amount(at.cost))
            rows.append([rate(target), *here])
    return {
        "assumption": join(
            "All of this assumes independent cases from the same population as new ones.",
            WEIGHTED if cases.sample_weights else "",
        ),
        "guarantee": "These thresholds keep their recall on new cases, with 95% confidence.",
        "guarantee_table": Cost(
            table(["Promised recall", "Threshold", "Recall here", "Cost"], rows)
        ),
    }


def moving(scene: Scene, now: Outcome) -> View:
    found = ratio_intervals(scene.design, scene.problem, now.policy)
    if found.withheld:
        reason = "" if scene.analysis.cases.has_fractional_counts else found.withheld
        return {"intervals_table": table([], []), "no_intervals": reason}
    rows = []
    for name, label in RATIOS.items():
        span = " to ".join(map(percent, found.ends.get(name, ())))
        rows.append([label, percent(getattr(now.counts, name)), span])
    head = ["Ratio", "Here", f"95% interval ({scene.design.method})"]
    return {"intervals_table": table(head, rows), "no_intervals": ""}


def stability(scene: Scene) -> Job[View]:
    """The bootstrap's findings, and its ribbon for the cost curve."""
    stops = scene.axis.stops
    try:
        found = yield from resampling(scene.analysis, ribbon=stops)
    except CutlineError as refusal:
        if refusal.field:
            raise
        return {"stability": str(refusal), "honest_cost": "", "ribbon": None}
    return {
        "stability": Answer(spread(found, scene.words)),
        "honest_cost": Answer(honest_cost(found, scene.words)),
        "ribbon": Cost([list(map(drawn, ends)) for ends in found.ribbon]),
    }


def _no_promise(assumption: str, reason: str) -> View:
    return {"assumption": assumption, "guarantee": reason, "guarantee_table": table([], [])}
