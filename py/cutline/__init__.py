"""Cutline: given what each mistake costs, where should the threshold go?

>>> import cutline
>>> cases = [(0.9, True), (0.7, False), (0.6, True), (0.2, False)]
>>> cutline.score(cases, 0.65).recall
0.5
>>> cutline.analyze(cases, fp_cost=1, fn_cost=4).cheapest.threshold
0.6

To read the core, start with `piles`, `counts` and `problem`, and then `search`.
"""

from .analysis import Analysis, analyze, score
from .bootstrap import Stability, stability
from .counts import Counts, wilson
from .errors import CutlineError
from .files import read
from .golden import Case, GoldenSet
from .guarantee import guaranteed_threshold
from .policy import Policy
from .problem import Outcome
from .settings import Settings

__all__ = [
    "Analysis",
    "Case",
    "Counts",
    "CutlineError",
    "GoldenSet",
    "Outcome",
    "Policy",
    "Settings",
    "Stability",
    "analyze",
    "guaranteed_threshold",
    "read",
    "score",
    "stability",
    "wilson",
]
