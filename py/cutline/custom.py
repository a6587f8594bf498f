"""A learner's own cost function. It may have any shape, so the search tries every threshold."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from itertools import combinations, islice, takewhile
from math import inf, isfinite
from numbers import Real

from .counts import Counts
from .errors import CutlineError
from .jobs import Job
from .problem import NOISE, Problem
from .search import Choice, work
from .settings import PRICES, Settings

COUNTS = ("tp", "fp", "fn", "tn", "abstained", "flagged", "missed")
EXTRAS = ("missed_amount", "reviewer_misses", "reviewer_alarms")
MOST_EDGES = 500
SLICE = 250


class CostFunction:
    """Calls a function with the counts and prices that its parameters name.

    >>> CostFunction(lambda missed, fn_cost: fn_cost * missed**2).unused
    ['flag_cost', 'fp_cost', 'review_cost']
    """

    def __init__(self, function: Callable[..., object]) -> None:
        if not callable(function):
            message = f"cost must be a function, but it is {_shown(function)}. Start with def cost("
            raise CutlineError(f"{message}flagged, missed):", field="cost")
        self.function = function
        self.defaults: dict[str, object] = {}
        self.names: list[str] = []
        for name, parameter in signature(function).parameters.items():
            if parameter.kind is Parameter.VAR_KEYWORD:
                self.names += [*COUNTS, *EXTRAS, *PRICES]
            elif name in (*COUNTS, *EXTRAS, *PRICES):
                self.names.append(name)
                if parameter.default is not Parameter.empty:
                    self.defaults[name] = parameter.default
            elif parameter.default is Parameter.empty:
                known = ", ".join([*COUNTS, *PRICES])
                message = (
                    f"cost asks for “{name}”, which Cutline cannot give. It can take: {known}."
                )
                raise CutlineError(message, field="cost")
        self.unused = [name for name in PRICES if name not in self.names]
        self._counts = [name for name in self.names if name not in PRICES]
        self._prices = [name for name in self.names if name in PRICES]

    def __call__(self, counts: Counts, settings: Settings) -> float:
        given = {name: getattr(counts, name) for name in self._counts}
        for name in self._prices:
            price = getattr(settings, name)
            given[name] = self.defaults.get(name, 0) if price is None else price
        try:
            result = self.function(**given)
            if isinstance(result, (float, int, Real)) and isfinite(result):
                return float(result)
        except (Exception, SystemExit) as error:
            message = f"cost raised {type(error).__name__} {_where(given)}: {error}"
            raise CutlineError(message, field="cost") from error
        hint = "Is a return missing?" if result is None else "It must return a finite number."
        raise CutlineError(f"cost returned {_shown(result)} {_where(given)}. {hint}", field="cost")


def cheapest_threshold(problem: Problem) -> Job[tuple[Choice, tuple[float, float]] | None]:
    """The cheapest threshold that meets the limits, and the ends of its good range."""
    scores = yield from problem.cases.every_threshold()
    costs = yield from _costs(problem, zip(scores, scores, strict=True), len(scores))
    lowest = min(costs)
    if lowest == inf:
        return None
    level = [k for k, cost in enumerate(costs) if cost <= lowest + NOISE * abs(lowest)]
    best = level[-1]
    ceiling = lowest + abs(lowest) * (problem.settings.tolerance + NOISE)
    below, above = (
        sum(1 for _ in takewhile(ceiling.__ge__, side)) for side in (costs[best::-1], costs[best:])
    )
    choice = Choice(scores[best], scores[best], tied=len(level) > 1)
    return choice, (scores[best - below + 1], scores[best + above - 1])


def cheapest_band(
    problem: Problem, rival: Choice | None, most_edges: int = MOST_EDGES
) -> Job[Choice | None]:
    """The cheapest band on a sample of edges, unless `rival`, the best threshold, beats it."""
    scores = [*problem.cases.sample(most_edges), inf]
    pairs = list(combinations(scores, 2)) + ([rival[:2]] if rival else [])
    costs = yield from _costs(problem, pairs, len(pairs))
    lowest = min(costs)
    if lowest == inf:
        return None
    bar = lowest + NOISE * abs(lowest)
    level = {
        pair: problem.counts(*pair) for pair, cost in zip(pairs, costs, strict=True) if cost <= bar
    }
    best = min(reversed(level), key=lambda pair: work(level[pair].abstained, level[pair].flagged))
    return Choice(*best, tied=len(level) > 1 or bool(rival and rival.tied and best == rival[:2]))


def _costs(problem: Problem, pairs: Iterable[tuple[float, float]], size: int) -> Job[list[float]]:
    """The cost at each pair of cuts, or infinity where the limits rule it out."""
    costs: list[float] = []
    left, limited = iter(pairs), bool(problem.settings.limits)
    while batch := [problem.counts(*pair) for pair in islice(left, SLICE)]:
        costs += [inf if limited and not problem.allows(c) else problem.cost(c) for c in batch]
        yield len(costs) / size
    return costs


def _where(given: dict[str, object]) -> str:
    counts = [f"{name}={value:g}" for name, value in given.items() if name in COUNTS]
    return "at " + ", ".join(counts) if counts else "when it was called"


def _shown(value: object) -> str:
    text = repr(value)[:40]
    return f"the text {text}" if isinstance(value, str) else text
