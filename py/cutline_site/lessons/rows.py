"""Single cases and single groups of a scenario, for a lesson to quote."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from cutline import CutlineError, GoldenSet, read

from ..scenarios import Scenario
from .options import unknown


class Row(NamedTuple):
    """One case in words. Only an agent's answers have an `answer` and a `label`."""

    text: str
    answer: str
    label: str


def row(scenario: Scenario, number: int) -> Row:
    """The case in this row of the data, where the first case is row 1."""
    cases = scenario.cases
    if not isinstance(number, int) or not 1 <= number <= len(cases):
        raise CutlineError(f"Give a row from 1 to {len(cases):,}.")
    text = cases[number - 1].text
    if not text:
        raise CutlineError("Each case needs words to read. Name a text column under [columns].")
    if "predicted" not in scenario.columns:
        return Row(text, "", "")
    answer, label = (_names(scenario, role)[number - 1] for role in ("predicted", "label"))
    return Row(text, answer, label)


@cache
def _names(scenario: Scenario, role: str) -> list[str]:
    """A column's names, with spaces for underscores. A golden set keeps only which ones match."""
    cases = read(scenario.csv, **scenario.columns | {"text": scenario.columns[role]})
    return [case.text.replace("_", " ") for case in cases]


def group(cases: GoldenSet, name: str) -> GoldenSet:
    """The cases of one group."""
    if not cases.groups:
        raise CutlineError("To count one group, the scenario needs a group under [columns].")
    places = [place for place, each in enumerate(cases.groups) if each == name]
    if not places:
        raise CutlineError(unknown("group", name, dict.fromkeys(cases.groups)))
    weights, sample_weights, amounts = (
        column and [column[place] for place in places]
        for column in (cases.weights, cases.sample_weights, cases.amounts)
    )
    return GoldenSet(
        [cases.scores[place] for place in places],
        [cases.truths[place] for place in places],
        weights=weights,
        sample_weights=sample_weights,
        amounts=amounts,
        reverse=cases.direction.reverse,
    )
