"""A table's rows, each with its action, as CSV: commas, line feeds and UTF-8."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from itertools import chain, compress, count, islice
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.files.delimited import Delimited
from cutline.files.phrases import choices, counted, quoted
from cutline.jobs import Job

from .rule import ACTIONS, NO_SCORE, NOT_COVERED, REVIEW
from .run import Run
from .spreadsheet import as_texts

COLUMN = "action"
_NEEDS_QUOTES = re.compile('[,"\r\n]').search


class Export(NamedTuple):
    content: bytes
    said: list[str]  # The count of each action, and then any notes.


def export(run: Run, *, only: str | None = None, for_spreadsheet: bool = False) -> Job[Export]:
    """Every row, or `only` those with one action. Rows with no score join the review queue.

    A CSV's own cells pass through unchanged, unless the result is `for_spreadsheet`.
    """
    kept = _kept(run, only)
    guarded = for_spreadsheet or not isinstance(run.table, Delimited)
    column = _free_name(run.table.names)
    parts = [_lines([[name] for name in (*run.table.header, column)], guarded=guarded)]
    for block, actions in run.rows():
        columns = [*block.columns, actions]
        if kept:
            keep = list(map(kept.__contains__, actions))
            columns = [list(compress(cells, keep)) for cells in columns]
        parts.append(_lines(columns, guarded=guarded))
        yield block.share
    said = [run.tally(), *_selection(run, kept), *run.notes()]
    if column != COLUMN:
        said.append(
            f"The file already has a column {quoted(COLUMN)}, so the new one is {quoted(column)}."
        )
    return Export(b"".join(parts), said)


def is_export(start: bytes) -> bool:
    """Whether a file that starts so is one of these: its last column holds actions."""
    rows = csv.reader(StringIO(start.decode("utf-8-sig", errors="replace"), newline=""))
    ends = ["".join(row[-1:]) for row in islice(rows, 100)]
    header, *actions = (ends[:-1] if len(ends) > 2 else ends) or [""]  # The last may be cut short.
    return bool(re.fullmatch(rf"{COLUMN}(_\d+)?", header)) and set(actions) <= set(ACTIONS)


def _kept(run: Run, only: str | None) -> set[str]:
    if only is None:
        return set()
    if only not in (*run.rule.choices, NO_SCORE, NOT_COVERED):
        given = choices(run.rule.choices)
        raise CutlineError(f"This rule gives {given}, and never {quoted(only)}.", field="only")
    return {only, NO_SCORE} if only == REVIEW else {only}


def _selection(run: Run, kept: set[str]) -> list[str]:
    if not kept:
        return []
    said = f"The result has {sum(run.counts[action] for action in kept):,} of them."
    unscored = f"the {counted(run.counts[NO_SCORE], 'row')} with no score"
    if not run.counts[NO_SCORE] or kept == {NO_SCORE}:
        return [said]
    if NO_SCORE in kept:
        return [f"{said} That includes {unscored}, which a person must decide too."]
    return [f"{said} That leaves out {unscored}, which a person must decide."]


def _free_name(names: Sequence[str]) -> str:
    """A column that the file has is never replaced."""
    taken = set(map(str.casefold, names))
    wanted = chain([COLUMN], (f"{COLUMN}_{number}" for number in count(2)))
    return next(name for name in wanted if name not in taken)


def _lines(columns: list[list[str]], *, guarded: bool) -> bytes:
    """Most columns need no quotes. Seeing that at once is far quicker than `csv.writer`."""
    written = (_fields(as_texts(cells) if guarded else cells) for cells in columns)
    rows = map(",".join, zip(*written, strict=True))
    return "\n".join([*rows, ""]).encode(errors="backslashreplace")


def _fields(cells: list[str]) -> list[str]:
    text = "".join(cells)
    if not any(mark in text for mark in ',"\r\n'):
        return cells
    return ['"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES(cell) else cell for cell in cells]
