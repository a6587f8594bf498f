"""Views: everything that the explorer shows, as plain data.

A view is a flat dictionary of sentences, tables and chart numbers. Each panel adds a `fixed`
part, which depends on the data and the prices, and a `moving` part, which also depends on the
policy in use. So a drag asks for the moving part alone.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from cutline.jobs import Job
from cutline.model.golden import GoldenSet
from cutline.model.problem import Outcome

from .marks import plain
from .scene import SMALLEST_SAMPLE, Scene, View


class Panel(NamedTuple):
    """A part of the explorer that a lesson or an embed can ask for."""

    label: str
    module: str | None = None  # The one in this folder that fills it. Controls need none.
    for_answers: str | None = None  # Takes its place where answers are accepted or reviewed.


PANELS = {
    "finding": Panel("Finding", "summary"),
    "scores": Panel("Scores", "scores"),
    "curve": Panel("Cost curve", "curve"),
    "sweep": Panel("Sweep"),
    "prices": Panel("Prices"),
    "presets": Panel("Ready prices"),
    "cases": Panel("Cases at the line", "cases"),
    "matrix": Panel("Confusion matrix", "matrix"),
    "measures": Panel("Ratios and workload", "measures"),
    "band": Panel("Review band"),
    "ratios": Panel("Precision and recall", "ratios", for_answers="risk"),
    "roc": Panel("ROC curve", "roc"),
    "limits": Panel("Limits"),
    "base-rate": Panel("Base rate", "base_rate"),
    "resample": Panel("Another sample", "resample"),
    "uncertainty": Panel("Uncertainty", "uncertainty"),
    "promise": Panel("Promise", "promise"),
    "growth": Panel("Sample size", "growth"),
    "calibration": Panel("Calibration", "calibration"),
    "groups": Panel("Groups", "groups"),
    "versus": Panel("Two models", "versus"),
}


def _has_both_classes(cases: GoldenSet) -> bool:
    return 0 < cases.base_rate < 1


def _has_groups(cases: GoldenSet) -> bool:
    names = cases.groups or ()
    return any(name != names[0] for name in names)


# The panels that not every golden set has a use for. A fold leaves them out where it has none.
USES: dict[str, Callable[[GoldenSet], bool]] = {
    "resample": lambda cases: _has_both_classes(cases) and not cases.has_fractional_counts,
    "promise": lambda cases: cases.positives.total > 0 and not cases.has_fractional_counts,
    "growth": lambda cases: (
        cases.observations > SMALLEST_SAMPLE and not cases.has_fractional_counts
    ),
    "roc": _has_both_classes,
    "calibration": _has_both_classes,
    "groups": _has_groups,
    "versus": lambda cases: cases.versus is not None,
}


def fixed(scene: Scene, panels: Iterable[str]) -> Job[View]:
    """What stays the same while the threshold moves. A panel with a long part gives a job."""
    view: View = {}
    modules = _modules(scene, panels)
    for part in (module.fixed(scene) for module in modules if hasattr(module, "fixed")):
        view |= part if isinstance(part, dict) else (yield from part)
    return plain(view)


def moving(scene: Scene, now: Outcome, panels: Iterable[str]) -> View:
    """What follows the policy in use."""
    modules = _modules(scene, panels)
    parts = (module.moving(scene, now) for module in modules if hasattr(module, "moving"))
    return plain({key: value for part in parts for key, value in part.items()})


def _modules(scene: Scene, panels: Iterable[str]) -> list[ModuleType]:
    chosen = (PANELS[panel] for panel in ("finding", *panels))
    names = dict.fromkeys(
        (scene.words.accepts and each.for_answers) or each.module for each in chosen
    )
    return [import_module(f"{__package__}.{name}") for name in (*names, "notes") if name]
