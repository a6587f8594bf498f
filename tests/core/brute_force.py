"""The decision rules, written the slow and obvious way, in exact fractions."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import inf


def exact(value):
    return Fraction(str(value))


def policies(rows, settings, *, bands):
    """Every policy, with what it does. A row is (score, truth, weight, amount)."""
    get = lambda name, default=0: exact(settings.get(name, default))  # noqa: E731
    rows = [
        (score, truth, exact(weight), exact(amount))
        for score, truth, weight, amount in rows
        if weight
    ]
    size = sum(row[2] for row in rows)
    if "base_rate" in settings:
        was, now = sum(row[2] for row in rows if row[1]) / size, get("base_rate")
        rows = [(s, t, w * (now / was if t else (1 - now) / (1 - was)), a) for s, t, w, a in rows]
    positives, slips = sum(row[2] for row in rows if row[1]), 1 - get("reviewer_accuracy", 1)
    cuts = [*sorted({row[0] for row in rows}), inf]
    for low, high in (
        combinations_with_replacement(cuts, 2) if bands else zip(cuts, cuts, strict=True)
    ):
        if settings.get("accept_or_review"):
            low = -inf
        cost = reviews = flags = tp = tn = caught = 0
        for score, truth, weight, amount in rows:
            mistake = get("fn_cost") * amount if truth else get("fp_cost")
            if score >= high:
                cost += weight * (get("flag_cost") + (0 if truth else mistake))
                flags, tp, caught = flags + weight, tp + weight * truth, caught + weight * truth
            elif score >= low:
                cost += weight * (get("review_cost") + slips * mistake)
                reviews, caught = reviews + weight, caught + weight * truth * (1 - slips)
            elif truth:
                cost += weight * mistake
            else:
                tn += weight
        fp = flags - tp
        day = get("per_week") / size / 7
        allowed = (
            ("max_flags_per_day" not in settings or flags * day <= get("max_flags_per_day"))
            and (
                "max_reviews_per_day" not in settings or reviews * day <= get("max_reviews_per_day")
            )
            and (not get("min_recall") or (positives and caught >= get("min_recall") * positives))
            and (not get("min_precision") or (flags and tp >= get("min_precision") * flags))
            and (not fp or fp / (fp + tn) <= get("max_false_positive_rate", 1))
        )
        yield {
            "cost": cost,
            "reviews": reviews,
            "flags": flags,
            "cuts": (low, high),
            "allowed": bool(allowed),
            "recall": caught / positives if positives else 0,
            "precision": tp / flags if flags else 0,
        }


def ranked(options):
    allowed = [option for option in options if option["allowed"]]
    return sorted(allowed, key=lambda option: (option["cost"], option["reviews"], option["flags"]))
