"""A policy as code for production, in the file's own column and units."""

from collections.abc import Iterator
from math import inf, nextafter
from typing import NamedTuple

from cutline.files.cells import is_number
from cutline.files.selection import conditions
from cutline.model.piles import Piles
from cutline.model.policy import Policy
from cutline.model.source import Source
from cutline.text.formats import score as decimal
from cutline.text.words import Words

from . import dialects
from .dialects import Branch
from .float32 import steady_cut

MIRRORED = {">": "<", ">=": "<=", "<": ">"}


class Code(NamedTuple):
    """Each text gives the action for one row. `notes` say what it needs."""

    python: str
    sql: str
    mysql: str
    notes: list[str]


def code(policy: Policy, cases: Piles, source: Source, words: Words) -> Code:
    """The code that gives a policy's counts on these cases."""

    def own(cut: float) -> str:
        return decimal(cases.direction.turn(cut), words.places)

    cuts, notes = [], []
    for stated, steady in _edges(policy, cases):
        cuts.append(own(stated if steady is None else steady))
        if steady is None:
            notes.append(
                f"Keep the scores as 64-bit floats. Those on each side of {own(stated)} are so"
                " close that 32-bit floats cannot tell them apart, and would give other counts."
            )
        elif steady != stated:
            notes.append(
                f"The code has {own(steady)} for {own(stated)}, so that it gives the same counts"
                " when the scores are stored as 32-bit floats, which round them."
            )
    tests, otherwise = [], words.say.otherwise
    if policy.band:
        tests = [(">", cuts[1], "flag"), (">=", cuts[0], "review"), ("<", cuts[0], "pass")]
    elif cuts:
        tests = [(">=", cuts[0], words.say.flag), ("<", cuts[0], otherwise)]
    branches = [
        Branch(MIRRORED[operator] if cases.direction.reverse else operator, cut, action)
        for operator, cut, action in tests
    ]
    path = _path(source)
    return Code(
        dialects.python(path, branches, otherwise),
        dialects.sql(path, branches, otherwise),
        dialects.mysql(path, branches, otherwise),
        [*_column_notes(source), *dict.fromkeys(notes)],
    )


def _edges(policy: Policy, cases: Piles) -> Iterator[tuple[float, float | None]]:
    """The threshold, or a band's two edges, as cuts: as stated, and as float32 needs them."""
    low, _ = policy.cuts(cases.direction)
    if low < inf:
        yield low, steady_cut(low, under=cases.score_under(low), over=cases.score_from(low))
    if policy.band:  # The high edge takes in the scores under it, so it is a low edge in a mirror.
        _, high = cases.direction.span(*policy.band)
        inside = cases.score_under(nextafter(high, inf))
        mirrored = steady_cut(-high, under=-cases.score_over(high), over=-inside)
        yield high, None if mirrored is None else -mirrored


def _path(source: Source) -> dialects.Path:
    """Loaders differ on which of two namesakes they keep, so the code then names neither."""
    if source.score_place:
        return [f"column {source.score_place}"]
    return source.score_path or [source.score]


def _column_notes(source: Source) -> Iterator[str]:
    column, *inner = _path(source)
    if source.score_place:
        yield (
            f"The scores are in column {source.score_place} of the file, which has no name of its"
            f" own. Name it “{column}” before you run the code."
        )
    elif column != str(column).strip():
        yield (
            f"The file spells the column “{column}”, with space around it, and so does the code."
            " If your loader trims names, as DuckDB does, trim it in the code too."
        )
    elif is_number(str(column)):
        yield (
            f"Be sure that the table has a column named “{column}”. If it has none, SQLite takes"
            " that name for the score of every row."
        )
    if source.where:
        kept = conditions(source.where)
        yield f"The counts are of the rows where {kept}. Run the code on those rows only."
    if inner:
        yield f"The SQL expects “{column}” to be a column of JSON, with the score inside it."
    if not source.plain_scores:
        yield (
            "The file writes scores with percent signs, decimal commas or other marks, which the"
            " code does not read. Turn them into plain numbers first: 42% and 0,42 are both 0.42."
        )
