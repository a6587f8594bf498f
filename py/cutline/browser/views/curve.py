"""The cost curve: what each threshold would cost, and which ones the limits rule out."""

from bisect import bisect_left
from itertools import groupby

from cutline.model.problem import NOISE
from cutline.text import sentences
from cutline.text.formats import amount
from cutline.text.words import listing

from .marks import HIDDEN_POINT, Answer, Cost
from .scene import Scene, View, drawn, table

HEADROOM = 10  # The chart stops at this many times the lowest cost, so that its floor can be read.


def fixed(scene: Scene) -> View:
    analysis, points = scene.analysis, scene.points
    costs = [point.cost for point in points]
    lowest, highest = min(costs), max(costs)
    best = analysis.cheapest_threshold
    reach = HEADROOM * max(lowest, best.cost if best else lowest)
    curve = {
        "title": f"Total cost in {scene.words.units}" if scene.words.units else "Total cost",
        "x": [point.threshold for point in points],
        "y": list(map(drawn, costs)),
        "stepped": scene.stepped,
        "bottom": drawn(min(0, lowest)),
        "top": drawn(min(highest, max(reach, highest / 4)) if lowest > 0 else highest),
        "ruled_out": _ruled_out(scene),
    }
    return {
        "curve": Cost(curve),
        "good_range": Answer(analysis.good_range),
        "curve_shape": Answer(_shape(scene), instead=HIDDEN_POINT),
        "curve_table": Cost(_table(scene)),
    }


def _ruled_out(scene: Scene) -> list[list[float | None]]:
    """Each run of thresholds that break a limit, from the last allowed one before it."""
    runs, start = [], scene.points[0].threshold
    for allowed, run in groupby(scene.points, key=lambda at: scene.problem.allows(at.counts)):
        end = list(run)[-1].threshold
        if not allowed:
            runs.append([start, end])
        start = end
    return runs


def _shape(scene: Scene) -> str:
    analysis, words, points = scene.analysis, scene.words, scene.points
    everything, nothing = scene.at(analysis.cases.score_from(float("-inf"))), scene.at(None)
    costs = [point.cost for point in (*points, everything, nothing)]
    runs = [f"{scene.name(low)} to {scene.name(high)}" for low, high in _ruled_out(scene)]
    several = listing(runs) if len(runs) <= 3 else f"{len(runs)} separate stretches"
    ruled_out = f"The limits rule out about {several}." if runs else ""
    if max(costs) - min(costs) <= NOISE * abs(max(costs)):
        flat = f"The curve is flat: every threshold costs {words.cost(costs[0])}."
        return sentences.join(flat, ruled_out)
    ends = (
        f"Flagging everything costs {amount(everything.cost)},"
        f" and flagging nothing costs {amount(nothing.cost)}."
    )
    if not analysis.good_range:
        return sentences.join("No single threshold meets the limits.", ends)
    return sentences.join(
        sentences.finding(analysis, words),
        sentences.tie(analysis.threshold_tied),
        sentences.good_range(analysis, words),
        "" if runs else _steep_side(scene, analysis.good_range),
        ends,
        ruled_out,
    )


def _steep_side(scene: Scene, good: tuple[float | None, float | None]) -> str:
    """Compare how far the cost climbs over a tenth of the axis, on each side of the good range."""
    stops = scene.axis.stops
    first, last = (len(stops) if end is None else bisect_left(stops, end) for end in good)
    reach = min(max(1, len(stops) // 10), first, len(stops) - 1 - last)
    if reach <= 0:
        return f"The curve is lowest at its {'left' if first == 0 else 'right'} end."
    left = scene.at(stops[first - reach]).cost - scene.at(good[0]).cost
    right = scene.at(stops[last + reach]).cost - scene.at(good[1]).cost
    if max(left, right) <= 1.2 * min(left, right):
        return "Just outside that range, the curve climbs about as fast on both sides."
    side = "left, towards more flags" if left > right else "right, towards more misses"
    return f"Just outside that range, the curve climbs faster on the {side}."


def _table(scene: Scene) -> View:
    rows = []
    for threshold in scene.rows:
        at = scene.at(threshold)
        numbers = map(amount, (at.counts.flagged, at.counts.missed, at.cost))
        rows.append(
            [scene.name(threshold), *numbers, "Yes" if scene.problem.allows(at.counts) else "No"]
        )
    head = ["Threshold", "Flagged", "Missed", "Cost"] + ["Allowed"] * bool(
        scene.analysis.settings.limits
    )
    return table(head, (row[: len(head)] for row in rows))
