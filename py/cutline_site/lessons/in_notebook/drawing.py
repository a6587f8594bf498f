"""The explorer's charts, drawn from the same view as on the page."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil, floor

from cutline.browser.views.scene import Scene, View
from cutline.model.axis import round_step
from cutline.model.policy import Policy
from cutline.text.formats import amount, rate

from .chart import ACCENT, COOL, GREY, INK, LEFT, RANGE, RIGHT, WARM, Chart

SHARES = {0: "0%", 0.5: "50%", 1: "100%"}
RATIOS = {"precision": COOL, "recall": WARM}


class Drawing:
    """A view's charts. A part that the view keeps back is None, and is not drawn."""

    def __init__(self, scene: Scene, view: View, policy: Policy) -> None:
        self.scene, self.view, self.policy = scene, view, policy
        self.stops = scene.axis.stops

    def of(self, panel: str) -> Iterator[Chart]:
        charts = {
            "scores": self._scores,
            "curve": self._curve,
            "ratios": self._risk if self.scene.words.accepts else self._ratios,
            "roc": self._roc,
            "base-rate": self._rates,
            "growth": self._growth,
            "calibration": self._calibration,
            "versus": self._versus,
        }
        if panel in charts:
            yield from charts[panel]()

    def _chart(self, title: str, levels: dict[float, str]) -> Chart:
        """A chart over the scores, with the threshold or band in use."""
        chart, words = Chart(title, self.stops, levels), self.scene.words
        chart.label_axis(words.score, {tick: words.cut(tick) for tick in self.scene.axis.ticks})
        now = self.scene.problem.outcome(self.policy)
        for edge in now.band or [now.threshold]:
            if edge is not None:
                chart.bar(edge, chart.low, chart.high, ACCENT)
        return chart

    def _scores(self) -> Iterator[Chart]:
        width = 0.8 * (RIGHT - LEFT) / len(self.stops)
        # As in the page, the warm colour is for trouble, which a right answer is not.
        colours = (COOL, WARM) if self.scene.words.accepts else (WARM, COOL)
        for histogram, colour in zip(self.view["histograms"], colours, strict=True):
            chart = self._chart(histogram["title"], _levels(histogram["bars"]))
            for stop, height in zip(self.stops, histogram["bars"], strict=True):
                chart.bar(stop, 0, height, colour, width)
            yield chart

    def _curve(self) -> Iterator[Chart]:
        curve, ribbon = self.view["curve"], self.view.get("ribbon") or []
        if not curve:
            return
        chart = self._chart(
            curve["title"], _levels([*curve["y"], *(end for ends in ribbon for end in ends)])
        )
        for stop, (low, high) in zip(self.stops, ribbon, strict=False):
            chart.bar(stop, low, high, GREY, (RIGHT - LEFT) / len(self.stops))
        if good := self.view["good_range"]:
            chart.shade(*self._span(good), RANGE)
            chart.key("Shaded: the good range", ACCENT)
        for run in curve["ruled_out"]:
            chart.shade(*self._span(run), GREY)
        if curve["ruled_out"]:
            chart.key("Grey: breaks a limit", INK)
        chart.line(curve["x"], curve["y"], INK, curve["stepped"])
        if best := self.view["cheapest"]:
            chart.dot(self._span([best["threshold"]] * 2)[0], best["cost"], INK)
        yield chart

    def _span(self, ends: Sequence[float | None]) -> tuple[float, float]:
        """An end of None is "flag nothing", at the strict end of the axis."""
        nothing = self.scene.direction.order(self.stops)[-1]
        low, high = sorted(nothing if end is None else end for end in ends)
        return low, high

    def _ratios(self) -> Iterator[Chart]:
        chart, ratios = self._chart("Precision and recall", SHARES), self.view["ratios"]
        for name, colour in RATIOS.items():
            chart.line(ratios["x"], ratios[name], colour, ratios["stepped"])
            chart.key(name.capitalize(), colour)
        yield chart

    def _roc(self) -> Iterator[Chart]:
        if not (roc := self.view["roc"]):
            return
        chart = Chart("ROC curve: recall against the false-positive rate", [0, 1], SHARES)
        chart.label_axis("False-positive rate", SHARES)
        chart.line([0, 1], [0, 1], GREY)
        chart.line(roc["x"], roc["y"], INK)
        chart.key(roc["label"], INK)
        if limit := roc["limit"]:
            chart.bar(limit["x"], 0, 1, COOL)
            chart.key(limit["label"], COOL)
        if line := self.view["roc_equal_cost"]:
            chart.line(line["x"], line["y"], WARM)
        if best := self.view["roc_cheapest"]:
            chart.dot(best[0], best[1], WARM)
            chart.key("Cheapest, and equal cost" if line else "Cheapest", WARM)
        for x, y in self.view["roc_now"]:
            chart.dot(x, y, ACCENT)
        chart.key("Now", ACCENT)
        yield chart

    def _risk(self) -> Iterator[Chart]:
        risk = self.view["risk"]
        chart = Chart("Error rate of those accepted", (0, 1), _percentages(risk["top"]))
        chart.label_axis("Share accepted", SHARES)
        chart.line(risk["x"], [min(error, chart.high) for error in risk["y"]], INK)
        for key, colour in (("risk_now", ACCENT), ("promise_mark", INK)):
            if point := self.view.get(key):
                chart.dot(point["x"], min(point["y"], chart.high), colour)
                chart.key(point["label"], colour)
        yield chart

    def _rates(self) -> Iterator[Chart]:
        if not (curves := self.view["rate_curves"]):
            return
        costs = [cost for curve in curves for cost in curve["y"]]
        chart = self._chart("Cost at several base rates", _levels(costs))
        for curve, colour in zip(curves, cycle((COOL, INK, WARM))):
            chart.line(self.stops, curve["y"], colour)
            chart.key(curve["label"], colour)
        yield chart

    def _growth(self) -> Iterator[Chart]:
        steps = self.view["growth"]
        for ratio, colour in zip(self.view["growth_charts"], RATIOS.values(), strict=True):
            name, title = ratio["name"], f"{ratio['title']} as the sample grows"
            chart = Chart(title, range(len(steps)), _percentages(ratio["top"]))
            chart.label_axis("Sample size", {x: step["size"] for x, step in enumerate(steps)})
            for x, step in enumerate(steps):
                if step[name]:
                    _estimate(chart, x, step[name], colour)
            if whole := steps[-1][name]:
                chart.level(whole[0], colour)
            yield chart

    def _versus(self) -> Iterator[Chart]:
        if not (both := self.view.get("versus")):
            return
        costs = [cost for model in both["models"] for cost in model["y"]]
        chart = Chart(both["title"], (0, 1), _levels(costs))
        chart.label_axis(both["axis"], SHARES)
        for model, colour in zip(both["models"], (INK, ACCENT), strict=True):
            chart.line(model["x"], model["y"], colour)
            chart.key(model["name"], colour)
            if best := model["best"]:
                chart.dot(best["x"], best["y"], colour)
        yield chart

    def _calibration(self) -> Iterator[Chart]:
        found, words = self.view["calibration"], self.scene.words
        positives = words.positives if words.accepts else "positives"
        chart = self._chart(f"Share of {positives} at each score", SHARES)
        if found["diagonal"]:
            chart.line(self.stops, self.stops, GREY)
            chart.key("Score = chance", GREY)
        if found["break_even"] is not None:
            chart.level(found["break_even"], ACCENT)
            chart.key(found["label"], ACCENT)
        for score, *share in found["points"]:
            _estimate(chart, score, share, INK)
        yield chart


def _estimate(chart: Chart, x: float, share: Sequence[float], colour: str) -> None:
    """A dot, with its error bar if it has one."""
    value, *ends = share
    chart.dot(x, value, colour)
    if ends:
        chart.bar(x, ends[0], ends[1], colour)


def _percentages(top: float) -> dict[float, str]:
    """Round shares, from 0 to at least `top`."""
    return SHARES if top == 1 else {level: rate(level) for level in _levels([top])}


def _levels(values: Sequence[float]) -> dict[float, str]:
    """Round numbers that span the values, and 0."""
    low, high = min([0, *values]), max([0, *values])
    step = float(round_step((high - low) / 4 or 1))
    multiples = range(floor(low / step), max(ceil(high / step), 1) + 1)
    return {k * step: amount(k * step) for k in multiples}
