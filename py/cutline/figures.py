"""Figures, drawn by matplotlib. Only this module imports it, and only when asked to draw."""

from __future__ import annotations

import sys
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from math import isfinite, nan
from typing import TYPE_CHECKING, Any

from .errors import CutlineError
from .numbers import amount

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .record import Decision

FORMATS = ("png", "svg", "pdf")
MOST_PICTURES = 12
SCREEN_DPI = 100  # Pictures are drawn at twice this, to stay sharp on dense screens.
STYLE: Any = {
    "figure.figsize": (5, 3.2),
    "figure.constrained_layout.use": True,
    "figure.max_open_warning": 0,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
# A "$" in a column's name is not mathematics, and text in an SVG or PDF can be selected.
PLAIN_TEXT = {"text.parse_math": False, "svg.fonttype": "none", "pdf.fonttype": 42}
INK, ACCENT, RANGE = "#1d2027", "#5a35c2", "#efeafb"


@dataclass(frozen=True)
class Picture:
    """A figure as a page shows it: a PNG in base 64, its width in CSS pixels, and its alt text."""

    png: str
    width: int
    alt: str


def decision_figure(decision: Decision, kind: str) -> bytes:
    """A decision's coarse cost curve, over its precision and recall, in one of `FORMATS`."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    analysis, words, place = decision.analysis, decision.words, decision.place
    now, best, curve = analysis.current, analysis.cheapest_threshold, decision.curve
    across = [place(step.threshold) for step in curve]
    with rc_context(STYLE | PLAIN_TEXT), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7, 5.5))
        costs, ratios = figure.subplots(2, sharex=True, height_ratios=(3, 2))
        figure.suptitle(decision.rule.title, fontweight="bold")
        allowed = [step.cost if analysis.problem.allows(step.counts) else nan for step in curve]
        costs.plot(across, allowed, color=INK)
        if analysis.settings.limits:
            costs.plot(
                across, [step.cost for step in curve], ":", color=INK, label="Breaks a limit"
            )
        costs.yaxis.set_major_formatter(lambda cost, _: amount(cost))
        if analysis.good_range:
            costs.axvspan(*map(place, analysis.good_range), color=RANGE, label="Good range")
        if best:
            ring = {"markersize": 12, "fillstyle": "none", "color": INK}
            costs.plot(place(best.threshold), best.cost, "o", **ring, label="Cheapest threshold")
        ends = [place(cut) for cut in now.band or [now.threshold]]
        costs.plot(ends, [now.cost] * len(ends), "o-", color=ACCENT, label="This rule")
        costs.update_datalim([(0, 0)])
        costs.set(ylabel=f"Cost ({words.units})" if words.units else "Cost", xlim=(0, 100))
        for name, dashes in (("precision", "--"), ("recall", "-")):
            shares = [getattr(step.counts, name) for step in curve]
            ratios.plot(across, shares, dashes, color=INK, label=name.capitalize())
        for end in ends:
            ratios.axvline(end, color=ACCENT, linewidth=1)
        ticks = decision.axis.ticks
        ratios.set_xticks([place(tick) for tick in ticks], [words.cut(tick) for tick in ticks])
        ratios.set(xlabel=f"Threshold on {words.score}", ylabel="Share", ylim=(0, 1.05))
        for axes in (costs, ratios):
            axes.legend(frameon=False)
        file = BytesIO()
        figure.savefig(file, format=kind, dpi=2 * SCREEN_DPI)
    return file.getvalue()


def start() -> None:
    """Import pyplot, which is slow the first time, and have it draw to memory."""
    import matplotlib

    matplotlib.use("agg")
    with warnings.catch_warnings(action="ignore"):
        import matplotlib.pyplot


def in_use() -> bool:
    """Whether anything has imported pyplot."""
    return "matplotlib.pyplot" in sys.modules


@contextmanager
def collected(pictures: list[Picture]) -> Iterator[None]:
    """While this lasts, `pyplot.show()` adds to `pictures`. No figure or style outlives it."""
    from matplotlib import pyplot

    show = pyplot.show
    vars(pyplot)["show"] = lambda *_, **__: collect(pictures)
    try:
        with pyplot.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
            warnings.filterwarnings("ignore", "The figure layout has changed")
            yield
    finally:
        pyplot.show = show
        pyplot.close("all")


def collect(pictures: list[Picture]) -> None:
    """Move pyplot's open figures to `pictures`."""
    from matplotlib import pyplot

    for number in pyplot.get_fignums():
        _add(pyplot.figure(number), pictures)
    pyplot.close("all")


def absorbed(value: object, pictures: list[Picture]) -> bool:
    """Whether a value is part of a figure, and so needs no line of text such as `[<Line2D>]`."""
    from matplotlib.figure import Figure

    if isinstance(value, Figure) and value.canvas.manager is None:  # pyplot does not know of it.
        _add(value, pictures)
    if isinstance(value, list | tuple) and value:
        return absorbed(value[-1], pictures)
    return type(value).__module__.startswith("matplotlib.")


def _add(figure: Figure, pictures: list[Picture]) -> None:
    if len(pictures) == MOST_PICTURES:
        raise CutlineError(f"One run can show up to {MOST_PICTURES} figures. Draw fewer.")
    png = BytesIO()
    figure.savefig(png, format="png", dpi=2 * SCREEN_DPI)
    width = round(figure.get_figwidth() * SCREEN_DPI)
    pictures.append(Picture(b64encode(png.getvalue()).decode(), width, describe(figure)))


def describe(figure: Figure) -> str:
    """Alt text for a figure, from its titles, its labels and the extremes of what it draws."""
    parts = [figure.get_suptitle(), *(part for axes in figure.axes for part in _parts(axes))]
    return " ".join(f"{part.rstrip('.')}." for part in parts if part) or "An empty figure."


def _parts(axes: Axes) -> Iterator[str]:
    across, up = axes.get_xlabel() or "x", axes.get_ylabel() or "y"
    yield axes.get_title()
    yield f"A chart of {up} against {across}"
    for line in axes.lines[:6]:
        drawn: Any = line.get_xydata()
        points = [(y, x) for x, y in drawn.tolist() if isfinite(x + y)]
        if points and line.get_transform() == axes.transData:
            label = str(line.get_label())
            (low, low_at), (high, high_at) = min(points), max(points)
            yield (
                f"{'A line' if label.startswith('_') else label} is lowest, {low:.4g}, at {across} "
                f"{low_at:.4g}, and highest, {high:.4g}, at {high_at:.4g}"
            )
    if axes.patches or axes.collections:
        (left, bottom), (right, top) = axes.dataLim.get_points()
        yield f"It spans {across} {left:.4g} to {right:.4g} and {up} {bottom:.4g} to {top:.4g}"
