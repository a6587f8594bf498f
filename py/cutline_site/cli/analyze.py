"""`cutline analyze`: the cheapest policy for a file."""

from __future__ import annotations

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from pathlib import Path

from cutline import CutlineError, analyze
from cutline.files.account import how_read
from cutline.files.instructions import Instructions
from cutline.files.reader import open_path
from cutline.jobs import finish
from cutline.model.settings import NAMES, SHARES
from cutline.text import at_line, comparison, report
from cutline.text.words import Words
from cutline.uncertainty.comparison import side_by_side, with_interval

from .check import add_record_options, write_record
from .messages import advice, option, print_notes, printable, reading_as_data

COLUMNS = {
    "score": "the column of scores",
    "label": "the column of true labels",
    "predicted": "a model's or agent's answers; one is right when it matches the label",
    "weight": "how many identical cases each row stands for",
    "sample_weight": "for a sample: how many cases each labelled row represents",
    "amount": "what each case has at stake; it multiplies --fn-cost, which then defaults to 1",
    "group": "each case's group, to show how the policy treats each",
    "id": "marks rows that belong together",
    "text": "what each case says, to show those nearest the line and the worst misses",
    "versus": "a second model's scores for the same cases, to find out which is cheaper",
    "versus_predicted": "the second model's answers; needed with --predicted",
}
SETTINGS = {
    "flag_cost": ("N", "paid for every flag, right or wrong"),
    "fp_cost": ("N", "paid for every false alarm"),
    "fn_cost": ("N", "paid for every miss"),
    "review_cost": ("N", "paid for every review; with it, bands are searched too"),
    "reviewer_accuracy": ("P", "the share of reviews that are right; default 1"),
    "threshold": ("T", "the threshold in use, to compare with the cheapest"),
    "base_rate": ("P", "the share of positives to expect, such as 0.04"),
    "per_week": ("N", "how many cases arrive in a week of 7 days"),
    "max_flags_per_day": ("N", "needs --per-week"),
    "max_reviews_per_day": ("N", "needs --per-week"),
    "min_recall": ("R", "such as 0.95"),
    "min_precision": ("P", "such as 0.8"),
    "max_false_positive_rate": ("P", "the share of negatives that may be flagged, such as 0.05"),
    "tolerance": ("P", "how much more the good range may cost; default 0.15"),
}


def add_commands(commands: _SubParsersAction[ArgumentParser]) -> None:
    parser = commands.add_parser("analyze", help="find the cheapest threshold or band for a file")
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="CSV, TSV, JSON, JSON Lines or xlsx, perhaps gzipped",
    )
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    add = parser.add_argument_group("reading the file").add_argument
    for role, meaning in COLUMNS.items():
        add(option(role), metavar="COL", help=meaning)
    add("--positive", metavar="VALUE", help="the label of the cases to catch")
    add(
        "--negative",
        dest="negatives",
        action="append",
        default=[],
        metavar="VALUE",
        help="a further label that counts as negative; repeatable",
    )
    add(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="COL=VALUE",
        help="read only the rows with this value; repeatable",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook, or a table in JSON")
    add("--reverse", action="store_true", help="flag low scores: those at or below the threshold")
    add("--skip-bad-rows", action="store_true", help="go on without rows that cannot be used")
    add = parser.add_argument_group("prices and limits").add_argument
    for name, (metavar, meaning) in SETTINGS.items():
        add(option(name), type=float, metavar=metavar, help=meaning)
    add("--band", type=_band, metavar="WIDTH|LOW:HIGH", help="the band in use")
    promises = parser.add_argument_group("a promise for new cases, which needs no prices")
    add = promises.add_mutually_exclusive_group().add_argument
    add("--promise-precision", type=float, metavar="P", help="0.95: at most 5%% of flags are wrong")
    add(
        "--promise-recall",
        type=float,
        metavar="R",
        help="0.95: at most 5%% of positives are missed",
    )
    add_record_options(parser)
    # Before Python 3.14, argparse takes the values -1:0.5 and -1e-3 for options.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.set_defaults(negative=None, run=_run)


def _run(options: Namespace) -> None:
    given = vars(options)
    settings = {name: given[name] for name in NAMES if given.get(name) is not None}
    if options.amount:
        settings.setdefault("fn_cost", 1)
    try:
        reading = open_path(
            options.file, Instructions(*(given[name] for name in Instructions._fields))
        )
        analysis = analyze(reading.cases, **settings)
    except CutlineError as error:
        raise CutlineError(printable(f"{error}{_advice(error, options)}")) from None
    other = reading.cases.versus
    if other and not analysis.was_searched:
        raise CutlineError(f"Two models are compared by cost. {analysis.settings.missing_stakes()}")
    print_notes(reading)
    write_record(options, analysis)
    words = Words.of(reading.cases).under(analysis.settings)
    versus = finish(with_interval(finish(side_by_side(analysis, other)))) if other else None
    if options.json:
        shown: dict[str, object] = (
            {"examples": at_line.as_data(reading.cases, analysis.chosen, words)}
            if options.text
            else {}
        )
        shown |= {"versus": versus.as_dict()} if versus else {}
        print(json.dumps(analysis.as_dict() | shown | {"read": reading_as_data(reading)}, indent=2))
    else:
        parts = [report.text(analysis)]
        if versus:
            parts.append(comparison.as_text(versus, words))
        if options.text:
            parts.append(at_line.as_text(analysis, analysis.chosen, words))
        print(printable("\n\n".join([*parts, how_read(reading.source)])))


def _advice(error: CutlineError, options: Namespace) -> str:
    if error.field == "predicted" and options.predicted is None:
        return ' Name the answers with --predicted, or give --predicted "" for none.'
    if error.field in SHARES:
        return f"{advice(error)} Write 80% as 0.8."
    if error.field == "skip_bad_rows" and "neither" in str(error):
        return f"{advice(error)} To count a label as negative, use --negative."
    return advice(error)


def _condition(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not column or not equals:
        raise ArgumentTypeError("give a column and a value, such as split=test")
    return column, value


def _band(text: str) -> float | tuple[float, ...]:
    try:
        return tuple(map(float, text.split(":"))) if ":" in text else float(text)
    except ValueError:
        raise ArgumentTypeError(
            "give a width, such as 0.1, or two edges, such as 0.2:0.6"
        ) from None
