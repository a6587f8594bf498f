"""Cutline against NumPy, pandas and scikit-learn, inside one Pyodide. This file runs there.

Each duel is a generator of (our milliseconds, the peer's) for each round, and checks that both
sides gave the same answer.
"""

import io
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
from cutline.jobs import finish
from cutline.model.problem import Problem
from cutline.search.branch_and_bound import cheapest_policy, cheapest_threshold
from cutline.uncertainty.bootstrap import resampling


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
            return problem.counts(*cheapest_threshold(problem)[:2])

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
            return problem.cost(problem.counts(*cheapest_policy(problem)[:2]))

        def grid(fp_cost=fp_cost, fn_cost=fn_cost, most=most):
            reviews = under[None, :] - under[:, None]
            costs = (fn_cost * positives)[:, None] + fp_cost * (negatives[-1] - negatives) + reviews
            return np.where((reviews >= 0) & (reviews <= most), costs, np.inf).min()

        (mine, exact), (peer, near) = timed(ours), timed(grid)
        assert exact * (1 - 1e-12) <= near <= exact * 1.01
        yield mine, peer, near / exact - 1


def with_pandas(content):
    table = pd.read_csv(io.BytesIO(content), usecols=["score", "label"])
    _, fps, fns, _, _ = confusion_matrix_at_thresholds(table["label"], table["score"])
    return (fps + fns).min()


def loaded_csv(rounds):
    content = Path("million.csv").read_bytes()

    def ours():
        cases = finish(from_bytes(content, "million.csv", score="score", label="label"))
        return cutline.analyze(cases, fp_cost=1, fn_cost=1).cheapest.cost

    for _ in range(rounds):
        (mine, cost), (peer, same) = timed(ours), timed(lambda: with_pandas(content))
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
