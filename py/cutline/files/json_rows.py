"""JSON and JSON Lines. A nested field is a column named by its path, such as `output.score`."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from cutline.errors import CutlineError

from .cells import Native
from .grid import find_header, text_of, top_of
from .json_shapes import DEPTH, tables_in
from .limits import MOST_ROW_BYTES, check_columns, check_json_values, check_lines, too_long
from .names import distinct
from .sheets import Likeliest, check_named
from .spelling import header_paths
from .table import BLOCK_BYTES, BLOCK_CELLS, HEAD_ROWS, Block, Table

Path: TypeAlias = tuple[str | int, ...]

# Numbers stay text, as in any other table, so only those in the chosen columns are parsed.
_DECODER = json.JSONDecoder(parse_float=Native, parse_int=str, parse_constant=str, strict=False)
_BATCH = 1000
_ITEMS = 10  # Of a list inside a record, this many become columns.


class Batch(NamedTuple):
    lines: Sequence[int]
    records: list[Any]
    share: float
    broken: Sequence[tuple[int, str]] = ()


class Records(Table):
    def __init__(self, batches: Callable[[], Iterator[Batch]], unit: str) -> None:
        self.batches, self.unit, self.skipped = batches, unit, 0
        self.routes: Sequence[Path]  # The way from a record to each column's cell.
        if all(isinstance(record, list) for record in self._top()):
            rows = top_of(list(map(text_of, record)) for record in self._top())
            self.names, self.skipped, self.titles, self.strays = find_header(rows)
            self.routes = [(column,) for column in range(len(self.names))]
            self.paths = header_paths(rows[: self.skipped], self.names)
        else:
            self.paths = self.routes = _all_paths(self._top())
            self.names = distinct([".".join(map(str, path)) for path in self.paths])

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        skip, size = self.skipped, BLOCK_CELLS // len(wanted) + 1
        for lines, records, share, broken in self.batches():
            for start in range(skip, len(records), size):
                some = records[start : start + size]
                columns = [_column(some, self.routes[column]) for column in wanted]
                places = lines[start : start + size]
                among = bisect_left(broken, (places[-1],))
                yield Block(places, columns, share, broken[:among])
                broken = broken[among:]
            if broken:
                yield Block([], [[] for _ in wanted], share, broken)
            skip = max(0, skip - len(records))

    def _top(self) -> Iterator[Any]:
        batches = islice(self.batches(), HEAD_ROWS)
        return islice((record for batch in batches for record in batch.records), HEAD_ROWS)


def json_table(content: bytes, name: str, sheet: str | None) -> Table:
    is_array = content[:1000].lstrip().startswith(b"[")
    if _has_record_lines(content) or (name.endswith((".jsonl", ".ndjson")) and not is_array):
        check_lines(content, one_row_each=True)
        return Records(partial(_lines, content), "line")
    if is_array:
        return Records(partial(_array, content.decode()), "record")
    check_json_values(sum(map(content.count, b",[{")))
    try:
        tables = tables_in(_DECODER.decode(content.decode()))
    except (json.JSONDecodeError, RecursionError) as error:
        raise _invalid(error) from None
    if sheet is not None and len(tables) > 1:
        check_named(sheet, list(tables))
        table = Records(partial(_slices, tables[sheet]), "record")
        table.sheet, table.sheets = sheet, list(tables)
        return table
    likeliest = Likeliest()
    for path, records in tables.items():
        likeliest.offer(path, Records(partial(_slices, records), "record"))
    return likeliest.table()


def _has_record_lines(content: bytes) -> bool:
    """Whether the first line is a whole value, and more follows."""
    first, second, *_ = *islice(filter(bytes.strip, BytesIO(content)), 2), None
    if first is None or second is None:
        return False
    return len(first) <= MOST_ROW_BYTES and _parsed(first) is not None


def _parsed(text: bytes) -> Any:
    try:
        return _DECODER.decode(text.decode())
    except (json.JSONDecodeError, RecursionError):
        return None


def _lines(content: bytes) -> Iterator[Batch]:
    stream, line = BytesIO(content), 1
    while texts := stream.readlines(BLOCK_BYTES):
        lines, share = range(line, line := line + len(texts)), stream.tell() / len(content)
        records = _parsed(b"[" + b",".join(texts) + b"]")
        if records is not None and len(records) == len(texts):
            yield Batch(lines, records, share)
            continue
        found = {n: _parsed(text) for n, text in zip(lines, texts, strict=True) if text.strip()}
        broken = [(n, "text that is not JSON") for n, record in found.items() if record is None]
        found = {n: record for n, record in found.items() if record is not None}
        yield Batch(list(found), list(found.values()), share, broken)


def _array(text: str) -> Iterator[Batch]:
    """The items of an array, a few at a time, so that they are never all in memory."""
    separator = re.compile(r"\s*(?:,\s*)?").match
    position, done = text.index("[") + 1, 0
    window, offset = text[: 2 * MOST_ROW_BYTES], 0  # No record can run past it and fill the memory.
    records: list[Any] = []
    batch_end = position + BLOCK_BYTES
    while (gap := separator(text, position)) and not text.startswith("]", start := gap.end()):
        if start - offset > MOST_ROW_BYTES:
            window, offset = text[start : start + 2 * MOST_ROW_BYTES], start
        try:
            record, end = _DECODER.raw_decode(window, start - offset)
        except json.JSONDecodeError as error:
            cut = error.pos > len(window) - 10 or error.msg.startswith("Unterminated")
            if cut and offset + len(window) < len(text):
                raise too_long(f"Record {done + len(records) + 1}") from None
            raise _invalid(json.JSONDecodeError(error.msg, text, offset + error.pos)) from None
        except RecursionError as error:
            raise _invalid(error) from None
        records.append(record)
        if (position := offset + end) > batch_end:
            yield Batch(range(done + 1, done + len(records) + 1), records, position / len(text))
            records, done, batch_end = [], done + len(records), position + BLOCK_BYTES
    if text[position:].strip(", \t\n") != "]":
        raise _invalid(json.JSONDecodeError("Extra data", text, position))
    yield Batch(range(done + 1, done + len(records) + 1), records, 1)


def _slices(records: list[Any]) -> Iterator[Batch]:
    for start in range(0, len(records), _BATCH):
        stop = min(start + _BATCH, len(records))
        yield Batch(range(start + 1, stop + 1), records[start:stop], stop / len(records))


def _all_paths(records: Iterable[Any]) -> list[Path]:
    paths: dict[Path, None] = {}
    for record in records:
        paths |= dict.fromkeys(filter(None, _paths(record)))
        check_columns(len(paths))
    return list(paths)


def _paths(value: Any, path: Path = ()) -> Iterator[Path]:
    if not isinstance(value, dict | list) or len(path) == DEPTH:
        yield path
        return
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value[:_ITEMS]):
        yield from _paths(inner, (*path, step))


def _column(records: list[Any], path: Path) -> list[str]:
    values = records
    for step in path:
        try:
            if isinstance(step, int) and not {str, Native}.isdisjoint(map(type, values)):
                raise TypeError  # Text has items too, but they are not fields.
            values = list(map(itemgetter(step), values))
        except (LookupError, TypeError):
            values = [_field(value, step) for value in values]
    return values if set(map(type, values)) <= {str, Native} else list(map(text_of, values))


def _field(value: Any, step: str | int) -> Any:
    if isinstance(value, list) and isinstance(step, int):
        return value[step] if step < len(value) else None
    return value.get(step) if isinstance(value, dict) else None


def _invalid(error: Exception) -> CutlineError:
    if isinstance(error, json.JSONDecodeError):
        return CutlineError(
            f"This is not valid JSON: see line {error.lineno}, column {error.colno}."
        )
    return CutlineError("This JSON is nested too deeply to read.")
