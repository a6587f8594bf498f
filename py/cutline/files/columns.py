"""The chosen columns of a table, parsed a block at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from math import isfinite
from operator import eq

from cutline.jobs import Job

from .cells import is_number, label_key, numbers
from .faults import Faults
from .labels import BLANK, Labels
from .limits import check_rows
from .phrases import quoted
from .selection import Selection
from .table import Block, Table


class Columns:
    """The usable rows of the columns that have a role, and what is wrong with the other rows."""

    def __init__(
        self, table: Table, names: dict[str, str], where: Sequence[Sequence[str]] = ()
    ) -> None:
        self.table, self.names, self.where = table, names, where
        self.selection = Selection(table, where)
        self.numbers: dict[str, list[float]] = {
            role: [] for role in ("score", "weight", "sample_weight", "amount") if role in names
        }
        self.texts: dict[str, list[str]] = {role: [] for role in ("group", "id") if role in names}
        self.labels = Labels(names["label"])
        self.codes = bytearray()  # Each row's label, as `labels` numbers them.
        self.faults = Faults(table.unit)
        self._lines: list[Sequence[int]] = []
        self._decimals = {role: table.decimal(names[role]) for role in self.numbers}
        self._shared: dict[str, str] = {}
        self._key = lru_cache(maxsize=10_000)(label_key)

    @property
    def lines(self) -> Iterator[int]:
        """Where each usable row is in the file."""
        return chain.from_iterable(self._lines)

    def parse(self) -> Job[None]:
        wanted = map(self.table.names.index, [*self.names.values(), *self.selection.values])
        for block in map(self.selection.of, self.table.blocks(list(wanted))):
            for line, reason in block.broken:
                self.faults.add(reason, [line])
            if block.lines:
                self._add(block)
            check_rows(len(self.codes) + self.faults.count + self.selection.unselected)
            yield block.share
        self._shared.clear()
        self.selection.check()

    def _add(self, block: Block) -> None:
        cells, lines = dict(zip(self.names, block.columns, strict=True)), block.lines
        values = {role: numbers(cells[role], self._decimals[role]) for role in self.numbers}
        codes = self._codes(cells)
        if bad := _bad_rows(cells, values, codes):
            for row in sorted(bad):
                self.faults.add(bad[row], [lines[row]])
            keep = [row not in bad for row in range(len(lines))]
            cells = {role: list(compress(cells[role], keep)) for role in self.texts}
            values = {role: list(compress(column, keep)) for role, column in values.items()}
            lines, codes = list(compress(lines, keep)), bytes(compress(codes, keep))
        self._lines.append(lines)
        self.codes += codes
        for role, column in values.items():
            self.numbers[role] += column
        for role, texts in self.texts.items():
            names = list(map(str.strip, cells[role]))
            if not all(names):  # Rows without a group are one group. Rows without an ID are apart.
                blank = "(blank)" if role == "group" else "(blank {})"
                names = [name or blank.format(n) for name, n in zip(names, lines, strict=True)]
            texts += map(self._shared.setdefault, names, names)

    def _codes(self, cells: dict[str, list[str]]) -> bytes:
        if "predicted" not in cells:
            return self.labels.encode(cells["label"])
        expected, given = (list(map(self._key, cells[role])) for role in ("label", "predicted"))
        verdicts = list(map(("0", "1").__getitem__, map(eq, expected, given)))
        if not all(expected) or not all(given):
            verdicts = [e and g and v for e, g, v in zip(expected, given, verdicts, strict=True)]
        return self.labels.encode(verdicts)


def _bad_rows(
    cells: dict[str, list[str]], values: dict[str, list[float]], codes: bytes
) -> dict[int, str]:
    """What each unusable row of a block has, such as 'no score'."""
    bad = {}
    if BLANK in codes:
        for row in (row for row, code in enumerate(codes) if code == BLANK):
            role = "predicted" if "predicted" in cells and cells["label"][row].strip() else "label"
            bad[row] = _having("answer" if role == "predicted" else role, cells[role][row])
    for role, column in reversed(values.items()):
        signed = role == "score"
        if not isfinite(sum(column)) or not (signed or min(column) >= 0):
            for row, value in enumerate(column):
                if not isfinite(value) or not (signed or value >= 0):
                    bad[row] = _having(role, cells[role][row])
                    if is_number(cells[role][row]):
                        doubt = "whose comma could mark decimals or thousands"
                        bad[row] += ", which is negative" if value < 0 else f", {doubt}"
    return bad


def _having(noun: str, cell: str) -> str:
    return f"the {noun} {quoted(cell.strip())}" if cell.strip() else f"no {noun}"
