"""The chosen columns of a table, parsed a block at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from math import isfinite
from operator import eq

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.texts import Texts

from .cells import MISSING, UNSAVED, Notation, is_number, kept, label_key, name_key, numbers
from .faults import Faults
from .labels import BLANK, Labels
from .limits import check_rows
from .phrases import quoted
from .selection import Selection
from .table import ABOVE_THE_HEADER, Block, Table

_SCORES = ("score", "versus")
_NUMBERS = (*_SCORES, "weight", "sample_weight", "amount")
_NOUNS = {
    "predicted": "answer",
    "sample_weight": "sampling weight",
    "id": "ID",
    "versus": "second score",
    "versus_predicted": "second answer",
}
_NO_TEXT = frozenset({"NA", "NaN", "\\N", UNSAVED})  # How programs write a blank.


class Columns:
    """The usable rows of the columns that have a role, and what is wrong with the other rows."""

    def __init__(
        self, table: Table, names: dict[str, str], where: Sequence[Sequence[str]] = ()
    ) -> None:
        self.table, self.names, self.where = table, names, where
        self.selection = Selection(table, where)
        self.numbers: dict[str, list[float]] = {role: [] for role in _NUMBERS if role in names}
        self.tags: dict[str, list[str]] = {role: [] for role in ("group", "id") if role in names}
        self.texts = Texts() if "text" in names else None  # They never make a row unusable.
        self.labels = Labels(names["label"])
        self.codes = bytearray()  # Each row's label, as `labels` numbers them.
        self.versus_truths = bytearray()  # Whether each of a second model's answers is right.
        self.faults = Faults(table.unit)
        self._lines: list[Sequence[int]] = []
        beside = [names[role] for role in self.numbers]
        self._notations = {
            role: Notation.of(table.head[names[role]], table.decimal(names[role], beside))
            for role in self.numbers
        }
        self._ids: dict[str, str] = {}  # One copy of each.
        self._groups = _Groups()
        self._key = lru_cache(maxsize=10_000)(_answer_key)

    @property
    def lines(self) -> Iterator[int]:
        """Where each usable row is in the file."""
        return chain.from_iterable(self._lines)

    def parse(self) -> Job[None]:
        for line in self.table.strays:
            self.faults.add("layout", ABOVE_THE_HEADER, [line])
        wanted = map(self.table.names.index, [*self.names.values(), *self.selection.values])
        for block in map(self.selection.of, self.table.blocks(list(wanted))):
            for line, reason in block.broken:
                self.faults.add("layout", reason, [line])
            if block.lines:
                self._add(block)
            check_rows(len(self.codes) + self.faults.count + self.selection.unselected)
            yield block.share
        self._ids.clear()
        self.selection.check()

    def _add(self, block: Block) -> None:
        cells, lines = dict(zip(self.names, block.columns, strict=True)), block.lines
        values = {role: numbers(cells[role], self._notations[role]) for role in self.numbers}
        codes = self._codes(cells)
        if bad := self._bad_rows(cells, values, codes):
            for row, role in sorted(bad.items()):
                self._report(role, cells[role][row], lines[row])
            keep = [row not in bad for row in range(len(lines))]
            cells = {role: kept(column, keep) for role, column in cells.items()}
            values = {role: list(compress(column, keep)) for role, column in values.items()}
            lines, codes = list(compress(lines, keep)), bytes(compress(codes, keep))
        self._lines.append(lines)
        self.codes += codes
        if "versus_predicted" in cells:
            answers = (map(self._key, cells[role]) for role in ("label", "versus_predicted"))
            self.versus_truths.extend(map(eq, *answers))
        for role, column in values.items():
            self.numbers[role] += column
        if "group" in cells:
            self.tags["group"] += map(self._groups.__getitem__, cells["group"])
        if "id" in cells:
            ids = _ids(cells["id"], lines)
            self.tags["id"] += map(self._ids.setdefault, ids, ids)
        if self.texts is not None:
            self.texts.add("" if cell in _NO_TEXT else cell for cell in cells["text"])

    def _codes(self, cells: dict[str, list[str]]) -> bytes:
        if "predicted" not in cells:
            return self.labels.encode(cells["label"])
        expected, given = (list(map(self._key, cells[role])) for role in ("label", "predicted"))
        verdicts = list(map(("0", "1").__getitem__, map(eq, expected, given)))
        if not all(expected) or not all(given):
            verdicts = [e and g and v for e, g, v in zip(expected, given, verdicts, strict=True)]
        return self.labels.encode(verdicts)

    def _bad_rows(
        self, cells: dict[str, list[str]], values: dict[str, list[float]], codes: bytes
    ) -> dict[int, str]:
        """The role at fault in each unusable row of a block. Of several, the score comes first."""
        bad: dict[int, str] = {}
        for role in self.tags:
            if UNSAVED in cells[role]:
                bad |= {row: role for row, cell in enumerate(cells[role]) if cell == UNSAVED}
        if not all(keys := list(map(self._key, cells.get("versus_predicted", ())))):
            bad |= {row: "versus_predicted" for row, key in enumerate(keys) if not key}
        if BLANK in codes:
            for row in (row for row, code in enumerate(codes) if code == BLANK):
                has_label = "predicted" in cells and self._key(cells["label"][row])
                bad[row] = "predicted" if has_label else "label"
        for role, column in reversed(values.items()):
            signed = role in _SCORES
            if not isfinite(sum(column)) or not (signed or min(column) >= 0):
                for row, value in enumerate(column):
                    if not isfinite(value) or not (signed or value >= 0):
                        bad[row] = role
        return bad

    def _report(self, role: str, cell: str, line: int) -> None:
        noun, text = _NOUNS.get(role, role), cell.strip()
        reason = f"the {noun} {quoted(text)}"
        if not text:
            reason = f"no {noun}"
        elif text == UNSAVED:
            reason = f"a formula with no saved value as the {noun} (save the workbook in Excel)"
        elif role == "score" and text == self.names[role]:
            reason = "the header again"
        elif role == "score" and not is_number(cell):
            refuse_second_header(self.table, self.names[role], text, line)
        elif role in self.numbers and is_number(cell):
            reason += f", {self._notations[role].objection(cell) or 'which is negative'}"
        self.faults.add(noun, reason, [line])


def refuse_second_header(table: Table, column: str, text: str, line: int) -> None:
    """Another column's name, under this one. Even skipping that row would misread the rest."""
    if text in table.names:
        raise CutlineError(
            f"{table.unit.capitalize()} {line} is a second header, with {quoted(text)} "
            f"where the first has {quoted(column)}. Give each table its own file."
        )


class _Groups(dict[str, str]):
    """Each cell's group, by its first spelling. "NA" is a name here: it may be North America."""

    def __init__(self) -> None:
        self.spelt = {"": "(blank)"}

    def __missing__(self, cell: str) -> str:
        self[cell] = self.spelt.setdefault(name_key(cell), cell.strip())
        return self[cell]


def _ids(cells: list[str], lines: Sequence[int]) -> list[str]:
    """Rows without an ID do not belong together, so each gets its own."""
    ids = list(map(str.strip, cells))
    if MISSING.isdisjoint(map(str.lower, ids)):
        return ids
    pairs = zip(ids, lines, strict=True)
    return [f"(blank {line})" if each.lower() in MISSING else each for each, line in pairs]


def _answer_key(cell: str) -> str:
    """An answer in a form to compare, or "" if there is none."""
    key = label_key(cell)
    return "" if key in MISSING else key
