"""A second model's columns in the same file."""

from dataclasses import replace

from cutline.errors import CutlineError
from cutline.model.golden import GoldenSet
from cutline.model.source import Source

from .columns import Columns
from .phrases import quoted
from .spelling import score_spelling


def check_second_model(names: dict[str, str]) -> None:
    """Raises CutlineError unless the columns, by role, give no second model or a whole one."""
    versus, answers = names.get("versus"), names.get("versus_predicted")
    for role, other in (("versus", "score"), ("versus", "label"), ("versus_predicted", "label")):
        if role in names and names[role] == names[other]:
            message = f"The column {quoted(names[other])} is already the {other}."
            raise CutlineError(message, field=role)
    if answers and not versus:
        raise CutlineError("The second model has answers, but no scores.", field="versus")
    if answers and "predicted" not in names:
        raise CutlineError(
            "The second model has answers, but the first has none.", field="predicted"
        )
    if versus and not answers and "predicted" in names:
        raise CutlineError(
            f"Which column holds the answers that {quoted(versus)} scores? If both models give the"
            f" same answers, choose {quoted(names['predicted'])} again.",
            field="versus_predicted",
        )


def second_model(
    first: GoldenSet, source: Source, scores: list[float], columns: Columns
) -> GoldenSet:
    """The rows of the first model's set, with the second one's scores and truths."""
    name = columns.names["versus"]
    own = replace(
        source,
        score=name,
        predicted=source.versus_predicted,
        versus=None,
        versus_predicted=None,
        **score_spelling(columns.table, name),
    )
    return GoldenSet(
        scores,
        bytes(columns.versus_truths) if own.predicted else first.truths,
        weights=first.weights,
        sample_weights=first.sample_weights,
        amounts=first.amounts,
        groups=first.groups,
        ids=first.ids,
        texts=first.texts,
        source=own,
    )
