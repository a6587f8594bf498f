"""Decision records on the command line: `cutline check`, and `cutline analyze --record`."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from datetime import date
from pathlib import Path

from cutline import Analysis, CutlineError, GoldenSet
from cutline.files.account import how_read
from cutline.files.reader import bytes_of, open_path
from cutline.files.reading import Reading
from cutline.jobs import finish
from cutline.model.cost_function import CostFunction
from cutline.record.export import KINDS
from cutline.record.saving import save
from cutline.record.stored import Record, loads
from cutline.record.verdict import Verdict, check
from cutline.text.tables import aligned
from cutline.text.words import Words

from .messages import advice, print_notes, printable, reading_as_data

STATUS = {True: 0, False: 1, None: 2}
BAD_INPUT = 2


def add_commands(commands: _SubParsersAction[ArgumentParser]) -> None:
    parser = commands.add_parser(
        "check",
        help="see whether a recorded decision still stands on newer data",
        epilog="Exit status: 0 it stands, 1 it does not, 2 too few cases to tell, or bad input.",
    )
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD", help="a decision record, as JSON")
    add("file", type=Path, metavar="FILE", help="a golden set with the same columns")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--skip-bad-rows", action="store_true", help="go on without rows that cannot be used")
    add("--run-code", action="store_true", help="run the record's own cost function")
    add("--json", action="store_true", help="print the verdict as JSON")
    parser.set_defaults(run=_check)


def add_record_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("decision record").add_argument
    kinds = ", ".join(f".{suffix}" for suffix in KINDS)
    add("--record", type=Path, action="append", metavar="PATH", help=f"write {kinds}; repeatable")
    add("--reason", default="", metavar="TEXT", help="why this policy was chosen")
    add("--check-by", type=date.fromisoformat, metavar="YYYY-MM-DD", help="default: in 90 days")


def write_record(options: Namespace, analysis: Analysis) -> None:
    """Record the policy that was promised or given or, without one, the cheapest."""
    paths: list[Path] = options.record or []
    for path in paths:
        if path.exists() and path.samefile(options.file):
            raise CutlineError(f"{path} is the golden set. Choose another name for the record.")
    try:
        if paths:
            save(analysis, paths, reason=options.reason, check_by=options.check_by)
    except ModuleNotFoundError:
        raise CutlineError("Figures need matplotlib: pip install matplotlib") from None


def _check(options: Namespace) -> int:
    try:
        stored = loads(bytes_of(options.record))
        reading = _read_like(stored, options)
        cases = reading.cases
        cost = _own_cost(stored, cases, allowed=options.run_code)
        verdict = finish(check(stored, cases, Words.of(cases), cost))
    except (CutlineError, OSError) as error:
        print(printable(f"cutline: {error}"), file=sys.stderr)
        if options.json:
            print(
                json.dumps({"verdict": "bad input", "stands": None, "error": str(error)}, indent=2)
            )
        return BAD_INPUT
    print_notes(reading)
    if options.json:
        print(json.dumps(verdict.as_dict() | {"read": reading_as_data(reading)}, indent=2))
    else:
        print(printable(f"{_text(verdict)}\n\n{how_read(reading.source)}"))
    return STATUS[verdict.stands]


def _read_like(stored: Record, options: Namespace) -> Reading:
    """The newer file, read as the record's was. Groups change no verdict, so it may lack them."""
    sheet = options.sheet or stored.source.sheet
    choice = stored.choice._replace(group="", sheet=sheet, skip_bad_rows=options.skip_bad_rows)
    try:
        reading = open_path(options.file, choice)
    except CutlineError as error:
        if error.field in (None, "sheet", "skip_bad_rows"):
            raise CutlineError(f"{error}{advice(error)}") from None
        raise CutlineError(
            f"{error} The file must have the columns and values that the record was written from."
        ) from None
    if not reading.backwards:
        return reading
    words = Words().under(stored.settings)
    negatives = words.negatives if words.accepts else "negatives"
    return reading._replace(  # The usual advice names options that a check does not have.
        backwards=f"The rule {words.say.flags} the end of the scores where the {negatives} are more"
        " common. Check that the score and the label still mean what they did."
    )


def _own_cost(stored: Record, cases: GoldenSet, *, allowed: bool) -> CostFunction | None:
    if stored.cost_code is None:
        return None
    if not allowed:
        raise CutlineError(
            "This record prices mistakes with its own code, which has not been run:\n\n"
            f"{stored.cost_code}\n\n"
            "It would run as you, with access to your files. If you trust it, add --run-code."
        )
    import asyncio

    from cutline.cell.cost import CellCost
    from cutline.cell.names import fresh_names
    from cutline.cell.run import run_code

    names = fresh_names(cases, stored.settings)
    fault = asyncio.run(run_code(stored.cost_code, names)).fault
    if fault or "cost" not in names:
        why = fault.message if fault else "It defines no cost."
        raise CutlineError(f"The record's code failed. {why}")
    cost = CellCost(names, stored.cost_code)
    cost.silence()
    return cost


def _text(verdict: Verdict) -> str:
    table = aligned([("", "Then", "Now"), *(change.row for change in verdict.moved)])
    return "\n".join([verdict.headline, *verdict.reasons, "", *table])
