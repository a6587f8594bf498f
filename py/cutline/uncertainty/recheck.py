"""The statistics of checking an old decision on new cases. `record/verdict.py` puts them in words.

There are three ways to fail. Each needs a change that is beyond a tolerance, and beyond chance.
They share a 5% chance of failing a rule that is truly fine: half for a cost that has risen, and
half between a cheaper policy and the limits. A rule that has not failed stands only if the data
also rule out a doubled cost, with 95% confidence. Otherwise there are too few cases to tell.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import hypot, sqrt
from typing import Any, NamedTuple

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.policy import Policy
from cutline.model.problem import DAYS, Outcome, Problem
from cutline.model.settings import SHARES, Settings
from cutline.search.cheapest import cheapest

from .design import FEWEST_UNITS, require_whole_counts
from .intervals import z_for
from .measures import CaseCosts, limited_share
from .sample import Sample, Share, Total, sample_of

RISK = 0.05
DOUBLING_RISK = 0.035  # Under 5%, because the intervals are approximate.
COST_TOLERANCE = 0.10  # A cost may rise by this share,
LIMIT_TOLERANCE = 0.05  # and what a limit allows may be overrun by this share.
# The rival is the luckiest of many policies. Neighbours share most of their cases, so the chance is
# divided as if there were this many. The simulations in the benchmark bear that out.
RIVAL_THRESHOLDS, RIVAL_BANDS = 10, 50
GROWTHS = [1.5 * 1.2**step for step in range(80)]


class Baseline(NamedTuple):
    """What the rule cost when it was recorded, as a total over the record's set."""

    cost: float
    error: Total
    optimism: float  # How much too low that is, if the same cases were used to choose the rule.
    allowed_behind: float  # How much more than the cheapest policy the rule may cost, as a share.


@dataclass(frozen=True)
class Findings:
    """Costs are totals over as many cases as the record had."""

    now: Outcome
    cost_has_risen: bool
    cheaper: Outcome | None  # A policy that is clearly cheaper.
    broken: list[str]  # The limits that are clearly broken.
    conclusive: bool  # Whether a doubled cost is ruled out.
    growth_needed: float | None  # How many times more cases would tell, if any number would.

    @property
    def fails(self) -> bool:
        return self.cost_has_risen or bool(self.cheaper or self.broken)


def recheck(
    cases: GoldenSet, problem: Problem, baseline: Callable[[Sample, CaseCosts], Baseline]
) -> Job[Findings]:
    """Hold the problem's policy against its baseline. The problem is at the record's size."""
    require_whole_counts(cases)
    settings, policy = problem.settings, problem.settings.policy
    now = problem.outcome(policy)
    sample = yield from sample_of(cases, problem, problem.cuts(policy))
    costs = CaseCosts(problem, now.counts)
    then, error = baseline(sample, costs), costs.error(sample, policy)
    shares = {
        name: limited_share(sample, problem.cuts(policy), name, settings.reviewer_accuracy)
        for name in settings.limits
    }

    def would_tell(growth: float) -> bool:
        """Whether so many times more cases would be enough, if nothing has changed."""
        shrink = problem.size / (growth * cases.total)
        if cases.sample_weights and then.error.largest:  # Their total says nothing of the size.
            shrink = error.largest / (growth * then.error.largest)
        likely = Total(then.error.variance * shrink, then.error.gross, then.error.largest * shrink)
        cost = then.cost + then.optimism + sqrt(likely.variance)  # With a little bad luck.
        at_limits = {
            name: _spent(name, Share(min(1, _allowed(settings, name)), growth * max(1, share.size)))
            for name, share in shares.items()
        }
        enough = growth * sample.count >= FEWEST_UNITS
        return enough and _is_conclusive(settings, then, cost, likely, at_limits)

    risk = RISK / 2 / (1 + len(shares))
    enough = sample.count >= FEWEST_UNITS
    rate_unseen = "max_false_positive_rate" in shares and not cases.negatives.total
    rival = yield from _clearly_cheaper(cases, problem, shares, then.allowed_behind, risk)
    return Findings(
        now=now,
        cost_has_risen=enough and _has_risen(then, now.cost, error),
        cheaper=rival if enough else None,
        broken=[
            name for name in shares if enough and _is_broken(settings, name, shares[name], risk)
        ],
        conclusive=enough
        and not rate_unseen
        and _is_conclusive(settings, then, now.cost, error, shares),
        growth_needed=next(filter(would_tell, GROWTHS), None),
    )


