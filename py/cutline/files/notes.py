"""What a user should hear about a file that could be read."""

from bisect import bisect_left, bisect_right

from cutline.model.golden import GoldenSet
from cutline.model.source import Source
from cutline.text.words import listing

from .instructions import Instructions
from .names import answers_named_for, hints, words
from .phrases import quoted
from .table import Table

_ENOUGH = 20  # With fewer rows in a class, a pattern may be chance.
_FEWEST_RARE = 5  # A class may be this small, if the other one makes up for it.


def backwards(cases: GoldenSet, source: Source) -> str | None:
    if _wins(cases) > 0.49:
        return None
    if source.predicted:
        way, advice = ("higher", "do not reverse") if source.reverse else ("lower", "reverse")
        return (
            f"The right answers score {way} than the wrong ones. Check the columns, or {advice} the"
            " scores."
        )
    if source.reverse:
        return "The positives score higher than the negatives, so do not reverse the scores."
    return (
        "The positives score lower than the negatives, but high scores are the ones flagged. "
        "Check the positive value, or reverse the scores."
    )


def label_repeats_score(cases: GoldenSet) -> str | None:
    """Says so, if one threshold gives every label, in too many cases for that to be luck."""
    source, positives, negatives = cases.source, cases.positives.scores, cases.negatives.scores
    few, many = sorted([len(positives), len(negatives)])
    if not source or source.predicted or few < _FEWEST_RARE or few * many < _ENOUGH**2:
        return None
    if negatives[-1] >= positives[0]:
        return None
    score, label = quoted(source.score), quoted(source.label)
    return (
        f"One threshold on {score} gives {label} without a single mistake. "
        f"Check that {label} holds the truth, and not the model's guess."
    )


def score_doubts(cases: GoldenSet, source: Source) -> list[str]:
    """Signs that the file holds only a model's output, with no column that could be asked about."""
    if guess := label_repeats_score(cases):
        return [guess]
    positives, negatives = cases.positives.scores, cases.negatives.scores
    if source.predicted or min(len(positives), len(negatives)) < _ENOUGH:
        return []
    low, high = min(positives[0], negatives[0]), max(positives[-1], negatives[-1])
    if low >= 0.5 and high <= 1 and _wins(cases) < 0.7:
        return [
            f"No value of {quoted(source.score)} is under 0.5. Check that it is the chance of a "
            "positive, and not the model's confidence in its own answer. If it is that "
            "confidence, also choose the column of its answers, to accept or review each one."
        ]
    return []


def crossed_answers(source: Source, names: list[str]) -> list[str]:
    """Says so, if one model's scores seem to be paired with another's answers."""
    doubts = []
    pairs = ((source.score, source.predicted), (source.versus, source.versus_predicted))
    for score, answers in pairs:
        if score and answers and (own := answers_named_for(score, names)) and answers not in own:
            doubts.append(
                f"The answers for {quoted(score)} are read from {quoted(answers)}."
                f" Check that they should not be {quoted(own[0])}."
            )
    return doubts


def unread(table: Table, choice: Instructions) -> list[str]:
    """What was passed over, or taken on trust."""
    notes = []
    if len(table.sheets) > 1 and not choice.sheet:
        notes.append(f"Of {len(table.sheets)} tables, only {quoted(str(table.sheet))} is read.")
    if titles := list(map(str, table.titles)):
        unit, verb = table.unit.capitalize(), "is" if len(titles) == 1 else "are"
        where = f"{unit}{'s' * (len(titles) > 1)} {listing(titles[:10], total=len(titles))}"
        notes.append(f"{where}, above the table, {verb} not read.")
    if table.encoding:
        notes.append(
            f"The text was read as {table.encoding}. If letters look wrong, save it in UTF-8."
        )
    unused = [name for name in table.names if name not in choice.columns.values()]
    for name in unused if choice.weight is None else ():
        if len(words(name)) == 1 and "weight" in hints(name):
            advice = "If it counts identical cases, choose it as the weight."
            notes.append(f"The column {quoted(name)} is not used. {advice}")
    return notes


def _wins(cases: GoldenSet) -> float:
    """How often a positive beats a negative, for 200 evenly spaced positives."""
    positives, negatives = cases.positives, cases.negatives
    if not positives.total or not negatives.total:
        return 0.5
    wins = 0.0
    for step in range(200):
        rank = bisect_left(positives.weights, positives.total * (step + 0.5) / 200)
        score = positives.scores[rank - 1]
        up_to = negatives.weights[bisect_right(negatives.scores, score)]
        wins += (negatives.below(score) + up_to) / 2 / negatives.total / 200
    return wins
