"""A few cases for a learner to decide by hand, with the cost of every way to decide them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import count, product

from cutline import Counts, CutlineError, Settings
from cutline.model.problem import Problem
from cutline.text.formats import amount, price

from ..scenarios import Scenario
from .model import Hand, HandCase, Result
from .rows import row

MOST_CASES = 6  # Each one more doubles the totals that the page holds.
# What a learner can do with a case, and the heading for what comes of it.
FLAGGING = {"pass": "If passed", "flag": "If flagged"}
ACCEPTING = {"review": "If reviewed", "accept": "If accepted"}
PAID_FOR_FLAGS = {
    "flag_cost": ("flag", "flags"),
    "fp_cost": ("false alarm", "false alarms"),
    "fn_cost": ("miss", "misses"),
}
PAID_FOR_ANSWERS = {
    "flag_cost": ("accepted answer", "accepted answers"),
    "fp_cost": ("wrong answer", "wrong answers"),
    "fn_cost": ("right answer rejected", "right answers rejected"),
    "review_cost": ("review", "reviews"),
}
RESULTS = {
    ("flag", True): "Caught",
    ("flag", False): "False alarm",
    ("pass", True): "Miss",
    ("pass", False): "Cleared",
    ("accept", True): "Accepted",
    ("accept", False): "Accepted",
    ("review", True): "Reviewed",
    ("review", False): "Reviewed",
}


def hand(scenario: Scenario, rows: Sequence[object]) -> Hand:
    """The cases in these rows of the scenario's data, where the first case is row 1."""
    size = len(scenario.cases)
    places = [row - 1 for row in rows if isinstance(row, int) and 1 <= row <= size]
    if len(set(places)) != len(rows) or not 1 <= len(rows) <= MOST_CASES:
        raise CutlineError(
            f"Give 1 to {MOST_CASES} different rows, from 1 to {size:,}, as in rows = [3, 8, 21]."
        )
    problem = Problem(scenario.cases, Settings(**scenario.settings))
    choices = ACCEPTING if problem.settings.accept_or_review else FLAGGING
    scores = _short([scenario.cases[place].score for place in places])
    cases = [
        _case(scenario, problem, place, score, list(choices))
        for place, score in zip(places, scores, strict=True)
    ]
    totals = {
        ", ".join(chosen): _total(scenario, problem, _counts(scenario, problem, places, chosen))
        for chosen in product(choices, repeat=len(places))
    }
    return Hand(cases, choices, totals, scenario.words.score)


def _short(scores: list[float]) -> list[float]:
    """Rounded to two decimals, or to as many as keep the scores apart.

    >>> _short([0.071793, 0.9]), _short([0.99956, 0.9971])
    ([0.07, 0.9], [0.9996, 0.9971])
    """
    for places in count(2):
        rounded = [round(score, places) for score in scores]
        if len({0, 1, *rounded}) == len({0, 1, *scores}):
            break
    return rounded


def _case(
    scenario: Scenario, problem: Problem, place: int, score: float, choices: list[str]
) -> HandCase:
    is_positive, words = bool(scenario.cases[place].truth), scenario.words
    results = {
        choice: Result(
            name=RESULTS[choice, is_positive],
            cost=words.cost(problem.cost(_counts(scenario, problem, [place], [choice]))),
        )
        for choice in choices
    }
    truth = words.positive if is_positive else words.negative
    quoted = row(scenario, place + 1)
    return HandCase(
        text=quoted.text,
        answer=quoted.answer,
        label=quoted.label,
        score=words.cut(score),
        is_positive=is_positive,
        truth=truth[:1].upper() + truth[1:],
        results=results,
    )


def _counts(
    scenario: Scenario, problem: Problem, places: Sequence[int], choices: Sequence[str]
) -> Counts:
    cases, slip = scenario.cases, 1 - problem.settings.reviewer_accuracy
    landed: Counter[tuple[str, bool]] = Counter()
    missed_amount = 0.0
    for place, choice in zip(places, choices, strict=True):
        box = choice, bool(cases[place].truth)
        landed[box] += 1
        share_missed = {("pass", True): 1, ("review", True): slip}.get(box, 0)
        missed_amount += share_missed * (cases.amounts[place] if cases.amounts else 1)
    return Counts(
        tp=landed["flag", True] + landed["accept", True],
        fp=landed["flag", False] + landed["accept", False],
        fn=landed["pass", True],
        tn=landed["pass", False],
        abstained=landed["review", True] + landed["review", False],
        reviewed_positives=landed["review", True],
        reviewer_misses=slip * landed["review", True],
        reviewer_alarms=slip * landed["review", False],
        missed_amount=missed_amount,
    )


def _total(scenario: Scenario, problem: Problem, counts: Counts) -> str:
    """Such as “2 × 3 flags + 30 × 1 miss = 36 points”."""
    bill, terms = problem.bill(counts), []
    paid_for = PAID_FOR_ANSWERS if problem.settings.accept_or_review else PAID_FOR_FLAGS
    for name, (one, several) in paid_for.items():
        if each := getattr(problem.settings, name):
            times = bill[name]
            noun = one if times == 1 else several
            if name == "fn_cost" and scenario.cases.amounts:
                noun = "missed"
            terms.append(f"{price(each)} × {amount(times)} {noun}")
    return f"{' + '.join(terms) or 0} = {scenario.words.cost(problem.cost(counts))}"
