"""One resample at a time, to look at. `bootstrap.py` sums up a thousand."""

from math import inf
from random import Random
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.piles import Piles
from cutline.model.policy import Policy, shortest_threshold
from cutline.model.problem import Outcome, Problem
from cutline.search.cheapest import cheapest

from .design import Design, require_whole_counts
from .resamples import BINS, Resamples, resamples

TRIES = 100


class Redrawn(NamedTuple):
    """The same question on a resample, and its cheapest threshold if any meets the limits."""

    problem: Problem
    cheapest: Outcome | None


def supply_for(cases: GoldenSet, thresholds: list[float]) -> Job[Resamples]:
    """Resamples that do not depend on any price, and whose counts at `thresholds` are exact."""
    require_whole_counts(cases)
    if not 0 < cases.base_rate < 1:
        raise CutlineError("The set needs both positives and negatives.")
    edges = {*cases.sample(BINS), *map(cases.score_from, cases.direction.turn_all(thresholds))}
    if len(cases.positives.scores) <= BINS:  # The cheapest threshold is then never inside a bin.
        edges.update(cases.positives.scores)
    return (yield from resamples(Design(cases), edges - {inf}, Random(0)))


def redraw(whole: Problem, supply: Resamples, seed: int) -> Job[Redrawn]:
    """The resample with this seed, scaled to the size of the set. It holds both classes."""
    random = Random(seed)
    for _try in range(TRIES):
        bag, _ = supply.draw(random)
        if all(pile.total for pile in bag.both):
            break
    else:
        raise CutlineError("One class has too few cases.")
    sample = Piles(*bag.both, direction=whole.cases.direction)
    problem = Problem(sample, whole.settings, whole.own_cost, whole.size)
    best = (yield from cheapest(problem, with_bands=False)).threshold
    if not best:
        return Redrawn(problem, None)
    threshold = shortest_threshold(whole.cases, best.flag_from)
    return Redrawn(problem, problem.outcome(Policy(threshold)))
