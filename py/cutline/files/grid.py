"""Rows as a spreadsheet holds them: perhaps titles, then a header, then the cases."""

from collections.abc import Sequence
from operator import itemgetter

from .cells import is_missing, is_number
from .names import distinct, hints
from .table import Block

TOP_ROWS = 60  # The header is looked for among these.


def find_header(top: list[list[str]]) -> tuple[list[str], int]:
    """The column names, and how many rows come before the first case.

    A header is the row with the most words above columns of numbers.

    >>> find_header([["March results"], [], ["score", "label"], ["0.9", "1"]])
    (['score', 'label'], 3)
    >>> find_header([["0.9", "spam"], ["0.2", "ham"]])
    (['column 1', 'column 2'], 0)
    """
    rows = {place: row for place, row in enumerate(top) if _filled(row) > 1}
    if not rows:
        return [], 0
    body = list(rows.values())[len(rows) // 2 :][-12:]
    width = max(map(len, body))
    numeric = [c for c in range(width) if any(c < len(r) and is_number(r[c]) for r in body)]
    ranks: dict[int, tuple[int, int, int]] = {}
    run = 0  # Cases in a row. After three, the table has begun.
    for place, row in rows.items():
        above = [row[column] for column in numeric if column < len(row)]
        worded = sum(not is_number(cell) and not is_missing(cell) for cell in above)
        numbered = len(row) > 2 and row == ["", *map(str, range(len(row) - 1))]  # As pandas does.
        if worded or numbered or not numeric:
            ranks[place], run = (worded, _filled(row), sum(map(bool, map(hints, row)))), 0
        elif (run := run + (len(row) == width)) == 3:
            break
    if not ranks:
        return distinct([""] * width), min(rows)
    header = max(ranks, key=ranks.__getitem__) if numeric else min(ranks)
    return distinct(top[header]), header + 1


def block_of(
    rows: list[list[str]], lines: Sequence[int], width: int, wanted: Sequence[int], share: float
) -> Block:
    """A block from rows of any length. A row that is too long has slipped, and is not trusted."""
    if set(map(len, rows)) == {width}:
        columns = [list(map(itemgetter(column), rows)) for column in wanted]
        if all(map(str.strip, columns[0])):
            return Block(lines, columns, share)
    kept, broken = {}, []
    for line, row in zip(lines, rows, strict=True):
        if len(row) > width and "".join(row[width:]).strip():
            broken.append((line, "more cells than the header"))
        elif "".join(row).strip():
            kept[line] = row + [""] * (width - len(row))
    columns = [list(map(itemgetter(column), kept.values())) for column in wanted]
    return Block(list(kept), columns, share, broken)


def text_of(value: object) -> str:
    """A value from a workbook or from JSON, as a cell of text."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))
