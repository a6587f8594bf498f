"""The languages in which a rule is written. Each takes a score that is a number or text.

Two SQL dialects are the fewest: MySQL reads "score" as a string, and PostgreSQL has no backticks.
A rule with no branches gives the action `always` to every row that has a score.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Path: TypeAlias = Sequence[str | int]  # A column's name, then any steps into its JSON.


class Branch(NamedTuple):
    """The action for a score that passes a comparison, such as `>= 0.5`."""

    operator: str
    number: str
    action: str


def python(path: Path, branches: Sequence[Branch], always: str) -> str:
    """An expression of `row`. NaN passes no comparison, and so gives None."""
    score = f"float(row{''.join(f'[{step!r}]' for step in path)})"
    if not branches:
        return f'"{always}" if {score} < float("inf") else None'
    choices = [f'"{b.action}" if {score} {b.operator} {b.number} else ' for b in branches]
    return f"{''.join(choices)}None"


def sql(path: Path, branches: Sequence[Branch], always: str) -> str:
    """For PostgreSQL, DuckDB and SQLite.

    SQLite casts any text to a number, and the others rank NaN above all numbers. So the score must
    first be seen to hold a digit, and nothing that a number does not.
    """
    column, *inner = path
    steps = [str(step) if isinstance(step, int) else _quoted(step, "'") for step in inner]
    cell = _quoted(str(column), '"')
    if steps:
        cell = f"{' -> '.join([cell, *steps[:-1]])} ->> {steps[-1]}"
    text = f"TRIM(CAST({cell} AS TEXT))"
    is_number = f"LTRIM({text}, '0123456789+-.eE') = ''\n  AND LTRIM({text}, '+-.eE') <> ''"
    return _case(is_number, f"CAST({cell} AS DOUBLE PRECISION)", branches, always)


def mysql(path: Path, branches: Sequence[Branch], always: str) -> str:
    """For MariaDB and MySQL, which also cast any text to a number."""
    column, *inner = path
    cell = _quoted(str(column), "`")
    if inner:
        steps = (
            f"[{step}]" if isinstance(step, int) else f".{json.dumps(step, ensure_ascii=False)}"
            for step in inner
        )
        route = _quoted("$" + "".join(steps).replace("\\", "\\\\"), "'")
        cell = f"JSON_VALUE({cell}, {route})"
    is_number = f"TRIM({cell}) REGEXP '^[-+]?([0-9]+[.]?|[.][0-9])[0-9]*([eE][-+]?[0-9]+)?$'"
    return _case(is_number, f"CAST({cell} AS DOUBLE)", branches, always)


def _case(is_number: str, score: str, branches: Sequence[Branch], always: str) -> str:
    """There is no ELSE, so a row with no score gets NULL and does not pass unseen."""
    if not branches:
        return f"CASE WHEN {is_number} THEN '{always}' END"
    lines = [f"  WHEN {score} {b.operator} {_double(b.number)} THEN '{b.action}'" for b in branches]
    return "\n".join([f"CASE WHEN {is_number} THEN CASE", *lines, "END END"])


def _double(number: str) -> str:
    """DuckDB reads a long literal as a decimal, and then rounds it twice. An exponent stops it."""
    return f"{number}e0" if len(number) > 15 and "e" not in number else number


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark
