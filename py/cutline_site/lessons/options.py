"""The `name = value` lines of a block or a course, checked."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from cutline import Settings
from cutline.errors import CutlineError
from cutline.model.axis import axis
from cutline.model.negated import refuse_negated
from cutline.model.settings import SHARES

from ..scenarios import Scenario
from .source import Block, Text

SETTINGS = [field.name for field in fields(Settings)]
UNPRICED = {
    "scores",
    "cases",
    "matrix",
    "ratios",
    "sweep",
    "growth",
    "calibration",
}  # Panels with no cost.
NO_REVIEW_PRICE = (
    "A band sends cases to a person, so it needs a review_cost. Give 0 if that is free."
)
KINDS: dict[type, str] = {
    str: "words in double quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a list in square brackets",
}


def read(source: Text, allowed: Mapping[str, type], text: str | None = None) -> dict[str, Any]:
    """The options, as TOML. `text` is the source with its expressions filled in."""
    try:
        options = tomllib.loads(source.text if text is None else text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        row = int(found[0]) - 1 if (found := re.search(r"\d+", place)) else len(source.lines) - 1
        advice = "Write name = value, with words in double quotes. A blank line ends the options."
        raise source.cut(row).error(f"{cause}. {advice}") from None
    for name, value in options.items():
        if name not in allowed:
            raise line_of(source, name).error(unknown("option", name, allowed))
        if not isinstance(value, allowed[name]):
            raise line_of(source, name).error(f"“{name}” must be {KINDS[allowed[name]]}.")
    return options


def of_block(block: Block, allowed: Mapping[str, type], text: str | None = None) -> dict[str, Any]:
    """The options of a block that also holds words, which may look like options."""
    try:
        return read(block.options, allowed, text)
    except CutlineError as error:
        advice = "If this line is not an option, put a blank line before it."
        raise CutlineError(f"{error} {advice}") from None


def line_of(source: Text, name: str | None) -> Text:
    """Where an option is set."""
    return source.at(rf"^\W*{re.escape(name or '')}\b")


def unknown(noun: str, name: object, known: Iterable[str]) -> str:
    """A message for a name that is not one of those known.

    >>> unknown("panel", "curv", ["scores", "curve"])
    'There is no panel “curv”. Did you mean “curve”?'
    """
    names = list(known)
    if close := get_close_matches(str(name), names, 1):
        return f"There is no {noun} “{name}”. Did you mean “{close[0]}”?"
    return f"There is no {noun} “{name}”." + (f" Choose from: {', '.join(names)}." if names else "")


def settings_for(scenario: Scenario, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A scenario's settings with an author's changes, checked by the core."""
    for name, value in changes.items():
        if name not in SETTINGS:
            raise CutlineError(unknown("setting", name, SETTINGS), field=name)
        if name in SHARES and isinstance(value, int | float) and 1 < value <= 100:
            cause = f"{name} is a share from 0 to 1. Write {value:g}% as {value / 100:g}."
            raise CutlineError(cause, field=name)
    settings = {**scenario.settings, **changes}
    refuse_negated(scenario.cases, Settings(**settings))
    return settings


def check_shown(scenario: Scenario, changes: Mapping[str, Any], panels: Iterable[str]) -> None:
    """Refuse settings that the core accepts, but that these panels could not show truly."""
    settings = Settings(**settings_for(scenario, changes))
    if settings.band and settings.review_cost is None and not UNPRICED.issuperset(panels):
        raise CutlineError(NO_REVIEW_PRICE, field="band")
    if settings.accept_or_review and "roc" in panels:
        cause = "Every answer is accepted or reviewed, so the “roc” panel has nothing to show."
        raise CutlineError(cause, field="panels")
    stops, extent = axis(scenario.cases).stops, scenario.cases.extent
    low, high = min(stops[0], extent[0]), max(stops[-1], extent[1])
    span = high - low  # A number a little past the scores is a way to flag all or nothing.
    places = [("threshold", settings.threshold)]
    if isinstance(settings.band, tuple):
        places += [("band", edge) for edge in settings.band]
    elif settings.band:
        places.append(("band", low + settings.band))
    for name, place in places:
        if name in changes and place and not low - span <= place <= high + span:
            cause = f"This {name} does not fit the scores, which run from {low:g} to {high:g}."
            raise CutlineError(cause, field=name)
