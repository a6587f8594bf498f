"""How a file's own text appears in a message."""

from collections.abc import Sequence

from cutline.text.words import listing

NEEDED = (
    "A golden set has a column of scores and a column of true labels, "
    "as CSV, TSV, JSON, JSON Lines or xlsx."
)


def shortened(text: str, most: int = 60) -> str:
    """Text on one line, with no control characters, cut to a length."""
    plain = "".join(char if char.isprintable() else " " for char in text[: most + 1])
    return plain if len(plain) <= most else plain[: most - 1] + "…"


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def choices(names: Sequence[str], joiner: str = "and") -> str:
    """The names of columns or labels, as a phrase."""
    return listing([quoted(name) for name in names[:30]], joiner, total=len(names))


def counted(number: float, noun: str) -> str:
    return f"{number:,.12g} {noun}{'' if number == 1 else 's'}"
