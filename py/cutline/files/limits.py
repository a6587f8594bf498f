"""How large a file may be. Each limit is checked before the work that it guards."""

from cutline.errors import CutlineError

MEGABYTE = 2**20
MOST_BYTES = 200 * MEGABYTE
MOST_ROWS = 2_000_000
MOST_LINES = 10_000_000  # With blank ones, and those inside cells.
MOST_COLUMNS = 5_000
MOST_ROW_BYTES = 5 * MEGABYTE
MOST_TABLES = 100
# Workbooks, and JSON that is one object, are parsed whole.
MOST_WORKBOOK_BYTES = 400 * MEGABYTE
MOST_CELLS = 10_000_000
MOST_JSON_VALUES = 7_000_000

RECIPE = (
    "Count identical cases first, with SELECT score, label, COUNT(*) AS weight FROM cases "
    "GROUP BY score, label. Then open the result and choose its weight column."
)
_FEWER_COLUMNS = "Save only the columns that you need, with one row for each case."


def check_size(size: int, subject: str = "This file") -> None:
    if size > MOST_BYTES:
        raise CutlineError(f"{subject} is larger than {MOST_BYTES // MEGABYTE} MB. {RECIPE}")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise CutlineError(f"This file has more than {MOST_ROWS:,} rows. {RECIPE}")


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise CutlineError(f"This file has more than {MOST_COLUMNS:,} columns. {_FEWER_COLUMNS}")


def check_tables(tables: int) -> None:
    if tables > MOST_TABLES:
        raise CutlineError(f"This file has more than {MOST_TABLES} tables. Save one by itself.")


def check_lines(content: bytes, *, one_row_each: bool) -> None:
    """Refuse, without parsing it, a text with too many lines or too long a line."""
    lines = content.count(b"\n")
    if one_row_each and lines > MOST_ROWS:
        check_rows(lines - 1000 - 2 * content.count(b"\n\n"))  # Some may be titles, or blank.
    if lines > MOST_LINES:
        raise CutlineError(f"This file has more than {MOST_LINES:,} lines. {_FEWER_COLUMNS}")
    start = 0
    while len(content) - start > MOST_ROW_BYTES:
        end = content.rfind(b"\n", start, start + MOST_ROW_BYTES + 1)
        if end < 0:
            line = content.count(b"\n", 0, start) + 1
            raise too_long(f"Line {line}")
        start = end + 1


def too_long(row: str) -> CutlineError:
    return CutlineError(f"{row} is longer than {MOST_ROW_BYTES // MEGABYTE} MB. {_FEWER_COLUMNS}")


def check_json_values(values: int) -> None:
    if values > MOST_JSON_VALUES:
        raise CutlineError(
            f"This JSON object holds more than {MOST_JSON_VALUES:,} values. "
            "Save its cases as JSON Lines or CSV."
        )


def check_workbook_size(size: int) -> None:
    if size > MOST_WORKBOOK_BYTES:
        raise CutlineError(
            f"Unpacked, this workbook is larger than {MOST_WORKBOOK_BYTES // MEGABYTE} MB. "
            "Save the columns that you need as CSV."
        )


def check_cells(cells: int, sheet: str, corner: str) -> None:
    if cells > MOST_CELLS:
        raise CutlineError(
            f"The sheet {sheet} reaches to {corner}, so it spans more than {MOST_CELLS:,} cells. "
            "Clear any stray cells, or save the columns that you need as CSV."
        )
