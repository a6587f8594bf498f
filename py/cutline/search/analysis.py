"""The whole answer for one golden set and its settings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cutline.jobs import Job
from cutline.model.counts import Counts
from cutline.model.golden import GoldenSet
from cutline.model.piles import Piles
from cutline.model.policy import Policy, shortest_threshold
from cutline.model.problem import Outcome, Problem
from cutline.model.settings import LIMITS, Settings
from cutline.search import exhaustive

from . import branch_and_bound as search
from .nearest import nearest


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
        single, ends = (yield from exhaustive.cheapest_threshold(problem)) or (None, None)
        best = (yield from exhaustive.cheapest_band(problem, single)) if bands else single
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
