"""The home page, and the bare explorer that other pages embed."""

from . import cell, explorer, prebuild
from .course import Course
from .pages import Page
from .templates import render

OPEN = ("finding", "scores", "curve", "sweep", "prices", "presets", "matrix", "measures", "band")
FOLDED = ("ratios", "limits", "base-rate", "uncertainty", "growth", "calibration", "groups")
EMBEDDED = ("finding", "scores", "curve", "prices")
PANEL_LABELS = {
    "finding": "Finding",
    "scores": "Scores",
    "curve": "Cost curve",
    "sweep": "Sweep",
    "prices": "Prices",
    "presets": "Ready prices",
    "matrix": "Confusion matrix",
    "measures": "Ratios and workload",
    "band": "Review band",
    "cell": "Python cell",
    "ratios": "Precision and recall",
    "limits": "Limits",
    "base-rate": "Base rate",
    "uncertainty": "Uncertainty",
    "growth": "Sample size",
    "calibration": "Calibration",
    "groups": "Groups",
}


def pages(course: Course) -> list[Page]:
    """`index.html` and `embed.html`. Both open on the course's first scenario."""
    scenarios = [course.scenarios[name] for name in course.home]
    first, *others = scenarios
    code = cell.html("cost", cell.STARTER, explorer_id="explorer", examples=True)
    folds = render(
        "home-folds.html", scenarios=scenarios, PANEL_LABELS=PANEL_LABELS, embedded=EMBEDDED
    )

    def body(template: str, end: str) -> str:
        middle = render("home-cell.html", cell=code)
        figure = explorer.html(
            "explorer", first, panels=OPEN, folded=FOLDED, others=others, middle=middle, end=end
        )
        story = prebuild.source(first)["story"]
        return render(template, course=course, scenarios=scenarios, explorer=figure, story=story)

    title = f"{course.title}: where should the threshold go?"
    return [
        Page("index.html", title, body("home.html", folds), "home"),
        Page("embed.html", title, body("embed.html", ""), "embed"),
    ]
