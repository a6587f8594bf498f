"""Catches the figures that a learner's code draws. matplotlib is imported only once it is used."""

from __future__ import annotations

import sys
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from math import isfinite
from typing import TYPE_CHECKING, Any

from cutline.errors import CutlineError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_PICTURES = 12
SCREEN_DPI = 100  # Pictures are drawn at twice this, to stay sharp on dense screens.
PNG_WIDTH = slice(16, 20)  # The bytes of a PNG file that hold its width.
STYLE: Any = {
    "figure.figsize": (5, 3.2),
    "figure.max_open_warning": 0,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@dataclass(frozen=True)
class Picture:
    """A figure as a page shows it: a PNG in base 64, its width in CSS pixels, and its alt text."""

    png: str
    width: int
    alt: str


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
    figure.savefig(png, format="png", dpi=2 * SCREEN_DPI, bbox_inches="tight")  # As notebooks do.
    pixels = int.from_bytes(png.getvalue()[PNG_WIDTH])
    pictures.append(Picture(b64encode(png.getvalue()).decode(), pixels // 2, describe(figure)))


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
