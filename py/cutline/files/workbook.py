"""Excel workbooks."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import islice

from openpyxl import load_workbook

from cutline.errors import CutlineError

from .cells import is_number
from .grid import TOP_ROWS, block_of, find_header, text_of
from .names import hints
from .phrases import choices, quoted
from .spelling import header_paths
from .table import Block, Table

_BLOCK_CELLS = 1000


class Workbook(Table):
    """One sheet of a workbook: the one named, or the one that looks most like a golden set."""

    unit = "row"

    def __init__(self, content: bytes, sheet: str | None) -> None:
        with _guarded():
            self.book = load_workbook(
                BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            self.lengths = {each.title: each.max_row or 0 for each in self.book.worksheets}
            shown = [each.title for each in self.book.worksheets if each.sheet_state == "visible"]
            tops = {title: list(islice(self._rows(title), TOP_ROWS)) for title in shown}
        self.sheets = [title for title in shown if find_header(tops[title])[0]] or shown
        if sheet is not None and sheet not in self.sheets:
            message = f"There is no sheet {quoted(sheet)} with a table. Choose from "
            raise CutlineError(f"{message}{choices(self.sheets)}.", field="sheet")
        self.sheet = sheet or max(self.sheets, key=lambda title: _promise(tops[title]))
        self.names, self.skipped = find_header(tops[self.sheet])
        self.paths = header_paths(tops[self.sheet][: self.skipped], self.names)

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        title, width, line = str(self.sheet), len(self.names), self.skipped + 1
        rows = self._rows(title, first=line, width=width)
        while True:
            with _guarded():
                some = list(islice(rows, _BLOCK_CELLS // width + 1))
            if not some:
                return
            lines = range(line, line := line + len(some))
            # A workbook may give a wrong length, or none. Then progress only creeps.
            length = self.lengths[title] if self.lengths[title] >= line - 1 else line + 100_000
            yield block_of(some, lines, width, wanted, (line - 1) / length)

    def _rows(self, title: str, first: int = 1, width: int | None = None) -> Iterator[list[str]]:
        sheet = self.book[title]
        sheet.reset_dimensions()  # Or a wrong length would cut the sheet short.
        for row in sheet.iter_rows(min_row=first, max_col=width, values_only=True):
            yield list(map(text_of, row))


def _promise(top: list[list[str]]) -> tuple[int, int]:
    names, skipped = find_header(top)
    roles = {role for name in names for role in hints(name)} & {"score", "label"}
    return len(roles), sum(any(map(is_number, row)) for row in top[skipped:])


@contextmanager
def _guarded() -> Iterator[None]:
    """openpyxl warns about styles, and raises whatever its zip and XML parsers raise."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        message = "This file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV."
        raise CutlineError(message) from error
