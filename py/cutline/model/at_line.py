"""The cases to read when judging a policy: those beside its line, and its worst misses."""

from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from .golden import GoldenSet
from .policy import Policy

# The count that a case joins, by where it lies: for a negative, and then for a positive.
OUTCOMES = {
    "flagged": ("fp", "tp"),
    "reviewed": ("reviewed", "reviewed"),
    "passed": ("tn", "fn"),
    "missed": ("tn", "fn"),
    "accepted": ("fp", "tp"),
    "wrong": ("fp", "tp"),
}


class Examples(NamedTuple):
    """Rows of a golden set. Only those with a text are chosen."""

    flagged: list[int]  # The nearest to the line first.
    reviewed: list[int]  # Evenly spread over the band.
    passed: list[int]  # The nearest to the line first.
    missed: list[int]  # The furthest from the line first.


class AnswerExamples(NamedTuple):
    """The same, where every answer is accepted or reviewed."""

    accepted: list[int]  # The nearest to the line first.
    reviewed: list[int]  # The nearest to the line first.
    wrong: list[int]  # Accepted, and the surest first.


def answer_examples(cases: GoldenSet, policy: Policy, *, near: int, worst: int) -> AnswerExamples:
    """Up to `near` rows from each side of the line, and up to `worst` wrong answers."""
    found, (_, cut) = examples(cases, policy, near=near, misses=0), policy.cuts(cases.direction)
    surest = islice(reversed(cases.negatives_with_text), worst)
    wrong = [row for row in surest if cases.oriented[row] >= cut]
    return AnswerExamples(found.flagged, found.passed, wrong)


def examples(cases: GoldenSet, policy: Policy, *, near: int, misses: int) -> Examples:
    """Up to `near` rows from each side of the line and from a band, and up to `misses` misses.

    >>> cases = GoldenSet([0.9, 0.6, 0.4, 0.1], [1, 0, 0, 1], texts=["a", "b", "c", "d"])
    >>> examples(cases, Policy(0.5), near=1, misses=3)
    Examples(flagged=[1], reviewed=[], passed=[2], missed=[3])
    """
    rows, score = cases.rows_with_text, cases.oriented.__getitem__
    review_from, flag_from = policy.cuts(cases.direction)
    low, high = (bisect_left(rows, cut, key=score) for cut in (review_from, flag_from))
    width = high - low
    taken = min(near, width)
    return Examples(
        flagged=rows[high : high + near],
        reviewed=[rows[low + (2 * step + 1) * width // (2 * taken)] for step in range(taken)],
        passed=rows[max(0, low - near) : low][::-1],
        missed=[row for row in cases.positives_with_text[:misses] if score(row) < review_from],
    )
