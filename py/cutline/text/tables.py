"""A table as plain text, for a terminal."""

from collections.abc import Sequence

GAP = "   "


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The table's lines. The first column names the rows, and the others line up on the right.

    >>> aligned([["", "Then"], ["Cost", "7"]])
    ['       Then', 'Cost      7']
    """
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        GAP.join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]
