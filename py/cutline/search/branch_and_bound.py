"""Branch and bound: find where the cheapest policy must be, without trying most thresholds.

A *span* is a run of neighbouring thresholds. Start with all of them, and repeat three steps.

1. **Branch.** Split each span into shorter ones.
2. **Bound.** Work out the least that each span could cost, from its two ends (`bounds.py`).
3. **Prune.** Price one real threshold in each span. The cheapest real policy seen so far is the
   *ceiling*. A span whose bound is over the ceiling cannot hold the winner, so drop it.

    cost │ ··                                  ··     ··· the true cost, never worked out in full
         │   ····                           ···       ─── a span's bound
         │       ···                    ····           ●  the best real threshold so far
         │ ───────  ····            ···· ─────────
         │ ┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄●┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄    ceiling
         │         ────────── ······
         │                    ──────────
         └─┴───────┴─────────┴──────────┴─────────┴─  threshold
             drop     keep       keep       drop

**The invariant:** every policy that meets the limits, and costs no more than the ceiling, has its
cuts in spans that are still kept. The ceiling is the cost of a real policy, so the winner is never
dropped, and neither is anything that ties with it.

The loop ends when the spans are short, or when so many are left that splitting no longer pays,
as on a flat curve. One pass over what is left (`running_sums.py`) then gives the exact answer.

A band has two cuts, so a span is kept if it could hold either of them. There is still no need to
try every pair of spans: `bands.py` finds each span's best partner.
"""

from math import inf

from cutline.jobs import Job
from cutline.model.problem import Problem

from .bands import best_highs, best_lows, least_cost, most_cost
from .bounds import Bounds
from .candidates import tie_limit
from .spans import Span, everything, split


def spans_for_threshold(problem: Problem) -> Job[list[Span]]:
    """The spans that may hold the cheapest threshold, in rising order.

    >>> from cutline import GoldenSet, Settings
    >>> from cutline.jobs import finish
    >>> cases = GoldenSet(range(10_000), [score >= 7000 for score in range(10_000)])
    >>> spans = finish(spans_for_threshold(Problem(cases, Settings(fp_cost=1, fn_cost=1))))
    >>> spans[0].first.score <= 7000 < spans[-1].end.score, sum(span.size for span in spans) < 30
    (True, True)
    """
    bound = Bounds(problem).threshold
    spans, ceiling = everything(problem.cases), inf
    while (parts := split(problem.cases, spans)) != spans:
        hopeful = []
        for span in parts:
            least = bound(span.first, span.end)
            if least <= ceiling and least < inf:
                hopeful.append((span, least))
                real = bound(span.first, span.first)
                if real < ceiling:
                    ceiling = min(ceiling, tie_limit(real))
        spans = [span for span, least in hopeful if least <= ceiling]
        yield 0
    return spans


def spans_for_band(problem: Problem, to_beat: float) -> Job[tuple[list[Span], float]]:
    """The spans that may hold an edge of the cheapest band, and the last ceiling.

    `to_beat` is the cost of the best threshold. A band that costs more is of no interest.
    """
    bounds = Bounds(problem)
    spans, ceiling = split(problem.cases, everything(problem.cases)), tie_limit(to_beat)
    while True:
        least = yield from _least_band_costs(bounds, spans)
        hopeful = [span for span in spans if least[span] <= ceiling and least[span] < inf]
        real = yield from _cheapest_real_band(bounds, hopeful)
        ceiling = min(ceiling, tie_limit(real))
        kept = [span for span in hopeful if least[span] <= ceiling]
        spans = split(problem.cases, kept)
        if spans == kept:
            return spans, ceiling


def _least_band_costs(bounds: Bounds, spans: list[Span]) -> Job[dict[Span, float]]:
    """For each span, the least that a band could cost with one edge, or both, in it."""
    lows = [bounds.low_edge(span.first, span.end) for span in spans]
    highs = [bounds.high_edge(span.first, span.end) for span in spans]
    high_for = yield from best_highs(bounds.problem, lows, highs)
    low_for = yield from best_lows(bounds.problem, lows, highs)
    least = {}
    for span, low, high in zip(spans, lows, highs, strict=True):
        as_low = least_cost(low, high_for[low]) if low in high_for else inf
        as_high = least_cost(low_for[high], high) if high in low_for else inf
        as_both = bounds.threshold(span.first, span.end)  # At best, its reviews are free.
        least[span] = min(as_low, as_high, as_both)
    return least


def _cheapest_real_band(bounds: Bounds, spans: list[Span]) -> Job[float]:
    """The lowest cost of a band whose edges are the first thresholds of two spans."""
    lows = [bounds.low_edge(span.first, span.first) for span in spans]
    highs = [bounds.high_edge(span.first, span.first) for span in spans]
    low_for = yield from best_lows(bounds.problem, lows, highs)
    return min((most_cost(low, high) for high, low in low_for.items()), default=inf)
