"""Does a recorded decision still stand on newer data?"""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from cutline.errors import CutlineError
from cutline.files.notes import label_repeats_score
from cutline.jobs import Job
from cutline.model.cost_function import CostFunction
from cutline.model.golden import GoldenSet
from cutline.model.problem import Problem
from cutline.model.settings import Settings
from cutline.search.analysis import study
from cutline.text import sentences
from cutline.text.formats import amount, count, percent, rate
from cutline.text.promise import rechecked
from cutline.text.words import Words, listing
from cutline.uncertainty.recheck import COST_TOLERANCE, Findings, recheck

from .baseline import baseline
from .changes import PER, Change, changes
from .privacy import fingerprint
from .stored import Record

HEADLINES = {
    True: "The decision still stands.",
    False: "The decision no longer stands.",
    None: "There are too few cases to tell whether the decision stands.",
}
NAMES = {True: "stands", False: "does not stand", None: "too few cases to tell"}
MISTAKES_EXPECTED = 5  # Of each kind. If so many are due, labels with none at all are no luck.


class Verdict(NamedTuple):
    """`stands` is None when there are too few cases to tell."""

    stands: bool | None
    reasons: list[str]
    moved: list[Change]
    cases_needed: int | None = None

    @property
    def headline(self) -> str:
        return HEADLINES[self.stands]

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as `cutline check --json` prints it."""
        return {
            "verdict": NAMES[self.stands],
            "stands": self.stands,
            "headline": self.headline,
            "reasons": self.reasons,
            "cases_needed": self.cases_needed,
            "moved": {each.key: {"then": each.then, "now": each.now} for each in self.moved},
        }


def check(
    record: Record, cases: GoldenSet, words: Words, cost: CostFunction | None = None
) -> Job[Verdict]:
    """Apply a record's rule, prices and limits to a golden set: see `uncertainty/recheck.py`."""
    if record.cost_code is not None and cost is None:
        raise CutlineError("This record has its own cost function, which must be run first.")
    words = words.under(record.settings)
    settings = _promises_as_limits(record.settings)
    # A cost need not grow in step with the set, so the newer cases are scaled to the record's.
    problem = Problem(cases, settings, cost, size=record.cases)
    found = yield from recheck(cases, problem, partial(baseline, record))
    analysis = yield from study(cases, settings, cost, bands=bool(found.now.band))

    stands = False if found.fails else (True if found.conclusive else None)
    if stands:
        _refuse_guessed_labels(record, cases)
    needed = None
    reasons = [_cost(record, found, words, stands=stands), _limits(problem, found)]
    reasons += [rechecked(promise, found.now, settings) for promise in settings.promises]
    if found.cheaper:
        saving = percent(1 - found.cheaper.cost / found.now.cost, 0) if found.now.cost > 0 else ""
        name = sentences.capital(sentences.policy_name(found.cheaper.policy, words))
        reasons.append(f"{name} is clearly cheaper{saving and f', by {saving}'}.")
    elif stands is False and not settings.promises:
        reasons.append(sentences.finding(analysis, words))
        reasons.append(sentences.band_finding(analysis, words))
    if stands is None:
        if found.growth_needed:
            needed = int(float(f"{found.growth_needed * cases.observations:.2g}"))
        reasons.append(_what_would_tell(problem, cases, needed, words))
    if base_rate := record.settings.base_rate:
        reasons.append(
            f"Both sets are weighted to the record’s base rate of {rate(base_rate)}, so a change"
            " in the real base rate is not checked."
        )
    if (yield from fingerprint(cases)) == record.fingerprint:
        reasons.append("This is the same data that the record was written from.")
    if date.today() > record.check_by:
        reasons.append(f"A check was due by {long_date(record.check_by)}.")
    reasons.append(sentences.left_out(analysis, words))
    moved = changes(record, analysis, found.now.cost, words)
    return Verdict(stands, list(filter(None, reasons)), moved, needed)


def _promises_as_limits(settings: Settings) -> Settings:
    """A promise is checked as a least precision or a least recall is."""
    for measure, share in settings.promises:
        name = f"min_{measure}"
        stricter: dict[str, Any] = {name: max(share, settings.limits.get(name, 0))}
        settings = replace(settings, **stricter)
    return settings


def _refuse_guessed_labels(record: Record, cases: GoldenSet) -> None:
    """The model's own guesses, held against the model, would let any rule stand."""
    rarer = min(record.counts["fp"], record.counts["fn"]) * cases.observations / record.cases
    if rarer >= MISTAKES_EXPECTED and (doubt := label_repeats_score(cases)):
        raise CutlineError(
            f"{doubt} The record’s data had many mistakes, so these labels cannot check it."
            " If they are true, write a new record."
        )


def _cost(record: Record, found: Findings, words: Words, *, stands: bool | None) -> str:
    then, now = (cost * PER / record.cases for cost in (record.cost, found.now.cost))
    if not then and not now:
        return ""
    said = f"For every {count(PER)} {words.cases}, the rule cost {words.cost(then)}"
    said += f" and now costs {amount(now)}."
    if found.cost_has_risen:
        return f"{said} That is a rise of over {rate(COST_TOLERANCE)}, even allowing for chance."
    if stands:
        return f"{said} The cost has not clearly risen, and these cases rule out that it doubled."
    return said


def _limits(problem: Problem, found: Findings) -> str:
    if found.broken:
        others = problem.settings.limits.keys() - found.broken
        limits = listing(sentences.limits(problem.settings.without(*others)))
        return f"The rule does not give {limits}."
    if not problem.allows(found.now.counts):
        return "It does not meet a limit on these cases, but too narrowly to be sure of that."
    return ""


def _what_would_tell(problem: Problem, cases: GoldenSet, needed: int | None, words: Words) -> str:
    priced = problem.own_cost or any(problem.unit_costs)
    danger = "the cost has doubled" if priced else "the rule is far past a limit"
    doubt = f"These {words.cases} cannot rule out that {danger}."
    if needed:
        enough = f"{count(needed)} {words.cases} would be enough."
        if cases.sample_weights is not None:  # The table counts the cases that they stand for.
            enough = f"{count(needed)} labelled {words.cases} would be enough."
            enough += f" This sample has {count(cases.observations)}."
        return f"{doubt} If nothing has changed, about {enough}"
    return (
        f"{doubt} More {words.cases} are unlikely to help, because the record’s own figure"
        " is too unsure. Write a new record from a larger set."
    )


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
