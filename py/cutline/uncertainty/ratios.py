"""95% intervals for what a policy does, whichever way the golden set was sampled."""

from math import inf
from typing import NamedTuple

from cutline.model.counts import RATIOS
from cutline.model.policy import Policy
from cutline.model.problem import Problem

from .design import Cell, Design
from .intervals import Estimate, Range, least_quotient


class Intervals(NamedTuple):
    """`ends` has each of the ratios that is defined. It is empty if `withheld` gives a reason."""

    ends: dict[str, Range]
    withheld: str = ""


def ratio_intervals(design: Design, problem: Problem, policy: Policy) -> Intervals:
    """The intervals for a policy's ratios, at the problem's base rate.

    >>> from cutline import GoldenSet, Settings
    >>> from cutline.jobs import finish
    >>> from cutline.uncertainty.design import design_of
    >>> cases = GoldenSet([0.9, 0.1], [True, True], weights=[65, 15])
    >>> found = ratio_intervals(finish(design_of(cases)), Problem(cases, Settings()), Policy(0.5))
    >>> [round(end, 4) for end in found.ends["recall"]]
    [0.7134, 0.8829]
    """
    if withheld := design.withheld:
        return Intervals({}, withheld)
    review_from, flag_from = problem.cuts(policy)
    if problem.settings.accept_or_review:
        return Intervals(_of_answers(design, problem, flag_from))
    ends = {"precision": positive_share(design, problem, flag_from, inf)}
    for name, truth in (("recall", True), ("false_positive_rate", False)):
        ends[name] = design.interval([Cell(truth, low=flag_from)], [Cell(truth, high=review_from)])
    counts = problem.counts(*problem.cuts(policy))
    return Intervals({name: ends[name] for name in RATIOS if getattr(counts, name) is not None})


def _of_answers(design: Design, problem: Problem, cut: float) -> dict[str, Range]:
    """At another base rate the share accepted is a blend of two shares, and gets no interval."""
    ends = {}
    if problem.settings.base_rate is None:
        accepted = [Cell(truth, low=cut) for truth in (True, False)]
        reviewed = [Cell(truth, high=cut) for truth in (True, False)]
        ends["share_accepted"] = design.interval(accepted, reviewed)
    if problem.counts(cut, cut).flagged:
        least, most = positive_share(design, problem, cut, inf)
        ends["error_rate"] = (1 - most, 1 - least)
    return ends


def positive_share(design: Design, problem: Problem, low: float, high: float) -> Range:
    """The interval for the share of positives among the cases from one score up to another."""
    base_rate = problem.settings.base_rate
    if base_rate is None or design.is_plain:
        ends = design.interval([Cell(True, low, high)], [Cell(False, low, high)])
        return problem.at_base_rate(ends[0]), problem.at_base_rate(ends[1])

    # Each class is scaled by its own total, which heavy rows with other scores make unsure too.
    positives, negatives = (_share_of_class(design, Cell(t, low, high)) for t in (True, False))
    odds = base_rate / (1 - base_rate)
    least_for = least_quotient(positives, negatives) * odds
    least_against = least_quotient(negatives, positives) / odds
    return least_for / (1 + least_for), 1 / (1 + least_against)


def _share_of_class(design: Design, cell: Cell) -> Estimate:
    outside = [Cell(cell.truth, high=cell.low), Cell(cell.truth, low=cell.high)]
    rest = [each for each in outside if each.low < each.high]
    if not rest:
        return Estimate(1, 1, 1)
    share = design.weight([cell]) / design.weight([Cell(cell.truth)])
    return Estimate(share, *design.interval([cell], rest))
