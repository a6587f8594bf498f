"""A golden set taken apart by group, to see whether one policy treats them alike."""

from collections import defaultdict
from copy import copy

from cutline.jobs import Job

from .counts import Counts
from .golden import GoldenSet
from .policy import Policy
from .problem import Problem

MOST_GROUPS = 12


def split_by_group(cases: GoldenSet) -> Job[dict[str, GoldenSet]]:
    """Each group as a set of its own, the largest first. Past `MOST_GROUPS`, the rest share one."""
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, group in enumerate(cases.groups or ()):
        if cases.row_weights is None or cases.row_weights[row]:
            rows[group].append(row)
        if row % 20_000 == 0:
            yield row / len(cases) / 2
    names = sorted(rows, key=lambda name: (-len(rows[name]), name))
    members = {name or "(blank)": rows[name] for name in names[:MOST_GROUPS]}
    if rest := names[MOST_GROUPS:]:
        members[f"All others ({len(rest):,})"] = [row for name in rest for row in rows[name]]
    groups = {}
    for name, chosen in members.items():
        groups[name] = cases.subset(chosen)
        yield 0.5 + len(groups) / len(members) / 2
    return groups


def group_counts(problem: Problem, group: GoldenSet, policy: Policy) -> Counts:
    """A group's share of the whole set's counts, at the whole set's base rate."""
    part = copy(problem)
    part.cases = group
    return part.counts(*problem.cuts(policy))
