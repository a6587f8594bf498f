"""Cutline: given what each mistake costs, where should the threshold go?

>>> import cutline
>>> cases = [(0.9, True), (0.7, False), (0.6, True), (0.2, False)]
>>> cutline.score(cases, 0.65).recall
0.5
>>> cutline.analyze(cases, fp_cost=1, fn_cost=4).cheapest.threshold
0.6

To read the core, start with `model/problem.py`, and then `search/exhaustive.py`.
"""

from .errors import CutlineError
from .files.reader import read
from .library import analyze, compare, score
from .model.case import Case
from .model.counts import Counts
from .model.golden import GoldenSet
from .model.policy import Policy
from .model.problem import Outcome
from .model.settings import Settings
from .pipeline.applying import apply
from .search.analysis import Analysis
from .uncertainty.bootstrap import Stability, stability
from .uncertainty.comparison import Comparison
from .uncertainty.intervals import wilson
from .uncertainty.promise import guaranteed_threshold

__all__ = [
    "Analysis",
    "Case",
    "Comparison",
    "Counts",
    "CutlineError",
    "GoldenSet",
    "Outcome",
    "Policy",
    "Settings",
    "Stability",
    "analyze",
    "apply",
    "compare",
    "guaranteed_threshold",
    "read",
    "score",
    "stability",
    "wilson",
]
