"""The decision record's calls. `request` is the explorer's state, as its own calls take it."""

from dataclasses import asdict, replace
from datetime import date
from typing import Any

from cutline.browser.held import need
from cutline.errors import CutlineError
from cutline.files.account import how_a_record_reads
from cutline.jobs import Job
from cutline.model.policy import Policy
from cutline.model.problem import Problem
from cutline.record.decision import Decision, cost_error, decide, improves, standing
from cutline.record.export import RECORDS
from cutline.record.export import export as export_file
from cutline.record.fit import alike, lacking, no_columns
from cutline.record.rule import rule
from cutline.record.stored import loads
from cutline.record.verdict import check, long_date
from cutline.search.analysis import Analysis
from cutline.text import sentences
from cutline.text.words import Words

from .explorer import scene_for, settings_from

_latest: list[tuple[Analysis, Decision]] = []  # So that a second download needs no bootstrap.


def preview(request: dict[str, Any]) -> Job[dict[str, Any]]:
    """The rule that would be recorded, and any cheaper ones that are a click away."""
    _, draft = yield from _draft(request)
    analysis, words = draft.analysis, draft.words
    better = [
        other.policy
        for other in (analysis.rival(analysis.settings.policy), analysis.cheapest)
        if other and improves(analysis, other)
    ]
    return {
        "rule": sentences.join(draft.rule.words, draft.promised),
        "standing": sentences.join(
            "This is not the cheapest policy." if better else "",
            standing(analysis, words),
            sentences.band_finding(analysis, words) if any(each.band for each in better) else "",
        ),
        "moves": [
            {
                "label": f"Switch to {sentences.policy_name(policy, words)}",
                "settings": policy._asdict(),
            }
            for policy in dict.fromkeys(better)
        ],
        "check_by": draft.check_by.isoformat(),
    }


def export(
    kind: str, request: dict[str, Any], code: str | None, reason: str, check_by: str
) -> Job[bytes]:
    """The file of one kind: "html", "json", "csv", or a figure as "png", "svg" or "pdf"."""
    studied, draft = yield from _draft(request)
    if kind not in RECORDS:
        return (yield from export_file(draft, kind))
    try:
        due = date.fromisoformat(check_by) if check_by else draft.check_by
    except ValueError:
        raise CutlineError("Enter a date to check again, with a year of four digits.") from None
    if not _latest or _latest[0][0] is not studied:
        _latest[:] = [(studied, (yield from decide(draft.analysis, draft.words)))]
    decision = replace(
        _latest[0][1],
        analysis=draft.analysis,
        cost_error=(yield from cost_error(draft.analysis)),
        cost_code=code,
        reason=reason,
        written=draft.written,
        check_by=due,
    )
    return (yield from export_file(decision, kind))


def read(content: bytes) -> dict[str, Any]:
    """What the page shows of a record that was opened, before any data is held against it."""
    stored = loads(content)
    source = stored.source
    return {
        "summary": f"Written on {long_date(stored.written)} from {source.name}."
        f" {rule(stored.settings.policy, source, Words().under(stored.settings)).words}",
        "reason": stored.reason,
        "code": stored.cost_code,
        "settings": asdict(stored.settings),
        "choice": stored.choice._asdict(),
    }


def mismatch(content: bytes, data: str, names: list[str] | None) -> dict[str, Any] | None:
    """Why a record cannot be held against the open data, and whether reading it again would do.

    `names` are the columns of the user's file. A scenario has none, and suits only its own record.
    """
    stored, source = loads(content), need(data).source
    same_reading = alike(stored.choice, replace(stored, source=source).choice)
    if same_reading and (names or source.name == stored.source.name):
        return None
    wanted = how_a_record_reads(stored.source)
    if not names:
        return {"reason": f"To check it, open newer data. {wanted}", "readable": False}
    if missing := lacking(stored.choice, names):
        return {"reason": f"{no_columns(source.name, missing)} {wanted}", "readable": False}
    return {"reason": f"{source.name} was read in another way. {wanted}", "readable": True}


def compare(
    content: bytes, data: str, words: dict[str, Any], cost: str | None
) -> Job[dict[str, Any]]:
    """Hold a record against the open golden set."""
    stored = loads(content)
    verdict = yield from check(stored, need(data), Words(**words), need(cost) if cost else None)
    reasons = list(verdict.reasons)
    if verdict.stands:  # The explorer names the cheapest, which must not surprise.
        request = {"data": data, "words": words, "cost": cost, "settings": asdict(stored.settings)}
        analysis = (yield from _draft(request))[1].analysis
        best = analysis.rival(stored.settings.policy)
        if best and improves(analysis, best):
            reasons.append(
                "Another rule does better here, but not by enough to overturn the record."
            )
    moved = [change.row for change in verdict.moved]
    return verdict.as_dict() | {"reasons": reasons, "moved": moved}


def _draft(request: dict[str, Any]) -> Job[tuple[Analysis, Decision]]:
    """The explorer's own analysis, and a decision for its policy that has no evidence yet."""
    settings = settings_from(request["settings"])
    if request["cost"] and settings.policy.band:
        request = request | {"search_bands": True}
    scene = yield from scene_for(**request)
    studied = scene.analysis
    shown = Policy.on(studied.cases, settings.threshold, settings.band)
    if shown != settings.policy:
        settings = replace(settings, band=shown.band)
    analysis = replace(studied, problem=Problem(studied.cases, settings, studied.problem.own_cost))
    return studied, Decision(analysis, scene.words)
