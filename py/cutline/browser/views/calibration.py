"""Calibration: the chance that a case is positive, at each score."""

from math import fsum
from statistics import fmean

from cutline.model.problem import Problem
from cutline.model.settings import Settings
from cutline.text.formats import amount, percent
from cutline.text.sentences import capital, join
from cutline.text.vocabulary import Vocabulary
from cutline.uncertainty.ratios import positive_share

from .scene import Scene, View, drawn, table


def fixed(scene: Scene) -> View:
    words, cases, stops = scene.words, scene.analysis.cases, scene.axis.stops
    as_seen = Problem(cases, Settings())
    withheld = scene.design.withheld
    points, sizes, rows = [], [], []
    for name, low, high in scene.bins:
        inside = as_seen.split(low, high)
        if not inside.abstained:
            continue
        right, size = inside.reviewed_positives, inside.abstained
        chance = scene.problem.at_base_rate(right / size)
        ends = () if withheld else positive_share(scene.design, scene.problem, low, high)
        middle = _mean_score(scene, low, high)
        points.append([min(max(middle, stops[0]), stops[-1]), chance, *ends])
        sizes.append(size)
        rows.append([name, amount(size), percent(chance), " to ".join(map(percent, ends))])
    chances = stops[0] == 0 and stops[-1] == 1 and not scene.direction.reverse
    level, order = scene.problem.break_even, scene.direction.order
    line = level if level and level < 1 else None
    say = scene.say
    head = [words.score, capital(words.cases), f"Share {say.positive}", "95% interval"]
    return {
        "calibration": {
            "points": [list(map(drawn, point)) for point in points],
            "title": f"Share that is {say.positive}",
            "diagonal": chances,
            "break_even": drawn(line),
            "label": f"{capital(say.a_flag)} pays above {percent(line)}" if line else "",
        },
        "calibration_shape": join(
            _break_even(
                say, level, order(row[0] for row in rows), order(point[1] for point in points)
            ),
            _distance(points, sizes)
            if chances
            else "These scores are not chances, so read the dots.",
            withheld,
        ),
        "calibration_table": table(head, rows),
    }


def _mean_score(scene: Scene, low: float, high: float) -> float:
    """The mean of twenty evenly spread scores of each class, in the classes' proportions."""
    scores, weights = [], []
    for pile in scene.analysis.cases.both:
        start, size = pile.below(low), pile.below(high) - pile.below(low)
        if size:
            scores += [
                pile.quantile((start + size * (k + 0.5) / 20) / pile.total) for k in range(20)
            ]
            weights += [size] * 20
    total = sum(weights)
    shares = (score / 2 * (weight / total) for score, weight in zip(scores, weights, strict=True))
    return scene.direction.turn(2 * fsum(shares))  # Halved, so that no sum of scores overflows.


def _break_even(
    say: Vocabulary, level: float | None, names: list[str], chances: list[float]
) -> str:
    if level is None:
        return "These costs give no single break-even chance."
    if level == 1:
        likely = f"however likely the case is to be {say.positive}"
        return f"At these prices {say.a_flag} never pays, {likely}."
    if level == 0:
        return f"At these prices {say.is_free}."
    first = next(
        (name for name, chance in zip(names, chances, strict=True) if chance > level), None
    )
    where = f"No scores {say.exceed} it."
    if first:
        where = f"The first scores to {say.exceed} it: {first.lower()}."
    return f"{capital(say.a_flag)} pays when {say.a_positive} is above {percent(level)}. {where}"


def _distance(points: list[list[float]], sizes: list[float]) -> str:
    gap = fmean([abs(point[0] - point[1]) for point in points], sizes)
    whole = round(100 * gap)
    size = {0: "less than 1 percentage point", 1: "1 percentage point"}.get(
        whole, f"{whole} percentage points"
    )
    return f"On average, a score is {size} from the real chance."
