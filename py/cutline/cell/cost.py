"""The `cost` function that a run defines, on its way to the explorer."""

from math import inf
from typing import Any

from cutline.errors import CutlineError
from cutline.model.cost_function import CostFunction
from cutline.model.counts import Counts
from cutline.model.golden import GoldenSet
from cutline.model.policy import Policy
from cutline.model.problem import Problem
from cutline.model.settings import Settings

from .faults import Fault, fault_from
from .output import Output, captured


class CellCost(CostFunction):
    """A cost function that remembers where in the cell it last failed."""

    def __init__(self, names: dict[str, Any], code: str) -> None:
        super().__init__(names["cost"])
        self.namespace, self.code = names, code
        self.fault: Fault | None = None

    def __call__(self, counts: Counts, settings: Settings) -> float:
        try:
            return super().__call__(counts, settings)
        except CutlineError as error:
            self.fault = fault_from(error, self.code)
            raise

    def try_out(self, cases: GoldenSet, settings: Settings) -> None:
        """Call it at the policy in use, and at both extremes, where most mistakes show.

        Only the first call may print. The search makes thousands more.
        """
        problem = Problem(cases, settings, self)
        problem.outcome(settings.policy)
        with captured(Output()):
            problem.outcome(Policy())
            problem.cost(problem.counts(-inf, -inf))
        self.silence()

    def silence(self) -> None:
        """Drop whatever the function prints from now on."""
        self.namespace.setdefault("print", lambda *_, **__: None)

    def omissions(self, cases: GoldenSet, settings: Settings) -> list[str]:
        """Notes on what the built-in total would count, and this function does not."""
        notes = list(self.box_notes(settings).values())
        if cases.amounts is not None and "missed_amount" not in self.names:
            notes.append("To weigh each miss by its amount, take missed_amount in place of fn.")
        return notes
