"""The score column as another program meets it, without the reader's tidying."""

from math import isfinite
from typing import Any

from .cells import number
from .names import distinct
from .table import Table


def header_paths(above: list[list[str]], names: list[str]) -> list[tuple[str | int, ...]]:
    """The untidied cells behind the names, from the rows above the first case. No header, none."""
    return [(cell,) for cell in above[-1]] if above and distinct(above[-1]) == names else []


def score_spelling(table: Table, name: str) -> dict[str, Any]:
    """The fields of `Source` that an exported rule needs."""
    place, decimal = table.names.index(name), table.decimal(name)
    keys = [tuple(str(step).strip().casefold() for step in path) for path in table.paths]
    named = place < len(keys) and any(keys[place]) and keys.count(keys[place]) == 1
    return {
        "score_path": tuple(table.paths[place]) if named else (),
        "score_place": None if named else place + 1,
        "plain_scores": all(_is_plain(cell, decimal) for cell in table.head[name]),
    }


def _is_plain(cell: str, decimal: str | None) -> bool:
    """Whether `float` finds the score that the reader does, if there is one."""
    score = number(cell, decimal)
    try:
        return not isfinite(score) or float(cell) == score
    except ValueError:
        return False
