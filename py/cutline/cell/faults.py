"""An exception, retold for a learner: their own lines, the error, and what to try next."""

import traceback
from dataclasses import dataclass
from itertools import groupby

from cutline.errors import CutlineError

from .output import FLOOD, Flood, shortened

FILE = "<cell>"
MOST_STEPS = 8


@dataclass(frozen=True)
class Fault:
    """Why a run failed. `line` is the learner's line that was running, counted from 1."""

    message: str
    line: int | None = None
    steps: str = ""
    hint: str = ""
    brief: str = ""  # The error alone, without the counts that `cost` was given.
    out_of_memory: bool = False
    missing: str | None = None  # The module that could not be imported.


def fault_from(error: BaseException, code: str) -> Fault:
    lines = code.split("\n")
    cause = (error.__cause__ or error) if isinstance(error, CutlineError) else error
    places = [
        (number, frame.f_code.co_name)
        for frame, number in traceback.walk_tb(cause.__traceback__)
        if frame.f_code.co_filename == FILE and number
    ]
    if isinstance(error, SyntaxError) and error.filename == FILE and error.lineno:
        places = [(min(error.lineno, len(lines)), "<module>")]
    return Fault(
        message=shortened(_message(error)),
        line=places[-1][0] if places else None,
        steps=_steps(places, lines),
        hint=_hint(cause),
        brief=shortened(_message(cause), 200),
        out_of_memory=isinstance(cause, MemoryError),
        missing=cause.name if isinstance(cause, ModuleNotFoundError) else None,
    )


def _steps(places: list[tuple[int, str]], lines: list[str]) -> str:
    """The traceback, from the learner's first line to their last, with repeats folded."""
    steps = []
    for (number, function), repeats in groupby(places):
        where = "" if function == "<module>" else f", in {function}"
        times = len(list(repeats))
        again = f" ({times:,} times)" if times > 1 else ""
        source = shortened("".join(lines[number - 1 : number]).strip(), 200)
        steps.append(f"Line {number}{where}{again}\n    {source}")
    if len(steps) > MOST_STEPS:
        steps[MOST_STEPS // 2 : -MOST_STEPS // 2] = [f"… {len(steps) - MOST_STEPS:,} more calls …"]
    return "\n".join(steps)


def _message(error: BaseException) -> str:
    if isinstance(error, Flood):
        return f"Your code printed more than {FLOOD:,} characters, so it was stopped."
    if isinstance(error, CutlineError):
        return str(error)
    summary = traceback.TracebackException.from_exception(error, limit=0)
    summary.__notes__ = None  # Pyodide's notes give advice that does not work on a closed site.
    return list(summary.format_exception_only())[-1].strip()


def _hint(error: BaseException) -> str:
    match error:
        case Flood():
            return "Look for a print() in a loop that never ends, or print only a few rows."
        case RecursionError():
            return (
                "A function kept calling itself. Give it a case in which it stops, or use a loop."
            )
        case MemoryError():
            return "Python ran out of memory. Look for a list or a string that grows without end."
        case OverflowError() if "index-sized" in str(error):
            return "That is more than fits in memory. Try a smaller size."
        case EOFError():
            return "input() cannot ask questions here. Put the value in the code: price = 30."
        case SystemExit():
            return "sys.exit() ended this run early. Remove it, and the code will run to its end."
        case ModuleNotFoundError(name="matplotlib"):
            return (
                "This site was built without matplotlib, so it cannot draw plots. "
                "Everything else works: print the numbers instead."
            )
        case ModuleNotFoundError(name=name):
            return (
                f"This site does not include {name}, and the cell cannot reach the internet. "
                "Check the spelling. You can use cutline and Python's standard library."
            )
        case ValueError() if "Can't fetch metadata" in str(error):
            return "micropip can only install the packages that this site includes."
        case RuntimeError() if "stack switch" in str(error):
            return (
                "Python cannot wait here in this browser. "
                "In place of asyncio.run(main()), write await main() outside any function."
            )
        case ZeroDivisionError():
            return (
                "A count can be 0, such as when nothing is flagged. Test for that before dividing."
            )
        case SyntaxError(msg=str(said)) if "invalid character" in said:
            return 'Python needs plain signs: * for ×, / for ÷, - for minus, and " for quotes.'
        case NameError():
            return "Each run starts afresh, with only cases, threshold, band and cutline defined."
    return ""
