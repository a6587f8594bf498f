"""An explorer's HTML, with its first view filled in."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from cutline import CutlineError, Settings
from cutline.browser.views.panels import PANELS, USES
from cutline.model.settings import NAMES, PRICES, SHARES, request_for
from cutline.text.formats import price
from cutline.text.terms import TERMS
from cutline.text.vocabulary import ACCEPTING, FLAGGING

from . import prebuild
from .later import LaterViews
from .scenarios import Scenario
from .templates import render


class Chart(NamedTuple):
    """A chart's name, and the sentences of the view that describe it."""

    title: str
    texts: tuple[str, ...]
    for_answers: str | None = None  # Its name where answers are accepted or reviewed.

    @property
    def names(self) -> str | tuple[str, str]:
        return (self.title, self.for_answers) if self.for_answers else self.title


CHARTS = {
    "scores": Chart("Scores of each class", ("scores_split", "scores_shape")),
    "curve": Chart("Cost at each threshold", ("curve_shape", "gap")),
    "ratios": Chart("Precision and recall at each threshold", ("ratios_split", "ratios_shape")),
    "roc": Chart("ROC curve", ("roc_split", "roc_shape", "roc_cheapest_said")),
    "risk": Chart("Error rate against the share accepted", ("risk_split", "risk_shape")),
    "rates": Chart("Cost at several base rates", ("rates_shape",)),
    "resamples": Chart("Cost curves of other samples", ("resamples_said",)),
    "versus": Chart("Cost of each model", ("versus_shape",)),
    "gap": Chart("Difference in cost between the models", ("versus_verdict", "versus_detail")),
    "growth": Chart(
        "Precision and recall as the sample grows",
        ("growth_now",),
        "Share accepted and error rate as the sample grows",
    ),
    "calibration": Chart(
        "Share of positives at each score",
        ("calibration_shape",),
        "Share of right answers at each score",
    ),
}
PRICE_LABELS = {
    name: [say.settings[name].removeprefix("the ").capitalize() for say in (FLAGGING, ACCEPTING)]
    for name in PRICES
}
PERCENT = (*SHARES, "tolerance")


def html(
    id: str,
    scenario: Scenario,
    *,
    panels: Sequence[str],
    later: LaterViews,
    settings: Mapping[str, Any] | None = None,
    hidden: bool = False,
    drags_at_once: bool = False,
    others: Sequence[Scenario] = (),
    folded: Sequence[str] = (),
    middle: Markup | str = "",
    end: Markup | str = "",
) -> Markup:
    """`hidden` keeps the answer back until the page reveals it. The page can switch to `others`.

    `folded` panels open on request. `middle` and `end` go into the side column, around them.
    Explorers on one page share `later`, which takes the views that the HTML can do without.
    With `drags_at_once`, the HTML keeps every stop of the first scenario.
    """
    if unknown := set(panels) - set(PANELS):
        raise CutlineError(f"There is no panel “{min(unknown)}”. Choose from {', '.join(PANELS)}.")
    settings = dict(settings or {})
    rates = settings.pop("rates", [])
    sources = [prebuild.source(each) for each in (scenario, *others)]
    first = sources[0]
    first["settings"] |= settings
    first["prices"] = [name for name in PRICES if name in first["settings"]]
    built = {source["key"]: prebuild.views(source, panels, rates) for source in sources}
    key = first["key"]
    first["prebuilt"] = built.pop(key) if drags_at_once else prebuild.first_stop(built[key])
    later.views[id] = built
    chosen, view = first["settings"], prebuild.first_view(first["prebuilt"], hidden=hidden)
    view |= {f"hint_{name}": f"({hint})" for name, hint in scenario.hints.items()}
    boxes = {
        name: _box(name, chosen)
        for name in NAMES.keys() - {"threshold", "band", "accept_or_review"}
    }
    data = {
        "later": later.name if later.views[id] else None,
        "sources": sources,
        "panels": panels,
        "computed": [name for name, panel in PANELS.items() if panel.module],
        "rates": rates,
        "hidden": hidden,
    }
    state = {"settings": chosen, "hidden": hidden}
    return render(
        "explorer.html",
        id=id,
        data=_script_json(data | {"boxes": dict(sorted(boxes.items()))}),
        view=view | {"no_band": scenario.no_band},
        applies=partial(_applies, {"view": view, "source": first, "state": state}),
        accepts=chosen.get("accept_or_review", False),
        boxes=boxes,
        panels=panels,
        folded=folded,
        middle=middle,
        end=end,
        banded=next((each for each in others if each.has_band), None),
        CHARTS=CHARTS,
        USES=USES,
        TERMS=TERMS,
        PRICE_LABELS=PRICE_LABELS,
    )


def _box(name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A number box: what it shows at first, and what it asks for when it holds no number."""
    default, percent = getattr(Settings, name), name in PERCENT
    value = settings.get(name, default)
    shown = "" if value is None else price(value * (100 if percent else 1)).replace(",", "")
    box = {"value": shown, "default": default, "percent": percent, "request": request_for(name)}
    if ACCEPTING.settings[name] != NAMES[name]:
        box["for_answers"] = request_for(name).replace(NAMES[name], ACCEPTING.settings[name])
    return box


def _applies(facts: Mapping[str, Any], when: str) -> bool:
    """Whether a `data-when` holds at first. `explorer-parts.html` says how to read one."""
    return all(_leads(facts, path.lstrip("!")) != path.startswith("!") for path in when.split())


def _leads(value: Any, path: str) -> bool:
    for step in path.split("."):
        value = step in value if isinstance(value, list) else value.get(step)
        if value is None or value is False or value == "":
            return False
    return True


def _script_json(data: object) -> Markup:
    """Compact JSON that cannot end the script element that holds it."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return Markup(text.replace("<", "\\u003c"))
