"""How much the answer owes to luck: the whole choice, made again on resamples of the set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import floor, inf
from random import Random
from statistics import fmean

from cutline.errors import CutlineError
from cutline.jobs import Job, at_share, finish
from cutline.model.piles import Piles
from cutline.model.policy import Policy, threshold_range
from cutline.model.problem import Problem
from cutline.search.analysis import Analysis
from cutline.search.candidates import Winner
from cutline.search.cheapest import cheapest

from .design import Cell, Design, require_whole_counts
from .intervals import Range
from .measures import CaseCosts
from .resamples import BINS, Resamples, resamples

FEWEST = 20  # Of each class, and of IDs. With fewer, resamples say little about new data.
RIBBON_RESAMPLES = 400
OWN_COST_EDGES = 40  # A learner's function is tried on every pair of edges, in every resample.


@dataclass(frozen=True)
class Stability:
    """What the resamples chose, and how those choices did on the cases that they had not seen.

    Each range holds the middle 95% of choices; an end of None is "flag nothing". It shows how
    stable the choice is. It is not a confidence interval for the best policy.
    """

    resamples: int
    threshold: tuple[float | None, float | None] | None
    review_from: tuple[float | None, float | None] | None  # Only where bands are searched.
    flag_from: tuple[float | None, float | None] | None
    same_data_cost: float
    honest_cost: float  # The mean out-of-bag cost, with no saving from breaking a limit.
    unmet: float  # The share of resamples in which no policy met the limits.
    broken: float  # The share of choices that broke a limit out of the bag.
    ribbon: list[Range]  # The middle 95% of costs, at each threshold asked for.
    priced: bool = True  # False where the limits alone decide, and the costs say nothing.

    @property
    def rough_cost(self) -> float:
        """The honest cost as it is quoted. Resampling supports no more than three figures."""
        return max(self.same_data_cost, float(f"{self.honest_cost:.3g}"))


def stability(analysis: Analysis, *, times: int = 1000, seed: int = 0) -> Stability:
    """How stable the choice is, and what it should cost on new cases."""
    return finish(resampling(analysis, times=times, seed=seed))


def resampling(
    analysis: Analysis, *, times: int = 1000, seed: int = 0, ribbon: Sequence[float] = ()
) -> Job[Stability]:
    """Redo the choice, limits and band included, on each of `times` resamples.

    Raises CutlineError if the set is too small, or if there is no choice to redo.
    """
    cases, whole, random = analysis.cases, analysis.problem, Random(seed)
    if not analysis.cheapest:
        raise CutlineError("No policy meets the limits, so there is no choice to test.")
    require_whole_counts(cases)
    design = Design(cases)
    _check_size(design)
    best = [cases.score_from(cut) for cut in whole.cuts(analysis.cheapest.policy)]
    ribbon = [cases.direction.turn(threshold) for threshold in ribbon]
    marks = [*best, *map(cases.score_from, ribbon)]
    scores = cases.sample(BINS)
    if not (whole.own_cost or analysis.searched_bands) and len(cases.positives.scores) <= BINS:
        scores = list(cases.positives.scores)  # A threshold gains nothing by stopping elsewhere.
    supply = yield from resamples(design, {*scores, *marks} - {inf}, random)

    singles, choices, costs, curves, broken = [], [], [], [], 0
    for done, (bag, unseen) in enumerate(islice(_usable(supply, random), times)):
        problem = Problem(bag, whole.settings, whole.own_cost, whole.size)
        search = cheapest(problem, with_bands=analysis.searched_bands, most_edges=OWN_COST_EDGES)
        single, choice = yield from at_share(done / times, search)
        if single:
            singles.append(single.flag_from)
        if choice:
            test = Problem(unseen, whole.settings, whole.own_cost, whole.size)
            counts = test.counts(*choice.cuts)
            choices.append(choice)
            costs.append(test.cost(counts))
            broken += not test.allows(counts)
        if done < RIBBON_RESAMPLES:
            curves.append([problem.cost(problem.counts(cut, cut)) for cut in ribbon])
        yield done / times
    if not choices:
        raise CutlineError("No resample could meet the limits, so they are met here only by luck.")

    def spread(cuts: list[float]) -> tuple[float | None, float | None] | None:
        return threshold_range(cases, *middle(cuts)) if cuts else None

    banded = choices if analysis.searched_bands else []
    return Stability(
        resamples=times,
        threshold=spread(singles),
        review_from=spread([choice.review_from for choice in banded]),
        flag_from=spread([choice.flag_from for choice in banded]),
        same_data_cost=analysis.cheapest.cost,
        honest_cost=_honest_cost(analysis.cheapest.cost, fmean(costs), whole, choices),
        unmet=1 - len(choices) / times,
        broken=broken / len(choices),
        ribbon=[
            _ribbon_ends(design, whole, cut, column)
            for cut, column in zip(ribbon, zip(*curves, strict=True), strict=True)
        ],
        priced=not whole.limits_decide,
    )


def _honest_cost(seen: float, out_of_bag: float, whole: Problem, choices: list[Winner]) -> float:
    """The out-of-bag cost, as a forecast for the policy that the whole set chose.

    A resample's choice can only be cheaper than that policy, on the whole set, if it breaks a
    limit there. The policy has no such saving, so it is added back. What little can still lie
    under the cost that was seen is the noise of resampling.
    """
    on_the_whole_set = fmean(whole.cost(whole.counts(*choice.cuts)) for choice in choices)
    return max(seen, out_of_bag + max(0, seen - on_the_whole_set))


def _ribbon_ends(design: Design, whole: Problem, cut: float, costs: Sequence[float]) -> Range:
    """No resample can draw a heavy mistake that the sample missed, so the high end adds one."""
    low, high = middle(costs)
    if design.cases.sample_weights:
        most_added = CaseCosts(whole, whole.counts(cut, cut)).most_added(Policy(cut))
        miss = most_added[True] * whole.positive_weight * design.unseen.weight(True, high=cut)
        alarm = most_added[False] * whole.negative_weight * design.unseen.weight(False, low=cut)
        random = Random(0)  # The same draws at every cut keep the ribbon's edge smooth.
        _, high = middle([cost + max(miss, alarm) * random.expovariate(1) for cost in costs])
    return low, high


def middle(values: Sequence[float]) -> Range:
    """The ends of the middle 95%.

    >>> middle(range(1, 1001))
    (26, 975)
    """
    ordered, tail = sorted(values), len(values) // 40
    return ordered[tail], ordered[-1 - tail]


def _usable(supply: Resamples, random: Random) -> Iterator[tuple[Piles, Piles]]:
    """The resamples that have both classes, in the bag and out of it."""
    failures = 0
    while failures < 100:
        bag, unseen = supply.draw(random)
        if all(pile.total for pile in (*bag.both, *unseen.both)):
            failures = 0
            yield bag, unseen
        else:
            failures += 1
    raise CutlineError("One class sits in too few IDs to resample them.")


def _check_size(design: Design) -> None:
    cases, classes = design.cases, {"positives": True, "negatives": False}
    sizes = {name: design.observations[truth] for name, truth in classes.items()}
    if cases.distinct_ids is not None:
        sizes["IDs"] = cases.distinct_ids
    for name, size in sizes.items():
        if size < FEWEST:
            raise CutlineError(
                f"There are too few {name} to tell how stable the choice is:"
                f" {size:g}, where it takes at least {FEWEST}."
            )
    for name, truth in classes.items():
        if (worth := design.tally([Cell(truth)]).worth) < FEWEST:
            raise CutlineError(
                f"The sampling weights are too unequal to tell how stable the choice is. The {name}"
                f" are worth {floor(worth)} of equal weight, where it takes at least {FEWEST}."
            )
