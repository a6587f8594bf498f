"""Cells that stay what they are when a spreadsheet opens them. Quotes do not see to that."""

import re

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(
    rf"""^(?:
        (?!-[\d.,]+(?:[eE][-+]?\d+)?%?\Z) \s*[-=+@\uff0d\uff1d\uff0b\uff20]  # A formula.
        | [\t\r]
        | (?: 0\d+ | \d{{16,}} | \d+E\d+       # An ID, which would lose digits.
            | \d\d?[-/]\d\d? | (?i:{_MONTHS})[a-zA-Z]{{0,6}}[- ]?\d\d?  # It would become a date.
          )$
    )""",
    re.VERBOSE,
)
# A spreadsheet that expects semicolons or tabs also begins a cell after one, or after a new line.
_INNER_FORMULA = re.compile(r'[;\t\r\n](?="*[-=+@])')
_PLAIN = re.compile(r"(?:(?:-?\d{1,15}\.\d+|[1-9]\d{0,14}|0|)\0)*+")


def as_texts(cells: list[str]) -> list[str]:
    """An apostrophe goes wherever a spreadsheet would run a cell or change it. Numbers stay.

    >>> as_texts(["=1+1", "-0.5", "-1+1", "007", "MARCH1", "a;=1", "Hello"])
    ["'=1+1", '-0.5', "'-1+1", "'007", "'MARCH1", "a;'=1", 'Hello']
    """
    text = "\0".join([*cells, ""])
    if _PLAIN.fullmatch(text):
        return cells
    risky = set(filter(_NOT_TEXT.match, set(cells)))
    if risky:
        cells = [f"'{cell}" if cell in risky else cell for cell in cells]
    if _INNER_FORMULA.search(text):
        cells = [_INNER_FORMULA.sub(r"\g<0>'", cell) for cell in cells]
    return cells