def _has_risen(then: Baseline, cost: float, error: Total) -> bool:
    z, expected = z_for(RISK / 2), then.cost + then.optimism
    record_margin = then.error.with_more(then.optimism).margin_above(z)
    chance = hypot(error.margin_below(z), (1 + COST_TOLERANCE) * record_margin)
    return cost - expected > COST_TOLERANCE * abs(expected) + chance


def _is_conclusive(
    settings: Settings, then: Baseline, cost: float, error: Total, shares: dict[str, Share]
) -> bool:
    if "min_recall" in shares and not shares["min_recall"].size:
        return False
    if error.largest:
        return _rules_out_doubling(then, cost, error)
    return _rules_out_doubled_limits(settings, shares)  # With no prices, they are all there is.


def _rules_out_doubling(then: Baseline, cost: float, error: Total) -> bool:
    z = z_for(DOUBLING_RISK)
    # Twice nothing is nothing, so a record with no cost is held to the cost of one mistake.
    recorded = then.cost or then.error.largest
    chance = hypot(error.margin_above(z), 2 * then.error.margin_below(z))
    return cost + chance < recorded + abs(recorded)


def _rules_out_doubled_limits(settings: Settings, shares: dict[str, Share]) -> bool:
    for name, share in shares.items():
        _, most = _spent(name, share).interval(z_for(DOUBLING_RISK))
        if _allowed(settings, name) and most > 2 * _allowed(settings, name):
            return False
    return True


def _is_broken(settings: Settings, name: str, share: Share, risk: float) -> bool:
    least, _ = _spent(name, share).interval(z_for(risk))
    return least > (1 + LIMIT_TOLERANCE) * _allowed(settings, name)


def _allowed(settings: Settings, name: str) -> float:
    """A limit as the largest share that it allows: of flags, reviews, misses or false alarms."""
    limit = settings.limits[name]
    return 1 - limit if name.startswith("min") else limit / _whole(settings, name)


def _whole(settings: Settings, name: str) -> float:
    """What 100% is, in a limit's own units: 1 for a share, or else all the cases of a day."""
    return 1 if name in SHARES else (settings.per_week or 1) / DAYS


def _spent(name: str, share: Share) -> Share:
    """A measured share, the same way round as `_allowed`."""
    return share._replace(value=1 - share.value) if name.startswith("min") else share


def _clearly_cheaper(
    cases: GoldenSet, problem: Problem, shares: dict[str, Share], allowed_behind: float, risk: float
) -> Job[Outcome | None]:
    """The cheapest policy of the rule's kind, if the rule costs clearly too much more."""
    policy = problem.settings.policy
    safer = _with_room_for_chance(problem.settings, shares, risk)
    if safer is None or safer.promises:  # A promised rule never claimed to be the cheapest.
        return None
    search = Problem(cases, safer, problem.own_cost, problem.size)
    found = (yield from cheapest(search, with_bands=bool(policy.band))).policy
    if not found:
        return None
    now, rival = problem.outcome(policy), problem.outcome(Policy.from_cuts(cases, *found.cuts))
    excess = now.cost - rival.cost - allowed_behind * abs(rival.cost)
    if excess <= 0:
        return None

    # Both policies meet the same cases, so much of their luck cancels.
    sample = yield from sample_of(
        cases, problem, [*problem.cuts(policy), *problem.cuts(rival.policy)]
    )
    costs = CaseCosts(problem, now.counts)
    error = sample.total(
        lambda each: costs.of(policy, each) - (1 + allowed_behind) * costs.of(rival.policy, each),
        costs.most_added(policy, rival.policy),
    )
    z = z_for(risk / (RIVAL_BANDS if policy.band else RIVAL_THRESHOLDS))
    return rival if excess > error.margin_above(z) else None


def _with_room_for_chance(
    settings: Settings, shares: dict[str, Share], risk: float
) -> Settings | None:
    """Tighter limits, so that a rival cannot be cheaper just by meeting them through luck."""
    tighter: dict[str, Any] = {}
    for name, share in shares.items():
        if not share.size:
            return None
        allowed = min(1, _allowed(settings, name))
        left = allowed - z_for(risk) * sqrt(allowed * (1 - allowed) / share.size)
        if left < 0 or (left == 0 and name.startswith("min")):
            return None
        tighter[name] = 1 - left if name.startswith("min") else left * _whole(settings, name)
    return replace(settings, **tighter)
