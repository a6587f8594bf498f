"""The record as JSON. It holds no rows, and what is read from it is checked before use."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import date
from math import inf, isfinite
from typing import Any, TypeVar

from cutline.errors import CutlineError
from cutline.files.instructions import ROLES, Instructions
from cutline.model.counts import CELLS, ratio
from cutline.model.negated import in_own_units
from cutline.model.problem import Outcome
from cutline.model.settings import LIMITS, NAMES, PRICES, PROMISES, Settings
from cutline.model.source import Source
from cutline.search.analysis import plain
from cutline.uncertainty.sample import Total

from .decision import Decision
from .observed import observed, reweighted_by
from .seal import is_as_written, seal

FORMAT = "cutline-record"
VERSION = 2
MEASURES = ("precision", "recall", "caught", "flags_per_day", "reviews_per_day")
# Those that every version has. Version 1 had no limit on the false-positive rate.
REQUIRED_SETTINGS = {"threshold", "band", *PRICES, *LIMITS} - {"max_false_positive_rate"}
MOST_CASES = 1e18
FEWEST_STEPS = 5
_ROLES = [role for role in ROLES if role != "text"]  # A record knows nothing of the cases' texts.
_TEXTS = (*_ROLES, "positive", "negative", "sheet")

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    """What a check needs of a stored decision. `settings` include its policy."""

    source: Source
    fingerprint: str
    cases: float
    positives: float
    fractional_counts: bool  # Its weights did not say how many cases were seen.
    scale: tuple[float, float] | None  # Round numbers between which its scores lay.
    settings: Settings
    cost_code: str | None
    cost: float
    counts: dict[str, float]
    error: Total | None  # Of the cost. Version 1 has none.
    resampled: tuple[float, float] | None  # The cheapest policy's cost here, and on unseen cases.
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
        roles: dict[str, Any] = {role: getattr(source, role) or "" for role in _ROLES}
        positive = None if source.predicted else source.positive
        return Instructions(
            **roles,
            positive=positive,
            sheet=source.sheet,
            reverse=source.reverse,
            where=source.where,
            negatives=source.negatives,
            negative=source.negative,
        )


def dumps(decision: Decision) -> str:
    """The decision as the text of a JSON file."""
    analysis, source = decision.analysis, decision.source
    summary, seen = analysis.as_dict(), observed(analysis)
    stability = decision.stability and asdict(decision.stability)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "written": decision.written.isoformat(),
        "check_by": decision.check_by.isoformat(),
        "reason": decision.reason,
        "rule": decision.rule._asdict() | decision.code._asdict(),
        "promise": decision.promised or None,
        "data": {
            "name": source.name,
            "fingerprint": decision.fingerprint,
            **{name: summary[name] for name in ("cases", "positives", "left_out")},
            "fractional_counts": analysis.cases.has_fractional_counts,
            "scale": decision.axis.ends,
            "columns": {
                name: getattr(source, name) for name in (*_TEXTS, "reverse", "where", "negatives")
            },
        },
        "settings": asdict(analysis.settings.without("band", "threshold", *PROMISES))
        | {promise.setting: promise.share for promise in decision.promises}
        | analysis.settings.policy._asdict(),
        "cost_code": decision.cost_code,
        "observed": {name: plain(getattr(seen, name)) for name in CELLS},
        "reweighted_by": reweighted_by(analysis),
        "outcome": analysis.outcome_dict(analysis.current),
        "intervals": decision.intervals.ends,
        "cost_error": decision.cost_error and decision.cost_error._asdict(),
        "cheapest": _policy_and_cost(analysis.rival(analysis.settings.policy)),
        "good_range": analysis.good_range,
        "stability": stability
        and {k: v for k, v in stability.items() if k not in ("ribbon", "priced")},
        "curve": [{"threshold": step.threshold, "cost": step.cost} for step in decision.curve],
    }
    record["seal"] = seal(record)
    return json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _policy_and_cost(outcome: Outcome | None) -> dict[str, Any] | None:
    return outcome and {**outcome.policy._asdict(), "cost": outcome.cost}


def loads(content: bytes | str) -> Record:
    """Read a record. Any code in it stays text."""
    try:
        given = json.loads(content)
    except (ValueError, RecursionError):
        raise CutlineError(
            "This is not a decision record: it is not complete JSON. Give the record's .json file,"
            " not its .html page or the data."
        ) from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise CutlineError(f'This is not a decision record: it lacks "format": "{FORMAT}".')
    if _number(given, "version") > VERSION:
        raise CutlineError("This record was written by a newer Cutline. Update Cutline to open it.")
    data, outcome = _field(given, "data", dict), _field(given, "outcome", dict)
    cheapest = _optional(given, "cheapest", dict)
    if not 0 < (cases := _number(data, "cases")) < MOST_CASES:
        raise _damaged("cases")
    source = _source(_field(data, "name", str), _field(data, "columns", dict))
    settings = _settings(_field(given, "settings", dict), required=REQUIRED_SETTINGS)
    if not 0 <= (positives := _number(data, "positives")) <= cases:
        raise _damaged("positives")
    error, stability = _optional(given, "cost_error", dict), _optional(given, "stability", dict)
    counts = {name: _size(outcome, name, MOST_CASES) for name in CELLS}
    accepted = counts["tp"] + counts["fp"]
    record = Record(
        source=source,
        fingerprint=_field(data, "fingerprint", str),
        cases=cases,
        positives=positives,
        # Version 1 does not say, so its totals must show it.
        fractional_counts=bool(data.get("fractional_counts", cases % 1 or positives % 1)),
        scale=_scale(given, data),
        settings=settings,
        cost_code=_optional(given, "cost_code", str),
        cost=_number(outcome, "cost"),
        counts=counts,
        error=Total(*(_size(error, name) for name in Total._fields)) if error else None,
        resampled=(_number(stability, "same_data_cost"), _number(stability, "honest_cost"))
        if stability
        else None,
        measures={m: None if outcome.get(m) is None else _number(outcome, m) for m in MEASURES}
        | {"share_accepted": accepted / cases, "error_rate": ratio(counts["fp"], accepted)},
        cheapest=_settings({k: cheapest.get(k) for k in ("threshold", "band")})
        if cheapest
        else None,
        cheapest_cost=_number(cheapest, "cost") if cheapest else None,
        reason=_field(given, "reason", str),
        written=_date(given, "written"),
        check_by=_date(given, "check_by"),
    )
    if given["version"] == 1:
        record = _from_version_1(record)
    if not is_as_written(given, record.settings.policy, source):
        raise CutlineError(
            "This record has been changed since it was written, so its rule and its figures may not"
            " belong together. Write a new record."
        )
    return record


def _from_version_1(old: Record) -> Record:
    """Where low scores are flagged, version 1 holds its policies negated."""
    direction = old.source.direction
    cheapest = old.cheapest and in_own_units(old.cheapest, direction)
    scale = old.scale and direction.span(*old.scale)
    settings = in_own_units(old.settings, direction)
    return replace(old, settings=settings, cheapest=cheapest, scale=scale)


def _scale(given: dict[str, Any], data: dict[str, Any]) -> tuple[float, float] | None:
    """Version 1 does not say, so its curve must show it, if that has enough steps."""
    if ends := _optional(data, "scale", list):
        if len(ends) != 2 or not all(isinstance(end, int | float) for end in ends):
            raise _damaged("scale")
        return ends[0], ends[1]
    steps = [step for step in _optional(given, "curve", list) or [] if isinstance(step, dict)]
    cuts = [step["threshold"] for step in steps if isinstance(step.get("threshold"), float)]
    if len(cuts) < FEWEST_STEPS:
        return None
    for low, high in ((0, 1), (-1, 0)):  # Chances, which a reversed record holds negated.
        if low <= min(cuts) and max(cuts) <= high:
            return low, high
    return min(cuts), max(cuts)


def _source(name: str, given: dict[str, Any]) -> Source:
    columns: dict[str, Any] = {role: _optional(given, role, str) for role in _TEXTS}
    columns |= {role: _field(given, role, str) for role in ("score", "label")}
    where = [_texts(pair, "where") for pair in _optional(given, "where", list) or []]
    if any(len(pair) != 2 for pair in where):
        raise _damaged("where")
    columns |= {"where": tuple(where), "negatives": _texts(given.get("negatives", []), "negatives")}
    return Source(name, **columns, reverse=_field(given, "reverse", bool))


def _texts(given: object, name: str) -> tuple[str, ...]:
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise _damaged(name)
    return tuple(given)


def _settings(given: dict[str, Any], required: Collection[str] = ()) -> Settings:
    wrong = (given.keys() - NAMES.keys()) | (set(required) - given.keys())
    numbers = given.keys() - {"accept_or_review"}
    wrong |= {name for name in numbers if isinstance(given[name], bool)}
    if wrong:
        raise _damaged(min(wrong))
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


def _size(given: dict[str, Any], name: str, most: float = inf) -> float:
    if not 0 <= (value := _number(given, name)) <= most:
        raise _damaged(name)
    return value


def _date(given: dict[str, Any], name: str) -> date:
    try:
        return date.fromisoformat(_field(given, name, str))
    except ValueError:
        raise _damaged(name) from None


def _damaged(name: str) -> CutlineError:
    return CutlineError(f"This record is damaged: “{name[:40]}” is missing or cannot be read.")
