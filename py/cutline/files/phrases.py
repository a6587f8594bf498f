"""How a file's own text appears in a message."""

from collections.abc import Sequence


def shortened(text: str, most: int = 60) -> str:
    """Text on one line, with no control characters, cut to a length."""
    plain = "".join(char if char.isprintable() else " " for char in text[: most + 1])
    return plain if len(plain) <= most else plain[: most - 1] + "…"


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def listed(items: Sequence[str], joiner: str = "and", *, total: int | None = None) -> str:
    """Items as a phrase. `total` says how many there are, when these are only the first.

    >>> listed(["3", "5", "8"]), listed(["3", "5"], total=1002)
    ('3, 5 and 8', '3, 5 and 1,000 more')
    """
    more = (total or len(items)) - len(items)
    *first, last = [*items, f"{more:,} more"] if more else items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def choices(names: Sequence[str], joiner: str = "and") -> str:
    """The names of columns or labels, as a phrase."""
    return listed([quoted(name) for name in names[:30]], joiner, total=len(names))


def counted(number: float, noun: str) -> str:
    return f"{number:,.12g} {noun}{'' if number == 1 else 's'}"
