"""A learner's own cost function. It is called with the counts and prices that it names."""

from __future__ import annotations

from collections.abc import Callable
from inspect import Parameter, signature
from math import floor, isfinite
from numbers import Real
from typing import Any

from cutline.errors import CutlineError

from .counts import COUNTS, Counts
from .settings import PRICES, Settings

EXTRAS = ("missed_amount", "reviewer_misses", "reviewer_alarms")


class CostFunction:
    """Calls a function with the counts and prices that its parameters name.

    >>> CostFunction(lambda missed, fn_cost: fn_cost * missed**2).unused
    ['flag_cost', 'fp_cost', 'review_cost']
    """

    def __init__(self, function: Callable[..., object]) -> None:
        if not callable(function):
            message = f"cost must be a function, but it is {_shown(function)}. Start with def cost("
            raise CutlineError(f"{message}flagged, missed):", field="cost")
        self.function = function
        self.defaults: dict[str, object] = {}
        self.names: list[str] = []
        for name, parameter in signature(function).parameters.items():
            if parameter.kind is Parameter.VAR_KEYWORD:
                self.names += [*COUNTS, *EXTRAS, *PRICES]
            elif name in (*COUNTS, *EXTRAS, *PRICES):
                self.names.append(name)
                if parameter.default is not Parameter.empty:
                    self.defaults[name] = parameter.default
            elif parameter.default is Parameter.empty:
                known = ", ".join([*COUNTS, *PRICES])
                message = (
                    f"cost asks for “{name}”, which Cutline cannot give. It can take: {known}."
                )
                raise CutlineError(message, field="cost")
        self.unused = [name for name in PRICES if name not in self.names]
        self._counts = [name for name in self.names if name not in PRICES]
        self._prices = [name for name in self.names if name in PRICES]

    def box_notes(self, settings: Settings) -> dict[str, str]:
        """What to say beside a setting that the built-in total would count, and this does not."""
        enough, wanted = {"reviewer_misses", "missed_amount"}, "reviewer_misses and reviewer_alarms"
        if settings.accept_or_review:
            enough, wanted = {"reviewer_alarms"}, "reviewer_alarms"
        if settings.reviewer_accuracy == 1 or enough & {*self.names}:
            return {}
        return {"reviewer_accuracy": f"To price reviewers' mistakes, cost must take {wanted}."}

    def __call__(self, counts: Counts, settings: Settings) -> float:
        given = {name: getattr(counts, name) for name in self._counts}
        for name in self._prices:
            price = getattr(settings, name)
            given[name] = self.defaults.get(name, 0) if price is None else price
        try:
            result = self._result(given)
            if isinstance(result, (float, int, Real)) and isfinite(result):
                return float(result)
        except (Exception, SystemExit) as error:
            message = f"cost raised {type(error).__name__} {_where(given)}: {error}"
            raise CutlineError(message, field="cost") from error
        hint = "Is a return missing?" if result is None else "It must return a finite number."
        raise CutlineError(f"cost returned {_shown(result)} {_where(given)}. {hint}", field="cost")

    def _result(self, given: dict[str, Any]) -> object:
        """Weighted counts have fractions, which code such as `range(missed)` cannot take."""
        try:
            return self.function(**given)
        except (TypeError, LookupError):
            if all(isinstance(given[name], int) for name in self._counts):
                raise
        return self._interpolated(given)

    def _interpolated(self, given: dict[str, Any]) -> object:
        """The cost between whole counts, from those around them. A straight sum comes out exact.

        This is simplex interpolation: round all down, then up one by one, largest fraction first.
        """
        whole = given | {name: floor(given[name]) for name in self._counts}
        fractions = {name: given[name] - whole[name] for name in self._counts}
        last: Any = self.function(**whole)
        total = last
        for name in sorted(filter(fractions.get, fractions), key=lambda name: -fractions[name]):
            whole[name] += 1
            cost: Any = self.function(**whole)
            total += fractions[name] * (cost - last)
            last = cost
        return total


def _where(given: dict[str, object]) -> str:
    counts = [f"{name}={value:g}" for name, value in given.items() if name in COUNTS]
    return "at " + ", ".join(counts) if counts else "when it was called"


def _shown(value: object) -> str:
    text = repr(value)[:40]
    return f"the text {text}" if isinstance(value, str) else text
