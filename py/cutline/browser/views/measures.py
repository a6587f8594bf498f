"""The ratios and the workload of the policy in use."""

from cutline.model.problem import Outcome
from cutline.text.formats import amount, count, percent

from .scene import Scene, View

RATIOS = ("precision", "recall", "false_positive_rate", "caught")
WORKLOAD = ("flags_per_week", "flags_per_day", "reviews_per_week", "reviews_per_day")


def moving(_: Scene, now: Outcome) -> View:
    ratios = {name: percent(getattr(now.counts, name)) for name in RATIOS}
    workload = {name: getattr(now, name) for name in WORKLOAD}
    return {
        "flags": amount(now.counts.flagged),
        "reviews": amount(now.counts.abstained),
        **ratios,
        **{name: "" if load is None else count(load) for name, load in workload.items()},
    }
