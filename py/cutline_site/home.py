"""The home page, and the bare explorer that other pages embed."""

from cutline.browser.views.panels import PANELS

from . import cell, explorer, prebuild
from .course import Course
from .later import LaterViews
from .pages import Page
from .templates import render

OPEN = (
    "finding",
    "scores",
    "curve",
    "sweep",
    "prices",
    "presets",
    "cases",
    "matrix",
    "measures",
    "band",
)
FOLDED = tuple(name for name in PANELS if name not in OPEN)
EMBEDDED = ("finding", "scores", "curve", "prices")
PANEL_LABELS = {name: panel.label for name, panel in PANELS.items()} | {"cell": "Python cell"}


def pages(course: Course) -> list[Page]:
    """`index.html` and `embed.html`. Both open on the course's first scenario."""
    scenarios = [course.scenarios[name] for name in course.home]
    first, *others = scenarios
    code = cell.html("cost", cell.starter(first), explorer_id="explorer", priced=True)
    folds = render(
        "home-folds.html", scenarios=scenarios, PANEL_LABELS=PANEL_LABELS, embedded=EMBEDDED
    )

    later = LaterViews("index.html")

    def body(template: str, end: str) -> str:
        middle = render("home-cell.html", cell=code)
        figure = explorer.html(
            "explorer",
            first,
            later=later,
            drags_at_once=True,
            panels=OPEN,
            folded=FOLDED,
            others=others,
            middle=middle,
            end=end,
        )
        story = prebuild.source(first)["story"]
        return render(template, course=course, scenarios=scenarios, explorer=figure, story=story)

    title = f"{course.title}: where should the threshold go?"
    return [
        Page("index.html", title, body("home.html", folds), "home", later),
        Page("embed.html", title, body("embed.html", ""), "embed", later),
    ]
