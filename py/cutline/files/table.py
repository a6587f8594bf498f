"""What every format becomes: named columns of text, read a block at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cutline.errors import CutlineError

from .cells import decimal_mark
from .names import words
from .phrases import choices, quoted

HEAD_ROWS = 500
BLOCK_BYTES = 2**16  # Small enough to stay in the processor's cache, and to keep a page alive.


class Block(NamedTuple):
    """Some rows of a table. Blank rows are not among them."""

    lines: Sequence[int]  # Where each row is in the file.
    columns: list[list[str]]
    share: float  # How much of the file is read.
    broken: Sequence[tuple[int, str]] = ()  # Lines that are not rows, with what they have instead.


class Table(ABC):
    names: list[str]
    paths: Sequence[tuple[str | int, ...]] = ()  # Each name as the file spells it, by its steps.
    unit = "line"  # What a message calls a place in the file.
    sheet: str | None = None
    sheets: Sequence[str] = ()

    @abstractmethod
    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        """All the rows, with only the wanted columns."""

    @cached_property
    def head(self) -> dict[str, list[str]]:
        """The first cells of each column."""
        head: dict[str, list[str]] = {name: [] for name in self.names}
        for block in self.blocks(range(len(self.names))):
            for cells, more in zip(head.values(), block.columns, strict=True):
                cells += more[: HEAD_ROWS - len(cells)]
            if len(head[self.names[0]]) == HEAD_ROWS:
                break
        return head

    def decimal(self, name: str) -> str | None:
        """The decimal mark of a column."""
        cells = self.head[name]
        return (decimal_mark(cells) if "," in "".join(cells) else None) or "."

    def find(self, name: str, role: str) -> str:
        """The column that a user means, whatever the letter case and spacing."""
        if name in self.names:
            return name
        alike = [each for each in self.names if words(each) == words(name)]
        if len(alike) == 1:
            return alike[0]
        message = f"There is no column {quoted(name)}. The columns are {choices(self.names)}."
        raise CutlineError(message, field=role)
