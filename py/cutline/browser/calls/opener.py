"""Opening a file in the page: take it, preview it, check every row, and accept it."""

import pickle
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from cutline.browser.held import held, need
from cutline.errors import CutlineError
from cutline.files.account import how_read
from cutline.files.cells import label_key
from cutline.files.columns import Columns
from cutline.files.formats import table_of
from cutline.files.instructions import SECOND_MODEL, Instructions
from cutline.files.limits import check_size
from cutline.files.names import answers_named_for
from cutline.files.phrases import counted, shortened
from cutline.files.reading import Reading, complete, find_positive, settle
from cutline.files.suggest import second_answers, second_scores, text_column
from cutline.files.table import Table
from cutline.jobs import Job
from cutline.record.fit import has_column, lacking, no_columns
from cutline.text.formats import amount
from cutline.text.words import Words

UPLOAD = "upload"  # The one file that is being opened.
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 8
VALUES_OFFERED = 200  # For a condition on a column, the commonest.
_RECORD = rb'"format"\s*:\s*"cutline-record"'


@dataclass
class _Upload:
    """A file with its last parse, so that a change of the positive value parses nothing again."""

    name: str
    content: bytes
    table: Table
    columns: Columns | None = None
    reading: tuple[Instructions, Reading] | None = None
    values: dict[str, list[str]] = field(default_factory=dict)


def measure(size: int) -> None:
    """Refuse a file that is too large, before the page reads any of it."""
    check_size(size)


def take(name: str, sheet: str | None, content: bytes) -> Job[bool]:
    """Hold a file. False means that it is a decision record, and no golden set."""
    held.pop(UPLOAD, None)
    if re.search(_RECORD, content[: 2**16]):
        return False
    held[UPLOAD] = _Upload(name, content, (yield from table_of(content, name, sheet)))
    return True


