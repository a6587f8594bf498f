"""The score chart: one histogram for each class."""

from cutline.model.problem import Outcome
from cutline.text.formats import amount, count, rounded
from cutline.text.sentences import capital, join, reversed_scores

from .scene import Scene, View, drawn, table


def fixed(scene: Scene) -> View:
    problem, words = scene.problem, scene.words
    sides = {
        "positive": (problem.cases.positives, problem.positive_weight),
        "negative": (problem.cases.negatives, problem.negative_weight),
    }
    panels, shapes = [], []
    for noun, (pile, weight) in sides.items():
        bars = [weight * (pile.below(end) - pile.below(start)) for start, end in scene.bars]
        title = words.number_of(noun, weight * pile.total)
        top = _top(bars)
        tall = [[bars.index(max(bars)), count(max(bars))]] if max(bars) > top else []
        panels.append({"title": title, "bars": list(map(drawn, bars)), "top": top, "tall": tall})
        if pile.total:
            lower, upper = (
                words.cut(rounded(problem.cases.quantile(pile, share), 3)) for share in (0.25, 0.75)
            )
            shapes.append(f"Of {title}, the middle half score about {lower} to {upper}.")
        else:
            shapes.append(f"There are no {getattr(words, f'{noun}s')}.")
    rows = []
    for name, low, high in scene.bins:
        inside = problem.counts(low, high)
        rows.append([name, amount(inside.reviewed_positives), amount(inside.reviewed_negatives)])
    return {
        "histograms": panels,
        "scores_shape": join(reversed_scores(words), *shapes),
        "scores_table": table(
            [words.score, *map(capital, (words.positives, words.negatives))], rows
        ),
    }


def moving(scene: Scene, now: Outcome) -> View:
    counts, words = now.counts, scene.words
    regions = [
        [f"{amount(counts.fn)} missed", "", f"{amount(counts.tp)} caught"],
        [f"{amount(counts.tn)} cleared", "", words.number_of("false alarm", counts.fp)],
    ]
    if now.band:
        regions[0][1] = f"{amount(counts.reviewed_positives)} reviewed"
        regions[1][1] = f"{amount(counts.reviewed_negatives)} reviewed"
    split = [
        f"{capital(nouns)}: {', '.join(filter(None, labels))}."
        for nouns, labels in zip((words.positives, words.negatives), regions, strict=True)
    ]
    return {"regions": regions, "scores_split": join(*split)}


def _top(bars: list[float]) -> float:
    """The top of the scale. Up to two spikes may run past it, so that they flatten nothing."""
    heights = sorted(filter(None, bars), reverse=True)
    if len(heights) > 10 and heights[0] > 2.5 * heights[2]:
        return 1.5 * heights[2]
    return heights[0] if heights else 1
