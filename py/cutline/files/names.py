"""What a column's name says about it."""

import re
from collections import Counter
from collections.abc import Iterable

_GUESSES = "predicted prediction predictions predict pred preds guess hat yhat"
_HINTS = {
    "score": "score scores confidence conf probability probabilities prob probs proba p logit "
    "logits likelihood risk certainty similarity",
    "label": "label labels truth true actual outcome target y class real gold expected correct "
    "observed reference gt groundtruth is",
    "predicted": f"{_GUESSES} answer output response",
    "weight": "weight weights count n cases freq frequency",
    "id": "id index row rownames unnamed",
}


def words(name: str) -> list[str]:
    """The words of a name, however they are joined.

    >>> words(".pred_AI"), words("modelScore2")
    (['pred', 'ai'], ['model', 'score', '2'])
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def hints(name: str) -> set[str]:
    """The roles that a name points to."""
    found = set(words(name))
    return {role for role, known in _HINTS.items() if not found.isdisjoint(known.split())}


def is_guess(name: str) -> bool:
    """Whether a name says that its column comes from the model."""
    return not set(words(name)).isdisjoint(_GUESSES.split())


def mentions(name: str, other: str) -> bool:
    """Whether one name holds another, word for word: ".pred_AI" mentions "AI"."""
    return bool(words(other)) and f" {' '.join(words(other))} " in f" {' '.join(words(name))} "


def answers_named_for(score: str, names: Iterable[str]) -> list[str]:
    """The columns of answers that carry the same model's name as a score does.

    >>> answers_named_for("v2_confidence", ["v1_answer", "v2_answer", "v2_time"])
    ['v2_answer']
    """
    model = set(words(score)) - {*_HINTS["score"].split(), *_HINTS["predicted"].split()}
    answers = (name for name in names if "predicted" in hints(name) and "score" not in hints(name))
    return [name for name in answers if model and model <= set(words(name))]


def distinct(header: list[str]) -> list[str]:
    """Names by which every column can be chosen.

    >>> distinct(["", "score", " score "])
    ['column 1', 'score (2)', 'score (3)']
    """
    names = [" ".join(cell.split()) or f"column {place}" for place, cell in enumerate(header, 1)]
    while len(set(names)) < len(names):
        uses = Counter(names)
        names = [f"{n} ({place})" if uses[n] > 1 else n for place, n in enumerate(names, 1)]
    return names
