"""When no policy meets the limits: the one that comes closest."""

from dataclasses import replace
from math import inf

from cutline.jobs import Job
from cutline.model.counts import Counts
from cutline.model.piles import Piles
from cutline.model.problem import NOISE, Problem
from cutline.model.settings import PRICES, Settings

from .candidates import Winner
from .cheapest import cheapest


def nearest(problem: Problem, *, with_bands: bool) -> Job[Winner]:
    """The most recall that the other limits allow or, if even they fail, the most precision.

    Limits on workload and on the false-positive rate never give way: flagging nothing meets them.
    """
    if problem.settings.accept_or_review:
        return (yield from _fewest_errors(problem))
    positives, negatives = problem.cases.positives, problem.cases.negatives
    cases = Piles(positives._replace(amounts=positives.weights), negatives)  # A miss counts as 1.
    unpriced = problem.settings.without("min_recall", *PRICES)
    only_misses = Problem(cases, replace(unpriced, fn_cost=1))
    if most_recall := (yield from cheapest(only_misses, with_bands=with_bands)).policy:
        return most_recall

    # Dinkelbach's method: with q the last precision, price a false alarm at q and a miss at 1 − q.
    # The cost is then a constant plus q × flags − tp, which falls exactly when tp / flags beats q.
    best, precision = Winner(inf, inf, tied=False), 0.0
    while True:
        settings = replace(unpriced, fp_cost=precision, fn_cost=1 - precision, min_precision=NOISE)
        found = (yield from cheapest(Problem(cases, settings), with_bands=False)).threshold
        if not found:
            return best
        reached = problem.counts(*found.cuts).precision or 0
        if reached <= precision:
            return best
        best, precision = found, reached


def _fewest_errors(problem: Problem) -> Job[Winner]:
    """Where the rest is reviewed, flagging nothing is the most work. The limit on reviews holds."""

    def error_rate(counts: Counts, _: Settings) -> float:
        return 1 if counts.error_rate is None else counts.error_rate

    settings = problem.settings.without("min_precision")
    for kept in (settings, settings.without("max_flags_per_day")):
        found = yield from cheapest(Problem(problem.cases, kept, error_rate), with_bands=False)
        if found.threshold:
            return found.threshold
    raise AssertionError("Accepting every answer needs no reviews.")
