"""What the text in a cell means: a number, a label, or nothing."""

import re
from collections.abc import Iterable
from math import isfinite, nan

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?"})

_DECORATION = str.maketrans("\u2212\u2019\xa0\u202f\u2009", "-'   ", "$€£¥")
_GROUPED = r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?"
_EITHER = r"[+-]?[1-9]\d{0,2}([.,])\d{3}"  # 1,234 is a thousand in London and one in Paris.


def number(cell: str, decimal: str | None = ".") -> float:
    """The number in a cell, or NaN. The decimal mark matters only where the cell leaves doubt.

    >>> number("0,85"), number("7.1%"), number("$1,200.50"), number("1.234", ","), number("high")
    (0.85, 0.071, 1200.5, 1234.0, nan)
    """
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


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def numbers(cells: list[str], decimal: str | None) -> list[float]:
    """`number` for a whole column, at the speed of C where all its cells are written alike."""
    plain = cells
    if decimal == "," or cells[0].endswith("%"):
        text = "\t".join(cells) + "\t"
        if decimal == ",":
            text = text.replace(".", "?").replace(",", ".")
        plain = text.replace("%\t", "e-2\t").split("\t")[:-1]
    try:
        if len(plain) == len(cells):
            return list(map(float, plain))
    except ValueError:
        pass
    return [number(cell, decimal) for cell in cells]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most of these cells clearly use, or None if none of them shows it.

    >>> decimal_mark(["1,234", "0,5"]), decimal_mark(["1,234", "7"])
    (',', None)
    """
    lead = 0
    for text in map(_bare, filter(is_number, cells)):
        if not re.fullmatch(_EITHER, text):
            marks = re.findall("[.,]", text)
            if marks:  # A mark that repeats separates thousands, so the decimal is the other.
                lead += 1 if (marks[-1] == ",") == (marks.count(marks[-1]) == 1) else -1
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


def _bare(cell: str) -> str:
    return cell.translate(_DECORATION).strip().removesuffix("%").rstrip()
