"""The words in which a scenario's cases, classes and costs are described."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cutline.model.direction import Direction
from cutline.model.golden import GoldenSet
from cutline.model.settings import Settings

from . import formats
from .vocabulary import Vocabulary, vocabulary

FROM_THE_SCORES = ("places", "reverse", "accepts")  # No author chooses these.
ANSWERS = {"case": "answer", "cases": "answers"}
RIGHT_AND_WRONG = {
    "positive": "right answer",
    "positives": "right answers",
    "negative": "wrong answer",
    "negatives": "wrong answers",
}


@dataclass(frozen=True)
class Words:
    """Each noun comes as a singular and a plural. `places` is the least decimals in a score."""

    case: str = "case"
    cases: str = "cases"
    positive: str = "positive case"
    positives: str = "positive cases"
    negative: str = "negative case"
    negatives: str = "negative cases"
    unit: str = ""
    units: str = ""
    score: str = "Score"
    texts: str = "texts"
    places: int = 2
    reverse: bool = False
    accepts: bool = False

    @classmethod
    def of(cls, cases: GoldenSet, /, **given: str) -> Words:
        """The given words, filled in from the set's own column names and labels."""
        found: dict[str, Any] = {}
        if source := cases.source:
            found["score"] = source.score
            if source.predicted:
                found |= RIGHT_AND_WRONG
            # No one label names the negatives, if several count as negative.
            negative = None if set(source.negatives) - {source.negative} else source.negative
            for side, label in (("positive", source.positive), ("negative", negative)):
                if label and not source.predicted and not label.lstrip("-")[:1].isdigit():
                    found |= {side: f"“{label}” case", f"{side}s": f"“{label}” cases"}
        low, high = cases.extent
        places = 2 if low >= 0 and high <= 1 else 0
        found |= given
        return cls(**found, places=places, reverse=cases.direction.reverse)

    def under(self, settings: Settings) -> Words:
        """These words, for the kind of decision that the settings make."""
        if not settings.accept_or_review:
            return self
        usual: dict[str, Any] = {
            name: word
            for name, word in (ANSWERS | RIGHT_AND_WRONG).items()
            if getattr(self, name) == getattr(Words, name)
        }
        return replace(self, **usual, accepts=True)

    @property
    def say(self) -> Vocabulary:
        """The words for what is done with a case."""
        return vocabulary(accepts=self.accepts)

    @property
    def direction(self) -> Direction:
        """The words for which way is which."""
        return Direction.of(reverse=self.reverse)

    def number_of(self, noun: str, count: float) -> str:
        """A count with its noun.

        >>> Words().number_of("case", 1), Words().number_of("positive", 1200)
        ('1 case', '1,200 positive cases')
        """
        plural = getattr(self, f"{noun}s", f"{noun}s")
        return f"{formats.amount(count)} {getattr(self, noun, noun) if count == 1 else plural}"

    def cost(self, cost: float) -> str:
        """A cost with its unit, if there is one."""
        return self.number_of("unit", cost).rstrip()

    def cut(self, threshold: float) -> str:
        """A threshold or a band's edge."""
        return formats.score(threshold, self.places)


def listing(items: Sequence[str], joiner: str = "and", *, total: int | None = None) -> str:
    """Items as a phrase. `total` says how many there are, when these are only the first.

    >>> listing(["3", "5", "8"]), listing(["3", "5"], total=1002)
    ('3, 5 and 8', '3, 5 and 1,000 more')
    """
    more = (total or len(items)) - len(items)
    *first, last = [*items, f"{more:,} more"] if more else items or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last
