"""Which of a file's several tables to read: a workbook's sheets, or the lists in JSON."""

from collections.abc import Sequence

from cutline.errors import CutlineError

from .cells import is_number
from .names import hints
from .phrases import NEEDED, choices, quoted
from .table import Table


def check_named(sheet: str, sheets: Sequence[str]) -> None:
    if sheet not in sheets:
        message = f"There is no sheet or table {quoted(sheet)}. Choose from {choices(sheets)}."
        raise CutlineError(message, field="sheet")


class Likeliest:
    """Keeps the table that looks most like a golden set. Length and order never decide."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._narrow: Table | None = None  # Of one column, which only a rule can use.
        self._promise = (False, 0)
        self._tied: list[str] = []
        self._sheets: list[str] = []

    def offer(self, sheet: str, table: Table) -> None:
        if len(table.names) < 2:
            self._narrow = self._narrow or (table if table.names else None)
            return
        self._sheets.append(sheet)
        promise = _promise(table)
        if self._table is None or promise > self._promise:
            self._table, self._promise, self._tied = table, promise, [sheet]
        elif promise == self._promise:
            self._tied.append(sheet)

    def table(self, hidden: Sequence[str] = ()) -> Table:
        if (table := self._table) is None:
            if hidden:
                message = f"No visible sheet has a table. The workbook hides {choices(hidden)}."
                raise CutlineError(message, field="sheet")
            if self._narrow:
                return self._narrow
            raise CutlineError(f"This file has no table. {NEEDED}")
        table.sheet, table.sheets = self._tied[0], [*self._sheets, *hidden]
        table.rivals = self._tied if len(self._tied) > 1 else ()
        return table


def _promise(table: Table) -> tuple[bool, int]:
    roles = {role for name in table.names for role in hints(name)} & {"score", "label"}
    return any(any(map(is_number, cells)) for cells in table.head.values()), len(roles)
