"""Cutline against NumPy, pandas and scikit-learn, inside one Pyodide. This file runs there.

Each duel is a generator of (our milliseconds, the peer's) for each round, and checks that both
sides gave the same answer.
"""

import io
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path
from random import Random
from statistics import fmean
from time import perf_counter

import numpy as np
import pandas as pd
from data import rows
from sklearn.metrics import confusion_matrix_at_thresholds

import cutline
from cutline import GoldenSet, Settings
from cutline.files.reader import from_bytes
from cutline.files.table import BLOCK_BYTES
from cutline.jobs import finish
from cutline.model.problem import Problem
from cutline.search.cheapest import cheapest
from cutline.uncertainty.bootstrap import resampling

FRAME = 1000 / 60


def timed(work):
    start = perf_counter()
    result = work()
    return 1000 * (perf_counter() - start), result


def golden(size):
    cases = GoldenSet.of(rows(size))
    return cases, np.array(cases.scores), np.frombuffer(cases.truths, np.uint8)


def price_change(rounds):
    cases, scores, truths = golden(1_000_000)
    _, fps, fns, _, _ = confusion_matrix_at_thresholds(truths, scores)
    random = Random(2)
    for _ in range(rounds * 10):
        fp_cost, fn_cost = random.uniform(1, 10), random.uniform(5, 100)

        def ours(fp_cost=fp_cost, fn_cost=fn_cost):
            problem = Problem(cases, Settings(fp_cost=fp_cost, fn_cost=fn_cost))
            return problem.counts(*finish(cheapest(problem, with_bands=False)).policy.cuts)

        mine, counts = timed(ours)
        peer, best = timed(lambda fp=fp_cost, fn=fn_cost: np.argmin(fp * fps + fn * fns))
        assert (counts.fp, counts.fn) == (fps[best], fns[best])
        yield mine, peer


def band(rounds):
    cases, scores, truths = golden(100_000)
    edges = np.append(np.quantile(scores, np.linspace(0, 1, 999)), np.inf)
    positives, negatives = (np.searchsorted(np.sort(scores[truths == k]), edges) for k in (1, 0))
    under, random = positives + negatives, Random(3)
    for _ in range(rounds * 4):
        fp_cost, fn_cost, most = (
            random.uniform(3, 10),
            random.uniform(20, 60),
            random.randrange(2000, 15_000),
        )

        def ours(fp_cost=fp_cost, fn_cost=fn_cost, most=most):
            limit = {"per_week": 700_000, "max_reviews_per_day": most}
            problem = Problem(
                cases, Settings(fp_cost=fp_cost, fn_cost=fn_cost, review_cost=1, **limit)
            )
            return problem.cost(
                problem.counts(*finish(cheapest(problem, with_bands=True)).policy.cuts)
            )

        def grid(fp_cost=fp_cost, fn_cost=fn_cost, most=most):
            reviews = under[None, :] - under[:, None]
            costs = (fn_cost * positives)[:, None] + fp_cost * (negatives[-1] - negatives) + reviews
            return np.where((reviews >= 0) & (reviews <= most), costs, np.inf).min()

        (mine, exact), (peer, near) = timed(ours), timed(grid)
        assert exact * (1 - 1e-12) <= near <= exact * 1.01
        yield mine, FRAME, peer, near / exact - 1


def plain_threshold(rows, fp_cost, fn_cost):
    """The lowest cost of a threshold, by one running-sum loop over sorted (score, truth) rows."""
    fn, fp = 0, sum(not truth for _, truth in rows)
    best, last = inf, None
    for score, truth in rows:
        if score != last:
            cost = fn_cost * fn + fp_cost * fp
            if cost <= best:
                best = cost
            last = score
        if truth:
            fn += 1
        else:
            fp -= 1
    return min(best, fn_cost * fn)


