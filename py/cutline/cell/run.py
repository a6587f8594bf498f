"""One run of a cell: the code, its last expression, its figures, and the author's check."""

import ast
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from decimal import localcontext
from inspect import CO_COROUTINE
from typing import Any
from warnings import catch_warnings

from cutline.text.words import listing

from . import plots, script
from .faults import FILE, Fault, fault_from
from .guard import Guard
from .output import Output, captured, shortened
from .plots import Picture

Names = dict[str, Any]


@dataclass
class Result:
    """What a run left to show. `passed` is None unless a check came to a verdict."""

    printed: str = ""
    value: str | None = None
    figures: list[Picture] = field(default_factory=list)
    fault: Fault | None = None
    notes: list[str] = field(default_factory=list)
    passed: bool | None = None
    hint: str = ""


async def run_code(
    code: str,
    names: Names,
    check: str | None = None,
    *,
    then: Callable[[Names], None] | None = None,
    on_print: Callable[[str], None] | None = None,
) -> Result:
    """Run code in `names`. It may use `await` outside a function. This never raises.

    `check` is code that runs next, in the same names; a failed `assert` in it becomes the hint.
    `then` is called with the names last of all, and its errors count as the learner's.
    """
    result, output, guard = Result(), Output(on_print), Guard()
    script.register(code, names)
    failure = None
    # The core rounds with `decimal`, so a run gets a context of its own.
    with captured(output), localcontext(), catch_warnings(), ExitStack() as stack:
        if plots.in_use():
            stack.enter_context(plots.collected(result.figures))
        try:
            try:
                value = await _evaluate(code, FILE, names)
                if plots.in_use():
                    value = None if plots.absorbed(value, result.figures) else value
                    plots.collect(result.figures)
                result.value = None if value is None else shortened(repr(value))
            finally:
                restored = guard.restore()
                if restored:
                    result.notes.append(_restored(restored))
            if check:
                result.hint = await _objection(check, names, code)
                result.passed = not result.hint
            if then:
                then(names)
        except BaseException as error:  # sys.exit() and the like end the run, not Python.
            if isinstance(error, MemoryError):
                names.clear()
            failure = error
    guard.restore()
    result.fault = None if failure is None else fault_from(failure, code)
    result.printed = output.text()
    return result


async def _evaluate(code: str, file: str, names: Names) -> object:
    """Run code, and return the value of its last line if that is an expression."""
    body = ast.parse(code, file).body
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    parts = [compile(ast.Module(body, []), file, "exec", flags)]
    if isinstance(last, ast.Expr):
        parts.append(compile(ast.Expression(last.value), file, "eval", flags))
    value, evaluate = None, eval  # The first part may replace the built-in.
    for part in parts:
        value = evaluate(part, names)
        if part.co_flags & CO_COROUTINE:
            value = await value
    return value


async def _objection(check: str, names: Names, code: str) -> str:
    """What the check has against the learner's code, or "" if it passes."""
    try:
        with captured(Output()):
            await _evaluate(check, "<check>", dict(names))
    except AssertionError as error:
        return shortened(str(error)) or "Look at the task again."
    except Exception as error:
        fault = fault_from(error, code)
        if fault.line is not None:
            raise
        return f"The check could not use your answer. {fault.message}"
    return ""


def _restored(names: list[str]) -> str:
    listed = listing(names[:5], total=len(names))
    return (
        f"Your code changed {listed}. The change lasted for this run only, because the charts "
        "need the original. To change the charts, define a function named cost."
    )
