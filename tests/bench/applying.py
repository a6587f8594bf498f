"""`cutline apply` beside pandas, and `cutline.read` on data frames. Times are of the processor.

python tests/bench/applying.py
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import pandas as pd
import polars as pl

import cutline

RECORD = Path(__file__).parents[1] / "core" / "record-v1.json"
PEER = """
import sys, numpy, pandas
rows = pandas.read_csv(sys.argv[1], dtype=str, keep_default_na=False)
scores = pandas.to_numeric(rows["score"], errors="coerce")
rows["action"] = numpy.select([scores.isna(), scores >= 0.42], ["no score", "flag"], "pass")
rows.to_csv(sys.stdout, index=False)
"""


def timed(*arguments):
    """The seconds that a new Python takes, and what it prints."""
    before = os.times()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system, done.stdout


def applying(file, size, *, awkward):
    chance = Random(0)
    team = '"north, east"' if awkward else "north"
    scores = ("" if awkward and row % 100 == 0 else f"{chance.random():.6f}" for row in range(size))
    file.write_text("id,score,team\n" + "".join(f"c{n},{s},{team}\n" for n, s in enumerate(scores)))
    ours, made = timed("-m", "cutline_site", "apply", RECORD, file)
    peer, expected = timed("-c", PEER, file)
    assert made == expected
    kind = "quoted text, 1% with no score" if awkward else "plain"
    print(f"| `apply`, {size:,} rows, {kind} | {ours:.2f} s | {peer:.2f} s |", flush=True)


def reading(file):
    chance = Random(0)
    scores = [round(chance.random(), 6) for _ in range(1_000_000)]
    columns = {"score": scores, "label": [int(chance.random() < score) for score in scores]}
    pl.DataFrame(columns).write_csv(file)
    sources = {
        "CSV": file,
        "pandas": pd.DataFrame(columns),
        "pandas, 32-bit": pd.DataFrame(columns).astype({"score": "float32"}),
        "polars": pl.DataFrame(columns),
    }
    for name, source in sources.items():
        start = process_time()
        cases = cutline.read(source)
        print(f"| `read`, 1,000,000 rows, {name} | {process_time() - start:.2f} s | |")
        assert cases.scores == scores


if __name__ == "__main__":
    print("| Work | Cutline | pandas |\n|---|--:|--:|")
    with TemporaryDirectory() as folder:
        for size, awkward in ((1000, False), (2_000_000, False), (2_000_000, True)):
            applying(Path(folder, "rows.csv"), size, awkward=awkward)
        reading(Path(folder, "rows.csv"))
