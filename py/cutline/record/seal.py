"""Tells whether a record has been edited. This catches slips; it is no signature."""

import json
import re
from hashlib import sha256
from typing import Any

from cutline.model.policy import Policy
from cutline.model.source import Source

FREE = ("reason", "written", "check_by", "seal")  # These may be edited.


def seal(record: dict[str, Any]) -> str:
    """A hash of everything that a check rests on. Key order, spacing and "1.0" do not count."""
    sealed = {key: value for key, value in record.items() if key not in FREE}
    plain = json.loads(json.dumps(sealed), parse_int=float)
    return sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


def is_as_written(record: dict[str, Any], policy: Policy, source: Source) -> bool:
    """Version 1 has no seal, so the comparisons in its rule are held against its policy."""
    if record["version"] > 1:
        return record.get("seal") == seal(record)
    over, under = source.direction.pair(">", "<")
    given = policy.band or ([] if policy.threshold is None else [policy.threshold])
    cuts = source.direction.order(given)
    in_python = [(over, cuts[1])] if policy.band else []
    in_python += [(f"{over}=", cut) for cut in cuts[:1]]
    in_sql = in_python + [(under, cut) for cut in cuts[:1]]
    rule = record["rule"] if isinstance(record.get("rule"), dict) else {}
    return [_comparisons(rule.get(key)) for key in ("python", "sql")] == [in_python, in_sql]


def _comparisons(code: object) -> list[tuple[str, float]]:
    pattern = r"""[\]"] ([<>]=?) (-?\d+(?:\.\d+)?(?:e[-+]?\d+)?) (?:else|THEN) """
    return [(operator, float(number)) for operator, number in re.findall(pattern, str(code))]
