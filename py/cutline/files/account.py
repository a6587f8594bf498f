"""Which columns were read as what."""

from dataclasses import asdict
from typing import Any

from cutline.model.source import Source
from cutline.text.words import listing

from .phrases import choices, counted, quoted
from .selection import conditions

_OTHER_ROLES = {
    "weight": "the weight",
    "sample_weight": "the sampling weight",
    "amount": "the amount",
    "group": "the group",
    "id": "the ID",
    "text": "the text",
    "versus": "the second model's score",
    "versus_predicted": "the second model's answer",
}


def how_read(source: Source) -> str:
    """What the command prints and the page shows about every file that it reads.

    >>> print(how_read(Source("a.csv", "risk", "fraud", positive="yes", negative="no")))
    Read "risk" as the score and "fraud" as the true label ("yes" is positive; "no" is negative).
    """
    opening = f"From {quoted(source.sheet)}, read" if source.sheet else "Read"
    sentence = f"{opening} {_roles(source)}."
    if not source.where:
        return sentence
    others = counted(source.unselected, "other row")
    return f"{sentence} Kept the rows where {conditions(source.where)}, and left {others} aside."


def how_a_record_reads(source: Source) -> str:
    """What a newer file must match."""
    rows = f" It keeps only the rows where {conditions(source.where)}." if source.where else ""
    return f"The record reads {_roles(source)}.{rows}"


def _roles(source: Source) -> str:
    low = "the surer ones" if source.predicted else "flagged"
    score = f"the score (low scores are {low})" if source.reverse else "the score"
    parts = [f"{quoted(source.score)} as {score}", *_truth(source)]
    for role, noun in _OTHER_ROLES.items():
        if column := getattr(source, role):
            parts.append(f"{quoted(column)} as {noun}")
    return listing(parts)


def how_read_as_data(source: Source) -> dict[str, Any]:
    return asdict(source) | {"sentence": how_read(source)}


def _truth(source: Source) -> list[str]:
    label = quoted(source.label)
    if source.predicted:
        return [f"{quoted(source.predicted)} as the model's answer", f"{label} as the right answer"]
    sides = f"{quoted(str(source.positive))} is positive"
    if negatives := list(dict.fromkeys(filter(None, [source.negative, *source.negatives]))):
        sides += f"; {choices(negatives)} {'is' if len(negatives) == 1 else 'are'} negative"
    return [f"{label} as the true label ({sides})"]
