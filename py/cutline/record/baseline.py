"""What a record says its rule cost, and how sure that figure was."""

from math import inf, sqrt

from cutline.errors import CutlineError
from cutline.model.piles import Pile, Piles
from cutline.model.problem import NOISE, Problem
from cutline.uncertainty.measures import CaseCosts
from cutline.uncertainty.recheck import Baseline
from cutline.uncertainty.sample import Entry, Sample, Total, Unit

from .stored import Record

# A resample holds about this share of the cases, so its choices do worse than the whole set's.
# Efron's .632 rule takes that share of the gap between the two costs.
IN_THE_BAG = 0.632


def baseline(record: Record, new: Sample, costs: CaseCosts) -> Baseline:
    """`new` and `costs` are of the newer data. Only a version 1 record needs them."""
    error = record.error or _error_from_counts(record, new, costs)
    optimism = sqrt(
        error.variance
    )  # About what it comes to, where there was too little to resample.
    if record.resampled:
        same_data, unseen = record.resampled
        expected = same_data + IN_THE_BAG * (unseen - same_data)
        optimism = max(0, expected - record.cost)

    # A rule that was knowingly chosen outside the good range may fall that much further behind.
    tolerance, cheapest = record.settings.tolerance, record.cheapest_cost
    behind = (record.cost - cheapest) / abs(cheapest) if cheapest else 0
    allowed = tolerance + behind if behind > tolerance + NOISE else tolerance
    return Baseline(record.cost, error, optimism, allowed)


def _error_from_counts(record: Record, new: Sample, costs: CaseCosts) -> Total:
    """Version 1 holds counts, and no error. Take the cases as independent, and then allow as much
    for repeated IDs and unequal amounts as the newer data needs."""
    if record.fractional_counts:
        raise CutlineError(
            "The record’s weights were not whole numbers, so it does not say how sure its cost was."
            " If they say how the rows were sampled, write a new record with sampling weights."
        )
    policy, negatives = record.settings.policy, record.cases - record.positives
    first, second = (Pile([0], [0, size], [0, size]) for size in (record.positives, negatives))
    problem = Problem(Piles(first, second, direction=record.source.direction), record.settings)
    plain = costs.error(Sample(_units(record.counts, problem, costs.mean_amount), problem), policy)

    actual, independent = costs.error(new, policy), costs.error(new.independent(), policy)
    if not independent.variance or not independent.largest:
        return plain
    return Total(
        plain.variance * max(1, actual.variance / independent.variance),
        plain.gross,
        plain.largest * actual.largest / independent.largest,
    )


def _units(counts: dict[str, float], problem: Problem, amount: float) -> dict[Unit, float]:
    """One unit for each case that the counts stand for, before any base rate."""
    review_from, flag_from = problem.cuts(problem.settings.policy)
    reviewed = max(0, problem.positives - counts["tp"] - counts["fn"])
    cells = [
        (True, -inf, counts["fn"]),
        (True, review_from, reviewed),
        (True, flag_from, counts["tp"]),
        (False, -inf, counts["tn"]),
        (False, review_from, max(0, counts["abstained"] - reviewed)),
        (False, flag_from, counts["fp"]),
    ]
    units: dict[Unit, float] = {}
    for truth, score, count in cells:
        weight = problem.positive_weight if truth else problem.negative_weight
        unit = (Entry(truth, score, amount),)
        units[unit] = units.get(unit, 0) + count / weight
    return units
