"""Other samples of the set: the cost curve of each, and where its cheapest threshold falls."""

from cutline.jobs import Job
from cutline.model.policy import Policy
from cutline.model.problem import Outcome, Problem
from cutline.text.formats import count
from cutline.text.sentences import join, policy_label
from cutline.text.words import listing
from cutline.uncertainty.redraw import redraw
from cutline.uncertainty.resamples import Resamples

from .marks import HIDDEN_POINT, Found
from .scene import EVERY_SCORE, Scene, View, drawn, mark

KEPT = 10  # How many samples stay on the chart.
HEADROOM = 3  # Their own chart stops at this many times the lowest cost.


def fixed(scene: Scene) -> View:
    """The set's own curve, for the chart that stands beside the button."""
    best = scene.analysis.cheapest_threshold
    curve = _curve(scene, scene.problem, best)
    lowest, highest = min(curve["y"]), max(curve["y"])
    top = min(highest, HEADROOM * (best.cost if best else lowest)) if lowest > 0 else highest
    return {"resampled": Found(curve | {"span": [min(0, lowest), drawn(top)]})}


def drawn_so_far(scene: Scene, supply: Resamples, draws: int) -> Job[View]:
    """The last few of the samples numbered 1 to `draws`. A sample's number is its seed."""
    known, shown = scene.resamples, {}
    for number in range(1, draws + 1)[-KEPT:]:
        if number in known:
            shown[number] = known[number]
        else:
            problem, best = yield from redraw(scene.problem, supply, number)
            shown[number] = best, _curve(scene, problem, best)
            yield 0
    scene.resamples = shown
    bests, curves = zip(*shown.values(), strict=True)
    return {
        "resamples": Found(list(curves)),
        "resamples_said": Found(_said(scene, list(bests), draws), instead=HIDDEN_POINT),
    }


def _curve(scene: Scene, problem: Problem, best: Outcome | None) -> View:
    stops = scene.axis.stops
    scores = scene.direction.turn_all(scene.analysis.cases.few(EVERY_SCORE) or [])
    others = (*scores, best.threshold if best else None)
    xs = sorted({*stops, *(x for x in others if x is not None and stops[0] < x < stops[-1])})
    return {
        "x": xs,
        "y": [drawn(problem.outcome(Policy(x)).cost) for x in xs],
        "stepped": scene.stepped,
        "cheapest": best and mark(best),
    }


def _said(scene: Scene, bests: list[Outcome | None], draws: int) -> str:
    def name(best: Outcome | None) -> str:
        if not best:
            return "none allowed"
        return (
            policy_label(best.policy, scene.words)
            if best.threshold is not None
            else scene.say.no_flags
        )

    *earlier, newest = bests
    kind = "chosen" if scene.problem.limits_decide else "cheapest"
    if not newest:
        found = "no threshold meets the limits"
    elif newest.threshold is None:
        found = f"the {kind} policy is to {scene.say.flag} nothing"
    else:
        found = f"the {kind} threshold is {name(newest)}"
    which = f"The {len(earlier)} before it" if draws > KEPT else "Earlier samples"
    which = "Sample 1" if draws == 2 else which
    return join(
        f"In sample {count(draws)}, {found}.",
        f"{which}: {listing(list(map(name, earlier)))}." if earlier else "",
        f"The set itself: {name(scene.analysis.cheapest_threshold)}.",
    )
