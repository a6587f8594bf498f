"""The numbers in a lesson. Jinja finds the expressions, and the core works them out."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any

import jinja2

import cutline
from cutline.errors import CutlineError
from cutline.jobs import finish
from cutline.model import roc
from cutline.model.counts import ALL_RATIOS, COUNTS
from cutline.model.problem import WORKLOADS, Outcome, Problem
from cutline.text import formats
from cutline.text.comparison import shown_interval
from cutline.text.words import Words

from ..scenarios import Scenario
from . import rows
from .options import NO_REVIEW_PRICE, settings_for
from .source import Text


class Figure(float):
    """A number that knows how it reads in a sentence. In a sum it is an ordinary number."""

    text: str

    @classmethod
    def of(cls, value: float, show: Callable[[float], str]) -> Figure:
        figure = cls(value)
        figure.text = show(value)
        return figure


class Figures(dict[str, object]):
    """What one policy does, by name."""

    def __missing__(self, name: str) -> object:
        if name == "cost":
            raise CutlineError(NO_REVIEW_PRICE)
        raise CutlineError(f"There is no “{name}” here. There is: {', '.join(self)}.")


class Questions:
    """What an expression can ask about a scenario. Keywords change its settings."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.cut = Words.of(scenario.cases).cut

    def at(
        self, threshold: float | None = None, group: str | None = None, **changes: Any
    ) -> Figures:
        given = {} if threshold is None else {"threshold": threshold}
        settings = cutline.Settings(**settings_for(self.scenario, given | changes))
        cases = self.scenario.cases if group is None else rows.group(self.scenario.cases, group)
        found = self._figures(Problem(cases, settings).outcome(settings.policy))
        if settings.band and settings.review_cost is None:
            del found["cost"]
        return found

    def cheapest(self, **changes: Any) -> Figures:
        return self._figures(self._analysis(changes).cheapest_threshold)

    def cheapest_band(self, **changes: Any) -> Figures:
        return self._figures(self._analysis(changes).cheapest)

    def good_range(self, **changes: Any) -> list[Figure | str]:
        return [self._threshold(end) for end in self._analysis(changes).good_range or ()]

    def compare(self, **changes: Any) -> Figures:
        cases = self.scenario.cases
        if not cases.versus:
            raise CutlineError(
                "To compare two models, the scenario needs a versus under [columns]."
            )
        found = cutline.compare(cases, cases.versus, **settings_for(self.scenario, changes))
        if found.difference is None or not found.interval:
            raise CutlineError(found.withheld)
        low, high = found.interval
        return Figures(
            first=self._figures(found.first.cheapest),
            second=self._figures(found.second.cheapest),
            difference=found.difference,
            interval=shown_interval(found),
            margin=formats.rounded((high - low) / 2, 2),
            cheaper=found.cheaper or "too close to call",
        )

    def promised(self, **changes: Any) -> Figures:
        settings = settings_for(self.scenario, changes)
        if not (found := cutline.analyze(self.scenario.cases, **settings).promised):
            raise CutlineError("Give promise_precision or promise_recall, such as 0.95.")
        return self._figures(found)

    def wilson(self, successes: float, trials: float) -> list[Figure]:
        return [Figure.of(end, formats.percent) for end in cutline.wilson(successes, trials)]

    def roc_area(self) -> Figure:
        return Figure.of(finish(roc.area(self.scenario.cases)), formats.area)

    def mean_score(self) -> float:
        return fmean(self.scenario.cases.scores, self.scenario.cases.row_weights)

    def last_score(self, threshold: float) -> Figure | str:
        """Of the scores that a threshold flags, the one nearest to it."""
        turn = self.scenario.cases.direction.turn
        flagged = [score for score in self.scenario.cases.oriented if score >= turn(threshold)]
        return self._threshold(turn(min(flagged)) if flagged else None)

    def row(self, number: int) -> rows.Row:
        return rows.Row(*map(escaped, rows.row(self.scenario, number)))

    def _analysis(self, changes: Mapping[str, Any]) -> cutline.Analysis:
        return cutline.analyze(self.scenario.cases, **settings_for(self.scenario, changes))

    def _threshold(self, value: float | None) -> Figure | str:
        return "flag nothing" if value is None else Figure.of(value, self.cut)

    def _figures(self, outcome: Outcome | None) -> Figures:
        if outcome is None:
            raise CutlineError("No single threshold meets these limits.")
        found = Figures(cost=outcome.cost)
        if outcome.band:
            found["band"] = [self._threshold(edge) for edge in outcome.band]
        else:
            found["threshold"] = self._threshold(outcome.threshold)
        found |= {name: getattr(outcome.counts, name) for name in COUNTS}
        for name in (*ALL_RATIOS, "share_accepted", "error_rate"):
            share = getattr(outcome.counts, name)
            found[name] = formats.UNDEFINED if share is None else Figure.of(share, formats.percent)
        for name in WORKLOADS:
            if (load := getattr(outcome, name)) is not None:
                found[name] = Figure.of(load, formats.count)
        return found


