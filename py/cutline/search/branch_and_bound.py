"""The exact search for the cheapest threshold or band, under the built-in prices.

Every distinct score is a candidate, and so is "flag nothing". To be quick on millions of
cases, the search looks at them in spans. It drops each span whose best hope loses to a policy
that it has already seen, splits the rest, and repeats until only single cuts are left.
Nothing that could win is ever dropped, and at worst it visits each score a few times.
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from cutline.model.problem import NOISE, Problem

from .bounds import Bands, Option, thresholds
from .spans import Cut, Span, split, whole


class Choice(NamedTuple):
    """The scores at which review and flagging start, and whether another policy costs the same."""

    review_from: float
    flag_from: float
    tied: bool


def cheapest_threshold(problem: Problem) -> Choice | None:
    """The cheapest threshold that meets the limits, if any does. A tie goes to fewer flags."""
    spans, ceiling = whole(problem.cases), inf
    while True:
        hopes = thresholds(problem, split(problem.cases, spans), ceiling)
        starts = _starts([hope[3] for hope in hopes])
        best = _winners(thresholds(problem, starts, ceiling))
        ceiling = _ceiling(best)
        spans = [hope[3] for hope in _worth_keeping(hopes, best) if hope[0] <= ceiling]
        if all(first is last for first, last in spans):
            return _choice(best)


def cheapest_policy(problem: Problem) -> Choice | None:
    """The cheapest threshold or band. A tie goes to fewer reviews, then to fewer flags."""
    lows = highs = boths = whole(problem.cases)  # The spans that may hold each edge, or both.
    ceiling, slack = inf, 0.0
    while True:
        lows, highs, boths = (split(problem.cases, spans) for spans in (lows, highs, boths))
        starts = _starts(lows), _starts(highs)
        bands = Bands(problem, *starts)
        seen = thresholds(problem, _starts(boths), ceiling) + bands.for_each_high(slack, ceiling)
        if starts == (lows, highs):
            return _choice(_winners(seen + bands.for_each_low(slack, ceiling)))

        best = _winners(seen)
        ceiling, slack = _ceiling(best), NOISE * best[0][0] if best else 0
        bands = Bands(problem, lows, highs)
        boths = [hope[3] for hope in _worth_keeping(thresholds(problem, boths, ceiling), best)]
        hopes = bands.for_each_high(slack, ceiling) + bands.for_each_low(slack, ceiling)
        hopes = _worth_keeping(hopes, best)
        lows = _among(lows, [*boths, *(hope[3] for hope in hopes)])
        highs = _among(highs, [*boths, *(hope[4] for hope in hopes)])


def good_range(problem: Problem, best: float) -> tuple[float, float]:
    """The ends of the unbroken run of good thresholds around the cheapest, which is `best`."""
    cases, centre = problem.cases, Cut(problem.cases, best)
    ceiling = thresholds(problem, [(centre, centre)])[0][0] * (
        1 + problem.settings.tolerance + NOISE
    )

    def first_bad(spans: list[Span], direction: int) -> float | None:
        for first, last in spans[::direction]:
            wrong_side = first.score > best if direction < 0 else last.score < best
            if wrong_side or thresholds(problem, [(last, first)], ceiling):
                continue  # With its ends swapped, a span gives its worst. Even that is good.
            if first is last:
                return first.score
            if (bad := first_bad(split(cases, [(first, last)]), direction)) is not None:
                return bad
        return None

    below, above = first_bad(whole(cases), -1), first_bad(whole(cases), 1)
    return (
        cases.score_over(-inf if below is None else below),
        inf if above is None else cases.score_under(above),
    )


def work(reviews: float, flags: float) -> tuple[float, float]:
    """What settles a tie. Weighted counts carry rounding noise, which must not."""
    return reviews and float(f"{reviews:.10g}"), flags


def _starts(spans: list[Span]) -> list[Span]:
    """The first cut of each span, which is a real threshold and not only a hope."""
    return [(first, first) for first, _ in spans]


def _winners(options: list[Option]) -> list[Option]:
    """The options with the lowest cost, each once, in the order that breaks their tie."""
    bar = min([option[0] for option in options], default=inf) * (1 + NOISE)
    level = [option for option in options if option[0] <= bar]
    if len(level) > 1:
        level = list({option[3:]: option for option in level}.values())
        level.sort(
            key=lambda option: (work(*option[1:3]), -option[4][0].score, -option[3][0].score)
        )
    return level


def _ceiling(best: list[Option]) -> float:
    return best[0][0] * (1 + NOISE) if best else inf


def _worth_keeping(hopes: list[Option], best: list[Option]) -> list[Option]:
    """Once a tie is known, a hope that can only draw must be able to come first or second."""
    if len(best) < 2:
        return hopes
    to_win, second = best[0][0] * (1 - NOISE), work(*best[1][1:3])
    return [hope for hope in hopes if hope[0] < to_win or work(*hope[1:3]) <= second]


def _among(spans: list[Span], kept: Iterable[Span]) -> list[Span]:
    return list(filter(set(kept).__contains__, spans))


def _choice(best: list[Option]) -> Choice | None:
    if not best:
        return None
    *_, (low, _), (high, _) = best[0]
    return Choice(low.score, high.score, tied=len(best) > 1)
