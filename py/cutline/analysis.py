"""The whole answer for one golden set and its settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import custom, search
from .counts import Counts
from .errors import CutlineError
from .golden import GoldenSet
from .jobs import Job, finish
from .nearest import nearest
from .piles import Piles
from .policy import Policy, shortest_threshold
from .problem import Outcome, Problem
from .sentences import no_answer
from .settings import LIMITS, Settings
from .words import Words


@dataclass(frozen=True)
class Analysis:
    """The cheapest policy and its context. A policy is None where none meets the limits."""

    cases: GoldenSet
    problem: Problem
    cheapest: Outcome | None  # A band, if bands were searched and one beats every threshold.
    cheapest_threshold: Outcome | None
    good_range: tuple[float | None, float | None] | None  # An end of None is "flag nothing".
    tied: bool  # Another policy costs the same as `cheapest`.
    threshold_tied: bool
    searched_bands: bool
    unlimited: Outcome | None = None  # The cheapest without the limits, if there are any.
    nearest: Outcome | None = None  # The closest to the limits, if none meets them.

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def current(self) -> Outcome:
        """The policy that the settings name."""
        return self.problem.outcome(self.settings.policy)

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as `cutline analyze --json` prints it."""
        given = self.settings.threshold is not None or bool(self.settings.band)
        outcomes = {
            "cheapest": self.cheapest,
            "current": self.current if given else None,
            "cheapest_threshold": self.cheapest_threshold if self.searched_bands else None,
            "without_limits": self.unlimited,
        }
        return {
            "cases": _plain(self.cases.total),
            "positives": _plain(self.cases.positives.total),
            "left_out": self.cases.source.left_out if self.cases.source else 0,
            "good_range": self.good_range and list(self.good_range),
            "tied": self.tied,
            **{name: outcome_dict(outcome) for name, outcome in outcomes.items() if outcome},
        }


def score(
    cases: Iterable[Sequence[float]], threshold: float | None, band: float | tuple[float, float] = 0
) -> Counts:
    """The counts and ratios at a threshold. `band` is a width or a (low, high) pair.

    >>> counts = score([(0.9, True), (0.6, False), (0.2, True)], 0.5)
    >>> counts, counts.precision
    (Counts(tp=1, fp=1, fn=1, tn=0, abstained=0), 0.5)
    """
    settings = Settings(threshold=threshold, band=band)
    return Problem(GoldenSet.of(cases), settings).counts(*settings.policy.cuts)


def analyze(
    cases: Iterable[Sequence[float]], cost: Callable[..., object] | None = None, **settings: Any
) -> Analysis:
    """Find the cheapest policy. The keywords are the fields of `Settings`.

    >>> cases = [(0.9, True), (0.6, False), (0.4, True), (0.2, False)]
    >>> best = analyze(cases, fp_cost=1, fn_cost=5).cheapest
    >>> best.threshold, best.cost
    (0.4, 1)

    `cost` is a function of counts and prices, by name, that replaces the built-in total.
    Raises CutlineError if the question is one-sided or no policy meets the limits.
    """
    chosen = Settings(**settings)
    if cost is None and (missing := chosen.missing_stakes()):
        raise CutlineError(missing)
    if cost is not None and not isinstance(cost, custom.CostFunction):
        cost = custom.CostFunction(cost)
    analysis = finish(study(GoldenSet.of(cases), chosen, cost))
    if analysis.nearest:
        raise CutlineError(no_answer(analysis.nearest, chosen, Words.of(analysis.cases)))
    return analysis


def study(
    cases: GoldenSet,
    settings: Settings,
    cost: Callable[[Counts, Settings], float] | None = None,
    *,
    bands: bool = True,
) -> Job[Analysis]:
    """`analyze` as a job, which answers any question, even one that no policy meets."""
    problem = Problem(cases, settings, cost)
    bands = bands and settings.review_cost is not None
    if cost:
        single, ends = (yield from custom.cheapest_threshold(problem)) or (None, None)
        best = (yield from custom.cheapest_band(problem, single)) if bands else single
    else:
        single = search.cheapest_threshold(problem)
        ends = search.good_range(problem, single.flag_from) if single else None
        best = search.cheapest_policy(problem) if bands else single

    def outcome(choice: search.Choice | None) -> Outcome | None:
        return problem.outcome(Policy.from_cuts(cases, *choice[:2])) if choice else None

    analysis = Analysis(
        cases=cases,
        problem=problem,
        cheapest=outcome(best),
        cheapest_threshold=outcome(single),
        good_range=_thresholds(cases, *ends) if ends else None,
        tied=bool(best and best.tied),
        threshold_tied=bool(single and single.tied),
        searched_bands=bands,
    )
    if not best:
        return replace(analysis, nearest=outcome(nearest(problem, bands=bands)))
    if settings.limits:
        free = yield from study(cases, settings.without(*LIMITS), cost, bands=bands)
        return replace(analysis, unlimited=free.cheapest)
    return analysis


def outcome_dict(outcome: Outcome) -> dict[str, Any]:
    """An outcome as plain data."""
    counts = ("tp", "fp", "fn", "tn", "abstained")
    ratios = ("precision", "recall", "false_positive_rate", "caught")
    workload = ("flags_per_week", "flags_per_day", "reviews_per_week", "reviews_per_day")
    return {
        "threshold": outcome.threshold,
        "band": outcome.band and list(outcome.band),
        **{name: _plain(getattr(outcome.counts, name)) for name in counts},
        "cost": _plain(outcome.cost),
        **{name: getattr(outcome.counts, name) for name in ratios},
        **{name: _plain(load) for name in workload if (load := getattr(outcome, name)) is not None},
    }


def _thresholds(cases: Piles, low: float, high: float) -> tuple[float | None, float | None]:
    return shortest_threshold(cases, low), shortest_threshold(cases, high)


def _plain(value: float) -> float:
    """Without binary noise, and without a ".0"."""
    value = float(f"{value:.15g}")
    return int(value) if value.is_integer() else value
