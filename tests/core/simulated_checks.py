"""Simulations of `cutline check`, on synthetic populations whose true costs are known.

The tests run a few rounds of each, and `python3 build.py bench --chance` runs many.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf
from statistics import NormalDist
from unittest.mock import patch

import numpy as np

import cutline
from cutline import CutlineError, GoldenSet
from cutline.jobs import finish
from cutline.model.problem import Problem
from cutline.record import decision
from cutline.record.stored import dumps, loads
from cutline.record.verdict import check
from cutline.search.analysis import study
from cutline.text.words import Words
from cutline_site.paths import DATA

PRICES = {"fp_cost": 1, "fn_cost": 10}
TICKET_PRICES = {"flag_cost": 2, "fn_cost": 30}
TICKET_LIMIT = {"per_week": 1200, "max_flags_per_day": 30}
QUESTIONS = {
    "threshold": PRICES,
    "band": PRICES | {"review_cost": 0.3},
    "limit on flags": PRICES | {"per_week": 700, "max_flags_per_day": 15},
    "band, limit on reviews": PRICES
    | {"review_cost": 0.3, "per_week": 700, "max_reviews_per_day": 10},
    "least recall": {"fp_cost": 1, "min_recall": 0.9},
    "limit on the false-positive rate": PRICES | {"max_false_positive_rate": 0.05},
    "band, limit on the false-positive rate": PRICES
    | {"review_cost": 0.6, "max_false_positive_rate": 0.02},
}
CHECKS_FOR_EACH_RECORD = 10
THINNED_UNDER = 190  # In `binormal`, 78% of the negatives and 11% of the positives score lower.


@cache
def binormal():
    """One case in ten is positive. The area under the ROC curve is 0.92. Weights are chances."""
    edges = [-inf, *np.linspace(-3, 5, 400), inf]
    rows = [
        (place, truth, share * (bell.cdf(high) - bell.cdf(low)))
        for truth, share, bell in ((True, 0.1, NormalDist(1.987)), (False, 0.9, NormalDist()))
        for place, (low, high) in enumerate(pairwise(edges))
    ]
    return GoldenSet.of(rows)


@cache
def tickets():
    return cutline.read(DATA / "tickets.csv", score="score", label="urgent", positive=1)


def draw(population, size, random, *, repeats=1, thinned=False):
    """A random sample. With `repeats`, each case is there several times under one ID. If it is
    `thinned`, scores under `THINNED_UNDER` are labelled 1 time in 10, and have sampling weights."""
    chances = np.array(population.weights or [1] * len(population)) / population.total
    if thinned:
        weights = np.where(np.array(population.scores) < THINNED_UNDER, 10, 1)
        times = random.multinomial(size, chances / weights / sum(chances / weights))
        rows = np.flatnonzero(times)
        scores, truths = np.array(population.scores), np.array(list(population.truths))
        return GoldenSet(
            scores[rows], truths[rows].tolist(), weights=times[rows], sample_weights=weights[rows]
        )
    times = random.multinomial(size // repeats, chances)
    rows = np.flatnonzero(times)
    if repeats == 1:
        return GoldenSet.of((*population[row][:2], int(times[row])) for row in rows)
    each = [population[row] for row in np.repeat(rows, times[rows] * repeats)]
    ids = [str(row // repeats) for row in range(len(each))]
    return GoldenSet([case.score for case in each], [case.truth for case in each], ids=ids)


def record_of(cases, settings, resamples=50):
    """The record that `cutline analyze --record` writes, but with fewer resamples."""
    analysis = cutline.analyze(cases, **settings)
    if "threshold" not in settings and "band" not in settings:
        chosen = replace(analysis.settings, **analysis.cheapest.policy._asdict())
        analysis = replace(analysis, problem=Problem(cases, chosen))
    with patch.object(decision, "RESAMPLES", resamples):
        return loads(dumps(finish(decision.decide(analysis, Words()))))


def stands(record, cases):
    return finish(check(record, cases, Words())).stands


def true_cost(population, settings):
    return Problem(population, settings).outcome(settings.policy).cost / population.total


def is_truly_fine(population, settings):
    """Whether the rule meets its limits in the population, and is in the good range there."""
    truth = finish(study(population, settings))
    now, best = truth.current, truth.rival(settings.policy)
    return truth.problem.allows(now.counts) and now.cost <= (1 + settings.tolerance) * best.cost


def with_cost_doubled(population, settings):
    """Mix in the most expensive mistake that the rule can make, until its cost has doubled."""
    mistakes = [(-1, True), (10**6, False)]
    each, mistake = max((true_cost(GoldenSet.of([m]), settings), m) for m in mistakes)
    cost = true_cost(population, settings)
    if each <= 2 * cost:
        return None  # No mistake is expensive enough.
    return GoldenSet.of([*population, (*mistake, population.total * cost / (each - 2 * cost))])


def shuffled(cases, random):
    return GoldenSet(random.permutation(cases.scores), cases.truths)


def recorded_then_checked(question, sizes, rounds, *, seed=0, **design):
    """Choose a rule on one sample, and check it on others. Counts the verdicts of three kinds:
    on the same population, on it where the rule is truly fine, and with the cost doubled."""
    random, population = np.random.default_rng(seed), binormal()
    verdicts = {"same": Counter(), "fine": Counter(), "doubled": Counter()}
    while verdicts["same"].total() < rounds:
        try:
            record = record_of(draw(population, sizes[0], random, **design), question)
        except CutlineError as error:
            if not str(error).startswith("No policy"):
                raise
            continue  # No policy met the limits, so nobody would have a record.
        is_fine = is_truly_fine(population, record.settings)
        doubled = with_cost_doubled(population, record.settings)
        for _ in range(CHECKS_FOR_EACH_RECORD):
            verdict = stands(record, draw(population, sizes[1], random, **design))
            verdicts["same"][verdict] += 1
            verdicts["fine"][verdict] += is_fine
            if doubled:
                cases = draw(doubled, sizes[1], random, **design)
                verdicts["doubled"][stands(record, cases)] += 1
    return verdicts


def at_its_limit(limit, size, rounds, *, base_rate=None, seed=0, **design):
    """The verdicts on a rule that, in the population, is exactly at its limit."""
    random, population = np.random.default_rng(seed), binormal()
    prices = {"fn_cost": 10} if limit != "min_recall" else {"fp_cost": 1}
    settings = prices | {"threshold": 230, "per_week": 700, "base_rate": base_rate}
    now = finish(study(population, cutline.Settings(**settings))).current
    exact = {
        "max_flags_per_day": now.flags_per_day,
        "min_recall": now.counts.recall,
        "min_precision": now.counts.precision,
        "max_false_positive_rate": now.counts.false_positive_rate,
    }
    settings[limit] = exact[limit]
    verdicts = Counter()
    while verdicts.total() < rounds:
        record = record_of(draw(population, 10_000, random, **design), settings, 20)
        for _ in range(5 * CHECKS_FOR_EACH_RECORD):
            try:
                verdicts[stands(record, draw(population, size, random, **design))] += 1
            except CutlineError:
                verdicts["refused"] += 1  # A base rate needs both classes.
    return verdicts


def tickets_checked(record, change, size, rounds, seed=0):
    """The verdicts on fresh samples of the tickets: "same", "shuffled" or "doubled"."""
    random, population = np.random.default_rng(seed), tickets()
    if change == "doubled":
        population = with_cost_doubled(population, record.settings)
    verdicts = Counter()
    for _ in range(rounds):
        source = shuffled(population, random) if change == "shuffled" else population
        verdicts[stands(record, draw(source, size, random))] += 1
    return verdicts


def share(verdicts, verdict):
    return verdicts[verdict] / verdicts.total()
