"""The headline that some code and prices should give, by brute force and with none of Cutline."""

import csv
import inspect
import io
from contextlib import redirect_stdout
from pathlib import Path

COURSE = Path(__file__).parent / "course"
FLAG_PRICE, MISS_PRICE, THRESHOLD = 3, 20, 0.5
BUILT_IN = "def cost(flagged, missed, fn_cost): return 3 * flagged + fn_cost * missed"

with (COURSE / "parcels.csv").open(encoding="utf-8") as file:
    CASES = [(float(row["risk"]), row["late"] == "yes") for row in csv.DictReader(file)]


def cost_at(code, miss_price, threshold):
    names = {}
    with redirect_stdout(io.StringIO()):
        exec(code or BUILT_IN, names)
    tp = sum(score >= threshold and late for score, late in CASES)
    fp = sum(score >= threshold and not late for score, late in CASES)
    fn = sum(score < threshold and late for score, late in CASES)
    counts = {"tp": tp, "fp": fp, "fn": fn, "flagged": tp + fp, "missed": fn, "abstained": 0}
    prices = {"flag_cost": FLAG_PRICE, "fn_cost": miss_price, "fp_cost": 0, "review_cost": 0}
    wanted = inspect.signature(names["cost"]).parameters
    return names["cost"](**{name: (counts | prices)[name] for name in wanted})


def headline_parts(code, miss_price):
    """What the headline must say. Of equal costs, the one with fewer flags wins."""
    nothing = 2
    thresholds = [nothing, *sorted((score for score, _ in CASES), reverse=True)]
    best = min(thresholds, key=lambda threshold: cost_at(code, miss_price, threshold))
    choice = "is to flag nothing" if best == nothing else f"threshold is {best:.2f}"
    return [
        f"{choice}, at a cost of {cost_at(code, miss_price, best):,}.",
        f"{THRESHOLD:.2f} costs {cost_at(code, miss_price, THRESHOLD):,},",
    ]
