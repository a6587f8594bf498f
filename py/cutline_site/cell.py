"""The code cell's HTML, and the examples that it offers."""

from dataclasses import fields

from markupsafe import Markup

import cutline
from cutline.model.counts import COUNTS
from cutline.model.settings import PRICES

from .paths import DATA
from .scenarios import Scenario
from .templates import render

# Each example's first line is a comment that gives its title.
EXAMPLES = {
    code.partition("\n")[0].removeprefix("# "): code
    for path in sorted((DATA / "examples").glob("*.py"))
    if (code := path.read_text(encoding="utf-8").strip())
}
STARTER = EXAMPLES["Linear prices"]


def html(
    id: str,
    code: str,
    *,
    explorer_id: str | None = None,
    scenario: Scenario | None = None,
    check: str | None = None,
    examples: bool = False,
) -> Markup:
    """A cell that starts with `code`. A learner's edit is saved under `id`, so keep that stable.

    With `explorer_id`, the cell sees that explorer's cases and policy, and its `cost` drives the
    charts. Without, it sees `scenario`. `check` runs after the learner's code.
    """
    code = code.rstrip()
    offered = EXAMPLES if examples else {}
    spec = {
        "starter": code,
        "explorer": explorer_id,
        "source": _source(scenario) if scenario and not explorer_id else None,
        "check": check,
        "examples": [{"title": title, "code": text} for title, text in offered.items()],
        "vocabulary": _vocabulary(),
    }
    return render("cell.html", id=id, lines=code.split("\n"), data=spec)


def _source(scenario: Scenario) -> dict[str, object]:
    return {
        "key": f"data:{scenario.name}",
        "scenario": scenario.name,
        "columns": scenario.columns,
        "settings": scenario.settings,
    }


def _vocabulary() -> dict[str, object]:
    """What the editor completes: plain names, and the names that follow a dot."""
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
    }
