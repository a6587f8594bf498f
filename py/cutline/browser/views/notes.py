"""Words for what would otherwise surprise: moved counts, reviewers' mistakes, and no prices."""

from math import isclose

from cutline.model.cost_function import CostFunction
from cutline.model.policy import Policy
from cutline.model.problem import Outcome
from cutline.text.formats import amount, percent, rate
from cutline.text.words import listing

from .marks import Cost, Found
from .scene import Scene, View


def fixed(scene: Scene) -> View:
    settings = scene.analysis.settings
    unflagged = settings.review_cost if settings.accept_or_review else settings.fn_cost
    priced = scene.problem.own_cost or settings.flag_cost or settings.fp_cost or unflagged
    band = "cheapest band" if priced or settings.review_cost else "band with the least work"
    return {
        "accepts": settings.accept_or_review,
        "base_rate_note": _base_rate(scene),
        "own_cost_note": Found(_left_free(scene)),
        "has_true_negatives": not settings.accept_or_review,
        "go_label": "Go to the cheapest" if priced else f"Go to the fewest {scene.say.work}",
        "band_label": "" if settings.accept_or_review else f"Use the {band}",
    }


def moving(scene: Scene, now: Outcome) -> View:
    return {
        "reviewers_note": Cost(_reviewers(scene, now)),
        "has_reviews": scene.problem.has_reviews(now.policy),
    }


def _base_rate(scene: Scene) -> str:
    """Why the charts do not count the positives that the story does."""
    cases, chosen = scene.analysis.cases, scene.analysis.settings.base_rate
    if chosen is None or isclose(chosen, cases.base_rate):
        return ""
    seen = cases.positives.total
    return (
        f"The base rate is set to {rate(chosen)}, where the set has {percent(cases.base_rate)}."
        f" So its {scene.words.number_of('positive', seen)} {'counts' if seen == 1 else 'count'}"
        f" as {amount(scene.problem.positives)} here."
    )


def _left_free(scene: Scene) -> str:
    """Why a learner's function, perhaps written for other data, makes doing nothing cheapest."""
    own, best = scene.problem.own_cost, scene.analysis.cheapest
    if not isinstance(own, CostFunction) or not best or best.policy != Policy():
        return ""
    if scene.analysis.settings.accept_or_review:
        kind, names = "reviews", ["abstained"]
    else:
        kind, names = "misses", ["missed", "fn", "missed_amount"]
    if any(name in own.names for name in names):
        return ""
    return (
        f"This answer comes from your cost function, which does not count {kind}."
        f" Add “{names[0]}” to it, or press Reset under the code."
    )


def _reviewers(scene: Scene, now: Outcome) -> str:
    """Why the sum holds more mistakes than the matrix."""
    settings, counts = scene.analysis.settings, now.counts
    kinds = (
        (settings.fp_cost, counts.reviewer_alarms, *scene.say.slips["fp_cost"]),
        (settings.fn_cost, counts.reviewer_misses, *scene.say.slips["fn_cost"]),
    )
    mistakes = [
        f"{amount(number)} {one if amount(number) == '1' else several}"
        for price, number, one, several in kinds
        if price and number
    ]
    if not mistakes or scene.problem.own_cost:
        return ""
    return (
        f"Reviewers get {rate(1 - settings.reviewer_accuracy)} of their cases wrong,"
        f" so the sum also counts their {listing(mistakes)}."
    )
