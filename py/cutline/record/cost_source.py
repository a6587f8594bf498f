"""The code of a cost function that was given in Python, for a record to hold."""

from collections.abc import Callable
from inspect import getsource
from textwrap import dedent
from typing import Any

from cutline.errors import CutlineError
from cutline.model.cost_function import CostFunction
from cutline.model.problem import Outcome, Problem

STAND_ALONE = (
    "A record holds the code of its cost function, so that must stand alone. Write it with def,"
    " in a file or a notebook, with its own numbers and imports inside it."
)


def cost_source(problem: Problem, outcomes: list[Outcome]) -> str:
    """Code that defines `cost`, and that gives these outcomes' costs with nothing else at hand."""
    function: Callable[..., object] = getattr(problem.own_cost, "function")  # noqa: B009
    names: dict[str, Any] = {}
    try:
        code, name = dedent(getsource(function)), function.__name__
        if not code.startswith("def "):  # A lambda's source is the whole line that it stands in.
            raise CutlineError(STAND_ALONE)
        code += "" if name == "cost" else f"\n\ncost = {name}\n"
        exec(code, names)  # It is the caller's own function, which has run already.
        alone = CostFunction(names["cost"])
        is_same = all(alone(each.counts, problem.settings) == each.cost for each in outcomes)
    except (CutlineError, OSError, TypeError, NameError, SyntaxError) as error:
        raise CutlineError(STAND_ALONE, field="cost") from error
    if not is_same:
        raise CutlineError(STAND_ALONE, field="cost")
    return code
