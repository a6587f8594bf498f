"""What has moved between a record and newer data, as numbers and as a table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cutline.model.counts import ALL_RATIOS
from cutline.model.policy import Policy
from cutline.search.analysis import Analysis
from cutline.text import sentences
from cutline.text.formats import UNDEFINED, amount, count, percent
from cutline.text.words import Words

from .stored import Record

PER = 1000  # Costs are compared for this many cases, since the sets may differ in size.


class Change(NamedTuple):
    """One measure. `then` and `now` are plain data, and `row` is its name and both as text."""

    key: str
    then: Any
    now: Any
    row: tuple[str, str, str]


def changes(record: Record, analysis: Analysis, cost: float, words: Words) -> list[Change]:
    """`cost` is the rule's on the newer data, scaled to the size of the record's set."""
    cases, now = analysis.cases, analysis.current
    name = cases.source.name if cases.source else ""
    found = [
        _change("data", "Data", record.source.name, name, str),
        _change("cases", sentences.capital(words.cases), record.cases, cases.total, amount),
        _change(
            "base_rate", "Base rate", record.positives / record.cases, cases.base_rate, percent
        ),
    ]
    measured = analysis.outcome_dict(now)
    caught = {"caught": ALL_RATIOS["caught"]} if now.band else {}
    for key, title in (words.say.pair | caught).items():
        found.append(_change(key, title, record.measures[key], getattr(now.counts, key), percent))
    for key, title in words.say.rows(band=bool(now.band)).workload.items():
        if key in measured:
            found.append(_change(key, title, record.measures[key], measured[key], count))
    priced = not analysis.problem.limits_decide
    if priced:
        costs = (each * PER / record.cases for each in (record.cost, cost))
        title = f"Cost per {count(PER)} {words.cases}"
        found.append(_change(f"cost_per_{PER}", title, next(costs), next(costs), amount))

    if record.settings.promises:
        return found  # Its rule was not chosen for being cheap.
    best = analysis.rival(now.policy)
    policies = [each.policy if each else None for each in (record.cheapest, best)]
    then, cheapest = (policy and policy._asdict() for policy in policies)
    title = "Cheapest" if priced else f"Fewest {words.say.work}"
    row = (title, _label(policies[0], words), _label(policies[1], words))
    return [*found, Change("cheapest", then, cheapest, row)]


def _change(key: str, title: str, then: Any, now: Any, text: Callable[[Any], str]) -> Change:
    old, new = (UNDEFINED if value is None else text(value) for value in (then, now))
    return Change(key, then, now, (title, old, new))


def _label(policy: Policy | None, words: Words) -> str:
    return "none within the limits" if policy is None else sentences.policy_label(policy, words)
