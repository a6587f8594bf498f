"""A short cut for regular rows of a CSV: `split` is several times as fast as the csv module."""

from collections.abc import Sequence
from functools import cache


def split_columns(
    chunk: bytes, lines: int, delimiter: str, width: int, wanted: Sequence[int]
) -> list[list[str]] | None:
    r"""The wanted columns of some whole lines, or None if it takes the csv module to read them.

    Each line must be one full row, and quotation marks must stand only around whole cells.

    >>> split_columns(b'1,"a, b"\n2,c\n', 2, ",", 2, [1, 0])
    [['a, b', 'c'], ['1', '2']]
    >>> split_columns(b'1,"a ""b"" c"\n', 1, ",", 2, [0]) is None
    True
    """
    pieces = chunk.split(b'"') if b'"' in chunk else [chunk]
    bare, quoted = b'"'.join(pieces[::2]), pieces[1::2]  # One mark is left for each quoted cell.
    shape = bare.translate(None, all_but(f"{delimiter}\n".encode()))
    if len(shape) != width * lines or shape != (delimiter * (width - 1) + "\n").encode() * lines:
        return None
    text = bare.decode().replace("\n", delimiter)
    cells = text.split(delimiter)
    columns = [cells[column:-1:width] for column in wanted]
    if not quoted:
        return columns if all(columns[0]) else None
    if cells.count('"') != len(quoted) or text.startswith(" ") or f"{delimiter} " in text:
        return None
    if any('"' in column for column in columns):
        inside = iter(b'"'.join(quoted).decode().split('"'))
        cells = [next(inside) if cell == '"' else cell for cell in cells]
        columns = [cells[column:-1:width] for column in wanted]
    return columns if all(map(str.strip, columns[0])) else None


@cache
def all_but(kept: bytes) -> bytes:
    """Every other byte, for `translate` to delete."""
    return bytes(set(range(256)) - set(kept))
