"""The ratios and the workload of the policy in use."""

from cutline.model.counts import ALL_RATIOS
from cutline.model.problem import WORKLOADS, Outcome
from cutline.text.formats import amount, count, percent

from .scene import Scene, View


def moving(scene: Scene, now: Outcome) -> View:
    ratios = {name: percent(getattr(now.counts, name)) for name in (*ALL_RATIOS, *scene.say.ratios)}
    workload = {name: getattr(now, name) for name in WORKLOADS}
    return {
        "flags": amount(now.counts.flagged),
        "reviews": amount(now.counts.abstained),
        **ratios,
        **{name: "" if load is None else count(load) for name, load in workload.items()},
    }
