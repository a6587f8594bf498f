"""Views that are worked out at build time, so that a page reads and drags without Python."""

from collections.abc import Sequence
from typing import Any

from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.jobs import finish
from cutline.model.settings import PRICES

from .scenarios import Scenario


def source(scenario: Scenario) -> dict[str, Any]:
    """Everything that the page needs to know about a scenario: a `Source` in `explorer.js`."""
    key = f"data:{scenario.name}"
    held[key] = scenario.cases
    words = {name: word for name, word in vars(scenario.words).items() if name != "places"}
    described = explorer.describe(key, words)
    return described | {
        "scenario": scenario.name,
        "title": scenario.title,
        "story": " ".join(filter(None, [scenario.story, described["summary"], scenario.credit])),
        "columns": scenario.columns,
        "settings": {"threshold": described["middle"]} | scenario.settings,
        "prices": [name for name in PRICES if name in scenario.settings],
        "hints": scenario.hints,
        "presets": scenario.presets,
        "no_band": scenario.no_band,
    }


def views(
    shown: dict[str, Any], panels: Sequence[str], rates: Sequence[float], *, every_stop: bool
) -> dict[str, Any]:
    """The first view of a source and, if asked, the moving part of the view at every stop."""
    settings = shown["settings"]
    request = {"data": shown["key"], "words": shown["words"], "rates": rates, "settings": settings}
    fixed = finish(explorer.view(panels, whole=True, **request))["fixed"]
    if "uncertainty" in panels:
        fixed |= finish(explorer.stability(**request))
    cheapest = (
        [fixed["cheapest"]["threshold"]] if fixed["cheapest"] and not settings.get("band") else []
    )
    stops = shown["axis"]["stops"] if every_stop else []
    thresholds = list(dict.fromkeys([settings["threshold"], *stops, *cheapest]))
    moving = finish(explorer.stops(panels, thresholds, **request))
    # Column by column, like values stand together and the page compresses to half the size.
    columns = {key: [view[key] for view in moving] for key in moving[0]}
    return {"fixed": fixed, "thresholds": thresholds, "moving": columns}
