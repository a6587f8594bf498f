"""One pass over some spans, from the lowest threshold to the highest, at the built-in prices.

Each pile keeps running sums, so the counts at the next threshold are a look-up, and its cost is a
few multiplications. The pass is exact over any spans, even all of them. Branch and bound only
saves it work.
"""

from itertools import islice, starmap
from math import inf

from cutline.jobs import Job
from cutline.model.problem import NOISE, Problem

from .bands import ROUNDING
from .bounds import Bounds
from .candidates import Candidate, finalists, tie_limit
from .exhaustive import try_each
from .spans import Cut, Span, walk


def cheapest_threshold(problem: Problem, spans: list[Span]) -> Job[list[Candidate]]:
    """The finalists among the thresholds in these spans."""
    bounds = Bounds(problem)
    positives, negatives = bounds.positives, bounds.negatives
    miss, catch, false_alarm = bounds.price.miss, bounds.price.catch, bounds.price.false_alarm
    final: list[Candidate] = []
    for done, span in enumerate(spans):
        cuts = walk(problem.cases, span)
        if problem.limited and not bounds.must_allow(span.first, span.end):
            cuts = [cut for cut in cuts if bounds.may_allow(Cut(*cut), Cut(*cut))]
        costs = [
            miss * amount + catch * (positives - fn) + false_alarm * (negatives - tn)
            for _, fn, tn, amount in cuts
        ]
        # A tie goes to fewer flags, so only the last two of the cheapest can be finalists.
        limit = tie_limit(min(costs, default=0))
        level = (k for k in reversed(range(len(cuts))) if costs[k] <= limit)
        for k in islice(level, 2):
            score, *_ = cuts[k]
            final.append(Candidate(costs[k], 0, score, score))
        yield done / len(spans)
    return finalists(final)


def cheapest_to_accept(problem: Problem, spans: list[Span]) -> Job[list[Candidate]]:
    """The same, where all that a threshold does not flag goes to a person."""
    bounds = Bounds(problem)
    final: list[Candidate] = []
    for done, span in enumerate(spans):
        for cut in starmap(Cut, walk(problem.cases, span)):
            if (cost := bounds.threshold(cut, cut)) < inf:
                final.append(Candidate(cost, bounds.under(cut), cut.score, cut.score))
        final = finalists(final)
        yield done / len(spans)
    return final


def cheapest_band(problem: Problem, spans: list[Span], ceiling: float) -> Job[list[Candidate]]:
    """The finalists among the bands in these spans that cost `ceiling` or less, with no limits.

    A band's cost is a share for its low edge plus a share for its high edge: see `bands.py`. With
    no limits, the best partner for a high edge is simply the cheapest low edge passed so far.
    """
    bounds = Bounds(problem)
    positives, negatives = bounds.positives, bounds.negatives
    miss, catch, false_alarm, per_positive, per_negative, reviewer_miss = bounds.price
    low, low_share = inf, inf  # The cheapest low edge so far,
    tied_low = None  # and an earlier one that ties with it.
    final: list[Candidate] = []
    for done, span in enumerate(spans):
        rounding = ROUNDING * bounds.reviewing_all_under(span.end)
        slack, limit = NOISE * ceiling + rounding, ceiling + rounding
        close = []  # The bands that might win.
        for score, fn, tn, amount in walk(problem.cases, span):
            reviewing = per_positive * fn + per_negative * tn + reviewer_miss * amount

            # This threshold as a high edge,
            cost = low_share + reviewing + catch * (positives - fn) + false_alarm * (negatives - tn)
            if cost <= limit:
                ceiling = min(ceiling, tie_limit(cost + rounding))
                limit = ceiling + rounding
                close += [(edge, score) for edge in (low, tied_low) if edge is not None]

            # and then as a low edge, for those that come after it.
            share = miss * amount - reviewing
            if share <= low_share + slack:
                if share < low_share - slack:
                    low, low_share, tied_low = score, share, None
                else:
                    low, tied_low = score, low
        final = finalists(final + try_each(problem, close))
        yield done / len(spans)
    return final
