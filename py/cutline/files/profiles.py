"""What a column looks like, judged from its name and a sample of its cells."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from math import isfinite
from operator import eq

from .cells import MISSING, UNSAVED, label_key, measurement
from .labels import PAIRS
from .names import hints, mentions, words

_FLAGS = {label for pair in PAIRS for label in pair}


class Profile:
    """`partial` says that the file has more rows than these."""

    def __init__(self, name: str, cells: list[str], *, partial: bool) -> None:
        self.name, self.hints, self.partial = name, hints(name), partial
        self.cells = [cell[:100] for cell in cells]

    @cached_property
    def keys(self) -> list[str]:
        return list(map(label_key, self.cells))

    @cached_property
    def values(self) -> Counter[str]:
        return Counter(key for key in self.keys if key not in MISSING)

    @cached_property
    def numbers(self) -> list[float]:
        return list(map(measurement, self.cells))

    @cached_property
    def finite(self) -> list[float]:
        return list(filter(isfinite, self.numbers))

    @cached_property
    def two_valued(self) -> bool:
        """Whether two values cover the column, but for a few strays."""
        strays = self.values.total() - sum(count for _, count in self.values.most_common(2))
        paired = any(self.values.keys() >= set(pair) for pair in PAIRS)
        return bool(self.values) and strays <= self.values.total() / 10 + (paired and strays == 1)

    @cached_property
    def classes(self) -> set[str]:
        """Its two values, if it has two."""
        commonest = {value for value, _ in self.values.most_common(2)}
        return commonest if self.two_valued and len(commonest) == 2 else set()

    @property
    def is_numeric(self) -> bool:
        return len(self.finite) >= max(1, self.values.total() / 2, len(self.cells) / 10)

    def as_score(self) -> int:
        """How much this looks like a score. 0 means not at all, and 4 needs no other proof."""
        found = self.finite
        if not self.is_numeric:
            # Chosen all the same, a score that cannot be read gets an error that names its cells.
            odd = sum(cell == UNSAVED or any(map(str.isdigit, cell)) for cell in self.cells)
            unreadable = odd > self.values.total() / 2 or not self.values
            return 4 if self.hints == {"score"} and unreadable else 0
        fractional = not all(map(float.is_integer, found))
        counter = len(found) > 2 and all(b - a == 1 for a, b in pairwise(found))
        if not fractional and (counter or "id" in self.hints or set(found) <= {-1, 0, 1}):
            return 3 if self.hints == {"score"} else 1
        if "label" in self.hints and self.two_valued and "score" not in self.hints:
            return 1
        if "score" in self.hints or ("predicted" in self.hints and fractional):
            return 3 if "label" in self.hints and self.two_valued else 5
        return 4 if fractional and min(found) >= 0 and max(found) <= 1 else 2 + fractional

    def as_label(self, score: str) -> int:
        """How much this looks like the true label for a score. 0 means not at all."""
        named = "label" in self.hints and "predicted" not in self.hints
        if not self.two_valued:
            return 2 if named else 0
        if "predicted" in self.hints:
            return 1
        # A sample may miss a rare label.
        may_have_two = self.partial and (named or self.values.keys() <= _FLAGS)
        if len(self.values) == 1 and not may_have_two:
            return 3 if named else 1
        tied = mentions(self.name, score) or any(
            mentions(score, value) for value in self.values if not value.isdigit()
        )
        return 4 + (named and words(self.name)[0] != "is") + 2 * tied

    def is_cut_of(self, score: "Profile") -> bool:
        """Whether one threshold on the score gives this column exactly, as it does a guess."""
        if not (sides := self._sides(score)):
            return False
        low, high = sorted(sides, key=min)
        return max(low) <= min(high) and min(low) < max(high)

    def separation(self, score: "Profile") -> float:
        """How far apart the mean scores of its two values are."""
        means = [sum(side) / len(side) for side in self._sides(score)]
        return max(means, default=0) - min(means, default=0)

    def _sides(self, score: "Profile") -> list[list[float]]:
        """The scores of each of its two values, if both have some."""
        sides: dict[str, list[float]] = {value: [] for value in self.classes}
        for key, number in zip(self.keys, score.numbers, strict=True):
            if key in sides and isfinite(number):
                sides[key].append(number)
        return list(sides.values()) if all(sides.values()) else []

    def agreement(self, other: "Profile") -> float:
        """The share of rows in which two columns hold the same."""
        return sum(map(eq, self.keys, other.keys)) / len(self.keys)

    @property
    def is_half_or_more(self) -> bool:
        """The confidence in the likelier of two classes is never under a half."""
        low, high = min(self.finite, default=0), max(self.finite, default=0)
        return (low >= 0.5 and high <= 1) or (low >= 50 and high <= 100)
