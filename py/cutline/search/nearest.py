"""When no policy meets the limits: the one that comes closest."""

from dataclasses import replace
from math import inf

from cutline.model.piles import Piles
from cutline.model.problem import NOISE, Problem
from cutline.model.settings import PRICES

from .branch_and_bound import Choice, cheapest_policy, cheapest_threshold


def nearest(problem: Problem, *, bands: bool) -> Choice:
    """The most recall that the other limits allow or, if even they fail, the most precision.

    Workload limits never give way, since flagging nothing always meets them.
    """
    positives, negatives = problem.cases.positives, problem.cases.negatives
    cases = Piles(positives._replace(amounts=positives.weights), negatives)  # A miss counts as 1.
    unpriced = problem.settings.without("min_recall", *PRICES)
    search = cheapest_policy if bands else cheapest_threshold
    if most_recall := search(Problem(cases, replace(unpriced, fn_cost=1))):
        return most_recall

    # At these prices, a threshold beats the last one exactly when it is more precise.
    best, precision = Choice(inf, inf, tied=False), 0.0
    while True:
        settings = replace(unpriced, fp_cost=precision, fn_cost=1 - precision, min_precision=NOISE)
        found = cheapest_threshold(Problem(cases, settings))
        if not found:
            return best
        reached = problem.counts(*found[:2]).precision or 0
        if reached <= precision:
            return best
        best, precision = found, reached
