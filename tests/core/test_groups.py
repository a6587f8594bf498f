"""Each group's piles, against a set that is made of the group's rows alone."""

from random import Random

import pytest

from cutline import GoldenSet
from cutline.jobs import finish
from cutline.model import golden, groups


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("columns", [(), ("weights",), ("amounts",), ("weights", "amounts")])
def test_groups_hold_their_own_rows_and_the_smallest_share_one(columns, reverse, monkeypatch):
    for module in (golden, groups):
        monkeypatch.setattr(module, "ROWS_A_STEP", 7)
    random = Random(1)
    names = [f"g{size}" for size in range(15, 0, -1) for _ in range(size * 6)]
    random.shuffle(names)
    scores, truths = ([random.randrange(most) for _ in names] for most in (40, 2))
    extras = {column: [random.randrange(1, 4) for _ in names] for column in columns}
    cases = GoldenSet(scores, truths, groups=names, reverse=reverse, **extras)
    wanted = {f"g{size}": {f"g{size}"} for size in range(15, 3, -1)}
    wanted["All others (3)"] = {"g1", "g2", "g3"}

    found = finish(groups.split_by_group(cases))
    assert list(found) == list(wanted)
    for name, members in wanted.items():
        for truth, pile in zip((1, 0), found[name].both, strict=True):
            rows = [
                row for row, each in enumerate(names) if each in members and truths[row] == truth
            ]
            rows.sort(key=cases.oriented.__getitem__)
            weights = [extras["weights"][row] if "weights" in extras else 1 for row in rows]
            amounts = [extras["amounts"][row] if "amounts" in extras else 1 for row in rows]
            stakes = [weight * amount for weight, amount in zip(weights, amounts, strict=True)]
            assert list(pile.scores) == [cases.oriented[row] for row in rows]
            assert list(pile.weights) == [sum(weights[:n]) for n in range(len(rows) + 1)]
            assert list(pile.amounts) == [sum(stakes[:n]) for n in range(len(rows) + 1)]


def test_a_group_of_no_weight_is_left_out():
    cases = GoldenSet([1, 2, 3], [0, 1, 1], groups=["", "b", "c"], weights=[1, 0, 2])
    found = finish(groups.split_by_group(cases))
    assert {name: piles.total for name, piles in found.items()} == {"(blank)": 1, "c": 2}
