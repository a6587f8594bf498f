"""A decision as a file."""

from cutline.jobs import Job

from .decision import Decision
from .figure import FORMATS, decision_figure
from .page import page
from .stored import dumps
from .sweep import sweep

RECORDS = {"html": page, "json": dumps}  # Only these show the bootstrap and the fingerprint.
KINDS = (*RECORDS, "csv", *FORMATS)


def export(decision: Decision, kind: str) -> Job[bytes]:
    """The bytes of the file whose name ends in `kind`, which is one of `KINDS`."""
    if kind in RECORDS:
        return RECORDS[kind](decision).encode()
    if kind == "csv":
        return (yield from sweep(decision.analysis)).encode()
    return decision_figure(decision, kind)
