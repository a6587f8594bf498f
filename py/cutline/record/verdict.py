"""Does a recorded decision still stand on newer data?"""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.cost_function import CostFunction
from cutline.model.counts import ALL_RATIOS, Counts
from cutline.model.golden import GoldenSet, Source
from cutline.model.policy import Policy
from cutline.model.problem import NOISE, Outcome, Problem
from cutline.search.analysis import Analysis, outcome_dict, study
from cutline.text import sentences
from cutline.text.formats import amount, count, percent, rate
from cutline.text.words import Words, listing
from cutline.uncertainty.intervals import wilson

from .privacy import fingerprint
from .stored import Record

PER = 1000  # Costs are compared for this many cases, since the sets may differ in size.
Z_ONE_SIDED = 1.645  # For 95% confidence.


class Verdict(NamedTuple):
    """`moved` has a row for each measure: its name, its value then, and its value now."""

    stands: bool
    headline: str
    reasons: list[str]
    moved: list[tuple[str, str, str]]


def check(
    record: Record, cases: GoldenSet, words: Words, cost: CostFunction | None = None
) -> Job[Verdict]:
    """Apply a record's rule, prices and limits to a golden set.

    The decision stands if no limit is broken by more than chance explains, and the rule is still
    in the good range: it costs at most `tolerance` more than the cheapest policy of its kind. A
    rule that was knowingly chosen outside that range may fall that much further behind.
    """
    if record.cost_code is not None and cost is None:
        raise CutlineError("This record has its own cost function, which must be run first.")
    bands = not cost or bool(record.settings.policy.band)
    analysis = yield from study(cases, record.settings, cost, bands=bands)
    now, best, allowed = (
        analysis.current,
        analysis.rival(analysis.settings.policy),
        _allowance(record),
    )
    broken = _clearly_broken(analysis.problem, now.counts)
    close = not best or now.cost <= best.cost + (allowed + NOISE) * abs(best.cost)
    reasons = []
    if broken:
        others = record.settings.limits.keys() - broken
        limits = listing(sentences.limits(record.settings.without(*others)))
        reasons.append(f"The rule no longer gives {limits}.")
    elif best:
        reasons.append(_standing(now, best, allowed, words, close=close))
    if not broken and not analysis.problem.allows(now.counts):
        reasons.append(
            "It is past a limit, but by no more than chance explains in a set this size."
        )
    stands = close and not broken
    if not stands:
        reasons.append(sentences.finding(analysis, words))
        reasons.append(sentences.band_finding(analysis, words) if now.band else "")
    if fingerprint(cases) == record.fingerprint:
        reasons.append("This is the same data that the record was written from.")
    if date.today() > record.check_by:
        reasons.append(f"A check was due by {long_date(record.check_by)}.")
    reasons.append(sentences.left_out(analysis, words))
    headline = "The decision still stands." if stands else "The decision no longer stands."
    return Verdict(stands, headline, list(filter(None, reasons)), _moved(record, analysis, words))


def mismatch(record: Record, cases: GoldenSet) -> str:
    """Why a golden set does not look like newer data for a record, or "" if it does."""
    then, now = record.source, cases.source
    roles = ("score", "label", "predicted", "positive", "weight", "amount", "reverse")
    if not now or all(_same(getattr(then, role), getattr(now, role)) for role in roles):
        return ""
    return (
        f"To check it, open newer data. The record is for {reading(then)}."
        f" {now.name} is open, with {reading(now)}."
    )


def _same(one: object, other: object) -> bool:
    return str(one).casefold() == str(other).casefold()


def reading(source: Source) -> str:
    """How a file was read, as a phrase."""
    wanted = f"agrees with “{source.predicted}”" if source.predicted else f"is “{source.positive}”"
    parts = [
        f"{'reversed ' if source.reverse else ''}scores in “{source.score}”",
        f"positives where “{source.label}” {wanted}",
        *([f"weights in “{source.weight}”"] if source.weight else []),
        *([f"amounts in “{source.amount}”"] if source.amount else []),
    ]
    return listing(parts)


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _clearly_broken(problem: Problem, counts: Counts) -> set[str]:
    """The limits that new cases would break, with 95% confidence.

    The cheapest rule often sits right at a limit, so half of all fresh samples put it just past.
    """
    size, positives, settings = problem.size, problem.cases.positives.total, problem.settings
    interval = partial(wilson, z=Z_ONE_SIDED)
    caught = interval((counts.caught or 0) * positives, positives)[1] if positives else 0
    precision = interval(counts.tp, counts.flagged)[1] if counts.flagged else 0
    broken = {
        "max_flags_per_day": interval(counts.flagged, size)[0] * size > problem.max_flags,
        "max_reviews_per_day": interval(counts.abstained, size)[0] * size > problem.max_reviews,
        "min_recall": caught < (settings.min_recall or 0),
        "min_precision": precision < problem.min_precision,
    }
    return {name for name in broken if broken[name]}


def _allowance(record: Record) -> float:
    tolerance, cheapest = record.settings.tolerance, record.cheapest_cost
    behind = (record.cost - cheapest) / abs(cheapest) if cheapest else 0
    return tolerance + behind if behind > tolerance + NOISE else tolerance


def _standing(now: Outcome, best: Outcome, allowed: float, words: Words, *, close: bool) -> str:
    extra = now.cost - best.cost
    if extra <= NOISE * abs(best.cost):
        return "On this data, no policy of its kind is cheaper."
    more = percent(extra / abs(best.cost)) if best.cost else words.cost(extra)
    bound = f"{'within' if close else 'over'} the {rate(allowed)} allowed"
    return f"On this data the rule costs {more} more than the cheapest, which is {bound}."


def _moved(record: Record, analysis: Analysis, words: Words) -> list[tuple[str, str, str]]:
    cases, now, best = analysis.cases, analysis.current, analysis.rival(analysis.settings.policy)
    then_policy = record.cheapest.policy if record.cheapest else None
    measured = outcome_dict(now)
    shown: dict[str, tuple[str, Callable[[float], str]]] = {
        name: (ALL_RATIOS[name], percent)
        for name in ("precision", "recall", "caught")
        if now.band or name != "caught"
    }
    if now.flags_per_day is not None:
        shown["flags_per_day"] = ("Flags a day", count)
    if now.band and now.reviews_per_day is not None:
        shown["reviews_per_day"] = ("Reviews a day", count)
    rows = [
        ("Data", record.source.name, cases.source.name if cases.source else ""),
        (sentences.capital(words.cases), amount(record.cases), amount(cases.total)),
        ("Base rate", percent(record.positives / record.cases), percent(cases.base_rate)),
    ]
    for key, (name, text) in shown.items():
        old, new = (
            "undefined" if v is None else text(v) for v in (record.measures[key], measured[key])
        )
        rows.append((name, old, new))
    costs = record.cost * PER / record.cases, now.cost * PER / cases.total
    rows.append((f"Cost per {count(PER)} {words.cases}", amount(costs[0]), amount(costs[1])))
    rows.append(
        ("Cheapest", _name(then_policy, words), _name(best.policy if best else None, words))
    )
    return rows


def _name(policy: Policy | None, words: Words) -> str:
    return "none within the limits" if policy is None else sentences.policy_label(policy, words)
