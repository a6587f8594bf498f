"""Trials of the exported rule, for any engine that can run it.

An engine is a function of (code, column, kind, cells). It stores the cells in a column of that
name, as "double", "float32", "text" or "json", and returns the action for each, in order.
"""

import json
from array import array
from math import inf, nextafter
from random import Random

from cutline import GoldenSet, Policy
from cutline.model.source import Source
from cutline.record.code import code
from cutline.text.words import Words

NAMES = ["score", " score", "P(yes)", "order", "wynik ż", 'a"; b --', "it's `x`", "']+1+['", "a\\b"]
NO_SCORES = [None, "", " ", "NA", "NaN", "nan", "-", ".", "e", "42%", "0,42", "1 234", "$5"]
PATHS = [("output", "score"), ("output", "it's", "p 1"), ("scores", 1), ("out", 0, "wynik ż")]
SCALES = [
    lambda random: random.randrange(30, 50) / 100,
    lambda random: random.randrange(-9, 9) / 10,
    lambda random: float(random.randrange(0, 100, 5)),
    lambda random: random.randrange(1, 20) / 100_000,
    lambda random: float(f"{random.uniform(-9, 9):.2f}e{random.randrange(-30, 30)}"),
    lambda random: random.random(),
    lambda random: float32(random.randrange(30, 50) / 100),
    lambda random: 1 - random.randrange(20) / 1e8,  # Too close for float32.
]


def float32(score):
    return array("f", [score])[0]


def code_for(policy, scores, column="score", *, reverse=False, **spelling):
    cases = GoldenSet(scores, [1] * len(scores), reverse=reverse)
    source = Source("a.csv", column, "label", reverse=reverse, **spelling)
    return code(policy, cases, source, Words.of(cases))


def action(policy, score, *, reverse=False):
    if policy.band:
        low, high = policy.band
        flagged = score < low if reverse else score > high
        return "flag" if flagged else "review" if low <= score <= high else "pass"
    if policy.threshold is None:
        return "pass"
    flagged = score <= policy.threshold if reverse else score >= policy.threshold
    return "flag" if flagged else "pass"


def policies(random, scores, *, reverse):
    """Policies as a search gives them, and as a user types them: at a score, or rounded."""
    cases = GoldenSet(scores, [1] * len(scores), reverse=reverse)
    low, high = sorted(random.choices(scores, k=2))
    yield from (Policy(low), Policy(round(low, 2)), Policy(band=(low, high)), Policy())
    yield Policy(band=(round(low, 2), round(high, 2)))
    first, last = cases.direction.span(low, high)
    yield Policy.from_cuts(cases, first, first)
    yield Policy.from_cuts(cases, first, cases.score_from(nextafter(last, inf)))


def every_row_gets_its_action(engine, seed):
    random = Random(seed)
    scores = [SCALES[seed % len(SCALES)](random) for _ in range(30)]
    reverse, column = random.random() < 0.5, NAMES[seed % len(NAMES)]
    for policy in policies(random, scores, reverse=reverse):
        written = code_for(policy, scores, column, reverse=reverse)
        stores = [("double", scores), ("text", [f" {score!r}" for score in scores])]
        if not any("64-bit" in note for note in written.notes):
            stores.append(("float32", list(map(float32, scores))))
        wanted = [action(policy, score, reverse=reverse) for score in scores]
        for kind, cells in stores:
            assert engine(written, column, kind, cells) == wanted, (seed, kind, written, cells)


def a_row_with_no_score_gets_no_action(engine, errors):
    for policy in (Policy(0.5), Policy(band=(-0.5, 0.5)), Policy()):
        for reverse in (False, True):
            written = code_for(policy, [0.1, 0.9], reverse=reverse)
            assert engine(written, "score", "double", [float("nan")]) == [None]
            for cell in NO_SCORES:
                try:
                    actions = engine(written, "score", "text", [cell])
                except errors:
                    continue
                assert actions == [None], (cell, written)


def a_nested_score_is_found(engine):
    scores = [0.41, 0.42, 3e-05]
    for path in PATHS:
        cells = scores
        for step in reversed(path[1:]):
            cells = [[0] * step + [c] if isinstance(step, int) else {step: c} for c in cells]
        written = code_for(Policy(0.42), scores, score_path=path)
        texts = [json.dumps(cell, ensure_ascii=False) for cell in cells]
        assert engine(written, path[0], "json", texts) == ["pass", "flag", "pass"], written
