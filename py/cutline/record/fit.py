"""Whether a file has a record's columns, and was read as the record's own data was."""

from collections.abc import Sequence

from cutline.files.cells import label_key
from cutline.files.instructions import ROLES, Instructions
from cutline.files.names import words
from cutline.files.phrases import choices

_DECIDING = [role for role in ROLES if role not in ("group", "text")]  # These change no verdict.


def has_column(names: Sequence[str], name: str) -> bool:
    """Whether the reader would find a column, whatever its letter case and spacing."""
    return name in names or [words(each) for each in names].count(words(name)) == 1


def lacking(choice: Instructions, names: Sequence[str]) -> list[str]:
    """The columns that a verdict needs, and that are not among `names`."""
    needed = [name for role, name in choice.columns.items() if role in _DECIDING]
    needed += [column for column, _ in choice.where]
    return [name for name in dict.fromkeys(needed) if not has_column(names, name)]


def no_columns(file: str, missing: Sequence[str]) -> str:
    return f"{file} has no column {choices(missing, 'or')}, so it cannot check the record."


def alike(one: Instructions, other: Instructions) -> bool:
    """Whether two readings take the same rows, scores, classes and weights from a file."""
    known = {label_key(each.negative) for each in (one, other) if each.negative}
    return len(known) < 2 and _meaning(one) == _meaning(other)


def _meaning(choice: Instructions) -> dict[str, object]:
    return {role: words(getattr(choice, role) or "") for role in _DECIDING} | {
        "positive": label_key(choice.positive or ""),
        "negatives": set(map(label_key, choice.negatives)),
        "where": {(tuple(words(column)), label_key(value)) for column, value in choice.where},
        "reverse": choice.reverse,
    }
