"""The table that a rule is to run on. It needs a column of scores, and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager

from cutline.errors import CutlineError
from cutline.files.formats import table_of
from cutline.files.limits import RECIPE
from cutline.files.phrases import NEEDED, choices
from cutline.files.profiles import Profile
from cutline.files.table import Table
from cutline.jobs import Job
from cutline.model.source import Source
from cutline.record.fit import has_column

NAMED_AS_A_LABEL = 5  # On the scale of `Profile.as_label`.


def table_for(source: Source, content: bytes, name: str, sheet: str | None = None) -> Job[Table]:
    """The sheet that is named, or else the one that the rule was chosen on, or the likeliest."""
    with advice_without_labels():
        table = yield from table_of(content, name, sheet, lone=source.score)
        if sheet:
            return table
        if source.sheet in table.sheets:
            if source.sheet == table.sheet:
                return table
            return (yield from table_of(content, name, source.sheet, lone=source.score))
    if table.rivals:
        question = f"Which table holds the rows? It could be {choices(table.rivals, 'or')}."
        raise CutlineError(question, field="sheet")
    return table


def is_unlabelled(table: Table, source: Source) -> bool:
    """Whether a table has the rule's scores, and no labels under their old name or a plain one."""
    if not has_column(table.names, source.score):
        return False
    if has_column(table.names, source.label):
        label = table.names.index(table.find(source.label, "label"))
        return not any("".join(block.columns[0]).strip() for block in table.blocks([label]))
    profiles = (Profile(name, cells, partial=True) for name, cells in table.head.items())
    return all(each.as_label(source.score) < NAMED_AS_A_LABEL for each in profiles)


@contextmanager
def advice_without_labels() -> Iterator[None]:
    """The reader's advice is for golden sets, whose rows have labels and can be grouped."""
    try:
        yield
    except CutlineError as error:
        message = str(error).replace(RECIPE, "Split it, and apply the rule to each part.")
        message = message.replace(NEEDED, "The rule needs a column of scores, under its name.")
        raise CutlineError(message, field=error.field) from None
