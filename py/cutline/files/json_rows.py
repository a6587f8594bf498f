"""JSON and JSON Lines. A nested field is a column named by its path, such as `output.score`."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from cutline.errors import CutlineError

from .grid import TOP_ROWS, find_header, text_of
from .limits import check_lines
from .names import distinct
from .spelling import header_paths
from .table import BLOCK_BYTES, HEAD_ROWS, Block, Table

Path: TypeAlias = tuple[str | int, ...]

# Numbers stay text, as in any other table, so only those in the chosen columns are parsed.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BATCH = 1000
_DEPTH = 8
_ITEMS = 10  # Of a list inside a record, this many become columns.


class Batch(NamedTuple):
    lines: Sequence[int]
    records: list[Any]
    share: float
    broken: Sequence[tuple[int, str]] = ()


class Records(Table):
    def __init__(self, batches: Callable[[], Iterator[Batch]], unit: str) -> None:
        self.batches, self.unit, self.skipped = batches, unit, 0
        top = list(islice((each for batch in batches() for each in batch.records), HEAD_ROWS))
        self.routes: Sequence[Path]  # The way from a record to each column's cell.
        if top and all(isinstance(record, list) for record in top):
            rows = [list(map(text_of, record)) for record in top[:TOP_ROWS]]
            self.names, self.skipped = find_header(rows)
            self.routes = [(column,) for column in range(len(self.names))]
            self.paths = header_paths(rows[: self.skipped], self.names)
        else:
            self.paths = list({path: None for record in top for path in _paths(record) if path})
            self.names = distinct([".".join(map(str, path)) for path in self.paths])
            self.routes = self.paths

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        skip = self.skipped
        for lines, records, share, broken in self.batches():
            columns = [_column(records[skip:], self.routes[column]) for column in wanted]
            yield Block(lines[skip:], columns, share, broken)
            skip = max(0, skip - len(records))


def json_table(content: bytes, name: str) -> Table:
    is_array = content[:1000].lstrip().startswith(b"[")
    if _has_record_lines(content) or (name.endswith((".jsonl", ".ndjson")) and not is_array):
        check_lines(content)
        return Records(partial(_lines, content), "line")
    text = content.decode()
    if is_array:
        return Records(partial(_array, text), "record")
    try:
        records = _records(_DECODER.decode(text))
    except (json.JSONDecodeError, RecursionError) as error:
        raise _invalid(error) from None
    return Records(partial(_slices, records), "record")


def _has_record_lines(content: bytes) -> bool:
    """Whether the first line is a whole value, and more follows."""
    first, second, *_ = *islice(filter(bytes.strip, BytesIO(content)), 2), None
    return second is not None and _parsed(first) is not None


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
    records: list[Any] = []
    try:
        while (gap := separator(text, position)) and not text.startswith("]", gap.end()):
            record, position = _DECODER.raw_decode(text, gap.end())
            records.append(record)
            if len(records) == _BATCH:
                yield Batch(range(done + 1, done + _BATCH + 1), records, position / len(text))
                records, done = [], done + _BATCH
        if text[position:].strip(", \t\n") != "]":
            raise json.JSONDecodeError("Extra data", text, position)
    except (json.JSONDecodeError, RecursionError) as error:
        raise _invalid(error) from None
    yield Batch(range(done + 1, done + len(records) + 1), records, 1)


def _slices(records: list[Any]) -> Iterator[Batch]:
    for start in range(0, len(records), _BATCH):
        stop = min(start + _BATCH, len(records))
        yield Batch(range(start + 1, stop + 1), records[start:stop], stop / len(records))


def _records(value: Any, depth: int = _DEPTH) -> list[Any]:
    """The longest table inside a value: a list of records, or columns, as pandas writes them."""
    if isinstance(value, list):
        return value if value and isinstance(value[0], dict | list) else []
    if not isinstance(value, dict) or not value or not depth:
        return []
    match value:
        case {"columns": list(header), "data": [list(), *_] as data}:
            return [header, *data]
    found = max((_records(inner, depth - 1) for inner in value.values()), key=len)
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list)}
    longest = max(map(len, lists.values()), default=0)
    columns = {key: inner for key, inner in lists.items() if len(inner) == longest}
    if len(columns) > 1 and longest >= len(found) and not all(map(_records, columns.values())):
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]
    if found or not all(isinstance(inner, dict) for inner in value.values()):
        return found
    rows = next(iter(value.values()))
    if all(map(str.isdigit, rows)):  # Columns, each of which maps a row's number to its cell.
        return [list(value), *([column.get(row) for column in value.values()] for row in rows)]
    return list(value.values())


def _paths(value: Any, path: Path = ()) -> Iterator[Path]:
    if not isinstance(value, dict | list) or len(path) == _DEPTH:
        yield path
        return
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value[:_ITEMS]):
        yield from _paths(inner, (*path, step))


def _column(records: list[Any], path: Path) -> list[str]:
    values = records
    for step in path:
        try:
            if isinstance(step, int) and str in set(map(type, values)):
                raise TypeError  # Text has items too, but they are not fields.
            values = list(map(itemgetter(step), values))
        except (LookupError, TypeError):
            values = [_field(value, step) for value in values]
    return values if set(map(type, values)) == {str} else list(map(text_of, values))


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
