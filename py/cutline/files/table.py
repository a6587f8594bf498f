"""What every format becomes: named columns of text, read a block at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job

from .cells import decimal_mark
from .limits import check_rows
from .names import words
from .phrases import choices, quoted

HEAD_ROWS = 500
HEAD_CELLS = 50_000  # A very wide table has fewer rows in its head.
BLOCK_BYTES = 2**16  # Small enough to stay in the processor's cache, and to keep a page alive.
BLOCK_CELLS = 20_000
ABOVE_THE_HEADER = "a case above the header"


class Block(NamedTuple):
    """Some rows of a table. Blank rows are not among them."""

    lines: Sequence[int]  # Where each row is in the file.
    columns: list[list[str]]
    share: float  # How much of the file is read.
    broken: Sequence[tuple[int, str]] = ()  # Lines that are not rows, with what they have instead.
    blank: int = 0  # How many rows of empty cells were passed over, where that is counted.


class Table(ABC):
    names: list[str]
    paths: Sequence[tuple[str | int, ...]] = ()  # Each name as the file spells it, by its steps.
    unit = "line"  # What a message calls a place in the file.
    encoding: str | None = None  # If it is text, and not UTF-8.
    sheet: str | None = None  # A workbook's sheet, or one of several tables in a JSON file.
    sheets: Sequence[str] = ()
    rivals: Sequence[str] = ()  # Sheets that look equally like a golden set, if none was named.
    titles: Sequence[int] = ()  # Lines of text above the header.
    strays: Sequence[int] = ()  # Lines above the header that look like cases.

    @abstractmethod
    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        """All the rows, with only the wanted columns."""

    def every_row(self, wanted: Sequence[int]) -> Iterator[Block]:
        """As `blocks`, but a line that is no proper row is among the rows too, with empty cells."""
        if self.strays:
            yield self._strays(len(wanted))
        for block in self.blocks(wanted):
            if block.broken:
                rows = dict(zip(block.lines, zip(*block.columns, strict=True), strict=True))
                rows |= {line: ("",) * len(wanted) for line, _ in block.broken}
                lines = sorted(rows)
                columns = [[rows[line][place] for line in lines] for place in range(len(wanted))]
                block = block._replace(lines=lines, columns=columns)
            yield block

    def whole_rows(self) -> Iterator[Block]:
        """`every_row` with all its cells, to be passed on."""
        return self.every_row(range(len(self.names)))

    def _strays(self, width: int) -> Block:
        reasons = [(line, ABOVE_THE_HEADER) for line in self.strays]
        return Block(self.strays, [[""] * len(reasons)] * width, 0, reasons)

    @property
    def header(self) -> list[str]:
        """The names as the file spells them, if it does."""
        if len(self.paths) != len(self.names):
            return self.names
        return [".".join(map(str, path)) for path in self.paths]

    @property
    def head_rows(self) -> int:
        return min(HEAD_ROWS, HEAD_CELLS // len(self.names))

    @cached_property
    def head(self) -> dict[str, list[str]]:
        """The first cells of each column."""
        head: dict[str, list[str]] = {name: [] for name in self.names}
        most, seen = self.head_rows, 0
        for block in self.blocks(range(len(self.names))):
            for cells, more in zip(head.values(), block.columns, strict=True):
                cells += more[: most - len(cells)]
            seen += len(block.broken)
            if len(head[self.names[0]]) == most or seen > HEAD_CELLS:
                break
        return head

    def spread(self, names: list[str]) -> Job[dict[str, list[str]]]:
        """Cells from all over some columns, since the head of a sorted file can mislead."""
        sample: dict[str, list[str]] = {name: [] for name in names}
        step, passed = 1, 0  # Every step-th row is kept, and the step doubles as the sample fills.
        for block in self.blocks(list(map(self.names.index, names))):
            for cells, more in zip(sample.values(), block.columns, strict=True):
                cells += more[-passed % step :: step]
            passed += len(block.lines)
            check_rows(passed)
            while len(sample[names[0]]) > 4 * self.head_rows:
                sample, step = {name: cells[::2] for name, cells in sample.items()}, step * 2
            yield block.share
        return sample

    def decimal(self, name: str, beside: Sequence[str] = ()) -> str | None:
        """A column's decimal mark: by its own cells, or else by the numbers read beside it."""
        for cells in (self.head[each] for each in (name, *beside)):
            if mark := decimal_mark(cells):
                return mark
        return self.usual_decimal(name)

    def usual_decimal(self, name: str) -> str | None:
        """The mark to assume where no cell shows it. None leaves 1,234 in doubt."""
        return None

    def find(self, name: str, role: str) -> str:
        """The column that a user means, whatever the letter case and spacing."""
        if name in self.names:
            return name
        repeats = [each for n, each in enumerate(self.names, 1) if each == f"{name} ({n})"]
        if repeats:
            return self._one_of(repeats, role)
        alike = [each for each in self.names if words(each) == words(name)]
        if len(alike) == 1:
            return alike[0]
        message = f"There is no column {quoted(name)}. The columns are {choices(self.names)}."
        raise CutlineError(message, field=role)

    def _one_of(self, repeats: list[str], role: str) -> str:
        """Columns that share a header need no choice between them, if they are equal."""
        for block in self.blocks(list(map(self.names.index, repeats))):
            for line, *cells in zip(block.lines, *block.columns, strict=True):
                if len(set(cells)) > 1:
                    raise CutlineError(
                        f"Choose {choices(repeats, 'or')}. They have the same header, "
                        f"but {self.unit} {line} has {choices(cells)}.",
                        field=role,
                    )
        return repeats[0]
