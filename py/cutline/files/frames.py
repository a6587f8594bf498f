"""Columns in memory as a table: a pandas or polars data frame, or a dictionary of columns.

Neither library is imported. A frame reads as the CSV that it would write, less the trip through
text for its numbers.
"""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import compress
from math import nan
from typing import Any, cast

from cutline.errors import CutlineError
from cutline.model.checked import widened

from .cells import Native, NumberCells
from .limits import check_columns
from .names import distinct
from .table import BLOCK_CELLS, Block, Table

NAME = "A data frame"


def is_frame(data: object) -> bool:
    is_pandas = hasattr(data, "iloc") and getattr(data, "ndim", None) == 2
    return is_pandas or hasattr(data, "get_columns") or isinstance(data, Mapping)


def name_of(column: object) -> str:
    """A column's name as text. The levels of a nested name are joined as in JSON."""
    levels = column if isinstance(column, tuple) else [column]
    return ".".join(filter(None, map(str, levels)))


class Frame(Table):
    """Its rows are counted from 0, by position."""

    unit = "row"

    def __init__(self, data: Any) -> None:
        if hasattr(data, "get_columns"):  # polars
            named = [(column.name, column) for column in data.get_columns()]
        else:
            named = list(data.items())
        check_columns(len(named))
        self.columns = [column for _, column in named]
        self.paths = [(name_of(name),) for name, _ in named]
        self.names = distinct([name_of(name) for name, _ in named])
        if not named:
            raise CutlineError("This data frame has no columns.")
        lists = all(hasattr(each, "__len__") and not isinstance(each, str) for each in self.columns)
        if not lists or len(set(map(len, self.columns))) > 1:
            raise CutlineError("Every column needs one value for each row.")

    def usual_decimal(self, name: str) -> str:
        return "."

    def blocks(self, wanted: Sequence[int]) -> Iterator[Block]:
        height, size = len(self.columns[0]), 3 * BLOCK_CELLS // len(wanted) + 1
        for start in range(0, height, size):
            stop = min(start + size, height)
            columns = [_cells(_values(self.columns[place], start, stop)) for place in wanted]
            yield Block(range(start, stop), columns, stop / height)


def _values(column: Any, start: int, stop: int) -> list[Any]:
    """Part of a column as Python's own values. A 32-bit float becomes the decimal that it shows."""
    if hasattr(column, "iloc"):  # pandas
        part = column.iloc[start:stop]
        kind = getattr(part.dtype, "categories", part).dtype
        if kind.kind == "f" and kind.itemsize < 8:
            return _shown(part.to_numpy(f"f{kind.itemsize}", na_value=nan))
        values: list[Any] = part.tolist()
        if part.hasnans:
            for row in compress(range(len(values)), part.isna().tolist()):
                values[row] = nan
        return values
    part = column[start:stop]
    if hasattr(part, "is_null"):  # polars
        if str(part.dtype) == "Float32":
            part = part.cast(str).cast(float)
        return list((part.fill_null(nan) if part.dtype.is_float() else part).to_list())
    if str(getattr(part, "dtype", "")) in ("float32", "float16"):  # NumPy
        return _shown(part)
    return widened(part.tolist() if hasattr(part, "tolist") else part)


def _shown(narrow: Any) -> list[Any]:
    """`widened` for a NumPy array, by arithmetic: the fewest decimals that give each value back."""
    wide = narrow.astype(float)
    found, ordinary = wide.copy(), (abs(wide) >= 1e-5) & (abs(wide) < 1e3)
    ordinary &= wide.view("u8") << 12 != 0  # At a power of two, the nearest may not be shortest.
    for places in range(14, -1, -1):
        rounded = (wide * 10**places).round() / 10**places
        fits = ordinary & (rounded.astype(narrow.dtype) == narrow)
        found[fits] = rounded[fits]
    found[~ordinary] = widened(narrow[~ordinary])
    return list(found.tolist())


def _cells(values: list[Any]) -> list[str]:
    kinds = set(map(type, values))
    if kinds == {str}:
        return values
    if kinds == {bool}:
        return list(map(("False", "True").__getitem__, values))
    if kinds <= {float, int}:
        return cast(list[str], NumberCells(values))
    return list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, float):
        return NumberCells.text(float(value))
    if isinstance(value, Decimal):
        return Native(value)
    return "" if value is None else str(value)