def fit(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """An earlier choice, if this file has its columns, and what to say if it is a record's."""
    wanted = Instructions(**choice)
    sheet = wanted.sheet if wanted.sheet in need(UPLOAD).table.sheets else None
    upload = yield from _at_sheet(sheet)
    names = upload.table.names
    if missing := lacking(wanted, names):
        return {"choice": {"sheet": sheet}, "for_record": no_columns(upload.name, missing)}
    group = wanted.group if wanted.group and has_column(names, wanted.group) else None
    text = wanted.text if not wanted.text or has_column(names, wanted.text) else None
    if not all(has_column(names, wanted.columns[r]) for r in SECOND_MODEL if r in wanted.columns):
        wanted = wanted._replace(versus=None, versus_predicted=None)
    return {
        "choice": wanted._replace(sheet=sheet, group=group, text=text)._asdict(),
        "for_record": "These are the columns that the open record was written from.",
    }


def preview(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """The columns and first rows, the choice with its gaps filled, and what is in doubt."""
    upload = yield from _at_sheet(choice.get("sheet"))
    table = upload.table
    chosen, questions = yield from complete(table, Instructions(**choice))
    chosen = chosen._replace(versus_predicted=second_answers(table, chosen))
    if chosen.text is None:
        chosen = chosen._replace(text=text_column(table, chosen))
    values: dict[str, list[str]] = {}
    where = []
    for column, value in chosen.where:
        offered = values.get(column) or (yield from _values(upload, column))
        where.append((column, next(iter(offered), "") if value is None else value))
        values[column] = list(dict.fromkeys([*offered, where[-1][1]]))
    used = dict.fromkeys([*chosen.columns.values(), *values])
    shown = list(dict.fromkeys([*used, *table.names]))[:PREVIEW_COLUMNS]
    cells = ([shortened(cell, 24) for cell in table.head[name][:PREVIEW_ROWS]] for name in shown)
    return {
        "names": table.names,
        "answers_follow_score": chosen.predicted
        in answers_named_for(chosen.score or "", table.names),
        "second_scores": second_scores(table, chosen),
        "sheets": list(table.sheets),
        "choice": chosen._replace(sheet=table.sheet, where=tuple(where))._asdict(),
        "questions": questions,
        "values": values,
        "head": [shortened(name, 32) for name in shown],
        "chosen": len(used),
        "rows": list(zip(*cells, strict=True)),
    }


def labels(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """The label's values in the whole file: the positive one, any doubt, and those of no class."""
    chosen = Instructions(**choice)
    columns = yield from _columns(chosen)
    positive, doubt = find_positive(columns, chosen)
    found = columns.labels
    try:
        sides = found.sides(positive, bytes(columns.codes), chosen.negative, chosen.negatives)
        others = [found.spelt[code] for code in found.codes.values() if code not in sides]
    except CutlineError:  # No row has that label. `check` says so, once the user can pick another.
        others = []
    named = {label_key(label): label for label in chosen.negatives}
    return {
        "values": list(dict.fromkeys([*found.spelt[1:], positive])),
        "positive": positive,
        "others": [named.get(label_key(label), label) for label in others],
        "doubt": doubt or "",
    }


def check(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """What the choice makes of the whole file."""
    reading = yield from _reading(Instructions(**choice))
    cases, bad = reading.cases, reading.faults.count
    positives = Words.of(cases).number_of("positive", cases.positives.total)
    return {
        "summary": f"{positives} among {amount(cases.total)}.",
        "account": how_read(reading.source),
        "faults": str(reading.faults) if bad else "",
        "skip": f"Go on without the {counted(bad, 'row')} that cannot be used",
        "backwards": reading.backwards or "",
        "doubts": " ".join(reading.doubts),
        "notes": " ".join(note for note in reading.notes if note not in reading.doubts),
    }


def account(choice: dict[str, Any]) -> Job[str]:
    """Which columns were read as what, and what is in doubt."""
    reading = yield from _reading(Instructions(**choice))
    return " ".join([how_read(reading.source), *reading.notes])


def accept(choice: dict[str, Any], data: str) -> Job[bytes]:
    """Hold the golden set under a key. The page keeps the result, to `restore` it from."""
    held[data] = (yield from _reading(Instructions(**choice))).cases
    return pickle.dumps(held[data])


def restore(data: str, content: bytes) -> None:
    """Give a new worker the golden set that the last one accepted."""
    held[data] = pickle.loads(content)


def release(key: str) -> None:
    """Let go of the file, or of a golden set."""
    held.pop(key, None)


def _at_sheet(sheet: str | None) -> Job[_Upload]:
    upload: _Upload = need(UPLOAD)
    if sheet and sheet != upload.table.sheet:
        table = yield from table_of(upload.content, upload.name, sheet)
        upload = held[UPLOAD] = _Upload(upload.name, upload.content, table)
    return upload


def _values(upload: _Upload, column: str) -> Job[list[str]]:
    if column not in upload.values:
        counts: Counter[str] = Counter()
        for block in upload.table.blocks([upload.table.names.index(column)]):
            counts.update(map(str.strip, block.columns[0]))
            yield block.share
        upload.values[column] = [value for value, _ in counts.most_common(VALUES_OFFERED)]
    return upload.values[column]


def _columns(choice: Instructions) -> Job[Columns]:
    upload: _Upload = need(UPLOAD)
    columns = upload.columns
    if columns is None or (columns.names, columns.where) != (choice.columns, choice.where):
        upload.columns = upload.reading = None
        columns = Columns(upload.table, choice.columns, choice.where)
        yield from columns.parse()
        upload.columns = columns
    return columns


def _reading(choice: Instructions) -> Job[Reading]:
    upload: _Upload = need(UPLOAD)
    columns = yield from _columns(choice)
    if upload.reading is None or upload.reading[0] != choice:
        upload.reading = choice, settle(columns, upload.name, choice)
    return upload.reading[1]
