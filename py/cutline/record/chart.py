"""The record's cost curve, as SVG. Places are percentages, so text keeps its size at any width."""

from itertools import pairwise

from cutline.model.axis import round_step
from cutline.text import sentences
from cutline.text.formats import amount

from .decision import Decision, standing
from .markup import Html, tag


def chart(decision: Decision) -> Html:
    """The coarse curve, with the good range, the cheapest threshold and the chosen policy."""
    analysis, words = decision.analysis, decision.words
    now, best = analysis.current, analysis.cheapest_threshold
    costs = [0, now.cost, *(step.cost for step in decision.curve), best.cost if best else 0]
    step = float(round_step((max(costs) - min(costs)) / 5 or 1))
    levels = [k * step for k in range(int(min(costs) // step), int(max(costs) // step) + 2)]

    def x(threshold: float | None) -> str:
        return f"{decision.place(threshold):.2f}%"

    def y(cost: float) -> str:
        return f"{100 * (levels[-1] - cost) / (levels[-1] - levels[0]):.2f}%"

    marks = []
    if analysis.good_range:
        low, high = analysis.good_range
        width = f"{decision.place(high) - decision.place(low):.2f}%"
        marks.append(tag("rect", x=x(low), width=width, height="100%", class_="range"))
    for level in levels:
        marks.append(tag("line", x2="100%", y1=y(level), y2=y(level), class_="grid"))
        marks.append(tag("text", amount(level), x=-8, y=y(level), dy=4, text_anchor="end"))
    ticks = decision.axis.ticks
    for tick in ticks[:: 2 if len(ticks) > 6 else 1]:
        marks.append(tag("text", words.cut(tick), x=x(tick), y="100%", dy=18, text_anchor="middle"))
    for a, b in pairwise(decision.curve):
        allowed = analysis.problem.allows(a.counts) and analysis.problem.allows(b.counts)
        ends = {"x1": x(a.threshold), "y1": y(a.cost), "x2": x(b.threshold), "y2": y(b.cost)}
        marks.append(tag("line", **ends, class_="curve" if allowed else "curve barred"))
    if best:
        marks.append(tag("circle", cx=x(best.threshold), cy=y(best.cost), r=8, class_="cheapest"))
    left, right = now.band or (now.threshold, now.threshold)
    level_now = {"y1": y(now.cost), "y2": y(now.cost)}
    marks.append(tag("line", x1=x(left), x2=x(right), **level_now, class_="chosen"))
    said = sentences.join(
        f"Total cost against the threshold on {words.score}.",
        sentences.finding(analysis, words),
        standing(analysis, words),
    )
    return tag("svg", *marks, role="img", aria_label=said)
