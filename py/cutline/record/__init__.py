"""The decision record: a choice written down, so that others can read it and check it later.

`decide` gathers a `Decision`, and `export` makes a file of it. `loads` reads the JSON back as a
`Record`, and `check` holds that against newer data.
"""

from .decision import Decision, decide
from .files import KINDS, export
from .stored import Record, loads
from .verdict import Verdict, check, mismatch

__all__ = [
    "KINDS",
    "Decision",
    "Record",
    "Verdict",
    "check",
    "decide",
    "export",
    "loads",
    "mismatch",
]
