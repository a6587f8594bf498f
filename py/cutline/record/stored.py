"""The record as JSON. It holds no rows, and what is read from it is checked before use."""

import json
from dataclasses import asdict, dataclass
from datetime import date
from math import isfinite
from typing import Any, TypeVar

from cutline.errors import CutlineError
from cutline.files.instructions import ROLES, Instructions
from cutline.model.golden import Source
from cutline.model.problem import Outcome
from cutline.model.settings import NAMES, Settings
from cutline.search.analysis import outcome_dict

from .decision import Decision

FORMAT = "cutline-record"
VERSION = 1
MEASURES = ("precision", "recall", "caught", "flags_per_day", "reviews_per_day")
_TEXTS = (*ROLES, "positive", "sheet")

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    """What a check needs of a stored decision. `settings` include its policy."""

    source: Source
    fingerprint: str
    cases: float
    positives: float
    settings: Settings
    cost_code: str | None
    cost: float
    measures: dict[str, float | None]
    cheapest: Settings | None  # Only its policy is set.
    cheapest_cost: float | None
    reason: str
    written: date
    check_by: date

    @property
    def choice(self) -> Instructions:
        """How to read a newer file. A role that the record left empty is not guessed."""
        source = self.source
        roles: dict[str, Any] = {role: getattr(source, role) or "" for role in ROLES}
        positive = None if source.predicted else source.positive
        return Instructions(**roles, positive=positive, sheet=source.sheet, reverse=source.reverse)


def dumps(decision: Decision) -> str:
    """The decision as the text of a JSON file."""
    analysis, source = decision.analysis, decision.source
    summary = analysis.as_dict()
    stability = decision.stability and asdict(decision.stability)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "written": decision.written.isoformat(),
        "check_by": decision.check_by.isoformat(),
        "reason": decision.reason,
        "rule": decision.rule._asdict(),
        "data": {
            "name": source.name,
            "fingerprint": decision.fingerprint,
            **{name: summary[name] for name in ("cases", "positives", "left_out")},
            "columns": {name: getattr(source, name) for name in (*_TEXTS, "reverse")},
        },
        "settings": asdict(analysis.settings.without("band", "threshold"))
        | analysis.settings.policy._asdict(),
        "cost_code": decision.cost_code,
        "outcome": outcome_dict(analysis.current),
        "cheapest": _policy_and_cost(analysis.rival(analysis.settings.policy)),
        "good_range": analysis.good_range,
        "stability": stability and {k: v for k, v in stability.items() if k != "ribbon"},
        "curve": [{"threshold": step.threshold, "cost": step.cost} for step in decision.curve],
    }
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _policy_and_cost(outcome: Outcome | None) -> dict[str, Any] | None:
    return outcome and {**outcome.policy._asdict(), "cost": outcome.cost}


def loads(content: bytes | str) -> Record:
    """Read a record. Any code in it stays text."""
    try:
        given = json.loads(content)
    except (ValueError, RecursionError):
        raise CutlineError("This is not a decision record: it is not complete JSON.") from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise CutlineError(f'This is not a decision record: it lacks "format": "{FORMAT}".')
    if _number(given, "version") > VERSION:
        raise CutlineError("This record was written by a newer Cutline. Update Cutline to open it.")
    data, outcome = _field(given, "data", dict), _field(given, "outcome", dict)
    cheapest = _optional(given, "cheapest", dict)
    if (cases := _number(data, "cases")) <= 0:
        raise _damaged("cases")
    return Record(
        source=_source(_field(data, "name", str), _field(data, "columns", dict)),
        fingerprint=_field(data, "fingerprint", str),
        cases=cases,
        positives=_number(data, "positives"),
        settings=_settings(_field(given, "settings", dict)),
        cost_code=_optional(given, "cost_code", str),
        cost=_number(outcome, "cost"),
        measures={m: None if outcome.get(m) is None else _number(outcome, m) for m in MEASURES},
        cheapest=_settings({k: cheapest.get(k) for k in ("threshold", "band")})
        if cheapest
        else None,
        cheapest_cost=_number(cheapest, "cost") if cheapest else None,
        reason=_field(given, "reason", str),
        written=_date(given, "written"),
        check_by=_date(given, "check_by"),
    )


def _source(name: str, given: dict[str, Any]) -> Source:
    columns: dict[str, Any] = {role: _optional(given, role, str) for role in _TEXTS}
    columns |= {role: _field(given, role, str) for role in ("score", "label")}
    return Source(name, **columns, reverse=_field(given, "reverse", bool))


def _settings(given: dict[str, Any]) -> Settings:
    if unknown := given.keys() - NAMES.keys():
        raise _damaged(min(unknown))
    try:
        return Settings(**given)
    except (CutlineError, OverflowError) as error:
        raise _damaged(getattr(error, "field", None) or "settings") from None


def _field(given: dict[str, Any], name: str, kind: type[T]) -> T:
    if not isinstance(value := given.get(name), kind):
        raise _damaged(name)
    return value


def _optional(given: dict[str, Any], name: str, kind: type[T]) -> T | None:
    return None if given.get(name) is None else _field(given, name, kind)


def _number(given: dict[str, Any], name: str) -> float:
    value = given.get(name)
    if not isinstance(value, int | float) or abs(value) > 1e300 or not isfinite(value):
        raise _damaged(name)
    return value


def _date(given: dict[str, Any], name: str) -> date:
    try:
        return date.fromisoformat(_field(given, name, str))
    except ValueError:
        raise _damaged(name) from None


def _damaged(name: str) -> CutlineError:
    return CutlineError(f"This record is damaged: “{name[:40]}” is missing or cannot be read.")
