"""A notebook's explorer. It tells no more than the same panels do on the page."""

from collections.abc import Callable, Sequence
from typing import Any

import cutline
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.model.settings import PROMISES
from cutline.text import at_line, report
from cutline.text.tables import aligned

from .chart import Charts
from .drawing import Drawing

NAME_THE_CHEAPEST = {"finding", "curve"}
SENTENCES = (
    "versus_verdict",
    "versus_detail",
    "versus_shape",
    "roc_terms",
    "roc_shape",
    "roc_cheapest_said",
    "risk_split",
    "risk_shape",
    "rates_shape",
    "stability",
    "honest_cost",
    *(f"{name}_{part}" for name in PROMISES for part in ("said", "here")),
    "calibration_shape",
    "groups_shape",
)
TABLES = ("versus_policies", "growth_table", "intervals_table", "group_shares")


def show(
    cases: cutline.GoldenSet,
    words: dict[str, str],
    settings: dict[str, Any],
    *,
    cost: Callable[..., float] | None,
    panels: Sequence[str],
    rates: Sequence[float],
    hidden: bool,
) -> Charts | None:
    """Print the panels' numbers, and return their charts. `hidden` keeps the cheapest back."""
    held.update(cases=cases, cost=cost and CostFunction(cost))
    request: dict[str, Any] = {
        "data": "cases",
        "settings": settings,
        "words": explorer.describe("cases", words)["words"],
        "cost": cost and "cost",
        "rates": rates,
    }
    parts = [finish(explorer.fixed(panels, **request)), finish(explorer.moving(panels, **request))]
    if "uncertainty" in panels:
        parts.append(finish(explorer.stability(**request)))
    if "versus" in panels:
        parts.append(finish(explorer.comparison(**request)))
    view: dict[str, Any] = {}
    for part in parts:
        view |= part | (part["without_answers"] if hidden else {})

    analysis = cutline.analyze(cases, cost, **settings | dict.fromkeys(PROMISES))
    tells = NAME_THE_CHEAPEST.intersection(panels) and not hidden
    print(report.text(analysis) if tells else report.current(analysis))
    for sentence in filter(None, map(view.get, SENTENCES)):
        print(f"\n{sentence}")
    for table in filter(None, map(view.get, TABLES)):
        if table["rows"]:
            print("", *aligned([table["head"], *table["rows"]]), sep="\n")
    scene = finish(explorer.scene_for(**request))
    if "cases" in panels and cases.texts:
        print(f"\n{at_line.as_text(analysis, analysis.settings.policy, scene.words)}")
    drawing = Drawing(scene, view, analysis.settings.policy)
    return Charts(chart for panel in panels for chart in drawing.of(panel)) or None