class Expressions:
    """Fills in one lesson, piece by piece. A name that one piece sets is known to the next."""

    def __init__(self, scenario: Scenario) -> None:
        self.names: dict[str, Any] = {}
        self.for_readers = jinja2.Environment(
            undefined=jinja2.StrictUndefined,
            finalize=_for_readers,
            trim_blocks=True,
            lstrip_blocks=True,
            autoescape=False,  # This makes Markdown, which is escaped when it becomes HTML.
        )
        self.for_readers.filters.update(count=formats.count, percent=formats.percent)
        self.for_python = self.for_readers.overlay(finalize=_for_python)
        self.use(scenario)

    def use(self, scenario: Scenario) -> None:
        """Take numbers from this scenario from now on."""
        ask = Questions(scenario)
        asks = (
            ask.at,
            ask.cheapest,
            ask.cheapest_band,
            ask.good_range,
            ask.compare,
            ask.promised,
            ask.wilson,
            ask.roc_area,
            ask.mean_score,
            ask.last_score,
            ask.row,
        )
        self.names |= {function.__name__: function for function in asks}
        self.names |= {"cases": scenario.cases, "settings": cutline.Settings(**scenario.settings)}
        self.for_readers.filters["score"] = ask.cut

    def prose(self, source: Text) -> str:
        """The text, with numbers as people write them: 1,124 and 81.3%."""
        return self._fill(self.for_readers, source)

    def code(self, source: Text) -> str:
        """The text, with numbers as Python writes them: 1124 and 0.8125."""
        return self._fill(self.for_python, source)

    def _fill(self, environment: jinja2.Environment, source: Text) -> str:
        try:
            template = environment.from_string(source.text)
        except jinja2.TemplateSyntaxError as error:
            raise source.cut(error.lineno - 1).error(str(error.message)) from None
        try:
            module = template.make_module(self.names)
        except Exception as error:  # An author's expression can fail in any way.
            frames = traceback.extract_tb(error.__traceback__)
            inside = [frame.lineno or 1 for frame in frames if frame.filename == template.filename]
            line = template.get_corresponding_lineno(inside[-1]) if inside else 1
            raise source.cut(line - 1).error(str(error)) from None
        self.names |= {name: value for name, value in vars(module).items() if name[0] != "_"}
        return str(module)


def escaped(words: str) -> str:
    """Words from the data, on one line, as Markdown in which they stay plain words."""
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(words.split()))


def _for_readers(value: object) -> object:
    if isinstance(value, Figure):
        return value.text
    if isinstance(value, int | float):
        return formats.amount(value)
    if isinstance(value, str | jinja2.Undefined):
        return value
    if isinstance(value, list | tuple) and len(value) == 2:  # A band, a range or an interval.
        return " to ".join(str(_for_readers(end)) for end in value)
    if isinstance(value, Figures):
        raise CutlineError(f"Say which number to show. There is: {', '.join(value)}.")
    raise CutlineError(f"This gives {value!r:.60}, which is neither a number nor words.")


def _for_python(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
