"""Excel workbooks."""

import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any, cast
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cutline.errors import CutlineError
from cutline.jobs import Job

from .archive import Archive
from .cells import UNSAVED, NumberCells
from .grid import blocks_of, find_header, text_of, top_of
from .limits import check_columns, check_tables
from .sheets import Likeliest, check_named
from .spelling import header_paths
from .table import BLOCK_CELLS, Block, Table

_DAMAGE = (CalamineError, BadZipFile, zlib.error, ParseError, EOFError, LookupError, RuntimeError)


def sheet_table(content: bytes, sheet: str | None) -> Job[Table]:
    """The sheet that is named, or the visible one that looks most like a golden set."""
    try:
        archive = Archive(content)
        yield from archive.measure_texts()
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in sheets]
        if sheet is not None:
            check_named(sheet, names)
            table = yield from _load(book, archive, sheet)
            table.sheet, table.sheets = sheet, names
            return table
        shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        check_tables(len(shown))
        likeliest = Likeliest()
        for name in shown:
            likeliest.offer(name, (yield from _load(book, archive, name)))
        return likeliest.table(hidden=[name for name in names if name not in shown])
    except _DAMAGE as error:
        message = "This file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV."
        raise CutlineError(message) from error


def _load(book: CalamineWorkbook, archive: Archive, name: str) -> Job[Table]:
    unsaved = yield from archive.inspect(name)
    return Sheet(book.get_sheet_by_name(name, load_merged_cells=False), unsaved)


class Sheet(Table):
    unit = "row"

    def __init__(self, cells: CalamineSheet, unsaved: dict[int, list[int]]) -> None:
        self.cells, self.unsaved = cells, unsaved
        last_row, last_column = cells.end or (-1, -1)
        self.height = max([last_row, *(rows[-1] for rows in unsaved.values())]) + 1
        self.width = max([last_column, *unsaved]) + 1
        check_columns(self.width)
        top = top_of(row for rows in self._batches(0) for row in map(_texts, rows))
        self.names, self.skipped, self.titles, self.strays = find_header(top)
        self.paths = header_paths(top[: self.skipped], self.names)

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        line = self.skipped + 1
        for rows in self._batches(self.skipped):
            lines = range(line, line := line + len(rows))
            share = (line - 1) / self.height
            columns = [_column([row[column] for row in rows]) for column in wanted]
            if isinstance(columns[0], NumberCells) or all(map(str.strip, columns[0])):
                yield Block(lines, columns, share)
            else:  # Only whole rows show which are blank.
                yield from blocks_of(list(map(_texts, rows)), lines, self.width, wanted, share)

    def _batches(self, first: int) -> Iterator[list[list[Any]]]:
        """Whole rows from column A on, with a mark for each formula that has no saved value."""
        source: Iterator[Any] = islice(self.cells.iter_rows(preserve_errors=True), first, None)
        left = self.cells.start[1] if self.cells.start else 0  # Empty columns are left off.
        right = self.width - left - self.cells.width
        size = BLOCK_CELLS // 4 // max(1, self.width) + 1
        for start in range(first, self.height, size):
            stop = min(start + size, self.height)
            rows: list[list[Any]] = list(islice(source, size))
            if left or right:
                rows = [[""] * left + row + [""] * right for row in rows]
            rows += ([""] * self.width for _ in range(stop - start - len(rows)))
            for column, places in self.unsaved.items():
                for place in places[bisect_left(places, start) : bisect_left(places, stop)]:
                    rows[place - start][column] = UNSAVED
            yield rows


def _column(values: list[Any]) -> list[str]:
    """A column's cells. Numbers are not made into text, only to be parsed again."""
    if set(map(type, values)) == {float}:
        return cast(list[str], NumberCells(values))
    return _texts(values)


def _texts(values: list[Any]) -> list[str]:
    return [value.value if type(value) is CellError else text_of(value) for value in values]
