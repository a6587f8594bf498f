"""Runs the page's calls inside the browser's worker, one step at a time.

Each step answers with one of these, as JSON, except that a result in bytes is sent as it is:

    {"value": ...}     the result
    {"share": 0.4}     a job has paused, and waits for its next step
    {"missing": key}   the page must hand something over, and call again
    {"module": name}   the page must load a module, and call again
    {"error": {...}}   the kind, message and field of a failure
"""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from json import JSONDecoder, JSONEncoder
from time import perf_counter
from traceback import format_tb
from types import CoroutineType, GeneratorType
from typing import Any

from cutline.errors import CutlineError
from cutline.jobs import Job

from .archives import finder
from .held import Missing
from .wheels import bundled_cause

SLICE = 0.01  # Seconds for which a job may run before other calls get a turn.
# A drag replaces these calls every frame. One that paused would be dropped, and nothing be drawn.
FIRST_SLICES = {"explorer.fixed": 0.1, "explorer.first_look": 0.1, "cell.run_live": 0.1}

Reply = str | bytes
_decode = JSONDecoder().decode
_encode = JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":")).encode
_jobs: dict[int, Job[Any]] = {}


def begin(call: int, name: str, arguments: str, content: Any = None) -> Reply | Awaitable[Reply]:
    """Take the first step of a call. "explorer.fixed" is `fixed` in `calls/explorer.py`."""
    try:
        module, _, function = name.rpartition(".")
        extra = {} if content is None else {"content": content.to_bytes()}
        run = getattr(import_module(f"cutline.browser.calls.{module}"), function)
        result = run(**_decode(arguments), **extra)
        reply = partial(_reply, call, FIRST_SLICES.get(name, SLICE))
        return _awaited(result, reply) if isinstance(result, CoroutineType) else reply(result)
    except BaseException as error:
        return _failure(error)


def resume(call: int, seconds: float = SLICE) -> Reply:
    """Run a paused job for one more slice."""
    job, until = _jobs.pop(call), perf_counter() + seconds
    try:
        try:
            share = next(job)
            while perf_counter() < until:
                share = next(job)
        except StopIteration as end:
            return _success(end.value)
    except BaseException as error:
        return _failure(error)
    _jobs[call] = job
    return _encode({"share": share})


def drop(call: int) -> None:
    """Forget a paused job that nobody waits for."""
    _jobs.pop(call, None)


def _reply(call: int, seconds: float, result: object) -> Reply:
    if isinstance(result, GeneratorType):
        _jobs[call] = result
        return resume(call, seconds)
    return _success(result)


async def _awaited(result: Awaitable[object], reply: Callable[[object], Reply]) -> Reply:
    try:
        return reply(await result)
    except BaseException as error:
        return _failure(error)


def _success(value: object) -> Reply:
    if name := finder.take_wanted():  # A learner's code caught the request for it.
        return _encode({"module": name})
    return value if isinstance(value, bytes) else _encode({"value": value})


def _failure(error: BaseException) -> Reply:
    if name := finder.take_wanted() or bundled_cause(error):
        return _encode({"module": name})
    if isinstance(error, Missing):
        return _encode({"missing": error.key})
    if isinstance(error, CutlineError):
        return _encode({"error": {"kind": "input", "message": str(error), "field": error.field}})
    if isinstance(error, MemoryError):
        return _encode({"error": {"kind": "crashed", "message": "Python ran out of memory."}})
    message = f"Python met an error that it did not expect ({type(error).__name__}: {error})."
    trace = "".join(format_tb(error.__traceback__))
    return _encode({"error": {"kind": "crashed", "message": message, "trace": trace}})
