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
its high edge. Say that a miss costs 10, a false alarm 3 and a review 1:

    under low    20 cases, 1 of them positive     low's share   10 × 1 − 1 × 20 = −10
    under high   50 cases; 4 negatives above it   high's share   1 × 50 + 3 × 4 =  62
    the band     1 miss, 30 reviews, 4 alarms     its cost       10 + 30 + 12   =  52

Each high edge therefore wants the cheapest low edge that it is allowed. The limit on reviews rules
out lows that are too far down. So does the limit on the false-positive rate, fp / (fp + tn), since
such a low leaves too few true negatives. The limit on misses rules out lows that are too far up.
What is left is always a *window* of neighbours, whose ends are found by bisection:

    lows    ○ ○ ○ ○ [ ○ ○ ● ○ ○ ] ○ ○ ○  high
         too many reviews  best    too many misses

The cheapest band is the cheapest of these pairs, one for each high edge. For n thresholds, that
takes about n log n steps, and not n². Limits on flags and on precision depend on the high edge
alone, so an edge that breaks one simply costs infinity. With no limits at all, every window starts
at the first threshold, and one pass is enough: see `running_sums.py`.

`bounds.py` works out each `Edge`. It can also make one for a whole run of thresholds, with shares
as low as any in the run could be. Pairing those tells `branch_and_bound.py` which runs to drop.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import starmap
from math import inf
from operator import attrgetter

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from .bounds import Bounds, Edge
from .candidates import Candidate, tie_limit
from .exhaustive import try_in_slices
from .spans import Cut, Span, walk

SLICE = 2000  # Steps between two pauses.
# Large shares cancel to a small cost, and leave a rounding error of up to this part of a share.
# So shares only pick out the pairs that might win, and those are then priced in the plain way.
ROUNDING = 4e-15


@dataclass(slots=True)
class Window:
    """The places, from `start` up to `stop`, of the partners that an edge is allowed."""

    edge: Edge
    start: int
    stop: int


def cheapest_within_limits(problem: Problem, spans: list[Span]) -> Job[list[Candidate]]:
    """The cheapest band with both edges in these runs of thresholds, and one that ties with it."""
    bounds, lows, highs = Bounds(problem), [], []
    for span in spans:
        for cut in starmap(Cut, walk(problem.cases, span)):
            lows.append(bounds.low_edge(first=cut, last=cut))  # A run of just one threshold.
            highs.append(bounds.high_edge(first=cut, last=cut))
        yield 0

    # Each low edge with its best high edge. That finds the lowest cost.
    pairs = list((yield from best_highs(problem, lows, highs)).items())
    low, high = min(pairs, key=lambda pair: most_cost(*pair), default=(None, None))
    if not low or not high or high.cost == inf:
        return []
    limit = tie_limit(most_cost(low, high))

    # Each high edge with its best low edge, now that we know how close a tie is. That finds the
    # winner. Two bands that tie differ in at least one edge, so one of the pairings has both.
    slack = NOISE * limit + ROUNDING * high.cost
    low_for = yield from best_lows(problem, lows, highs, slack)
    pairs += [(low, high) for high, low in low_for.items()]

    close = [(low.score, high.score) for low, high in pairs if least_cost(low, high) <= limit]
    return (yield from try_in_slices(problem, close, len(close)))


def least_cost(low: Edge, high: Edge) -> float:
    """The sum of two shares, less what rounding may have added."""
    return low.cost + (1 - ROUNDING) * high.cost


def most_cost(low: Edge, high: Edge) -> float:
    """The sum of two shares, plus what rounding may have taken."""
    return low.cost + (1 + ROUNDING) * high.cost


def best_lows(
    problem: Problem, lows: list[Edge], highs: list[Edge], slack: float = 0
) -> Job[dict[Edge, Edge]]:
    """For each high edge, the cheapest low edge that it is allowed, if there is one.

    Both lists come from the same thresholds, in rising order, so `lows[k]` and `highs[k]` stand
    at the same place. A tie, within `slack`, goes to the narrower band.
    """
    unders, misses = [low.under for low in lows], [low.misses for low in lows]
    spares = [low.spare_alarms for low in lows]
    windows = []
    for place, high in enumerate(highs):
        few_reviews = bisect_left(unders, high.under - problem.max_reviews)
        start = bisect_left(spares, -high.spare_alarms, few_reviews)
        # Reviewers may miss some positives too. Those misses are the high edge's share.
        stop = bisect_right(misses, problem.max_misses - high.misses, 0, place)
        if start < stop:
            windows.append(Window(high, start, stop))
        if place % SLICE == 0:
            yield 0
    return (yield from cheapest_in_windows(lows, windows, slack))


def best_highs(problem: Problem, lows: list[Edge], highs: list[Edge]) -> Job[dict[Edge, Edge]]:
    """The same the other way round: for each low edge, its cheapest high edge."""
    unders, misses = [high.under for high in highs], [high.misses for high in highs]
    spares = [high.spare_alarms for high in highs]
    windows = []
    for place, low in enumerate(lows):
        start = bisect_left(spares, -low.spare_alarms, place + 1)
        few_reviews = bisect_right(unders, low.under + problem.max_reviews)
        stop = bisect_right(misses, problem.max_misses - low.misses, 0, few_reviews)
        if start < stop:
            windows.append(Window(low, start, stop))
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
    >>> a, b, c, d = (Edge(0, cost, under=0, misses=0, spare_alarms=0) for cost in [5, 2, 7, 6])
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
