"""Rows as a spreadsheet holds them: perhaps titles, then a header, then the cases."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import NamedTuple

from .cells import UNSAVED, Native, is_measurement, is_missing, is_number
from .limits import check_columns
from .names import distinct, hints
from .table import BLOCK_CELLS, Block

TOP_ROWS = 60  # The header is looked for among these.
TOO_LONG = "more cells than the header"


class Layout(NamedTuple):
    names: list[str]
    skipped: int  # How many rows come before the first case.
    titles: Sequence[int] = ()  # Rows of text above the header, counted from 1.
    strays: Sequence[int] = ()  # Rows above the header that look like cases.


def top_of(rows: Iterable[list[str]]) -> list[list[str]]:
    top = []
    for row in islice(rows, TOP_ROWS):
        check_columns(len(row))
        top.append(row)
    return top


def find_header(top: list[list[str]]) -> Layout:
    """The column names, and what lies above the first case.

    A header is the row with the most words above columns of numbers.

    >>> find_header([["March results"], [], ["score", "label"], ["0.9", "1"]])
    Layout(names=['score', 'label'], skipped=3, titles=[1], strays=[])
    >>> find_header([["0.9", "spam"], ["0.2", "ham"]]).names
    ['column 1', 'column 2']
    """
    rows = {place: row for place, row in enumerate(top) if _filled(row) > 1}
    if not rows:  # At most one column, which only a rule can use.
        first = next((place for place, row in enumerate(top) if _filled(row)), None)
        return Layout([], 0) if first is None else Layout(distinct(top[first][:1]), first + 1)
    body = list(rows.values())[len(rows) // 2 :][-12:]
    width = max(map(len, body))
    numeric = [c for c in range(width) if any(c < len(r) and _is_value(r[c]) for r in body)]
    header = _header(rows, numeric, width)
    if header is None:
        names, skipped, above = distinct([""] * width), min(rows), top[: min(rows)]
    else:
        names, skipped, above = distinct(top[header]), header + 1, top[:header]
    strays = [n for n, row in enumerate(above, 1) if _is_case(row, numeric, body)]
    titles = [n for n, row in enumerate(above, 1) if _filled(row) and n not in strays]
    return Layout(names, skipped, titles, strays)


def _header(rows: dict[int, list[str]], numeric: list[int], width: int) -> int | None:
    if not numeric:
        return min(rows)
    ranks: dict[int, tuple[int, int, int]] = {}
    run = 0  # Cases in a row. After three, the table has begun.
    for place, row in rows.items():
        above = [row[column] for column in numeric if column < len(row)]
        worded = sum(not _is_value(cell) and not is_missing(cell) for cell in above)
        numbered = len(row) > 2 and row == ["", *map(str, range(len(row) - 1))]  # As pandas does.
        if run and any(len(set(filter(None, row)) & set(rows[other])) > 1 for other in ranks):
            break  # A header that comes again after some cases does not make titles of them.
        if worded or numbered:
            ranks[place], run = (worded, _filled(row), sum(map(bool, map(hints, row)))), 0
        elif (run := run + (len(row) == width)) == 3:
            break
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_case(row: list[str], numeric: list[int], body: list[list[str]]) -> bool:
    """Whether a row has numbers where the cases do, and something else in common with them."""
    if not numeric or numeric[-1] >= len(row) or not all(_is_value(row[c]) for c in numeric):
        return False
    words = {cell for cell in row if cell.strip() and not is_number(cell)}
    return len(numeric) > 1 or any(not words.isdisjoint(case) for case in body)


def _is_value(cell: str) -> bool:
    return is_measurement(cell) or cell == UNSAVED


def blocks_of(
    rows: list[list[str]], lines: Sequence[int], width: int, wanted: Sequence[int], share: float
) -> Iterator[Block]:
    """Blocks from rows of any length. A row that is too long has slipped, and is not trusted."""
    if set(map(len, rows)) == {width}:
        columns = [list(map(itemgetter(column), rows)) for column in wanted]
        if all(map(str.strip, columns[0])):
            yield Block(lines, columns, share)
            return
    filled = list(map(str.strip, map("".join, rows)))
    pairs = compress(zip(lines, rows, strict=True), filled)
    while some := list(islice(pairs, BLOCK_CELLS // len(wanted) + 1)):
        kept, broken = {}, []
        for line, row in some:
            if len(row) > width and "".join(row[width:]).strip():
                broken.append((line, TOO_LONG))
            else:
                kept[line] = row
        columns = [[row[c] if c < len(row) else "" for row in kept.values()] for c in wanted]
        yield Block(list(kept), columns, share, broken)


def text_of(value: object) -> str:
    """A value from a workbook or from JSON, as a cell of text."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return Native(repr(value).removesuffix(".0"))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))
