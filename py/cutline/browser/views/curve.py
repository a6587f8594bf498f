"""The cost curve: what each threshold would cost, and which ones the limits rule out."""

from bisect import bisect_left
from itertools import accumulate, groupby

from cutline.model.problem import NOISE, Outcome
from cutline.text import sentences
from cutline.text.formats import amount, rate
from cutline.text.terms import TERMS, adds_up, formula, shares
from cutline.text.words import listing

from .marks import HIDDEN_POINT, Cost, Found
from .scene import Scene, View, drawn, table

HEADROOM = 4  # The chart stops at this many times the lowest cost, so that its floor can be read.


def fixed(scene: Scene) -> View:
    analysis, points = scene.analysis, scene.points
    costs = [point.cost for point in points]
    lowest, highest = min(costs), max(costs)
    best = analysis.cheapest_threshold
    reach = HEADROOM * max(lowest, best.cost if best else lowest)
    reach = max(reach, sorted(costs)[len(costs) // 3])  # A third of the curve is always in view.
    top = min(highest, reach) if lowest > 0 else highest
    peak = points[costs.index(highest)].threshold
    title = "Your function’s cost" if scene.problem.own_cost else "Total cost"
    curve = {
        "title": f"{title} in {scene.words.units}" if scene.words.units else title,
        "x": [point.threshold for point in points],
        "y": list(map(drawn, costs)),
        "stepped": scene.stepped,
        "bottom": drawn(min(0, lowest)),
        "top": drawn(top),
        "peak": [peak, f"↑ up to {amount(highest)}"] if highest > top else None,
        "parts": _parts(scene),
        "ruled_out": _ruled_out(scene),
        "good_labels": _good_labels(scene),
    }
    return {
        "curve": Cost(curve),
        "good_range": Found(analysis.good_range),
        "curve_shape": Found(_shape(scene), instead=HIDDEN_POINT),
        "curve_table": Cost(_table(scene)),
    }


def moving(scene: Scene, now: Outcome) -> View:
    paid = shares(scene.problem, scene.prices, now)
    tops = zip(paid, accumulate(paid.values()), strict=True)
    column = {TERMS[name].name: drawn(top) for name, top in tops}
    return {"now_parts": Cost(column if adds_up(paid, now) else {})}


def _good_labels(scene: Scene) -> list[str]:
    """What to call the good range, the fullest first. The chart takes the first that fits."""
    if scene.problem.limits_decide:
        return ["Meets the limits"]
    share = rate(scene.analysis.settings.tolerance)
    return [
        f"Good range: within {share} of the cheapest",
        f"Within {share} of cheapest",
        "Good range",
    ]


def _stacked(scene: Scene) -> list[str]:
    """The prices that have a part of the curve. A band's reviews are no part of it."""
    return [name for name in scene.prices if name != "review_cost" or scene.words.accepts]


def _parts(scene: Scene) -> list[View]:
    """The areas under the curve, from the bottom up."""
    loose, strict = scene.direction.pair("low", "high")
    parts, tops = [], [0.0] * len(scene.points)
    paid = [shares(scene.problem, scene.prices, point) for point in scene.points]
    for name in _stacked(scene):
        term = TERMS[name]
        tops = [top + at[name] for top, at in zip(tops, paid, strict=True)]
        reason = (
            f"{loose} threshold {scene.say.flags}"
            if term.grows_with_flags
            else f"{strict} threshold {scene.say.strict_does}"
        )
        parts.append(
            {
                "name": term.name,
                "counts": term.counts,
                "label": _formula(scene, name),
                "reason": f"A {reason} more",
                "top": list(map(drawn, tops)),
            }
        )
    return parts


def _formula(scene: Scene, name: str) -> str:
    return formula(name, scene.prices[name], scene.say)


def _why(scene: Scene) -> str:
    """Which parts fall and which rise, which is why there is a valley."""
    names = _stacked(scene)
    falling, rising = scene.direction.pair(
        [name for name in names if TERMS[name].grows_with_flags],
        [name for name in names if not TERMS[name].grows_with_flags],
    )
    if not falling or not rising:
        return ""
    down, up = (" + ".join(_formula(scene, name) for name in side) for side in (falling, rising))
    return f"The cost is a sum. As the threshold rises, {down} falls and {up} rises."


def _ruled_out(scene: Scene) -> list[list[float | None]]:
    """Each run of thresholds that break a limit, from the last allowed one before it."""
    if not scene.problem.limited:
        return []
    order = scene.direction.order
    points = order(scene.points)
    runs, start = [], points[0].threshold
    for allowed, run in groupby(points, key=lambda at: scene.problem.allows(at.counts)):
        end = list(run)[-1].threshold
        if not allowed:
            runs.append(order([start, end]))
        start = end
    return order(runs)


def _shape(scene: Scene) -> str:
    analysis, words, points = scene.analysis, scene.words, scene.points
    everything, nothing = scene.everything, scene.at(None)
    costs = [point.cost for point in (*points, everything, nothing)]
    runs = [f"{scene.name(low)} to {scene.name(high)}" for low, high in _ruled_out(scene)]
    several = listing(runs) if len(runs) <= 3 else f"{len(runs)} separate stretches"
    ruled_out = f"The limits rule out about {several}." if runs else ""
    if max(costs) - min(costs) <= NOISE * abs(max(costs)):
        flat = f"The curve is flat: every threshold costs {words.cost(costs[0])}."
        unpriced = "With no prices, the curve is flat."
        return sentences.join(unpriced if scene.problem.limits_decide else flat, ruled_out)
    ends = (
        f"{scene.say.flagging.capitalize()} everything costs {amount(everything.cost)},"
        f" and {scene.say.flagging} nothing costs {amount(nothing.cost)}."
    )
    if not analysis.good_range:
        return sentences.join("No single threshold meets the limits.", ends)
    return sentences.join(
        sentences.finding(analysis, words),
        sentences.tie(analysis),
        sentences.good_range(analysis, words),
        "" if runs else _steep_side(scene, analysis.good_range),
        _why(scene),
        ends,
        ruled_out,
    )


def _steep_side(scene: Scene, good: tuple[float | None, float | None]) -> str:
    """Compare how far the cost climbs over a tenth of the axis, on each side of the good range."""
    way = scene.direction
    stops, ends = way.order(scene.axis.stops), way.order(good)
    loose_side, strict_side = way.pair("left", "right")
    first, last = (
        len(stops) if end is None else bisect_left(stops, way.turn(end), key=way.turn)
        for end in ends
    )
    reach = min(max(1, len(stops) // 10), first, len(stops) - 1 - last)
    if reach <= 0:
        return f"The curve is lowest at its {loose_side if first == 0 else strict_side} end."
    loose = scene.at(stops[first - reach]).cost - scene.at(ends[0]).cost
    strict = scene.at(stops[last + reach]).cost - scene.at(ends[1]).cost
    if max(loose, strict) <= 1.2 * min(loose, strict):
        return "Just outside that range, the curve climbs about as fast on both sides."
    flags, misses = scene.say.towards
    side, more = (loose_side, flags) if loose > strict else (strict_side, misses)
    return f"Just outside that range, the curve climbs faster on the {side}, towards more {more}."


def _table(scene: Scene) -> View:
    names = _stacked(scene)
    names = names if len(names) > 1 else []  # A lone part is the cost itself.
    limited = bool(scene.analysis.settings.limits)
    rows = []
    for threshold in scene.rows:
        at = scene.at(threshold)
        paid = shares(scene.problem, scene.prices, at)
        sides = (getattr(at.counts, name) for name in scene.say.sides)
        numbers = (*sides, *(paid[name] for name in names), at.cost)
        allowed = ["Yes" if scene.problem.allows(at.counts) else "No"] * limited
        rows.append([scene.name(threshold), *map(amount, numbers), *allowed])
    formulas = (_formula(scene, name) for name in names)
    return table(
        ["Threshold", *scene.say.sides.values(), *formulas, "Cost", *["Allowed"] * limited], rows
    )
