"""A decision as a figure. matplotlib is imported only when one is drawn."""

import warnings
from io import BytesIO
from math import nan
from typing import Any

from cutline.text.formats import amount

from .decision import Decision

FORMATS = ("png", "svg", "pdf")
DPI = 200
INCHES = (7, 5.5)
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    # A "$" in a column's name is not mathematics, and text in an SVG or PDF can be selected.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}
INK, ACCENT, RANGE = "#1d2027", "#5a35c2", "#efeafb"


def decision_figure(decision: Decision, kind: str) -> bytes:
    """A decision's coarse cost curve, over its precision and recall, in one of `FORMATS`."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    analysis, words, place = decision.analysis, decision.words, decision.place
    now, best, curve = analysis.current, analysis.cheapest_threshold, decision.curve
    across = [place(step.threshold) for step in curve]
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=INCHES, layout="constrained")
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
        figure.savefig(file, format=kind, dpi=DPI)
    return file.getvalue()
