"""The short cut for regular rows, against the csv module."""

import csv
from random import Random

import pytest

from cutline.files.splitting import split_cells

REGULAR = ["a", "é b", "", '""', '"c"', '"d,; e"', '" f"']
ODD = ['"', '"g""h"', 'i"j"', '"k"l', ' "m"', " n", '"o\np"', '" "', '"q', 'r"']


@pytest.mark.parametrize("delimiter", [",", ";", " "])
def test_quoted_rows_are_split_as_the_csv_module_does_or_left_to_it(delimiter):
    random, taken = Random(0), 0
    for _ in range(4000):
        rows = [random.choices(REGULAR * 8 + ODD, k=3) for _ in range(2)]
        text = "".join(delimiter.join(row) + "\n" for row in rows)
        wanted = random.sample(range(3), 2)
        cells = split_cells(text.encode(), text.count("\n"), delimiter, 3, wanted)
        if cells and '"' in text:
            read = list(
                csv.reader(
                    text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True
                )
            )
            columns = [cells[column::3] for column in wanted]
            assert columns == [[row[column] for row in read] for column in wanted], text
            taken += 1
    assert taken > 100
