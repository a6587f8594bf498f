"""Two models on the same cases: both cost curves, and the difference between their lowest points.

Their scores are on different scales, so the curves run over the share of cases that is flagged.
"""

from bisect import bisect_left
from math import inf
from typing import NamedTuple

from cutline.jobs import Job
from cutline.search.analysis import Analysis
from cutline.text import comparison as text
from cutline.text.formats import amount, percent
from cutline.text.sentences import join
from cutline.uncertainty.comparison import Comparison, side_by_side, with_interval

from .curve import HEADROOM
from .marks import HIDDEN_POINT, Cost, Found
from .scene import Scene, View, drawn, table

POINTS = 120
CHECKING = "Checking whether that is more than luck…"


class Point(NamedTuple):
    """What one threshold does."""

    share: float
    cost: float
    allowed: bool


def fixed(scene: Scene) -> Job[View]:
    """All but the interval, which is slow. Its part of the view is laid over this one."""
    if not (other := scene.analysis.cases.versus):
        return {}
    pair = yield from side_by_side(scene.analysis, other)
    models = (pair.first, pair.second)
    curves = [_points(model) for model in models]
    verb = scene.say.flagged
    names = text.short_names(pair.names)
    costs = [point.cost for points in curves for point in points]
    floor = max(min(point.cost for point in points) for points in curves)
    floor = max([floor, *(model.cheapest.cost for model in models if model.cheapest)])
    chart = {
        "title": f"Total cost in {scene.words.units}" if scene.words.units else "Total cost",
        "axis": f"Share {verb}",
        "bottom": drawn(min(0, *costs)),
        "top": drawn(min(max(costs), HEADROOM * floor) if floor > 0 else max(costs)),
        "models": list(map(_line, names, models, curves)),
    }
    (heading, *_), *rows = text.policies(pair)
    return {
        "versus": Found(chart),
        "versus_verdict": Found(text.seen(pair, scene.words), instead=HIDDEN_POINT),
        "versus_detail": Found(CHECKING),
        "versus_gap": Found(_gap(pair)),
        "versus_shape": Found(join(_lowest(pair, verb), text.working(pair, scene.words))),
        "versus_policies": Found(table([heading, *names], rows)),
        "versus_table": Cost(table([f"Nearest share {verb}", *names], _rows(curves))),
    }


def interval(scene: Scene) -> Job[View]:
    """The verdict, and the interval that it rests on."""
    if not (other := scene.analysis.cases.versus):
        return {}
    found = yield from with_interval((yield from side_by_side(scene.analysis, other)))
    said = text.verdict(found, scene.words)
    return {
        "versus_verdict": Found(said.headline, instead=HIDDEN_POINT),
        "versus_detail": Found(said.detail),
        "versus_gap": Found(_gap(found)),
    }


def _points(model: Analysis) -> list[Point]:
    """A model's thresholds, from the one that flags nothing to the one that flags everything."""
    problem, best = model.problem, model.cheapest_threshold
    cuts = {inf, *model.cases.sample(POINTS), *(problem.cuts(best.policy)[1:] if best else ())}
    counts = (problem.counts(cut, cut) for cut in sorted(cuts, reverse=True))
    return [Point(at.share_flagged or 0, problem.cost(at), problem.allows(at)) for at in counts]


def _line(name: str, model: Analysis, points: list[Point]) -> View:
    best = model.cheapest
    return {
        "name": name,
        "x": [round(point.share, 4) for point in points],
        "y": [drawn(point.cost) for point in points],
        "ruled_out": [place for place, point in enumerate(points) if not point.allowed],
        "best": best
        and {
            "x": drawn(best.counts.share_flagged),
            "y": drawn(best.cost),
            "label": amount(best.cost) + (" with a band" if best.band else ""),
        },
    }


def _gap(found: Comparison) -> View | None:
    """The difference and its interval, to be drawn against 0."""
    if found.difference is None:
        return None
    ends = text.shown_interval(found)
    return {
        "value": drawn(found.difference),
        "ends": ends,
        "title": "The difference" + (", with its 95% interval" if ends else ""),
        "label": amount(abs(found.difference)) + (" less" if found.difference else ""),
        "sides": list(text.short_names(found.names)),
    }


def _lowest(pair: Comparison, verb: str) -> str:
    lows = [
        f"“{name}” is cheapest with {percent(model.cheapest.counts.share_flagged)} {verb}"
        for name, model in zip(text.short_names(pair.names), (pair.first, pair.second), strict=True)
        if model.cheapest
    ]
    limits = "Faint stretches break a limit." if pair.first.settings.limits else ""
    return join(f"{', and '.join(lows)}." if lows else "", limits)


def _rows(curves: list[list[Point]]) -> list[list[str]]:
    """Each model's cost near every tenth. Tied scores may keep it from that share, so say which."""
    rows = []
    for share in (tenth / 10 for tenth in range(11)):
        cells = []
        for points in curves:
            place = bisect_left(points, share, key=lambda point: point.share)
            near = min(points[max(0, place - 1) : place + 1], key=lambda at: abs(at.share - share))
            cells.append(f"{amount(near.cost)} at {percent(near.share, 0)}")
        rows.append([percent(share, 0), *cells])
    return rows
