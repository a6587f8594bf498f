"""The one reader of golden sets, behind the page, the library and the command.

A file goes through four steps: `formats` makes a table of its bytes, `suggest` fills in the
columns that were not named, `columns` parses them, and `reading` makes the golden set.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, cast

from cutline.errors import CutlineError
from cutline.jobs import Job, finish
from cutline.model.golden import GoldenSet

from .instructions import ROLES, Instructions
from .limits import MOST_BYTES, check_size
from .reading import Reading, open_file, open_table


def read(
    path: str | PathLike[str] | Any,
    *,
    score: str | None = None,
    label: str | None = None,
    positive: object = None,
    predicted: str | None = None,
    weight: str | None = None,
    sample_weight: str | None = None,
    amount: str | None = None,
    group: str | None = None,
    id: str | None = None,
    text: str | None = None,
    versus: str | None = None,
    versus_predicted: str | None = None,
    sheet: str | None = None,
    where: Mapping[str, object] | None = None,
    negatives: Iterable[object] = (),
    reverse: bool = False,
    skip_bad_rows: bool = False,
) -> GoldenSet:
    """Read a golden set from a CSV, TSV, JSON, JSON Lines or xlsx file, perhaps gzipped.

    In place of a path, it takes a pandas or polars data frame, or a dictionary of columns.

    `score` and `label` name columns, and `positive` is the label of the cases to catch. Each may
    be left out where the file leaves no doubt. With `predicted`, a case is positive when that
    column agrees with the label. `reverse` flags low scores. A row that cannot be used raises
    `CutlineError`, unless `skip_bad_rows` is set; `.source.left_out` then counts such rows.

    `where={"split": "test"}` reads only some rows; a list of values means any of them.
    `negatives` are further labels that count as negative. `text` names the column that gives
    each case its `.text`. `versus` names a second model's scores, and `versus_predicted` its
    answers; the set's `.versus` is then that model's set of the same rows.
    """
    choice = Instructions(
        score=score,
        label=label,
        positive=None if positive is None else str(positive),
        predicted=predicted,
        weight=weight,
        sample_weight=sample_weight,
        where=[(name, value) for name, values in (where or {}).items() for value in _texts(values)],
        negatives=_texts(negatives),
        amount=amount,
        group=group,
        id=id,
        text=text,
        versus=versus,
        versus_predicted=versus_predicted,
        sheet=sheet,
        reverse=reverse,
        skip_bad_rows=skip_bad_rows,
    )
    reading = open_path(path, choice) if isinstance(path, str | PathLike) else _frame(path, choice)
    for warning in filter(None, [reading.backwards, *reading.doubts]):
        warnings.warn(warning, stacklevel=2)
    return reading.cases


def _frame(data: object, choice: Instructions) -> Reading:
    from .frames import NAME, Frame, is_frame, name_of

    if not is_frame(data):
        raise CutlineError(
            f"This {type(data).__name__} cannot be read. Give the path of a file, a data frame,"
            " or a dictionary of columns."
        )
    given = {role: getattr(choice, role) for role in ROLES}  # A frame's names need not be text.
    names: dict[str, Any] = {
        role: name_of(name) for role, name in given.items() if name is not None
    }
    where = [(name_of(name), value) for name, value in choice.where]
    return finish(open_table(Frame(data), NAME, choice._replace(**names, where=where)))


def _texts(given: object) -> list[str]:
    """One value or several, as text."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(map(str, cast(Iterable[object], given) if several else [given]))


def from_bytes(content: bytes, name: str, **choice: Any) -> Job[GoldenSet]:
    r"""What `read` does, for a file in memory, as a job that can run in slices.

    >>> finish(from_bytes(b"Score;Label\r\n0,85;yes\r\n0,2;no\r\n", "cases.csv"))[0]
    Case(score=0.85, truth=True, weight=1)
    """
    reading = yield from open_file(content, name, Instructions(**choice))
    return reading.cases


def open_path(path: str | PathLike[str], choice: Instructions) -> Reading:
    """A file's golden set, with what the user should know about how it was read."""
    file = Path(path)
    return finish(open_file(bytes_of(file), file.name, choice))


def bytes_of(file: Path) -> bytes:
    """A file's content, or a plain reason why it cannot be had."""
    try:
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)  # A pipe does not say how long it is.
    except OSError as error:
        raise CutlineError(f"Cannot open {file}: {error.strerror}.") from None
