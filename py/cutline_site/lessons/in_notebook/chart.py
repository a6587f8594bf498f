"""A small chart as SVG, so that a notebook needs no plotting library."""

from bisect import bisect_right
from collections.abc import Sequence
from html import escape

WIDTH, HEIGHT = 640, 220
LEFT, RIGHT, TOP, BOTTOM = 64, 610, 46, 178
INK, GREY, ACCENT, RANGE = "#1d2027", "#d5d7dc", "#5a35c2", "#efeafb"
WARM, COOL = "#bf3f1b", "#136a90"


class Chart:
    """`stops` are drawn evenly spaced, as on the page. `levels` label the other axis."""

    def __init__(self, title: str, stops: Sequence[float], levels: dict[float, str]) -> None:
        self.title, self.stops = title, stops
        self.low, self.high = min(levels), max(levels)
        self.marks: list[str] = []
        self.next_key = LEFT
        self.text(LEFT, 18, title, "start")
        for level, label in levels.items():
            self._stroke([(LEFT, self.y(level)), (RIGHT, self.y(level))], GREY, 1)
            self.text(LEFT - 8, self.y(level) + 4, label, "end")

    def x(self, value: float) -> float:
        stops = self.stops
        if len(stops) < 2:
            return (LEFT + RIGHT) / 2
        before = min(max(bisect_right(stops, value) - 1, 0), len(stops) - 2)
        place = before + (value - stops[before]) / (stops[before + 1] - stops[before])
        return LEFT + (RIGHT - LEFT) * min(max(place / (len(stops) - 1), 0), 1)

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - self.low) / (self.high - self.low)

    def text(self, x: float, y: float, words: str, anchor: str, colour: str = INK) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        self.marks.append(f'<text {place} fill="{colour}">{escape(words)}</text>')

    def label_axis(self, name: str, ticks: dict[float, str]) -> None:
        for tick, label in ticks.items():
            self.text(self.x(tick), BOTTOM + 16, label, "middle")
        self.text((LEFT + RIGHT) / 2, BOTTOM + 34, name, "middle")

    def key(self, words: str, colour: str) -> None:
        """Name a colour, under the title."""
        self.text(self.next_key, 36, words, "start", colour)
        self.next_key += 7 * len(words) + 20

    def line(
        self, xs: Sequence[float], ys: Sequence[float | None], colour: str, stepped: int = 0
    ) -> None:
        """A value holds to the left of its point if `stepped` is 1, or to the right if -1."""
        points: list[tuple[float, float]] = []
        for across, up in zip(xs, ys, strict=True):
            if up is not None:
                x, y = self.x(across), self.y(up)
                if points and stepped:
                    points.append((points[-1][0], y) if stepped > 0 else (x, points[-1][1]))
                points.append((x, y))
        self._stroke(points, colour, 2)

    def level(self, y: float, colour: str) -> None:
        self._stroke([(LEFT, self.y(y)), (RIGHT, self.y(y))], colour, 1, dashes="4 4")

    def bar(self, x: float, low: float, high: float, colour: str, width: float = 2) -> None:
        self._stroke([(self.x(x), self.y(low)), (self.x(x), self.y(high))], colour, width)

    def shade(self, left: float, right: float, colour: str) -> None:
        width = max(self.x(right) - self.x(left), 1)
        place = f'x="{self.x(left):.1f}" y="{TOP}" width="{width:.1f}" height="{BOTTOM - TOP}"'
        self.marks.insert(0, f'<rect {place} fill="{colour}"/>')

    def dot(self, x: float, y: float, colour: str) -> None:
        self.marks.append(
            f'<circle cx="{self.x(x):.1f}" cy="{self.y(y):.1f}" r="4" fill="{colour}"/>'
        )

    def _stroke(
        self, points: list[tuple[float, float]], colour: str, width: float, dashes: str = "none"
    ) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        style = f'stroke="{colour}" stroke-width="{width:.1f}" stroke-dasharray="{dashes}"'
        self.marks.append(f'<polyline points="{path}" fill="none" {style}/>')


class Charts(list[Chart]):
    """Charts one above another. A notebook draws them when they are a cell's last value."""

    def __repr__(self) -> str:
        return "; ".join(chart.title for chart in self)

    def _repr_svg_(self) -> str:
        height = HEIGHT * len(self)
        groups = (
            f'<g transform="translate(0 {HEIGHT * row})">{"".join(chart.marks)}</g>'
            for row, chart in enumerate(self)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
            f' viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" role="img">'
            f'<title>{escape(repr(self))}</title><rect width="100%" height="100%" fill="white"/>'
            f"{''.join(groups)}</svg>"
        )
