"""The score chart: the cases of each class, on one scale."""

from cutline.model.problem import Outcome
from cutline.text.formats import amount, count, rounded
from cutline.text.sentences import capital, join, reversed_scores
from cutline.text.words import Words

from .scene import Scene, View, drawn, table

MOST_DOTS = 60  # No chart is tall enough for a longer column.


def fixed(scene: Scene) -> View:
    problem, words = scene.problem, scene.words
    sides = {
        "positive": (problem.cases.positives, problem.positive_weight),
        "negative": (problem.cases.negatives, problem.negative_weight),
    }
    heights = {
        noun: [weight * (pile.below(end) - pile.below(start)) for start, end in scene.bars]
        for noun, (pile, weight) in sides.items()
    }
    every_bar = [bar for bars in heights.values() for bar in bars]
    countable = max(every_bar) <= MOST_DOTS and all(float(bar).is_integer() for bar in every_bar)
    roof = _roof(every_bar)
    panels, shapes = [], []
    for noun, (pile, weight) in sides.items():
        bars = heights[noun]
        title = words.number_of(noun, weight * pile.total)
        top = min(max(bars), roof)
        # The tallest bar gives the scale, unless its dots can be counted.
        named = max(bars) > top or (max(bars) == max(every_bar) and not countable)
        tall = [[bars.index(max(bars)), count(max(bars))]] if named else []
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
        inside = problem.split(low, high)
        rows.append([name, amount(inside.reviewed_positives), amount(inside.reviewed_negatives)])
    return {
        "histograms": panels,
        "dot_key": f"Each dot is one {words.case}" if countable else None,
        "scores_shape": join(reversed_scores(words), *shapes),
        "scores_table": table(
            [words.score, *map(capital, (words.positives, words.negatives))], rows
        ),
    }


def moving(scene: Scene, now: Outcome) -> View:
    counts, words = now.counts, scene.words
    regions = _regions(now, words)
    split = [
        f"{capital(nouns)}: {', '.join(filter(None, labels))}."
        for nouns, labels in zip((words.positives, words.negatives), regions, strict=True)
    ]
    flags = f"{amount(counts.flagged)} {scene.say.flagged} in all"
    return {"regions": regions, "all_flags": flags, "scores_split": join(*split)}


def _regions(now: Outcome, words: Words) -> list[list[str]]:
    """For each class, the cases that a threshold leaves, those in a band, and those it takes."""
    counts = now.counts
    positives, negatives = (
        f"{amount(size)} reviewed"
        for size in (counts.reviewed_positives, counts.reviewed_negatives)
    )
    if words.accepts:
        return [
            [positives, "", f"{amount(counts.tp)} accepted"],
            [negatives, "", f"{amount(counts.fp)} accepted"],
        ]
    if not now.band:
        positives = negatives = ""
    return [
        [f"{amount(counts.fn)} missed", positives, f"{amount(counts.tp)} caught"],
        [f"{amount(counts.tn)} cleared", negatives, words.number_of("false alarm", counts.fp)],
    ]


def _roof(bars: list[float]) -> float:
    """The top of the scale. Up to two spikes may run past it, so that they flatten nothing."""
    heights = sorted(filter(None, bars), reverse=True)
    if len(heights) > 10 and heights[0] > 2.5 * heights[2]:
        return 1.5 * heights[2]
    return heights[0]
