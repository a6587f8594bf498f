"""Which of two models is cheaper on the same cases, and whether that is more than luck.

The difference is between each model's cheapest cost. Its interval comes from a paired bootstrap,
in which both models choose their policy again on every resample, and has three parts:

1. **Spread.** How far the difference moves from one resample to the next.
2. **One more mistake.** No resample can draw an expensive mistake that the sample happens to lack,
   so the variance of one is added.
3. **Optimism.** A policy looks too cheap on the cases that chose it, and more so for a model with
   many thresholds to choose from. Efron's estimate of that is worked out for each model. The
   interval reaches from the difference that was seen to the one with both optimisms taken out.
"""

from dataclasses import dataclass, replace
from math import ceil, sqrt
from random import Random
from statistics import fmean, variance
from typing import Any, NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job, at_share
from cutline.model.golden import GoldenSet
from cutline.model.piles import Piles
from cutline.model.problem import NOISE, Outcome, Problem
from cutline.search.analysis import Analysis, plain, study
from cutline.search.cheapest import cheapest

from .bootstrap import FEWEST
from .design import FRACTIONAL, Cell, Design
from .intervals import Range
from .measures import CaseCosts
from .paired import binned, paired_resamples

RESAMPLES = 400
Z = 2.03  # Resamples vary a little too little. At 1.96, equal models can give over 5% of winners.
MOST_UNMET = 0.1  # The share of resamples that may lack a policy within the limits.
OWN_COST_EDGES = 24  # A learner's function is tried on every pair of edges, in every resample.


