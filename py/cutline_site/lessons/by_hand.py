"""A few cases for a learner to decide by hand, with the cost of every way to decide them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from cutline import Counts, CutlineError, Settings
from cutline.model.problem import Problem
from cutline.text.formats import amount, price

from ..scenarios import Scenario
from .model import CHOICES, Hand, HandCase, Result

MOST_CASES = 6  # Each one more doubles the totals that the page holds.
PAID_FOR = {
    "flag_cost": ("flag", "flags"),
    "fp_cost": ("false alarm", "false alarms"),
    "fn_cost": ("miss", "misses"),
}
RESULTS = {
    ("flag", True): "Caught",
    ("flag", False): "False alarm",
    ("pass", True): "Miss",
    ("pass", False): "Cleared",
}


def hand(scenario: Scenario, rows: Sequence[object]) -> Hand:
    """The cases in these rows of the scenario's data, where the first case is row 1."""
    size = len(scenario.cases)
    places = [row - 1 for row in rows if isinstance(row, int) and 1 <= row <= size]
    if len(set(places)) != len(rows) or not 1 <= len(rows) <= MOST_CASES:
        raise CutlineError(
            f"Give 1 to {MOST_CASES} different rows, from 1 to {size:,}, as in rows = [3, 8, 21]."
        )
    if not all(scenario.cases[place].text for place in places):
        raise CutlineError("Each case needs words to read. Name a text column under [columns].")
    problem = Problem(scenario.cases, Settings(**scenario.settings))
    totals = {
        ", ".join(choices): _total(scenario, problem, _counts(scenario, places, choices))
        for choices in product(CHOICES, repeat=len(places))
    }
    return Hand([_case(scenario, problem, place) for place in places], totals, scenario.words.score)


def _case(scenario: Scenario, problem: Problem, place: int) -> HandCase:
    case, words = scenario.cases[place], scenario.words
    results = {
        choice: Result(
            name=RESULTS[choice, bool(case.truth)],
            cost=words.cost(problem.cost(_counts(scenario, [place], [choice]))),
        )
        for choice in CHOICES
    }
    truth = words.positive if case.truth else words.negative
    return HandCase(
        text=case.text or "",
        score=words.cut(case.score),
        is_positive=bool(case.truth),
        truth=truth[:1].upper() + truth[1:],
        results=results,
    )


def _counts(scenario: Scenario, places: Sequence[int], choices: Sequence[str]) -> Counts:
    cases = scenario.cases
    landed: dict[tuple[str, bool], list[int]] = {box: [] for box in RESULTS}
    for place, choice in zip(places, choices, strict=True):
        landed[choice, bool(cases[place].truth)].append(place)
    missed = landed["pass", True]
    return Counts(
        tp=len(landed["flag", True]),
        fp=len(landed["flag", False]),
        fn=len(missed),
        tn=len(landed["pass", False]),
        abstained=0,
        reviewed_positives=0,
        reviewer_misses=0,
        reviewer_alarms=0,
        missed_amount=sum(cases.amounts[place] if cases.amounts else 1 for place in missed),
    )


def _total(scenario: Scenario, problem: Problem, counts: Counts) -> str:
    """Such as “2 × 3 flags + 30 × 1 miss = 36 points”."""
    bill, terms = problem.bill(counts), []
    for name, (one, several) in PAID_FOR.items():
        if each := getattr(problem.settings, name):
            times = bill[name]
            noun = one if times == 1 else several
            if name == "fn_cost" and scenario.cases.amounts:
                noun = "missed"
            terms.append(f"{price(each)} × {amount(times)} {noun}")
    return f"{' + '.join(terms) or 0} = {scenario.words.cost(problem.cost(counts))}"
