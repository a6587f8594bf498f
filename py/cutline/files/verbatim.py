"""A CSV's rows with their cells just as they are written, to be passed on.

To read a file, the reader drops the spaces after a delimiter, makes all line ends alike, and
sets aside a row that is too long. This puts those back.
"""

import csv
from collections.abc import Sequence
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from operator import itemgetter

from .grid import TOO_LONG
from .table import Block


class Verbatim:
    """`original` is the text with its own line ends. Ask for its rows in order."""

    def __init__(self, original: bytes, delimiter: str, width: int, *, literal: bool) -> None:
        self.delimiter, self.width = delimiter, width
        self._was_tidied = not literal and delimiter != " "
        self._texts = TextIOWrapper(BytesIO(original), "utf-8", newline="")
        self._line = 1

    def block(
        self,
        rows: list[list[str]],
        lines: Sequence[int],
        end: int,
        wanted: Sequence[int],
        share: float,
    ) -> Block:
        """The rows that the reader found on some lines, of which `end` is just past the last."""
        texts = list(islice(self._texts, lines[0] - self._line, end - self._line))
        self._line = end
        if self._was_tidied and not _is_intact(rows, texts):
            rows = self._untidied(rows, texts)
        if set(map(len, rows)) == {self.width} and all(map(str.strip, map("".join, rows))):
            return Block(lines, [list(map(itemgetter(column), rows)) for column in wanted], share)
        width, kept, broken, blank = self.width, {}, [], 0
        for line, row in zip(lines, rows, strict=True):
            if width > 1 and not "".join(row).strip():  # Under a lone column, that is a case.
                blank += len(row) > 1
            elif len(row) == width:
                kept[line] = row
            elif "".join(row[width:]).strip():  # Its last cell takes the rest, so nothing is lost.
                kept[line] = [*row[: width - 1], self.delimiter.join(row[width - 1 :])]
                broken.append((line, TOO_LONG))
            else:
                kept[line] = (row + [""] * width)[:width]
        columns = [[row[column] for row in kept.values()] for column in wanted]
        return Block(list(kept), columns, share, broken, blank)

    def _untidied(self, rows: list[list[str]], texts: list[str]) -> list[list[str]]:
        """A space before a quotation mark changes where cells end. The reader's cells then hold."""
        written = list(csv.reader(texts, delimiter=self.delimiter))
        if len(written) != len(rows):
            return rows
        pairs = zip(written, rows, strict=True)
        return [
            exact if exact == row or _bare(exact) == _bare(row) else row for exact, row in pairs
        ]


def _is_intact(rows: list[list[str]], texts: list[str]) -> bool:
    """Whether no cell spans lines, and no space was dropped."""
    spaces = "".join(chain.from_iterable(rows)).count(" ")
    return len(rows) == len(texts) and spaces == "".join(texts).count(" ")


def _bare(row: list[str]) -> list[list[str]]:
    return list(map(str.split, row))
