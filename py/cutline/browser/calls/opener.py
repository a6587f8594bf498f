"""Opening a file in the page: take it, preview it, check every row, and accept it."""

import marshal
import re
from dataclasses import dataclass
from typing import Any

from cutline.browser.held import held, need
from cutline.files.columns import Columns
from cutline.files.formats import table_of
from cutline.files.instructions import Instructions
from cutline.files.limits import check_size
from cutline.files.phrases import counted, shortened
from cutline.files.reading import Reading, complete, find_positive, settle
from cutline.files.table import Table
from cutline.jobs import Job
from cutline.model.golden import GoldenSet, Source
from cutline.text.formats import amount
from cutline.text.words import Words

UPLOAD = "upload"  # The one file that is being opened.
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 8
_RECORD = rb'"format"\s*:\s*"cutline-record"'


@dataclass
class _Upload:
    """A file with its last parse, so that a change of the positive value parses nothing again."""

    name: str
    table: Table
    columns: Columns | None = None
    reading: tuple[Instructions, Reading] | None = None


def measure(size: int) -> None:
    """Refuse a file that is too large, before the page reads any of it."""
    check_size(size)


def take(name: str, sheet: str | None, content: bytes) -> bool:
    """Hold a file. False means that it is a decision record, and no golden set."""
    held.pop(UPLOAD, None)
    if re.search(_RECORD, content[: 2**16]):
        return False
    held[UPLOAD] = _Upload(name, table_of(content, name, sheet))
    return True


def preview(choice: dict[str, Any]) -> dict[str, Any]:
    """The columns and first rows, the choice with its gaps filled, and what is in doubt."""
    table: Table = need(UPLOAD).table
    chosen, questions = complete(table, Instructions(**choice))
    shown = list(dict.fromkeys([*chosen.columns.values(), *table.names]))[:PREVIEW_COLUMNS]
    cells = ([shortened(cell, 24) for cell in table.head[name][:PREVIEW_ROWS]] for name in shown)
    return {
        "names": table.names,
        "sheets": list(table.sheets),
        "choice": chosen._replace(sheet=table.sheet)._asdict(),
        "questions": questions,
        "head": [shortened(name, 32) for name in shown],
        "chosen": len(set(chosen.columns.values())),
        "rows": list(zip(*cells, strict=True)),
    }


def labels(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """The label's values in the whole file, the positive one, and any doubt about that."""
    columns = yield from _columns(Instructions(**choice))
    positive, doubt = find_positive(columns, Instructions(**choice))
    values = list(dict.fromkeys([*columns.labels.spelt[1:], positive]))
    return {"values": values, "positive": positive, "doubt": doubt or ""}


def check(choice: dict[str, Any]) -> Job[dict[str, Any]]:
    """What the choice makes of the whole file."""
    reading = yield from _reading(Instructions(**choice))
    cases, bad = reading.cases, reading.faults.count
    positives = Words.of(cases).number_of("positive", cases.positives.total)
    return {
        "summary": f"{positives} among {amount(cases.total)}.",
        "faults": str(reading.faults) if bad else "",
        "skip": f"Go on without {'it' if bad == 1 else 'these ' + counted(bad, 'row')}",
        "backwards": reading.backwards or "",
        "notes": " ".join(reading.notes),
    }


def accept(choice: dict[str, Any], data: str, replaces: str) -> Job[bytes]:
    """Hold the golden set under a key. The page keeps the result, to `restore` it from."""
    cases = (yield from _reading(Instructions(**choice))).cases
    release()
    held.pop(replaces, None)
    held[data] = cases
    # Version 2 does not look for repeats, which suits numbers. Texts repeat, and stay shared.
    numbers = marshal.dumps((cases.scores, cases.weights, cases.sample_weights, cases.amounts), 2)
    texts: Any = (cases.groups, cases.ids, vars(cases.source))
    return marshal.dumps((numbers, cases.truths, *texts))


def restore(data: str, content: bytes) -> None:
    """Give a new worker the golden set that the last one accepted."""
    numbers, truths, groups, ids, source = marshal.loads(content)
    scores, weights, sample_weights, amounts = marshal.loads(numbers)
    held[data] = GoldenSet(
        scores,
        truths,
        weights=weights,
        sample_weights=sample_weights,
        amounts=amounts,
        groups=groups,
        ids=ids,
        source=Source(**source),
    )


def release() -> None:
    """Let go of the file."""
    held.pop(UPLOAD, None)


def _columns(choice: Instructions) -> Job[Columns]:
    upload: _Upload = need(UPLOAD)
    if upload.columns is None or (upload.columns.names, upload.columns.where) != (
        choice.columns,
        choice.where,
    ):
        upload.columns = upload.reading = None
        columns = Columns(upload.table, choice.columns, choice.where)
        yield from columns.parse()
        upload.columns = columns
    return upload.columns


def _reading(choice: Instructions) -> Job[Reading]:
    upload: _Upload = need(UPLOAD)
    columns = yield from _columns(choice)
    if upload.reading is None or upload.reading[0] != choice:
        upload.reading = choice, settle(columns, upload.name, choice)
    return upload.reading[1]
