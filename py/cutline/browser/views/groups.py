"""The policy in use, group by group."""

from collections.abc import Sequence

from cutline.model.problem import Outcome
from cutline.text.groups import by_group

from .marks import Cost
from .scene import Scene, View, table


def moving(scene: Scene, now: Outcome) -> View:
    groups = by_group(scene.analysis, scene.groups, now.policy, scene.words)
    shares, counts = groups.shares_table(), groups.counts_table()
    # Each is cut in two, so that it fits a phone. With a band, the shares' columns alternate.
    flagged, reviewed = ([1, 3], [2, 4]) if now.band else ([1, 2], [])
    ratios_from = 1 + len(groups.cells)
    return {
        "groups_shape": groups.widest_gap(),
        "group_shares": _columns(shares, flagged),
        "group_reviews": _columns(shares, reviewed),
        "group_counts": _columns(counts, range(1, ratios_from)),
        "group_ratios": Cost(_columns(counts, range(ratios_from, len(counts[0])))),
    }


def _columns(rows: list[list[str]], places: Sequence[int]) -> View:
    """A table of the groups' names and some of the other columns. With none, it has no rows."""
    head, *body = ([row[0], *(row[place] for place in places)] for row in rows)
    return table(head, body if places else [])
