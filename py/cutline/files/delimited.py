"""CSV and its kin: commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice

from cutline.errors import CutlineError

from .cells import is_number
from .grid import TOP_ROWS, blocks_of, find_header, top_of
from .limits import MOST_ROW_BYTES, check_lines
from .names import distinct, hints
from .phrases import NEEDED
from .spelling import header_paths
from .splitting import all_but, split_cells
from .table import BLOCK_BYTES, Block, Table
from .verbatim import Verbatim

csv.field_size_limit(max(csv.field_size_limit(), MOST_ROW_BYTES))  # A cell may hold a document.


class Delimited(Table):
    """`content` is UTF-8, and its lines end in a line feed. `original` has the file's own ends."""

    def __init__(self, content: bytes, original: bytes, delimiter: str | None = None) -> None:
        has_quotes = b'"' in content
        check_lines(content, one_row_each=not has_quotes)
        self.content, self.original = content, original
        sample = BytesIO(content[: 2**22])
        self.delimiter = delimiter or max("\t;|, ", key=lambda each: _agreement(sample, each))
        # Many programs write TSV with no quoting at all, so a quotation mark is only a letter.
        self.literal = has_quotes and self.delimiter == "\t" and self._is_rectangle()
        top = top_of(self._rows(BytesIO(content), 1))
        if self.delimiter == " " and _is_prose(top):
            raise CutlineError(f"This file has no table. {NEEDED}")
        self.names, skipped, self.titles, self.strays = find_header(top)
        self.paths = header_paths(top[:skipped], self.names)
        if self.paths and not self.literal:  # Other programs keep the space after a delimiter.
            spaced = csv.reader(map(bytes.decode, BytesIO(content)), delimiter=self.delimiter)
            self.paths = header_paths(list(islice(spaced, skipped)), self.names) or self.paths
        stream = BytesIO(content)
        for _ in islice(self._rows(stream, 1), skipped):
            pass
        self.start = stream.tell()
        if skipped and self._has_row_names([row for row in top[skipped:] if row]):
            self.names = distinct(["", *top[skipped - 1]])
            self.paths = [("",), *self.paths]

    def usual_decimal(self, name: str) -> str | None:
        if self.delimiter == ";" and any("," in cell for cell in self.head[name]):
            return ","
        return "." if self.delimiter == "," else None

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        return self._blocks(wanted, None)

    def every_row(self, wanted: Sequence[int]) -> Iterator[Block]:
        if self.strays:
            yield self._strays(len(wanted))
        verbatim = Verbatim(self.original, self.delimiter, len(self.names), literal=self.literal)
        yield from self._blocks(wanted, verbatim)

    def _blocks(self, wanted: Sequence[int], verbatim: Verbatim | None) -> Iterator[Block]:
        width, delimiter = len(self.names), self.delimiter
        stream = BytesIO(self.content)
        stream.seek(self.start)
        line = self.content.count(b"\n", 0, self.start) + 1
        while chunk := stream.read(BLOCK_BYTES) + stream.readline():
            count, share = chunk.count(b"\n"), stream.tell() / len(self.content)
            may_split = not (verbatim or self.literal) or b'"' not in chunk
            if may_split and (cells := split_cells(chunk, count, delimiter, width, wanted)):
                # `cells` outlives its block. If the unwanted ones were freed first, the numbers
                # would be scattered among their gaps, and sort more slowly.
                columns = [cells[column::width] for column in wanted]
                yield Block(range(line, line + count), columns, share)
                line += count
                continue
            rows = list(self._rows(BytesIO(chunk), line))
            lines: Sequence[int] = range(line, line + count)
            if len(rows) < count or "\n" in "".join(rows[-1]):
                rows, lines, count = self._spanning_rows(chain(BytesIO(chunk), stream), line, count)
            if verbatim:
                yield verbatim.block(rows, lines, line + count, wanted, share)
            else:
                yield from blocks_of(rows, lines, width, wanted, share)
            line += count

    def _rows(
        self, lines: Iterable[bytes], first: int, *, strict: bool = False
    ) -> Iterator[list[str]]:
        texts = map(bytes.decode, lines)
        if self.literal:
            yield from (list(map(_unquoted, text[:-1].split("\t"))) for text in texts)
            return
        try:
            yield from csv.reader(
                texts, delimiter=self.delimiter, skipinitialspace=True, strict=strict
            )
        except csv.Error:
            raise _unclosed(first) from None

    def _spanning_rows(
        self, source: Iterator[bytes], first: int, least: int
    ) -> tuple[list[list[str]], list[int], int]:
        """Rows whose cells may span lines, where each starts, and how many lines they take."""
        taken: list[bytes] = []

        def noted() -> Iterator[bytes]:
            for text in source:
                taken.append(text)
                yield text

        rows, lines, line = [], [], first
        reader = csv.reader(
            map(bytes.decode, noted()), delimiter=self.delimiter, skipinitialspace=True
        )
        try:
            while line < first + least:
                rows.append(next(reader))
                lines.append(line)
                if len(taken) > 1:
                    self._check_quotes(taken, line)
                line += len(taken)
                taken.clear()
        except csv.Error:
            raise _unclosed(line) from None
        return rows, lines, line - first

    def _check_quotes(self, texts: list[bytes], line: int) -> None:
        """A stray quotation mark must not swallow the rows after it, even if another closes it."""
        next(self._rows((text.rstrip(b" \n") for text in texts), line, strict=True))
        first, *others = (text.decode().split(self.delimiter) for text in texts[:TOP_ROWS])
        if len(first) < len(self.names):
            return
        numeric = [column for column in range(len(self.names)) if is_number(first[column])]
        swallowed = sum(
            len(row) >= len(self.names) and all(is_number(row[column]) for column in numeric)
            for row in others
        )
        if numeric and swallowed > len(others) / 2:
            raise CutlineError(
                f"Line {line} opens a quotation mark that runs on to line {line + len(texts) - 1}, "
                "over rows that look like cases. Remove it, or save the file with its text quoted."
            )

    def _is_rectangle(self) -> bool:
        """Whether every line has as many tabs as the first."""
        shape = self.content.rstrip(b"\n").translate(None, all_but(b"\t\n")) + b"\n"
        first = shape[: shape.index(b"\n") + 1]
        return shape.count(first) * len(first) == len(shape)

    def _has_row_names(self, body: list[list[str]]) -> bool:
        """R's `write.table` starts each row with its name, and puts no header above those."""
        if set(map(len, body)) != {len(self.names) + 1} or not any(row[-1] for row in body):
            return False
        firsts = [row[0] for row in body]
        counted = firsts == list(map(str, range(1, len(body) + 1)))
        quoted = self.content.startswith(b'"', self.start) and len(set(firsts)) == len(body)
        return (counted or quoted) and "id" not in hints(self.names[0])


def _is_prose(rows: list[list[str]]) -> bool:
    """Spaces cut a table into rows of one length, and a letter into rows of many."""
    lengths = Counter(sum(map(bool, row)) for row in rows if any(row))
    return len(lengths) > 2 and max(lengths.values()) <= lengths.total() / 2


def _unquoted(cell: str) -> str:
    if cell.startswith('"') and re.fullmatch('"[^"]*(?:""[^"]*)*"', cell):
        return cell[1:-1].replace('""', '"')
    return cell


def _unclosed(line: int) -> CutlineError:
    return CutlineError(f"Line {line} opens a quotation mark that is not closed.")


def _agreement(sample: BytesIO, delimiter: str) -> float:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    sample.seek(0)
    lines = (line.decode(errors="ignore").strip(" \n") for line in sample)
    rows = islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), TOP_ROWS)
    most = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return most / TOP_ROWS if delimiter == " " else most  # Spaces count only if nothing else does.