@dataclass(frozen=True)
class Comparison:
    """Two analyses of the same cases. `withheld` says why, if there is no interval."""

    first: Analysis
    second: Analysis
    interval: Range | None = None  # 95%, for the difference.
    withheld: str = ""

    @property
    def names(self) -> tuple[str, str]:
        """The score columns or, where those do not tell the models apart, the files."""
        one, other = self.first.cases.source, self.second.cases.source
        if one and other:
            for names in ((one.score, other.score), (one.name, other.name)):
                if names[0] != names[1]:
                    return names
        return "a", "b"

    @property
    def difference(self) -> float | None:
        """The first model's cheapest cost minus the second's. Above 0, the second is cheaper."""
        if not self.first.cheapest or not self.second.cheapest:
            return None
        one, other = self.first.cheapest.cost, self.second.cheapest.cost
        return 0 if abs(one - other) <= NOISE * abs(one) else plain(one - other)

    @property
    def cheaper(self) -> str | None:
        """The cheaper model's name, or None unless the interval lies to one side of 0."""
        if not self.interval or self.interval[0] <= 0 <= self.interval[1]:
            return None
        return self.names[self.interval[0] > 0]

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as `cutline analyze --versus --json` prints it under "versus"."""
        return {
            "difference": self.difference,
            "difference_is": "the cost of {} minus the cost of {}".format(*self.names),
            "interval": self.interval and list(self.interval),
            "cheaper": self.cheaper,
            "withheld": self.withheld or None,
            "score": self.names[1],
            "cheapest": self.second.cheapest and self.second.outcome_dict(self.second.cheapest),
        }


class _Choice(NamedTuple):
    """The cheapest policy of one resample: its cost there, and how much more on the whole set."""

    cost: float
    optimism: float


def side_by_side(first: Analysis, other: GoldenSet) -> Job[Comparison]:
    """The same question, put to a second model. The interval is still to come."""
    settings = first.settings.without("threshold", "band")  # Those are on the first one's scale.
    second = yield from study(other, settings, first.problem.own_cost, bands=first.searched_bands)
    return Comparison(first, second)


def with_interval(pair: Comparison, *, times: int = RESAMPLES, seed: int = 0) -> Job[Comparison]:
    """The comparison with its 95% interval, or with the reason why it can have none."""
    try:
        return replace(pair, interval=(yield from _interval(pair, times, seed)))
    except CutlineError as refusal:
        if refusal.field:
            raise
        return replace(pair, withheld=str(refusal))


def _interval(pair: Comparison, times: int, seed: int) -> Job[Range]:
    models = (pair.first, pair.second)
    best = _cheapest_of_each(pair)
    designs = []
    for model in models:
        designs.append(Design(model.cases))
        yield 0
    _check_size(designs)
    first, second = (
        binned(model.cases, model.problem.cuts(outcome.policy))
        for model, outcome in zip(models, best, strict=True)
    )
    supplies = yield from paired_resamples(first, second, seed)

    differences, optimisms, random = [], [], Random(seed)
    for done in range(times):
        draws = supplies[0].shared_draws(random)
        one = yield from at_share(done / times, _choice(pair.first, supplies[0].bag(draws)))
        other = yield from at_share(done / times, _choice(pair.second, supplies[1].bag(draws)))
        if one and other:
            differences.append(one.cost - other.cost)
            optimisms.append(one.optimism - other.optimism)
        yield done / times
    if len(differences) < (1 - MOST_UNMET) * times:
        raise CutlineError(
            "Too few cases to tell: with other cases, a model would often fail to meet the limits."
        )

    one_more = max(map(_one_more_mistake, models, best, designs))
    independent = min(len(differences), supplies[0].owners if first.cases.distinct_ids else times)
    margin = _student(independent - 1) * sqrt(variance(differences) + one_more**2)
    seen = best[0].cost - best[1].cost
    corrected = seen + fmean(optimisms)
    return min(seen, corrected) - margin, max(seen, corrected) + margin


def _cheapest_of_each(pair: Comparison) -> tuple[Outcome, Outcome]:
    one, other = pair.first.cheapest, pair.second.cheapest
    if not one and not other:
        raise CutlineError("Neither model can meet the limits, so there are no costs to compare.")
    if not one or not other:
        name = pair.names[bool(other)]
        raise CutlineError(f"Only “{name}” can meet the limits on these cases.")
    if pair.first.problem.limits_decide and not one.cost and not other.cost:
        raise CutlineError("With no prices, there are no costs to compare.")
    return one, other


def _choice(model: Analysis, bag: Piles) -> Job[_Choice | None]:
    whole = model.problem
    if not bag.total or (whole.settings.base_rate and not 0 < bag.base_rate < 1):
        return None
    problem = Problem(bag, whole.settings, whole.own_cost, whole.size)
    found = yield from cheapest(problem, with_bands=model.searched_bands, most_edges=OWN_COST_EDGES)
    if not found.policy:
        return None
    here, on_the_whole = (each.cost(each.counts(*found.policy.cuts)) for each in (problem, whole))
    return _Choice(here, on_the_whole - here)


def _one_more_mistake(model: Analysis, best: Outcome, design: Design) -> float:
    """The most that one more case could add to a model's cost."""
    problem = model.problem
    review_from, flag_from = problem.cuts(best.policy)
    price = CaseCosts(problem, best.counts).most_added(best.policy)
    miss = problem.positive_weight * design.unseen.weight(True, high=flag_from)
    alarm = problem.negative_weight * design.unseen.weight(False, low=review_from)
    return max(price[True] * miss, price[False] * alarm)


def _student(degrees: int) -> float:
    """The point of Student's t that answers to `Z`, by the first terms of Fisher's expansion.

    >>> round(_student(19), 2)
    2.18
    """
    z = Z
    return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)


def _check_size(designs: list[Design]) -> None:
    """A class may be rare under one model, as the wrong answers of a very good agent are."""
    cases = designs[0].cases
    if cases.has_fractional_counts:
        raise CutlineError(FRACTIONAL)
    answers = bool(cases.source and cases.source.predicted)
    names = ("right answers", "wrong answers") if answers else ("positives", "negatives")
    sizes: dict[str, float] = {}
    for name, truth in zip(names, (True, False), strict=True):
        sizes[name] = max(design.observations[truth] for design in designs)
        if cases.sample_weights and sizes[name] >= FEWEST:
            worth = max(design.tally([Cell(truth)]).worth for design in designs)
            sizes[f"{name} of equal weight"] = int(worth)
    if cases.distinct_ids is not None:
        sizes["IDs"] = cases.distinct_ids
    name = min(sizes, key=sizes.__getitem__)
    if (size := sizes[name]) < FEWEST:
        needed = ceil(cases.observations * FEWEST / max(1, size) / 10) * 10
        raise CutlineError(
            f"Too few cases to tell. It takes {FEWEST} {name}, and this set has {size:g}."
            f" That would be {'about' if size else 'more than'} {needed:,} cases."
        )
