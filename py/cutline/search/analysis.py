"""The whole answer for one golden set and its settings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cutline.jobs import Job, finish
from cutline.model.counts import ALL_RATIOS, CELLS, Counts
from cutline.model.golden import GoldenSet
from cutline.model.groups import group_counts, split_by_group
from cutline.model.piles import Piles
from cutline.model.policy import Policy, threshold_range
from cutline.model.problem import WORKLOADS, Outcome, Problem
from cutline.model.settings import LIMITS, Settings

from .candidates import Winner
from .cheapest import cheapest
from .good_range import good_range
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
    promised: Outcome | None = None  # With a promise and no prices, nothing else is searched for.

    @classmethod
    def unsearched(
        cls,
        cases: GoldenSet,
        settings: Settings,
        cost: Callable[[Counts, Settings], float] | None = None,
    ) -> Analysis:
        """One that can count and price a policy, but knows of no cheapest."""
        problem = Problem(cases, settings, cost)
        return cls(
            cases, problem, None, None, None, tied=False, threshold_tied=False, searched_bands=False
        )

    @property
    def was_searched(self) -> bool:
        return bool(self.cheapest or self.nearest)

    @property
    def is_priced(self) -> bool:
        """Whether prices have a part in the choice."""
        return self.was_searched and not self.problem.limits_decide

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def current(self) -> Outcome:
        """The policy that the settings name."""
        return self.problem.outcome(self.settings.policy)

    @property
    def has_current(self) -> bool:
        return self.settings.threshold is not None or bool(self.settings.band)

    @property
    def chosen(self) -> Policy:
        """The promised policy; or else the one that the settings name; or else the cheapest."""
        if self.promised:
            return self.promised.policy
        return (
            self.cheapest.policy if self.cheapest and not self.has_current else self.settings.policy
        )

    def at_chosen(self) -> Analysis:
        """The same analysis, with the chosen policy as the one in use."""
        settings = replace(self.settings, **self.chosen._asdict())
        return replace(self, problem=Problem(self.cases, settings, self.problem.own_cost))

    @cached_property
    def groups(self) -> dict[str, Piles]:
        """Each group's own piles."""
        return finish(split_by_group(self.cases))

    def rival(self, policy: Policy) -> Outcome | None:
        """The cheapest policy of the same kind: a threshold is not held against a band."""
        return self.cheapest if policy.band else self.cheapest_threshold or self.cheapest

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as `cutline analyze --json` prints it."""
        outcomes = {
            "cheapest": self.cheapest,
            "current": self.current if self.has_current else None,
            "cheapest_threshold": self.cheapest_threshold if self.searched_bands else None,
            "without_limits": self.unlimited,
        }
        return {
            "cases": plain(self.cases.total),
            "positives": plain(self.cases.positives.total),
            "left_out": self.cases.source.left_out if self.cases.source else 0,
            "good_range": self.good_range and list(self.good_range),
            "tied": self.tied,
            **({"accept_or_review": True} if self.settings.accept_or_review else {}),
            **{name: self.outcome_dict(outcome) for name, outcome in outcomes.items() if outcome},
            **({"promise": self._promise_dict(self.promised)} if self.promised else {}),
            **({"groups": self._groups_dict()} if self.cases.groups else {}),
        }

    def outcome_dict(self, outcome: Outcome) -> dict[str, Any]:
        """An outcome as plain data."""
        loads = {name: getattr(outcome, name) for name in WORKLOADS}
        return {
            "threshold": outcome.threshold,
            "band": outcome.band and list(outcome.band),
            **self._counts_dict(outcome.counts, outcome.cost),
            **{name: plain(load) for name, load in loads.items() if load is not None},
        }

    def _counts_dict(self, counts: Counts, cost: float) -> dict[str, Any]:
        ratios = {name: getattr(counts, name) for name in ALL_RATIOS}
        if self.settings.accept_or_review:  # No answer is passed, so none can be missed or cleared.
            ratios |= dict.fromkeys(("recall", "false_positive_rate", "caught"))
            ratios |= {"share_accepted": counts.share_accepted, "error_rate": counts.error_rate}
        return (
            {name: plain(getattr(counts, name)) for name in CELLS} | {"cost": plain(cost)} | ratios
        )

    def _promise_dict(self, promised: Outcome) -> dict[str, Any]:
        [promise] = self.settings.promises
        return {
            "measure": promise.measure,
            "at_least": promise.share,
            "confidence": 0.95,
            **self.outcome_dict(promised),
        }

    def _groups_dict(self) -> dict[str, dict[str, Any]]:
        counts = {
            name: group_counts(self.problem, group, self.chosen)
            for name, group in self.groups.items()
        }
        return {
            name: self._counts_dict(each, self.problem.cost(each)) for name, each in counts.items()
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
    bands = bands and settings.searches_bands
    single, best = yield from cheapest(problem, with_bands=bands)

    def outcome(found: Winner | None) -> Outcome | None:
        return problem.outcome(Policy.from_cuts(cases, *found.cuts)) if found else None

    good = closest = free = None
    if single:
        first, last = yield from good_range(problem, single.flag_from)
        good = threshold_range(cases, first, last)
    if not best:
        closest = outcome((yield from nearest(problem, with_bands=bands)))
    elif settings.limits:
        unlimited = Problem(cases, settings.without(*LIMITS), cost)
        winners = yield from cheapest(unlimited, with_bands=bands)
        free = outcome(winners.policy)
    return Analysis(
        cases=cases,
        problem=problem,
        cheapest=outcome(best),
        cheapest_threshold=outcome(single),
        good_range=good,
        tied=bool(best and best.tied),
        threshold_tied=bool(single and single.tied),
        searched_bands=bands,
        unlimited=free,
        nearest=closest,
    )


def plain(value: float) -> float:
    """Without binary noise, and without a ".0"."""
    value = float(f"{value:.15g}")
    return int(value) if value.is_integer() else value
