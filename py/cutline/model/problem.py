"""A golden set with its prices and limits: what any policy does, costs and is allowed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import NamedTuple, Self

from cutline.errors import CutlineError

from .counts import Counts
from .piles import Piles
from .policy import Policy
from .settings import Settings

DAYS = 7
NOISE = 1e-12  # Two amounts closer than this share differ only by binary rounding.
WORKLOADS = ("flags_per_week", "flags_per_day", "reviews_per_week", "reviews_per_day")


class Outcome(NamedTuple):
    """A policy with its counts, its total cost, and its workload if the volume is known."""

    policy: Policy
    counts: Counts
    cost: float
    flags_per_week: float | None
    flags_per_day: float | None
    reviews_per_week: float | None
    reviews_per_day: float | None

    @property
    def threshold(self) -> float | None:
        return self.policy.threshold

    @property
    def band(self) -> tuple[float, float] | None:
        return self.policy.band


class UnitCosts(NamedTuple):
    """What one case of the set adds to the built-in cost, by what happens to it."""

    miss: float  # For each unit of its amount.
    catch: float
    false_alarm: float
    reviewed_positive: float
    reviewed_negative: float  # With the chance that the reviewer flags it.
    reviewer_miss: float  # For each unit of a reviewed positive's amount.

    @classmethod
    def of(cls, prices: Settings, positive_weight: float = 1, negative_weight: float = 1) -> Self:
        review, slips = prices.review_cost or 0, 1 - prices.reviewer_accuracy
        return cls(
            miss=positive_weight * prices.fn_cost,
            catch=positive_weight * prices.flag_cost,
            false_alarm=negative_weight * (prices.flag_cost + prices.fp_cost),
            reviewed_positive=positive_weight * review,
            reviewed_negative=negative_weight * (review + slips * prices.fp_cost),
            reviewer_miss=positive_weight * prices.fn_cost * slips,
        )


class Problem:
    """The question that a search answers.

    `own_cost` replaces the built-in prices. `size` scales every count, as if the set held that
    many cases, which makes a sample comparable with the set that it came from.
    """

    def __init__(
        self,
        cases: Piles,
        settings: Settings,
        own_cost: Callable[[Counts, Settings], float] | None = None,
        size: float | None = None,
    ) -> None:
        self.cases, self.settings, self.own_cost = cases, settings, own_cost
        self.size = size or cases.total
        up, down = _class_weights(cases, settings.base_rate)
        scale = size / cases.total if size else 1
        self.positive_weight, self.negative_weight = up * scale, down * scale
        self.positives = self.positive_weight * cases.positives.total
        self.negatives = self.negative_weight * cases.negatives.total

        # The limits, as counts over this set. A count that is exactly at its limit is allowed.
        self.max_flags = self._per_set(settings.max_flags_per_day)
        self.max_reviews = self._per_set(settings.max_reviews_per_day)
        self.min_precision = (settings.min_precision or 0) * (1 - NOISE)
        self.limits_flags = bool(self.min_precision) or self.max_flags < inf
        self.max_misses = inf
        if settings.min_recall:  # With no positives, recall is undefined and meets no target.
            allowed = (1 - settings.min_recall + NOISE) * self.positives
            self.max_misses = allowed if self.positives else -inf
        self.max_alarm_rate = 1.0
        if settings.max_false_positive_rate is not None:
            self.max_alarm_rate = min(1, settings.max_false_positive_rate * (1 + NOISE))
        self.limited = (
            self.limits_flags
            or self.max_reviews < inf
            or self.max_misses < inf
            or self.max_alarm_rate < 1
        )

    @cached_property
    def unit_costs(self) -> UnitCosts:
        return UnitCosts.of(self.settings, self.positive_weight, self.negative_weight)

    @property
    def limits_decide(self) -> bool:
        """Whether there are limits and no prices, so that every threshold costs the same."""
        settings = self.settings
        unflagged = settings.review_cost if settings.accept_or_review else settings.fn_cost
        priced = settings.flag_cost or settings.fp_cost or unflagged
        return bool(self.settings.limits) and not priced and not self.own_cost

    @property
    def break_even(self) -> float | None:
        """The chance of being positive above which a flag is cheaper than a pass."""
        price, positives = UnitCosts.of(self.settings), self.cases.positives
        miss = price.miss * (positives.amounts[-1] / positives.total if positives.total else 1)
        alarm = price.false_alarm
        if self.settings.accept_or_review:  # A flag is then held against a review.
            miss, alarm = price.reviewed_positive, max(0, alarm - price.reviewed_negative)
        at_stake = miss - price.catch + alarm
        return None if self.own_cost or not at_stake else min(1, alarm / at_stake)

    def counts(self, review_from: float, flag_from: float) -> Counts:
        """What a policy with these two cuts does."""
        return self.split(-inf if self.settings.accept_or_review else review_from, flag_from)

    def split(self, review_from: float, flag_from: float) -> Counts:
        """Count the cases under the first cut, between the two, and from the second up."""
        (positives, weights, amounts), (negatives, negative_weights, _) = self.cases.both
        up, down = self.positive_weight, self.negative_weight
        missed, cleared = bisect_left(positives, review_from), bisect_left(negatives, review_from)
        if flag_from <= review_from:  # A threshold. A learner's cost asks this for every score.
            fn, tn = weights[missed], negative_weights[cleared]
            tp, fp = weights[-1] - fn, negative_weights[-1] - tn
            return Counts(up * tp, down * fp, up * fn, down * tn, 0, 0, 0, 0, up * amounts[missed])

        unflagged, spared = bisect_left(positives, flag_from), bisect_left(negatives, flag_from)
        tp, fp = weights[-1] - weights[unflagged], negative_weights[-1] - negative_weights[spared]
        reviewed_positives = up * (weights[unflagged] - weights[missed])
        reviewed_negatives = down * (negative_weights[spared] - negative_weights[cleared])
        slips = 1 - self.settings.reviewer_accuracy
        return Counts(
            tp=up * tp,
            fp=down * fp,
            fn=up * weights[missed],
            tn=down * negative_weights[cleared],
            abstained=reviewed_positives + reviewed_negatives,
            reviewed_positives=reviewed_positives,
            reviewer_misses=slips * reviewed_positives,
            reviewer_alarms=slips * reviewed_negatives,
            missed_amount=up * (amounts[missed] + slips * (amounts[unflagged] - amounts[missed])),
        )

    def bill(self, counts: Counts) -> dict[str, float]:
        """How many times each price is paid."""
        return {
            "flag_cost": counts.flagged,
            "fp_cost": counts.fp + counts.reviewer_alarms,
            "fn_cost": counts.missed_amount,
            "review_cost": counts.abstained,
        }

    def cost(self, counts: Counts) -> float:
        """The total over the set."""
        if self.own_cost:
            return self.own_cost(counts, self.settings)
        prices = vars(self.settings)
        return sum((prices[name] or 0) * times for name, times in self.bill(counts).items())

    def allows(self, counts: Counts) -> bool:
        """Whether the counts meet every limit."""
        return not self.limited or (
            self.allows_flags(counts.flagged, counts.tp, counts.fp)
            and self.spare_alarms(counts.fp, counts.tn) >= 0
            and counts.abstained <= self.max_reviews
            and counts.fn + counts.reviewer_misses <= self.max_misses
        )

    def allows_flags(self, flagged: float, tp: float, fp: float) -> bool:
        """Whether there are few enough flags, and enough of them are right."""
        precise = not self.min_precision or (tp > 0 and tp >= self.min_precision * (tp + fp))
        return precise and flagged <= self.max_flags

    def spare_alarms(self, fp: float, tn: float) -> float:
        """How far the false alarms are under what the limit on their rate allows.

        That is rate × (fp + tn) − fp, written so that each count has a term of its own.
        """
        return self.max_alarm_rate * tn - (1 - self.max_alarm_rate) * fp

    def at_base_rate(self, share: float) -> float:
        """What a share of positives among some of the set's cases becomes at the base rate."""
        positives = self.positive_weight * share
        return positives / (positives + self.negative_weight * (1 - share))

    def cuts(self, policy: Policy) -> tuple[float, float]:
        """Where a policy cuts the piles."""
        review_from, flag_from = policy.cuts(self.cases.direction)
        return -inf if self.settings.accept_or_review else review_from, flag_from

    def has_reviews(self, policy: Policy) -> bool:
        """Whether a policy is of a kind that sends cases to a person."""
        return bool(policy.band) or self.settings.accept_or_review

    def outcome(self, policy: Policy) -> Outcome:
        counts = self.counts(*self.cuts(policy))
        flags, reviews = self._workload(counts.flagged), self._workload(counts.abstained)
        return Outcome(policy, counts, self.cost(counts), *flags, *reviews)

    def _workload(self, count: float) -> tuple[float, float] | tuple[None, None]:
        if self.settings.per_week is None:
            return None, None
        week = count * self.settings.per_week / self.size
        return week, week / DAYS

    def _per_set(self, per_day: float | None) -> float:
        if per_day is None or self.settings.per_week is None:
            return inf
        return per_day * DAYS / self.settings.per_week * self.size * (1 + NOISE)


def _class_weights(cases: Piles, base_rate: float | None) -> tuple[float, float]:
    """What a positive and a negative must count for, to move the set to another base rate."""
    if base_rate is None:
        return 1, 1
    if not 0 < cases.base_rate < 1:
        message = "The base rate can only move if the set has both positives and negatives."
        raise CutlineError(message, field="base_rate")
    return base_rate / cases.base_rate, (1 - base_rate) / (1 - cases.base_rate)
