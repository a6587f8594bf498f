"""Comparisons of two models on samples from a population whose true difference is known."""

from bisect import bisect_right
from collections import Counter
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

import cutline
from cutline.jobs import finish
from cutline.uncertainty.comparison import side_by_side, with_interval

PRICES = {"fp_cost": 1, "fn_cost": 4}
ANSWERS = {"fp_cost": 10, "review_cost": 1, "accept_or_review": True}


class Trial(NamedTuple):
    """A population, a question, and a way to sample. `shared` is the models' correlation."""

    settings: tuple = tuple(PRICES.items())
    positives: float = 0.3
    shared: float = 0.7
    separation: float = 1.5
    tied: bool = False  # The second model has at most four scores.
    own_truths: bool = False
    amounts: bool = False
    sampling: str = "plain"
    cost: object = None


def asking(given, **more):
    return Trial(tuple(given.items()), **more)


TRIALS = {
    "Correlated": Trial(),
    "Independent": Trial(shared=0),
    "Nearly the same": Trial(shared=0.99),
    "Rare positives": asking({"fp_cost": 1, "fn_cost": 50}, positives=0.025),
    "One with ties": Trial(tied=True),
    "One with ties, flat curve": Trial(tied=True, positives=0.2, separation=0),
    "Band": asking(PRICES | {"review_cost": 0.4}),
    "Band, one with ties": asking(PRICES | {"review_cost": 0.4}, tied=True),
    "Least recall": asking({"fp_cost": 1, "min_recall": 0.9}),
    "Least precision": asking(PRICES | {"min_precision": 0.7}),
    "Most flags": asking(PRICES | {"per_week": 700, "max_flags_per_day": 20}),
    "Accept or review": asking(ANSWERS, positives=0.75, own_truths=True),
    "Accept or review, ties": asking(ANSWERS, positives=0.75, own_truths=True, tied=True),
    "Weights": Trial(sampling="counted"),
    "Five rows for each ID": Trial(sampling="repeated"),
    "Sampling weights": Trial(sampling="thinned"),
    "Base rate": asking(PRICES | {"base_rate": 0.1}),
    "Amounts": Trial(amounts=True),
    "A cost function": asking(
        {}, cost=lambda fp, fn, tp: fp + 4 * fn + 8 * fn**2 / (tp + fn + 1e-9)
    ),
}


class Row(NamedTuple):
    scores: tuple
    truths: tuple
    amount: float


def sets_of(rows, trial, **columns):
    amounts = [row.amount for row in rows] if trial.amounts else None
    return [
        cutline.GoldenSet(
            [row.scores[model] for row in rows],
            [row.truths[model] for row in rows],
            amounts=amounts,
            **columns,
        )
        for model in (0, 1)
    ]


def compared(first, second, trial):
    return finish(side_by_side(cutline.analyze(first, trial.cost, **dict(trial.settings)), second))


@cache
def population(trial, lead, size):
    """The rows, and the true difference for each case. The second model is better by `lead`.

    With no lead, each row comes again with the models swapped, so they are exactly as good.
    Tied scores keep the cheapest policy's cuts, and so its cost.
    """
    random, rows = Random(1), []
    for _ in range(size):
        truth, common = random.random() < trial.positives, random.gauss()
        again = trial.own_truths and random.random() < 0.4
        truths = (truth, random.random() < trial.positives if again else truth)
        scores = tuple(
            gap * each + trial.shared**0.5 * common + (1 - trial.shared) ** 0.5 * random.gauss()
            for each, gap in zip(truths, (trial.separation, trial.separation + lead), strict=True)
        )
        if trial.sampling == "counted":
            scores = tuple(round(2 * score) for score in scores)
        rows.append(Row(scores, truths, random.lognormvariate(0, 1)))
        if not lead:
            rows.append(Row(scores[::-1], truths[::-1], rows[-1].amount))
    whole = compared(*sets_of(rows, trial), trial)
    if trial.tied:
        edges = sorted({*whole.second.problem.cuts(whole.second.cheapest.policy), 2.5})
        rows = [
            row._replace(scores=(row.scores[0], bisect_right(edges, row.scores[1]))) for row in rows
        ]
    return rows, whole.difference / len(rows)


def sample(rows, trial, size, random):
    if trial.sampling == "repeated":
        drawn = [row for row in random.choices(rows, k=size // 5) for _ in range(5)]
        return sets_of(drawn, trial, ids=[str(place // 5) for place in range(len(drawn))])
    if trial.sampling == "thinned":  # Cases with a low first score are labelled 1 time in 5.
        drawn = []
        while len(drawn) < size:
            row = random.choice(rows)
            if row.scores[0] > 0.5 or random.random() < 0.2:
                drawn.append(row)
        return sets_of(drawn, trial, sample_weights=[1 if r.scores[0] > 0.5 else 5 for r in drawn])
    drawn = random.choices(rows, k=size)
    if trial.sampling == "counted":
        counts = Counter(row._replace(amount=1) for row in drawn)
        return sets_of(list(counts), trial, weights=list(counts.values()))
    return sets_of(drawn, trial)


class Rates(NamedTuple):
    """Shares of all rounds, but for `covers`, which is of those that had an interval."""

    first_wins: float
    second_wins: float
    covers: float | None
    withheld: float

    @property
    def winner(self):
        return self.first_wins + self.second_wins


def rates(trial, size, rounds, *, lead=0, times=400, population_size=50_000):
    rows, per_case = population(trial, lead, population_size)
    random, winners, covered = Random(size), [], []
    for seed in range(rounds):
        first, second = sample(rows, trial, size, random)
        try:
            pair = compared(first, second, trial)
        except cutline.CutlineError:  # This sample cannot meet the limits.
            continue
        found = finish(with_interval(pair, times=times, seed=seed))
        winners.append(found.cheaper)
        if found.interval:
            covered.append(found.interval[0] <= per_case * first.total <= found.interval[1])
    wins = (winners.count(name) / rounds for name in "ab")
    return Rates(*wins, fmean(covered) if covered else None, 1 - len(covered) / rounds)
