"""One pass of a rule over a table. Every row gets an action, and what was odd is told."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress
from math import isfinite, nan

from cutline.errors import CutlineError
from cutline.files.cells import Notation, is_number, numbers
from cutline.files.columns import refuse_second_header
from cutline.files.faults import Faults
from cutline.files.instructions import Instructions
from cutline.files.notes import unread
from cutline.files.phrases import counted, quoted
from cutline.files.selection import Selection, conditions
from cutline.files.table import Block, Table
from cutline.record.fit import has_column
from cutline.text.words import listing

from .rule import NO_SCORE, NOT_COVERED, Rule
from .scale import ScaleWatch

COUNTED_AS = {NO_SCORE: "with no score", NOT_COVERED: "not covered"}


class Run:
    """`score` names the column, if it is not the rule's own.

    `all_rows` sets aside the rule's conditions on rows, and `any_scale` the check of the scale.
    """

    def __init__(
        self,
        rule: Rule,
        table: Table,
        *,
        score: str | None = None,
        all_rows: bool = False,
        any_scale: bool = False,
    ) -> None:
        self.rule, self.table, source = rule, table, rule.source
        self.score = table.find(score or source.score, "score")
        self.counts: Counter[str] = Counter()
        self._faults = Faults(table.unit)
        self._scale = ScaleWatch(None if any_scale else rule.scale)
        self._blank_rows = 0

        where = () if all_rows else source.where
        self._untested = [pair for pair in where if not has_column(table.names, pair[0])]
        tested = (pair for pair in where if pair not in self._untested)
        self._where = [(table.find(column, "where"), value) for column, value in tested]
        self._selection = Selection(table, self._where)

        others = (source.weight, source.sample_weight, source.amount)
        beside = [name for name in others if name and name in table.names]
        self._notation = Notation.of(table.head[self.score], table.decimal(self.score, beside))

    def rows(self) -> Iterator[tuple[Block, list[str]]]:
        """Each block of whole rows with its actions. Trust none until the last has come."""
        for block in self.table.whole_rows():
            yield block, self._actions(block, self.table.names)
        self._check()

    def actions(self) -> list[str]:
        """The actions alone, for which a data frame need not give its other columns."""
        names = [self.score, *self._selection.values]
        blocks = self.table.every_row(list(map(self.table.names.index, names)))
        actions = [action for block in blocks for action in self._actions(block, names)]
        self._check()
        return actions

    def tally(self) -> str:
        """How many rows got each action."""
        shown = [*self.rule.choices, *filter(self.counts.get, (NO_SCORE, NOT_COVERED))]
        each = [
            f"{self.counts[action]:,} {COUNTED_AS.get(action, f'to {action}')}" for action in shown
        ]
        return f"{counted(self.counts.total(), 'row')}: {listing(each)}."

    def notes(self) -> list[str]:
        """What a user should know, once the rows have been read."""
        named = self.rule.source.sheet if self.rule.source.sheet == self.table.sheet else None
        notes = [self._faults.details, *self._scale.notes()]
        if self.counts[NOT_COVERED]:
            notes.append(f"The rule covers only the rows where {conditions(self._where)}.")
        if self._untested:
            notes.append(
                f"The rule was chosen on rows where {conditions(self._untested)}."
                " This file does not say which those are, so that was not checked."
            )
        if self._blank_rows:
            notes.append(f"Left out {counted(self._blank_rows, 'row')} with only empty cells.")
        return [*filter(None, notes), *unread(self.table, Instructions(sheet=named, weight=""))]

    def _actions(self, block: Block, names: list[str]) -> list[str]:
        cells = block.columns[names.index(self.score)]
        scores = numbers(cells, self._notation)
        broken = dict(block.broken)
        if broken:
            pairs = zip(block.lines, scores, strict=True)
            scores = [nan if line in broken else score for line, score in pairs]
        actions = self.rule.actions(scores)
        if self._where:
            tested = [block.columns[names.index(name)] for name in self._selection.values]
            covered = self._selection.matches(tested)
            for row, line in enumerate(block.lines):
                if not covered[row] and line not in broken:
                    actions[row], scores[row] = NOT_COVERED, nan
        if NO_SCORE in actions:
            for row in compress(range(len(actions)), map(NO_SCORE.__eq__, actions)):
                line = block.lines[row]
                self._faults.add("score", broken.get(line) or self._why(cells[row], line), [line])
        self._scale.see(scores if isfinite(sum(scores)) else list(filter(isfinite, scores)))
        self.counts.update(actions)
        self._blank_rows += block.blank
        return actions

    def _why(self, cell: str, line: int) -> str:
        if not (text := cell.strip()):
            return "no score"
        if text == self.score:
            return "the header again"
        refuse_second_header(self.table, self.score, text, line)
        objection = is_number(cell) and self._notation.objection(cell)
        return f"the score {quoted(text)}{f', {objection}' if objection else ''}"

    def _check(self) -> None:
        if self.counts[NOT_COVERED] == self.counts.total() > 0:
            raise CutlineError(
                f"The rule covers only the rows where {conditions(self._where)},"
                " and there are none here.",
                field="all_rows",
            )
        self._scale.check()
