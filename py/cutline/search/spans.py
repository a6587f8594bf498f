"""Spans: runs of neighbouring thresholds.

None of this depends on the prices. So each golden set keeps its tree of spans, and the search for
the next price finds most of the splitting already done.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from math import inf
from typing import TypeAlias
from weakref import WeakKeyDictionary

from cutline.model.piles import Piles

CUTS = 3  # A span is split at up to this many scores.
SHORT = 12  # A span with no more cases than this is quicker to walk than to split.
MANY = 1000  # When more spans than this are still in play, splitting has stopped paying,
LONG = 4000  # and only those with more cases than this are split, to keep each walk brief.


@dataclass(slots=True, eq=False)
class Cut:
    """What passes under one threshold: `fn` positives with `amount` at stake, `tn` negatives."""

    score: float
    fn: float
    tn: float
    amount: float


# The fields of a `Cut`. A walk may make millions, and a plain tuple is far quicker to make.
Row: TypeAlias = tuple[float, float, float, float]


@dataclass(slots=True, eq=False)
class Span:
    """The thresholds from `first` up to `end`. `end` itself belongs to the next span.

    `positives` and `negatives` are the places, in each pile, of the cases that lie between.
    """

    first: Cut
    end: Cut
    positives: range
    negatives: range
    size: int
    parts: list[Span] | None = None


_trees: WeakKeyDictionary[Piles, list[Span]] = WeakKeyDictionary()


def everything(cases: Piles) -> list[Span]:
    """Two spans that hold all thresholds: one with every score, and one with "flag nothing"."""
    if cases not in _trees:
        lowest = Cut(cases.score_from(-inf), fn=0, tn=0, amount=0)
        positives, negatives = cases.positives, cases.negatives
        nothing = Cut(inf, positives.total, negatives.total, positives.amounts[-1])
        places = range(len(positives.scores)), range(len(negatives.scores))
        _trees[cases] = [
            Span(lowest, nothing, *places, size=sum(map(len, places))),
            Span(nothing, nothing, range(0), range(0), size=0),
        ]
    return _trees[cases]


def split(cases: Piles, spans: list[Span]) -> list[Span]:
    """The same thresholds in shorter spans. Once splitting no longer pays, the same spans.

    >>> from cutline import GoldenSet
    >>> cases = GoldenSet(range(100), [False] * 100)
    >>> [span.first.score for span in split(cases, everything(cases))]
    [0.0, 25.0, 50.0, 75.0, inf]
    """
    short = SHORT if len(spans) <= MANY else LONG
    parts = []
    for span in spans:
        if span.size <= short:
            parts.append(span)
        else:
            span.parts = span.parts or _parts(cases, span)
            parts += span.parts
    return parts


def walk(cases: Piles, span: Span) -> list[Row]:
    """Every threshold of a span in rising order.

    This merges the two piles, and steps over all the cases of a score at once.

    >>> from cutline import GoldenSet
    >>> cases = GoldenSet([1, 2, 2, 3], [False, True, False, True])
    >>> walk(cases, everything(cases)[0])
    [(1.0, 0, 0, 0), (2.0, 0, 1, 0), (3.0, 1, 2, 1)]
    """
    first, end = span.first, span.end.score
    cuts = [(first.score, first.fn, first.tn, first.amount)]
    positives_at, negatives_at = _inside(cases, span)
    # Each list of scores ends with `end`, so the merge never runs off it.
    positives = [*cases.positives.scores[positives_at.start : positives_at.stop], end]
    negatives = [*cases.negatives.scores[negatives_at.start : negatives_at.stop], end]
    fns = list(cases.positives.weights[positives_at.start : positives_at.stop + 1])
    amounts = list(cases.positives.amounts[positives_at.start : positives_at.stop + 1])
    tns = list(cases.negatives.weights[negatives_at.start : negatives_at.stop + 1])
    p = n = 0
    while (score := positives[p] if positives[p] < negatives[n] else negatives[n]) < end:
        cuts.append((score, fns[p], tns[n], amounts[p]))
        while positives[p] == score:
            p += 1
        while negatives[n] == score:
            n += 1
    return cuts


def _inside(cases: Piles, span: Span) -> tuple[range, range]:
    """The places of the span's positives and negatives that score more than its first threshold."""
    score, positives, negatives = span.first.score, span.positives, span.negatives
    p = bisect_right(cases.positives.scores, score, positives.start, positives.stop)
    n = bisect_right(cases.negatives.scores, score, negatives.start, negatives.stop)
    return range(p, positives.stop), range(n, negatives.stop)


def _parts(cases: Piles, span: Span) -> list[Span]:
    """The span, cut at evenly spaced scores of the class that has more cases in it."""
    positives, negatives = cases.positives, cases.negatives
    pile, (places, others) = positives, _inside(cases, span)
    if len(others) >= len(places):
        pile, places = negatives, others
    if not places:
        return [span]  # All its cases have the same score.
    scores = {pile.scores[places[len(places) * k // (CUTS + 1)]] for k in range(1, CUTS + 1)}

    parts = []
    first, p, n = span.first, span.positives.start, span.negatives.start
    for score in [*sorted(scores), span.end.score]:
        next_p = bisect_left(positives.scores, score, p, span.positives.stop)
        next_n = bisect_left(negatives.scores, score, n, span.negatives.stop)
        fn, amount = positives.weights[next_p], positives.amounts[next_p]
        end = Cut(score, fn, negatives.weights[next_n], amount)
        size = next_p - p + next_n - n
        parts.append(Span(first, end, range(p, next_p), range(n, next_n), size))
        first, p, n = end, next_p, next_n
    return parts
