"""Words for what would otherwise surprise: moved counts, reviewers' mistakes, and no prices."""

from math import isclose

from cutline.model.problem import Outcome
from cutline.text.formats import amount, percent, rate
from cutline.text.words import listing

from .marks import Cost
from .scene import Scene, View


def fixed(scene: Scene) -> View:
    settings = scene.analysis.settings
    priced = scene.problem.own_cost or settings.flag_cost or settings.fp_cost or settings.fn_cost
    return {
        "base_rate_note": _base_rate(scene),
        "has_true_negatives": not settings.accept_or_review,
        "go_label": "Go to the cheapest" if priced else "Go to the fewest flags",
        "band_label": "Use the cheapest band"
        if priced or settings.review_cost
        else "Use the band with the least work",
    }


def moving(scene: Scene, now: Outcome) -> View:
    return {"reviewers_note": Cost(_reviewers(scene, now))}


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


def _reviewers(scene: Scene, now: Outcome) -> str:
    """Why the sum holds more mistakes than the matrix."""
    settings, counts = scene.analysis.settings, now.counts
    kinds = (
        (settings.fp_cost, counts.reviewer_alarms, "false alarm", "false alarms"),
        (settings.fn_cost, counts.reviewer_misses, "miss", "misses"),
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
