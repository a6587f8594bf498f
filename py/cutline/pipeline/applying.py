"""`cutline.apply`: the actions for a file, a data frame or some scores."""

from __future__ import annotations

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.errors import CutlineError
from cutline.jobs import finish
from cutline.search.analysis import Analysis

if TYPE_CHECKING:
    from cutline.files.table import Table
    from cutline.model.source import Source


def apply(
    record: Analysis | str | PathLike[str],
    rows: Any,
    *,
    score: object = None,
    sheet: str | None = None,
    all_rows: bool = False,
    any_scale: bool = False,
) -> list[str]:
    """The action for each row, in order. The keywords are the options of `cutline apply`.

    `record` is the path of a decision record, or what `analyze` returned. `rows` is a data frame,
    the path of a file, or the scores alone. What the command would note is a warning here.

    >>> import cutline
    >>> answer = cutline.analyze([(0.9, True), (0.6, True), (0.2, False)], fp_cost=1, fn_cost=5)
    >>> cutline.apply(answer, [0.95, 0.1])
    ['flag', 'pass']
    """
    from cutline.files.frames import name_of
    from cutline.files.reader import bytes_of
    from cutline.record.stored import loads

    from .rule import Rule
    from .run import Run

    if isinstance(record, Analysis):
        rule = Rule.on(record.cases, record.at_chosen().settings)
    else:
        rule = Rule.recorded(loads(bytes_of(Path(record))))
    column = None if score is None else name_of(score)
    table = _table(rows, rule.source, sheet)
    run = Run(rule, table, score=column, all_rows=all_rows, any_scale=any_scale)
    actions = run.actions()
    for note in run.notes():
        warnings.warn(note, stacklevel=2)
    return actions


def _table(rows: Any, source: Source, sheet: str | None) -> Table:
    from cutline.files.frames import Frame, is_frame
    from cutline.files.reader import bytes_of
    from cutline.model.golden import GoldenSet

    from .opening import table_for

    if isinstance(rows, str | PathLike):
        return finish(table_for(source, bytes_of(Path(rows)), Path(rows).name, sheet))
    if is_frame(rows):
        return Frame(rows)
    if isinstance(rows, GoldenSet):
        rows = rows.scores
    if not hasattr(rows, "__iter__") or len(getattr(rows, "shape", ())) > 1:
        raise CutlineError("Give one score for each row, as in predict_proba(X)[:, 1].")
    return Frame({source.score: rows if hasattr(rows, "shape") else list(rows)})
