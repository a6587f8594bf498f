"""The cell's calls: what code needs, and then the run itself."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from cutline.browser.held import held, need
from cutline.browser.tell import tell
from cutline.browser.wheels import bundled_cause
from cutline.cell import plots
from cutline.cell.cost import CellCost
from cutline.cell.imports import imports
from cutline.cell.names import fresh_names
from cutline.cell.run import run_code
from cutline.errors import CutlineError
from cutline.jobs import Job
from cutline.model.settings import Settings

from . import explorer
from .explorer import drop_scenes, settings_from

SECONDS = 15  # How long a run may take,
ROWS_A_SECOND = 25_000  # with one second more for each of this many rows.
LIVE_SHARE = 2 / 15  # The part of that time which a run gets while its code is being typed.
WAITS_FOR_RUN = {"matplotlib": "plots", "pylab": "plots", "micropip": "installs"}


def needs(code: str) -> list[str]:
    """The modules to load before this code runs."""
    return imports(code)


def start_plots() -> None:
    """Import matplotlib, which takes seconds that should not count against a run."""
    plots.start()


def time_limit(data: str, live: bool = False) -> int:
    """The milliseconds that a run over this golden set may take."""
    seconds = SECONDS + len(need(data)) // ROWS_A_SECOND
    return round(1000 * seconds * (LIVE_SHARE if live else 1))


async def run(
    code: str,
    data: str,
    settings: dict[str, Any],
    check: str | None = None,
    key: str | None = None,
    tell: Callable[[object], None] = tell,
) -> dict[str, Any]:
    """Run a cell. With a `key`, hold the function named `cost` under it, if the code has one."""
    cases, chosen = need(data), _usable(settings)
    # A large set takes longer to copy than its curve takes to draw, and most code never names it.
    names, notes = fresh_names(cases, chosen, isolated="cases" in f"{code}\n{check}"), []

    def adopt_cost(names: dict[str, Any]) -> None:
        if key and callable(names.get("cost")):
            cost = CellCost(names, code)
            cost.try_out(cases, chosen)
            held[key] = cost
            notes.extend(cost.omissions(cases, chosen))
        elif key and "cost" in names:
            notes.append("cost is not a function here, so the charts do not use it.")

    tell({"started": True})
    result = await run_code(
        code, names, check, then=adopt_cost, on_print=lambda text: tell({"printed": text})
    )
    result.notes += notes
    if fault := result.fault:
        if fault.out_of_memory:  # WebAssembly never gives memory back, so ask for a new worker.
            tell({"fault": asdict(fault)})
            raise MemoryError
        lack = ModuleNotFoundError(name=fault.missing)
        if bundled_cause(lack):  # An import by name, which no scan could see.
            raise lack
    return asdict(result) | {"has_cost": key in held}


async def run_live(
    code: str,
    data: str,
    settings: dict[str, Any],
    key: str,
    request: dict[str, Any],
    spent: Sequence[str] = (),
) -> dict[str, Any] | Job[dict[str, Any]]:
    """Run code that is being typed. If it plots or installs, `waits` says which.

    It tells the page nothing on the way, since each message would hold back its reply by a frame.
    `request` is the call that the explorer would make first, with the code's function.
    """
    forget(spent)
    for module in imports(code):
        if why := WAITS_FOR_RUN.get(module.partition(".")[0]):
            return {"waits": why}
    try:
        result = await run(code, data, settings, key=key, tell=lambda _: None)
    except ModuleNotFoundError:
        return {"waits": "installs"}
    if result["figures"]:
        return {"waits": "plots"}

    def rehearsal() -> Job[dict[str, Any]]:
        """Make the explorer's view, to see if the function fails there, and to save a call."""
        try:
            view = yield from getattr(explorer, request["name"])(**request["args"])
        except CutlineError as error:  # If a setting is at fault, the explorer says so itself.
            return result | {"fault": cost_fault(key) if error.field == "cost" else None}
        return result | {"view": view}

    return rehearsal() if result["has_cost"] else result


def cost_fault(key: str) -> dict[str, Any] | None:
    """Where a cost function failed while the explorer was using it."""
    fault = held[key].fault if key in held else None
    return asdict(fault) if fault else None


def forget(spent: Sequence[str]) -> None:
    """Let go of some cost functions, and of the copies of the cases that they can see."""
    for key in held.keys() & spent:
        drop_scenes(held.pop(key))


def _usable(settings: dict[str, Any]) -> Settings:
    """The settings without any that are half typed. The explorer asks for those itself."""
    try:
        return settings_from(settings)
    except CutlineError as error:
        kept = {name: value for name, value in settings.items() if name != error.field}
        if kept == settings:
            kept = {name: settings[name] for name in ("threshold", "band") if name in settings}
        return _usable(kept) if kept != settings else Settings()