def plain_band(rows, fp_cost, fn_cost, review_cost):
    """The same for a band: each high edge takes the cheapest low edge that was passed."""
    fn, fp = 0, sum(not truth for _, truth in rows)
    best, low, last = inf, inf, None
    for under, (score, truth) in enumerate([*rows, (inf, False)]):
        if score != last:
            here = fn_cost * fn - review_cost * under
            if here <= low:
                low = here
            cost = low + review_cost * under + fp_cost * fp
            if cost <= best:
                best = cost
            last = score
        if truth:
            fn += 1
        else:
            fp -= 1
    return best


def flat(rounds, *, with_band):
    """Alternating labels, so that no span can be dropped. The loop is given its rows in order."""
    size = 1_000_000
    scores, truths = [k / size for k in range(size)], [k % 2 for k in range(size)]
    rows = list(zip(scores, truths, strict=True))
    prices = {"fp_cost": 2, "fn_cost": 2} | ({"review_cost": 1} if with_band else {})
    plain = plain_band if with_band else plain_threshold
    for _ in range(rounds):
        cases = GoldenSet(scores, truths)
        mine, cost = timed(lambda cases=cases: cutline.analyze(cases, **prices).cheapest.cost)
        peer, same = timed(lambda: plain(rows, **prices))
        assert cost == same
        yield mine, peer, mine / peer


def with_pandas(read, content):
    table = read(io.BytesIO(content), usecols=["score", "label"])
    _, fps, fns, _, _ = confusion_matrix_at_thresholds(table["label"], table["score"])
    return (fps + fns).min()


def with_cutline(name, content):
    cases = finish(from_bytes(content, name, score="score", label="label"))
    return cutline.analyze(cases, fp_cost=1, fn_cost=1).cheapest.cost


def bare_calls(content):
    """The floor for the standard library: `split`, `float` and `sort`, with no label or check."""
    stream, scores = io.BytesIO(content), []
    stream.readline()
    while chunk := stream.read(BLOCK_BYTES) + stream.readline():
        scores += map(float, chunk.replace(b"\n", b",").split(b",")[1::3])
    scores.sort()
    return scores


def loaded_csv(rounds):
    content = Path("million.csv").read_bytes()
    for _ in range(rounds):
        mine, cost = timed(lambda: with_cutline("million.csv", content))
        peer, same = timed(lambda: with_pandas(pd.read_csv, content))
        assert cost == same
        yield mine, peer, timed(lambda: bare_calls(content))[0]


def loaded_workbook(rounds):
    for name in ("openpyxl", "cutline.files.workbook"):  # Neither side's imports are timed.
        import_module(name)
    content = Path("book.xlsx").read_bytes()
    for _ in range(rounds):
        mine, cost = timed(lambda: with_cutline("book.xlsx", content))
        peer, same = timed(lambda: with_pandas(partial(pd.read_excel, engine="openpyxl"), content))
        assert cost == same
        yield mine, peer


def bootstrap(rounds, size):
    cases, scores, truths = golden(size)
    analysis = cutline.analyze(cases, fp_cost=2, fn_cost=15)

    def loop(seed):
        random, costs, chosen = np.random.default_rng(seed), [], []
        for _ in range(1000):
            drawn = random.integers(size, size=size)
            _, fps, fns, _, cuts = confusion_matrix_at_thresholds(truths[drawn], scores[drawn])
            chosen.append(cuts[np.argmin(2 * fps + 15 * fns)])
            unseen = np.bincount(drawn, minlength=size) == 0
            flagged, real = scores[unseen] >= chosen[-1], truths[unseen] == 1
            costs.append(
                (2 * (flagged & ~real).sum() + 15 * (~flagged & real).sum()) / unseen.mean()
            )
        return fmean(costs), np.array(chosen)

    for seed in range(rounds):
        mine, found = timed(lambda seed=seed: finish(resampling(analysis, seed=seed)))
        peer, (cost, chosen) = timed(lambda seed=seed: loop(seed))
        cost_error = abs(found.honest_cost / cost - 1)
        low, high = map(cases.score_from, found.threshold)
        covered = ((low <= chosen) & (chosen <= high)).mean()
        assert cost_error < 0.03
        assert 0.9 < covered < 0.995
        yield mine, peer, cost_error, covered
