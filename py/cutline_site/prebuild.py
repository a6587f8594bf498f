"""Views that are worked out at build time, so that a page reads and drags without Python."""

from collections.abc import Sequence
from typing import Any

from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.cell.starter import starters
from cutline.jobs import finish
from cutline.model.axis import axis
from cutline.model.piles import Piles
from cutline.model.settings import PRICES

from .scenarios import WORDS, Scenario


def source(scenario: Scenario) -> dict[str, Any]:
    """All that the page needs to know about a scenario: a `Source` in `explorer/types.js`."""
    key = f"data:{scenario.name}"
    held[key] = scenario.cases
    words = {name: word for name, word in vars(scenario.words).items() if name in WORDS}
    described = explorer.describe(key, words)
    return described | {
        "scenario": scenario.name,
        "asset": scenario.asset,
        "title": scenario.title,
        "story": " ".join(filter(None, [scenario.story, described["summary"], scenario.credit])),
        "columns": scenario.columns,
        "settings": {"threshold": described["middle"]} | scenario.settings,
        "version_1_threshold": scenario.settings.get("threshold", _version_1_middle(scenario)),
        "prices": [name for name in PRICES if name in scenario.settings],
        "starters": starters(scenario.settings, amounts=scenario.cases.amounts is not None),
        "hints": scenario.hints,
        "presets": scenario.presets,
        "no_band": scenario.no_band,
    }


def _version_1_middle(scenario: Scenario) -> float:
    """What a version 1 link means by no threshold. Its axis was of the oriented scores."""
    cases = scenario.cases
    return cases.direction.turn(axis(Piles(*cases.both)).middle)


def views(shown: dict[str, Any], panels: Sequence[str], rates: Sequence[float]) -> dict[str, Any]:
    """The first view of a source, and the moving part of the view at every stop."""
    settings = shown["settings"]
    request = {"data": shown["key"], "words": shown["words"], "rates": rates, "settings": settings}
    fixed = finish(explorer.fixed(panels, **request))
    stability = finish(explorer.stability(**request)) if "uncertainty" in panels else None
    cheapest = (
        [fixed["cheapest"]["threshold"]] if fixed["cheapest"] and not settings.get("band") else []
    )
    stops = shown["axis"]["stops"]
    thresholds = list(dict.fromkeys([settings["threshold"], *stops, *cheapest]))
    moving = finish(explorer.stops(panels, thresholds, settings.get("band"), **request))
    # Column by column, like values stand together and the page compresses to half the size.
    columns = {key: [view[key] for view in moving] for key in moving[0]}
    built = {"fixed": fixed, "stability": stability, "thresholds": thresholds, "moving": columns}
    if "versus" in panels:
        built["comparison"] = finish(explorer.comparison(**request))
    return built


def first_stop(prebuilt: dict[str, Any]) -> dict[str, Any]:
    """`views`, cut down to the threshold that the source opens with."""
    moving = {key: column[:1] for key, column in prebuilt["moving"].items()}
    return prebuilt | {"thresholds": prebuilt["thresholds"][:1], "moving": moving}


def first_view(prebuilt: dict[str, Any], *, hidden: bool) -> dict[str, Any]:
    """What the HTML shows of `views`, without the answer if that is `hidden`."""
    moving = {key: column[0] for key, column in prebuilt["moving"].items()}
    slow = (prebuilt["stability"], prebuilt.get("comparison"))
    view: dict[str, Any] = {}
    for part in filter(None, (prebuilt["fixed"], moving, *slow)):
        view |= part | (part["without_answers"] if hidden else {})
    return {key: value for key, value in view.items() if value is not None}
