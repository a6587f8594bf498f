"""The exact search for the cheapest threshold or band, under the built-in prices.

Every distinct score is a candidate, and so is "flag nothing". To be quick on millions of
cases, the search looks at them in spans. It drops each span whose best hope loses to a policy
that it has already seen, splits the rest, and repeats until only single cuts are left.
Nothing that could win is ever dropped, and at worst it visits each score a few times.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple, TypeAlias

from .problem import NOISE, Problem
from .spans import Cut, Span, cuts, split, whole

# Cost, reviews and flags, in the order that settles a choice, then the low and the high span.
Option: TypeAlias = tuple[float, float, float, int, int]


class Choice(NamedTuple):
    """The scores at which review and flagging start, and whether another policy costs the same."""

    review_from: float
    flag_from: float
    tied: bool


def cheapest(problem: Problem, *, bands: bool = False) -> Choice | None:
    """The cheapest policy that meets the limits, or None if none does.

    Equal costs go to fewer reviews, then to fewer flags.
    """
    spans, slack = whole(problem), 0.0
    while True:
        spans = [part for span in spans for part in split(problem, span)]
        starts = [(first, first) for first, _ in spans]
        done = starts == spans
        best = winners(_options(problem, starts, slack, bands=bands, each_low=done))
        if done:
            break
        cost = best[0][0] if best else inf
        slack = NOISE * cost if best else 0
        # A span that can only draw is kept if it could come first or second on the tie-break.
        second = _work(best[1]) if len(best) > 1 else (inf, inf)
        hopes = [
            hope
            for hope in _options(problem, spans, slack, bands=bands, each_low=True)
            if hope[0] < cost - slack or (hope[0] <= cost + slack and _work(hope) <= second)
        ]
        spans = [spans[k] for k in sorted({k for hope in hopes for k in hope[3:]})]
    if not best:
        return None
    low, high = best[0][3:]
    return Choice(spans[low][0].score, spans[high][0].score, tied=len(best) > 1)


def winners(options: Sequence[Option]) -> list[Option]:
    """The options with the lowest cost, by fewest reviews and then fewest flags."""
    if not options:
        return []
    lowest = min(options)[0]
    bar = lowest + NOISE * abs(lowest)
    level = {option[3:]: option for option in options if option[0] <= bar}.values()
    return sorted(level, key=lambda option: (_work(option), -option[4], -option[3]))


def _work(option: Option) -> tuple[float, float]:
    """Reviews and flags. Weighted counts carry rounding noise, which must not settle a tie."""
    return float(f"{option[1]:.10g}"), option[2]


def good_range(problem: Problem, best: float) -> tuple[float, float]:
    """The ends of the unbroken run of good thresholds around the cheapest, which is `best`."""
    (centre,) = cuts(problem, [best])
    (everything, nothing), _ = whole(problem)
    ceiling = (centre.passing + centre.flagging) * (1 + problem.settings.tolerance + NOISE)

    def all_good(first: Cut, last: Cut) -> bool:
        worst = _thresholds(problem, [(last, first)])  # Swapped ends give the worst, not the best.
        return bool(worst) and worst[0][0] <= ceiling

    def first_bad(spans: list[Span], direction: int) -> float | None:
        for span in spans[::direction]:
            if all_good(*span):
                continue
            if span[0] is span[1]:
                return span[0].score
            if (bad := first_bad(split(problem, span), direction)) is not None:
                return bad
        return None

    below = first_bad([(everything, centre)], -1)
    above = first_bad([(centre, nothing), (nothing, nothing)], 1)
    return (
        everything.score if below is None else problem.cases.score_over(below),
        inf if above is None else problem.cases.score_under(above),
    )


def _options(
    problem: Problem, spans: list[Span], slack: float, *, bands: bool, each_low: bool
) -> list[Option]:
    """The best that the spans could do within the limits. For single cuts, that is exact."""
    options = _thresholds(problem, spans)
    if bands:
        options += _bands(problem, spans, slack, each_low=each_low)
    return options


def _thresholds(problem: Problem, spans: list[Span]) -> list[Option]:
    limited = bool(problem.min_precision) or problem.max_flags < inf
    return [
        (first.passing + last.flagging, 0, last.tp + last.fp, k, k)
        for k, (first, last) in enumerate(spans)
        if first.fn <= problem.max_misses
        and (not limited or problem.allows_flags(last.tp + last.fp, first.tp, last.fp))
    ]


def _bands(problem: Problem, spans: list[Span], slack: float, *, each_low: bool) -> list[Option]:
    """The best low edge for each high edge and, if asked, the best high edge for each low one.

    A band's cost is one part that depends on its low edge plus one that depends on its high
    edge. So there is no need to try every pair: each edge wants the cheapest partner that the
    limits leave it, and those partners are always a window of neighbours.
    """
    size, accuracy = len(spans), problem.settings.reviewer_accuracy
    as_low = [first.passing - last.reviewing for first, last in spans]
    as_high = [
        first.reviewing + last.flagging
        if problem.allows_flags(last.tp + last.fp, first.tp, last.fp)
        else inf
        for first, last in spans
    ]
    # Reviews and misses split between the edges in the same way, and all four lists rise.
    low_under = [last.under for _, last in spans]
    high_under = [first.under for first, _ in spans]
    low_misses = [accuracy * first.fn for first, _ in spans]
    high_misses = [(1 - accuracy) * first.fn for first, _ in spans]
    reviews, misses = problem.max_reviews, problem.max_misses

    windows = [
        (
            bisect_left(low_under, high_under[high] - reviews),
            bisect_right(low_misses, misses - high_misses[high], 0, high),
        )
        for high in range(size)
    ]
    pairs = [(low, high) for high, low in _window_minima(as_low, windows, slack)]
    if each_low:  # The lists are turned round, so that a tie again goes to the nearest partner.
        stops = (
            min(bisect_right(high_under, under + reviews), bisect_right(high_misses, misses - lost))
            for under, lost in zip(low_under, low_misses, strict=True)
        )
        windows = [(size - stop, size - 1 - low) for low, stop in enumerate(stops)]
        pairs += [(low, size - 1 - k) for low, k in _window_minima(as_high[::-1], windows, slack)]
    flags = [last.tp + last.fp for _, last in spans]
    return [
        (
            max(0, as_low[low] + as_high[high]),
            high_under[high] - low_under[low],
            flags[high],
            low,
            high,
        )
        for low, high in pairs
        if as_high[high] < inf
    ]


def _window_minima(
    values: list[float], windows: list[tuple[int, int]], slack: float
) -> Iterator[tuple[int, int]]:
    """For each window that is not empty: its number, and the last place of its lowest value.

    >>> sorted(_window_minima([5, 2, 7, 2, 9], [(0, 3), (2, 2), (1, 5)], slack=0))
    [(0, 1), (2, 3)]
    """
    lowest: list[int] = []  # The places whose value is lower than every later value seen so far.
    seen = 0
    for stop, start, number in sorted([(b, a, k) for k, (a, b) in enumerate(windows) if a < b]):
        while seen < stop:
            while lowest and values[lowest[-1]] >= values[seen] - slack:
                lowest.pop()
            lowest.append(seen)
            seen += 1
        yield number, lowest[bisect_left(lowest, start)]
