"""`cutline apply`: each row's action, by a record's rule."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

from cutline import CutlineError
from cutline.files.reader import bytes_of
from cutline.files.writing import check_writable, write_together
from cutline.jobs import finish
from cutline.pipeline.export import Export, export, is_export
from cutline.pipeline.opening import advice_without_labels, table_for
from cutline.pipeline.rule import ACTIONS, Rule
from cutline.pipeline.run import Run
from cutline.record.stored import loads

from .messages import advice, printable

RECOGNISED_BYTES = 2**20
ADVICE = {
    "score": " If the scores have another name here, give it with --score.",
    "all_rows": " To apply it to every row, add --all-rows.",
    "any_scale": " If the scale is the same, add --any-scale.",
    "only": "",
}


def add_commands(commands: _SubParsersAction[ArgumentParser]) -> None:
    parser = commands.add_parser(
        "apply",
        help="give each row of a file its action, by a record's rule; needs no labels",
        epilog="The rows go out as CSV, and a count of each action goes to standard error.",
    )
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD", help="a decision record, as JSON")
    add("file", type=Path, metavar="FILE", help="any file that analyze reads, with the scores")
    add(
        "--only",
        choices=ACTIONS,
        metavar="ACTION",
        help=f"keep only one of: {', '.join(ACTIONS)}; review also keeps rows with no score",
    )
    add("--out", type=Path, metavar="FILE", help="write here, in place of standard output")
    add("--score", metavar="COL", help="the column of scores, if it is not named as in the record")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, or a table in JSON")
    add("--all-rows", action="store_true", help="also decide rows that the record's --where omits")
    add("--any-scale", action="store_true", help="go on if the scores seem to be on another scale")
    parser.set_defaults(run=_run)


def _run(options: Namespace) -> None:
    try:
        if options.out:
            _check_place(options)
        result = _applied(options)
    except CutlineError as error:
        remedy = ADVICE.get(error.field or "", advice(error))
        raise CutlineError(printable(f"{error}{remedy}")) from None
    if options.out:
        write_together({options.out: result.content})
    else:
        unsent = memoryview(result.content)
        while unsent:  # A pipe may take only a part.
            unsent = unsent[sys.stdout.buffer.write(unsent) :]
        sys.stdout.buffer.flush()
    print(printable("\n".join(result.said)), file=sys.stderr)


def _applied(options: Namespace) -> Export:
    rule = Rule.recorded(loads(bytes_of(options.record)))
    with advice_without_labels():
        content = bytes_of(options.file)
    table = finish(table_for(rule.source, content, options.file.name, options.sheet))
    run = Run(
        rule, table, score=options.score, all_rows=options.all_rows, any_scale=options.any_scale
    )
    return finish(export(run, only=options.only))


def _check_place(options: Namespace) -> None:
    """Only an empty file, or what this command wrote before, may be replaced."""
    out: Path = options.out
    if not out.exists():
        return
    if any(given.exists() and out.samefile(given) for given in (options.file, options.record)):
        raise CutlineError(f"{out} is one of the inputs. Choose another name for --out.")
    if not out.is_file() or (out.stat().st_size and not _is_earlier_output(out)):
        raise CutlineError(
            f"{out} already exists, and cutline apply did not write it."
            " Choose another name for --out, or move that file."
        )
    check_writable(out)


def _is_earlier_output(path: Path) -> bool:
    with path.open("rb") as file:
        return is_export(file.read(RECOGNISED_BYTES))
