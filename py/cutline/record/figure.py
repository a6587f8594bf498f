"""A decision as a figure. matplotlib is imported only when one is drawn."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from io import BytesIO
from math import nan
from typing import TYPE_CHECKING, Any

from cutline.text.formats import amount
from cutline.text.promise import claim
from cutline.text.sentences import capital
from cutline.text.terms import TERMS, formula, prices_of, shares

from .decision import Decision

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf")
DPI = 200
INCHES = (7, 5.5)
TOP_SHARE = 1.05
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    # A "$" in a column's name is not mathematics, and text in an SVG or PDF can be selected.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}
INK, ACCENT, RANGE = "#1d2027", "#5a35c2", "#efeafb"
AREAS = {  # Each term of the cost has the colour that it has in the page.
    "flags": "#dadbe0",
    "false-alarms": "#c2dfec",
    "misses": "#f8cdb9",
    "reviews": "#dadbe0",
}
AREAS_OF_ANSWERS = AREAS | {"false-alarms": AREAS["misses"], "misses": AREAS["false-alarms"]}


def decision_figure(decision: Decision, kind: str) -> bytes:
    """A decision's two ratios, under its coarse cost curve if it has one, in one of `FORMATS`."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    words, place, ticks = decision.words, decision.place, decision.axis.ticks
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=INCHES, layout="constrained")
        figure.suptitle(decision.rule.title, fontweight="bold")
        if decision.analysis.is_priced:
            costs, ratios = figure.subplots(2, sharex=True, height_ratios=(3, 2))
            _draw_costs(costs, decision, place)
        else:
            ratios = figure.subplots()
        _draw_ratios(ratios, decision, place)
        ratios.set_xticks([place(tick) for tick in ticks], [words.cut(tick) for tick in ticks])
        ratios.set(xlabel=f"Threshold on {words.score}", xlim=(0, 100))
        file = BytesIO()
        figure.savefig(file, format=kind, dpi=DPI)
    return file.getvalue()


def plot(axes: Axes, decision: Decision) -> None:
    """The costs, or with no prices the ratios. Its x is the threshold, so users can add to it."""
    from matplotlib import rc_context
    from numpy import interp

    axis, words = decision.axis, decision.words
    nothing = decision.analysis.cases.direction.order(axis.stops)[-1]
    with rc_context(STYLE):
        if axis.stretched:
            stops, places = axis.stops, range(len(axis.stops))
            scale = (lambda x: interp(x, stops, places), lambda x: interp(x, places, stops))
            axes.set_xscale("function", functions=scale)
        draw = _draw_costs if decision.analysis.is_priced else _draw_ratios
        draw(axes, decision, lambda threshold: nothing if threshold is None else threshold)
    axes.set_xticks(axis.ticks, list(map(words.cut, axis.ticks)))
    axes.set_xlim(axis.ends)
    axes.set_xlabel(f"Threshold on {words.score}", parse_math=False)
    axes.set_title(decision.rule.title, fontweight="bold", loc="left")
    axes.spines[["top", "right"]].set_visible(False)


def _draw_costs(axes: Axes, decision: Decision, place: Callable[[float | None], float]) -> None:
    """The curve over its stacked parts, with the good range, the cheapest and the rule."""
    analysis, words, curve = decision.analysis, decision.words, decision.curve
    problem, now, best = analysis.problem, analysis.current, analysis.cheapest_threshold
    across = [place(step.threshold) for step in curve]
    areas = AREAS_OF_ANSWERS if words.accepts else AREAS
    prices = prices_of(problem, curve)
    paid = [shares(problem, prices, step) for step in curve]
    if parts := [name for name in prices if any(at[name] for at in paid)]:
        axes.stackplot(
            across,
            [[at[name] for at in paid] for name in parts],
            labels=[formula(name, prices[name], words.say) for name in parts],
            colors=[areas[TERMS[name].name] for name in parts],
            edgecolor="white",
            linewidth=0.5,
        )
    allowed = [step.cost if problem.allows(step.counts) else nan for step in curve]
    axes.plot(across, allowed, color=INK)
    if analysis.settings.limits:
        axes.plot(across, [step.cost for step in curve], ":", color=INK, label="Breaks a limit")
    if analysis.good_range:
        axes.axvspan(*map(place, analysis.good_range), color=RANGE, label="Good range", zorder=0)
    if best:
        ring: Any = {"markersize": 12, "fillstyle": "none", "color": INK}
        axes.plot(place(best.threshold), best.cost, "o", **ring, label="Cheapest threshold")
    ends = [place(cut) for cut in now.band or [now.threshold]]
    axes.plot(ends, [now.cost] * len(ends), "o-", color=ACCENT, label="This rule")
    axes.update_datalim([(ends[0], 0)])
    axes.yaxis.set_major_formatter(lambda cost, _: amount(cost))
    axes.set_ylabel(f"Cost ({words.units})" if words.units else "Cost")
    axes.legend(facecolor="white", edgecolor="none", framealpha=0.92)


def _draw_ratios(axes: Axes, decision: Decision, place: Callable[[float | None], float]) -> None:
    """The two ratios that a threshold trades, with the rule and the bound that it promises."""
    now, curve = decision.analysis.current, decision.curve
    across = [place(step.threshold) for step in curve]
    for (name, title), dashes in zip(decision.words.say.pair.items(), ("--", "-"), strict=True):
        values = [getattr(step.counts, name) for step in curve]
        axes.plot(across, values, dashes, color=INK, label=title)
    ends = [place(end) for end in now.band or [now.threshold]]
    axes.vlines(ends, 0, TOP_SHARE, color=ACCENT, linewidth=1, label="This rule")
    for promise in decision.promises:
        bound = 1 - promise.share if decision.words.accepts else promise.share
        said = capital(claim(promise, decision.analysis.settings))
        axes.axhline(bound, color=ACCENT, linestyle=":", label=said)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.set(ylabel="Share", ylim=(0, TOP_SHARE))
    axes.legend(facecolor="white", edgecolor="none", framealpha=0.92)
