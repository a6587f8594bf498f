"""A promised precision: on populations of many shapes, and beside MAPIE on the same samples."""

import warnings
from pathlib import Path

import numpy as np
import simulated_promises as simulated
from mapie.risk_control import BinaryClassificationController
from mapie.risk_control.fwer_control import FWERFixedSequenceTesting

import cutline

BANKING = Path(__file__).parents[2] / "data" / "banking.csv"
MODELS = ("logistic", "bayes")
SIZES = (500, 1000, 3080)
PRECISION = 0.95
GRIDS = (5, 10, 20, 100)  # How many quantiles MAPIE tries. Each cell reports its best grid.
LEARNING_SHARE = 0.3  # Of a sample, where a method learns the order of its tests.
METHODS = {
    "Bonferroni": lambda: "bonferroni",
    "Holm": lambda: "bonferroni_holm",
    "fixed sequence": lambda: "fixed_sequence",
    "fixed sequence, 3 starts": lambda: FWERFixedSequenceTesting(n_starts=3),
    "split fixed sequence": lambda: "split_fixed_sequence",
}


def cell(result):
    return f"{100 * result.flagged:.1f} / {100 * result.broken:.1f}"


def shapes(rounds):
    """Rows of a table, with a column for each size."""
    for name, make in simulated.POPULATIONS.items():
        population = make()
        yield name, *(cell(simulated.trial(population, size, rounds)) for size in SIZES)


def beside_mapie(model, rounds):
    """Rows of a table, with a column for each size."""
    answers = cutline.read(
        BANKING, score=f"{model}_confidence", label="intent", predicted=f"{model}_answer"
    )
    yield "Cutline", *(cell(simulated.trial(answers, size, rounds)) for size in SIZES)
    drawn = [list(map(arrays, simulated.samples(answers, size, rounds))) for size in SIZES]
    for name, method in METHODS.items():
        yield f"MAPIE, {name}", *(cell(best_grid(answers, each, method)) for each in drawn)


def arrays(sample):
    return np.array(sample.scores), np.array(list(sample.truths))


def best_grid(answers, samples, method):
    found = ([by_mapie(*sample, method(), grid) for sample in samples] for grid in GRIDS)
    return max(simulated.kept(answers, thresholds, PRECISION) for thresholds in found)


def by_mapie(scores, truths, method, grid):
    """MAPIE's threshold, or None. No quantile is so high that it flags too few cases to pass."""
    learning = round(LEARNING_SHARE * len(scores)) if method == "split_fixed_sequence" else 0
    highest = 1 - max(1 / grid, 60 / (len(scores) - learning))
    controller = BinaryClassificationController(
        lambda given: np.column_stack([1 - given, given]),
        "precision",
        PRECISION,
        confidence_level=0.95,
        list_predict_params=np.unique(np.quantile(scores, np.linspace(0, highest, grid))),
        fwer_method=method,
    )
    with warnings.catch_warnings(action="ignore"):  # It warns whenever it promises nothing.
        if learning:
            levels = np.logspace(-25, 0, 100)
            controller.learn_fixed_sequence_order(
                scores[:learning], truths[:learning], levels, binary=True
            )
        controller.calibrate(scores[learning:], truths[learning:])
    best = controller.best_predict_param
    return None if best is None else float(best)
