"""A golden set taken apart by group, to see whether one policy treats them alike."""

from array import array
from collections import Counter
from collections.abc import Sequence
from copy import copy
from itertools import compress, islice, repeat
from typing import Any

from cutline.jobs import Job, at_share

from .counts import Counts
from .golden import ROWS_A_STEP, GoldenSet
from .piles import Pile, Piles
from .policy import Policy
from .problem import Problem

MOST_GROUPS = 12


def split_by_group(cases: GoldenSet) -> Job[dict[str, Piles]]:
    """Each group's piles, the largest group first. Past `MOST_GROUPS`, the rest share one pair.

    The rows are dealt out in the order of the whole set's piles, so nothing is sorted again.
    """
    if not cases.groups:
        return {}
    shown_as = yield from _names_shown(cases)
    piles: dict[str, list[Pile]] = {name: [] for name in shown_as.values()}
    done, work = 0, 2 * len(cases)  # Each row is dealt, and then piled.
    for truth in (True, False):
        order, members = cases.in_order(truth=truth), {name: array("I") for name in piles}
        for start in range(0, len(order), ROWS_A_STEP):
            some = order[start : start + ROWS_A_STEP]
            names = [cases.groups[row] for row in some]  # Apart, these far reads can overlap.
            for row, name in zip(some, names, strict=True):
                members[shown_as[name]].append(row)
            yield (done + start) / work
        done += len(order)
        for name, rows in members.items():
            totals = yield from at_share(done / work, cases.running_totals(rows))
            piles[name].append(Pile(_Picked(cases.oriented, rows), *totals))
            done += len(rows)
    return {name: Piles(*pair, direction=cases.direction) for name, pair in piles.items()}


class _Picked(Sequence[float]):
    """The scores of some rows. A count looks at only a few of them, so none is copied."""

    def __init__(self, scores: Sequence[float], rows: Sequence[int]) -> None:
        self.scores, self.rows = scores, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: Any) -> Any:
        found = self.rows[place]
        return _Picked(self.scores, found) if isinstance(place, slice) else self.scores[found]


def _names_shown(cases: GoldenSet) -> Job[dict[str, str]]:
    """The name under which each group is shown, from the one with the most rows down."""
    sizes: Counter[str] = Counter()
    named = compress(cases.groups or (), cases.row_weights or repeat(1))
    while some := list(islice(named, ROWS_A_STEP)):
        sizes.update(some)
        yield 0
    names = sorted(sorted(sizes), key=sizes.__getitem__, reverse=True)
    largest, rest = names[:MOST_GROUPS], names[MOST_GROUPS:]
    others = dict.fromkeys(rest, f"All others ({len(rest):,})")
    return {name: name or "(blank)" for name in largest} | others


def group_counts(problem: Problem, group: Piles, policy: Policy) -> Counts:
    """A group's share of the whole set's counts, at the whole set's base rate."""
    part = copy(problem)
    part.cases = group
    return part.counts(*problem.cuts(policy))
