"""The built-in cost, written as the code that a cell starts with."""

from collections.abc import Collection

from cutline.model.settings import PRICES

COUNTED = {
    "flag_cost": "flagged",
    "fp_cost": "fp",
    "fn_cost": "missed",
    "review_cost": "abstained",
}
REVIEWERS = {"fp": "reviewer_alarms", "missed": "reviewer_misses"}


def starters(prices: Collection[str], *, amounts: bool) -> list[str]:
    """Each form that a source's starter can take, with `{name}` where a price goes.

    The page shows the first that has a term for all that its settings put a price on. A link or a
    record can set a price that the source has no box for, so the last forms have every term.
    """
    forms = []
    for names in (prices, PRICES):
        forms.append(form([name for name in names if name != "review_cost"], amounts=amounts))
        if "review_cost" in names:
            forms += [form(names, amounts=amounts, slips=slips) for slips in (False, True)]
    return list(dict.fromkeys(forms))


def form(prices: Collection[str], *, amounts: bool = False, slips: bool = False) -> str:
    """A `cost` with a term for each of these prices. With `slips`, reviewers make mistakes too.

    >>> print(form(["flag_cost", "fn_cost"]))
    def cost(flagged, missed):
        return {flag_cost} * flagged + {fn_cost} * missed
    """
    parameters, terms = [], []
    for name in filter(prices.__contains__, PRICES):
        count = "missed_amount" if amounts and name == "fn_cost" else COUNTED[name]
        counts = [count, REVIEWERS[count]] if slips and count in REVIEWERS else [count]
        parameters += counts
        terms.append(f"{{{name}}} * " + (f"({' + '.join(counts)})" if counts[1:] else count))
    each = 1 if slips else 2  # So many terms fit on a phone's line.
    lines = [" + ".join(terms[k : k + each]) for k in range(0, len(terms), each)]
    total = "\n            + ".join(lines) or "0"
    return f"def cost({', '.join(parameters)}):\n    return " + (
        f"({total})" if lines[1:] else total
    )
