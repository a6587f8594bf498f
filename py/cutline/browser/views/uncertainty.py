"""How sure the answer is: intervals, the bootstrap, and a recall that holds on new data."""

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.problem import Outcome
from cutline.text.formats import count, percent
from cutline.text.sentences import join
from cutline.text.stability import honest_cost, spread
from cutline.uncertainty.bootstrap import resampling
from cutline.uncertainty.ratios import ratio_intervals

from .marks import Cost, Found
from .promise import recall_table
from .scene import Scene, View, drawn, table

WEIGHTED = (
    "A row counts as one observation, whatever its sampling weight. The intervals and promises"
    " allow for heavy rows that this sample may have left out."
)


def fixed(scene: Scene) -> Job[View]:
    return {"assumption": _assumption(scene.analysis.cases), **(yield from recall_table(scene))}


def _assumption(cases: GoldenSet) -> str:
    if cases.has_fractional_counts:
        return ""  # `stability` gives the reason, for the whole panel.
    if cases.distinct_ids is not None:
        return (
            f"The {count(len(cases))} rows share {count(cases.distinct_ids)} IDs, so the intervals"
            " and the resamples treat the rows of an ID as one. They assume that the IDs are"
            " independent and come from the same population as new ones."
        )
    return join(
        "All of this assumes independent cases from the same population as new ones.",
        WEIGHTED if cases.sample_weights else "",
    )


def moving(scene: Scene, now: Outcome) -> View:
    found = ratio_intervals(scene.design, scene.problem, now.policy)
    if found.withheld:
        reason = "" if scene.analysis.cases.has_fractional_counts else found.withheld
        return {"intervals_table": table([], []), "no_intervals": reason}
    rows = []
    for name, label in scene.say.ratios.items():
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
        "stability": Found(spread(found, scene.words)),
        "honest_cost": Found(honest_cost(found, scene.words)),
        "ribbon": Cost([list(map(drawn, ends)) for ends in found.ribbon]),
    }
