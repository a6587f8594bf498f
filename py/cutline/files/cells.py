"""What the text in a cell means: a number, a label, or nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import isfinite, nan
from typing import Any, NamedTuple, cast

UNSAVED = "(a formula with no saved value)"  # Stands in a workbook's cell.
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?", UNSAVED})

_CLEAR_LEAD = 50  # Cells by which one decimal mark must be ahead, for the rest to go unread.
_DECORATION = str.maketrans("\u2212\u2019\xa0\u202f\u2009\uff0e\uff0d", "-'   .-", "$€£¥")
_GROUPED = r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?"
_EITHER = r"[+-]?[1-9]\d{0,2}([.,])\d{3}"  # 1,234 is a thousand in London and one in Paris.
_WRAPPED = r"\[+([^][,]*)\]+|(?:tensor|np\.float\d\d)\(([^(),]*)\)"  # As Python prints one number.


class Native(str):
    """A number that its file stores as a number, so its point is never a thousands mark."""

    __slots__ = ()


class NumberCells(Sequence[str]):
    """Cells that are numbers already. Each becomes text only if it is asked for. NaN is a blank."""

    def __init__(self, values: list[float]) -> None:
        self.values = values

    @staticmethod
    def text(value: float) -> str:
        return Native(repr(value).removesuffix(".0")) if value == value else ""

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[str]:
        texts = {value: self.text(value) for value in set(self.values)}
        return map(texts.__getitem__, self.values)

    def __getitem__(self, row: Any) -> Any:
        found = self.values[row]
        return list(NumberCells(found)) if isinstance(row, slice) else self.text(found)


def kept(cells: list[str], keep: list[bool]) -> list[str]:
    """Some of a column's cells."""
    if isinstance(cells, NumberCells):
        return cast(list[str], NumberCells(list(compress(cells.values, keep))))
    return list(compress(cells, keep))


def number(cell: str, decimal: str | None = ".") -> float:
    """The number in a cell, or NaN. The decimal mark matters only where the cell leaves doubt.

    >>> number("0,85"), number("7.1%"), number("$1,200.50"), number("1.234", ","), number("high")
    (0.85, 0.071, 1200.5, 1234.0, nan)
    """
    if isinstance(cell, Native):
        return float(cell)
    text = _bare(cell)
    if (either := re.fullmatch(_EITHER, text)) and either[1] != (decimal or "."):
        text = text.replace(either[1], "") if decimal else ""
    elif not either and (grouped := re.fullmatch(_GROUPED, text)):
        text = text.replace(grouped[1], "")
    if "%" in cell:
        text += "e-2"  # Dividing by 100 would turn 7.1% into 0.07099999999999999.
    try:
        return nan if "_" in text else float(text.replace(",", "."))
    except ValueError:
        return nan


def is_number(cell: str) -> bool:
    return len(cell) < 100 and isfinite(number(cell))


def measurement(cell: str) -> float:
    """The number in a cell, even if it is only a bound, such as <0.01. That is no score."""
    return number(cell.lstrip(" <>=≤≥~")) if len(cell) < 100 else nan


def is_measurement(cell: str) -> bool:
    return isfinite(measurement(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


class Notation(NamedTuple):
    """How the numbers of one column are written."""

    decimal: str | None
    percent: bool

    @classmethod
    def of(cls, cells: list[str], decimal: str | None) -> "Notation":
        marked = sum("%" in cell for cell in cells)
        return cls(decimal, marked > 0 and marked >= sum(map(is_number, cells)) / 2)

    def read(self, cell: str) -> float:
        """NaN where the cell does not fit its column: beside 85%, 90 could be 0.9 or 90."""
        value = number(cell, self.decimal)
        return value if ("%" in cell) == self.percent or value == 0 else nan

    def objection(self, cell: str) -> str | None:
        """Why a cell that holds a number cannot be read in this column."""
        if isfinite(self.read(cell)):
            return None
        if not isfinite(number(cell, self.decimal)):
            return "whose comma could mark decimals or thousands"
        return f"where other rows have {'a' if self.percent else 'no'} % sign"


def numbers(cells: list[str], notation: Notation) -> list[float]:
    """A whole column's numbers, at the speed of C where all its cells are written alike."""
    if isinstance(cells, NumberCells) and not notation.percent:
        return list(map(float, cells.values))
    plain = cells
    if notation.decimal == "," or notation.percent:
        text = "\t".join(cells) + "\t"
        if notation.decimal == ",":
            text = text.replace(".", "?").replace(",", ".")
        if notation.percent:
            text = text.replace("%\t", "e-2\t") if text.count("%\t") == len(cells) else ""
        plain = text.split("\t")[:-1]
    if len(plain) != len(cells) or "_" in "".join(plain):  # `float` takes 1_0 for ten.
        return list(map(notation.read, cells))
    found: list[float] = []
    remaining = map(float, plain)
    while len(found) < len(cells):
        try:
            found.extend(remaining)
        except ValueError:  # What came before that cell is kept, and the rest follows.
            found.append(notation.read(cells[len(found)]))
    return found


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most of these cells clearly use, or None if none of them shows it.

    >>> decimal_mark(["1,234", "0,5"]), decimal_mark(["1,234", "7"])
    (',', None)
    """
    lead = 0
    written = (cell for cell in cells if not isinstance(cell, Native) and is_number(cell))
    for text in map(_bare, written):
        if not re.fullmatch(_EITHER, text):
            marks = re.findall("[.,]", text)
            if marks:  # A mark that repeats separates thousands, so the decimal is the other.
                lead += 1 if (marks[-1] == ",") == (marks.count(marks[-1]) == 1) else -1
        if abs(lead) == _CLEAR_LEAD:
            break
    return "," if lead > 0 else "." if lead < 0 else None


def label_key(cell: str) -> str:
    """A form in which two spellings of one label are equal.

    >>> label_key(" Fraud "), label_key("1.0"), label_key("+1")
    ('fraud', '1', '1')
    """
    text = " ".join(cell.split())
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text).replace("\u2212", "-")
    if text[-1:].isdigit() and "_" not in text:
        try:
            value = float(text.removesuffix(",00").removesuffix(",0"))
        except ValueError:
            return text.casefold()
        if abs(value) < 1e15:  # Longer numbers are identifiers, and a float would round them.
            return repr(value + 0).removesuffix(".0")
    return text.casefold()


def name_key(cell: str) -> str:
    """The same for the name of a group, where versions 1.1 and 1.10 must stay apart."""
    text = " ".join(cell.split()).casefold()
    return text[:-2] if re.fullmatch(r"-?\d+\.0", text) else text


def _bare(cell: str) -> str:
    if cell.endswith(("]", ")")) and (wrapped := re.fullmatch(_WRAPPED, cell.strip())):
        cell = wrapped[1] or wrapped[2] or ""
    return cell.translate(_DECORATION).strip().removesuffix("%").rstrip()
