"""A decision: the policy in use, the evidence for it, and the user's own words."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from cutline.errors import CutlineError
from cutline.jobs import Job, finish
from cutline.model.axis import Axis, axis
from cutline.model.policy import Policy
from cutline.model.problem import NOISE, Outcome
from cutline.model.settings import Promise
from cutline.model.source import Source
from cutline.search.analysis import Analysis
from cutline.text import sentences
from cutline.text.promise import claim
from cutline.text.words import Words
from cutline.uncertainty.bootstrap import Stability, resampling
from cutline.uncertainty.design import Design, design_of
from cutline.uncertainty.measures import CaseCosts
from cutline.uncertainty.promise import promised_threshold
from cutline.uncertainty.ratios import Intervals, ratio_intervals
from cutline.uncertainty.sample import Total, sample_of

from .code import Code, code
from .privacy import coarse, fingerprint
from .rule import RuleInWords, rule

CHECK_AFTER = timedelta(days=90)
RESAMPLES = 1000
OWN_COST_RESAMPLES = 200  # A user's function is called at every threshold of every resample.


@dataclass(frozen=True)
class Decision:
    """The policy is `analysis.current`. Without `stability`, `caveat` says why."""

    analysis: Analysis
    words: Words
    fingerprint: str = ""
    stability: Stability | None = None
    caveat: str = ""
    cost_error: Total | None = None
    design: Design | None = None
    cost_code: str | None = None
    reason: str = ""
    written: date = field(default_factory=date.today)
    check_by: date = field(default_factory=lambda: date.today() + CHECK_AFTER)

    @property
    def source(self) -> Source:
        """Where the data came from, less its column of texts, which no decision rests on."""
        return replace(self.analysis.cases.origin, text=None, versus=None, versus_predicted=None)

    @property
    def rule(self) -> RuleInWords:
        return rule(self.analysis.settings.policy, self.source, self.words)

    @property
    def code(self) -> Code:
        return code(self.analysis.settings.policy, self.analysis.cases, self.source, self.words)

    @cached_property
    def intervals(self) -> Intervals:
        """For the rule's ratios. A draft has none."""
        problem = self.analysis.problem
        if self.design is None:
            return Intervals({})
        return ratio_intervals(self.design, problem, problem.settings.policy)

    @cached_property
    def promises(self) -> list[Promise]:
        """Of those that were asked for, the ones whose threshold is the rule's."""
        settings, kept = self.analysis.settings, []
        for promise in settings.promises:
            design = self.design or Design(self.analysis.cases)
            with suppress(CutlineError):
                threshold = finish(promised_threshold(design, promise, settings.base_rate))
                if settings.policy == Policy(threshold):
                    kept.append(promise)
        return kept

    @property
    def promised(self) -> str:
        """Those promises in words."""
        settings = self.analysis.settings
        return sentences.join(
            *(
                f"On new {self.words.cases}, {claim(promise, settings)}, with 95% confidence."
                for promise in self.promises
            )
        )

    @cached_property
    def axis(self) -> Axis:
        return axis(self.analysis.cases)

    def place(self, threshold: float | None) -> float:
        """Where a threshold lies across the axis, from 0 to 100. None is "flag nothing"."""
        stops = self.axis.stops
        if threshold is None:
            threshold = self.analysis.cases.direction.order(stops)[-1]
        if threshold >= stops[-1]:
            return 100
        after = max(1, bisect_right(stops, threshold))
        part = (threshold - stops[after - 1]) / (stops[after] - stops[after - 1])
        return max(0, 100 * (after - 1 + part) / (len(stops) - 1))

    @cached_property
    def curve(self) -> list[Outcome]:
        """The cost curve, in steps too large to give away any one label."""
        analysis, way = self.analysis, self.analysis.cases.direction
        stops = way.order(self.axis.stops)
        marks = (analysis.current, analysis.cheapest_threshold)
        first = [mark.threshold for mark in marks if mark and mark.threshold is not None]
        wanted = way.turn_all([*first, stops[0], stops[-1], *stops])
        cuts = coarse(analysis.cases, wanted, known=analysis.problem.cuts(analysis.settings.policy))
        return [analysis.problem.outcome(Policy(way.turn(cut))) for cut in way.order(cuts)]


class Sketch(Decision):
    """A decision with no evidence yet, for the owner of the data, whose curve need hide nothing."""

    @cached_property
    def curve(self) -> list[Outcome]:
        analysis = self.analysis
        best = analysis.cheapest_threshold
        marks = [analysis.current.threshold, best and best.threshold, *(analysis.good_range or ())]
        thresholds = {*self.axis.stops, *(mark for mark in marks if mark is not None)}
        return [analysis.problem.outcome(Policy(threshold)) for threshold in sorted(thresholds)]


def decide(analysis: Analysis, words: Words, cost_code: str | None = None) -> Job[Decision]:
    """Gather the evidence for an analysis's policy. The bootstrap makes this slow."""
    stability, caveat = None, ""
    try:
        if analysis.was_searched:
            times = OWN_COST_RESAMPLES if analysis.problem.own_cost else RESAMPLES
            stability = yield from resampling(analysis, times=times)
    except CutlineError as refusal:
        if refusal.field:
            raise
        caveat = str(refusal)
    return Decision(
        analysis,
        words.under(analysis.settings),
        fingerprint=(yield from fingerprint(analysis.cases)),
        stability=stability,
        caveat=caveat,
        cost_error=(yield from cost_error(analysis)),
        design=(yield from design_of(analysis.cases)),
        cost_code=cost_code,
    )


def cost_error(analysis: Analysis) -> Job[Total | None]:
    """How unsure the cost of the policy in use is. A later check must allow for that."""
    if analysis.cases.has_fractional_counts:
        return None
    problem, now = analysis.problem, analysis.current
    sample = yield from sample_of(analysis.cases, problem, problem.cuts(now.policy))
    return CaseCosts(problem, now.counts).error(sample, now.policy)


def improves(analysis: Analysis, other: Outcome) -> bool:
    """Whether the policy in use breaks a limit, or costs more than another."""
    now = analysis.current
    costs_more = now.cost - other.cost > NOISE * abs(other.cost)
    return costs_more or not analysis.problem.allows(now.counts)


def standing(analysis: Analysis, words: Words) -> str:
    """How the policy in use compares with the cheapest of its kind."""
    best = analysis.rival(analysis.settings.policy)
    if best and not improves(analysis, best) and not analysis.problem.limits_decide:
        band = "band that was tried" if analysis.problem.own_cost else "policy"
        within = " within the limits" if analysis.settings.limits else ""
        kind = band if analysis.current.band else "threshold"
        return f"No {kind}{within} is cheaper than this rule."
    return sentences.gap(analysis, analysis.current, words)
