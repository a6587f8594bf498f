"""Rows that cannot be used: how many, which, and why."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from cutline.text.words import listing

from .phrases import counted

_MOST_REASONS = 4  # Of each kind, so that many odd scores cannot hide an odd label.
_MOST_LINES = 10


class Faults:
    """Every fault is counted, and the first few of each kind are kept to be named.

    >>> faults = Faults("line")
    >>> faults.add("score", 'the score "NaN"', [3, 5], 2)
    >>> print(faults)
    2 rows cannot be used. Lines 3 and 5 have the score "NaN".
    """

    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.count = 0
        self.lines: dict[str, list[int]] = {}
        self.counts: Counter[str] = Counter()
        self._named: Counter[str] = Counter()  # Reasons, by their kind.
        self._unnamed: Counter[str] = Counter()  # Rows, by the kind of their fault.

    def add(self, kind: str, reason: str, lines: Iterable[int], count: int = 1) -> None:
        """Note that some lines have something, such as 'no label'. `kind` is what is at fault."""
        self.count += count
        if reason not in self.lines:
            if self._named[kind] == _MOST_REASONS:
                self._unnamed[kind] += count
                return
            self._named[kind] += 1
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
        for kind, count in self._unnamed.items():
            sentences.append(f"The {kind} is also at fault in {counted(count, 'other row')}.")
        return " ".join(sentences)
