"""The library's main functions, which take plain cases and keywords."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from .errors import CutlineError
from .jobs import finish
from .model.cost_function import CostFunction
from .model.counts import Counts
from .model.golden import GoldenSet
from .model.negated import refuse_negated
from .model.pairing import require_same_cases
from .model.policy import Policy
from .model.problem import Problem
from .model.settings import Settings
from .pipeline.result import ComparisonResult, Result
from .search.analysis import Analysis, study
from .text.promise import refusal
from .text.sentences import no_answer
from .text.words import Words
from .uncertainty.comparison import Comparison, side_by_side, with_interval
from .uncertainty.design import Design
from .uncertainty.promise import promised_threshold
from .uncertainty.shortfall import OutOfReachError


def score(
    cases: Iterable[Sequence[float]], threshold: float | None, band: float | tuple[float, float] = 0
) -> Counts:
    """The counts and ratios at a threshold. `band` is a width or a (low, high) pair.

    >>> counts = score([(0.9, True), (0.6, False), (0.2, True)], 0.5)
    >>> counts, counts.precision
    (Counts(tp=1, fp=1, fn=1, tn=0, abstained=0), 0.5)
    """
    settings = Settings(threshold=threshold, band=band)
    golden = GoldenSet.of(cases)
    refuse_negated(golden, settings)
    return Problem(golden, settings).outcome(settings.policy).counts


def analyze(
    cases: Iterable[Sequence[float]], cost: Callable[..., object] | None = None, **settings: Any
) -> Result:
    """Find the cheapest policy. The keywords are the fields of `Settings`.

    >>> cases = [(0.9, True), (0.6, False), (0.4, True), (0.2, False)]
    >>> best = analyze(cases, fp_cost=1, fn_cost=5).cheapest
    >>> best.threshold, best.cost
    (0.4, 1)

    `cost` is a function of counts and prices, by name, that replaces the built-in total.
    With an agent's answers, and nothing that weighs against misses, each is accepted or reviewed.
    `promise_precision` or `promise_recall` needs no prices, and gives `promised`.
    Raises CutlineError if the question is one-sided or no policy meets the limits.
    """
    golden = GoldenSet.of(cases)
    chosen = settings_for(golden, settings, has_own_cost=cost is not None)
    if chosen.promises and cost is None and chosen.missing_stakes():
        refuse_negated(golden, chosen)
        return Result(**vars(_with_promise(Analysis.unsearched(golden, chosen))))
    analysis = _study(golden, cost, settings)
    if analysis.nearest:
        raise CutlineError(no_answer(analysis.nearest, analysis.settings, Words.of(golden)))
    return Result(**vars(_with_promise(analysis) if chosen.promises else analysis))


def compare(
    a: Iterable[Sequence[float]],
    b: Iterable[Sequence[float]],
    cost: Callable[..., object] | None = None,
    **settings: Any,
) -> Comparison:
    """Which of two models is cheaper. `a` and `b` hold the same cases, in the same order.

    >>> truths = [True, False] * 50
    >>> sharp, blind = [(float(truth), truth) for truth in truths], [(0.5, t) for t in truths]
    >>> found = compare(blind, sharp, fp_cost=1, fn_cost=5)
    >>> found.difference, found.cheaper
    (50, 'b')

    The difference is the cheapest cost of `a` minus that of `b`. `cheaper` is None if it is too
    close to call. `cost` and the keywords are those of `analyze`.
    """
    one, other = GoldenSet.of(a), GoldenSet.of(b)
    require_same_cases(one, other, are_answers=bool(settings.get("accept_or_review")))
    pair = finish(side_by_side(_study(one, cost, settings), other))
    return ComparisonResult(**vars(finish(with_interval(pair))))


def _study(
    cases: GoldenSet, cost: Callable[..., object] | None, settings: dict[str, Any]
) -> Analysis:
    chosen = settings_for(cases, settings, has_own_cost=cost is not None)
    if cost is None and (missing := chosen.missing_stakes()):
        raise CutlineError(missing)
    if cost is not None and not isinstance(cost, CostFunction):
        cost = CostFunction(cost)
    refuse_negated(cases, chosen)
    return finish(study(cases, chosen, cost))


def _with_promise(analysis: Analysis) -> Analysis:
    cases, settings = analysis.cases, analysis.settings
    promise, *others = settings.promises
    if others:
        raise CutlineError("Promise a precision or a recall, not both.")
    try:
        threshold = finish(promised_threshold(Design(cases), promise, settings.base_rate))
    except OutOfReachError as error:
        raise OutOfReachError(
            refusal(error, promise, settings, Words.of(cases).under(settings))
        ) from None
    return replace(analysis, promised=analysis.problem.outcome(Policy(threshold)))


def settings_for(
    cases: GoldenSet, given: dict[str, Any], *, has_own_cost: bool = False
) -> Settings:
    """The settings that the keywords mean for this set."""
    chosen = Settings(**given)
    are_answers = bool(cases.source and cases.source.predicted)
    may_pass = has_own_cost or chosen.weighs_misses or chosen.band or chosen.promise_recall
    if are_answers and not may_pass and "accept_or_review" not in given:
        return replace(chosen, accept_or_review=True)
    return chosen
