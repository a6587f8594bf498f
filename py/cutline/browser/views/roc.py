"""The ROC curve, with the line of equal cost through its cheapest point."""

from math import inf
from weakref import WeakKeyDictionary

from cutline.jobs import Job
from cutline.model import roc
from cutline.model.piles import Piles
from cutline.model.problem import Outcome
from cutline.text.formats import amount, area, percent, rate
from cutline.text.sentences import join

from .marks import Found
from .scene import Scene, View, drawn, table

DEFINITIONS = (
    "Recall is the share of positives that are flagged. The false-positive rate is the share of"
    " negatives that are flagged. Each threshold is one point on the ROC curve, and the top left"
    " corner is perfect. Flagging at random gives the diagonal."
)

# No setting changes a set's curve or its area, so they are worked out once.
_curves: WeakKeyDictionary[Piles, tuple[View, float]] = WeakKeyDictionary()


def fixed(scene: Scene) -> Job[View]:
    if reason := _why_no_curve(scene):
        return {
            "roc": None,
            "roc_terms": "",
            "roc_shape": reason,
            "roc_table": table([], []),
            **_cheapest(None, None, ""),
        }
    cases, limit = scene.analysis.cases, scene.analysis.settings.max_false_positive_rate
    if cases not in _curves:
        _curves[cases] = _path(roc.outline(cases)), (yield from roc.area(cases))
    path, under = _curves[cases]
    rows = ((scene.name(threshold), scene.at(threshold).counts) for threshold in scene.rows)
    return {
        "roc": {
            **path,
            "label": f"Area {area(under)}",
            "limit": None if limit is None else {"x": limit, "label": f"Limit {rate(limit)}"},
        },
        "roc_terms": DEFINITIONS,
        "roc_shape": join(
            f"The area under the curve is {area(under)}. That is the chance that a random positive"
            f" scores {'lower' if scene.words.reverse else 'higher'} than a random negative, with"
            " a tie counted as half.",
            "" if limit is None else f"Thresholds to the right of {rate(limit)} break the limit.",
        ),
        "roc_table": table(
            ["Threshold", "False-positive rate", "Recall"],
            ([name, percent(at.false_positive_rate), percent(at.recall)] for name, at in rows),
        ),
        **_cheapest_and_its_line(scene),
    }


def moving(scene: Scene, now: Outcome) -> View:
    if _why_no_curve(scene):
        return {"roc_now": [], "roc_split": ""}
    points = _points(scene, now)
    if now.band:
        said = (
            f"Each edge of the band is a point. At one, {_rates(points[0])}. At the other, they are"
            f" {percent(points[1].recall)} and {percent(points[1].false_positive_rate)}."
            " The band’s own false-positive rate leaves out the reviewed cases, and is"
            f" {percent(now.counts.false_positive_rate)}."
        )
    else:
        said = f"Now {_rates(points[0])}."
    return {"roc_now": [list(map(drawn, each)) for each in points], "roc_split": said}


def _why_no_curve(scene: Scene) -> str:
    if scene.analysis.settings.accept_or_review:
        return "Every answer is accepted or reviewed, so there is no ROC curve to draw."
    if not all(pile.total for pile in scene.analysis.cases.both):
        return "An ROC curve needs both positives and negatives."
    return ""


def _cheapest_and_its_line(scene: Scene) -> View:
    best = scene.analysis.cheapest_threshold
    if not best:
        return _cheapest(None, None, "No single threshold meets the limits.")
    [point] = _points(scene, best)
    limited = bool(scene.analysis.settings.limits)
    where = f"At the cheapest threshold{' within the limits' if limited else ''}, {_rates(point)}."
    if reason := _why_no_line(scene):
        return _cheapest(point, None, f"{where} There is no line of equal cost, because {reason}.")
    slope = _slope(scene)
    said = join(
        where,
        "All points on the line of equal cost through it cost the same, and points above it cost"
        " less.",
        "Every threshold above it breaks a limit."
        if limited
        else "No part of the curve is above it.",
        f"Its slope, {amount(slope)}, comes from the prices and the base rate.",
    )
    return _cheapest(point, _path(_ends(point, slope)), said)


def _cheapest(point: roc.Point | None, line: View | None, said: str) -> View:
    return {
        "roc_cheapest": Found(point and list(map(drawn, point))),
        "roc_equal_cost": Found(line),
        "roc_cheapest_said": Found(said, instead=""),
    }


def _why_no_line(scene: Scene) -> str:
    own_cost = scene.problem.own_cost
    if not scene.prices:
        return "your cost function is not a sum of prices" if own_cost else "no prices are set"
    if scene.analysis.cases.amounts is not None and "fn_cost" in scene.prices and not own_cost:
        return "each miss has its own amount, so recall alone does not give the cost"
    if _slope(scene) == inf:
        return "catching a positive saves nothing at these prices"
    return ""


def _slope(scene: Scene) -> float:
    """What flagging every negative would cost, over what catching every positive would save."""
    flag, alarm, miss = (scene.prices.get(name, 0) for name in ("flag_cost", "fp_cost", "fn_cost"))
    spent, saved = (flag + alarm) * scene.problem.negatives, (miss - flag) * scene.problem.positives
    return spent / saved if saved > 0 else inf


def _ends(through: roc.Point, slope: float) -> list[roc.Point]:
    """Where a line leaves the square of the chart.

    >>> [tuple(end) for end in _ends(roc.Point(0.25, 0.75), slope=2)]
    [(0.0, 0.25), (0.375, 1.0)]
    """
    x, y = through
    back = x if slope * x <= y else y / slope
    ahead = 1 - x if slope * (1 - x) <= 1 - y else (1 - y) / slope
    return [roc.Point(x + run, y + slope * run) for run in (-back, ahead)]


def _points(scene: Scene, outcome: Outcome) -> list[roc.Point]:
    """One for a threshold. For a band, one for each edge."""
    review_from, flag_from = scene.problem.cuts(outcome.policy)
    cuts = [flag_from, review_from] if outcome.band else [flag_from]
    return [roc.point(scene.analysis.cases, cut) for cut in cuts]


def _path(points: list[roc.Point]) -> View:
    return {
        "x": [drawn(each.false_positive_rate) for each in points],
        "y": [drawn(each.recall) for each in points],
    }


def _rates(point: roc.Point) -> str:
    alarms = percent(point.false_positive_rate)
    return f"recall is {percent(point.recall)} and the false-positive rate is {alarms}"
