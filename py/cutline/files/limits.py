"""How large a file may be."""

from cutline.errors import CutlineError

MOST_ROWS = 2_000_000
MOST_MEGABYTES = 200

_RECIPE = (
    "Count identical cases first, with SELECT score, label, COUNT(*) AS weight FROM cases "
    "GROUP BY score, label. Then open the result and choose its weight column."
)


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise CutlineError(f"This file is larger than {MOST_MEGABYTES} MB. {_RECIPE}")


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise CutlineError(f"This file has more than {MOST_ROWS:,} rows. {_RECIPE}")


def check_lines(content: bytes) -> None:
    """Refuse, without parsing it, a text that has one row a line and clearly too many."""
    lines = content.count(b"\n") - 1000  # Some lines may be titles.
    if lines > MOST_ROWS:
        check_rows(lines - 2 * content.count(b"\n\n"))
