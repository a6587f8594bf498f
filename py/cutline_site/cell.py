"""The code cell's HTML, and the examples that it offers."""

from dataclasses import fields

from markupsafe import Markup

import cutline
from cutline.cell.starter import form
from cutline.model.counts import COUNTS
from cutline.model.settings import PRICES

from .paths import DATA
from .scenarios import Scenario
from .templates import render


def _examples(folder: str) -> dict[str, str]:
    """Each example's first line is a comment that gives its title."""
    codes = (path.read_text("utf-8").strip() for path in sorted((DATA / folder).glob("*.py")))
    return {code.partition("\n")[0].removeprefix("# "): code for code in codes if code}


EXAMPLES = _examples("examples")
FOR_ANSWERS = _examples("examples/answers")  # In their place, where each is accepted or reviewed.
# A count's name has its colour in the figure, and lights the parts that show the same cases.
COLOURED = {
    "flagged": ("term term-flags", "tp fp"),
    "tp": ("term term-flags", "tp"),
    "fp": ("term term-false-alarms", "fp"),
    "missed": ("term term-misses", "fn"),
    "missed_amount": ("term term-misses", "fn"),
    "fn": ("term term-misses", "fn"),
    "tn": ("term", "tn"),
    "abstained": ("term term-reviews", "reviewed"),
}


def starter(scenario: Scenario) -> str:
    """A scenario's built-in cost, as code."""
    settings = scenario.settings
    slips = "review_cost" in settings and settings.get("reviewer_accuracy", 1) < 1
    code = form(settings, amounts=scenario.cases.amounts is not None, slips=slips)
    return code.format_map(settings)


def html(
    id: str,
    code: str,
    *,
    explorer_id: str | None = None,
    scenario: Scenario | None = None,
    check: str | None = None,
    priced: bool = False,
) -> Markup:
    """A cell that starts with `code`. A learner's edit is saved under `id`, so keep that stable.

    With `explorer_id`, the cell sees that explorer's cases and policy, and its `cost` drives the
    charts. Without, it sees `scenario`. `check` runs after the learner's code.
    A `priced` cell starts as the built-in cost, moves with the prices, and offers the examples.
    """
    code = code.rstrip()
    offered = EXAMPLES | FOR_ANSWERS if priced else {}
    spec = {
        "starter": code,
        "priced": priced,
        "explorer": explorer_id,
        "source": _source(scenario) if scenario and not explorer_id else None,
        "check": check,
        "examples": [
            {"title": title, "code": text, "accepts": title in FOR_ANSWERS}
            for title, text in offered.items()
        ],
        "vocabulary": _vocabulary(),
    }
    return render("cell.html", id=id, lines=code.split("\n"), data=spec)


def _source(scenario: Scenario) -> dict[str, object]:
    return {
        "key": f"data:{scenario.name}",
        "scenario": scenario.name,
        "asset": scenario.asset,
        "columns": scenario.columns,
        "settings": scenario.settings,
    }


def _vocabulary() -> dict[str, object]:
    """What the editor completes: plain names, and those after a dot. Also what it colours."""
    provided = {
        "cases": "the golden set",
        "threshold": "the explorer's",
        "band": "a width, or (low, high)",
        "cutline": "the library",
    }
    counts = vars(cutline.Counts)
    properties = [name for name in counts if isinstance(counts[name], property)]
    shown = [field.name for field in fields(cutline.Counts) if field.repr]
    return {
        "names": provided | dict.fromkeys([*COUNTS, *PRICES], ""),
        "library": cutline.__all__,
        "members": [*cutline.Case._fields, "confidence", "text", *shown, *properties],
        "terms": {
            name: {"class": kind, "data-counts": counts}
            for name, (kind, counts) in COLOURED.items()
        },
    }
