"""A promise: a precision or a recall that holds on new data, with 95% confidence."""

from collections.abc import Iterable, Sequence

from cutline.errors import CutlineError
from cutline.jobs import Job, finish
from cutline.model.golden import GoldenSet
from cutline.model.policy import shortest_threshold
from cutline.model.settings import Promise

from .design import Design, require_whole_counts
from .promise_precision import precise_cut
from .promise_recall import catching_cut

MARGIN = 1e-9  # A share must be this far from 0 and from 1.


def guaranteed_threshold(
    cases: Iterable[Sequence[float]], recall: float | None = None, *, precision: float | None = None
) -> float:
    """A threshold that keeps a recall, or a precision, on new cases, with 95% confidence.

    >>> cases = [(score, score > 20) for score in range(200)]
    >>> guaranteed_threshold(cases, recall=0.95), guaranteed_threshold(cases, precision=0.95)
    (24.0, 17.0)

    It assumes independent cases from one population. Raises CutlineError if it cannot promise.
    """
    if recall is not None and precision is None:
        promise = Promise("recall", recall)
    elif precision is not None and recall is None:
        promise = Promise("precision", precision)
    else:
        raise CutlineError("Give either a recall or a precision to promise.")
    return finish(promised_threshold(Design(GoldenSet.of(cases)), promise))


def promised_threshold(
    design: Design, promise: Promise, base_rate: float | None = None
) -> Job[float]:
    """`guaranteed_threshold`, for a set that is already prepared."""
    cases = design.cases
    if not MARGIN <= promise.share <= 1 - MARGIN:
        raise CutlineError(f"Only a {promise.measure} above 0% and below 100% can be promised.")
    require_whole_counts(cases)
    if cases.distinct_ids is not None:
        raise CutlineError("IDs repeat, so the cases are not independent and nothing is promised.")
    if promise.measure == "recall":
        cut = catching_cut(design, promise.share)  # No base rate moves a recall.
    elif cases.sample_weights is not None:
        raise CutlineError("This promise needs a plain random sample, with no sampling weights.")
    elif base_rate is not None:
        raise CutlineError("This promise can be made only at the set’s own base rate.")
    else:
        cut = yield from precise_cut(cases, promise.share)
    # Both methods cover every threshold from the cut down to the next score, so any may be printed.
    shortest = shortest_threshold(cases, cut)
    return cases.direction.turn(cut) if shortest is None else shortest
