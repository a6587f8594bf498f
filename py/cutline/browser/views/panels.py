"""Views: everything that the explorer shows, as plain data.

A view is a flat dictionary of sentences, tables and chart numbers. Each panel adds a `fixed`
part, which depends on the data and the prices, and a `moving` part, which also depends on the
policy in use. So a drag asks for the moving part alone.
"""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from cutline.jobs import Job
from cutline.model.problem import Outcome

from .scene import Scene, View

# The module behind each panel. The other panels are only controls.
MODULES = {
    "finding": "summary",
    "scores": "scores",
    "curve": "curve",
    "matrix": "matrix",
    "measures": "measures",
    "ratios": "ratios",
    "base-rate": "base_rate",
    "growth": "growth",
    "uncertainty": "uncertainty",
    "calibration": "calibration",
    "groups": "groups",
}
PANELS = (*MODULES, "prices", "presets", "band", "sweep", "limits")


def fixed(scene: Scene, panels: Iterable[str]) -> Job[View]:
    """What stays the same while the threshold moves. A panel with a long part gives a job."""
    view: View = {}
    for part in (module.fixed(scene) for module in _modules(panels) if hasattr(module, "fixed")):
        view |= part if isinstance(part, dict) else (yield from part)
    return view


def moving(scene: Scene, now: Outcome, panels: Iterable[str]) -> View:
    """What follows the policy in use."""
    parts = (module.moving(scene, now) for module in _modules(panels) if hasattr(module, "moving"))
    return {key: value for part in parts for key, value in part.items()}


def _modules(panels: Iterable[str]) -> list[ModuleType]:
    names = dict.fromkeys(MODULES[panel] for panel in ("finding", *panels) if panel in MODULES)
    return [import_module(f"{__package__}.{name}") for name in names]
