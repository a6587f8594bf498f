"""The terms of a cost: each is a price times a count, and has a colour of its own on the page."""

from math import isclose
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.model.counts import Counts
from cutline.model.problem import Outcome, Problem

from .formats import price as priced
from .formats import rounded
from .vocabulary import Vocabulary


class Term(NamedTuple):
    """`name` gives the colour. Pointing at the term lights whatever shares one of its `counts`."""

    name: str
    counts: str
    grows_with_flags: bool


TERMS = {  # By price, from the bottom of the stack to its top.
    "flag_cost": Term("flags", "tp fp", grows_with_flags=True),
    "fp_cost": Term("false-alarms", "fp", grows_with_flags=True),
    "fn_cost": Term("misses", "fn", grows_with_flags=False),
    "review_cost": Term("reviews", "reviewed", grows_with_flags=False),
}


def formula(name: str, price: float, say: Vocabulary) -> str:
    """A term such as 30 × missed."""
    return f"{priced(rounded(price, 12))} × {say.terms[name]}"


def prices_of(problem: Problem, outcomes: list[Outcome]) -> dict[str, float]:
    """The prices, other than 0, whose terms add up to the cost of each of these outcomes.

    A learner's function has none, unless it is such a sum.
    """
    if not problem.own_cost:
        return {name: price for name in TERMS if (price := getattr(problem.settings, name))}
    prices = {name: price for name, price in _prices_of_one_case(problem).items() if price}
    is_sum = all(adds_up(shares(problem, prices, each), each) for each in outcomes)
    return prices if is_sum and all(price > 0 for price in prices.values()) else {}


def shares(problem: Problem, prices: dict[str, float], outcome: Outcome) -> dict[str, float]:
    """What each price adds to an outcome's cost."""
    counts = outcome.counts
    bill = problem.bill(counts)
    if problem.own_cost:  # Its `fp` and `missed` are the model's own, with no amounts.
        bill |= {"fp_cost": counts.fp, "fn_cost": counts.fn}
    return {name: price * bill[name] for name, price in prices.items()}


def adds_up(parts: dict[str, float], outcome: Outcome) -> bool:
    return isclose(sum(parts.values()), outcome.cost, rel_tol=1e-9)


def _prices_of_one_case(problem: Problem) -> dict[str, float]:
    """Ask the function what one case costs, for each thing that can happen to it."""

    def cost(tp: int = 0, fp: int = 0, fn: int = 0, abstained: int = 0) -> float:
        return problem.cost(Counts(tp, fp, fn, 0, abstained, 0, 0, 0, missed_amount=fn))

    try:
        flag = cost(tp=1)
        return {
            "flag_cost": flag,
            "fp_cost": cost(fp=1) - flag,
            "fn_cost": cost(fn=1),
            "review_cost": cost(abstained=1),
        }
    except CutlineError:  # It divides by a count, perhaps. No sum would.
        return {}
