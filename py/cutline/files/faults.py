"""Rows that cannot be used: how many, which, and why."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from cutline.text.words import listing

from .phrases import counted

_MOST_REASONS = 6
_MOST_LINES = 10


class Faults:
    """Every fault is counted, and the first few are kept to be named.

    >>> faults = Faults("line")
    >>> faults.add('the score "NaN"', [3, 5], 2)
    >>> print(faults)
    2 rows cannot be used. Lines 3 and 5 have the score "NaN".
    """

    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.count = 0
        self.lines: dict[str, list[int]] = {}
        self.counts: Counter[str] = Counter()

    def add(self, reason: str, lines: Iterable[int], count: int = 1) -> None:
        """Note that some lines have something, such as 'no label'."""
        self.count += count
        if reason in self.lines or len(self.lines) < _MOST_REASONS:
            known = self.lines.setdefault(reason, [])
            known += islice(lines, _MOST_LINES - len(known))
            self.counts[reason] += count

    def __str__(self) -> str:
        return f"{counted(self.count, 'row')} cannot be used. {self.details}"

    @property
    def details(self) -> str:
        sentences = []
        for reason, lines in sorted(self.lines.items(), key=lambda item: item[1]):
            count = self.counts[reason]
            where = listing([str(line) for line in lines], total=count)
            plural, verb = ("", "has") if count == 1 else ("s", "have")
            sentences.append(f"{self.unit.capitalize()}{plural} {where} {verb} {reason}.")
        if others := self.count - self.counts.total():
            sentences.append(f"There are other faults in {counted(others, 'row')}.")
        return " ".join(sentences)
