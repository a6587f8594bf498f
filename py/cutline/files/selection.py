"""Reading only some rows: those with given values in given columns."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from cutline.errors import CutlineError
from cutline.text.words import listing

from .cells import kept, name_key
from .phrases import choices, quoted
from .table import Block, Table


def values_by_column(where: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for column, value in where:
        values.setdefault(column, []).append(value)
    return values


def conditions(where: Sequence[Sequence[str]]) -> str:
    """The conditions on rows, as a phrase.

    >>> print(conditions([("split", "test"), ("split", "dev"), ("year", "2024")]))
    "split" is "test" or "dev" and "year" is "2024"
    """
    tests = values_by_column(where).items()
    return listing([f"{quoted(column)} is {choices(values, 'or')}" for column, values in tests])


class Selection:
    """Values match whatever their letter case and spacing."""

    def __init__(self, table: Table, where: Sequence[Sequence[str]]) -> None:
        self.table = table
        self.values = values_by_column(where)
        self.unselected = 0
        self._key = lru_cache(maxsize=10_000)(name_key)
        self._seen: dict[str, set[str]] = {column: set() for column in self.values}

    def of(self, block: Block) -> Block:
        """The selected rows of a block. Its last columns are those tested, and are dropped."""
        if not self.values:
            return block
        columns, tested = block.columns[: -len(self.values)], block.columns[-len(self.values) :]
        keep = self.matches(tested)
        self.unselected += keep.count(False)
        return block._replace(
            lines=list(compress(block.lines, keep)),
            columns=[kept(cells, keep) for cells in columns],
        )

    def matches(self, tested: list[list[str]]) -> list[bool]:
        """Whether each row meets the conditions, from the cells of the columns that they test."""
        matches = []
        for (column, values), cells in zip(self.values.items(), tested, strict=True):
            wanted, keys = set(map(self._key, values)), list(map(self._key, cells))
            self._seen[column] |= wanted.intersection(keys)
            matches.append(map(wanted.__contains__, keys))
        return list(map(all, zip(*matches, strict=True)))

    def check(self) -> None:
        """After the last block: a value that no row has is likely to be a slip."""
        for column, values in self.values.items():
            for value in values:
                if self._key(value) not in self._seen[column]:
                    held = list(dict.fromkeys(map(str.strip, self.table.head[column])))
                    raise CutlineError(
                        f"No row has {quoted(value)} in the column {quoted(column)}. "
                        f"Its first rows hold {choices(held)}.",
                        field="where",
                    )
