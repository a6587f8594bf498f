"""What every explorer needs: the finding, the total, and the policy in use."""

from cutline.model.cost_function import CostFunction
from cutline.model.problem import Outcome
from cutline.search.exhaustive import MOST_EDGES
from cutline.text import sentences
from cutline.text.formats import amount
from cutline.text.terms import TERMS

from .marks import Cost, Found
from .scene import Scene, View, mark

PREDICT = "Where will the cheapest threshold be? Make your prediction first."


def fixed(scene: Scene) -> View:
    analysis, words = scene.analysis, scene.words
    single, best = analysis.cheapest_threshold, analysis.cheapest
    own = scene.problem.own_cost
    unused = own.unused if isinstance(own, CostFunction) else []
    band = None
    if best and best.band:
        band = mark(best) | {"flag_from": _flag_from(scene, best), "label": _label(scene, best)}
    unsearched = analysis.settings.searches_bands and not analysis.searched_bands
    return {
        "left_out": sentences.left_out(analysis, words),
        "band_finding": Found(_band_finding(scene)),
        "limits_cost": Found(sentences.limits_cost(analysis, words)),
        "cheapest": Found(single and mark(single) | {"label": _label(scene, single)}),
        "cheapest_band": Found(band),
        "offers_band": Found(bool(band) or unsearched),
        "unused": unused,
        "box_notes": own.box_notes(analysis.settings) if isinstance(own, CostFunction) else {},
        "unused_notes": [
            f"cost does not take {name}, so {scene.say.settings[name]} is unused."
            for name in unused
            if getattr(analysis.settings, name)
        ],
    }


def moving(scene: Scene, now: Outcome) -> View:
    words = scene.words
    return {
        "finding": Found(_finding(scene, now), instead=PREDICT),
        "now": mark(now) | {"flag_from": _flag_from(scene, now), "label": amount(now.cost)},
        "gap": Found(sentences.gap(scene.analysis, now, words)),
        "status": Cost(sentences.status(scene.problem, now, words)),
        "arithmetic": Cost(_arithmetic(scene, now), instead="…"),
    }


def _arithmetic(scene: Scene, now: Outcome) -> list[str | View]:
    """The sum in pieces, so that each term can take its colour."""
    return [
        {"text": text, "term": TERMS[name].name, "counts": TERMS[name].counts} if name else text
        for text, name in sentences.arithmetic_pieces(scene.problem, now)
    ]


def _finding(scene: Scene, now: Outcome) -> str:
    """The cheapest policy of the kind that is in use."""
    analysis, words, best = scene.analysis, scene.words, scene.analysis.cheapest
    if now.band and best and best.band and not scene.problem.limits_decide:
        low, high = map(words.cut, best.band)
        within = " within the limits" if analysis.settings.limits else ""
        return (
            f"The cheapest band{within} is {low} to {high}, at a cost of {words.cost(best.cost)}."
        )
    return sentences.join(
        sentences.finding(analysis, words),
        sentences.tie(analysis),
        "" if scene.problem.own_cost else analysis.settings.missing_stakes() or "",
    )


def _label(scene: Scene, outcome: Outcome) -> str:
    if scene.problem.limits_decide and not outcome.cost:
        fewest = f"Fewest {scene.say.work}: {scene.name(outcome.threshold)}"
        return "Least work" if outcome.band else fewest
    if outcome.band:
        return f"Cheapest band: {amount(outcome.cost)}"
    where = (
        f"{scene.say.flagging} nothing"
        if outcome.threshold is None
        else f"at {scene.name(outcome.threshold)}"
    )
    return f"Cheapest: {amount(outcome.cost)} {where}"


def _flag_from(scene: Scene, now: Outcome) -> float | None:
    """Where the picture turns to flagged. A band holds its edges, and so their scores' bars."""
    if not now.band:
        return now.threshold
    way = scene.direction
    _, flag_from = scene.problem.cuts(now.policy)
    beyond = [cut for cut in way.turn_all(scene.axis.stops) if cut >= flag_from]
    return way.turn(min(*beyond, scene.analysis.cases.score_from(flag_from))) if beyond else None


def _band_finding(scene: Scene) -> str:
    analysis, cases = scene.analysis, scene.analysis.cases
    if analysis.settings.accept_or_review:
        return ""
    if analysis.settings.review_cost is None:
        return "Enter the cost of a review, and Cutline looks for cases to send to a person."
    if not analysis.searched_bands:
        return "With your own function, the search for a band runs when you ask for it."
    said = sentences.band_finding(analysis, scene.words)
    if scene.problem.own_cost and not cases.few(MOST_EDGES):
        return f"{said} The search tried up to {MOST_EDGES} edges, which is not every score."
    return said
