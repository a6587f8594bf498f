"""Seeded, synthetic golden sets, in every format that Cutline reads."""

import json
from math import exp
from random import Random


def rows(size, *, tied=False, seed=1):
    """(score, label) pairs. One in ten is positive, and `tied` keeps two decimals."""
    random = Random(seed)
    for _ in range(size):
        label = int(random.random() < 0.1)
        score = 1 / (1 + exp(-random.gauss(1.8 * label - 1, 1)))
        yield round(score, 2 if tied else 12), label


def write(path, size, *, extras=False, **shape):
    """The suffix gives the format. `extras` adds a weight, a group and a second model's score."""
    head = ["id", "score", "label"]
    table = ([k, *row] for k, row in enumerate(rows(size, **shape)))
    if extras:
        head += ["weight", "group", "rival"]
        noise = Random(0).random
        table = (
            [k, score, label, 1 + k % 3, "abcde"[k % 5], round(0.8 * score + 0.2 * noise(), 6)]
            for k, score, label in table
        )
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in (head, *table):
            sheet.append(row)
        book.save(path)
    elif path.suffix in (".json", ".jsonl"):
        lines = (json.dumps(dict(zip(head, row, strict=True))) for row in table)
        text = "\n".join(lines) if path.suffix == ".jsonl" else f"[{','.join(lines)}]"
        path.write_text(text, encoding="utf-8")
    else:
        gap = "\t" if path.suffix == ".tsv" else ","
        lines = (gap.join(map(str, row)) + "\n" for row in (head, *table))
        path.write_text("".join(lines), encoding="utf-8")
    return path
