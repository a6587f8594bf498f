"""What `analyze` and `check` both say about a file: notes, and the option that mends an error."""

import sys
from typing import Any

from cutline import CutlineError
from cutline.files.account import how_read_as_data
from cutline.files.reading import Reading


def option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def advice(error: CutlineError) -> str:
    """A sentence to follow an error that an option can mend."""
    if error.field == "skip_bad_rows":
        return " Mend them, or go on without them with --skip-bad-rows."
    return f" See {option(error.field)}." if error.field else ""


def print_notes(reading: Reading) -> None:
    for note in _notes(reading):
        print(printable(f"cutline: {note}"), file=sys.stderr)


def reading_as_data(reading: Reading) -> dict[str, Any]:
    """A program that reads only the JSON gets the notes too."""
    return how_read_as_data(reading.source) | {"notes": _notes(reading)}


def _notes(reading: Reading) -> list[str]:
    skipped = str(reading.faults) if reading.faults.count else None
    return list(filter(None, [reading.backwards, *reading.notes, skipped]))


def printable(text: str) -> str:
    """Text from a record must not steer the terminal, or hide a line of its own code."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
