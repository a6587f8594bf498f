"""Writing a decision's files, for the command and the library."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from cutline.errors import CutlineError
from cutline.files.writing import check_writable, write_together
from cutline.jobs import finish
from cutline.search.analysis import Analysis
from cutline.text.words import Words

from .decision import decide
from .export import KINDS, export
from .recognise import is_export

RECOGNISED_BYTES = 2**24  # Only a sweep is ever longer, and its first lines tell.


def save(
    analysis: Analysis,
    paths: Sequence[Path],
    *,
    reason: str = "",
    check_by: date | None = None,
    cost_code: str | None = None,
) -> None:
    """Record the policy that was given or, without one, the cheapest. All files, or none."""
    kinds = {path: path.suffix[1:].lower() for path in paths}
    for path, kind in kinds.items():
        _check_place(path, kind)
    decision = finish(decide(analysis.at_chosen(), Words.of(analysis.cases), cost_code))
    decision = replace(decision, reason=reason, check_by=check_by or decision.check_by)
    write_together({path: finish(export(decision, kind)) for path, kind in kinds.items()})


def _check_place(path: Path, kind: str) -> None:
    """Only an empty file, or an earlier export of the same kind, may be replaced."""
    if kind not in KINDS:
        raise CutlineError(f"{path} must end in one of: {', '.join(KINDS)}.")
    if not path.exists():
        return
    if not path.is_file() or (path.stat().st_size and not _is_earlier_export(path, kind)):
        raise CutlineError(
            f"{path} already exists, and is not a .{kind} that Cutline wrote. Choose another name"
            " for the record, or move that file."
        )
    check_writable(path)


def _is_earlier_export(path: Path, kind: str) -> bool:
    with path.open("rb") as file:
        return is_export(file.read(RECOGNISED_BYTES), kind)
