"""Everything that a user can set, under the names that the page, lessons and command share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite, nan
from numbers import Real
from typing import NamedTuple

from cutline.errors import CutlineError

from .policy import Policy

PRICES = {
    "flag_cost": "the cost of a flag",
    "fp_cost": "the cost of a false alarm",
    "fn_cost": "the cost of a miss",
    "review_cost": "the cost of a review",
}
LIMITS = {
    "max_flags_per_day": "the most flags a day",
    "max_reviews_per_day": "the most reviews a day",
    "min_recall": "the least recall",
    "min_precision": "the least precision",
    "max_false_positive_rate": "the highest false-positive rate",
}
PROMISES = {"promise_precision": "precision", "promise_recall": "recall"}
NAMES = {
    "threshold": "the threshold",
    "band": "the band",
    **PRICES,
    **LIMITS,
    **dict.fromkeys(PROMISES, "the promise"),
    "reviewer_accuracy": "reviewer accuracy",
    "base_rate": "the base rate",
    "per_week": "the number of cases a week",
    "tolerance": "the good range",
    "accept_or_review": "accept or review",
}
SHARES = (
    "min_recall",
    "min_precision",
    "max_false_positive_rate",
    "reviewer_accuracy",
    "base_rate",
    *PROMISES,
)
LARGEST = 1e100  # Totals of anything smaller stay finite.


class Promise(NamedTuple):
    """On new cases, `measure` is at least `share`. It is "precision" or "recall"."""

    measure: str
    share: float

    @property
    def setting(self) -> str:
        return f"promise_{self.measure}"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Prices, limits and the policy in use. Rates are shares, so 95% is 0.95.

    A band is searched for only when `review_cost` is given. `tolerance` is how much more
    than the cheapest a threshold may cost and still be in the good range.

    `accept_or_review` is for an agent's answers. To flag one is then to accept it, and every other
    goes to a person. Nothing passes, so there are no misses and there is no band.
    """

    threshold: float | None = None
    band: float | tuple[float, float] | None = None
    flag_cost: float = 0
    fp_cost: float = 0
    fn_cost: float = 0
    review_cost: float | None = None
    reviewer_accuracy: float = 1
    base_rate: float | None = None
    per_week: float | None = None
    max_flags_per_day: float | None = None
    max_reviews_per_day: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    max_false_positive_rate: float | None = None
    promise_precision: float | None = None
    promise_recall: float | None = None
    tolerance: float = 0.15
    accept_or_review: bool = False

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name == "band" and isinstance(value, Sequence):
                object.__setattr__(self, "band", _edges(value))
            elif value is not None or getattr(Settings, name) is not None:
                _check(name, value)
        if self.threshold is None and self.band and not isinstance(self.band, tuple):
            raise CutlineError("A band's width needs a threshold to centre on.", field="band")
        if self.accept_or_review and (self.band or self.min_recall):
            name = "band" if self.band else "min_recall"
            message = f"Every answer is accepted or reviewed, so {NAMES[name]} has no use."
            raise CutlineError(message, field=name)
        if self.accept_or_review and self.max_false_positive_rate is not None:
            message = (
                "Every answer is accepted or reviewed, so there is no false-positive rate to limit."
                " To limit the share of accepted answers that are wrong, set a least precision."
            )
            raise CutlineError(message, field="max_false_positive_rate")
        if self.accept_or_review and self.promise_recall:
            message = "Every answer is accepted or reviewed, so there is no recall to promise."
            raise CutlineError(message, field="promise_recall")
        workload = (self.max_flags_per_day, self.max_reviews_per_day)
        if self.per_week is None and workload != (None, None):
            message = "A limit for each day needs the number of cases that arrive in a week."
            raise CutlineError(message, field="per_week")

    @property
    def policy(self) -> Policy:
        return Policy.of(self.threshold, self.band)

    @property
    def limits(self) -> dict[str, float]:
        """The limits that are set."""
        return {name: limit for name in LIMITS if (limit := getattr(self, name)) is not None}

    @property
    def promises(self) -> list[Promise]:
        """The promises that are asked for. They play no part in the search for the cheapest."""
        shares = {measure: getattr(self, name) for name, measure in PROMISES.items()}
        return [Promise(measure, share) for measure, share in shares.items() if share]

    @property
    def searches_bands(self) -> bool:
        return self.review_cost is not None and not self.accept_or_review

    @property
    def weighs_misses(self) -> bool:
        return bool(self.fn_cost or self.min_recall)

    def without(self, *names: str) -> Settings:
        """The same settings, with some back at their defaults."""
        return replace(self, **{name: getattr(Settings, name) for name in names})

    def missing_stakes(self) -> str | None:
        """What is missing, if nothing weighs against misses or nothing against flags."""
        limited = (
            self.min_precision
            or self.max_flags_per_day is not None
            or self.max_false_positive_rate not in (None, 1)
        )
        weighs_flags = self.flag_cost or self.fp_cost or limited
        missing = []
        if self.accept_or_review:
            if not weighs_flags:
                missing.append(
                    "Nothing weighs against wrong answers: set the cost of accepting one."
                )
            if not self.review_cost and self.max_reviews_per_day is None:
                missing.append(
                    "Nothing weighs against reviews: set the cost of a review, or the most"
                    " reviews a day."
                )
            return " ".join(missing) or None
        if not self.weighs_misses:
            missing.append(
                "Nothing weighs against misses: set the cost of a miss, or a least recall."
            )
        if not weighs_flags:
            missing.append(
                "Nothing weighs against flags: set the cost of a flag or of a false alarm,"
                " a least precision, a highest false-positive rate, or the most flags a day."
            )
        return " ".join(missing) or None


def request_for(name: str) -> str:
    """What to ask for, when a setting's value will not do."""
    wanted = {
        **dict.fromkeys(SHARES, "a share from 0% to 100%"),
        **dict.fromkeys(("base_rate", *PROMISES), "a share above 0% and below 100%"),
        "per_week": "a number above 0",
        "threshold": "a number",
        "accept_or_review": "true or false",
    }
    return f"Enter {wanted.get(name, 'a number, 0 or more,')} for {NAMES[name]}."


def _check(name: str, value: object) -> None:
    number = float(value) if isinstance(value, (float, int, Real)) else nan
    if name == "threshold":
        valid = isfinite(number)
    elif name == "accept_or_review":
        valid = isinstance(value, bool)
    elif name == "base_rate" or name in PROMISES:
        valid = 0 < number < 1
    elif name in SHARES:
        valid = 0 <= number <= 1
    elif LARGEST < number < inf:
        raise CutlineError(f"Enter a smaller number for {NAMES[name]}.", field=name)
    else:
        valid = 0 < number < inf or (number == 0 and name != "per_week")
    if not valid:
        raise CutlineError(request_for(name), field=name)


def _edges(band: Sequence[object]) -> tuple[float, float]:
    edges = [float(edge) for edge in band if isinstance(edge, Real) and isfinite(edge)]
    if len(edges) != 2 or len(band) != 2 or edges[0] > edges[1]:
        raise CutlineError("A band is two numbers, the lower one first.", field="band")
    return edges[0], edges[1]
