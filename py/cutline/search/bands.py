"""The cheapest band under limits, without trying every pair of edges.

A band passes the cases under its *low* edge, sends those from there up to its *high* edge to a
person, and flags the rest. Reviewing from low to high is the same as reviewing everything under
high, and then taking back everything under low:

    scores       ───────────── low ───────────── high ─────────────
    the band         passed     │     reviewed     │    flagged
    high's share  ◀────────── reviewed ──────────▶ │    flagged
    low's share   passed, less  │
                  the reviews   │

So a band's cost is a share that depends only on its low edge, plus a share that depends only on
its high edge. `bounds.py` works out each `Edge`. Misses split in the same way, and the reviews
are the cases under high, less those under low.

Each high edge therefore wants the cheapest low edge that it is allowed. The limit on reviews rules
out lows that are too far down, and the limit on misses rules out lows that are too far up. What is
left is always a *window* of neighbours, whose ends are found by bisection:

    lows    ○ ○ ○ ○ [ ○ ○ ● ○ ○ ] ○ ○ ○  high
         too many reviews  best    too many misses

The cheapest band is the cheapest of these pairs, one for each high edge. Limits on flags and on
precision depend on the high edge alone, so an edge that breaks one simply costs infinity.

The edges may be single thresholds, and then the answer is exact. Or each may stand for a whole
span, at its most hopeful, and then the answer is a bound for `branch_and_bound.py`.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import chain, islice, starmap
from math import inf
from operator import attrgetter

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from .bounds import Bounds, Edge
from .candidates import Candidate, finalists, tie_limit
from .spans import Cut, Span, walk

SLICE = 2000


@dataclass(slots=True)
class Window:
    """The places, from `start` up to `stop`, of the partners that an edge is allowed."""

    edge: Edge
    start: int
    stop: int


def cheapest_band(problem: Problem, spans: list[Span]) -> Job[list[Candidate]]:
    """The finalists among the bands that have both edges in these spans."""
    bounds, lows, highs = Bounds(problem), [], []
    for span in spans:
        for cut in starmap(Cut, walk(problem.cases, span)):
            lows.append(bounds.low_edge(cut, cut))
            highs.append(bounds.high_edge(cut, cut))
        yield 0

    # Pairing both ways finds a tie even between two bands that share an edge.
    high_for = yield from best_highs(problem, lows, highs)
    lowest = min((low.cost + high.cost for low, high in high_for.items()), default=inf)
    if lowest == inf:
        return []
    limit = tie_limit(max(0, lowest))  # Shares can cancel to just under 0.
    low_for = yield from best_lows(problem, lows, highs, slack=NOISE * limit)
    pairs = chain(high_for.items(), zip(low_for.values(), low_for, strict=True))

    final: list[Candidate] = []
    while batch := list(islice(pairs, SLICE)):
        for low, high in batch:
            if (cost := max(0, low.cost + high.cost)) <= limit:
                final.append(Candidate(cost, high.under - low.under, low.score, high.score))
        final = finalists(final)
        yield 0
    return final


def best_lows(
    problem: Problem, lows: list[Edge], highs: list[Edge], slack: float = 0
) -> Job[dict[Edge, Edge]]:
    """For each high edge, the cheapest low edge that it is allowed, if there is one.

    Both lists come from the same thresholds, in rising order, so `lows[k]` and `highs[k]` stand
    at the same place. A tie, within `slack`, goes to the narrower band.
    """
    unders, misses = [low.under for low in lows], [low.misses for low in lows]
    windows = []
    for place, high in enumerate(highs):
        start = bisect_left(unders, high.under - problem.max_reviews)
        stop = bisect_right(misses, problem.max_misses - high.misses, 0, place)
        if start < stop:
            windows.append(Window(high, start, stop))
        if place % SLICE == 0:
            yield 0
    return (yield from cheapest_in_windows(lows, windows, slack))


def best_highs(problem: Problem, lows: list[Edge], highs: list[Edge]) -> Job[dict[Edge, Edge]]:
    """The same the other way round: for each low edge, its cheapest high edge."""
    unders, misses = [high.under for high in highs], [high.misses for high in highs]
    windows = []
    for place, low in enumerate(lows):
        few_reviews = bisect_right(unders, low.under + problem.max_reviews)
        stop = bisect_right(misses, problem.max_misses - low.misses, 0, few_reviews)
        if place + 1 < stop:
            windows.append(Window(low, place + 1, stop))
        if place % SLICE == 0:
            yield 0
    return (yield from cheapest_in_windows(highs, windows))


def cheapest_in_windows(
    partners: list[Edge], windows: list[Window], slack: float = 0
) -> Job[dict[Edge, Edge]]:
    """For each window's edge, the cheapest partner in the window; the last one, if they tie.

    This is the *sliding-window minimum*. It reads the partners once, from left to right, and keeps
    a stack of those that are cheaper than all that came after them. So costs rise up the stack,
    and the first entry inside a window is that window's cheapest.

    >>> from cutline.jobs import finish
    >>> a, b, c, d = (Edge(score, cost, 0, 0) for score, cost in enumerate([5, 2, 7, 6]))
    >>> found = finish(cheapest_in_windows([a, b, c, d], [Window(a, 0, 3), Window(b, 2, 4)]))
    >>> found[a].cost, found[b].cost
    (2, 6)
    """
    best = {}
    stack: list[int] = []
    read = 0
    for window in sorted(windows, key=attrgetter("stop")):
        while read < window.stop:
            cost = partners[read].cost
            while stack and partners[stack[-1]].cost >= cost - slack:
                stack.pop()
            stack.append(read)
            read += 1
            if read % SLICE == 0:
                yield 0
        best[window.edge] = partners[stack[bisect_left(stack, window.start)]]
    return best
