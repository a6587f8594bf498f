"""From parsed columns to a golden set."""

from copy import deepcopy
from itertools import compress
from typing import Any, NamedTuple

from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.source import Source
from cutline.model.texts import Texts

from .cells import label_key
from .columns import Columns
from .faults import Faults
from .formats import table_of
from .instructions import Instructions
from .names import hints
from .notes import backwards, crossed_answers, label_repeats_score, score_doubts, unread
from .phrases import choices, quoted
from .spelling import score_spelling
from .table import Table
from .versus import check_second_model, second_model

_NEVER_THE_SAME = [("label", "score"), ("predicted", "label"), ("sample_weight", "weight")]


class Reading(NamedTuple):
    """A golden set, and what the user should know about it."""

    cases: GoldenSet
    source: Source
    faults: Faults
    backwards: str | None  # Says so, if the positives score lower than the negatives.
    notes: list[str]
    doubts: list[str]  # Those of the notes that could make every result wrong.


def open_file(content: bytes, name: str, choice: Instructions) -> Job[Reading]:
    """Read a file with nobody to ask: any doubt is an error that names the choices."""
    table = yield from table_of(content, name, choice.sheet)
    return (yield from open_table(table, name, choice))


def open_table(table: Table, name: str, choice: Instructions) -> Job[Reading]:
    """The same, for a file's table or a data frame."""
    label_was_named = bool(choice.label)
    choice, questions = yield from complete(table, choice)
    for role, question in questions.items():
        raise CutlineError(question, field=role)
    columns = Columns(table, choice.columns, choice.where)
    yield from columns.parse()
    positive, doubt = find_positive(columns, choice)
    if doubt:
        raise CutlineError(doubt, field="positive")
    reading = settle(columns, name, choice._replace(positive=positive))
    if reading.faults.count and not choice.skip_bad_rows:
        raise CutlineError(str(reading.faults), field="skip_bad_rows")
    if not label_was_named and (doubt := label_repeats_score(reading.cases)):
        raise CutlineError(f"{doubt} If it does, name it as the label.", field="label")
    return reading


def complete(table: Table, choice: Instructions) -> Job[tuple[Instructions, dict[str, str]]]:
    """The choice in the table's own names, with a score and a label suggested if need be."""
    if not table.head[table.names[0]]:
        broken = next((block.broken for block in table.blocks([0]) if block.broken), ())
        reason = " {} {} has {}.".format(table.unit.capitalize(), *broken[0]) if broken else ""
        raise CutlineError(f"This file has no rows of cases under its header.{reason}")
    found: dict[str, Any] = {role: table.find(name, role) for role, name in choice.columns.items()}
    where = tuple((table.find(column, "where"), value) for column, value in choice.where)
    choice = choice._replace(**found, where=where)
    questions = {}
    if table.rivals and not choice.sheet:
        questions["sheet"] = (
            f"Which table holds the cases? It could be {choices(table.rivals, 'or')}."
        )
    may_have_answers = choice.predicted is None and any(
        "predicted" in hints(n) for n in table.names
    )
    if choice.score and choice.label and not may_have_answers:
        return choice, questions
    from .suggest import suggest

    choice, about_columns = yield from suggest(table, choice)
    return choice, questions | about_columns


def find_positive(columns: Columns, choice: Instructions) -> tuple[str, str | None]:
    """The positive label and, if that is only a guess from the scores, the question to ask."""
    names, labels = columns.names, columns.labels
    for role, other in _NEVER_THE_SAME:
        if role in names and names[role] == names.get(other):
            message = f"The column {quoted(names[other])} is already the {other}."
            raise CutlineError(message, field=role)
    check_second_model(names)
    if not columns.codes and not columns.faults.count:
        raise CutlineError("No row meets all the conditions.", field="where")
    if not columns.codes:
        raise CutlineError(f"No row can be used. {columns.faults.details}")
    if choice.predicted:
        return "1", None
    if positive := choice.positive or labels.evident_positive(names["score"]):
        return str(positive), None

    def mean_score(label: str) -> float:
        members = _marks(columns.codes, labels[label])
        return sum(compress(columns.numbers["score"], members)) / max(1, members.count(1))

    commonest = sorted(labels.spelt[1:], key=lambda label: -columns.codes.count(labels[label]))
    question = f"Which value of {quoted(names['label'])} is the positive, the one to catch?"
    return max(commonest[:2], key=mean_score), f"{question} It holds {choices(commonest)}."


def settle(columns: Columns, name: str, choice: Instructions) -> Reading:
    """The golden set, without the rows that cannot be used. Those are in `faults`."""
    labels, codes, faults = columns.labels, bytes(columns.codes), deepcopy(columns.faults)
    yes, no = labels.sides(str(choice.positive), codes, choice.negative, choice.negatives)
    further = [labels.codes.get(label_key(label)) for label in choice.negatives]
    if yes and yes in further:
        message = f"{quoted(labels.spelt[yes])} cannot be both positive and negative."
        raise CutlineError(message, field="negative")
    positive = labels.spelt[yes] if yes else str(choice.positive)
    negative = labels.spelt[no] if no else choice.negative
    numbers, tags, texts = columns.numbers, columns.tags, columns.texts
    if strays := [code for code in labels.codes.values() if code not in (yes, no, *further)]:
        sides = f"which is neither {quoted(positive)} nor {quoted(str(negative))}"
        for code in sorted(filter(codes.count, strays), key=codes.count, reverse=True):
            lines = compress(columns.lines, _marks(codes, code))
            faults.add(
                "class",
                f"the label {quoted(labels.spelt[code])}, {sides}",
                lines,
                codes.count(code),
            )
        keep = _marks(codes, yes, no, *further)
        numbers = {role: list(compress(column, keep)) for role, column in numbers.items()}
        tags = {role: list(compress(column, keep)) for role, column in tags.items()}
        texts = texts and Texts(compress(texts, keep))
        codes = bytes(compress(codes, keep))
    named: dict[str, Any] = {
        **columns.names,
        **score_spelling(columns.table, columns.names["score"]),
    }
    source = Source(
        name=name,
        **named,
        positive=None if choice.predicted else positive,
        negative=None if choice.predicted else negative,
        sheet=columns.table.sheet if len(columns.table.sheets) > 1 else None,
        reverse=choice.reverse,
        left_out=faults.count,
        negatives=tuple(choice.negatives),
        where=tuple((column, value) for column, value in choice.where),
        unselected=columns.selection.unselected,
    )
    cases = GoldenSet(
        numbers["score"],
        _marks(codes, yes),
        weights=numbers.get("weight"),
        sample_weights=numbers.get("sample_weight"),
        amounts=numbers.get("amount"),
        groups=tags.get("group"),
        ids=tags.get("id"),
        texts=texts,
        source=source,
    )
    doubts = score_doubts(cases, source) + crossed_answers(source, columns.table.names)
    if source.versus:
        cases.versus = second_model(cases, source, numbers["versus"], columns)
        if backwards(cases.versus, source):
            doubts.append(
                f"{quoted(source.versus)} ranks the positives last. Both models' scores must"
                " point the same way."
            )
    notes = doubts + unread(columns.table, choice)
    return Reading(cases, source, faults, backwards(cases, source), notes, doubts)


def _marks(codes: bytes | bytearray, *wanted: int | None) -> bytes:
    """1 for each row with one of the wanted labels, and 0 for the others."""
    return bytes(codes.translate(bytes(code in wanted for code in range(256))))
