"""CSV and its kin: commas, semicolons, tabs, bars or spaces."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice

from cutline.errors import CutlineError

from .cells import decimal_mark
from .grid import TOP_ROWS, block_of, find_header
from .limits import check_lines
from .spelling import header_paths
from .table import BLOCK_BYTES, Block, Table

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole document.


class Delimited(Table):
    """`content` is UTF-8, and its lines end in a line feed."""

    def __init__(self, content: bytes) -> None:
        if b'"' not in content:
            check_lines(content)
        self.content = content
        sample = BytesIO(content[: 2**22])
        self.delimiter = max("\t;|, ", key=lambda delimiter: _agreement(sample, delimiter))
        top = list(islice(self._rows(BytesIO(content)), TOP_ROWS))
        self.names, skipped = find_header(top)
        self.paths = header_paths(top[:skipped], self.names)
        if self.paths:  # Other programs keep the space after a delimiter.
            spaced = csv.reader(map(bytes.decode, BytesIO(content)), delimiter=self.delimiter)
            self.paths = header_paths(list(islice(spaced, skipped)), self.names) or self.paths
        stream = BytesIO(content)
        for _ in islice(self._rows(stream), skipped):
            pass
        self.start = stream.tell()

    def decimal(self, name: str) -> str | None:
        if self.delimiter == ",":
            return super().decimal(name)
        others = (cell for cells in self.head.values() for cell in cells[:50])
        return decimal_mark(self.head[name]) or decimal_mark(others)

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        width, delimiter = len(self.names), self.delimiter
        plain_row = (delimiter * (width - 1) + "\n").encode()
        letters = bytes(set(range(256)) - set(plain_row + b'"'))
        stream = BytesIO(self.content)
        stream.seek(self.start)
        line = self.content.count(b"\n", 0, self.start) + 1
        while chunk := stream.read(BLOCK_BYTES) + stream.readline():
            # With its letters gone, a chunk shows whether every row is plain. Then one split
            # does the work, four times as fast as the csv module.
            shape = chunk.translate(None, letters)
            count, share = shape.count(b"\n"), stream.tell() / len(self.content)
            if shape == plain_row * count:
                cells = chunk.decode().replace("\n", delimiter).split(delimiter)
                columns = [cells[column:-1:width] for column in wanted]
                if all(columns[0]):
                    yield Block(range(line, line + count), columns, share)
                    line += count
                    continue
            start = stream.tell() - len(chunk)
            rows = list(islice(self._rows(chain(BytesIO(chunk), stream)), count))
            source = BytesIO(self.content[start : stream.tell()]).readlines()
            lines = self._lines(rows, source, line)
            yield block_of(rows, lines, width, wanted, share)
            line += len(source)

    def _rows(self, lines: Iterable[bytes], *, strict: bool = False) -> Iterator[list[str]]:
        texts = map(bytes.decode, lines)
        return csv.reader(texts, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def _lines(self, rows: list[list[str]], source: list[bytes], first: int) -> Sequence[int]:
        """The line on which each row starts. A stray quote must not swallow the rows after it."""
        if len(rows) == len(source):
            return range(first, first + len(rows))
        lines, start = [], 0
        for row in rows:
            lines.append(first + start)
            stop = start + 1 + "".join(row).count("\n")
            try:
                if stop > start + 1:
                    next(self._rows(map(_trimmed, source[start:stop]), strict=True))
            except csv.Error:
                message = f"Line {lines[-1]} opens a quotation mark that is not closed."
                raise CutlineError(message) from None
            start = stop
        return lines


def _trimmed(line: bytes) -> bytes:
    return line.rstrip(b" \n")


def _agreement(sample: BytesIO, delimiter: str) -> float:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    sample.seek(0)
    lines = (line.decode(errors="ignore").strip(" \n") for line in sample)
    rows = islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), TOP_ROWS)
    most = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return most / TOP_ROWS if delimiter == " " else most  # Spaces count only if nothing else does.
