"""The cost curve at several base rates."""

from dataclasses import replace

from cutline.jobs import Job
from cutline.model.policy import Policy
from cutline.model.problem import Problem
from cutline.search.analysis import study
from cutline.text.formats import amount, rate
from cutline.text.sentences import join, policy_name

from .marks import HIDDEN_POINT, Cost, Found
from .scene import Scene, View, drawn, mark, table


def fixed(scene: Scene) -> Job[View]:
    cases, settings, own = scene.analysis.cases, scene.analysis.settings, scene.problem.own_cost
    usual = cases.base_rate
    if not 0 < usual < 1:
        why = "The base rate cannot move, because the set has only one class."
        return {"rate_curves": [], "rates_shape": why, "rates_table": table([], [])}
    chosen = settings.base_rate or usual
    rarer, commoner = (
        float(f"{near:.2g}") for near in (chosen / 2, min(2 * chosen, (1 + chosen) / 2))
    )
    rates = scene.rates or [near for near in (rarer, chosen, commoner) if near < 1]
    curves, points, said, rows = [], [], [], []
    for base_rate in rates:
        moved = replace(settings, base_rate=base_rate)
        problem = Problem(cases, moved, own)
        best = (yield from study(cases, moved, own, bands=False)).cheapest
        costs = [drawn(problem.outcome(Policy(stop)).cost) for stop in scene.axis.stops]
        curves.append({"label": rate(base_rate), "y": costs})
        points.append(best and mark(best))
        nothing = amount(problem.outcome(Policy()).cost)
        if best:
            choice = (
                f"the cheapest is {policy_name(best.policy, scene.words)}, at {amount(best.cost)}"
            )
            if problem.limits_decide:
                choice = f"the limits choose {policy_name(best.policy, scene.words)}"
            said.append(f"At {rate(base_rate)} {choice}.")
            rows.append([rate(base_rate), scene.name(best.threshold), amount(best.cost), nothing])
        else:
            said.append(f"At {rate(base_rate)} no threshold meets the limits.")
            rows.append([rate(base_rate), "None allowed", "", nothing])
    head = ["Base rate", "Cheapest", "Cost", f"Cost of {scene.say.flagging} nothing"]
    return {
        "rate_curves": Cost(curves),
        "rate_cheapest": Found(points),
        "rates_shape": Found(join(*said), instead=HIDDEN_POINT),
        "rates_table": Found(table(head, rows)),
    }
