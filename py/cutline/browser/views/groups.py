"""The policy in use, group by group."""

from cutline.model.problem import Outcome
from cutline.text.groups import ByGroup

from .marks import Cost
from .scene import Scene, View, table


def moving(scene: Scene, now: Outcome) -> View:
    groups = ByGroup(scene.analysis, scene.groups, now.policy, scene.words)
    shares, counts = groups.shares_table(), groups.counts_table()
    return {
        "groups_shape": groups.widest_gap(),
        "group_shares": table(shares[0], shares[1:]),
        "group_counts": Cost(table(counts[0], counts[1:])),
    }
