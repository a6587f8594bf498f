"""A short cut for regular rows of a CSV: `split` is several times as fast as the csv module."""

from collections.abc import Sequence
from functools import cache


def split_cells(
    chunk: bytes, lines: int, delimiter: str, width: int, wanted: Sequence[int]
) -> list[str] | None:
    r"""The cells of some whole lines in order, or None if it takes the csv module to read them.

    Each line must be one full row, and quotation marks must stand only around whole cells.
    Only the cells of the wanted columns are sure to be filled in.

    >>> split_cells(b'1,"a, b"\n2,c\n', 2, ",", 2, [1, 0])
    ['1', 'a, b', '2', 'c']
    >>> split_cells(b'1,"a ""b"" c"\n', 1, ",", 2, [0]) is None
    True
    """
    pieces = chunk.split(b'"') if b'"' in chunk else [chunk]
    bare, quoted = b'"'.join(pieces[::2]), pieces[1::2]  # One mark is left for each quoted cell.
    shape = bare.translate(None, all_but(f"{delimiter}\n".encode()))
    if len(shape) != width * lines or shape != (delimiter * (width - 1) + "\n").encode() * lines:
        return None
    text = bare.decode().replace("\n", delimiter)
    cells = text.split(delimiter)
    cells.pop()  # What follows the last line's end.
    if not quoted:
        return cells if all(cells[wanted[0] :: width]) else None
    if cells.count('"') != len(quoted) or text.startswith(" ") or f"{delimiter} " in text:
        return None
    if any('"' in cells[column::width] for column in wanted):
        inside = iter(b'"'.join(quoted).decode().split('"'))
        cells = [next(inside) if cell == '"' else cell for cell in cells]
    return cells if all(map(str.strip, cells[wanted[0] :: width])) else None


@cache
def all_but(kept: bytes) -> bytes:
    """Every other byte, for `translate` to delete."""
    return bytes(set(range(256)) - set(kept))
