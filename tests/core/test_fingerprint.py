"""The fingerprint, which is made in pieces, against one sort of all the rows."""

from array import array
from hashlib import sha256
from random import Random

import pytest

from cutline import GoldenSet
from cutline.jobs import finish
from cutline.record.privacy import fingerprint


@pytest.mark.parametrize("distinct", [1, 7, 10**6])
def test_ties_and_rows_of_no_weight_keep_their_places(distinct):
    random = Random(distinct)
    columns = [[random.randrange(most) for _ in range(3000)] for most in (distinct, 2, 3, 9, 4)]
    scores, truths, weights, amounts, sampled = columns
    cases = GoldenSet(scores, truths, weights=weights, amounts=amounts, sample_weights=sampled)
    numbers = [number for row in sorted(zip(*columns, strict=True)) for number in row]
    assert finish(fingerprint(cases)) == sha256(array("d", numbers)).hexdigest()
