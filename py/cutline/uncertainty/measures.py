"""What a policy does in a sample, each with its error: its cost, and the shares that limits cap."""

from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from cutline.model.counts import Counts
from cutline.model.policy import Policy
from cutline.model.problem import Problem

from .sample import Entry, Sample, Share, Total


class Action(Enum):
    PASS = "pass"
    REVIEW = "review"
    FLAG = "flag"


def action(cuts: tuple[float, float], score: float) -> Action:
    review_from, flag_from = cuts
    if score >= flag_from:
        return Action.FLAG
    return Action.REVIEW if score >= review_from else Action.PASS


class Price(NamedTuple):
    """What one more case adds to the cost."""

    fixed: float
    per_amount: float

    def of(self, amount: float) -> float:
        return self.fixed + self.per_amount * amount


class CaseCosts:
    """What each case adds to a policy's cost.

    It asks the cost itself what one more case of each kind would add. That is exact for the
    built-in prices. For a learner's function, it is a straight-line estimate: the delta method.
    """

    def __init__(self, problem: Problem, counts: Counts) -> None:
        self.problem, self.prices = problem, {}
        for truth in (True, False):
            for done in Action:
                bare, with_amount = (
                    problem.cost(_one_more(problem, counts, truth, done, amount))
                    for amount in (0, 1)
                )
                self.prices[truth, done] = Price(bare - problem.cost(counts), with_amount - bare)
        positives = problem.cases.positives
        self.mean_amount = positives.amounts[-1] / positives.total if positives.total else 1

    def of(self, policy: Policy, each: Entry) -> float:
        return self.prices[each.truth, action(self.problem.cuts(policy), each.score)].of(
            each.amount
        )

    def most_added(self, *policies: Policy) -> dict[bool, float]:
        """The most that a usual case of each class can cost under these policies."""
        banded = any(policy.band for policy in policies)
        actions = [done for done in Action if banded or done is not Action.REVIEW]
        if self.problem.settings.accept_or_review:
            actions = [Action.REVIEW, Action.FLAG]
        return {
            truth: max(abs(self.prices[truth, done].of(self.mean_amount)) for done in actions)
            for truth in (True, False)
        }

    def error(self, sample: Sample, policy: Policy) -> Total:
        """The error of a policy's cost."""
        return sample.total(lambda each: self.of(policy, each), self.most_added(policy))


def limited_share(
    sample: Sample, cuts: tuple[float, float], limit: str, reviewer_accuracy: float
) -> Share:
    """The share that one of the `LIMITS` is about."""

    def does(wanted: Action, each: Entry) -> bool:
        return action(cuts, each.score) is wanted

    def caught(each: Entry) -> float:
        return does(Action.FLAG, each) + reviewer_accuracy * does(Action.REVIEW, each)

    match limit:
        case "max_flags_per_day":
            return sample.share(lambda each: does(Action.FLAG, each), lambda _: 1)
        case "max_reviews_per_day":
            return sample.share(lambda each: does(Action.REVIEW, each), lambda _: 1)
        case "min_recall":
            return sample.share(lambda each: each.truth * caught(each), lambda each: each.truth)
        case "max_false_positive_rate":
            return sample.share(
                lambda each: not each.truth and does(Action.FLAG, each),
                lambda each: not each.truth and not does(Action.REVIEW, each),
            )
        case _:
            return sample.share(
                lambda each: each.truth and does(Action.FLAG, each),
                lambda each: does(Action.FLAG, each),
            )


def _one_more(problem: Problem, counts: Counts, truth: bool, done: Action, amount: float) -> Counts:
    slips = 1 - problem.settings.reviewer_accuracy
    changes: dict[tuple[bool, Action], dict[str, float]] = {
        (True, Action.FLAG): {"tp": 1},
        (False, Action.FLAG): {"fp": 1},
        (True, Action.PASS): {"fn": 1, "missed_amount": amount},
        (False, Action.PASS): {"tn": 1},
        (True, Action.REVIEW): {
            "abstained": 1,
            "reviewed_positives": 1,
            "reviewer_misses": slips,
            "missed_amount": slips * amount,
        },
        (False, Action.REVIEW): {"abstained": 1, "reviewer_alarms": slips},
    }
    more = changes[truth, done]
    return replace(counts, **{name: getattr(counts, name) + more[name] for name in more})
