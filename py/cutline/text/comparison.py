"""A comparison of two models, in words."""

import re
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

from cutline.model.problem import Outcome
from cutline.uncertainty.comparison import Comparison

from .formats import amount, percent
from .sentences import join, policy_label
from .tables import aligned
from .words import Words


class Verdict(NamedTuple):
    """Which model is cheaper, and how sure that is."""

    headline: str
    detail: str


def verdict(found: Comparison, words: Words) -> Verdict:
    if found.difference is None or not found.interval:
        return Verdict(found.withheld, seen(found, words) if found.difference else "")
    names = short_names(found.names)
    low, high = (abs(end) for end in shown_interval(found))
    if found.cheaper:
        least, most = sorted([low, high])
        return Verdict(
            f"“{names[found.difference > 0]}” is cheaper, by {words.cost(abs(found.difference))}.",
            f"With 95% confidence, it saves {amount(least)} to {amount(most)} on this many"
            f" {words.cases}.",
        )
    return Verdict(
        "Too close to call.",
        f"{seen(found, words)} With 95% confidence, “{names[0]}” could be cheaper by up to"
        f" {amount(low)}, or “{names[1]}” by up to {amount(high)}.",
    )


def short_names(names: tuple[str, str]) -> tuple[str, str]:
    """Two columns' names without the ending that they share, if words are left.

    >>> short_names(("logistic_confidence", "bayes_confidence")), short_names(("1_p", "2_p"))
    (('logistic', 'bayes'), ('1_p', '2_p'))
    """
    one, other = (re.fullmatch(r"([^\W\d].+)[_ ](\w+)", name) for name in names)
    return (
        (one[1], other[1]) if one and other and one[2] == other[2] and one[1] != other[1] else names
    )


def seen(found: Comparison, words: Words) -> str:
    """The difference on these cases, with no claim about others."""
    if found.difference is None:
        return ""
    if not found.difference:
        return f"On these {words.cases}, the two cost the same."
    name, gap = short_names(found.names)[found.difference > 0], words.cost(abs(found.difference))
    return f"On these {words.cases}, “{name}” costs {gap} less."


def shown_interval(found: Comparison) -> list[float]:
    """The interval, rounded outwards to two figures of its half-width.

    An end that would round to 0 keeps one figure, so the numbers always agree with the verdict.
    """
    if not found.interval:
        return []
    low, high = found.interval
    step = Decimal((high - low) / 2).adjusted() - 1
    ends = []
    for end, rounding in ((low, ROUND_FLOOR), (high, ROUND_CEILING)):
        rough = float(Decimal(end).scaleb(-step).to_integral_value(rounding).scaleb(step))
        ends.append(rough or float(f"{end:.1g}"))
    return ends


def working(found: Comparison, words: Words) -> str:
    """The subtraction, which shows what the sign of the difference means."""
    one, other = found.first.cheapest, found.second.cheapest
    if not one or not other or found.difference is None:
        return ""
    first, second = short_names(found.names)
    return join(
        f"At its cheapest, “{first}” costs {words.cost(one.cost)} and “{second}” costs"
        f" {amount(other.cost)}. The first cost minus the second is {signed(found.difference)}.",
        _same_base_rate(found),
    )


def signed(value: float) -> str:
    """A difference, with its sign.

    >>> signed(229), signed(-50), signed(0)
    ('+229', '−50', '0')
    """
    return f"{'+' if value > 0 else '−' if value else ''}{amount(abs(value))}"


def policies(found: Comparison) -> list[list[str]]:
    """A table of each model's cheapest policy, under a row of headings."""
    accepts = found.first.settings.accept_or_review
    columns = [
        _column(model.cheapest, Words.of(model.cases).under(model.settings), accepts=accepts)
        if model.cheapest
        else {}
        for model in (found.first, found.second)
    ]
    rows = [[name, *(each.get(name, "none") for each in columns)] for name in max(columns, key=len)]
    unused = ["Reviewed", "0", "0"]
    return [["Cheapest policy", *found.names], *(row for row in rows if row != unused)]


def as_text(found: Comparison, words: Words) -> str:
    """The verdict and the table, for a terminal."""
    lines = filter(None, [join(*verdict(found, words)), working(found, words)])
    return "\n".join([*lines, "", *aligned(policies(found))])


def _column(best: Outcome, words: Words, *, accepts: bool) -> dict[str, str]:
    counts, policy = best.counts, policy_label(best.policy, words)
    if accepts:
        column = {
            "Threshold": "accept nothing" if best.threshold is None else policy,
            "Share accepted": percent(counts.share_flagged),
            "Accepted and wrong": amount(counts.fp),
        }
    else:
        column = {
            "Threshold or band": policy,
            "Share flagged": percent(counts.share_flagged),
            "False alarms": amount(counts.fp),
            "Missed": amount(counts.fn),
        }
    return column | {"Reviewed": amount(counts.abstained), "Cost": amount(best.cost)}


def _same_base_rate(found: Comparison) -> str:
    if found.first.settings.base_rate and found.first.cases.truths != found.second.cases.truths:
        return "The base rate makes both right equally often, so only their scores are compared."
    return ""
