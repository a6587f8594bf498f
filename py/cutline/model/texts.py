"""What each case says, kept small enough for millions of rows."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from operator import ne
from typing import overload

MOST_CHARACTERS = 200


class Texts(Sequence[str]):
    """A column of texts, each cut to `MOST_CHARACTERS`. A row without one has "".

    They lie end to end as UTF-8, since a string for each row could take four times the memory.

    >>> texts = Texts([" Help! ", "", "a" * 500])
    >>> texts[:2], len(texts[2]), texts[2][-3:]
    (['Help!', ''], 200, 'aa…')
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._content = bytearray()
        self._ends = array("I")
        remaining = iter(texts)
        while some := list(islice(remaining, 10_000)):
            self.add(some)

    def add(self, texts: Iterable[str]) -> None:
        encoded = [_cut(text.strip()).encode(errors="replace") for text in texts]
        ends = accumulate(map(len, encoded), initial=len(self._content))
        self._ends.extend(islice(ends, 1, None))
        self._content += b"".join(encoded)

    def present(self) -> Iterator[bool]:
        """Whether each row has a text."""
        return map(ne, self._ends, chain([0], self._ends))

    def __len__(self) -> int:
        return len(self._ends)

    def __iter__(self) -> Iterator[str]:
        spans = pairwise(chain([0], self._ends))
        return (self._content[start:end].decode() for start, end in spans)

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        if isinstance(row, slice):
            return [self[each] for each in range(len(self))[row]]
        row = range(len(self))[row]
        start = self._ends[row - 1] if row else 0
        return self._content[start : self._ends[row]].decode()


def _cut(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"
